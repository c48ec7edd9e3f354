// The canvas and the threads on the page, in the playground and in slides.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { assertAccessible } from "./audit.js";
import { example, hostCourse, reader, watchedPage } from "./embedding.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const summaryIn = (page) => () =>
  page.getByRole("img", { name: /^Turtle drawing/ }).getAttribute("aria-label");

async function saved(ui, format) {
  const download = ui.page.waitForEvent("download");
  await ui.press(`Save the canvas as ${format}`);
  return readFile(await (await download).path());
}

test("a drawing rewinds, is told in words, keeps its text as text, and is saved", async (t) => {
  const code = `import turtle\nturtle.speed(0)\nturtle.forward(100)\nturtle.write("<i>&hi")`;
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await ui.counted();
  await eventually(
    summaryIn(ui.page),
    "Turtle drawing on white: 1 line, 1 turtle, the text “<i>&hi”",
  );
  await ui.press("In words");
  await ui.page.getByText("Line, black, from (0, 0) to (100, 0)").waitFor();
  await assertAccessible(ui.page);
  assert.match(String(await saved(ui, "SVG")), /<polyline points="0 0 100 0".*>&lt;i&gt;&amp;hi</);
  assert.equal((await saved(ui, "PNG")).toString("latin1", 1, 4), "PNG");
  await ui.step("Step back");
  await ui.step("Step back");
  await eventually(summaryIn(ui.page), "Turtle drawing on white: 1 turtle");
});

test("an image shape is saved inside the SVG", async (t) => {
  const code = `import picture, turtle
picture.Picture(2, 2).save("dot.png")
turtle.addshape("dot.png")
turtle.shape("dot.png")`;
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await ui.counted();
  assert.match(String(await saved(ui, "SVG")), /<image href="data:image\/png;base64,iVBOR/);
});

test("the REPL shows a picture, and then its changes", async (t) => {
  const ui = await openPlayground(t, site, { code: "" });
  const pixel = () =>
    ui.page
      .getByRole("img", { name: "Picture, 4 by 3 pixels" })
      .evaluate((canvas) => [...canvas.getContext("2d").getImageData(1, 2, 1, 1).data]);
  for (const [entry, color] of [
    ["from picture import Picture; p = Picture(4, 3, 'red'); p.show()", [255, 0, 0, 255]],
    ["p.set_pixel(1, 2, (1, 2, 3))", [1, 2, 3, 255]],
  ]) {
    await ui.repl.fill(entry);
    await ui.repl.press("Enter");
    await eventually(pixel, color);
    await ui.settled();
  }
});

const GAME = `import turtle
turtle.onkey(lambda: print("right"), "Right")
turtle.onscreenclick(lambda x, y: print(abs(x) < 9, abs(y) < 9))
turtle.listen()
turtle.done()`;

test("keys and clicks drive a program, and go in its link", async (t) => {
  const ui = await openPlayground(t, site, { code: GAME });
  await ui.press("Run");
  await eventually(ui.status, "Waiting for keys, clicks or timers");
  await ui.page.getByRole("img", { name: /^Turtle drawing/ }).click();
  await ui.page.keyboard.press("ArrowRight");
  await eventually(ui.output, "True True\nright\n");
  await ui.press("Close window");
  await ui.counted();
  await ui.press("Share");
  const link = await ui.page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const other = await openPlayground(t, site, { fragment: new URL(link).hash });
  await eventually(other.output, "True True\nright\n");
  await eventually(other.status, "Finished");
});

test("a player's window takes keys without turning the slide", async (t) => {
  const course = await hostCourse();
  t.after(() => course.close());
  const player = `<vivarium-player step="end"><pre>${GAME}</pre></vivarium-player>`;
  const deck = example("Reveal.initialize").replace(
    /<vivarium-player>.*<\/vivarium-player>/s,
    player,
  );
  const page = await watchedPage(t, site.browser);
  await page.goto(await course.publish(deck));
  await page.getByRole("application", { name: "Turtle window" }).focus();
  await page.keyboard.press("ArrowRight");
  await eventually(reader(page.locator("vivarium-player")).output, "right\n");
  assert.equal(await page.locator("section.present vivarium-player").count(), 1);
});

test("threads show their stacks and locks, and the timeline leads to a turn", async (t) => {
  const code = `import threading
lock = threading.Lock()
def work(job):
    with lock:
        print(job)
worker = threading.Thread(target=work, args=["tea"], name="Cook")
with lock:
    worker.start()
    print("started")
worker.join()`;
  const ui = await openPlayground(t, site, { code });
  const list = (name) => ui.page.getByRole("list", { name, exact: true });
  await ui.press("Run");
  await ui.counted();
  const lane = list("Timeline").getByRole("listitem").filter({ hasText: "Cook" }).getByRole("img");
  await lane.click({ position: { x: 1, y: 5 } });
  await eventually(ui.status, "Entering work");
  await ui.step("Next turn");
  await eventually(() => list("Locks").textContent(), "lock: held by MainThread; awaited by Cook");
  assert.equal(await list("Stack of Cook").textContent(), "work line 4job = 'tea'");
  await assertAccessible(ui.page);
  await ui.page.getByRole("checkbox", { name: "Switch anywhere" }).check();
  await ui.page.getByText("switching: instruction").waitFor();
});
