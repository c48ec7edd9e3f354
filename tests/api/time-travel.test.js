// Over every case: each size of step prints what a plain run does, and a step is the same however it is reached.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { open, withoutSteps } from "./harness.js";

const SEED = Number(process.env.SEED ?? 1);
const folder = new URL("../cases/", import.meta.url);
const names = readdirSync(folder, { recursive: true })
  .filter((file) => file.endsWith(".py"))
  .map((file) => file.slice(0, -".py".length))
  .sort();

function read(file) {
  const url = new URL(file, folder);
  return existsSync(url) ? readFileSync(url, "utf8") : "";
}

/** Whole numbers below a limit. They depend on the name, so that one case can be run alone. */
function randomFor(name) {
  const next = (state, salt = 0) => (state * 48271 + salt) % 2147483647;
  let state = [...name].reduce((state, letter) => next(state, letter.charCodeAt(0)), SEED);
  return (limit) => (state = next(state)) % limit;
}

test("time travel", async (t) => {
  let [lines, printed] = [[], ""];
  const { session } = await open(t, {
    seed: SEED,
    onInput: () => lines.shift() ?? null,
    onOutput: (text, stream) => (printed += stream === "stdout" ? text : ""),
  });
  for (const name of names) {
    await t.test(name, async () => {
      const [source, random] = [read(`${name}.py`), randomFor(name)];
      const restart = () => {
        [lines, printed] = [read(`${name}.stdin`).match(/.*\n/g) ?? [], ""];
      };
      restart();
      const { stdout, error } = await session.run(source);
      const replay = await session.recording();

      for (const granularity of ["line", "expression", "instruction"]) {
        restart();
        await session.load(source, { granularity, replay });
        const end = await session.seek(Infinity);
        assert.deepEqual([printed, end.error], [stdout, error], granularity);

        // A stretch is walked forwards and then backwards, and one of its steps is jumped to from the end.
        const first = random(end.step + 1);
        const walked = [withoutSteps(await session.seek(first))];
        while (walked.length < 4 && walked.at(-1).event !== "end")
          walked.push(withoutSteps(await session.step()));
        const check = (snapshot, step, way) =>
          assert.deepEqual(
            withoutSteps(snapshot),
            walked[step - first],
            `${granularity} ${step}, ${way}`,
          );
        for (let step = walked.at(-1).step - 1; step > first; step--)
          check(await session.step(-1), step, "backwards");
        await session.seek(Infinity);
        check(await session.seek(walked.at(-1).step), walked.at(-1).step, "by a jump");
        assert.equal(printed, stdout, "a replay prints nothing");
      }
    });
  }
});
