import { defineConfig, type Plugin } from "vite";
import { course } from "./build/course.ts";
import { workerSource } from "./build/engine.ts";
import { standaloneUrl } from "./build/standalone.ts";

// The first with light-dark(). Rewriting it would stop a host from choosing the theme.
const CSS_TARGET = ["chrome123", "firefox128", "safari17.5"];
const FONTS = ["atkinson-hyperlegible-next", "atkinson-hyperlegible-mono"];

/** Vite collects the licences of the scripts that we depend on, but not our own or the fonts'. */
const otherLicences: Plugin = {
  name: "other-licences",
  async generateBundle() {
    const own = await this.fs.readFile(`${import.meta.dirname}/../LICENSE`);
    this.emitFile({ type: "asset", fileName: "licenses/vivarium.txt", source: own });
    for (const font of FONTS) {
      const licence = await this.resolve(`@fontsource-variable/${font}/LICENSE`);
      const source = await this.fs.readFile(licence!.id);
      this.emitFile({ type: "asset", fileName: `licenses/${font}.txt`, source });
    }
    // The bitmap that `picture` writes with has the same terms, but its crate has no copy of them.
    const sister = await this.resolve(`@fontsource-variable/${FONTS[0]}/LICENSE`);
    const terms = await this.fs.readFile(sister!.id, { encoding: "utf8" });
    const source = terms.replace(
      /.*/,
      "Copyright The Noto Project Authors (https://github.com/notofonts)",
    );
    this.emitFile({ type: "asset", fileName: "licenses/noto-sans-mono.txt", source });
  },
};

export default defineConfig({
  // Relative URLs let the site work from any sub-path.
  base: "./",
  // A missing file must be a 404, not the index page.
  appType: "mpa",
  plugins: [otherLicences, course, workerSource, standaloneUrl(CSS_TARGET)],
  build: {
    target: "es2023",
    cssTarget: CSS_TARGET,
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.md" },
    rolldownOptions: {
      input: {
        playground: "index.html",
        course: "course/index.html",
        vivarium: "src/engine/index.ts",
        player: "src/player/index.ts",
        "reveal-plugin": "src/player/reveal.ts",
        "service-worker": "src/offline/service-worker.ts",
      },
      preserveEntrySignatures: "allow-extension",
      // The plugins that bundle scripts take a while, as they must.
      checks: { pluginTimings: false },
      output: {
        // Other pages import the API by name. Everything else is named by its content.
        entryFileNames: ({ name }) =>
          ["playground", "course"].includes(name) ? "assets/[name]-[hash].js" : "[name].js",
      },
    },
  },
});
