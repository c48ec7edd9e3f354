// A bug in a program gives a Python error or a prompt Stop, and the session goes on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createSession } from "../../www/dist/vivarium.js";
import { open } from "./harness.js";

/** Runs each program in one session, which must end it with this type of error. */
async function assertFail(t, type, programs, options) {
  const { session } = await open(t, options);
  for (const source of programs) {
    assert.equal((await session.run(source)).error?.type, type, source.slice(0, 200));
  }
  assert.equal((await session.run("print(1)")).stdout, "1\n");
}

async function assertPrints(t, source, stdout, options) {
  const { session } = await open(t, options);
  const result = await session.run(source);
  assert.deepEqual([result.stderr, result.stdout], ["", stdout]);
}

test("endless recursion is a RecursionError", (t) => {
  const hook = (definition, use) => `class A:\n    def ${definition}\n${use}`;
  return assertFail(t, "RecursionError", [
    "def f(): f()\nf()",
    hook("__repr__(self): return repr([self])", "print(A())"),
    hook("__eq__(self, other): return [self] == [other]", "A() == A()"),
    hook("__getattr__(self, name): return self.other", "A().x"),
    "def f(x): return sorted([1, 2], key=f)\nf(0)",
    "def f(x): return list(map(f, [1]))\nf(0)",
    "from functools import partial\ndef f(): partial(f)()\nf()",
  ]);
});

test("100,000 frames work once the limit is raised", (t) => {
  const source = `import sys
sys.setrecursionlimit(100_010)
def depth(n): return n and 1 + depth(n - 1)
print(depth(100_000))`;
  return assertPrints(t, source, "100000\n");
});

test("a huge request is a MemoryError", (t) =>
  assertFail(t, "MemoryError", [
    "[0] * 10**10",
    "'a' * 10**12",
    "2 ** 10**10",
    "bytes(513 * 2**20)",
    "list(range(10**10))",
    "rows = []\nwhile True: rows.append([0] * 5000)",
  ]));

test("endless growth ends at the limit that is set", (t) =>
  assertFail(
    t,
    "MemoryError",
    [
      "bytes(33 * 2**20)",
      "x = []\nwhile True: x.append(1)",
      "x = None\nwhile True: x = [x]",
      "x = {}\nwhile True: x[len(x)] = 1",
      "x = 'a'\nwhile True: x += x",
      "x = [1]\nx.extend(iter(x))",
      "import itertools\nset(itertools.count())",
      "import sys\nsys.setrecursionlimit(10**9)\ndef f(): f()\nf()",
    ],
    { memoryLimitMb: 32 },
  ));

test("a file that grows for ever fills the disk", (t) =>
  assertFail(t, "OSError", ["f = open('a', 'w')\nwhile True: f.write('a' * 999)"], {
    memoryLimitMb: 32,
  }));

test("memory that is released after a MemoryError can be used again", (t) => {
  const source = `def fill():
    x = None
    while True: x = (x, 1)
try: fill()
except MemoryError: pass
print(len(bytes(20_000_000)))`;
  return assertPrints(t, source, "20000000\n", { memoryLimitMb: 32 });
});

test("a memory limit out of range is refused", async () => {
  for (const memoryLimitMb of [0, 4096, "512"]) {
    await assert.rejects(createSession({ memoryLimitMb }), /memoryLimitMb must be/);
  }
});

const endless = {
  "a sum": "sum(itertools.count())",
  "a regular expression": "re.match('(a+)+b', 'a' * 99)",
  "a power": "7 ** 10**8",
  "a product": "big * big",
  "a division": "big // (big >> 10**8)",
  "a modular power": "pow(3, big, 10**900 + 1)",
  "a factorial": "math.factorial(10**7)",
  "a square root": "math.isqrt(big)",
  "a common divisor": "math.gcd(big, random.getrandbits(10**8))",
  "writing digits": "str(big)",
  "reading digits": "int('7' * 10**7)",
  "many long operations": "max(map(len, map(bytes, itertools.repeat(10**7))))",
};

