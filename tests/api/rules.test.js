// The rules lab, as a session shows it. tests/rules has a program for each rule.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { open, textsOf, walk } from "./harness.js";

const PROGRAMS = new URL("../rules/", import.meta.url);

for (const name of readdirSync(PROGRAMS)) {
  test(`${name} prints the same when run and when stepped`, async (t) => {
    const source = readFileSync(new URL(name, PROGRAMS), "utf8");
    const settings = source.split("\n")[0].match(/\S+=\S+/g);
    const rules = Object.fromEntries(settings.map((setting) => setting.split("=")));
    const expected = source.match(/(?<=#> ).*\n/g).join("");
    const { session } = await open(t, { rules });
    assert.equal((await session.run(source)).stdout, expected);
    for (const granularity of ["line", "expression", "instruction"]) {
      await session.load(source, { granularity });
      const { stdout, stderr } = await session.seek(Infinity);
      assert.deepEqual([stdout, stderr], [expected, ""], granularity);
    }
  });
}

test("an eliminated tail call reuses its depth", async (t) => {
  const { session } = await open(t, { rules: { tailCalls: "eliminate" } });
  await session.load("def down(n):\n    return n and down(n - 1)\ndown(2)");
  const steps = (await walk(session)).filter(({ event }) => ["call", "return"].includes(event));
  assert.deepEqual(
    steps.map(({ event, frames }) => [event, frames.length, frames[1].variables[0].value.text]),
    [
      ["call", 2, "2"],
      ["call", 2, "1"],
      ["call", 2, "0"],
      ["return", 2, "0"],
    ],
  );
});

test("tables show copies at the call, and no variable that is not there", async (t) => {
  const rules = { binding: "copy", scope: "dynamic", assignment: "global" };
  const { session } = await open(t, { rules });
  await session.load("def f(p):\n    made = 1\n    return (lambda: p)()\na = [1]\nf(a)");
  const [outer, inner] = (await walk(session)).filter(({ event }) => event === "call");
  const [a, p] = outer.frames.map(({ variables }) => variables.at(-1));
  assert.deepEqual([a.name, p.name], ["a", "p"]);
  assert.notEqual(a.value.ref, p.value.ref);
  const names = inner.frames.map(({ variables }) => variables.map(({ name }) => name));
  assert.deepEqual(names, [["f", "a", "made"], ["p"], []]);
});

test("REPL entries follow the rules, before a run and in the middle of one", async (t) => {
  const { session } = await open(t, { rules: { typing: "javascript" } });
  assert.equal((await session.eval('"4" + 2')).value, "'42'");
  await session.load("x = '1' + 1\npass");
  assert.deepEqual(textsOf(await session.step()), { x: "'11'" });
  assert.equal((await session.eval("x - 1")).value, "10");
});

test("an unknown rule or value is refused, with the valid ones", async (t) => {
  await assert.rejects(open(t, { rules: { colour: "red" } }), /"colour".*scope, .*, switching\./);
  await assert.rejects(open(t, { rules: { typing: "ruby" } }), /"ruby".*strong, javascript, perl/);
  await assert.rejects(open(t, { rules: "dynamic" }), TypeError);
});
