// Moving through a run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, stepToLine, textsOf, walk, withoutSteps } from "./harness.js";

const DOUBLE = "def double(n):\n    return n * 2\nx = double(4)\nprint(x)";

const TOUR = `class Key:
    def __hash__(self):
        print("hash")
        return len(input("? "))
def count(limit):
    for n in range(limit):
        yield [n]
seen = {Key(): list(count(2))}
try:
    sorted([1, 0], key=lambda n: 1 / n)
except ZeroDivisionError as error:
    print(input("! "), error)`;

test("line steps are those of sys.settrace, without the module's call and return", async (t) => {
  const { session } = await open(t);
  assert.equal((await session.load(DOUBLE)).status, "ok");
  const snapshots = await walk(session);
  assert.deepEqual(
    snapshots.map(({ step, event, line }) => `${step} ${event} ${line}`),
    ["0 line 1", "1 line 3", "2 call 1", "3 line 2", "4 return 2", "5 line 4", "6 end 4"],
  );
  assert.deepEqual(
    snapshots[4].frames.map(({ name, file, line }) => [name, file, line]),
    [
      ["<module>", "main.py", 3],
      ["double", "main.py", 2],
    ],
  );
  assert.equal(snapshots[4].returned.text, "8");
  assert.deepEqual([snapshots[5].stdout, snapshots[6].stdout], ["", "8\n"]);
  assert.deepEqual([snapshots[5].steps, snapshots[6].steps], [undefined, 6]);
});

test("seek is clamped, and step works after run", async (t) => {
  const { session, printed } = await open(t);
  await session.run(DOUBLE);
  assert.equal((await session.step(-1)).step, 5);
  assert.equal((await session.seek(-5)).step, 0);
  assert.equal((await session.seek(99)).step, 6);
  assert.equal((await session.step()).event, "end");
  assert.equal(printed.stdout, "8\n");
});

test("load fails only on a syntax error", async (t) => {
  const { session } = await open(t);
  assert.equal((await session.load("1 / 0")).status, "ok");
  assert.equal((await session.load("")).status, "ok");
  const { status, error } = await session.load("x = 1\nif x\n");
  assert.deepEqual([status, error.type, error.line], ["error", "SyntaxError", 2]);
  assert.equal((await session.inspect()).event, "end");
});

for (const granularity of ["line", "expression", "instruction"]) {
  test(`each ${granularity} step is the same from either direction`, async (t) => {
    const { session, printed, prompts } = await open(t, { lines: ["abc", "bang"] });
    await session.load(TOUR, { granularity });
    const forwards = await walk(session);
    assert.ok(forwards.some(({ frames }) => frames.at(-1).name === "__hash__"));
    for (const expected of forwards.slice(0, -1).reverse()) {
      assert.deepEqual(withoutSteps(await session.step(-1)), withoutSteps(expected));
    }
    assert.equal(printed.stdout, "hash\n? ! bang division by zero\n");
    assert.equal(forwards.at(-1).stdout, printed.stdout);
    assert.deepEqual(prompts, ["? ", "! "]);
  });
}

test("a long run is sought through its checkpoints", async (t) => {
  const { session, printed } = await open(t);
  const rounds = 1_000_000;
  await session.load(
    `items = []\nfor n in range(${rounds}):\n    items.append(n)\n    if n % 100000 == 0: print(n)`,
  );
  assert.equal((await session.seek(Infinity)).steps, 3 * rounds + 2);
  const once = printed.stdout;
  for (const n of [999_999, 3, 654_321, 654_320, 100_001, 900_000]) {
    const snapshot = await session.seek(3 * n + 3);
    assert.deepEqual([snapshot.line, textsOf(snapshot).n], [4, String(n)]);
    assert.equal(snapshot.stdout.split("\n").length - 1, Math.ceil(n / 100_000));
    const before = await session.step(-1);
    assert.equal(before.objects[before.frames[0].variables[0].value.ref].length, n);
  }
  assert.equal(printed.stdout, once);
});

test("a replay collects garbage at the same places", async (t) => {
  const { session } = await open(t);
  const { stdout } = await session.run(`class Cycle:
    def __del__(self):
        global total
        total += n
total = 0
for n in range(30000):
    cycle = Cycle()
    cycle.me = cycle
seen = total
print(seen)`);
  assert.notEqual(stdout, "0\n");
  assert.equal(`${textsOf(await session.step(-1)).seen}\n`, stdout);
});

