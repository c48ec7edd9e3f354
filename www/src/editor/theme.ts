// The editor's look. Colours come from styles/tokens.css, which reach through its shadow root.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const syntax = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier], color: "var(--syntax-keyword)", fontWeight: "600" },
  { tag: [tags.string, tags.escape], color: "var(--syntax-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--syntax-number)" },
  { tag: tags.comment, color: "var(--ink-soft)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.meta],
    color: "var(--syntax-call)",
  },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    color: "var(--syntax-call)",
    fontWeight: "700",
  },
]);

const chrome = EditorView.theme({
  "&": { height: "100%", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "1.5" },
  ".cm-content": { padding: "0.5em 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 1em 0 0.5em" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--ink-soft)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "3em", padding: "0 0.7em" },
  ".cm-placeholder": { color: "var(--ink-soft)" },
  ".cm-specialChar": { color: "var(--bad)" },
  "&.cm-focused .cm-matchingBracket": {
    background: "none",
    outline: "1px solid var(--edge-strong)",
  },
  "&.cm-focused .cm-nonmatchingBracket": { background: "none" },

  ".cm-caller": { background: "var(--glass)" },
  ".cm-current": { background: "var(--lamp-wash)" },
  ".cm-failed": { background: "var(--bad-wash)" },
  ".cm-gutterElement.cm-caller": { boxShadow: "inset 3px 0 var(--edge-strong)" },
  ".cm-gutterElement.cm-current": {
    background: "var(--lamp)",
    color: "var(--on-lamp)",
    fontWeight: "700",
    clipPath: "polygon(0 0, calc(100% - 0.55em) 0, 100% 50%, calc(100% - 0.55em) 100%, 0 100%)",
  },
  ".cm-gutterElement.cm-failed": {
    color: "var(--bad)",
    fontWeight: "700",
    boxShadow: "inset 3px 0 var(--bad)",
  },
  ".cm-pointed": { background: "var(--glass)", boxShadow: "0 2px var(--leaf)" },
  ".cm-reduced": {
    padding: "0 0.25em",
    borderRadius: "0.3em",
    background: "var(--surface-raised)",
    boxShadow: "0 0 0 1px var(--edge-strong)",
  },
  ".cm-latest": { boxShadow: "0 0 0 2px var(--lamp)", fontWeight: "700" },
  ".cm-truth": { fontStyle: "italic" },
  ".cm-skipped, .cm-skipped *": { color: "var(--ink-soft)", textDecoration: "line-through" },
  ".cm-error-span": {
    textDecoration: "underline wavy var(--bad)",
    textDecorationSkipInk: "none",
    textUnderlineOffset: "0.25em",
  },
});

export const theme: Extension = [chrome, syntaxHighlighting(syntax)];
