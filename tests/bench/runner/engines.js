// Vivarium and its peers behind one interface. Each runs in a Worker and is timed from its page.
import { join } from "node:path";
import { root } from "../../browser/harness.js";

export const engineMounts = {
  "/pyodide/": join(root, "node_modules/pyodide"),
  "/micropython/": join(root, "node_modules/@micropython/micropython-webassembly-pyscript"),
  "/skulpt/": join(root, "node_modules/skulpt/dist"),
  "/brython/": join(root, "node_modules/brython"),
  "/runner/": join(root, "tests/bench/runner"),
};

/** `page.runPython(source)` must resolve to `{ stdout, error? }`. */
function engineOn(page) {
  return {
    run: (source) =>
      page.evaluate(async (source) => {
        const start = performance.now();
        const { stdout, error } = await globalThis.runPython(source);
        return { ms: performance.now() - start, stdout, error };
      }, source),
    /** Where the heap ends, after a run. */
    heapBytes: () => page.evaluate(() => globalThis.heapBytes()),
    close: () => page.close(),
  };
}

export async function startVivarium(site) {
  const page = await site.openApi();
  await page.evaluate(async () => {
    const session = await globalThis.createSession({});
    globalThis.heapBytes = async () => (await session.usage()).memoryBytes;
    globalThis.runPython = async (source) => {
      const { status, stdout, error } = await session.run(source, { timeoutMs: 120_000 });
      return { stdout, error: status === "ok" ? undefined : (error?.traceback ?? status) };
    };
  });
  return engineOn(page);
}

export function startPyodide(site) {
  return startPeer(site, "Pyodide");
}

export async function startPeer(site, name) {
  const page = await site.openBlank();
  const script = `/runner/${name.toLowerCase()}-worker.js`;
  const type = ["Skulpt", "Brython"].includes(name) ? "classic" : "module";
  await page.evaluate(
    async ([script, type]) => {
      const worker = new Worker(script, { type });
      const reply = () =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
        });
      await reply();
      let last;
      globalThis.heapBytes = () => last.heapBytes;
      globalThis.runPython = async (source) => {
        worker.postMessage(source);
        return (last = await reply());
      };
    },
    [script, type],
  );
  return engineOn(page);
}
