import { isolateHistory } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers, placeholder } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PythonError, Snapshot } from "../engine/index.ts";
import { MAIN_FILE } from "../state/state.ts";
import { marks, showMarks } from "./marks.ts";
import { pythonEditing } from "./python.ts";

interface Props {
  source: string;
  /** The name by which frames and errors know this source. */
  file?: string;
  readOnly?: boolean;
  snapshot?: Snapshot;
  error?: PythonError;
  onEdit: (source: string) => void;
}

function createView(
  host: HTMLElement,
  doc: string,
  readOnly: boolean,
  onEdit: Props["onEdit"],
): EditorView {
  // In a document CodeMirror writes a <style> element, which the Content-Security-Policy forbids.
  // In a shadow root it adopts a style sheet instead.
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({
    doc,
    root,
    parent: root,
    extensions: [
      pythonEditing,
      EditorState.readOnly.of(readOnly),
      EditorView.editable.of(!readOnly),
      lineNumbers(),
      placeholder("Type some Python here"),
      marks,
      EditorView.contentAttributes.of({
        "aria-label": "Code",
        "aria-description": "Tab indents. To leave the editor, press Escape and then Tab.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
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
  onEdit,
}: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latestOnEdit = useRef(onEdit);
  latestOnEdit.current = onEdit;

  useLayoutEffect(() => {
    view.current = createView(host.current!, source, readOnly, (text) =>
      latestOnEdit.current(text),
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

  useLayoutEffect(() => showMarks(view.current!, file, snapshot, error), [file, snapshot, error]);

  return <div ref={host} class="editor" />;
}
