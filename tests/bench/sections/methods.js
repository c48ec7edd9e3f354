// Common methods, one by one and at three sizes, on Vivarium and on Pyodide. See sweep/sweep.py.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../browser/harness.js";
import { startPyodide, startVivarium } from "../runner/engines.js";
import { geometricMean, startTable } from "../runner/report.js";

const SIZES = ["10", "1,000", "10,000"];
const WORST_SHOWN = 12;
/** Caches alone can make the growth differ by less than this. */
const STEEPER = 2.5;

const source = readFileSync(join(root, "tests/bench/sweep/sweep.py"), "utf8");
const groups = [...source.matchAll(/^ {4}"(\w+)": r?"""/gm)].map((match) => match[1]);
const times = (ratio) => `${ratio.toFixed(2)}x`;
const code = (statement) => `\`${statement.replaceAll("|", "\\|")}\``;

async function sweep(engine, group) {
  const { stdout, error } = await engine.run(`import sys; sys.argv = ["", "${group}"]\n${source}`);
  if (error) throw new Error(`the sweep of ${group} failed: ${error}`);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function compare([group, statement, checksum, ...ours], [, , expected, ...theirs]) {
  const ratios = ours.map((time, size) => theirs[size] / time);
  return { group, statement, ratios, isRight: checksum === expected };
}

function printRows(heading, rows) {
  const width = Math.max(heading.length, ...rows.map(([label]) => label.length));
  const printRow = startTable(width, heading, ...SIZES.map((size) => `${size} items`));
  for (const [label, ratios] of rows) printRow(label, ...ratios.map(times));
  console.log();
}

function report(results) {
  const means = (some) => SIZES.map((_, size) => geometricMean(some.map((it) => it.ratios[size])));
  const named = (some) => some.map(({ statement, ratios }) => [code(statement), ratios]);
  const byGroup = [...new Set(results.map(({ group }) => group))].map((name) => [
    name,
    means(results.filter(({ group }) => group === name)),
  ]);
  console.log(`Methods: the speed-up over Pyodide of ${results.length} statements\n`);
  printRows("Geometric mean", [...byGroup, ["all", means(results)]]);

  const worst = results.toSorted((a, b) => geometricMean(a.ratios) - geometricMean(b.ratios));
  printRows("The worst", named(worst.slice(0, WORST_SHOWN)));

  const steeper = results.filter(({ ratios }) => ratios[1] / ratios[2] > STEEPER);
  if (steeper.length > 0) printRows("Growing faster than on Pyodide", named(steeper));
  else console.log("Nothing grows faster than on Pyodide.");
}

export default async function measure({ site, wanted }) {
  const chosen = groups.filter(wanted);
  if (chosen.length === 0) return [];
  const [vivarium, pyodide] = [await startVivarium(site), await startPyodide(site)];
  const results = [];
  for (const group of chosen) {
    const [ours, theirs] = [await sweep(vivarium, group), await sweep(pyodide, group)];
    results.push(...ours.map((row, index) => compare(row, theirs[index])));
  }
  await Promise.all([vivarium.close(), pyodide.close()]);
  report(results);
  return results
    .filter(({ isRight }) => !isRight)
    .map(({ statement }) => `${statement}: the engines' results differ`);
}
