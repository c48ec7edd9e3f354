// The size budgets, and the late wasm file's way over the network. These need a release build.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { downloadsOfPlayground, downloadsToRun } from "./downloads.js";
import { openSite } from "./harness.js";
import { eventually } from "./playground.js";

const site = await openSite();
after(() => site.close());

const LATE_FILE = /library\/\w+\.wasm$/;

function assertWithin(budget, { files, bytes }) {
  assert.equal(files.filter((file) => file.endsWith(".wasm")).length, 1, files.join());
  assert.ok(bytes <= budget, `${bytes} bytes. See "The two wasm files" in docs/architecture.md.`);
}

test("the first output takes at most 700 KB", async () => {
  assertWithin(700_000, await downloadsToRun(site, "print('Hello')"));
});

test("the playground takes at most 1 MB to load and run", async () => {
  assertWithin(1_000_000, await downloadsOfPlayground(site));
});

test("a failed download of the late file is reported, loses nothing, and is tried again", async () => {
  const page = await site.openApi();
  const evaluate = (source) =>
    page.evaluate(async (source) => {
      globalThis.session ??= await globalThis.createSession();
      return (await globalThis.session.eval(source)).value;
    }, source);
  await evaluate("kept = [1, 2]");
  const failures = [
    [(route) => route.abort(), /could not be downloaded/],
    [(route) => route.fulfill({ status: 503 }), /could not be downloaded \(.*503\)/],
    [(route) => route.fulfill({ body: "<h1>Please log in</h1>" }), /it is damaged/],
  ];
  for (const [answer, message] of failures) {
    await page.route(LATE_FILE, answer);
    await assert.rejects(evaluate("kept.append(3); import itertools"), message);
    assert.equal(await evaluate("kept"), "[1, 2]");
    await page.unroute(LATE_FILE);
  }
  assert.equal(await evaluate("import itertools; list(itertools.pairwise(kept))"), "[(1, 2)]");
});

test("an import's files are fetched side by side, and Stop does not wait for them", async () => {
  const page = await site.openApi();
  let held = 0;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/\/library\//, async (route) => {
    held++;
    await released;
    await route.continue();
  });
  await page.evaluate(async () => {
    globalThis.session = await globalThis.createSession();
    globalThis.running = globalThis.session.run("import random");
  });
  await eventually(() => held > 2, true);
  const status = await page.evaluate(async () => {
    globalThis.session.stop();
    return (await globalThis.running).status;
  });
  assert.equal(status, "stopped");
  release();
  const again = await page.evaluate(() => globalThis.session.run("import random\nprint('here')"));
  assert.equal(again.stdout, "here\n");
});
