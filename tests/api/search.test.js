// Searches, and what is gathered by replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, stepToLine, textsOf, walk } from "./harness.js";

const place = ({ event, line, frames }) => `${event} ${line} in ${frames.at(-1).name}`;
const at = (line) => [{ file: "main.py", line }];

const NESTED = `def inner(x):
    return x + 1
def outer(x):
    y = inner(x)
    return y * 2
a = outer(1)
print(a)
`;

test("over and out go both ways, and stop at breakpoints", async (t) => {
  const { session } = await open(t);
  await session.load(NESTED);
  await stepToLine(session, 6);
  assert.equal(place(await session.search({ to: "over" })), "line 7 in <module>");
  assert.equal(place(await session.search({ to: "over", backwards: true })), "line 6 in <module>");
  assert.equal(place(await session.search({ to: "over", breakpoints: at(2) })), "line 2 in inner");
  assert.equal(place(await session.search({ to: "out" })), "line 5 in outer");
  assert.equal(place(await session.search({ to: "out", backwards: true })), "line 6 in <module>");
  const end = await session.search({ to: "out" });
  assert.deepEqual([end.event, end.stdout], ["end", "4\n"]);
  assert.equal((await session.search({ to: "over" })).step, end.step);
  assert.equal(place(await session.search({ to: "over", backwards: true })), "line 7 in <module>");
});

test("breakpoints are found far away, both ways, and input is asked once", async (t) => {
  const { session, prompts, printed } = await open(t, { lines: ["7"] });
  await session.load(
    "for i in range(200_000):\n    if i % 150_000 == 5:\n        print(i)\nn = input()\nn += '!'\n",
  );
  const go = async (line, backwards) =>
    session.search({ to: "breakpoint", breakpoints: at(line), backwards });
  assert.equal(textsOf(await go(3)).i, "5");
  assert.equal(textsOf(await go(3)).i, "150005");
  assert.equal(textsOf(await go(5)).n, "'7'");
  assert.equal(textsOf(await go(3, true)).i, "150005");
  assert.equal(textsOf(await go(3, true)).i, "5");
  assert.equal((await go(3, true)).step, 0);
  assert.equal((await go(99)).event, "end");
  assert.deepEqual([prompts.length, printed.stdout], [1, "5\n150005\n"]);
});

test("a search ends inside a hook that the engine cannot pause in", async (t) => {
  const { session } = await open(t);
  await session.load("class K:\n    def __hash__(self):\n        return 1\ns = {K()}\nt = 0\n");
  const found = await session.search({ to: "breakpoint", breakpoints: at(3) });
  assert.equal(place(found), "line 3 in __hash__");
  assert.equal(place(await session.search({ to: "out" })), "line 5 in <module>");
  assert.deepEqual(
    await session.search({ to: "breakpoint", breakpoints: at(3), backwards: true }),
    found,
  );
});

test("a search that never matches can be stopped", async (t) => {
  const { session } = await open(t, { onOutput: () => session.stop() });
  await session.load("print('go')\nwhile True:\n    pass\n");
  const stopped = await session.search({ to: "breakpoint", breakpoints: at(9) });
  assert.equal(stopped.event, "line");
  assert.equal((await session.step(-1)).step, stopped.step - 1);
});

test("a variable's last change is its binding or a change inside its object", async (t) => {
  const { session } = await open(t);
  await session.run(`rows = [[0], [0]]
alias = rows[1]
text = "a" * 3
alias[0] = 5
for i in range(1000):
    same = text
text += "b"
`);
  const change = async (name) => (await session.search({ to: "change", name })).line;
  assert.equal(await change("text"), 7);
  assert.equal(await change("rows"), 4);
  assert.equal(await change("text"), 3);
  assert.equal(await change("rows"), 1);
});

