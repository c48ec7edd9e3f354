// run, eval, input, files and Stop.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { createSession } from "../../www/dist/vivarium.js";
import { open, textsOf } from "./harness.js";

/** A session that stops its pending call when the program prints "go". */
async function openStopping(t) {
  const { session } = await open(t, { onOutput: (text) => text.includes("go") && session.stop() });
  return session;
}

test("run gives both streams, and the same through onOutput", async (t) => {
  const { session, printed } = await open(t);
  const result = await session.run("import sys\nprint('é😀')\nprint('oh', file=sys.stderr)");
  assert.deepEqual(result, { status: "ok", exitCode: 0, stdout: "é😀\n", stderr: "oh\n" });
  assert.deepEqual(printed, { stdout: "é😀\n", stderr: "oh\n" });
});

test("an error is a Result, with its span in characters", async (t) => {
  const { session } = await open(t);
  const { status, exitCode, error, stderr } = await session.run("x = 0\ny = 'é' and 1 / x");
  assert.deepEqual([status, exitCode], ["error", 1]);
  assert.deepEqual(error, {
    type: "ZeroDivisionError",
    message: "division by zero",
    traceback: stderr,
    file: "main.py",
    line: 2,
    column: 12,
    endLine: 2,
    endColumn: 17,
  });
  assert.match(stderr, /^Traceback .*ZeroDivisionError: division by zero\n$/s);
  assert.deepEqual((await session.inspect()).error, error);
});

test("sys.exit gives its code", async (t) => {
  const { session } = await open(t);
  const { status, exitCode, error } = await session.run("import sys\nsys.exit(3)");
  assert.deepEqual([status, exitCode, error], ["ok", 3, undefined]);
});

test("each run is fresh, and calls queue", async (t) => {
  const { session } = await open(t);
  const calls = [session.run("x = 1"), session.eval("x + 1"), session.run("x")];
  const [, entry, second] = await Promise.all(calls);
  assert.equal(entry.value, "2");
  assert.equal(second.error.type, "NameError");
});

test("finalisers run at the end, and later calls see the state before them", async (t) => {
  const { session, printed } = await open(t);
  const source =
    "class A:\n  def __del__(self):\n    log.append(1)\n    print('bye')\nlog = []\na = A()";
  assert.equal((await session.run(source)).stdout, "bye\n");
  assert.equal((await session.eval("log")).value, "[]");
  assert.equal((await session.inspect()).stdout, "bye\n");
  assert.equal(printed.stdout, "bye\n");
});

test("eval is a REPL", async (t) => {
  const { session } = await open(t);
  assert.deepEqual(await session.eval("x = 20"), { status: "ok", stdout: "", stderr: "" });
  assert.equal((await session.eval("print(x); str(x + 1)")).value, "'21'");
  assert.equal((await session.eval("_ * 2")).value, "'2121'");
  assert.equal((await session.eval("def f():")).status, "incomplete");
  assert.equal((await session.eval("1 +* 2")).error.type, "SyntaxError");
  assert.equal((await session.eval("y = 1; missing")).error.type, "NameError");
  assert.deepEqual(textsOf(await session.inspect()), { x: "20", y: "1" });
});

test("input is asked once each, and stdout holds only the prompts", async (t) => {
  const { session, prompts } = await open(t, { lines: ["Ada", ""] });
  const result = await session.run("print([input('a? '), input('b? ')])\ninput()");
  assert.equal(result.stdout, "a? b? ['Ada', '']\n");
  assert.equal(result.error.type, "EOFError");
  await session.seek(0);
  await session.seek(Infinity);
  assert.deepEqual(prompts, ["a? ", "b? ", ""]);
});

test("input works in a key function, and inside a re-entered loop", async (t) => {
  const { session, printed, prompts } = await open(t, { lines: ["2", "1", "7", "8"] });
  const result = await session.run(`
print(sorted("ab", key=lambda letter: input(letter)))
class Key:
    def __hash__(self):
        print("hashing")
        return int(input("h"))
print(len({Key(): 1, Key(): 2}))`);
  assert.equal(result.stdout, "ab['b', 'a']\nhashing\nhhashing\nh2\n");
  assert.equal(printed.stdout, result.stdout);
  assert.deepEqual(prompts, ["a", "b", "h", "h"]);
});

test("files go in and come out byte for byte", async (t) => {
  const bytes = new Uint8Array([0, 255, 13, 10]);
  const { session } = await open(t, { files: { "helper.py": "N = 4\n", "data/raw.bin": bytes } });
  const { stdout } = await session.run(`import helper
print(helper.N, open("data/raw.bin", "rb").read())
open("out.txt", "w").write("é")`);
  assert.equal(stdout, "4 b'\\x00\\xff\\r\\n'\n");
  const files = await session.files();
  assert.equal(files["out.txt"], "é");
  assert.deepEqual(files["data/raw.bin"], bytes);
});

