// The link format. LINK_ROUNDS=100000 makes the seeded tests a longer search.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "./harness.js";
import { packLink } from "./packed-link.js";

const { readLink, writeLink } = await importSource("links/format.ts");
const { readPlainLink } = await importSource("links/plain.ts");
const ROUNDS = Number(process.env.LINK_ROUNDS ?? 200);

let state = 2024;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const some = (limit, make) => Array.from({ length: below(limit) }, (_, at) => make(at));
const PIECES = [
  "x",
  " ",
  "\n",
  "\r\n",
  "\0",
  '"',
  "\\",
  "é",
  "😀",
  "\ud800",
  "\ufeff",
  "</script>",
];
const text = () => some(40, () => PIECES[below(PIECES.length)]).join("");

const EVENTS = ["keydown a", "keyup Up", "mousedown 1 40 -25"];
const event = () => `${below(1000)} ${EVENTS[below(EVENTS.length)]}`;

function randomLink() {
  const names = ["__proto__", "a b.txt", "pkg/é.py", "7"];
  const content = () => (below(2) ? text() : new Uint8Array(some(60, () => below(256))));
  let time = 1.8e15;
  const recording = {
    seed: below(2 ** 30) * 2 ** 22 + below(2 ** 22),
    inputs: some(4, () => (below(5) ? text() : null)),
    clock: some(9, () => [1 + below(1000), (time += below(1e6))]),
    canvas: below(2)
      ? { waits: 9 + below(99), events: some(9, (wait) => [wait, event()]) }
      : undefined,
  };
  return {
    program: { source: text(), files: Object.fromEntries(some(5, (at) => [names[at], content()])) },
    view: { tab: text(), future: [below(9)] },
    rules: { scope: text(), switching: "instruction" },
    replay: {
      recording,
      step: below(4) ? below(1e9) : Infinity,
      granularity: ["line", "expression", "instruction"][below(3)],
    },
    check: [below(2 ** 31), below(2 ** 31)],
  };
}

test("a link gives back all that went in, in letters and digits", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const link = randomLink();
    const fragment = await writeLink(link);
    assert.match(fragment, /^#v1=[A-Za-z0-9]+$/);
    assert.deepEqual(await readLink(`${fragment}).`), link);
  }
});

test("a cut or altered link is refused, or gives the same", async () => {
  for (let round = 0; round < ROUNDS; round++) {
    const link = randomLink();
    const fragment = await writeLink(link);
    const at = 3 + below(fragment.length - 4);
    await assert.rejects(readLink(fragment.slice(0, at)), /damaged or was cut short/);
    const altered = fragment.slice(0, at) + "AZaz09%"[below(7)] + fragment.slice(at + 1);
    await readLink(altered).then(
      (read) => assert.deepEqual(read, link),
      (error) => assert.match(error.message, /damaged/),
    );
  }
});

test("a link with the wrong contents is refused", async () => {
  const main = '["main.py",""]';
  for (const json of [
    "null",
    '{"files":[]}',
    '{"files":[["main.py","AA==","base64"]]}',
    `{"files":[${main},${main}]}`,
    `{"files":[${main},["../up",""]]}`,
    `{"files":[${main},["a",""],["a/b",""]]}`,
    `{"files":[${main}],"run":{"step":-1}}`,
    `{"files":[${main}],"run":{"step":0,"input":[1]}}`,
  ]) {
    await assert.rejects(readLink(packLink(json)), /damaged/, json);
  }
  await assert.rejects(readLink("#v2=AAAA"), /newer Vivarium/);
  const extended = await readLink(packLink(`{"files":[${main}],"later":1}`));
  assert.deepEqual(extended.program, { source: "", files: {} });
});

test("10 MB is the limit, in both directions", async () => {
  const link = (length) => ({ program: { source: "x".repeat(length), files: {} } });
  assert.equal((await readLink(await writeLink(link(9_999_000)))).program.source.length, 9_999_000);
  await assert.rejects(writeLink(link(10_000_000)), /at most 10 MB/);
  await assert.rejects(readLink(packLink(" ".repeat(11_000_000))), /more than 10 MB/);
});

test("a 30-line program and its run make a link of under 1,000 characters", async () => {
  const read = (name) => readFileSync(new URL(`../../www/src/examples/${name}`, import.meta.url));
  const source = `${read("classes.py")}${read("closures.py")}`;
  assert.ok(source.split("\n").length > 30);
  const replay = { step: 25, recording: { seed: 2 ** 53 - 1, inputs: ["Ada"], clock: [] } };
  const fragment = await writeLink({ program: { source, files: {} }, replay, check: [4e9, 3e9] });
  assert.ok(`https://example.org/vivarium/${fragment}`.length < 1000, String(fragment.length));
});

test("a recording holds the clock's first 200 changes, and replays them", async (t) => {
  const { Journal } = await importSource("engine/worker/journal.ts");
  let milliseconds = 0;
  t.mock.method(performance, "now", () => (milliseconds += below(3) ? 0 : 1));
  const read = ({ clock }, length) => Array.from({ length }, (_, number) => clock.read(number));
  const [first, second] = [new Journal(), new Journal()];
  const times = read(first, 2000);
  const recording = first.record();
  assert.deepEqual([recording.clock.length, recording.clockIsCut], [200, true]);
  second.preload(recording);
  const held = recording.clock.reduce((sum, [count]) => sum + count, 0);
  const replayed = read(second, held + 1);
  assert.deepEqual(replayed.slice(0, held), times.slice(0, held));
  assert.ok(replayed[held] >= times.at(-1));
});

test("a step that is past all numbers can be shared again", async () => {
  const link = readPlainLink(`#code=1&curInstr=${"9".repeat(30)}`);
  assert.equal((await readLink(await writeLink(link))).replay.step, Number.MAX_SAFE_INTEGER);
});

test("a plus is a space only in Python Tutor's older links", () => {
  const source = (fragment) => readPlainLink(fragment).program.source;
  assert.equal(source("#code=print(1+2)"), "print(1+2)");
  assert.equal(source("#code=x+%3D+1%2B2&mode=display&py=3"), "x = 1+2");
  assert.equal(readPlainLink("#section"), undefined);
});
