// Bundles the player into one script with its fonts, for "Download as HTML" to put into a page.
import type { BuildOptions, Plugin } from "vite";
import { bundleScript, virtualModule, workerSource } from "./engine.ts";

const ENTRY = new URL("../src/player/standalone.ts", import.meta.url);

/** The page carries the engine compressed, and has no library folder. */
const withoutEngine: Plugin = {
  name: "without-engine",
  enforce: "pre",
  load: (id) => (id.endsWith(".wasm?url") ? 'export default "absent:assets/";' : null),
};

export function standaloneUrl(cssTarget: BuildOptions["cssTarget"]): Plugin {
  return virtualModule("virtual:standalone-url", async function (id) {
    if (id !== "\0virtual:standalone-url") return null;
    const source = await bundleScript(ENTRY, [withoutEngine, workerSource], cssTarget);
    const file = this.emitFile({ type: "asset", name: "standalone.js", source });
    return `export default import.meta.ROLLUP_FILE_URL_${file};`;
  });
}
