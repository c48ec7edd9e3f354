// Recordings, changing the files, and trial entries.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

test("a recording repeats the random numbers, input and clock in another session", async (t) => {
  const source =
    "import random, time\nprint(random.random(), input(), input(), [time.time() for _ in range(99)])";
  const first = await open(t, { lines: ["Ada", "é"] });
  const { stdout, stderr } = await first.session.run(source);
  assert.match(stdout, /Ada é/, stderr);
  const replay = await first.session.recording();
  const second = await open(t);
  await second.session.load(source, { replay });
  assert.equal((await second.session.seek(Infinity)).stdout, stdout);
  assert.deepEqual(second.prompts, []);
});

test("setFiles counts from the next run, and a refusal keeps the old files", async (t) => {
  const { session } = await open(t, { files: { a: "old" } });
  await session.setFiles({ a: "new" });
  await assert.rejects(session.setFiles({ a: "", "a/b": "" }), /Cannot create/);
  assert.equal((await session.run("print(open('a').read())")).stdout, "new\n");
});

test("entries see the files that were set since the run, and those that it wrote", async (t) => {
  const { session } = await open(t, { files: { same: "1", changed: "2", gone: "3" } });
  await session.run("x = 5\nopen('same', 'w').write('written')");
  await session.setFiles({ same: "1", changed: "two", "new.py": "y = 6" });
  await session.inspect();
  assert.deepEqual(Object.keys(await session.files()).sort(), [
    "changed",
    "main.py",
    "new.py",
    "same",
  ]);
  const entry = "import new; x, new.y, open('same').read(), open('changed').read()";
  assert.equal((await session.eval(entry)).value, "(5, 6, 'written', 'two')");
});

test("a trial entry leaves no trace", async (t) => {
  const { session } = await open(t);
  await session.run("xs = [1]");
  assert.equal((await session.eval("xs.pop()", { trial: true })).value, "1");
  assert.equal((await session.eval("xs")).value, "[1]");
});
