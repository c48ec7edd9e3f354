import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the site work from any sub-path.
  base: "./",
  worker: { format: "es" },
  build: {
    target: "es2023",
    // The Content-Security-Policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.md" },
    rolldownOptions: {
      input: { playground: "index.html", vivarium: "src/engine/index.ts" },
      preserveEntrySignatures: "allow-extension",
      output: {
        // Other pages import the API by name. Everything else is named by its content.
        entryFileNames: ({ name }) =>
          name === "playground" ? "assets/[name]-[hash].js" : "[name].js",
      },
    },
  },
});
