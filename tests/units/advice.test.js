// Repairs of pasted text, explanations of errors, and the REPL's reading of typed text.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./harness.js";

const { repair } = await importSource("advice/repair.ts");
const { entriesOf, needsMore, completionTarget } = await importSource("repl/text.ts");

const listing = (number) =>
  Array.from({ length: 11 }, (_, at) => number(at + 1) + (at % 2 ? "    f()" : "if x:")).join("\n");
const clean = listing(() => "");

for (const [cause, pasted, expected] of [
  [/curly/, "print(“it’s”, ‘a’, '“b”')  # “c”", `print("it’s", 'a', '“b”')  # “c”`],
  [/curly/, 'x = "half”\n“““doc”””', 'x = "half"\n"""doc"""'],
  [/no-break/, "if x:\n\u00a0\u00a0y\u200b = 'a\u00a0b'", "if x:\n  y = 'a\u00a0b'"],
  [/dashes/, "x = 1 – 2  # a – b", "x = 1 - 2  # a – b"],
  [/prompts/, ">>> def f():\n...     return 1\n...\n>>> f()\n1\n", "def f():\n    return 1\nf()\n"],
  [/line numbers/, listing((n) => `${n} `), clean],
  [/line numbers/, listing((n) => `${n}. `), clean],
  [/line numbers/, listing((n) => `${String(n).padStart(6)}\t`), clean],
  [/line numbers/, listing((n) => `${n}`.padStart(2) + " | "), clean],
  [/line numbers/, listing((n) => `${n}`.padEnd(4)), clean],
  [/whole block/, '# c\n  x = """a\n  b"""\n  if x:\n    y', '# c\nx = """a\n  b"""\nif x:\n  y'],
  [/tabs and spaces/, "if x:\n    a\n\tb", "if x:\n    a\n    b"],
  [/tabs and spaces/, "if x:\n        a\n\tb", "if x:\n        a\n        b"],
  [
    /Python 2/,
    'print "a; b", 1  # c\nif x: print x,\nprint',
    'print("a; b", 1)  # c\nif x: print(x, end=" ")\nprint()',
  ],
  [/Python 2/, "print >>f, 1\nprint (2)\nprint = 3", "print(1, file=f)\nprint (2)\nprint = 3"],
  [
    /Python 2/,
    'print "%d %d" % (1,\n  2)\nprint """a\nb"""',
    'print("%d %d" % (1,\n  2))\nprint("""a\nb""")',
  ],
  [/curly.*line numbers.*Python 2/, "1  x = 1\n2  print “a”", 'x = 1\nprint("a")'],
]) {
  test(`repairs ${JSON.stringify(pasted.slice(0, 40))}`, () => {
    const { causes, source } = repair(pasted, "TabError");
    assert.equal(source, expected);
    assert.match(causes.join(" "), cause);
  });
}

test("an ordinary mistake gets no repair", () => {
  for (const source of [
    'def f()\n    """\n    >>> f()\n    “a” – b\n    """\n    print("print x")',
    " x = 1\ny = 2",
    "if x:\n\ta\nif y\n    b",
    "1 +\n2 +",
  ]) {
    assert.equal(repair(source, "SyntaxError"), undefined, source);
  }
});

test("Enter continues an entry until it is whole", () => {
  const open = [
    "if x:",
    "if x:\n  y",
    "x = [1,",
    "x = '''a\n",
    "x = \\",
    "@f",
    "if x:\n y\nelse: z",
  ];
  const whole = [
    "x",
    "'('",
    "x  # (",
    "if x:\n  y\n  ",
    "if x:\n  y\nz",
    "x = 'a",
    "match = {1: 2}",
  ];
  assert.deepEqual([...open, ...whole].filter(needsMore), open);
});

test("a transcript loses its prompts and its output", () => {
  const transcript = "  >>> if x:\n  ...   y\n  ...\n  out\n  ... more out\n  >>> z";
  assert.deepEqual(entriesOf(transcript), ["if x:\n  y", "z"]);
});

test("completion finds the expression before the dot", () => {
  assert.deepEqual(completionTarget("f(1, a.b[')'].é"), { owner: "a.b[')']", prefix: "é" });
  assert.deepEqual(completionTarget("1 + pri"), { prefix: "pri" });
  assert.equal(completionTarget("    "), undefined);
});
