// Line steps against what CPython's sys.settrace reports. `scripts/line-events.py` writes the .events files.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { open, walk } from "./harness.js";

const folder = new URL("../steps/", import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), "utf8");

/** Runs `program.py` under Vivarium's own sys.settrace, and prints its events in the same form. */
const TRACED = `import contextlib, io, sys
events = []
def note(frame, event, argument):
    code = frame.f_code
    if code.co_filename == "program.py":
        if event == "exception" and argument[0] is StopIteration and code.co_name != "__next__":
            return note
        if code.co_name != "<module>" or event not in ("call", "return"):
            events.append(f"{event} {code.co_name} {frame.f_lineno}")
        return note
program = compile(open("program.py").read(), "program.py", "exec")
with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception):
    sys.settrace(note)
    try:
        exec(program, {})
    finally:
        sys.settrace(None)
print(*events, sep="\\n")
`;

for (const file of readdirSync(folder).filter((file) => file.endsWith(".py"))) {
  const source = read(file);
  const events = read(file.replace(".py", ".events")).trim().split("\n");

  test(`the line steps of ${file} are CPython's`, async (t) => {
    const { session } = await open(t);
    await session.load(source);
    const steps = (await walk(session)).slice(0, -1);
    assert.deepEqual(
      steps.map(({ event, frames, line }) => `${event} ${frames.at(-1).name} ${line}`),
      events,
    );
  });

  test(`sys.settrace reports ${file} as in CPython`, async (t) => {
    const { session } = await open(t, { files: { "program.py": source } });
    const { stdout } = await session.run(TRACED);
    assert.deepEqual(stdout.trim().split("\n"), events);
  });
}
