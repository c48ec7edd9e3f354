// Vivarium and its peer behind one interface. Each runs in a Worker and is timed from its page.
import { join } from "node:path";
import { root } from "../../browser/harness.js";

export const engineMounts = {
  "/pyodide/": join(root, "node_modules/pyodide"),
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
    close: () => page.close(),
  };
}

export async function startVivarium(site) {
  const page = await site.openApi();
  await page.evaluate(async () => {
    const session = await globalThis.createSession({});
    globalThis.runPython = async (source) => {
      const { status, stdout, error } = await session.run(source, { timeoutMs: 120_000 });
      return { stdout, error: status === "ok" ? undefined : (error?.traceback ?? status) };
    };
  });
  return engineOn(page);
}

export async function startPyodide(site) {
  const page = await site.openBlank();
  await page.evaluate(async () => {
    const worker = new Worker("/runner/pyodide-worker.js", { type: "module" });
    const reply = () =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      });
    await reply();
    globalThis.runPython = (source) => {
      worker.postMessage(source);
      return reply();
    };
  });
  return engineOn(page);
}
