// Sharing a step, and opening links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

async function sharedFragment({ page }) {
  return new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
}

const manual = readFileSync(join(root, "docs/links.md"), "utf8");

test("a link opens at the same step, with the same random numbers and typed input", async (t) => {
  const code =
    "name = input('Who? ')\nprint(name, __import__('_random').Random().random())\nlast = 1\n";
  const sender = await openPlayground(t, site, { code });
  await sender.press("Run");
  await sender.input.fill("<i>Ada</i>");
  await sender.input.press("Enter");
  await sender.counted();
  await sender.step("Step back");
  await sender.press("Share");
  const fragment = await sharedFragment(sender);
  const dialog = sender.page.getByRole("dialog");
  assert.match(await dialog.textContent(), /includes the input that you typed: <i>Ada<\/i>/);
  await dialog.getByRole("img", { name: "QR code" }).waitFor();
  assert.match(await dialog.getByLabel("Embed HTML").inputValue(), /<vivarium-player step="2"/);

  await dialog.getByRole("checkbox").uncheck();
  assert.doesNotMatch(await dialog.textContent(), /Ada/);
  const bare = await sharedFragment(sender);
  await sender.page.keyboard.press("Escape");
  await eventually(() => sender.page.evaluate(() => document.activeElement.textContent), "Share");

  const reader = await openPlayground(t, site, { fragment });
  await eventually(reader.status, "Line 3 is next");
  await reader.settled();
  assert.equal(await reader.output(), await sender.output());
  assert.deepEqual(await reader.tables(), await sender.tables());
  assert.equal(await reader.page.getByRole("alert").count(), 0);

  await reader.page.goto(site.url + bare);
  await eventually(reader.status, "Ready");
  assert.equal(await reader.source(), code);
});

test("Share works while the program waits for input", async (t) => {
  const ui = await openPlayground(t, site, { code: "input()" });
  await ui.press("Run");
  await ui.input.waitFor();
  await ui.press("Share");
  assert.match(await sharedFragment(ui), /^#v1=/);
  assert.match(await ui.page.getByRole("dialog").textContent(), /waits for input/);
});

test("the manual's links open as it says", async (t) => {
  const examples = [...manual.matchAll(/```text\n(#.*)\n```\n\n[^`]*prints `(.*?)`/g)];
  assert.equal(examples.length, 3);
  for (const [, fragment, printed] of examples) {
    const ui = await openPlayground(t, site, { fragment });
    if (!/curInstr|^#v/.test(fragment)) await ui.press("Run");
    await eventually(async () => (await ui.output()).trim().split("\n").at(-1), printed);
  }
});

test("the manual's program makes a link, and a replay that differs says so", async (t) => {
  const [, script] = /```js\n(.*?)```/s.exec(manual);
  const altered = script.replace('step: "end"', 'step: "end", check: [1]');
  const { fragment } = await import(`data:text/javascript,${encodeURIComponent(altered)}`);
  const ui = await openPlayground(t, site, { fragment });
  assert.match(await ui.alert(), /replay differs/);
  assert.equal(await ui.output(), "Ada\nHello, Ada\n");

  await ui.page.goto(site.url + fragment.slice(0, -9));
  await eventually(ui.alert, /damaged or was cut short/);
});

test("a fault in the engine offers a link to the run that met it", async (t) => {
  // Stands in for a panic: the first call that ends after an answer is made to fail.
  const prepare = () => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        let asked = false;
        this.addEventListener("message", ({ data: [, data] }) => {
          if (asked && data.kind === "done") Object.assign(data, { kind: "failed", message: "Oh" });
          asked = data.kind === "ask" || (asked && data.kind !== "failed");
        });
      }
    };
  };
  const ui = await openPlayground(t, site, { code: "print(input() * 2)", prepare });
  await ui.press("Run");
  await ui.input.fill("ab");
  await ui.input.press("Enter");
  assert.match(await ui.alert(), /Vivarium itself failed/);
  await ui.press("Get a link that reproduces it");
  const reader = await openPlayground(t, site, { fragment: await sharedFragment(ui) });
  await eventually(reader.output, "ab\nabab\n");
});

// The sample stands for the links that people have made. It never changes.
test("a version 1 link opens whole, and its view is shared again", async (t) => {
  const sample = readFileSync(join(root, "tests/browser/links/v1.txt"), "utf8").trim();
  let fragment = sample;
  for (let round = 0; round < 2; round++) {
    const ui = await openPlayground(t, site, { fragment });
    await eventually(ui.output, "Who? Zoë 🐍\nGrüß dich Zoë 🐍 b'\\xff\\x00\\r'\n");
    await eventually(ui.source, 'TEXT = "Grüß dich"\n');
    assert.deepEqual(await ui.tabs(), ["main.py", "greeting.py", "data.bin"]);
    assert.ok(await ui.page.getByRole("checkbox", { name: "Reference counts" }).isChecked());
    await ui.press("Share");
    fragment = await sharedFragment(ui);
    assert.equal(await ui.page.getByRole("alert").count(), 0);
  }
});
