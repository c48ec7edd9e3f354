// Explanations and repairs, above the traceback.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("pasted text gets its cause and a repair that can be undone", async (t) => {
  const code = "1  if True:\n2  \u00a0\u00a0print “a – b”";
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await eventually(ui.output, /curly quotes.*no-break spaces.*line numbers.*Python 2/);
  await ui.press("Repair");
  await eventually(ui.source, 'if True:\n  print("a – b")');
  await ui.press("Undo");
  await eventually(ui.source, /^1 {2}if True/);
  await ui.press("Repair");
  await ui.press("Run");
  await eventually(ui.output, "a – b\n");
  await ui.editor.press("ControlOrMeta+z");
  await eventually(ui.source, /^1 {2}if True/);
});

test("each fault of pasted text is named, and its repair runs", async (t) => {
  const ui = await openPlayground(t, site, { code: "" });
  for (const [cause, pasted] of [
    [/curly quotes/, "print(“ok”)"],
    [/no-break spaces/, "if 1:\n\u00a0\u00a0print('ok')"],
    [/>>> prompts/, ">>> print('ok')\nok"],
    [/line numbers/, "1 x = 'ok'\n2 print(x)"],
    [/whole block is indented/, "    x = 'ok'\n    print(x)"],
    [/mixes tabs and spaces/, "if 1:\n    x = 'ok'\n\tprint(x)"],
    [/Python 2’s print/, "print 'ok'"],
  ]) {
    await ui.write(pasted);
    const before = await ui.source();
    await ui.press("Run");
    await eventually(ui.output, cause);
    await ui.press("Repair");
    await ui.press("Undo");
    assert.equal(await ui.source(), before);
    await ui.press("Repair");
    await ui.press("Run");
    await eventually(ui.output, "ok\n");
  }
});

test("each beginner's error is explained in its own words", async (t) => {
  const folder = join(root, "tests/cases/errors");
  const ui = await openPlayground(t, site);
  const explanations = new Set();
  const names = readdirSync(folder).filter((name) => name.endsWith(".py"));
  for (const name of names) {
    await ui.write(readFileSync(join(folder, name), "utf8"));
    await eventually(ui.status, /Ready|Edited/);
    await ui.press("Run");
    await eventually(ui.status, /Error on line/);
    explanations.add(await ui.page.locator(".advice:has(+ .console-traceback)").textContent());
  }
  assert.equal(explanations.size, names.length);
});
