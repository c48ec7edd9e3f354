// What a link can hold, and how a page tells whether its replay came out the same.
import type { Snapshot } from "../engine/index.ts";
import type { Program } from "../files/program.ts";
import type { Replay } from "../state/state.ts";

/** Switches by name. A release ignores the ones that it does not know. */
export type Settings = Record<string, unknown>;

export interface Link {
  program: Program;
  /** How the page shows the program. */
  view?: Settings;
  /** How the interpreter runs it. */
  rules?: Settings;
  replay?: Replay;
  /** The `fingerprint` of the sender's step, or the start of it. */
  check?: number[];
}

/** Its message is worded for the user. */
export class LinkError extends Error {}

export const DAMAGED =
  "This link is damaged or was cut short, so its program cannot be opened. Ask for the whole link.";

/** FNV-1a, over the UTF-16 units of the JSON. */
function hash(value: unknown): number {
  const text = JSON.stringify(value);
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 0;
}

/** Hashes the place and output, and then the variables. It leaves out all that is our own wording. */
export function fingerprint({ event, line, stdout, error, frames }: Snapshot): number[] {
  const atoms = frames.flatMap(({ variables }) =>
    variables.filter(({ value }) => !value.ref).map(({ name, value }) => `${name}=${value.text}`),
  );
  return [hash([event, event === "end" ? 0 : line, stdout, error?.type ?? ""]), hash(atoms.sort())];
}
