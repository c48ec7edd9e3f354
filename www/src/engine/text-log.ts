import type { Output, Stream } from "./types.ts";

/** One stream's text, in bounded memory: its first `limit` units, and at least its last. */
export class TextLog {
  length = 0;
  #head = "";
  #tail = "";
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  append(text: string): void {
    this.length += text.length;
    this.#tail += text;
    // Trimming copies the text, so it waits until there is twice as much as is needed.
    if (this.#tail.length <= 2 * this.#limit) return;
    this.#head ||= this.#tail.slice(0, this.#limit);
    this.#tail = this.#tail.slice(-this.#limit);
  }

  /** What is kept of the last `most` units before `end`. */
  before(end: number, most: number): string {
    const [kept, start] =
      end <= this.#head.length ? [this.#head, 0] : [this.#tail, this.length - this.#tail.length];
    const text = kept.slice(Math.max(end - most - start, 0), Math.max(end - start, 0));
    return /^[\udc00-\udfff]/.test(text) ? text.slice(1) : text;
  }
}

export type Logs = Record<Stream, TextLog>;

export function newLogs(limit: number): Logs {
  return { stdout: new TextLog(limit), stderr: new TextLog(limit) };
}

/** At most `most` units of each stream, up to the given ends or else all that there is. */
export function readLogs(logs: Logs, most: number, ends?: Record<Stream, number>): Output {
  const output: Output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    const end = ends?.[stream] ?? logs[stream].length;
    output[stream] = logs[stream].before(end, most);
    const omitted = end - output[stream].length;
    if (omitted > 0) output[`${stream}Omitted`] = omitted;
  }
  return output;
}
