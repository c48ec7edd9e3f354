// From nothing to the first output, in a new page with an empty cache, on Vivarium and on Pyodide.
import { median, startTable } from "../runner/report.js";

export const MODULES = ["random", "re", "collections", "dataclasses", "typing", "json", "unittest"];

const starters = {
  async Vivarium({ url, source }) {
    const start = performance.now();
    const { createSession } = await import(`${url}vivarium.js`);
    const { stdout } = await (await createSession({})).run(source);
    return { ms: performance.now() - start, stdout };
  },
  async Pyodide({ source }) {
    const start = performance.now();
    const worker = new Worker("/runner/pyodide-worker.js", { type: "module" });
    const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    await reply();
    worker.postMessage(source);
    const { stdout } = await reply();
    return { ms: performance.now() - start, stdout };
  },
};

async function start(site, engine, source) {
  const page = await site.openBlank();
  const result = await page.evaluate(starters[engine], { url: site.url, source });
  await page.close();
  return result;
}

export default async function measure({ site, repeat, wanted }) {
  const programs = [["first output", ""], ...MODULES.map((it) => [`import ${it}`, `import ${it}`])];
  console.log(`Cold start: the median of ${repeat}, interleaved\n`);
  const printRow = startTable(18, "Program", "Vivarium ms", "Pyodide ms", "Speed-up");
  const faults = [];
  for (const [name, setUp] of programs.filter(([name]) => wanted(name))) {
    const times = { Vivarium: [], Pyodide: [] };
    for (let round = 0; round < repeat; round++) {
      for (const engine of Object.keys(times)) {
        const { ms, stdout } = await start(site, engine, `${setUp}\nprint("ready")`);
        if (stdout !== "ready\n") faults.push(`${name} on ${engine}: wrong output`);
        times[engine].push(ms);
      }
    }
    const [vivarium, pyodide] = [median(times.Vivarium), median(times.Pyodide)];
    printRow(name, vivarium.toFixed(0), pyodide.toFixed(0), `${(pyodide / vivarium).toFixed(1)}x`);
  }
  return faults;
}
