// Records what CPython prints for the course's programs: npm run course:outputs -- python3.14 [LESSON]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runnerImport } from "vite";
import { fail, outputOf, root } from "./shell.js";

/**
 * What this script needs of a player in www/build/lessons.ts.
 * @typedef {object} Player
 * @property {{ program: { source: string, files: Record<string, string> } }} link
 * @property {Record<string, string>} settings
 */

const [python = "python3.14", only = ""] = process.argv.slice(2);
if (!outputOf(python, "--version")?.startsWith("Python 3.14")) {
  fail(`${python} is not CPython 3.14. Name one: npm run course:outputs -- PATH`);
}

/** @param {Player} player */
function outputOfCPython({ link: { program }, settings }) {
  const folder = mkdtempSync(join(tmpdir(), "vivarium-lesson-"));
  for (const [name, text] of Object.entries({ ...program.files, "main.py": program.source })) {
    writeFileSync(join(folder, name), text);
  }
  const input = [...JSON.parse(settings.inputs ?? "[]"), ""].join("\n");
  const options = { cwd: folder, input, timeout: 60_000 };
  const { stdout, stderr, status, error } = spawnSync(python, ["-Xutf8", "main.py"], options);
  rmSync(folder, { recursive: true });
  if (error) throw error;
  return stdout + (status === 0 ? "" : `${String(stderr).trimEnd().split("\n").at(-1)}\n`);
}

const { module } = await runnerImport(join(root, "www/build/lessons.ts"), { configFile: false });
for (const { folder, slides } of module.readLessons(join(root, "www/course"))) {
  for (const { player } of folder.includes(only) ? slides : []) {
    if (!player) continue;
    const path = join(folder, player.outputFile);
    if (player.runsInCPython) writeFileSync(path, outputOfCPython(player));
    else console.log(`Yours to write: ${path}`);
  }
}
