// With no network: the playground after one visit, and a downloaded page.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { listRelease } from "../../scripts/offline.js";
import { reader, watchedPage } from "./embedding.js";
import { dist, openSite, serve } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

const folder = mkdtempSync(join(tmpdir(), "vivarium-offline-"));
let site;
before(async () => (site = await openSite()));
after(() => site.close().then(() => rmSync(folder, { recursive: true })));

test("the playground picks up a new release, and works with the server gone", async (t) => {
  const copy = join(folder, "site");
  cpSync(dist, copy, { recursive: true });
  const server = await serve({ "/python/": copy }, { "Cache-Control": "no-store" });
  t.after(() => server.close());
  const code = "import colorsys\nprint(colorsys.rgb_to_hsv(1, 0, 0))";
  const url = `${server.origin}/python/`;
  const context = await site.browser.newContext();
  await context.clock.install();
  const fragment = "#code=input()&curInstr=1";
  const ui = await openPlayground(t, site, { fragment, url, context });
  t.after(() => context.close());
  await ui.input.waitFor();
  await context.clock.fastForward(60_000);
  const isRegistered = async () => !!(await navigator.serviceWorker.getRegistration());
  assert.equal(await ui.page.evaluate(isRegistered), false, "the first run comes first");
  await ui.input.press("Enter");
  await ui.write(code);
  await ui.settled();
  await context.clock.fastForward(60_000);
  await eventually(() => ui.page.evaluate(() => !!navigator.serviceWorker.controller), true);

  const index = join(copy, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<title>Vivarium", "<title>Released"));
  listRelease(copy);
  // A server that is slow to answer counts as absent, so one reload may not be enough.
  await eventually(() => ui.page.reload().then(() => ui.page.title()), /^Released/);
  await ui.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  const installed = async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return [(await caches.keys()).length, installing, waiting, active.state];
  };
  await eventually(() => ui.page.evaluate(installed), [2, null, null, "activated"]);

  server.close();
  await ui.page.reload();
  assert.match(await ui.page.title(), /^Released/);
  await eventually(ui.source, code);
  await ui.press("Run");
  await eventually(ui.output, "(0.0, 1.0, 1)\n");
});

test("with service workers blocked, programs run as before", async (t) => {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  await context.clock.install();
  const ui = await openPlayground(t, site, { code: "print(input())", context });
  t.after(() => context.close());
  for (const line of ["before", "after"]) {
    await ui.press("Run");
    await ui.input.fill(line);
    await ui.input.press("Enter");
    await ui.counted();
    assert.equal(await ui.output(), `${line}\n${line}\n`);
    await context.clock.fastForward(60_000);
  }
});

test("a downloaded page plays from disk, with the modules that it needs", async (t) => {
  const code = `import keyword
print("</script><!-- é", keyword.iskeyword("if"))
if input() == "more":
    from colorsys import (
        rgb_to_hsv)
    print(rgb_to_hsv(1, 0, 0))`;
  const playground = await openPlayground(t, site, { code });
  await playground.stepUntil("Step forward", "Line 2 is next");
  await playground.press("Share");
  const downloading = playground.page.waitForEvent("download");
  await playground.press("Download as HTML");
  const file = join(folder, "program.html");
  await (await downloading).saveAs(file);

  const page = await watchedPage(t, site.browser, { offline: true });
  await page.goto(pathToFileURL(file).href);
  const ui = reader(page.locator("vivarium-player"));
  await eventually(ui.globals, ["keyword"]);
  await ui.press("Go to end");
  await page.getByRole("textbox", { name: "Input" }).fill("more");
  await page.keyboard.press("Enter");
  await eventually(ui.output, "</script><!-- é True\nmore\n(0.0, 1.0, 1)\n");
});
