// Fuzzes the link decoders. A longer search: FUZZ_SECONDS=600 SEED=2 node --test tests/units/link-fuzz.test.js
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { importSource } from "./harness.js";
import { packLink } from "./packed-link.js";

const { readLink, writeLink } = await importSource("links/format.ts");
const { readPlainLink } = await importSource("links/plain.ts");

const LEAST_ROUNDS = 600;
const deadline = Date.now() + 1000 * Number(process.env.FUZZ_SECONDS ?? 0);
let state = Number(process.env.SEED ?? 1);
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const pick = (choices) => choices[below(choices.length)];

const SAMPLE = readFileSync(new URL("../browser/links/v1.txt", import.meta.url), "utf8").trim();
const PLAIN = "#code=x%3D1+2&curInstr=1&py=3&rawInputLstJSON=%5B%22a%22%5D&rules=scope=dynamic";
const PAYLOAD = {
  files: [
    ["main.py", "print(1)"],
    ["a/b.bin", "/wA=", "base64"],
  ],
  view: { tab: "a/b.bin", diagram: ["types"], breakpoints: [["main.py", 1]] },
  rules: { scope: "dynamic" },
  run: {
    step: 3,
    size: "expression",
    seed: 7,
    input: ["a", null],
    clock: [
      [2, 9],
      [1, 1],
    ],
    waits: 2,
    events: [[1, "12 keydown a"]],
    check: [1],
  },
};
const VALUES = [
  ...[null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53 - 1, -(2 ** 53 - 1), 1e308, [], {}, [[]]],
  ...["", "end", "base64", "main.py", "__proto__", "constructor", "..", "a/", "/", "\0", "\ud800"],
];
const TOKENS = [
  ...'z019%&=#+[]{}",\\é',
  "%3D",
  "%ff",
  "z0",
  "&code=",
  "__proto__",
  "9".repeat(400),
];

function alterValue(value) {
  if (value === null || typeof value !== "object" || below(12) === 0) return pick(VALUES);
  const entries = Object.entries(value);
  const at = below(entries.length || 1);
  const [key, old] = entries[at] ?? ["0", null];
  const added = [
    [],
    [
      [key, old],
      [pick(VALUES), old],
    ],
    ...Array(4).fill(undefined),
  ];
  entries.splice(at, 1, ...(pick(added) ?? [[key, alterValue(old)]]));
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function alterText(text) {
  const at = below(text.length + 1);
  const added = pick([pick(TOKENS), "", text.slice(below(text.length + 1)).slice(0, 20)]);
  return text.slice(0, at) + added + text.slice(at + pick([0, 1, 1, 5, Infinity]));
}

function repeat(alter, value) {
  for (let times = 1 + below(3); times > 0; times--) value = alter(value);
  return value;
}

/** Each layer is altered beneath the checks of the one around it. */
const MAKERS = [
  () => packLink(JSON.stringify(repeat(alterValue, PAYLOAD))),
  () => packLink(JSON.stringify(repeat(alterValue, PAYLOAD))),
  () => packLink(repeat(alterText, JSON.stringify(PAYLOAD))),
  () => `#v1${repeat(alterText, SAMPLE.slice(3))}`,
  () => repeat(alterText, PLAIN),
];

const essence = ({ program, replay }) => ({
  program,
  step: replay?.step,
  inputs: replay?.recording.inputs,
  clock: replay?.recording.clock,
  canvas: replay?.recording.canvas,
});

test("any fragment is refused in the user's words, or opens and can be shared again", async (t) => {
  let [rounds, opened] = [0, 0];
  for (; rounds < LEAST_ROUNDS || Date.now() < deadline; rounds++) {
    const fragment = pick(MAKERS)();
    let link;
    try {
      link = await (/^#v\d/.test(fragment) ? readLink : readPlainLink)(fragment);
    } catch (error) {
      assert.match(`${error.constructor.name} ${error.message}`, /^LinkError This link/, fragment);
    }
    if (!link) continue;
    opened++;
    const again = await readLink(await writeLink(link)).catch(() => assert.fail(fragment));
    assert.deepEqual(essence(again), essence(link), fragment);
  }
  assert.ok(opened > rounds / 10 && opened < rounds);
  t.diagnostic(`${rounds} fragments, of which ${opened} opened`);
});
