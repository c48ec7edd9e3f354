// Sharing a step, and opening links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground, sharedFragment } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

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

test("a run that is busy is shared as far as it has got", async (t) => {
  const code = "import random\nprint(random.random(), input())\ninput('More? ')\nsum(iter(int, 1))";
  const sender = await openPlayground(t, site, { code });
  await sender.press("Run");
  for (const [line, printed] of [
    ["one", /one\nMore\? $/],
    ["two", /two\n$/],
  ]) {
    await sender.input.fill(line);
    await sender.input.press("Enter");
    await eventually(sender.output, printed);
    await sender.press("Share");
    const reader = await openPlayground(t, site, { fragment: await sharedFragment(sender) });
    assert.match(await sender.page.getByRole("dialog").textContent(), /repeats the run so far/);
    await eventually(reader.output, await sender.output());
    await reader.press("Stop");
    await sender.press("Close");
  }
});

test("sharing again keeps the breakpoints, and the lines that are not read yet", async (t) => {
  const lines = encodeURIComponent('["a", "b"]');
  const code = encodeURIComponent("x = input()\ny = input()\nprint(x + y)");
  const first = await openPlayground(t, site, {
    fragment: `#code=${code}&curInstr=1&rawInputLstJSON=${lines}`,
  });
  await eventually(first.status, "Line 2 is next");
  await first.editor.press("Control+End");
  await first.page.keyboard.press("F9");
  await first.press("Share");
  const second = await openPlayground(t, site, { fragment: await sharedFragment(first) });
  await eventually(second.status, "Line 2 is next");
  await second.step("Next breakpoint");
  assert.deepEqual(await second.tables(), [["Global", { x: "'a'", y: "'b'" }]]);
  assert.equal(await second.status(), "Line 3 is next");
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

// The samples stand for the links that people have made. They never change.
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
    assert.match(await ui.page.getByLabel("Embed HTML").inputValue(), / diagram="counts"/);
    assert.equal(await ui.page.getByRole("alert").count(), 0);
  }
});

test("a version 1 link replays its keys and clicks, under its rules and with its breakpoint", async (t) => {
  const fragment = readFileSync(join(root, "tests/browser/links/v1-events.txt"), "utf8").trim();
  const ui = await openPlayground(t, site, { fragment });
  await eventually(ui.status, "Finished");
  assert.equal(await ui.output(), "click\nright\n");
  await ui.page.getByText("switching: instruction").waitFor();
  assert.equal(await ui.page.locator(".cm-breakpoint").first().textContent(), "1");
});
