// Bundles the engine's Worker into a string, so that it can start from a blob on any origin, and in Node.
import { build, type BuildOptions, type Plugin } from "vite";

const GLUE = new URL("../../web/pkg/vivarium_web.js", import.meta.url);
const WORKER = new URL("../src/engine/worker/main.ts", import.meta.url);

function pathOf(url: URL): string {
  return decodeURIComponent(url.pathname).replace(/^\/(?=[A-Z]:)/i, "");
}

export function virtualModule(id: string, load: Plugin["load"] & object): Plugin {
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

/** One classic script, with all that the entry imports inside it. */
export async function bundleScript(
  entry: URL,
  plugins: Plugin[],
  cssTarget?: BuildOptions["cssTarget"],
): Promise<string> {
  const built = await build({
    root: pathOf(new URL("..", import.meta.url)),
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    plugins,
    build: {
      write: false,
      target: "es2023",
      cssTarget,
      lib: { entry: pathOf(entry), formats: ["iife"], name: "vivarium" },
    },
  });
  const [bundle] = [built].flat();
  if (!bundle || !("output" in bundle)) throw new Error(`${entry.href} was not bundled.`);
  return bundle.output[0].code;
}

export const workerSource = virtualModule("virtual:worker-source", async (id) => {
  if (id !== "\0virtual:worker-source") return null;
  return `export default ${JSON.stringify(await bundleScript(WORKER, [bindings]))};`;
});
