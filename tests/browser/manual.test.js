// The examples of docs/playground.md do what it says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const manual = readFileSync(join(root, "docs/playground.md"), "utf8");

test("the REPL's transcript gives itself", async (t) => {
  const [, transcript] = /```pycon\n(.*?)```/s.exec(manual);
  const ui = await openPlayground(t, site);
  await ui.repl.fill(transcript.trimEnd());
  await ui.repl.press("Enter");
  await eventually(ui.output, transcript.replace("...\n", ""));
});

test("two files write a third, and the REPL sees later changes", async (t) => {
  const files = [...manual.matchAll(/`([\w.]+)`:\n\n```python\n(.*?)```/gs)];
  const [[, name, module], [, , code]] = files;
  const [, written, content] = /a tab for `(.*?)`, which holds `(.*?)`/.exec(manual);
  const ui = await openPlayground(t, site, { code });
  await ui.choose("File", "New file");
  await ui.page.keyboard.type(`${name}\n`);
  await ui.write(module);
  await ui.press("Run");
  await ui.page.getByRole("tab", { name: written }).click();
  await eventually(ui.source, `${content}\n`);

  await ui.page.getByRole("tab", { name }).click();
  await ui.write("changed");
  await ui.repl.fill(`area(5), open("${name}").read()`);
  await ui.repl.press("Enter");
  await eventually(ui.output, /\(25, 'changed'\)\n$/);
  assert.deepEqual(await ui.tabs(), ["main.py", name, `${written} written`]);
});

test("the pasted text is repaired", async (t) => {
  const [, code, printed] = /```text\n(.*?)```\n\n[^`]*prints `(.*?)`/s.exec(manual);
  const ui = await openPlayground(t, site, { code });
  for (const button of ["Run", "Repair", "Run"]) await ui.press(button);
  await eventually(ui.output, `${printed}\n`);
});
