import { loadMicroPython } from "/micropython/micropython.mjs";
import { serveRuns, write } from "./serve-runs.js";

// Its collector runs only between calls from JavaScript, so a program needs room for its garbage.
const micropython = await loadMicroPython({
  heapsize: 256 << 20,
  stdout: (line) => write(`${line}\n`),
});
serveRuns((source) => micropython.runPython(source));