test("changes are followed in a chosen frame, through cells and across yields", async (t) => {
  const { session } = await open(t);
  const source = `def counter(start):
    def bump():
        nonlocal start
        start += 1
    def read():
        return start
    return bump, read
def numbers(limit):
    kept = limit * 2
    yield 1
    yield read()
bump, read = counter(1)
bump()
list(numbers(3))
`;
  await session.load(source);
  const { step } = await stepToLine(session, 6);
  const change = async (name, frame) => {
    await session.seek(step);
    return place(await session.search({ to: "change", name, frame }));
  };
  assert.equal(await change("start"), "line 4 in bump");
  assert.equal(await change("kept", 1), "line 9 in numbers");
  assert.equal(await change("limit", 1), "line 14 in <module>");
  assert.equal(await change("bump", 0), "line 4 in bump");
  assert.equal(await change("counter", 0), "line 1 in <module>");
});

test("output leads to the step that wrote it", async (t) => {
  const { session } = await open(t);
  const { stdout } = await session.run("for i in range(5000):\n    print('é😀', i)\n");
  for (const i of ["4999", "3210", "0"]) {
    const found = await session.search({ to: "output", offset: stdout.indexOf(`é😀 ${i}\n`) });
    assert.deepEqual([found.line, textsOf(found).i], [2, i]);
  }
  assert.equal((await session.search({ to: "output", offset: 0 })).step, 1);
});

test("an error leads to where it was raised, past caught ones and clean-up", async (t) => {
  const { session } = await open(t);
  await session.run(`def f(n):
    return f(n - 1) if n > 0 else 1 / n
try:
    f(0)
except ZeroDivisionError:
    pass
try:
    f(2)
finally:
    print("tidy")
`);
  const found = await session.search({ to: "error" });
  assert.deepEqual([place(found), found.frames.length], ["exception 2 in f", 4]);
});

test("calls form a tree, of the latest ones and those that they are inside", async (t) => {
  const { session } = await open(t);
  const fib = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n";
  await session.run(`${fib}fib(3)\n`);
  const { calls, omitted } = await session.calls();
  assert.deepEqual(
    calls.map((call) => [call.arguments[0].text, call.parent, call.result]),
    [
      ["3", undefined, "2"],
      ["2", 0, "1"],
      ["1", 1, "1"],
      ["0", 1, "0"],
      ["1", 0, "1"],
    ],
  );
  assert.equal(omitted, 0);
  assert.equal((await session.seek(calls[1].end)).returned.text, "1");
  await session.run(`${fib}fib(18)\n`);
  const many = await session.calls();
  assert.equal(many.calls.length + many.omitted, 8361);
  assert.ok(many.calls.length >= 1000 && many.calls.length < 1018);
  assert.deepEqual([many.calls[0].arguments[0].text, many.calls[0].result], ["18", "2584"]);
  for (const { parent, arguments: given } of many.calls.slice(1)) {
    assert.ok([1, 2].includes(many.calls[parent].arguments[0].text - given[0].text));
  }
});

test("samples are one call's variables at each line", async (t) => {
  const { session } = await open(t);
  await session.run(
    "def f(n):\n    t = 0\n    for i in range(n):\n        t += i\n    return t\nf(300)\nx = f(2)\n",
  );
  const texts = (samples) =>
    samples.map(({ line, variables }) => `${line}: ${variables.map(({ text }) => text).join(" ")}`);
  assert.equal(texts(await session.samples()).at(-1), "undefined: <function f> 1");
  const back = () => session.search({ to: "breakpoint", breakpoints: at(5), backwards: true });
  await back();
  const expected = ["2: 2", "3: 2 0", "4: 2 0 0", "3: 2 0 0", "4: 2 0 1", "3: 2 1 1", "5: 2 1 1"];
  assert.deepEqual(texts(await session.samples()), expected);
  const { step } = await back();
  assert.deepEqual(
    (await session.samples()).map((sample) => sample.step),
    Array.from({ length: 200 }, (_, index) => step - 199 + index),
  );
});

/** The last line of the source at each of its expression steps. */
async function reduce(session, source) {
  await session.load(source, { granularity: "expression" });
  const lines = source.split("\n");
  const steps = (await walk(session)).filter(
    ({ event, span }) => event === "expression" && span.line === lines.length,
  );
  return steps.map(({ reductions }) =>
    reductions
      .toSorted((a, b) => b.span.column - a.span.column)
      .reduce((text, { span, kind, value }) => {
        const shown = value?.text ?? `<${kind}>`;
        return text.slice(0, span.column) + shown + text.slice(span.endColumn);
      }, lines.at(-1)),
  );
}

