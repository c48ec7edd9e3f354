import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pythonEditing } from "../editor/python.ts";
import type { State } from "../state/state.ts";
import { Button } from "../views/button.tsx";
import { replaceText, replKeys, type FieldActions } from "./keys.ts";
import { isPaused, type Repl } from "./repl.ts";

const look = EditorView.theme({
  "&": { maxHeight: "10em" },
  ".cm-line": { paddingLeft: "0" },
  ".cm-line:only-child:has(> br:only-child)::before": {
    content: '"Try some Python"',
    position: "absolute",
    color: "var(--ink-soft)",
  },
  ".cm-gutters": { color: "var(--leaf)", fontWeight: "700" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "0", padding: "0 1ch 0 1em" },
});

function createView(host: HTMLElement, repl: Repl, actions: FieldActions): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({
    root,
    parent: root,
    extensions: [
      keymap.of(replKeys(repl, actions)),
      // An open bracket is how a line is continued, so none is closed for the user.
      Prec.high(EditorState.languageData.of(() => [{ closeBrackets: { brackets: [] } }])),
      look,
      pythonEditing,
      lineNumbers({ formatNumber: (number) => (number === 1 ? ">>>" : "...") }),
      EditorView.contentAttributes.of({
        "aria-label": "REPL",
        "aria-description": "Enter runs, and Tab completes. To leave, press Escape and then Tab.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && actions.suggest([])),
    ],
  });
}

export function ReplField({ repl, state }: { repl: Repl; state: State }): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [names, suggest] = useState<string[]>([]);
  const canStep = useRef(false);
  canStep.current = state.activity === "idle" && !isPaused(state);

  function take(use: (text: string) => void): void {
    const text = view.current!.state.doc.toString();
    replaceText(view.current!, "");
    if (text.trim()) use(text);
  }
  async function run(text: string): Promise<void> {
    await repl.submit(text);
    // The field of an `input()` took the focus, and has gone.
    if (document.activeElement === document.body) view.current!.focus();
  }
  const submit = (): void => take((text) => void run(text));
  const stepThrough = (): void => {
    if (canStep.current) take((text) => repl.stepThrough(text));
    view.current!.focus();
  };

  useLayoutEffect(() => {
    view.current = createView(host.current!, repl, { submit, stepThrough, suggest });
    return () => view.current?.destroy();
  }, []);

  return (
    <div class="repl">
      <p class="repl-names" aria-live="polite">
        {names.join("  ")}
      </p>
      <div ref={host} class="editor" />
      <Button
        label="Enter in steps"
        icon="steps"
        iconOnly
        shortcut="Alt+Enter"
        enabled={canStep.current}
        onPress={stepThrough}
      />
    </div>
  );
}
