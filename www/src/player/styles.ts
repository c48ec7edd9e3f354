import codeFont from "@fontsource-variable/atkinson-hyperlegible-mono/files/atkinson-hyperlegible-mono-latin-wght-normal.woff2?url";
import textFont from "@fontsource-variable/atkinson-hyperlegible-next/files/atkinson-hyperlegible-next-latin-wght-normal.woff2?url";
import css from "./player.css?inline";

let sheet: CSSStyleSheet | undefined;

/** One sheet serves every player. */
export function playerSheet(): CSSStyleSheet {
  if (sheet) return sheet;
  // A shadow root cannot declare fonts. These names keep them apart from the page's own.
  for (const [name, url] of Object.entries({ Text: textFont, Code: codeFont })) {
    const descriptors = { weight: "200 800", display: "swap" } as const;
    document.fonts.add(new FontFace(`Vivarium ${name}`, `url("${url}")`, descriptors));
  }
  sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}
