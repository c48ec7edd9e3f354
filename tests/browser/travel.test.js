// The ways of moving through a run, the sizes of step, and the panels.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const SQUARES = `def square(n):
    return n * n

total = 0
for i in range(3):
    total += square(i)
    print("so far", total)
done = True
`;

async function open(t, code, options) {
  const ui = await openPlayground(t, site, { code, ...options });
  const { page } = ui;
  return {
    ...ui,
    reaches: (status) => eventually(ui.status, status),
    global: async (name) => (await ui.tables())[0][1][name],
    async size(label) {
      await page.getByRole("combobox", { name: "Size of each move" }).selectOption({ label });
      await ui.settled();
    },
    gutter: (line) =>
      page.locator(".cm-lineNumbers .cm-gutterElement:visible", { hasText: `${line}` }).click(),
    async run() {
      await ui.press("Run");
      await ui.counted();
    },
    async assertAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    },
  };
}

test("breakpoints follow their lines, and keys go over, out and both ways", async (t) => {
  const ui = await open(t, SQUARES);
  const press = async (key, status) => {
    await ui.page.keyboard.press(key);
    await ui.settled();
    await ui.reaches(status);
  };
  await ui.gutter(2);
  await ui.editor.press("Control+Home");
  await ui.page.keyboard.press("Enter");
  await ui.step("Next breakpoint");
  await ui.reaches("Line 3 is next");
  await press("F8", "Line 3 is next");
  assert.equal(await ui.global("i"), "1");
  await press("Shift+F8", "Line 3 is next");
  assert.equal(await ui.global("i"), "0");
  await press("Shift+F11", "Line 8 is next");
  await ui.gutter(3);
  for (const line of [6, 7, 8]) await press("F10", `Line ${line} is next`);
  await press("Alt+Shift+Period", "Finished");
  await press("Alt+Shift+Comma", "Line 2 is next");
});

test("play stops at a breakpoint and at the end", async (t) => {
  const ui = await open(t, SQUARES);
  await ui.gutter(8);
  await ui.press("Play");
  await ui.page.getByRole("combobox", { name: "Speed" }).selectOption("20");
  await ui.reaches("Line 8 is next");
  await ui.press("Play");
  await ui.reaches("Finished");
  assert.equal(await ui.page.getByRole("button", { name: "Pause" }).count(), 0);
});

test("a variable, a line of output and an error lead to their causes", async (t) => {
  const ui = await open(t, `${SQUARES}square(None)\n`);
  await ui.run();
  await ui.step("Go to the step that failed");
  await ui.reaches("TypeError raised on line 2");
  await ui.page.getByRole("table").first().getByRole("button", { name: /total/ }).click();
  await ui.reaches("Leaving square with 4");
  await ui.page.locator(".console-stdout").click({ position: { x: 20, y: 8 } });
  await ui.reaches("Line 7 is next");
  assert.equal(await ui.global("i"), "0");
});

test("the size of step changes in mid-run, and the source reduces in place", async (t) => {
  const ui = await open(t, "total, price = 10, 4\ndue = total + price * 2\nok = due or fail()\n");
  await ui.run();
  await ui.size("By instruction");
  await ui.stepUntil("Step forward", "LoadName on line 2 is next");
  await ui.size("By line");
  await ui.reaches("Line 2 is next");
  await ui.size("By expression");
  for (const text of ["10 + price * 2", "10 + 4 * 2", "10 + 8", "18"]) {
    await ui.step("Step forward");
    assert.equal(await ui.currentLine(), `due = ${text}`);
  }
  await ui.stepUntil("Step forward", "Got 18 on line 3");
  assert.equal((await ui.editor.locator(".cm-skipped").allTextContents()).join(""), "fail()");
  await ui.assertAccessible();

  await ui.size("By instruction");
  await ui.stepUntil("Step back", "Binary on line 2 is next");
  const stack = ui.page.getByRole("group", { name: "Value stack" }).getByRole("listitem");
  assert.deepEqual(await stack.allTextContents(), ["10", "8"]);
  await ui.assertAccessible();
});

test("the panels load late, and follow the step", async (t) => {
  const ui = await open(t, SQUARES);
  const { page } = ui;
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await ui.run();
  const isPanels = (url) => url.includes("/panels-");
  assert.equal(requests.some(isPanels), false);

  await ui.press("Trace table");
  const rows = page.getByRole("table", { name: "Trace of Global" }).getByRole("row");
  await eventually(() => rows.last().locator("td").allTextContents(), ["8", "5", "2", "True"]);
  assert.equal(requests.some(isPanels), true);
  await ui.assertAccessible();

  await ui.press("Call tree");
  const calls = () =>
    page.getByRole("list", { name: "Calls" }).getByRole("button").allTextContents();
  await eventually(calls, ["square(n=0)", "→ 0", "square(n=1)", "→ 1", "square(n=2)", "→ 4"]);
  await ui.step("square(n=1)");
  await eventually(calls, ["square(n=0)", "→ 0", "square(n=1)"]);
  await ui.assertAccessible();

  await ui.press("Why?");
  await ui.step("Step forward");
  await ui.press("n * n");
  const answer = () => page.locator(".why [aria-live]").textContent();
  await eventually(answer, "int.__mul__ calledn * n → 1");
  const expression = page.getByRole("textbox", { name: "Expression" });
  await page.getByRole("table").first().locator("caption button").click();
  await expression.fill("n");
  await expression.press("Enter");
  await eventually(answer, /built-in names no.*NameError/);
  await ui.assertAccessible();

  await ui.press("Under the hood");
  await ui.press("Syntax tree");
  await page.getByRole("listitem").filter({ hasText: "BinOp" }).hover();
  await eventually(
    async () => (await ui.editor.locator(".cm-pointed").allTextContents()).join(""),
    "n * n",
  );
  await ui.assertAccessible();
});

test("what a step changed is marked however the step is reached", async (t) => {
  const ui = await open(t, "def grow():\n    global b\n    b = 1\na = 1\ngrow()\nc = 2\nd = 3\n");
  const changed = () => ui.page.locator(".frame .changed th").allTextContents();
  await ui.press("Go to end");
  await eventually(changed, ["d"]);
  await ui.press("Step back");
  await eventually(changed, ["c"]);
  await ui.slider.fill("2");
  await eventually(changed, ["a"]);
  await ui.press("Step over");
  await eventually(changed, ["b"]);
});

test("under the hood is linked both ways, in any file", async (t) => {
  const ui = await open(t, "import shapes\n");
  const { page } = ui;
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({
      name: "shapes.py",
      mimeType: "text/x-python",
      buffer: Buffer.from("area = width * 22\n"),
    });
  await page.getByRole("tab", { name: "shapes.py" }).click();
  await ui.press("Under the hood");
  await page.getByRole("listitem").filter({ hasText: "width" }).hover();
  await eventually(() => ui.editor.locator(".cm-pointed").allTextContents(), ["width"]);
  await ui.editor.getByText("22").hover();
  await eventually(
    () => page.locator(".listing [aria-current=true]").allTextContents(),
    ["Number 22"],
  );
});

test("the size of step is readable on a small phone", async (t) => {
  const ui = await open(t, SQUARES, { viewport: { width: 360, height: 740 } });
  await ui.gutter(2);
  await ui.size("By expression");
  const choice = ui.page.getByRole("combobox", { name: "Size of each move" });
  const fits = (select) => {
    const { width, right } = select.getBoundingClientRect();
    select.style.minWidth = "max-content";
    return right <= innerWidth && select.getBoundingClientRect().width === width;
  };
  assert.ok(await choice.evaluate(fits));
});
