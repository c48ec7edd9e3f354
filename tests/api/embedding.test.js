// What players need of the engine: shared Workers and set-up code.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, textsOf, walk } from "./harness.js";

test("shared Workers outlive their sessions, so that none is started twice", async (t) => {
  const visit = async () => (await open(t, { shared: true })).session.close();
  await Promise.all([visit(), visit(), visit()]);
  const started = t.mock.fn();
  process.on("worker", started);
  await visit();
  process.off("worker", started);
  assert.equal(started.mock.callCount(), 0);
});

test("shared sessions keep their own state, while others run, wait and close", async (t) => {
  const options = { shared: true, onInput: () => new Promise(() => {}) };
  const opened = await Promise.all(Array.from({ length: 9 }, () => open(t, options)));
  const sessions = opened.map(({ session }) => session);
  const [endless, waiting] = [sessions.splice(0, 3), sessions.splice(0, 3)];
  const pending = [
    ...endless.map((session) => session.run("while True: pass")),
    ...waiting.map((session) => session.run("input()")),
  ];
  await Promise.all(sessions.map((session, n) => session.run(`x = ${n}\nx += 10\npass`)));
  for (const session of endless) session.close();
  for (const session of waiting) session.stop();
  for (const { status } of await Promise.all(pending)) assert.equal(status, "stopped");
  for (const [n, session] of sessions.entries()) {
    assert.deepEqual(textsOf(await session.seek(1)), { x: `${n}` });
  }
});

test("set-up code runs first, in the same globals, and has no steps", async (t) => {
  const files = { "__setup__.py": "base = 40\ndef add(n):\n    return base + n\nprint('set')" };
  const { session } = await open(t, { files });
  await session.load("x = add(2)\nprint(x)");
  const steps = (await walk(session)).map(({ event, line, stdout }) => [event, line, stdout]);
  assert.deepEqual(steps, [
    ["line", 1, "set\n"],
    ["line", 2, "set\n"],
    ["end", 2, "set\n42\n"],
  ]);
});
