// Shows parts of the source: reduced to their values, skipped, or pointed at.
import type { Range, Text } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
import type { Reduction, Snapshot, Span } from "../engine/index.ts";

const LONGEST_VALUE = 40;

/** Python counts columns in code points, and CodeMirror in UTF-16 units. */
export function offsetAt(doc: Text, lineNumber: number, column: number): number {
  const { from, text } = doc.line(Math.min(lineNumber, doc.lines));
  return from + Array.from(text).slice(0, column).join("").length;
}

function rangeOf(doc: Text, { line, column, endLine, endColumn }: Span): [number, number] {
  return [offsetAt(doc, line, column), offsetAt(doc, endLine, endColumn)];
}

export function markSpan(doc: Text, span: Span, name: string): Range<Decoration>[] {
  const [from, to] = rangeOf(doc, span);
  return from < to ? [Decoration.mark({ class: name }).range(from, to)] : [];
}

class Pill extends WidgetType {
  constructor(
    readonly text: string,
    readonly name: string,
    readonly title: string,
  ) {
    super();
  }

  override eq(other: Pill): boolean {
    return other.text === this.text && other.name === this.name && other.title === this.title;
  }

  toDOM(): HTMLElement {
    const characters = Array.from(this.text);
    const cut = characters.length > LONGEST_VALUE ? "…" : "";
    return Object.assign(document.createElement("span"), {
      className: this.name,
      title: this.title,
      textContent: characters.slice(0, LONGEST_VALUE).join("") + cut,
    });
  }
}

function reduce(doc: Text, reduction: Reduction, snapshot: Snapshot): Range<Decoration>[] {
  const { span, kind, value } = reduction;
  if (kind === "skipped") return markSpan(doc, span, "cm-skipped");
  const [from, to] = rangeOf(doc, span);
  if (from >= to) return [];
  const source = doc.sliceString(from, to);
  const isLatest = snapshot.span && rangeOf(doc, snapshot.span).join() === [from, to].join();
  const name = `cm-reduced${isLatest ? " cm-latest" : ""}${value ? "" : " cm-truth"}`;

  // `<function f>(3)` would say no more than `f(3)` does.
  const object = snapshot.objects[value?.ref ?? ""];
  const isNamed = object && ["function", "class", "module"].includes(object.kind);
  if (isNamed && source.split(".").at(-1) === object.name) return markSpan(doc, span, name);

  // The target of `+=` is still to be assigned to.
  const isTarget = /^\s*(?:[-+%&|^@]|\*\*?|\/\/?|<<|>>)=/.test(doc.sliceString(to, to + 20));
  const text = value?.text ?? kind;
  const widget = new Pill(isTarget ? `${source}: ${text}` : text, name, source);
  return [Decoration.replace({ widget }).range(from, to)];
}

/** For the file that the innermost frame runs. */
export function markStep(doc: Text, snapshot: Snapshot): Range<Decoration>[] {
  const { event, span, reductions = [] } = snapshot;
  if (span && event === "instruction") return markSpan(doc, span, "cm-reduced cm-latest");
  if (span && event === "exception") return markSpan(doc, span, "cm-error-span");
  return reductions.flatMap((reduction) => reduce(doc, reduction, snapshot));
}
