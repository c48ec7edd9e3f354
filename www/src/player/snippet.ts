// Writes the markup of a player. markup.ts reads it back.
import type { Files, Granularity, Rules } from "../engine/index.ts";
import { writeRules } from "../lab/text.ts";
import { dedent, toBase64 } from "./text.ts";

/** A program, and the place in its run to show. */
export interface Embedding {
  source: string;
  /** The files beside main.py. */
  files?: Files;
  step?: number;
  granularity?: Granularity;
  seed?: number;
  rules?: Rules;
  /** The lines that `input()` gets. */
  inputs?: readonly string[];
  /** The diagram's switches that are on. */
  diagram?: readonly string[];
  editable?: boolean;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };

function escape(text: string, special: RegExp): string {
  return text.replace(special, (found) => ENTITIES[found] ?? `&#${found.charCodeAt(0)};`);
}

export function escapeText(text: string): string {
  // A blank line would end the HTML block in Markdown.
  return escape(text, /[&<\r]|\n(?=[ \t]*\n)/g);
}

export function attributes(values: Record<string, string | number | boolean | undefined>): string {
  const written = Object.entries(values).map(([name, value]) => {
    if (value === undefined || value === false) return "";
    return value === true ? ` ${name}` : ` ${name}="${escape(String(value), /[&<"\r\n]/g)}"`;
  });
  return written.join("");
}

/** Text that HTML or dedenting would alter goes as base64, so that it arrives byte for byte. */
function block(content: string | Uint8Array, file?: string): string {
  const named = { "data-file": file, hidden: file !== undefined };
  if (typeof content === "string" && !content.includes("\0") && dedent(content) === content) {
    return `<pre${attributes(named)}>\n${escapeText(content)}</pre>`;
  }
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return `<pre${attributes({ ...named, "data-base64": true })}>${toBase64(bytes)}</pre>`;
}

export function playerMarkup(embedding: Embedding): string {
  const { source, files = {}, step, granularity, seed, inputs, diagram, editable } = embedding;
  const settings = attributes({
    step: step === Infinity ? "end" : step || undefined,
    granularity: granularity === "line" ? undefined : granularity,
    seed,
    rules: writeRules(embedding.rules) || undefined,
    inputs: inputs?.length ? JSON.stringify(inputs) : undefined,
    diagram: diagram?.join(" "),
    editable,
  });
  const blocks = [block(source), ...Object.entries(files).map(([name, data]) => block(data, name))];
  return [`<vivarium-player${settings}>`, ...blocks, "</vivarium-player>"].join("\n");
}

/** HTML to paste into any page. `siteUrl` is the address of the playground. */
export function embedSnippet(embedding: Embedding, siteUrl: string): string {
  const src = new URL("player.js", siteUrl).href;
  return `<script${attributes({ type: "module", src })}></script>\n${playerMarkup(embedding)}`;
}
