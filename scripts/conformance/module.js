// Runs one test module in one interpreter, and goes on past a test that crashes or hangs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const DRIVER = readFileSync(new URL("driver.py", import.meta.url), "utf8");
const KEPT_ERROR_TEXT = 2000;

/**
 * @typedef {{ status: string, detail: string }} Outcome The status is passed, failed or skipped.
 * @typedef {{ tests: Record<string, Outcome>, faults: string[] }} Results Faults belong to no one test.
 * @typedef {{ command: string, folder: string, seconds: number }} Setting
 */

/**
 * Runs one process, and gives the test that it died in, if it did.
 * @param {Setting} setting
 * @param {string} name
 * @param {number} passedOver
 * @param {Results} results
 */
async function runProcess({ command, folder, seconds }, name, passedOver, { tests, faults }) {
  const child = spawn(command, ["-c", DRIVER, name, String(passedOver)], {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe"],
    // The folder must not change, nor shadow the library.
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1", PYTHONSAFEPATH: "1" },
  });
  const closed = once(child, "close");
  let errors = "";
  let running = "";
  let isDone = false;
  const limit = setTimeout(() => {
    errors = `no result in ${seconds} s`;
    child.kill("SIGKILL");
  }, seconds * 1000);
  child.stderr.on("data", (text) => (errors = (errors + text).slice(-KEPT_ERROR_TEXT)));
  for await (const line of createInterface({ input: child.stdout })) {
    const [mark, event = "", test = "", escaped = ""] = line.split("\t");
    if (mark !== "@conformance") continue;
    limit.refresh();
    const detail = escaped.replace(/\\([n\\])/g, (_, letter) => (letter === "n" ? "\n" : "\\"));
    running = event === "start" ? test : "";
    if (event === "listed") tests[test] ??= { status: "failed", detail: "did not run" };
    else if (event === "broken") faults.push(`${test}: ${detail}`);
    else if (event === "done") isDone = true;
    else if (event !== "start") tests[test] = { status: event, detail };
  }
  const [code, signal] = await closed;
  clearTimeout(limit);
  const detail = `the process ended with ${signal ?? `status ${code}`}: ${errors}`;
  if (running) tests[running] = { status: "failed", detail };
  else if (!isDone) faults.push(detail);
  return running;
}

/**
 * @param {Setting} setting
 * @param {string} name
 */
export async function runModule(setting, name) {
  /** @type {Results} */
  const results = { tests: {}, faults: [] };
  for (let passedOver = 0; ;) {
    const fatal = await runProcess(setting, name, passedOver, results);
    const next = Object.keys(results.tests).indexOf(fatal) + 1;
    if (next <= passedOver) return results;
    passedOver = next;
  }
}