test("expression steps reduce the source, and show what is skipped", async (t) => {
  const { session } = await open(t);
  assert.deepEqual(await reduce(session, "total, price = 10, 4\né = total + price * 2"), [
    "é = 10 + price * 2",
    "é = 10 + 4 * 2",
    "é = 10 + 8",
    "é = 18",
  ]);
  assert.deepEqual(await reduce(session, "a, b = 0, 2\nx = a or b or f()"), [
    "x = 0 or b or f()",
    "x = <false> or 2 or <skipped>",
    "x = 2",
  ]);
  assert.deepEqual(await reduce(session, "a, b = 0, 2\nx = f() if a else b"), [
    "x = <skipped> if 0 else b",
    "x = <skipped> if <false> else 2",
    "x = 2",
  ]);
  assert.deepEqual(await reduce(session, "a = 0\nif 1 < a < f(): pass"), [
    "if 1 < 0 < <skipped>: pass",
  ]);
  assert.deepEqual(await reduce(session, "s, n = 'a', 3\nx = s.center(n)"), [
    "x = 'a'.center(n)",
    "x = 'a'.center(3)",
    "x = ' a '",
  ]);
});

test("an instruction step lists the bytecode around it", async (t) => {
  const { session } = await open(t);
  await session.load("x = 1\ny = x + 2\n", { granularity: "instruction" });
  const { instruction } = (await walk(session)).find((s) => s.instruction?.opcode === "Binary");
  const row = instruction.listing.find(({ index }) => index === instruction.index);
  assert.deepEqual([row.label, row.detail, row.span.line], ["Binary", "+", 2]);
  assert.match(instruction.help, /^left right -> result: /);
});

test("explain tells what a look-up tried, and leaves the run alone", async (t) => {
  const { session } = await open(t);
  await session.load(`class A:
    @property
    def size(self): return self.own
    def speak(self): pass
    def __add__(self, other): return NotImplemented
class B(A):
    def __getattr__(self, name): return name
class C:
    def __radd__(self, other): return 1 + other.own
b = B()
b.own = 1
def outer(kept):
    def inner(mine):
        return kept
    inner(1)
outer(2)
`);
  const before = await stepToLine(session, 14);
  const why = async (source, frame) => {
    const { attempts, value, error } = await session.explain(source, { frame });
    const tried = attempts.map(({ place, name, answer }) => `${name || place} ${answer}`);
    return `${tried.join(", ")} => ${value ?? error?.type}`;
  };
  const expected = {
    mine: "inner found => 1",
    kept: "inner missing, enclosing found => 2",
    len: "inner missing, enclosing missing, global missing, builtin found => <built-in function len>",
    "b.own": "B missing, B found => 1",
    "b.size": "B found, B missing, A found, property.__get__ found => 1",
    "b.other":
      "B missing, B missing, B missing, A missing, object missing, B.__getattr__ found => 'other'",
    "b + C()": "B.__add__ notImplemented, C.__radd__ found => 2",
    "1 + 2.0": "int.__add__ notImplemented, float.__radd__ found => 3.0",
    "C() - 1": "C.__sub__ missing, int.__rsub__ notImplemented => TypeError",
    "1 < 2.5": "int.__lt__ notImplemented, float.__gt__ found => True",
    "setattr(b, 'own', 5) or b.own": " => 5",
  };
  for (const [source, text] of Object.entries(expected)) assert.equal(await why(source), text);
  assert.equal(await why("kept", 0), "global missing, builtin missing => NameError");
  assert.deepEqual(await session.inspect(), before);
  await session.seek(Infinity);
  assert.equal(await why("b.own + 1"), "int.__add__ found => 2");
  assert.equal(await why("nothing"), "global missing, builtin missing => NameError");
});

