import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, placeholder } from "@codemirror/view";
import type { VNode } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Breakpoint, PythonError, Snapshot } from "../engine/index.ts";
import { MAIN_FILE } from "../state/state.ts";
import { breakpointGutter, showBreakpoints } from "./breakpoints.ts";
import { marks, showMarks } from "./marks.ts";
import { PointingContext } from "./pointing.ts";
import { pythonEditing } from "./python.ts";

interface Props {
  source: string;
  /** The name by which frames and errors know this source. */
  file?: string;
  readOnly?: boolean;
  snapshot?: Snapshot;
  error?: PythonError;
  /** Those of other files are ignored. */
  breakpoints: readonly Breakpoint[];
  onBreakpoints: (file: string, lines: number[]) => void;
  onEdit: (source: string) => void;
}

function createView(
  host: HTMLElement,
  doc: string,
  readOnly: boolean,
  onEdit: Props["onEdit"],
  onBreakpoints: (lines: number[]) => void,
  onVisit: (line: number, column: number) => void,
): EditorView {
  // In a document CodeMirror writes a <style> element, which the Content-Security-Policy forbids.
  // In a shadow root it adopts a style sheet instead.
  const root = host.attachShadow({ mode: "open" });
  const visit = (doc: Text, offset: number | null): void => {
    if (offset === null) return;
    const { number, from } = doc.lineAt(offset);
    onVisit(number, Array.from(doc.sliceString(from, offset)).length);
  };
  return new EditorView({
    doc,
    root,
    parent: root,
    extensions: [
      pythonEditing,
      EditorState.readOnly.of(readOnly),
      EditorView.editable.of(!readOnly),
      breakpointGutter(onBreakpoints),
      placeholder("Type some Python here"),
      marks,
      EditorView.contentAttributes.of({
        "aria-label": "Code",
        "aria-description":
          "Tab indents. To leave the editor, press Escape and then Tab. F9 sets a breakpoint.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged) onEdit(state.doc.toString());
        else if (selectionSet) visit(state.doc, state.selection.main.head);
      }),
      EditorView.domEventHandlers({
        // Half a character to the left, the nearest gap is the one before the character that is pointed at.
        mousemove: ({ clientX, clientY: y }, view) =>
          visit(
            view.state.doc,
            view.posAtCoords({ x: clientX - view.defaultCharacterWidth / 2, y }),
          ),
      }),
    ],
  });
}

export function Editor({
  source,
  file = MAIN_FILE,
  readOnly = false,
  snapshot,
  error,
  breakpoints,
  onBreakpoints,
  onEdit,
}: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef({ file, onEdit, onBreakpoints });
  latest.current = { file, onEdit, onBreakpoints };
  const pointing = useContext(PointingContext);
  const [wanted, setWanted] = useState(pointing.value.pointed);
  useLayoutEffect(() => pointing.subscribe(() => setWanted(pointing.value.pointed)), []);
  const pointed = wanted?.file === file ? wanted.span : undefined;

  useLayoutEffect(() => {
    view.current = createView(
      host.current!,
      source,
      readOnly,
      (text) => latest.current.onEdit(text),
      (lines) => latest.current.onBreakpoints(latest.current.file, lines),
      (line, column) => pointing.update({ visited: { file: latest.current.file, line, column } }),
    );
    return () => view.current?.destroy();
  }, []);

  // A source from outside is applied as an edit, so that undo brings the user's text back.
  useLayoutEffect(() => {
    const { state } = view.current!;
    const insert = state.toText(source);
    if (!insert.eq(state.doc)) {
      view.current!.dispatch({
        changes: { from: 0, to: state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      });
    }
  }, [source]);

  useLayoutEffect(() => {
    const lines = breakpoints.filter((it) => it.file === file).map(({ line }) => line);
    showBreakpoints(view.current!, lines);
  }, [file, source, breakpoints]);

  useLayoutEffect(
    () => showMarks(view.current!, file, snapshot, error, pointed),
    [file, snapshot, error, pointed],
  );

  return <div ref={host} class="editor" />;
}
