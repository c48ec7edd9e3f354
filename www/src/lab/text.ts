// Rules as text, such as "scope=dynamic typing=perl", for attributes and hand-written links.
import type { Rules } from "../engine/index.ts";

/** Only the words count, so the punctuation of CSS or JSON does as well. */
export function readSettings(text: string): Record<string, string> {
  const words = text.match(/[^\s,;:="'{}]+/g) ?? [];
  const pairs = words.flatMap((name, at) => (at % 2 ? [] : [[name, words[at + 1] ?? ""] as const]));
  return Object.fromEntries(pairs);
}

/** Empty for Python's rules. */
export function writeRules(rules: Rules = {}): string {
  const settings = Object.entries(rules).map(([name, value]) => `${name}=${value}`);
  return settings.sort().join(" ");
}
