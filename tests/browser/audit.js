// Checks of a page as it stands: axe-core, its width, and the way through it by keyboard.
import assert from "node:assert/strict";
import axe from "axe-core";

/** Fails if axe-core finds a violation, or the page scrolls sideways. */
export async function assertAccessible(page, moment = "") {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => (await globalThis.axe.run()).violations);
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], `${moment}\n${found.join("\n")}`);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${moment}: the page scrolls sideways`);
}

/** Runs in the page. Marks the control that has the focus, and says if it had the mark already. */
function markFocus() {
  let control = document.activeElement;
  while (control.shadowRoot?.activeElement) control = control.shadowRoot.activeElement;
  const isAgain = control !== document.body && "reached" in control.dataset;
  control.dataset.reached = "";
  return { isAgain, isEditor: control.isContentEditable };
}

/** Goes once round the page with Tab. Fails if that misses a control, as it does after a trap. */
export async function assertKeyboardReachesAll(page) {
  for (;;) {
    const { isAgain, isEditor } = await page.evaluate(markFocus);
    if (isAgain) break;
    // Sent together, because Escape frees Tab for two seconds only.
    const keys = isEditor ? ["Escape", "Tab"] : ["Tab"];
    await Promise.all(keys.map((key) => page.keyboard.down(key)));
    await Promise.all(keys.map((key) => page.keyboard.up(key)));
  }
  const controls = "button, a[href], input, select, textarea, [role=textbox], [role=application]";
  // Arrow keys lead to the other tabs.
  const missed = page.locator(`:is(${controls}):not([data-reached], [role=tab]):visible`);
  assert.deepEqual(await missed.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML)), []);
}
