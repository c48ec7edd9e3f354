import { defineConfig, type Plugin } from "vite";
import { workerSource } from "./build/engine.ts";

const FONTS = ["atkinson-hyperlegible-next", "atkinson-hyperlegible-mono"];

/** Vite collects the licences of scripts, but not of fonts. */
const fontLicences: Plugin = {
  name: "font-licences",
  async generateBundle() {
    for (const font of FONTS) {
      const licence = await this.resolve(`@fontsource-variable/${font}/LICENSE`);
      const source = await this.fs.readFile(licence!.id);
      this.emitFile({ type: "asset", fileName: `licenses/${font}.txt`, source });
    }
  },
};

export default defineConfig({
  // Relative URLs let the site work from any sub-path.
  base: "./",
  // A missing file must be a 404, not the index page.
  appType: "mpa",
  plugins: [fontLicences, workerSource],
  build: {
    target: "es2023",
    // The first with light-dark(). Rewriting it would stop a host from choosing the theme.
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.md" },
    rolldownOptions: {
      input: {
        playground: "index.html",
        vivarium: "src/engine/index.ts",
        player: "src/player/index.ts",
        "reveal-plugin": "src/player/reveal.ts",
      },
      preserveEntrySignatures: "allow-extension",
      output: {
        // Other pages import the API by name. Everything else is named by its content.
        entryFileNames: ({ name }) =>
          name === "playground" ? "assets/[name]-[hash].js" : "[name].js",
      },
    },
  },
});
