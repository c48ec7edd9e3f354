// Runs each source that it is sent on Pyodide, as a fresh __main__, and replies with the output.
import { loadPyodide } from "/pyodide/pyodide.mjs";
import { serveRuns, write } from "./serve-runs.js";

const pyodide = await loadPyodide();
const decoder = new TextDecoder();

pyodide.setStdout({
  write(bytes) {
    write(decoder.decode(bytes, { stream: true }));
    return bytes.length;
  },
});

// Block buffering, as in a pipe, spares Pyodide a call into JavaScript for each line.
const runMain = pyodide.runPython(`
import sys
sys.stdout.reconfigure(line_buffering=False)

def run_main(source):
    main = sys.modules["__main__"] = type(sys)("__main__")
    try:
        exec(compile(source, "main.py", "exec"), vars(main))
    finally:
        sys.stdout.flush()

run_main
`);

serveRuns(runMain, () => pyodide._module._sbrk(0));
