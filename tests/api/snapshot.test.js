// What snapshots show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, stepToLine, textsOf, valuesOf } from "./harness.js";

/** Runs a program, and gives its globals and a way to read an object's entries. */
async function finish(t, source) {
  const { session } = await open(t);
  assert.equal((await session.run(source)).stderr, "");
  const snapshot = await session.inspect();
  const globals = valuesOf(snapshot.frames[0]);
  const object = (name) => snapshot.objects[globals[name].ref];
  const entries = (name) => object(name).entries.map((e) => `${e.role} ${e.key}=${e.value.text}`);
  return { session, snapshot, globals, object, entries };
}

test("atoms are exact and have no ref", async (t) => {
  const { snapshot } = await finish(
    t,
    "a = 2**100; b = 0.1 + 0.2; c = 'it\\'s'; d = b'\\0'; e = 2j",
  );
  assert.deepEqual(textsOf(snapshot), {
    a: "1267650600228229401496703205376",
    b: "0.30000000000000004",
    c: '"it\'s"',
    d: "b'\\x00'",
    e: "2j",
  });
  assert.deepEqual(snapshot.objects, {});
});

test("decimals, dates and times are atoms, and a time zone's code is not run", async (t) => {
  const { globals, snapshot } = await finish(
    t,
    `import datetime, decimal
class Loud(datetime.tzinfo):
    def __repr__(self): print("repr")
a = decimal.Decimal("1.50")
b = datetime.date(2024, 2, 29)
c = datetime.timedelta(hours=25)
d = datetime.time(9, 30, tzinfo=Loud())`,
  );
  assert.deepEqual(
    [..."abcd"].map((name) => [globals[name].text, globals[name].ref]),
    [
      ["Decimal('1.50')", undefined],
      ["datetime.date(2024, 2, 29)", undefined],
      ["datetime.timedelta(days=1, seconds=3600)", undefined],
      ["datetime.time(9, 30, tzinfo=<Loud>)", undefined],
    ],
  );
  assert.equal(snapshot.stdout, "");
});

test("aliases share a ref, and cycles end", async (t) => {
  const { globals, object } = await finish(
    t,
    "a = [1]; b = a; c = [1]; a.append(a); d = {(1,): c}",
  );
  assert.equal(globals.a.ref, globals.b.ref);
  assert.notEqual(globals.a.ref, globals.c.ref);
  assert.equal(object("a").entries[1].value.ref, globals.a.ref);
  assert.deepEqual([globals.a.text, globals.d.text], ["[1, […]]", "{(1,): [1]}"]);
  const [{ keyValue, value }] = object("d").entries;
  assert.deepEqual([keyValue.type, value.ref], ["tuple", globals.c.ref]);
});

test("instances and classes are read without running their code", async (t) => {
  const { snapshot, globals, entries } = await finish(
    t,
    `class Base:
    __slots__ = ("x", "unset")
class Loud(Base):
    kind = "loud"
    def __repr__(self): print("repr")
    def __getattribute__(self, name): print(name)
it = Loud()
it.x = 1
it.y = "two"
method = Loud.__repr__.__get__(it)`,
  );
  assert.deepEqual(entries("it"), ["attribute x=1", "attribute y='two'"]);
  assert.deepEqual(entries("Loud").slice(0, 2), [
    "base Base=<class Base>",
    "attribute kind='loud'",
  ]);
  assert.equal(snapshot.objects[globals.method.ref].entries[0].value.ref, globals.it.ref);
  assert.equal(snapshot.stdout, "");
});

test("functions show their defaults and their cells", async (t) => {
  const { object, entries } = await finish(
    t,
    `def make():
    n = 5
    def get(a, b=[], *, c=3): return n
    return get, lambda: n
f, g = make()
h, _ = make()`,
  );
  assert.deepEqual(entries("f"), ["default b=[]", "default c=3", "closure n=5"]);
  const cell = (name) => object(name).entries.at(-1).cell;
  assert.equal(cell("f"), cell("g"));
  assert.notEqual(cell("f"), cell("h"));
});

test("generators, iterators, exceptions and modules are described", async (t) => {
  const { globals, object, entries } = await finish(
    t,
    `import sys
def count(n):
    yield n
paused, done = count(1), count(2)
next(paused), list(done)
walk = iter([7, 8]); next(walk)
error = ValueError("bad", 2)
span = range(3)`,
  );
  assert.deepEqual([object("paused").state, object("paused").line], ["suspended", 3]);
  assert.deepEqual(entries("paused"), ["variable n=1"]);
  assert.deepEqual([object("done").state, entries("done")], ["finished", []]);
  assert.deepEqual(entries("walk"), ["part source=[7, 8]", "part index=1"]);
  assert.deepEqual(
    [globals.error.text, globals.span.text],
    ["ValueError('bad', 2)", "range(0, 3)"],
  );
  assert.deepEqual([object("sys").kind, entries("sys")], ["module", []]);
});

test("a frame shows its free variables, and a comprehension its own", async (t) => {
  const { session } = await open(t);
  await session.load(
    "def outer(a):\n  def inner():\n    return a\n  return [inner() for b in 'x']\nouter(1)",
  );
  const [, outer, inner] = (await stepToLine(session, 3)).frames;
  const [free] = inner.variables;
  assert.deepEqual([free.name, free.scope, free.cell], ["a", "enclosing", outer.variables[0].cell]);
  assert.equal(outer.variables.find(({ name }) => name === "b").scope, "comprehension");
});

test("big things are bounded, marked and can be expanded", async (t) => {
  const { session, snapshot, globals, object } = await finish(
    t,
    "big = list(range(10**6))\ntext = 'x' * 10**6\nchain = None\nfor n in range(10**4): chain = [chain]",
  );
  const { length, entries, omitted } = object("big");
  assert.deepEqual([length, entries.length, omitted], [1_000_000, 100, 999_900]);
  assert.ok(globals.text.truncated && globals.text.text.length < 11_000);
  const objects = Object.values(snapshot.objects);
  assert.equal(objects.length, 500);
  const refs = objects.flatMap((it) => it.entries.map(({ value }) => value.ref)).filter(Boolean);
  assert.ok(refs.every((ref) => ref in snapshot.objects));
  const more = await session.expand(globals.big.ref, 500_000, 2);
  assert.deepEqual(
    more.entries.map(({ key, value }) => `${key}=${value.text}`),
    ["500000=500000", "500001=500001"],
  );
});

test("any object can be expanded", async (t) => {
  const { session, globals } = await finish(t, "raw = bytearray(200) + b'a'\nkind = bool");
  assert.equal((await session.expand(globals.raw.ref, 200)).entries[0].value.text, "97");
  assert.equal((await session.expand(globals.kind.ref)).entries[0].key, "int");
});

test("a deep stack keeps the module and the innermost frames", async (t) => {
  const { session } = await open(t);
  await session.load("def down(n):\n    return down(n + 1)\ndown(1)");
  const snapshot = await session.seek(1 + 2 * 600);
  assert.deepEqual([snapshot.frames.length, snapshot.omittedFrames], [200, 401]);
  assert.deepEqual([snapshot.frames[0].name, textsOf(snapshot).n], ["<module>", "600"]);
});

test("a cut string tells its length, and a file its name", async (t) => {
  const { session } = await open(t);
  await session.run("text = 'ab' * 50_000\nfile = open('notes.txt', 'w')\n");
  const { text, file } = valuesOf((await session.inspect()).frames[0]);
  assert.deepEqual([text.truncated, text.length], [true, 100_000]);
  assert.equal(file.text, "<TextIOWrapper name='notes.txt', mode='w'>");
});
