// axe-core and the layout, in each theme and at each width.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { openSite } from "./harness.js";
import { openPlayground } from "./playground.js";

const code = `def half(text):
    # Fails on zero.
    return 1 / int(text)

print(half("2"), "wide " * 40)
half(input("Number? "))
`;

async function audit({ page }, moment) {
  const violations = await page.evaluate(async () => (await globalThis.axe.run()).violations);
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], moment);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${moment}: the page scrolls sideways`);
}

let site;
before(async () => (site = await openSite()));
after(() => site.close());

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 360]) {
    test(`no violations in the ${colorScheme} theme at ${width} px`, async (t) => {
      const viewport = { width, height: 800 };
      const ui = await openPlayground(t, site, { code, colorScheme, viewport });
      await ui.page.evaluate(axe.source);
      await audit(ui, "on opening");

      await ui.stepUntil("Step forward", "Leaving half with 0.5");
      await audit(ui, "in a call");

      await ui.press("Run");
      await ui.input.fill("0");
      await audit(ui, "at a question");

      await ui.input.press("Enter");
      await ui.counted();
      await audit(ui, "after an error");

      await ui.choose("File", "New file");
      await audit(ui, "in a menu");
      await ui.page.keyboard.type("helper.py\n");
      await ui.repl.pressSequentially("half('4')\nhalf.__n");
      await ui.page.getByText("0.25").waitFor();
      await ui.repl.press("Tab");
      await ui.page.getByText("__name__").waitFor();
      await ui.press("Drafts");
      await audit(ui, "with tabs, the REPL and the drafts");

      await ui.press("Share");
      await ui.page.getByRole("dialog").waitFor();
      await audit(ui, "in the Share dialog");
    });
  }
}
