// Bundles the engine's Worker into a string, so that it can start from a blob on any origin, and in Node.
import { build, type Plugin } from "vite";

const GLUE = new URL("../../web/pkg/vivarium_web.js", import.meta.url);
const WORKER = new URL("../src/engine/worker/main.ts", import.meta.url);

function pathOf(url: URL): string {
  return decodeURIComponent(url.pathname).replace(/^\/(?=[A-Z]:)/i, "");
}

function virtualModule(id: string, load: Plugin["load"] & object): Plugin {
  return { name: id, resolveId: (source) => (source === id ? `\0${id}` : null), load };
}

/**
 * wasm-bindgen keeps its instance in a module variable. Wrapped in a function, its code serves any
 * number of instances, each with a `host` of its own.
 */
function asFactory(glue: string): string {
  const names = [...glue.matchAll(/^export (?:function|const|class) (\w+)/gm)].map(
    ([, name]) => name,
  );
  const body = glue
    .replace(/^export \{.*$/gm, "")
    .replace(/^export /gm, "")
    .replaceAll("import.meta.url", "undefined");
  return `export default function (host) {\n${body}\nreturn { initSync, ${names.join(", ")} };\n}`;
}

const bindings = virtualModule("virtual:bindings", async function (id) {
  if (id !== "\0virtual:bindings") return null;
  return asFactory(await this.fs.readFile(pathOf(GLUE), { encoding: "utf8" }));
});

export const workerSource = virtualModule("virtual:worker-source", async (id) => {
  if (id !== "\0virtual:worker-source") return null;
  const built = await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins: [bindings],
    build: {
      write: false,
      target: "es2023",
      lib: { entry: pathOf(WORKER), formats: ["iife"], name: "worker" },
    },
  });
  const [bundle] = [built].flat();
  if (!bundle || !("output" in bundle)) throw new Error("The Worker was not bundled.");
  return `export default ${JSON.stringify(bundle.output[0].code)};`;
});