test("Stop ends long native work and keeps the session", async (t) => {
  const session = await createSession({ onOutput: () => session.stop() });
  t.after(() => session.close());
  await session.run(`import itertools, math, random, re, sys
sys.set_int_max_str_digits(0)
big = random.getrandbits(2 * 10**8)`);
  for (const [name, work] of Object.entries(endless)) {
    const { status } = await session.eval(`kept = ${name.length}; print(flush=True); ${work}`);
    assert.equal(status, "stopped", name);
    assert.equal((await session.eval("kept")).value, `${name.length}`, name);
  }
});

test("a list a million deep is built, compared, printed and dropped", async (t) => {
  const { session } = await open(t);
  const { stdout } = await session.run(`import copy, json, pickle
def nest():
    x = []
    for _ in range(1_000_000): x = [x]
    return x
a = nest()
for use in lambda a: a == [a], repr, json.dumps, pickle.dumps, copy.deepcopy:
    try: use(a)
    except RecursionError: print("deep")`);
  assert.equal(stdout, "deep\n".repeat(5));
  assert.equal((await session.eval("a = None")).status, "ok");
});

test("source that is nested too deeply is refused", async (t) => {
  const many = (text) => text.repeat(100_000);
  const chains = [`1${many("+1")}`, `${many("-")}1`, `x${many(".x")}`, `${many("lambda:")}1`];
  await assertFail(t, "RecursionError", chains);
  await assertFail(t, "SyntaxError", [many("(") + many(")"), many("["), many('f"{')]);
});

test("source is taken up to 2 MB, and refused past that", async (t) => {
  const padded = (bytes) => "print(1) #".padEnd(bytes, "#");
  const { session } = await open(t);
  assert.equal((await session.run(padded(2 ** 21 - 1))).stdout, "1\n");
  const { error } = await session.run(padded(2 ** 21 + 1));
  assert.equal(error.message, "source code is too long: the limit is 2 MB");
});

test("long flat source runs", (t) => {
  const source = `x = [${"1, ".repeat(100_000)}]\nif not x: pass\n${"elif not x: pass\n".repeat(5000)}`;
  return assertPrints(t, `${source}print(len(x), 1${"+1".repeat(2000)})`, "100000 2001\n");
});

test("source runs however it was saved", async (t) => {
  const clean = "def café(n):\n    return '''é\n''' * n\nprint(café(2))\n1 / 0\n";
  const saved = {
    crlf: clean.replaceAll("\n", "\r\n"),
    cr: clean.replaceAll("\n", "\r"),
    marked: `\ufeff${clean}`,
    unended: clean.trimEnd(),
    tabs: clean.replace("    ", "\t"),
    formFeeds: `\f${clean.replace("print", "\fprint")}`,
  };
  const latin1 = Buffer.from(`# coding: latin-1\n${clean}`, "latin1");
  const files = { "declared.py": latin1, "undeclared.py": Buffer.from(clean, "latin1") };
  for (const [name, source] of Object.entries(saved)) files[`${name}.py`] = source;
  const { session } = await open(t, { files });
  const outcome = async (source) => {
    const { stdout, error } = await session.run(source);
    return [stdout, error.type, error.line];
  };
  const expected = (line) => ["é\né\n\n", "ZeroDivisionError", line];
  for (const [name, source] of Object.entries(saved)) {
    assert.deepEqual(await outcome(source), expected(5), name);
    assert.deepEqual(await outcome(`import ${name}`), expected(5), name);
  }
  assert.deepEqual(await outcome(latin1.toString("latin1")), expected(6));
  assert.deepEqual(await outcome("import declared"), expected(6));
  assert.match((await session.run("import undeclared")).error.message, /Non-UTF-8 .* line 1/);
});
