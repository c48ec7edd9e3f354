// Callers may be plain JavaScript, so a wrong argument is named here, before it reaches the Worker.
import type { CanvasEvent, Files, Granularity, Recording, Search } from "./types.ts";

const GRANULARITIES: readonly Granularity[] = ["line", "expression", "instruction"];

export function text(name: string, value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`The ${name} must be a string.`);
  return value;
}

export function whole(name: string, value: unknown): number {
  if (typeof value !== "number" || Number.isNaN(value)) {
    throw new TypeError(`The ${name} must be a number.`);
  }
  return Math.trunc(value);
}

/** For counts and indexes that the engine takes as 32 bits. */
export function natural(name: string, value: unknown): number {
  const number = whole(name, value);
  if (number < 0) throw new RangeError(`The ${name} must not be negative.`);
  return Math.min(number, 2 ** 31 - 1);
}

export function memoryLimit(value: unknown): void {
  const megabytes = whole("memoryLimitMb", value);
  if (megabytes < 16 || megabytes > 1024) {
    throw new RangeError("The memoryLimitMb must be from 16 to 1024.");
  }
}

export function granularity(value: Granularity): Granularity {
  if (GRANULARITIES.includes(value)) return value;
  throw new RangeError(`The granularity must be one of: ${GRANULARITIES.join(", ")}.`);
}

export function optional(name: string, value: unknown): number | undefined {
  return value === undefined ? undefined : natural(name, value);
}

export function search(given: Search): Search {
  switch (given.to) {
    case "over":
    case "out":
    case "breakpoint": {
      const breakpoints = (given.breakpoints ?? []).map(({ file, line }) => ({
        file: text("file", file),
        line: natural("line", line),
      }));
      return { to: given.to, breakpoints, backwards: Boolean(given.backwards) };
    }
    case "change":
      return {
        to: "change",
        name: text("name", given.name),
        frame: optional("frame", given.frame),
      };
    case "output": {
      const stream = given.stream === "stderr" ? "stderr" : "stdout";
      return { to: "output", offset: whole("offset", given.offset), stream };
    }
    case "error":
      return { to: "error" };
    default:
      throw new RangeError("A search must be to: over, out, breakpoint, change, output or error.");
  }
}

const EVENT = /^(close|key(down|up) .{1,30}|mouse(down|up|move) \d( -?\d{1,9}){2})$/u;

/** In the words that the journal keeps. */
export function event(given: CanvasEvent): string {
  const words: unknown[] = [given.type];
  if ("key" in given) words.push(text("key", given.key));
  if ("x" in given) words.push(given.button ?? 1, Math.round(given.x), Math.round(given.y));
  if (EVENT.test(words.join(" "))) return words.join(" ");
  throw new RangeError(
    "An event is a keydown or keyup with a key, a mousedown, mouseup or mousemove with x and y, or a close.",
  );
}

function recordedEvent([wait, entry]: [number, string]): [number, string] {
  const [, words = ""] = /^\d{1,15} (.*)$/u.exec(text("recorded event", entry)) ?? [];
  if (EVENT.test(words)) return [whole("wait", wait), entry];
  throw new RangeError("A recorded event is damaged.");
}

export function recording({ seed, inputs = [], clock = [], canvas }: Recording): Recording {
  return {
    canvas: canvas && {
      waits: whole("waits", canvas.waits),
      events: canvas.events.map(recordedEvent),
    },
    seed: seed === undefined ? undefined : whole("seed", seed),
    inputs: inputs.map((line) => (line === null ? null : text("recorded input", line))),
    clock: clock.map(([count, time]) => [whole("count", count), whole("time", time)]),
  };
}

/** A copy, so that the caller's later changes do not alter a replay. */
export function files(given: Files): Files {
  const copies = Object.entries(given).map(([name, content]): [string, Files[string]] => {
    if (typeof content === "string") return [name, content];
    if (content instanceof Uint8Array) return [name, new Uint8Array(content)];
    throw new TypeError(`The file ${name} must be a string or a Uint8Array.`);
  });
  return Object.fromEntries(copies);
}
