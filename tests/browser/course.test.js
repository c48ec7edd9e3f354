// The course's deck, from a sub-path and under its Content-Security-Policy.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { lessonOf, lessons, MANUAL_FILES } from "../api/lessons.js";
import { importSource } from "../units/harness.js";
import { reader, watchedPage } from "./embedding.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

async function openDeck(t, place = "", { prepare, ...options } = {}) {
  const viewport = { width: 1280, height: 756 };
  const page = await watchedPage(t, site.browser, {
    viewport,
    reducedMotion: "reduce",
    ...options,
  });
  await prepare?.(page);
  await page.goto(`${site.url}course/${place}`);
  await page.locator(".reveal.ready").waitFor();
  const slide = page.locator("section.present");
  return {
    page,
    slide,
    id: () => slide.getAttribute("id"),
    ...reader(slide.locator("vivarium-player")),
  };
}

/** In the page: what does not fit on the slide, or is wrong with its player. */
function faultsOfSlide() {
  const slide = document.querySelector("section.present");
  const player = slide.querySelector("vivarium-player")?.shadowRoot;
  const editor = player?.querySelector(".editor").shadowRoot;
  const boxes = [
    slide,
    ...slide.querySelectorAll(".prose, .question, .listing, .choices button, vivarium-player"),
    ...(player?.querySelectorAll(".memory") ?? []),
    ...(editor?.querySelectorAll(".cm-scroller") ?? []),
  ];
  const overflows = (box) =>
    box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  return [
    ...boxes.filter(overflows).map((box) => `${box.localName}.${box.className} overflows`),
    ...[...(player?.querySelectorAll(".problem") ?? [])].map(({ textContent }) => textContent),
  ];
}

/** In the page: resolves when the slide's player shows that caption. */
function showsCaption(index) {
  const { shadowRoot } = document.querySelector("section.present vivarium-player");
  return shadowRoot.querySelectorAll(".caption")[index].dataset.shown === "true";
}

/** Answers with each choice in turn, and counts the right ones. */
async function countRight({ slide }) {
  for (const choice of await slide.locator(".choices button").all()) {
    await choice.dispatchEvent("click");
    await choice.and(slide.locator("[data-right]")).waitFor();
  }
  return slide.locator('[data-right="true"]').count();
}

/** Presses the right arrow through each slide and each of its captions. */
async function walk(ui, slides) {
  const { page } = ui;
  await page.evaluate(() => document.fonts.ready.then(() => undefined));
  for (const { id, player, choices } of slides) {
    assert.equal(await page.evaluate(() => document.querySelector("section.present").id), id);
    if (choices) assert.equal(await countRight(ui), 1, id);
    for (let index = 0; index < (player?.captions.length || 1); index++) {
      if (player?.captions.length) await page.waitForFunction(showsCaption, index);
      const faults = async () => (await page.evaluate(faultsOfSlide)).map((it) => `${id}: ${it}`);
      await eventually(faults, []);
      await page.keyboard.press("ArrowRight");
    }
  }
}

const slidesOf = (lesson) => [{ id: lesson.id }, ...lesson.slides];

test("the arrow key walks the whole deck, and every slide fits", async (t) => {
  const ui = await openDeck(t);
  await walk(ui, [{ id: "title" }, { id: "contents" }, ...lessons.flatMap(slidesOf)]);
  assert.equal(await ui.id(), lessons.at(-1).slides.at(-1).id);

  // This player's run was released long ago.
  await ui.page.evaluate(() => globalThis.Reveal.slide(3, 0, 0));
  await ui.page.waitForFunction(showsCaption, 1);
  await ui.press("Step forward");
  await eventually(ui.step, 3);
});

test("the manual's lesson plays", async (t) => {
  const lesson = lessonOf(t, MANUAL_FILES);
  const { slidesHtml } = await importSource("../build/slides.ts");
  const slides = await slidesHtml([lesson]);
  const html = await (await fetch(`${site.url}course/`)).text();
  const body = html.replace(/<section id="contents".*<\/section>/s, () => slides);
  const prepare = (page) =>
    page.route("**/course/", (route) => route.fulfill({ body, contentType: "text/html" }));
  const ui = await openDeck(t, "#/swapping", { prepare });
  await walk(ui, slidesOf(lesson));
  assert.equal(await ui.output(), "2 2\n");
});

