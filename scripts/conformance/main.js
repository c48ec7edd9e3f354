// Runs modules of a CPython Lib/test folder on Vivarium, and counts the results.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { setUpRust } from "../setup/rust.js";
import { fail, outputOf, root, run } from "../shell.js";
import { runModule } from "./module.js";

/** @import { Results, Setting } from "./module.js" */

const USAGE = `usage: npm run conformance -- PATH [MODULE ...] [OPTION ...]

PATH is a CPython Lib/test folder. With no MODULE, the language's modules are run.

  --python COMMAND   count only the tests that this CPython 3.14 passes
  --vivarium FILE    use this command instead of building one
  --timeout SECONDS  the time limit for each test (60)
  --verbose          show why each test failed`;

const LANGUAGE =
  `bool int long float complex str bytes list tuple dict set range slice iter enumerate
  generators coroutines class descr super property scope exceptions with patma fstring format
  builtin sort math itertools functools collections dataclasses enum re json`.split(/\s+/);

function readArguments() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        python: { type: "string" },
        vivarium: { type: "string" },
        timeout: { type: "string", default: "60" },
        verbose: { type: "boolean" },
      },
    });
  } catch (error) {
    return fail(`${String(error)}\n\n${USAGE}`);
  }
}

/** npm runs scripts from the root, but paths are typed where the user stands. @param {string} path */
const typedPath = (path) => resolve(process.env.INIT_CWD ?? ".", path);

function buildCommand() {
  setUpRust();
  run("cargo", "build", "--profile", "quick");
  return join(root, "target/quick/vivarium");
}

/**
 * CPython's results do not change, so they are kept.
 * @param {Setting} setting
 * @param {string} name
 * @returns {Promise<Results>}
 */
async function baseline(setting, name) {
  const driver = readFileSync(new URL("driver.py", import.meta.url), "utf8");
  const key = JSON.stringify([outputOf(setting.command, "-VV"), setting.folder, driver]);
  const folder = join(root, "target/conformance", createHash("sha256").update(key).digest("hex"));
  const file = join(folder, `${name}.json`);
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, JSON.stringify(await runModule(setting, name)));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}

/** @param {string} name @param {(string | number)[]} cells */
function printRow(name, ...cells) {
  console.log(name.padEnd(20) + cells.map((cell) => String(cell).padStart(9)).join(""));
}

/** @param {string} name @param {string[]} statuses */
function printCounts(name, statuses) {
  const count = (/** @type {string} */ wanted) => statuses.filter((it) => it === wanted).length;
  const share = Math.floor((1000 * count("passed")) / statuses.length) / 10;
  const percent = statuses.length > 0 ? `${share.toFixed(1)}%` : "-";
  printRow(name, count("passed"), count("failed"), count("skipped"), percent);
}

const { values: options, positionals } = readArguments();
const [path, ...chosen] = positionals;
const seconds = Number(options.timeout);
if (!path || !(seconds > 0)) fail(USAGE);
const folder = typedPath(path);
if (!existsSync(join(folder, "support"))) fail(`${folder} is not a Lib/test folder.`);
const names = (chosen.length > 0 ? chosen : LANGUAGE).map((it) => it.replace(/^(test_)?/, "test_"));
const absent = names.find((it) => ![it, `${it}.py`].some((file) => existsSync(join(folder, file))));
if (absent) fail(`There is no ${absent} in ${folder}.`);
const python = options.python?.includes("/") ? typedPath(options.python) : options.python;
if (python && !outputOf(python, "-V")?.startsWith("Python 3.14")) {
  fail(`${python} is not CPython 3.14.`);
}
const command = options.vivarium ? typedPath(options.vivarium) : buildCommand();
if (!outputOf(command, "--version")) fail(`${command} does not run.`);

printRow("module", "passed", "failed", "skipped", "share");
const all = [];
for (const name of names) {
  const expected = python ? await baseline({ command: python, folder, seconds }, name) : undefined;
  const { tests, faults } = await runModule({ command, folder, seconds }, name);
  const counted = Object.entries(expected?.tests ?? tests)
    .filter(([, { status }]) => !expected || status === "passed")
    .map(([test]) => ({ test, status: "failed", detail: "", ...tests[test] }));
  const statuses = counted.map(({ status }) => status);
  all.push(...statuses);
  printCounts(name, statuses);
  const brief = (/** @type {string} */ text) => text.trim().split("\n").at(-1);
  for (const fault of expected?.faults ?? []) console.log(`  in CPython: ${brief(fault)}`);
  for (const fault of faults) console.log(`  ${options.verbose ? fault : brief(fault)}`);
  for (const { test, status, detail } of options.verbose ? counted : []) {
    if (status !== "passed" && detail) console.log(`-- ${status}: ${test}\n${detail.trimEnd()}`);
  }
}
printCounts("total", all);
