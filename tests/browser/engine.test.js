// What the API does differently in a browser. tests/api has the rest.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { dist, openSite, serve } from "./harness.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("Stop reaches a Worker that is busy in native work", async () => {
  const page = await site.openApi();
  const outcome = await page.evaluate(async () => {
    const session = await globalThis.createSession({ onOutput: () => session.stop() });
    const { status } = await session.eval("x = 5\nprint('go')\nsum(iter(int, 1))");
    // A Worker that had to be replaced would have lost the variable.
    return [status, (await session.eval("x")).value];
  });
  assert.deepEqual(outcome, ["stopped", "5"]);
});

test("the module works from another origin, library and all", async (t) => {
  const other = await serve({ "/engine/": dist }, { "Access-Control-Allow-Origin": "*" });
  t.after(() => other.close());
  const page = await site.openBlank();
  const result = await page.evaluate(async (url) => {
    const session = await (await import(url)).createSession();
    return session.run("import keyword\nprint(keyword.iskeyword('if'))");
  }, `${other.origin}/engine/vivarium.js`);
  assert.deepEqual([result.stdout, result.stderr], ["True\n", ""]);
});

test("sessions share one download of the engine, and nothing else", async () => {
  const page = await site.openApi();
  const downloads = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && downloads.push(request));
  const error = await page.evaluate(async () => {
    const [one, two] = await Promise.all([globalThis.createSession(), globalThis.createSession()]);
    await one.eval("x = 1");
    return (await two.eval("x")).error;
  });
  assert.deepEqual([downloads.length, error.type], [1, "NameError"]);
});
