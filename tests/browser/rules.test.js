// The rules lab on the page: its panel, links, drafts, the player and Compare.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertAccessible } from "./audit.js";
import { hostCourse, reader, SCRIPT, watchedPage } from "./embedding.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const WEAK = 'print("4" + 2)';
const bannerOf = (page) => page.getByRole("group", { name: "Changed rules" }).locator("code");
const choose = (page, name, value) => page.getByRole("combobox", { name }).selectOption(value);

function openWith(t, code, rules) {
  return openPlayground(t, site, { fragment: `#code=${encodeURIComponent(code)}&rules=${rules}` });
}

test("a chosen rule takes effect, stays visible, and is kept by drafts and links", async (t) => {
  const ui = await openPlayground(t, site, { code: WEAK });
  await ui.press("Rules");
  await choose(ui.page, "typing", "javascript");
  await assertAccessible(ui.page);
  await ui.page.reload();
  assert.equal(await bannerOf(ui.page).textContent(), "typing: javascript");
  await ui.press("Run");
  await eventually(ui.output, "42\n");
  await ui.counted();

  await ui.press("Share");
  const field = (name) => ui.page.getByRole("textbox", { name, exact: true }).inputValue();
  assert.match(await field("Embed HTML"), / rules="typing=javascript"/);
  const other = await openPlayground(t, site, { fragment: new URL(await field("Link")).hash });
  await eventually(other.output, "42\n");

  await other.choose("Rules", "Use Python’s rules");
  await eventually(() => bannerOf(other.page).count(), 0);
  await other.press("Run");
  await eventually(other.output, /TypeError/);
});

test("a link with an unknown value is refused", async (t) => {
  const ui = await openWith(t, WEAK, "typing=ruby");
  assert.match(await ui.alert(), /strong, javascript, perl/);
});

test("a player follows its attribute, and names a mistake in it", async (t) => {
  const course = await hostCourse();
  t.after(course.close);
  const page = await watchedPage(t, site.browser);
  const markup = `<vivarium-player rules="typing=perl" step="end">${WEAK}</vivarium-player>`;
  await page.goto(await course.publish(SCRIPT + markup));
  const { player, output } = reader(page.locator("vivarium-player"));
  await eventually(output, "6\n");
  assert.equal(await bannerOf(page).textContent(), "typing: perl");
  await player.evaluate((element) => element.setAttribute("rules", "colour=red"));
  assert.match(await page.getByRole("alert").textContent(), /The rules are: scope, /);
});

test("Compare goes to the first difference, and steps both sides", async (t) => {
  const ui = await openWith(t, "a = [1]\nb = a\nb.append(2)\nprint(a)", "binding=copy");
  await ui.press("Compare");
  const dialog = ui.page.getByRole("dialog");
  await dialog.getByText("The runs part at step 2: their values differ.").waitFor();
  const lines = () => dialog.locator(".cm-line.cm-current").allTextContents();
  await eventually(lines, ["b.append(2)", "b.append(2)"]);
  await ui.press("Both forward");
  await ui.press("Both forward");
  await eventually(() => dialog.getByRole("log").allTextContents(), ["[1, 2]\n", "[1]\n"]);

  await ui.press("Left rules");
  await choose(ui.page, "binding", "copy");
  await dialog.getByText("The runs are alike to the end.").waitFor();
});

test("Compare finds a late difference, with the same random numbers on both sides", async (t) => {
  const code =
    "from _random import Random\nr = Random().random()\nn = 2147478648\nwhile n > 0:\n    n += 1";
  const ui = await openWith(t, code, "integers=wrap32");
  await ui.press("Compare");
  await ui.page.getByText("The runs part at step 10,003: their values differ.").waitFor();
});