const ENDLESS = {
  "a loop": "while True: pass",
  "a loop that catches everything": "while True:\n  try:\n    while True: pass\n  except: pass",
  "a re-entered loop": "class A:\n  def __hash__(self):\n    while True: pass\n{A()}",
  "a loop of slow rounds": "big = [0] * 10**6\nwhile True: big.sort()",
  "native work": "sum(iter(int, 1))",
};

for (const [name, source] of Object.entries(ENDLESS)) {
  test(`Stop ends ${name}, and keeps the variables and the history`, async (t) => {
    const session = await openStopping(t);
    const result = await session.run(`x = 5\nprint('go')\n${source}`);
    assert.deepEqual([result.status, result.stdout], ["stopped", "go\n"]);
    const stopped = await session.inspect();
    assert.ok(stopped.line >= 3);
    assert.equal((await session.step(-1)).step, stopped.step - 1);
    assert.equal((await session.eval("x")).value, "5");
    assert.equal((await session.run("print(1)")).stdout, "1\n");
  });

  test(`Stop ends ${name} in an entry, and in a seek`, async (t) => {
    const session = await openStopping(t);
    assert.equal((await session.eval(`x = 5\nprint('go')\n${source}`)).status, "stopped");
    assert.equal((await session.eval("x")).value, "5");
    await session.load(`print('go')\n${source}`);
    const snapshot = await session.seek(Infinity);
    assert.notEqual(snapshot.event, "end");
    assert.equal(snapshot.stdout, "go\n");
  });
}

test("Stop ends a flood of long lines that follows quick work", async (t) => {
  const session = await openStopping(t);
  const source = "for x in range(10**6): pass\nwhile True: print('go' * 10**6)";
  assert.equal((await session.run(source)).status, "stopped");
  assert.equal((await session.eval("x")).value, "999999");
});

test("Stop ends a wait for input, and stepping on asks again", async (t) => {
  let asked = 0;
  const { session } = await open(t, {
    onInput: () => (++asked === 1 ? new Promise(() => session.stop()) : "late"),
  });
  assert.equal((await session.run("a = 1\nb = input()\nc = 3")).status, "stopped");
  assert.equal((await session.inspect()).line, 2);
  assert.equal(textsOf(await session.step()).b, "'late'");
});

test("Stop applies to the pending call alone", async (t) => {
  const { session } = await open(t);
  session.stop();
  const calls = [session.run("while True: pass"), session.run("for i in range(10**6): pass")];
  session.stop();
  const statuses = (await Promise.all(calls)).map(({ status }) => status);
  assert.deepEqual(statuses, ["stopped", "ok"]);
});

test("timeoutMs stops a run", async (t) => {
  const { session } = await open(t);
  assert.equal((await session.run("while True: pass", { timeoutMs: 30 })).status, "stopped");
});

test("very long output keeps its end, and says how much is left out", async (t) => {
  const { session, printed } = await open(t);
  const result = await session.run("for i in range(2000): print('x' * 9999)\nprint('end')");
  assert.equal(printed.stdout.length, 20_000_004);
  assert.equal(result.stdoutOmitted + result.stdout.length, 20_000_004);
  assert.ok(result.stdoutOmitted > 0 && result.stdout.endsWith("x\nend\n"));
  assert.equal((await session.seek(1)).stdout.length, 10_000);
});

test("a mistake of the caller's rejects, and the session goes on", async (t) => {
  const { session } = await open(t, { onInput: () => Promise.reject(new Error("no keyboard")) });
  await assert.rejects(session.run(5), /source must be a string/);
  await assert.rejects(session.seek(NaN), /step must be a number/);
  await assert.rejects(session.load("", { granularity: "word" }), /line, expression, instruction/);
  await assert.rejects(session.expand("nothing"), /no object/);
  await assert.rejects(session.run("input()"), /no keyboard/);
  assert.equal((await session.run("print(1)")).stdout, "1\n");
  session.close();
  await assert.rejects(session.inspect(), /closed/);
  await assert.rejects(createSession({ files: { a: "", "a/b": "" } }), /Cannot create the file/);
});

test("the engine can be supplied inline", async (t) => {
  const assets = new URL("../../www/dist/assets/", import.meta.url);
  const name = readdirSync(assets).find((file) => file.endsWith(".wasm"));
  const { session } = await open(t, { engine: { wasm: readFileSync(new URL(name, assets)) } });
  assert.equal((await session.eval("6 * 7")).value, "42");
  await assert.rejects(createSession({ engine: { wasm: new Uint8Array(8) } }), /magic/);
});
