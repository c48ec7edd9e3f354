import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import shared from "../styles/late-panes.css?inline";

const sheets = new Map<string, CSSStyleSheet>();

/** Adds styles to the page or the player that an element is in. A linked sheet would miss players. */
export function useStyles(element: RefObject<Element | null>, css: string): void {
  useLayoutEffect(() => {
    const root = element.current!.getRootNode() as Document | ShadowRoot;
    for (const text of [shared, css]) {
      const sheet = sheets.get(text) ?? new CSSStyleSheet();
      if (!sheets.has(text)) sheet.replaceSync(text);
      sheets.set(text, sheet);
      if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
    }
  }, []);
}
