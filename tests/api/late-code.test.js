// What works without the late wasm file, and that it can arrive at any moment. These need a release build.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { open, textsOf } from "./harness.js";

const dist = new URL("../../www/dist/", import.meta.url);
const wasmIn = (folder) => readdirSync(new URL(folder, dist)).find((it) => it.endsWith(".wasm"));
const wasm = await WebAssembly.compile(readFileSync(new URL(`assets/${wasmIn("assets")}`, dist)));
/** An engine whose late file never comes. */
const engine = { wasm, chunks: { [wasmIn("library")]: new Uint8Array() } };

const FIRST_PROGRAM = `
import math, sys, time
class Shape:
    """A shape."""
    def __init__(self, *sides: list[int], **more):
        self.sides = sides
    @property
    def area(self):
        return math.pi * math.sqrt(sum(side ** 2 for side in self.sides))
class Square(Shape):
    def __repr__(self):
        return f"{type(self).__name__}({super().area:>8.2f})"
words = "Crème brûlée 🍮, s'il vous plaît".title().split()
counts = {word.lower(): len(word) for word in sorted(words, key=len) if word.isalpha()}
print(counts, set(words) - {"Vous"}, Square(2, 3.5), "%d %s" % (1, 0.1 + 0.2), "{:,}".format(10**20))
print(2**1000 // 3**50, math.factorial(100), round(6.022e23 / 7, 2), float("3.14"), int(input("? ")))
print(list(zip(map(str, range(3)), reversed("abc"), enumerate([4, 5, 6]))), "é".encode().decode())
match words:
    case [first, *_]:
        print(first[::-1], isinstance(first, int | str), divmod(7, 2), time.time() > 0, file=sys.stderr)
with open("notes.txt", "w") as file:
    file.write("é\\n")
try:
    print(open("notes.txt").read(), open("absent.txt"))
except OSError as error:
    raise ValueError(words) from error
`;
const MISTAKES = [
  "print 1",
  "if x:\npass",
  "prnt(1)",
  "[].apend(1)",
  "1 + 'a'",
  "{}['k']",
  "1 / 0",
  "int('x')",
  "def f(): f()\nf()",
];

test("a first program runs, steps and fails without the late file", async (t) => {
  const { session } = await open(t, { engine, lines: ["7", "7", "7"] });
  assert.equal((await session.run(FIRST_PROGRAM)).error.type, "ValueError");
  for (const granularity of ["line", "expression", "instruction"]) {
    await session.setGranularity(granularity);
    const { steps } = await session.seek(Infinity);
    for (let step = 0; step < steps; step += Math.ceil(steps / 40)) await session.seek(step);
  }
  await session.search({ to: "error" });
  await session.calls();
  for (const source of MISTAKES) assert.equal((await session.run(source)).status, "error");
  assert.equal((await session.eval("[2 ** 100]")).value, `[${2n ** 100n}]`);
});

test("the late file can be needed first by any call, and its absence costs no run", async (t) => {
  const { session } = await open(t, { engine });
  await session.load("x = 1\nx = 2\nimport itertools");
  await session.step();
  const calls = [
    () => session.seek(Infinity),
    () => session.eval("memoryview(b'ab').tolist()"),
    () => session.outline("x = 1"),
  ];
  for (const call of calls) {
    await assert.rejects(call(), /could not be downloaded/);
    assert.deepEqual(textsOf(await session.inspect()), { x: "1" });
  }
  await assert.rejects(session.run("größe = 1"), /could not be downloaded/);
  assert.equal((await session.run("print(1)")).stdout, "1\n");
});

test("the late file's constants outlast a restore from before it came", async (t) => {
  const { session } = await open(t);
  await session.eval("x = 1");
  for (let round = 0; round < 2; round++) {
    assert.equal(
      (await session.run("\ufb01 = 9.1093837e-31\nprint(fi)")).stdout,
      "9.1093837e-31\n",
    );
    assert.match((await session.run("print(memoryview.__doc__)")).stdout, /^[A-Z][ -~]+\n/);
  }
});
