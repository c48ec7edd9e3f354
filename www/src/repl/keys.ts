// The keys of the REPL's field, after those of Python's own.
import { insertNewlineAndIndent, isolateHistory } from "@codemirror/commands";
import type { EditorView, KeyBinding } from "@codemirror/view";
import type { Repl } from "./repl.ts";
import { completionTarget, needsMore } from "./text.ts";

export interface FieldActions {
  submit: () => void;
  stepThrough: () => void;
  /** Lists the names that Tab could not choose between. */
  suggest: (names: string[]) => void;
}

export function replaceText(view: EditorView, insert: string): void {
  const changes = { from: 0, to: view.state.doc.length, insert };
  const anchor = view.state.toText(insert).length;
  view.dispatch({ changes, selection: { anchor }, annotations: isolateHistory.of("full") });
}

function commonStart([first = "", ...others]: string[]): string {
  let start = first;
  while (!others.every((name) => name.startsWith(start))) start = start.slice(0, -1);
  return start;
}

export function replKeys(repl: Repl, actions: FieldActions): KeyBinding[] {
  function enter(view: EditorView): boolean {
    const { doc, selection } = view.state;
    const onLastLine = doc.lineAt(selection.main.head).number === doc.lines;
    if (!onLastLine || needsMore(doc.toString())) return insertNewlineAndIndent(view);
    actions.submit();
    return true;
  }

  function recall(view: EditorView, by: 1 | -1): boolean {
    const { doc, selection } = view.state;
    if (doc.lineAt(selection.main.head).number !== (by === 1 ? 1 : doc.lines)) return false;
    const text = repl.history.move(by, doc.toString());
    if (text !== undefined) replaceText(view, text);
    return true;
  }

  function complete(view: EditorView): boolean {
    const { doc, selection } = view.state;
    const { head, empty } = selection.main;
    const target = completionTarget(doc.sliceString(doc.lineAt(head).from, head));
    if (!target || !empty) return false;
    const { owner, prefix } = target;
    void repl.names(owner).then((all) => {
      if (view.state.doc !== doc) return;
      const names = all.filter((name) => name.startsWith(prefix) && (prefix || name[0] !== "_"));
      const insert = commonStart(names).slice(prefix.length);
      view.dispatch({
        changes: { from: head, insert },
        selection: { anchor: head + insert.length },
      });
      actions.suggest(names.length > 1 ? names : []);
    });
    return true;
  }

  function interrupt(view: EditorView): boolean {
    // With a selection, it copies.
    if (!view.state.selection.main.empty) return false;
    repl.interrupt();
    replaceText(view, "");
    return true;
  }

  const always = (action: () => void) => (): boolean => {
    action();
    return true;
  };
  return [
    { key: "Enter", run: enter, shift: insertNewlineAndIndent },
    { key: "Alt-Enter", run: always(actions.stepThrough) },
    { key: "ArrowUp", run: (view) => recall(view, 1) },
    { key: "ArrowDown", run: (view) => recall(view, -1) },
    { key: "Tab", run: complete },
    { key: "Ctrl-c", run: interrupt },
    { key: "Ctrl-l", run: always(() => repl.clear()) },
  ];
}