test("a change of granularity keeps the place", async (t) => {
  const { session, printed } = await open(t, { lines: ["abc", "bang"] });
  await session.load(TOUR);
  const lines = await walk(session);
  for (const expected of lines) {
    await session.seek(expected.step);
    for (const granularity of ["expression", "instruction"]) {
      const snapshot = await session.setGranularity(granularity);
      assert.deepEqual([snapshot.line, snapshot.stdout], [expected.line, expected.stdout]);
    }
    assert.equal((await session.setGranularity("line")).step, expected.step);
  }
  assert.equal(printed.stdout, lines.at(-1).stdout);
});

test("from inside a line, line steps go to its start and print nothing", async (t) => {
  const { session, printed } = await open(t);
  await session.load("a = 4\nprint(a * 2)\nb = 1", { granularity: "expression" });
  let snapshot = await session.inspect();
  while (snapshot.value?.text !== "8") snapshot = await session.step();
  assert.deepEqual(snapshot.span, { line: 2, column: 6, endLine: 2, endColumn: 11 });
  const { step, line } = await session.setGranularity("line");
  assert.deepEqual([step, line, printed.stdout], [1, 2, ""]);
  assert.equal((await session.step()).stdout, "8\n");
});

test("eval in mid-run sees the frame and changes nothing", async (t) => {
  const { session } = await open(t, { lines: ["typed"] });
  await session.load("n = 1\ndef f(n, items):\n    return items\nprint(f(7, [1]))");
  const before = await stepToLine(session, 3);
  const result = await session.eval("items.append(n); print(input()); [n * k for k in items]");
  assert.deepEqual([result.value, result.stdout], ["[7, 49]", "typed\n"]);
  assert.equal((await session.eval("n", { frame: 0 })).value, "1");
  assert.equal((await session.eval("1 / 0")).error.type, "ZeroDivisionError");
  assert.equal((await session.eval("while True: pass", { timeoutMs: 30 })).status, "stopped");
  assert.deepEqual(await session.inspect(), before);
  assert.equal((await session.seek(Infinity)).stdout, "[1]\n");
});

test("eval and expand work inside a re-entered loop", async (t) => {
  const { session } = await open(t);
  await session.load("class A:\n  def __hash__(self):\n    big = [0] * 200\n    return 1\n{A()}");
  const { frames } = await stepToLine(session, 4);
  assert.equal((await session.eval("len(big)")).value, "200");
  const { entries } = await session.expand(frames.at(-1).variables[1].value.ref, 198, 5);
  assert.equal(entries.length, 2);
});

test("entries made at the end survive stepping back, and can be stepped", async (t) => {
  const { session } = await open(t);
  await session.run(DOUBLE);
  await session.eval("y = x + 1");
  assert.equal(textsOf(await session.step(-1)).y, undefined);
  assert.equal(textsOf(await session.step()).y, "9");
  await session.load("z = double(y)", { entry: true });
  assert.deepEqual(textsOf(await session.step(2)), { n: "9" });
  await session.seek(Infinity);
  assert.equal((await session.eval("z")).value, "18");
});

test("the step before is described without moving", async (t) => {
  const { session } = await open(t);
  await session.load("a = 1\na = 2\n");
  assert.equal(await session.previous(), undefined);
  await session.seek(Infinity);
  assert.deepEqual(textsOf(await session.previous()), { a: "1" });
  assert.deepEqual(textsOf(await session.inspect()), { a: "2" });
});

test("checkpoints keep scattered writes whole", async (t) => {
  const { session } = await open(t);
  await session.load(`cells = [0] * 100_000
for i in range(300_000):
    cells[i * 7919 % 100_000] += i
`);
  await session.seek(Infinity);
  for (const done of [250_000, 30_000, 42_000, 54_000, 41_500, 299_999, 130_000, 53_500]) {
    await session.seek(1 + 2 * done);
    let expected = 0;
    for (let i = 0; i < done; i++) expected += i * (((i * 7919) % 100_000) % 7);
    const { value } = await session.eval("sum(v * (k % 7) for k, v in enumerate(cells))");
    assert.equal(value, `${expected}`);
  }
});
