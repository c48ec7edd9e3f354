// Mends text that was Python before a word processor, a PDF or a terminal got hold of it.
import { dedent } from "../player/text.ts";
import { entriesOf } from "../repl/text.ts";
import { blankOutText } from "./scan.ts";

export interface Repair {
  /** A sentence for each thing that is wrong. */
  causes: string[];
  source: string;
}

/** Nobody pastes more, and within these the patterns are quick on any text. */
const LONGEST_SOURCE = 200_000;
const LONGEST_LINE = 2000;

/** Replaces matches in the code alone. `by` gets the source's own text at the match. */
function replaceInCode(
  source: string,
  pattern: RegExp,
  by: (text: string) => string,
  code = blankOutText(source).code,
): string {
  let [result, end] = ["", 0];
  for (const { index, 0: found } of code.matchAll(pattern)) {
    result += source.slice(end, index) + by(source.slice(index, (end = index + found.length)));
  }
  return result + source.slice(end);
}

function removeLineNumbers(source: string): string {
  const lines = source.split("\n");
  const numbers = lines.filter((line) => line.trim()).map((line) => /^\s*(\d+)/.exec(line)?.[1]);
  const rises = (number: string | undefined, at: number): boolean =>
    Number(number) > Number(numbers[at - 1] ?? -1);
  if (numbers.length < 2 || !numbers.every(rises)) return source;
  // Sums start with numbers too.
  if (/^ *\d+ *[-+*/%,]/m.test(source)) return source;
  const split = lines.map((line) => /^(\s*\d+)([.:|)]| +\|)?(.*)/.exec(line) ?? ["", "", "", ""]);
  // Where the numbers are aligned to the left, the wider ones have eaten into the gap.
  const widest = split.reduce((most, [, number]) => Math.max(most, number!.length), 0);
  const rests = split.map(([, , , rest]) => rest!.replace(/^\t/, ""));
  const padded = split.map(([, number], at) => " ".repeat(number!.length) + rests[at]!);
  const isEven = (texts: string[]): boolean =>
    dedent(`\n${texts.join("\n")}`)
      .split("\n")
      .every((line) => !line.trim() || /^ */.exec(line)![0].length % 2 === 0);
  return dedent(`\n${(widest > 1 && !isEven(rests) ? padded : rests).join("\n")}`);
}

function removePrompts(source: string): string {
  const start = blankOutText(source).code.search(/^[ \t]*>>>/m);
  return start < 0
    ? source
    : `${source.slice(0, start)}${entriesOf(source.slice(start)).join("\n")}\n`;
}

/** Straight strings and comments are matched too, so that curly quotes inside them are kept. */
const QUOTED =
  /#.*|("""|''')[^]*?\1|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'|[“”„]{3}[^]*?[“”]{3}|[“”„"][^“”"\n]*[“”"]|[‘’‚'](?:[^‘’'\n]|(?<=\p{L})’(?=\p{L}))*[‘’']/gu;

