// A program's opening imports are done ahead of it, and kept for later runs. No program can tell.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open } from "./harness.js";

const list = readFileSync(new URL("../../core/src/trace/preload.rs", import.meta.url), "utf8");
const quiet = /const QUIET: &str = "([^"]+)"/.exec(list)[1].match(/\w+/g);

test("each module gives the same run whether or not it is imported first", async (t) => {
  const { session } = await open(t, { seed: 5 });
  assert.ok(quiet.length > 40);
  for (const name of quiet) {
    const source = `import ${name}
import os, random, sys
print(random.random(), os.urandom(4), sys.argv, sorted(sys.modules))`;
    const plain = await session.run(`pass\n${source}`);
    assert.equal(plain.status, "ok", name);
    for (const round of [1, 2]) assert.deepEqual(await session.run(source), plain, name + round);
  }
});

test("a run leaves nothing behind in a module, and has its own seed and clock", async (t) => {
  const { session } = await open(t);
  const source = `import json, logging, random, time
assert not hasattr(json, "mark") and logging._startTime > SINCE
json.mark = 1
print(random.random(), time.time_ns())`;
  const [first, since] = (await session.run(source.replace("SINCE", "0"))).stdout.split(" ");
  const { status, stdout } = await session.run(source.replace("SINCE", since.trim()));
  assert.equal(status, "ok");
  assert.notEqual(stdout.split(" ")[0], first);
});

test("a file of the user's still hides a module of the library", async (t) => {
  const { session } = await open(t);
  assert.equal((await session.run("import json\nprint(json.dumps(1))")).stdout, "1\n");
  await session.setFiles({ "json.py": "def dumps(value): return 'mine'" });
  assert.equal((await session.run("import json\nprint(json.dumps(1))")).stdout, "mine\n");
  await session.setFiles({});
  const written = "import sys; open('json.py', 'w').write('print(2)')\nimport json";
  assert.equal((await session.run(written)).stdout, "2\n");
});

test("the import is a step like any other", async (t) => {
  const { session } = await open(t, { seed: 1 });
  const { stdout } = await session.run("import random\nx = random.random()\nprint(x)");
  const names = async (step) => (await session.seek(step)).frames[0].variables.map((it) => it.name);
  assert.deepEqual([await names(0), await names(1)], [[], ["random"]]);
  assert.equal(`${(await session.seek(2)).frames[0].variables[1].value.text}\n`, stdout);
});
