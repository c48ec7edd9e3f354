// Sessions of the built module, in Node.
import { createSession } from "../../www/dist/vivarium.js";

/** A session that closes with the test. It records its output and prompts, and answers from `lines`. */
export async function open(t, { lines = [], ...options } = {}) {
  const printed = { stdout: "", stderr: "" };
  const prompts = [];
  const session = await createSession({
    onOutput: (text, stream) => (printed[stream] += text),
    onInput: (prompt) => lines[prompts.push(prompt) - 1] ?? null,
    ...options,
  });
  t.after(() => session.close());
  return { session, printed, prompts };
}

/** A frame's variables, as an object of their values. */
export function valuesOf(frame) {
  return Object.fromEntries(frame.variables.map(({ name, value }) => [name, value]));
}

/** The texts of the innermost frame's variables. */
export function textsOf(snapshot) {
  return Object.fromEntries(snapshot.frames.at(-1).variables.map((v) => [v.name, v.value.text]));
}

/** Every snapshot from the present one to the end. */
export async function walk(session) {
  const snapshots = [await session.inspect()];
  while (snapshots.at(-1).event !== "end") snapshots.push(await session.step());
  return snapshots;
}

/** Steps on until the line is about to run. */
export async function stepToLine(session, line) {
  let snapshot = await session.inspect();
  while (snapshot.event !== "line" || snapshot.line !== line) {
    if (snapshot.event === "end") throw new Error(`Line ${line} was never reached.`);
    snapshot = await session.step();
  }
  return snapshot;
}

/** `steps` is known only once the end has been seen. */
export function withoutSteps(snapshot) {
  return { ...snapshot, steps: undefined };
}
