// The compressed link format. docs/links.md describes it, and every release must read it.
import * as v from "valibot";
import { recording as checkRecording } from "../engine/arguments.ts";
import type { Recording } from "../engine/index.ts";
import { StoredProgram, storeProgram } from "../files/program.ts";
import { fromBase64, toBase64 } from "../player/text.ts";
import { DAMAGED, LinkError, type Link, type Settings } from "./link.ts";

const VERSION = 1;
const MAX_BYTES = 10_000_000;
/** Deflate shrinks at most a thousandfold, so a piece of this size inflates to at most 4 MB. */
const PIECE_BYTES = 4096;
/** Written as "z0", "z1" and "z2", so that a link is letters and digits alone. */
const ESCAPED = "z+/";

const Whole = v.pipe(v.number(), v.safeInteger());
const Natural = v.pipe(Whole, v.minValue(0));
const Switches = v.optional(v.record(v.string(), v.unknown()));

const Payload = v.object({
  files: StoredProgram,
  view: Switches,
  rules: Switches,
  run: v.optional(
    v.object({
      step: v.union([Natural, v.literal("end")]),
      size: v.optional(v.picklist(["line", "expression", "instruction"])),
      seed: v.optional(Whole),
      input: v.optional(v.array(v.nullable(v.string())), []),
      clock: v.optional(v.array(v.tuple([Natural, Whole])), []),
      waits: v.optional(Natural),
      events: v.optional(v.array(v.tuple([Natural, v.string()])), []),
      check: v.optional(v.array(Natural)),
    }),
  ),
});

function toDifferences(clock: Recording["clock"]): Recording["clock"] {
  return clock.map(([count, time], index) => [count, time - (clock[index - 1]?.[1] ?? 0)]);
}

function fromDifferences(clock: Recording["clock"]): Recording["clock"] {
  let time = 0;
  return clock.map(([count, difference]) => [count, (time += difference)]);
}

function unlessEmpty<T extends Settings | unknown[]>(value?: T): T | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let [read, inflated] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull: (out) =>
      read < bytes.length ? out.enqueue(bytes.subarray(read, (read += PIECE_BYTES))) : out.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    if ((inflated += part.value.length) > MAX_BYTES) {
      await reader.cancel();
      throw new LinkError("This link unpacks to more than 10 MB, so it was not opened.");
    }
  }
  return new Blob(parts).text();
}

/** Gives the fragment, with its "#". */
export async function writeLink({ program, view, rules, replay, check }: Link): Promise<string> {
  const run = replay && {
    step: replay.step === Infinity ? "end" : replay.step,
    size: replay.granularity === "line" ? undefined : replay.granularity,
    seed: replay.recording.seed,
    input: unlessEmpty(replay.recording.inputs),
    clock: unlessEmpty(toDifferences(replay.recording.clock)),
    waits: replay.recording.canvas?.waits,
    events: unlessEmpty(replay.recording.canvas?.events),
    check,
  };
  const files = storeProgram(program);
  const payload = { files, view: unlessEmpty(view), rules: unlessEmpty(rules), run };
  const json = new Blob([JSON.stringify(payload)]);
  if (json.size > MAX_BYTES) {
    throw new LinkError("A link holds at most 10 MB, and these files are larger. Download them.");
  }
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const base64 = toBase64(new Uint8Array(await packed.arrayBuffer())).replace(/=+$/, "");
  return `#v${VERSION}=${base64.replace(/[z+/]/g, (found) => `z${ESCAPED.indexOf(found)}`)}`;
}

/** Reads a fragment that starts with "#v" and a number. Throws nothing but a `LinkError`. */
export async function readLink(fragment: string): Promise<Link> {
  // What follows the letters and digits is the sentence that the link stood in.
  const [, version, data = ""] = /^#v(\d+)(?:=|%3D)([a-z\d]*)/i.exec(fragment) ?? [];
  if (Number(version) > VERSION) {
    throw new LinkError("This link was made by a newer Vivarium. Reload the page to update it.");
  }
  try {
    const base64 = data.replace(/z(.?)/g, (_, digit: string) => ESCAPED[parseInt(digit)] ?? "!");
    const payload = v.parse(Payload, JSON.parse(await inflate(fromBase64(base64))));
    const { files: program, view, rules, run } = payload;
    const replay = run && {
      step: run.step === "end" ? Infinity : run.step,
      granularity: run.size ?? "line",
      recording: checkRecording({
        seed: run.seed,
        inputs: run.input,
        clock: fromDifferences(run.clock),
        canvas: run.waits ? { waits: run.waits, events: run.events } : undefined,
      }),
    };
    return { program, view, rules, replay, check: run?.check };
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  }
}
