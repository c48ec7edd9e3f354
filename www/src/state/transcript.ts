// What a terminal would show: both streams and the typed lines, in order, at any step of a run.

export type Stream = "stdout" | "stderr";

export interface Segment {
  kind: Stream | "input";
  text: string;
  /** Where it starts in its stream. */
  offset?: number;
}

export interface Output {
  segments: readonly Segment[];
  /** How many earlier characters are left out. */
  omitted: number;
}

export const NO_OUTPUT: Output = { segments: [], omitted: 0 };

/** The end of a stream's text, and the length of what came before it. */
export interface Tail {
  text: string;
  omitted: number;
}

/** How far a run had got. */
export type Position = Record<Stream, Tail> & { inputsRead: number };

/** A stretch of one stream up to the offset `end`, or the nth typed line. */
type Turn = { kind: Stream; end: number } | { kind: "input"; text: string; index: number };

/** Characters kept of each stream. */
export const MAX_CHARACTERS = 1_000_000;
const MAX_TURNS = 20_000;

function lengthOf({ text, omitted }: Tail): number {
  return omitted + text.length;
}

/** Keeps at most `limit` characters, from the start of a line if one is near. */
function shorten(tail: Tail, limit: number): Tail {
  let cut = tail.text.length - limit;
  if (cut <= 0) return tail;
  cut += tail.text.slice(cut, cut + 1000).indexOf("\n") + 1;
  return { text: tail.text.slice(cut), omitted: tail.omitted + cut };
}

export class Transcript {
  #turns: Turn[] = [];
  readonly #latest: Position = {
    stdout: { text: "", omitted: 0 },
    stderr: { text: "", omitted: 0 },
    inputsRead: 0,
  };

  write(text: string, stream: Stream): void {
    const tail = this.#latest[stream];
    tail.text += text;
    // Trimming copies the text, so it waits until there is twice as much as we keep.
    if (tail.text.length > 2 * MAX_CHARACTERS) this.#latest[stream] = shorten(tail, MAX_CHARACTERS);

    const last = this.#turns.at(-1);
    if (last?.kind === stream) last.end = lengthOf(tail);
    else this.#add({ kind: stream, end: lengthOf(tail) });
  }

  echo(line: string): void {
    this.#add({ kind: "input", text: `${line}\n`, index: this.#latest.inputsRead++ });
  }

  /** The output at a position, by default the furthest, with at most `limit` characters a stream. */
  read(position = this.#latest, limit = MAX_CHARACTERS): Output {
    const tails = {
      stdout: shorten(position.stdout, limit),
      stderr: shorten(position.stderr, limit),
    };
    const segments: Segment[] = [];
    const shown = { stdout: 0, stderr: 0 };
    const showUpTo = (kind: Stream, end: number): void => {
      const { text, omitted } = tails[kind];
      const part = text.slice(Math.max(shown[kind] - omitted, 0), Math.max(end - omitted, 0));
      if (part) segments.push({ kind, text: part, offset: Math.max(shown[kind], omitted) });
      shown[kind] = end;
    };

    for (const turn of this.#turns) {
      if (turn.kind !== "input") {
        if (turn.end > lengthOf(tails[turn.kind])) break;
        showUpTo(turn.kind, turn.end);
      } else {
        if (turn.index >= position.inputsRead) break;
        if (shown.stdout >= tails.stdout.omitted) segments.push({ kind: "input", text: turn.text });
      }
    }
    showUpTo("stdout", Infinity);
    showUpTo("stderr", Infinity);
    return { segments, omitted: tails.stdout.omitted + tails.stderr.omitted };
  }

  #add(turn: Turn): void {
    this.#turns.push(turn);
    if (this.#turns.length > 2 * MAX_TURNS) this.#turns = this.#turns.slice(-MAX_TURNS);
  }
}
