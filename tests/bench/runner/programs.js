// The benchmark's programs: the core set in tests/bench, and those in wider/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../browser/harness.js";

const folder = join(root, "tests/bench");

function readProgram(name) {
  const path = join(folder, `${name}.py`);
  const source = readFileSync(path, "utf8");
  const imports = [...source.matchAll(/^\s*(?:from (\S+) import|import (.+))/gm)];
  return {
    name,
    path,
    source,
    expected: readFileSync(join(folder, `${name}.out`), "utf8"),
    isCore: !name.startsWith("wider"),
    importsOnlyMath: imports.every((match) => (match[1] ?? match[2]) === "math"),
  };
}

export function readPrograms(wanted) {
  return readdirSync(folder, { recursive: true })
    .sort()
    .filter((file) => file.endsWith(".out"))
    .map((file) => file.slice(0, -".out".length))
    .filter(wanted)
    .map(readProgram);
}

export function widthOfNames(programs) {
  return Math.max("Program".length, ...programs.map(({ name }) => name.length));
}

/** What is wrong with a run, if anything. */
export function faultIn({ stdout, error }, expected) {
  return error ?? (stdout === expected ? undefined : `wrong output\n${stdout.slice(0, 500)}`);
}
