// A program's files, and the form in which links and drafts store them.
import * as v from "valibot";
import type { Content } from "../engine/content.ts";
import type { Files, Rules } from "../engine/index.ts";
import { fromBase64, toBase64 } from "../player/text.ts";
import { MAIN_FILE } from "../state/state.ts";

export type { Content };

export interface Program {
  source: string;
  /** The files beside main.py. */
  files: Files;
  /** The rules of the language that are not Python's. */
  rules?: Rules;
}

export const MAX_FILES = 100;

/** Why a file with this name cannot join the others. Undefined if it can. */
export function nameProblem(name: string, others: readonly string[]): string | undefined {
  const isBad = (part: string): boolean =>
    /^\.{0,2}$|[\p{Cc}\\]/u.test(part) || new TextEncoder().encode(part).length > 255;
  if (name.split("/").some(isBad)) return `“${name}” is not a name that a file can have.`;
  if (others.length >= MAX_FILES) return `A program can have at most ${MAX_FILES} files.`;
  const clashes = (other: string): boolean =>
    `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`);
  const clash = others.find(clashes);
  return clash && `There is already a file named “${clash}”.`;
}

type StoredFile = [name: string, text: string] | [name: string, bytes: string, "base64"];

/** A draft is stored at every keystroke, and its data files seldom change. */
const encoded = new WeakMap<Uint8Array, string>();

export function storeProgram({ source, files }: Program): StoredFile[] {
  return Object.entries({ [MAIN_FILE]: source, ...files }).map(([name, content]) => {
    if (typeof content === "string") return [name, content];
    const text = encoded.get(content) ?? toBase64(content);
    encoded.set(content, text);
    return [name, text, "base64"];
  });
}

/** Reads what `storeProgram` gives, and throws on anything else. */
export const StoredProgram = v.pipe(
  v.array(v.tuple([v.string(), v.string(), v.optional(v.literal("base64"))])),
  v.transform((stored): Program => {
    const names: string[] = [];
    const entries = stored.map(([name, text, encoding]): [string, Content] => {
      const problem = nameProblem(name, names);
      if (problem) throw new Error(problem);
      names.push(name);
      return [name, encoding ? fromBase64(text) : text];
    });
    const { [MAIN_FILE]: source, ...files } = Object.fromEntries(entries);
    return { source: v.parse(v.string(), source), files };
  }),
);
