// Whole programs on Vivarium and on Pyodide: the core set in tests/bench, and those in wider/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../browser/harness.js";
import { startPyodide, startVivarium } from "../runner/engines.js";
import { geometricMean, median, startTable } from "../runner/report.js";

const folder = join(root, "tests/bench");

function readProgram(name) {
  const source = readFileSync(join(folder, `${name}.py`), "utf8");
  const imports = [...source.matchAll(/^\s*(?:from (\S+) import|import (.+))/gm)];
  return {
    name,
    source,
    expected: readFileSync(join(folder, `${name}.out`), "utf8"),
    importsOnlyMath: imports.every((match) => (match[1] ?? match[2]) === "math"),
  };
}

/** Each engine's median time, or the first fault. Round 0 warms up and is not counted. */
async function timeProgram({ source, expected }, engines, repeat) {
  const times = { Vivarium: [], Pyodide: [] };
  const order = Object.keys(times);
  for (let round = 0; round <= repeat; round++) {
    for (const name of order) {
      const { ms, stdout, error } = await engines[name].run(source);
      if (error) return { fault: `on ${name}: ${error}` };
      if (stdout !== expected)
        return { fault: `on ${name}: wrong output\n${stdout.slice(0, 500)}` };
      if (round > 0) times[name].push(ms);
    }
    order.reverse();
  }
  return { vivarium: median(times.Vivarium), pyodide: median(times.Pyodide) };
}

function printMean(label, results) {
  if (results.length === 0) return;
  const ratios = results.map(({ ratio }) => ratio);
  // A mean over the survivors would flatter us.
  const mean = ratios.includes(undefined)
    ? "none, as a program failed"
    : `${geometricMean(ratios).toFixed(2)}x`;
  console.log(`Geometric mean, ${label} (${results.length}): ${mean}`);
}

export default async function measure({ site, repeat, wanted }) {
  const programs = readdirSync(folder, { recursive: true })
    .sort()
    .filter((file) => file.endsWith(".py") && !file.startsWith("sweep"))
    .map((file) => file.slice(0, -".py".length))
    .filter(wanted)
    .map(readProgram);
  if (programs.length === 0) return ["programs: no name matches"];

  const engines = { Vivarium: await startVivarium(site), Pyodide: await startPyodide(site) };
  console.log(`Programs: the median of ${repeat} after one warm-up run, interleaved\n`);
  const width = Math.max("Program".length, ...programs.map(({ name }) => name.length));
  const printRow = startTable(width, "Program", "Vivarium ms", "Pyodide ms", "Speed-up");

  const faults = [];
  const results = [];
  for (const program of programs) {
    const { vivarium, pyodide, fault } = await timeProgram(program, engines, repeat);
    const ratio = fault ? undefined : pyodide / vivarium;
    results.push({ ...program, ratio });
    if (fault) {
      faults.push(`${program.name} ${fault}`);
      printRow(program.name, "", "", "failed");
    } else {
      printRow(program.name, vivarium.toFixed(0), pyodide.toFixed(0), `${ratio.toFixed(2)}x`);
    }
  }

  console.log();
  const isWider = ({ name }) => name.startsWith("wider");
  const core = results.filter((result) => !isWider(result));
  printMean("core programs", core);
  printMean(
    "core programs that import nothing but math",
    core.filter(({ importsOnlyMath }) => importsOnlyMath),
  );
  printMean("wider programs", results.filter(isWider));
  for (const engine of Object.values(engines)) await engine.close();
  return faults;
}