for (const colorScheme of ["light", "dark"]) {
  test(`it works by keyboard, with no violations in the ${colorScheme} theme`, async (t) => {
    const ui = await openDeck(t, "#/contents", { colorScheme });
    const { page, slide } = ui;
    await page.evaluate(axe.source);
    const audit = async () => {
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ exclude: ["section[inert]"] }),
      );
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
      assert.deepEqual(found, []);
    };
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await audit();
    await keys("Tab", "Tab", "Enter");
    await eventually(ui.id, "references");
    await page.evaluate(() => (location.hash = "#/references-predict-a-board-of-two-rows"));
    await eventually(ui.id, /predict/);
    await slide.getByRole("button").first().focus();
    await keys("Space");
    await eventually(() => slide.getByRole("status").textContent(), /^No/);
    await keys("Tab", "Enter");
    await eventually(() => slide.getByRole("status").textContent(), /^Right/);
    await audit();
    await keys("Tab", "Tab", "Tab", "Enter");
    await eventually(ui.caption, /inner list/);
    await audit();

    const scheme = () => ui.player.evaluate((player) => getComputedStyle(player).colorScheme);
    await page.getByRole("button", { name: "Dark" }).click();
    assert.equal(await scheme(), colorScheme === "dark" ? "light" : "dark");
    await keys("o");
    await eventually(ui.id, "contents");
  });
}

test("a lesson prints with a page for each caption", async (t) => {
  const lesson = lessons.find(({ id }) => id === "compiler");
  const prepare = (page) =>
    page.addInitScript(() => (globalThis.print = () => (globalThis.printed = true)));
  const { page } = await openDeck(t, "#/compiler", { prepare });
  await page.keyboard.press("Control+p");
  await page.waitForFunction(() => globalThis.printed, undefined, { timeout: 300_000 });
  const captions = lesson.slides.flatMap(({ player }) => player?.captions ?? []);
  assert.equal(await page.locator(".caption:visible").count(), captions.length);
  const pdf = await page.pdf({ preferCSSPageSize: true });
  const others = slidesOf(lesson).filter(({ player }) => !player);
  const pages = pdf.toString("latin1").match(/\/Type \/Page\b/g);
  assert.equal(pages.length, captions.length + others.length);
});

test("a slide's program opens in the playground, which links back", async (t) => {
  const { page, slide } = await openDeck(t, "#/functions-dynamic-scope-follows-the-calls");
  await slide.getByRole("link", { name: "Open in the playground" }).click();
  await page.getByText("scope: dynamic").waitFor();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await eventually(() => page.getByRole("log", { name: "Output" }).textContent(), "caller\n");
  await page.getByRole("link", { name: "Take the course" }).click();
  await page.locator("#title.present").waitFor();
});

test("the Examples menu loads late, brings each program's settings and keeps the draft", async (t) => {
  const ui = await openPlayground(t, site, { code: "" });
  const { page } = ui;
  const isLoaded = () =>
    page.evaluate(() => performance.getEntries().some(({ name }) => /course-examples/.test(name)));
  await ui.editor.fill("mine = 1");
  assert.equal(await isLoaded(), false);
  const choose = async (...names) => {
    for (const name of ["Examples", ...names]) await ui.press(name);
  };
  await choose("3. Control", "Without the jump, the guard is useless");
  await page.getByText("logic: eager").waitFor();
  assert.equal(await isLoaded(), true);
  await choose("3. Control", "and is a jump");
  await eventually(() => page.getByLabel("Size of each move").inputValue(), "instruction");
  assert.equal(await page.getByText("logic: eager").count(), 0);
  await choose("4. Functions and scope", "Each module has its own globals");
  await eventually(ui.source, /^import shop/);
  await ui.press("Run");
  await eventually(() => page.getByRole("log", { name: "Output" }).textContent(), "12\n15\n");
  await ui.press("Drafts");
  await page.getByRole("button", { name: /^mine = 1/ }).click();
  await eventually(ui.source, "mine = 1");
});
