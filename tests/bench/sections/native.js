// The `vivarium` command beside CPython 3.14, each timed as a whole process.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { setUpRust } from "../../../scripts/setup/rust.js";
import { outputOf, root, run } from "../../../scripts/shell.js";
import { readPrograms } from "../runner/programs.js";
import { race } from "../runner/race.js";
import { median } from "../runner/report.js";

const PYTHON = process.env.PYTHON ?? "python3.14";

function timeProcess(command, ...args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: "utf8" });
  return { ms: performance.now() - start, stdout, error: status === 0 ? undefined : stderr };
}

function buildCommand() {
  setUpRust();
  run("cargo", "build", "--quiet", "--release", "--bin", "vivarium");
  return join(root, "target/release/vivarium");
}

export default async function measure({ repeat, wanted }) {
  const version = outputOf(PYTHON, "--version");
  if (!version?.startsWith("Python 3.14")) {
    console.log("Native: left out. Put python3.14 on PATH, or set PYTHON to it.");
    return [];
  }
  const commands = { Vivarium: process.env.VIVARIUM ?? buildCommand(), CPython: PYTHON };
  console.log(`Native, beside ${version}: the median of ${repeat} processes, interleaved\n`);
  const engines = {};
  for (const [name, command] of Object.entries(commands)) {
    engines[name] = ({ path }) => timeProcess(command, path);
  }
  const faults = await race(readPrograms(wanted), engines, { warmUps: 0, repeat });
  for (const [name, command] of Object.entries(commands)) {
    const starts = Array.from({ length: 21 }, () => timeProcess(command, "-c", "print(1)"));
    if (starts.some(({ stdout }) => stdout.trim() !== "1")) faults.push(`${name}: wrong output`);
    console.log(`${name} -c "print(1)": ${median(starts.map(({ ms }) => ms)).toFixed(1)} ms`);
  }
  return faults;
}
