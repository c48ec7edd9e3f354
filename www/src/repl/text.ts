// What the REPL must know about typed text before the engine sees it.
import { blankOutText } from "../advice/scan.ts";
import { dedent } from "../player/text.ts";

const BLOCK = /^(@|(if|for|while|try|with|def|class|async)\b)/;

/** The entries in some text: those of a `>>>` transcript, without its output, or else the whole. */
export function entriesOf(text: string): string[] {
  const block = dedent(text);
  if (!block.trimStart().startsWith(">>>")) return [block.trimEnd()];
  const entries: string[] = [];
  let isOpen = false;
  for (const line of block.split("\n")) {
    const [, prompt, code = ""] = /^(>>>|\.\.\.)(?:[ \u00a0]|$)(.*)/.exec(line) ?? [];
    if (prompt === ">>>") entries.push(code);
    else if (prompt && isOpen) entries.push(`${entries.pop()}\n${code}`);
    isOpen = prompt === ">>>" || (isOpen && prompt !== undefined);
  }
  return entries.map((entry) => entry.trimEnd()).filter((entry) => entry !== "");
}

/** Whether Enter at the end of this text starts another line. As in Python, a blank one ends a block. */
export function needsMore(text: string): boolean {
  if (text.trimStart().startsWith(">>>")) return false;
  const { code, endsInString } = blankOutText(dedent(text));
  const depth = code.replace(/[^([{]/g, "").length - code.replace(/[^)\]}]/g, "").length;
  if (endsInString || depth > 0 || code.endsWith("\\")) return true;
  if (/\n[ \t]*$/.test(text)) return false;
  const statement = code.split("\n").findLast((line) => /^[^\s)\]}]/.test(line)) ?? "";
  const isBlock = BLOCK.test(statement) || /^(el(se|if)|except|finally)\b/.test(statement);
  return isBlock || /:\s*$/.test(statement) || /:\s*$/.test(code);
}

/** Splits the text before the cursor into an expression, if a dot follows one, and the start of a name. */
export function completionTarget(before: string): { owner?: string; prefix: string } | undefined {
  const { code } = blankOutText(before);
  const [prefix] = /[\p{ID_Continue}]*$/u.exec(code)!;
  const dot = code.length - prefix.length - 1;
  if (code[dot] !== ".") return prefix ? { prefix } : undefined;
  let [start, depth] = [dot, 0];
  for (; start > 0; start--) {
    const character = code[start - 1]!;
    if (")]}".includes(character)) depth++;
    else if (depth > 0) depth -= Number("([{".includes(character));
    else if (!/[\p{ID_Continue}."'\0]/u.test(character)) break;
  }
  return { owner: before.slice(start, dot), prefix };
}
