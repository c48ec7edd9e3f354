// Runs main.py of the current folder in the built engine: node wasm.js [line|expression|instruction]
import { readdirSync, readFileSync, writeSync } from "node:fs";
import { createSession } from "../../www/dist/vivarium.js";

const PATIENCE_US = 4e6;
const granularity = process.argv[2];
const names = readdirSync(".").filter((name) => name !== "main.py");
const source = readFileSync("main.py", "utf8");
let watchdog;
/** Each trial prints. One that is silent for long is stopped, and the engine must then answer. */
function expectOutput() {
  clearTimeout(watchdog);
  const { user } = process.cpuUsage();
  watchdog = setInterval(() => process.cpuUsage().user - user > PATIENCE_US && session.stop(), 200);
}

const session = await createSession({
  files: Object.fromEntries(names.map((name) => [name, readFileSync(name)])),
  onOutput: (text, stream) => {
    writeSync(stream === "stdout" ? 1 : 2, text);
    expectOutput();
  },
});
if (granularity) {
  await session.load(source, { granularity });
  process.exitCode = (await session.seek(Infinity)).error ? 1 : 0;
} else {
  const { status, exitCode = 1 } = await session.run(source);
  // A Worker that did not answer Stop has been replaced by an empty one.
  if (status === "stopped") {
    const { value } = await session.eval("'attempt' in globals()");
    console.error(value === "True" ? "It was slow, and Stop ended it." : "Stop lost the session.");
  }
  process.exitCode = exitCode;
}
clearTimeout(watchdog);
session.close();
