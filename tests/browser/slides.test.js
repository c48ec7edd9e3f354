// The plugin, in real reveal.js.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertTidy, readDiagram } from "./diagram.js";
import { example, hostCourse, reader, watchedPage } from "./embedding.js";
import { launchChromium } from "./harness.js";
import { eventually } from "./playground.js";

const DECK = example("Reveal.initialize");
const withPlayer = (player) => DECK.replace(/<vivarium-player>.*<\/vivarium-player>/s, player);

let browser, course;
before(async () => ([browser, course] = await Promise.all([launchChromium(), hostCourse()])));
after(() => browser.close().then(course.close));

async function open(t, deck, viewport = { width: 1000, height: 640 }) {
  const page = await watchedPage(t, browser, { viewport });
  await page.goto(await course.publish(deck));
  const ui = reader(page.locator("vivarium-player"));
  await eventually(async () => typeof (await ui.step()), "number");
  const title = () => page.locator("section.present h3").textContent();
  return { ...ui, page, title, key: (key) => page.keyboard.press(key) };
}

test("the clicker walks through the chosen steps, then turns the slide", async (t) => {
  const ui = await open(t, DECK);
  await eventually(ui.caption, /One list/);
  await ui.key("PageDown");
  await eventually(ui.caption, /copies the arrow/);
  await ui.key("ArrowRight");
  await eventually(ui.output, "[1, 2, 3]\n");
  assert.equal(await ui.title(), "Two names, one list");
  await ui.key("PageDown");
  assert.equal(await ui.title(), "Questions?");
  await ui.key("PageUp");
  await ui.key("PageUp");
  await eventually(ui.caption, /copies the arrow/);
});

test("with no steps chosen, it walks through each", async (t) => {
  const ui = await open(
    t,
    withPlayer('<vivarium-player step="1">a = 1\nb = 2\nc = 3</vivarium-player>'),
  );
  for (const step of [2, 3]) {
    await ui.key("PageDown");
    await eventually(ui.step, step);
  }
  await ui.key("PageDown");
  assert.equal(await ui.title(), "Questions?");
});

test("a player that is added later is walked through too", async (t) => {
  const ui = await open(t, DECK);
  await ui.player.evaluate((player) => {
    player.outerHTML = '<vivarium-player steps="1, end">a = 1\nprint(a)</vivarium-player>';
  });
  await eventually(ui.globals, ["a"]);
  await ui.key("PageDown");
  await eventually(ui.output, "1\n");
  assert.equal(await ui.title(), "Two names, one list");
  await ui.key("PageDown");
  assert.equal(await ui.title(), "Questions?");
});

test("a slide in Markdown holds its code in a fenced block", async (t) => {
  const slide = [
    "### Markdown",
    '<vivarium-player steps="0, line 4, end">',
    "```python\ndef small(n):\n    return n<2\n\nprint(small(1) & True)\n```",
    "</vivarium-player>",
  ].join("\n\n");
  const deck = DECK.replace(
    /<section>.*?<\/section>/s,
    `<section data-markdown><textarea data-template>\n${slide}</textarea></section>`,
  )
    .replace(
      "import",
      'import Markdown from "./node_modules/reveal.js/dist/plugin/markdown.mjs"; $&',
    )
    .replace("plugins: [", "$&Markdown, ");
  const ui = await open(t, deck);
  await ui.key("PageDown");
  await eventually(ui.step, 1);
  await ui.key("PageDown");
  await eventually(ui.output, "True\n");
});

test("typing turns no slide, and the cursor lands right under scaling", async (t) => {
  const player = '<vivarium-player editable steps="0">first = 1\nsecond = 22</vivarium-player>';
  for (const width of [800, 1900]) {
    const ui = await open(t, withPlayer(player), { width, height: width * 0.6 });
    await ui.page.evaluate(() => document.fonts.ready);
    await ui.editor.getByText("22").click();
    await ui.page.keyboard.type(" + b.n + ");
    for (const key of ["ArrowRight", "ArrowDown", "Escape"]) await ui.key(key);
    const source = await ui.player.evaluate(({ source }) => source);
    assert.equal(source, "first = 1\nsecond = 2 + b.n + 2");
    assert.equal(await ui.title(), "Two names, one list");
    assert.equal(await ui.page.locator(".reveal:is(.paused, .overview)").count(), 0);
    await ui.key("PageDown");
    assert.equal(await ui.title(), "Questions?");
  }
});

test("arrows meet their boxes under scaling", async (t) => {
  const ui = await open(t, DECK, { width: 700, height: 450 });
  await ui.key("PageDown");
  await eventually(ui.globals, ["a", "b"]);
  const { named } = await readDiagram(ui);
  assert.equal(named("a"), named("b"));
  await assertTidy(ui);
});

test("in print, each chosen step is a page with its diagram", async (t) => {
  const page = await watchedPage(t, browser);
  await page.addInitScript(() => {
    globalThis.ready = new Promise((resolve) => addEventListener("vivarium-print-ready", resolve));
  });
  await page.goto(`${await course.publish(DECK)}?print-pdf`);
  await page.evaluate(() => globalThis.ready.then(() => undefined));
  await page.emulateMedia({ media: "print" });
  const players = (await page.locator("vivarium-player").all()).map(reader);
  const tables = await Promise.all(players.map(({ globals }) => globals()));
  assert.deepEqual(tables, [["a"], ["a", "b"], ["a", "b"]]);
  assert.equal(await players[2].output(), "[1, 2, 3]\n");
  const arrows = players.map(({ player }) => player.locator(".arrow").count());
  assert.deepEqual(await Promise.all(arrows), [1, 2, 2]);
  const pdf = await page.pdf({ preferCSSPageSize: true });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 4);
});
