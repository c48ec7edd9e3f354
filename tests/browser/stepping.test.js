// Stepping forwards and backwards in the playground.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("a typed recursive function runs, and its tables are right going in and coming back", async (t) => {
  const ui = await openPlayground(t, site);
  await ui.editor.press("ControlOrMeta+a");
  // The editor indents after a colon and dedents on Backspace.
  await ui.page.keyboard.type("def fact(n):\nif n < 2:\nreturn 1\n");
  await ui.page.keyboard.press("Backspace");
  await ui.page.keyboard.type("return n * fact(n - 1)\n");
  await ui.page.keyboard.press("Backspace");
  await ui.page.keyboard.type("answer = fact(3)\nprint(answer)");
  assert.equal(
    await ui.source(),
    "def fact(n):\n    if n < 2:\n        return 1\n    return n * fact(n - 1)\n" +
      "answer = fact(3)\nprint(answer)",
  );

  await ui.press("Run");
  await ui.counted();
  assert.equal(await ui.output(), "6\n");
  const [[caption, globals]] = await ui.tables();
  assert.deepEqual([caption, globals.answer], ["Global", "6"]);

  const calls = async () => (await ui.tables()).slice(1);
  const fact = (n, more) => ["fact", { n, ...more }];
  await ui.stepUntil("Step forward", "Line 3 is next");
  assert.equal(await ui.currentLine(), "        return 1");
  assert.deepEqual(await calls(), [fact("3"), fact("2"), fact("1")]);
  assert.equal(await ui.output(), "");

  await ui.stepUntil("Step forward", "Leaving fact with 2");
  assert.deepEqual(await calls(), [fact("3"), fact("2", { returns: "2" })]);

  await ui.stepUntil("Step back", "Line 4 is next");
  assert.deepEqual(await calls(), [fact("3"), fact("2")]);
  await ui.stepUntil("Step back", "Line 5 is next");
  assert.deepEqual(await ui.tables(), [["Global", { fact: globals.fact }]]);
});

test("stepping back works through checkpoints, and input() in a key= function is asked once", async (t) => {
  // The loops on both sides of the questions are long enough for checkpoints to be taken in them.
  const code = `total = 0
for i in range(1_000_000):
    total += i
def rank(name):
    return int(input(name + "? "))
order = sorted(["ant", "bee"], key=rank)
print(order)
for j in range(1_000_000):
    total -= j
`;
  const ui = await openPlayground(t, site, { code });
  await ui.press("Go to end");
  await eventually(ui.output, "ant? ");
  await ui.input.fill("2");
  await ui.input.press("Enter");
  await eventually(ui.output, "ant? 2\nbee? ");
  await ui.input.fill("1");
  await ui.input.press("Enter");
  await ui.counted();
  const wholeOutput = "ant? 2\nbee? 1\n['bee', 'ant']\n";
  assert.equal(await ui.output(), wholeOutput);

  const globals = async () => (await ui.tables())[0][1];
  await ui.stepUntil("Step back", "Line 9 is next");
  assert.equal((await globals()).j, "999999");
  assert.equal((await globals()).total, "999999");

  await ui.slider.fill("1200000");
  await ui.settled();
  for (let presses = 0; presses < 4; presses++) {
    const { i, total } = await globals();
    const added = Number(i) + ((await ui.status()) === "Line 2 is next" ? 1 : 0);
    assert.ok(Math.abs(added - 600_000) < 10);
    assert.equal(Number(total), (added * (added - 1)) / 2);
    assert.equal(await ui.output(), "");
    await ui.step("Step back");
  }

  await ui.slider.fill("2000000");
  await ui.stepUntil("Step forward", "Leaving rank with 1");
  assert.deepEqual((await ui.tables())[1], ["rank", { name: "'bee'", returns: "1" }]);
  assert.equal(await ui.output(), "ant? 2\nbee? 1\n");
  await ui.stepUntil("Step back", "Line 5 is next");
  assert.equal(await ui.output(), "ant? 2\n");

  await ui.step("Go to end");
  assert.equal(await ui.output(), wholeOutput);
});

test("a typed line is hidden again before the input() that read it", async (t) => {
  const ui = await openPlayground(t, site, { code: "word = input()\nprint(word * 2)\n" });
  await ui.step("Step forward");
  await ui.press("Step forward");
  await ui.input.fill("ab");
  await ui.input.press("Enter");
  await eventually(ui.tables, [["Global", { word: "'ab'" }]]);
  assert.equal(await ui.output(), "ab\n");
  await ui.step("Step back");
  assert.equal(await ui.output(), "");
});

test("the keyboard alone runs and steps", async (t) => {
  const ui = await openPlayground(t, site, { code: "a = 1\nb = 2\nprint(a + b)\n" });
  const { keyboard } = ui.page;
  await ui.editor.press("Control+Enter");
  await ui.counted();
  assert.equal(await ui.output(), "3\n");
  assert.equal(await ui.source(), "a = 1\nb = 2\nprint(a + b)\n");

  await ui.slider.press("Home");
  await ui.settled();
  await keyboard.press("Alt+Period");
  await keyboard.press("Alt+Period");
  await eventually(ui.status, "Line 3 is next");
  await keyboard.press("Alt+Comma");
  await eventually(ui.tables, [["Global", { a: "1" }]]);

  await ui.editor.press("Escape");
  await keyboard.press("Tab");
  assert.equal(await ui.page.locator(":focus").getAttribute("aria-label"), "Output");
});

test("after an edit, stepping starts the new program", async (t) => {
  const ui = await openPlayground(t, site, { code: "a = 1\nb = 2\n" });
  await ui.stepUntil("Step forward", "Line 2 is next");
  await ui.editor.fill("c = 3\nd = 4\n");
  await eventually(ui.status, "Edited since it ran");
  assert.equal(await ui.editor.locator(".cm-current").count(), 0);
  await ui.stepUntil("Step forward", "Line 2 is next");
  assert.deepEqual(await ui.tables(), [["Global", { c: "3" }]]);
});
