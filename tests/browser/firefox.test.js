// A smoke test in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { example, hostCourse } from "./embedding.js";
import { findBrowser } from "./harness.js";
import { eventually } from "./playground.js";

let browser, course;
before(async () => {
  const executablePath = findBrowser("FIREFOX", ["firefox-esr", "firefox"]);
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  course = await hostCourse();
});
after(() => browser.close().then(course.close));

async function open(t, url) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(url);
  async function find(selector) {
    // waitForSelector misses changes inside a shadow root.
    await eventually(async () => (await page.$(`pierce/${selector}`)) !== null, true);
    return page.$(`pierce/${selector}`);
  }
  return {
    page,
    press: async (name) => (await find(`button[aria-label="${name}"]`)).click(),
    text: (selector) => async () => (await find(selector)).evaluate((node) => node.textContent),
  };
}

test("the playground imports, asks, stops and steps back", async (t) => {
  const code = "import keyword\nprint(keyword.iskeyword(input()))\nsum(iter(int, 1))";
  const ui = await open(t, `${course.siteUrl}#code=${encodeURIComponent(code)}`);
  await ui.press("Run");
  await (await ui.page.waitForSelector('[aria-label="Input"]')).type("if\n");
  await eventually(ui.text("[role=log]"), /^if\nTrue\n/);
  await ui.press("Stop");
  await eventually(ui.text(".timeline-count"), "Step 2");
  await ui.press("Step back");
  await eventually(ui.text(".status"), "Line 2 is next");
  await eventually(ui.text("table"), /Global.*keyword/);
});

test("a player from another origin follows the clicker", async (t) => {
  const ui = await open(t, await course.publish(example("Reveal.initialize")));
  await eventually(ui.text(".caption[data-shown=true]"), /One list/);
  await ui.page.keyboard.press("PageDown");
  await ui.page.keyboard.press("PageDown");
  await eventually(ui.text("[role=log]"), "[1, 2, 3]\n");
});