test("an outline has each stage that the source gets through", async (t) => {
  const { session } = await open(t);
  await session.load("a = 1\nb = 2\n");
  const before = await session.step();
  const texts = ({ rows }) => rows.map(({ label, detail }) => `${label} ${detail}`.trim());
  const { tokens, tree, scopes, bytecode } = await session.outline(
    "def f(é):\r\n  return é + n\r\n",
  );
  assert.deepEqual(texts(tokens).slice(0, 3), ["Name def", "Name f", "Operator ("]);
  assert.deepEqual(texts(tree).slice(-4), ["Return", "BinOp +", "Name é", "Name n"]);
  assert.deepEqual(tree.rows.at(-1).span, { line: 2, column: 13, endLine: 2, endColumn: 14 });
  assert.deepEqual(texts(scopes).slice(-3), ["Function f", "é parameter", "n global or built-in"]);
  assert.deepEqual(texts(bytecode).slice(-3), ["LoadGlobal n", "Binary +", "Return"]);
  const broken = await session.outline("if x\n");
  assert.deepEqual([broken.error, broken.tree.rows], ["line 1: expected ':'", []]);
  assert.equal(broken.tokens.rows[0].detail, "if");
  assert.deepEqual(await session.inspect(), before);
});

test("a change is found however deep in a large object it is", async (t) => {
  const { session } = await open(t);
  const lastChange = async (name) => {
    await session.seek(Infinity);
    return (await session.search({ to: "change", name })).line;
  };
  await session.run(`class Link:
    made = 0
big = [0] * 300_000
grid = [[0] * 60 for _ in range(60)]
head = last = Link()
for _ in range(100): last.next = last = Link()
last.next = head
big[-1] = 1
grid[59][59] = 1
grid[59][59] = 0
last.value = 1
Link.made += 1
for _ in range(3000):
    pass
`);
  const lines = [];
  for (const name of ["big", "grid", "head", "Link"]) lines.push(await lastChange(name));
  assert.deepEqual(lines, [8, 10, 11, 12]);
});

test("over, out and a local's last change keep to their thread", async (t) => {
  const { session } = await open(t);
  await session.load(`import threading, time
def nap():
    time.sleep(0.01)
def work(name):
    nap()
    return name
threads = [threading.Thread(target=work, args=[name]) for name in "ab"]
for thread in threads: thread.start()
for thread in threads: thread.join()
`);
  const start = await stepToLine(session, 5);
  const here = (snapshot) => `${place(snapshot)} ${textsOf(snapshot).name}`;
  assert.equal(here(await session.search({ to: "over" })), "line 6 in work 'a'");
  assert.equal((await session.search({ to: "change", name: "name" })).step, start.step - 2);
  await stepToLine(session, 3);
  assert.equal(here(await session.search({ to: "out" })), "line 6 in work 'a'");
  assert.notEqual((await session.search({ to: "out" })).event, "end");
});

test("an expression means in a method what it means there", async (t) => {
  const { session } = await open(t);
  await session.load(`class A:
    def size(self): return 1
class B(A): pass
class C(B):
    def size(self):
        self.__own, __few, items = 2, 3, [1]
        return super().size()
C().size()
`);
  await stepToLine(session, 7);
  const why = async (source) => {
    const { attempts, value } = await session.explain(source);
    return [...attempts.map(({ place, name, answer }) => `${name || place} ${answer}`), value];
  };
  assert.equal((await session.eval("super().size() + self.__own + __few")).value, "6");
  assert.deepEqual(await why("self.__own"), ["C missing", "C found", "2"]);
  assert.deepEqual(await why("__few"), ["size found", "3"]);
  assert.deepEqual((await why("super().size")).slice(-4, -1), [
    "B missing",
    "A found",
    "function.__get__ found",
  ]);
  assert.deepEqual(await why("items += [2]"), ["list.__iadd__ found", "[1, 2]"]);
  assert.deepEqual(await why("__few += 1"), ["int.__iadd__ missing", "int.__add__ found", "4"]);
});

test("a field of an f-string stays reduced", async (t) => {
  const { session } = await open(t);
  await session.load("a, b = 1, 2\nf'{a:>2} {b}'\n", { granularity: "expression" });
  const { reductions } = (await walk(session)).find(({ value }) => value?.text === "2");
  assert.deepEqual(reductions.map(({ value }) => value.text).sort(), ["' 1'", "2"]);
});
