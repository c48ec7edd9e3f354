// Breakpoints in the gutter. They stay with their lines as the text is edited.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, gutterLineClass, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

const marker = new (class extends GutterMarker {
  override readonly elementClass = "cm-breakpoint";
})();

const setLines = StateEffect.define<readonly number[]>();

/** The first character of each line's code, which moves along when a line is opened above it. */
const anchors = StateField.define<readonly number[]>({
  create: () => [],
  update(positions, { effects, changes, newDoc, docChanged }) {
    const lines = effects.find((effect) => effect.is(setLines))?.value;
    if (!lines) return docChanged ? positions.map((at) => changes.mapPos(at, 1)) : positions;
    return lines
      .filter((number) => number <= newDoc.lines)
      .map((number) => newDoc.line(number))
      .map(({ from, text }) => from + text.search(/\S|$/));
  },
});

function linesOf(state: EditorState): number[] {
  const lines = state.field(anchors).map((at) => state.doc.lineAt(at).number);
  return [...new Set(lines)].sort((a, b) => a - b);
}

export function showBreakpoints(view: EditorView, lines: readonly number[]): void {
  if (lines.join() !== linesOf(view.state).join()) view.dispatch({ effects: setLines.of(lines) });
}

function toggle(view: EditorView, position: number): boolean {
  const { number } = view.state.doc.lineAt(position);
  const lines = linesOf(view.state);
  const toggled = lines.includes(number) ? lines.filter((it) => it !== number) : [...lines, number];
  const news = `Breakpoint ${toggled.includes(number) ? "set on" : "cleared from"} line ${number}`;
  view.dispatch({ effects: [setLines.of(toggled), EditorView.announce.of(news)] });
  return true;
}

/** Line numbers that toggle a breakpoint when they are clicked. */
export function breakpointGutter(onChange: (lines: number[]) => void): Extension {
  return [
    anchors,
    lineNumbers({ domEventHandlers: { click: (view, { from }) => toggle(view, from) } }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
    gutterLineClass.compute([anchors, "doc"], (state) =>
      RangeSet.of(linesOf(state).map((line) => marker.range(state.doc.line(line).from))),
    ),
    EditorView.updateListener.of(({ startState, state }) => {
      if (linesOf(state).join() !== linesOf(startState).join()) onChange(linesOf(state));
    }),
    EditorView.theme({
      ".cm-lineNumbers .cm-gutterElement": { position: "relative", cursor: "pointer" },
      ".cm-lineNumbers .cm-gutterElement:is(:hover, .cm-breakpoint)::before": {
        content: '""',
        position: "absolute",
        top: "0.42em",
        left: "0.35em",
        border: "0.33em solid var(--bad)",
        borderRadius: "50%",
      },
      ".cm-lineNumbers .cm-gutterElement.cm-breakpoint.cm-current::before": {
        borderColor: "var(--on-lamp)",
      },
      ".cm-lineNumbers .cm-gutterElement:not(.cm-breakpoint)::before": { opacity: "0.3" },
    }),
  ];
}
