// Every program of the course, against CPython's output or what its changed rules state.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { importSource } from "../units/harness.js";
import { open } from "./harness.js";
import { lessonOf, lessons, MANUAL_FILES } from "./lessons.js";

const { parsePlace, placeName, search } = await importSource("player/place.ts");

async function checkPlayer(t, folder, { name, link, captions, outputFile }) {
  const { source, files, rules } = link.program;
  const { granularity, recording } = link.replay;
  const options = { files, rules, seed: recording.seed, lines: recording.inputs, shared: true };
  const { session } = await open(t, options);
  const { stdout, stderr, error } = await session.run(source);
  const ending = error ? `${error.type}: ${error.message}\n` : stderr;
  assert.equal(stdout + ending, readFileSync(join(folder, outputFile), "utf8"), outputFile);

  await session.load(source, { granularity, replay: recording });
  const places = captions.map(({ step }) => parsePlace(step));
  const byLine = places.filter((place) => typeof place !== "number");
  const found = await search(session, byLine, () => false);
  let earlier = -1;
  for (const [index, place] of places.entries()) {
    const where = `${name}, ${placeName(place)}`;
    const wanted = typeof place === "number" ? place : found.get(placeName(place));
    assert.notEqual(wanted, undefined, `${where} is not reached`);
    const { step, instruction } = await session.seek(wanted);
    assert.ok(step === wanted || wanted === Infinity, `${where} is past the end`);
    assert.ok(step > earlier, `${where} is out of order`);
    earlier = step;
    const [, opcode] = /^`([A-Z]\w+)`/.exec(captions[index].text) ?? [];
    if (opcode && granularity === "instruction") assert.equal(instruction?.opcode, opcode, where);
  }
  return `${stdout} ${error?.type ?? ""}`.trim().replace(/\s+/g, " ");
}

async function checkLesson(t, { folder, slides }) {
  assert.ok(
    slides.some(({ choices }) => choices),
    "The lesson has no question.",
  );
  const used = new Set();
  for (const [index, { player }] of slides.entries()) {
    if (!player) continue;
    const outcome = await checkPlayer(t, folder, player);
    const { choices, title } = slides[index - 1] ?? {};
    const right = choices?.filter((choice) => choice === outcome);
    if (right) assert.equal(right.length, 1, `"${title}" must have the answer ${outcome} once`);
    for (const name of [player.name, player.outputFile, ...Object.keys(player.link.program.files)])
      used.add(name);
  }
  const untested = readdirSync(folder).filter(
    (name) => /\.(py|out)$/.test(name) && !used.has(name),
  );
  assert.deepEqual(untested, []);
}

for (const lesson of lessons) {
  test(`lesson ${lesson.number}, ${lesson.title}`, (t) => checkLesson(t, lesson));
}

test("the manual's lesson passes, also as Windows saves it", async (t) => {
  await checkLesson(t, lessonOf(t, MANUAL_FILES));
  const saved = (name) => `\ufeff${MANUAL_FILES[name].replaceAll("\n", "\r\n")}`;
  const files = { ...MANUAL_FILES, "lesson.md": saved("lesson.md"), "swap.py": saved("swap.py") };
  await checkLesson(t, lessonOf(t, files));
});

test("a mistake in a lesson is named", async (t) => {
  const mistakes = [
    ["# Swapping", "Swapping", /must start with its title/],
    ["player swap.py", "player swop.py", /slide "The first assignment.*swop\.py/],
    ["panels:", "panel:", /must start with a step, or one of files, rules/],
    ["panels: controls code variables output", "rules: scope=wide", /lexical/],
    ["line 2:", "line two:", /"line two" is not a step/],
    ["```player swap.py", "```text", /after a question must have its player/],
    ["Predict: one at a time", "The right side comes first", /same title/],
    ["line 3:", "line 9:", /line 9 is not reached/],
    ["line 3:", "line 1:", /line 1 is out of order/],
    ["line 3:", "40:", /40 is past the end/],
    ["2 2\n", "", /must have the answer 2 2 once/],
  ];
  for (const [right, wrong, message] of mistakes) {
    const files = { ...MANUAL_FILES, "lesson.md": MANUAL_FILES["lesson.md"].replace(right, wrong) };
    await assert.rejects(async () => checkLesson(t, lessonOf(t, files)), message);
  }
});
