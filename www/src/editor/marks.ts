// Shows a snapshot and an error in the source: the current line, its callers and the error's span.
import { RangeSet, StateEffect, StateField, type Range, type Text } from "@codemirror/state";
import { Decoration, EditorView, gutterLineClass, GutterMarker } from "@codemirror/view";
import type { PythonError, Snapshot, Span } from "../engine/index.ts";
import { markSpan, markStep, offsetAt } from "./spans.ts";

type LineClass = "cm-caller" | "cm-current" | "cm-failed";

class LineMarker extends GutterMarker {
  constructor(override readonly elementClass: LineClass) {
    super();
  }
}

interface Marks {
  text: RangeSet<Decoration>;
  gutter: RangeSet<GutterMarker>;
}

const NO_MARKS: Marks = { text: Decoration.none, gutter: RangeSet.of([]) };
const setMarks = StateEffect.define<Marks>();

export const marks = StateField.define<Marks>({
  create: () => NO_MARKS,
  update: (value, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? NO_MARKS : value),
  provide: (field) => [
    EditorView.decorations.from(field, ({ text }) => text),
    gutterLineClass.from(field, ({ gutter }) => gutter),
  ],
});

/** The lines to mark, the most important last. */
function markedLines(
  shown: string,
  snapshot?: Snapshot,
  error?: PythonError,
): [number, LineClass][] {
  const lines: [number, LineClass][] = [];
  if (snapshot && snapshot.event !== "end") {
    const own = snapshot.event === "exception" ? "cm-failed" : "cm-current";
    snapshot.frames.forEach(({ file, line }, depth, frames) => {
      if (file === shown) lines.push([line, depth === frames.length - 1 ? own : "cm-caller"]);
    });
  }
  if (error?.file === shown) lines.push([error.line, "cm-failed"]);
  return lines;
}

function underline(doc: Text, error: PythonError): Range<Decoration> | undefined {
  const line = doc.line(Math.min(error.line, doc.lines));
  let from = offsetAt(doc, error.line, error.column ?? line.text.search(/\S|$/));
  let to = offsetAt(doc, error.endLine ?? error.line, error.endColumn ?? Infinity);
  // Something missing has no width, so the character next to it stands in.
  if (to <= from) [from, to] = from < line.to ? [from, from + 1] : [line.to - 1, line.to];
  if (from < line.from) return undefined;
  const title = `${error.type}: ${error.message}`;
  return Decoration.mark({ class: "cm-error-span", attributes: { title } }).range(from, to);
}

/** Scrolls the editor alone. CodeMirror's own scrolling would also move the page around it. */
function reveal(view: EditorView, position: number): void {
  view.requestMeasure({
    read: () => {
      const { top, bottom } = view.lineBlockAt(Math.min(position, view.state.doc.length));
      const { scrollTop, clientHeight } = view.scrollDOM;
      const margin = view.defaultLineHeight;
      const visible =
        top / view.scaleY >= scrollTop && bottom / view.scaleY + margin <= scrollTop + clientHeight;
      return visible ? undefined : top / view.scaleY - clientHeight / 2;
    },
    write: (scrollTop) => {
      if (scrollTop !== undefined) view.scrollDOM.scrollTop = scrollTop;
    },
  });
}

export function showMarks(
  view: EditorView,
  file: string,
  snapshot?: Snapshot,
  error?: PythonError,
  pointed?: Span,
): void {
  const { doc } = view.state;
  const starts = markedLines(file, snapshot, error)
    .filter(([line]) => line >= 1)
    .map(([line, name]) => [doc.line(Math.min(line, doc.lines)).from, name] as const);
  const lines = [...new Map(starts)];

  const text = lines.map(([at, name]) => Decoration.line({ class: name }).range(at));
  const span = error?.file === file && error.line >= 1 && underline(doc, error);
  if (span) text.push(span);
  if (snapshot?.frames.at(-1)?.file === file) text.push(...markStep(doc, snapshot));
  if (pointed) text.push(...markSpan(doc, pointed, "cm-pointed"));
  const gutter = lines.map(([at, name]) => new LineMarker(name).range(at));
  view.dispatch({
    effects: setMarks.of({ text: Decoration.set(text, true), gutter: RangeSet.of(gutter, true) }),
  });

  const focus = pointed ? offsetAt(doc, pointed.line, 0) : starts.at(-1)?.[0];
  if (focus !== undefined) reveal(view, focus);
}