function straightenQuotes(source: string): string {
  return source.replace(QUOTED, (text) => {
    if (text.startsWith("#") || /^(["'])[^]*\1$/.test(text)) return text;
    const quote = /^[‘’‚']/.test(text) ? "'" : /^[“”„]{3}/.test(text) ? '"""' : '"';
    return quote + text.slice(quote.length, -quote.length) + quote;
  });
}

function plainSpaces(source: string): string {
  const spaced = replaceInCode(source, /[^\P{Zs} ]/gu, () => " ");
  return replaceInCode(spaced, /[\u200b\u2060\u00ad]|(?!^)\ufeff/g, () => "");
}

function plainDashes(source: string): string {
  return replaceInCode(source, /[–—−]/g, () => "-");
}

function unindent(source: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(blankOutText(source).code)?.[0];
  if (!indent) return source;
  const lines = blankOutText(source).code.split("\n");
  if (!lines.every((line) => !line.trim() || line.startsWith(indent))) return source;
  return replaceInCode(source, new RegExp(`^${indent}`, "gm"), (text) => text.trim() && text);
}

/** Whether the code is indented after each colon, and only ever goes back to an earlier level. */
function blocksFit(source: string): boolean {
  const levels = [0];
  let [opens, depth, joined] = [false, 0, false];
  for (const line of blankOutText(source).code.split("\n")) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    if (depth <= 0 && !joined) {
      if (opens !== indent > levels.at(-1)!) return false;
      if (opens) levels.push(indent);
      while (levels.at(-1)! > indent) levels.pop();
      if (levels.at(-1) !== indent) return false;
    }
    depth += line.replace(/[^([{]/g, "").length - line.replace(/[^)\]}]/g, "").length;
    [opens, joined] = [line.trimEnd().endsWith(":"), line.endsWith("\\")];
  }
  return true;
}

/** Our editor shows a tab as four columns. Other widths are tried if the blocks then do not fit. */
function expandTabs(source: string): string {
  const { code } = blankOutText(source);
  if (!/^ *\t/m.test(code) || !/^\t* +\S/m.test(code)) return source;
  const expand = (width: number): string =>
    replaceInCode(source, /^[ \t]+(?=\S)/gm, (indent) =>
      indent
        .split("\t")
        .reduce((done, next) => done + " ".repeat(width - (done.length % width)) + next),
    );
  return [4, 8, 2].map(expand).find(blocksFit) ?? expand(4);
}

function callPrint(source: string): string {
  const statement = /print(?<=(?:^|[:;])[ \t]*print)(?:[ \t]+(?![=(.,\s])|(?=["']))[^\n;]*[^\s;]/gm;
  let depth = 0;
  // A line end inside brackets does not end the statement.
  const code = blankOutText(source).code.replace(/[()[\]{}\n]/g, (found) => {
    if (found === "\n") return depth > 0 ? " " : found;
    depth += "([{".includes(found) ? 1 : -1;
    return found;
  });
  const call = (text: string): string => {
    const [, file, values = "", comma] = /^print\s*(?:>>\s*([^,]+),?\s*)?(.*?)(,)?$/s.exec(text)!;
    const parts = [values, comma && 'end=" "', file && `file=${file}`];
    return `print(${parts.filter(Boolean).join(", ")})`;
  };
  const called = replaceInCode(source, statement, call, code);
  if (called === source) return source;
  return replaceInCode(called, /print(?<=^[ \t]*print)(?=[ \t]*$)/gm, () => "print()");
}

/** In the order in which one can hide another. With a pattern, only for errors that match it. */
const REPAIRS: [mend: (source: string) => string, cause: string, errors?: RegExp][] = [
  [straightenQuotes, "It has curly quotes, and Python needs straight ones."],
  [
    plainSpaces,
    "It has no-break spaces or other unseen characters where Python needs plain spaces.",
  ],
  [plainDashes, "It has dashes where Python needs minus signs."],
  [removeLineNumbers, "Its line numbers were copied along with it."],
  [removePrompts, "It has the >>> prompts of a Python session, which are not part of the code."],
  [unindent, "The whole block is indented, and a program must start at the left edge."],
  [expandTabs, "Its indentation mixes tabs and spaces.", /^(Tab|Indentation)Error/],
  [callPrint, "It uses Python 2’s print. In Python 3, print needs brackets."],
];

/** For source that has a syntax error of the given type. Undefined if no repair applies. */
export function repair(source: string, errorType: string): Repair | undefined {
  if (source.length > LONGEST_SOURCE) return undefined;
  if (source.split("\n").some((line) => line.length > LONGEST_LINE)) return undefined;
  const causes: string[] = [];
  for (const [mend, cause, errors] of REPAIRS) {
    const mended = errors && causes.length === 0 && !errors.test(errorType) ? source : mend(source);
    if (mended !== source) causes.push(cause);
    source = mended;
  }
  return causes.length > 0 ? { causes, source } : undefined;
}
