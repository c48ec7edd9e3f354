import { closeBrackets, closeBracketsKeymap, insertBracket } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { theme } from "./theme.ts";

/**
 * When typing replaces a selection, Chromium copies the old text's colours into a style attribute,
 * which breaks the Content-Security-Policy. So the editor makes that change itself.
 */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data: insert }, view) {
    // The editor may not have heard of the selection yet. Only Chromium's shadow roots can be asked.
    const selection = (view.root as Partial<Pick<Document, "getSelection">>).getSelection?.();
    if (inputType !== "insertText" || insert === null || selection?.type !== "Range") return false;
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const anchor = view.posAtDOM(startContainer, startOffset);
    view.dispatch({ selection: { anchor, head: view.posAtDOM(endContainer, endOffset) } });
    view.dispatch(
      insertBracket(view.state, insert) ??
        view.state.update(view.state.replaceSelection(insert), {
          userEvent: "input.type",
          scrollIntoView: true,
        }),
    );
    return true;
  },
});

/** What any field for typing Python needs. */
export const pythonEditing: Extension = [
  pythonLanguage,
  indentUnit.of("    "),
  EditorState.tabSize.of(4),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  typeOverSelection,
  history(),
  // No-break spaces arrive in pasted code, and look like the spaces that Python wants.
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
  theme,
];
