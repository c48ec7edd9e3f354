// Sessions that share Workers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, textsOf } from "./harness.js";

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
