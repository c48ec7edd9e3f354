// The playground's REPL.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

async function openRepl(t, options) {
  const ui = await openPlayground(t, site, options);
  const { keyboard } = ui.page;
  return {
    ...ui,
    keyboard,
    field: async () => (await ui.repl.locator(".cm-line").allTextContents()).join("\n"),
    async type(text) {
      await ui.repl.focus();
      await keyboard.type(text);
    },
  };
}

test("entries span lines, indent themselves, bind _ and fill the table", async (t) => {
  const ui = await openRepl(t);
  await ui.type("def twice(n):\nreturn 2 * n\n\nx = twice(\n21)\nx\n_ + 1\n");
  await eventually(ui.output, /^>>> def twice\(n\):\n\.\.\. {5}return 2 \* n\n.*\n42\n.*\n43\n$/s);
  assert.equal((await ui.tables())[0][1].x, "42");
  await ui.type("1 / 0\n");
  await eventually(ui.output, /divides by zero.*ZeroDivisionError/s);
});

test("after Run it has the program's globals, and in mid-run it changes nothing", async (t) => {
  const ui = await openRepl(t, { code: "x = 5\nprint('ran')\nx = 6\n" });
  await ui.press("Run");
  await ui.type("x * 7\n");
  await eventually(ui.output, "ran\n>>> x * 7\n42\n");
  await ui.step("Step back");
  await ui.type("x = 0; x\nx\n");
  await eventually(ui.output, /\n0\nTried on a copy.*>>> x\n5\n/s);
  await ui.press("Run");
  await eventually(ui.output, "ran\n");
});

test("Ctrl+C keeps the variables, Ctrl+L clears, and history survives a reload", async (t) => {
  const ui = await openRepl(t);
  await ui.type("n = 7\nwhile True: print('go')\n\n");
  await eventually(ui.output, /go\ngo/);
  await ui.keyboard.press("Control+c");
  await eventually(ui.output, /KeyboardInterrupt\n$/);
  await ui.keyboard.press("Control+l");
  await ui.type("n\n");
  await eventually(ui.output, ">>> n\n7\n");
  await ui.page.reload();
  for (const key of ["ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown"]) await ui.repl.press(key);
  assert.equal(await ui.field(), "while True: print('go')");
});

test("Tab completes from live objects, and changes nothing", async (t) => {
  const ui = await openRepl(t);
  await ui.type("lizards = ['a']\n3\nliz");
  await ui.keyboard.press("Tab");
  await eventually(ui.field, "lizards");
  await ui.type(".pop().st");
  await ui.keyboard.press("Tab");
  await ui.page.getByText("startswith  strip").waitFor();
  await ui.keyboard.press("Control+c");
  await ui.type("lizards, _\n");
  await eventually(ui.output, /\(\['a'\], 3\)\n$/);
});

test("help asks what to describe, exit stays, and clear clears", async (t) => {
  const ui = await openRepl(t);
  await ui.type("help\n");
  for (const line of ["len", "quit"]) {
    await ui.input.fill(line);
    await ui.input.press("Enter");
  }
  await eventually(ui.output, /help> len\nHelp on built-in function len.*leaving help/s);
  await ui.type("clear\nexit()\n");
  await eventually(ui.output, /^>>> exit\(\)\nThe REPL stays open/);
});

test("a pasted transcript or block runs, and an entry can ask for input", async (t) => {
  const ui = await openRepl(t);
  await ui.repl.fill(">>> def f():\n...     return 8\n...\n>>> f()\nstale");
  await ui.type("\n");
  await eventually(ui.output, />>> f\(\)\n8\n$/);
  await ui.repl.fill("  def g():\n      a = 1\n\n      return a\n  g() + f()");
  await ui.type("\n");
  await eventually(ui.output, /\n9\n$/);
  await ui.type("input('Who? ')\n");
  await ui.input.fill("Ada");
  await ui.input.press("Enter");
  await eventually(ui.output, /Who\? Ada\n'Ada'\n$/);
  await ui.keyboard.type("f()\n");
  await eventually(ui.output, /\n8\n$/);
  await ui.type("input()\n");
  await ui.input.press("Control+c");
  await eventually(ui.output, /KeyboardInterrupt\n$/);
});

test("an entry can be stepped through, into a function from an earlier one", async (t) => {
  const ui = await openRepl(t);
  await ui.type("def f(n):\nreturn n + 1\n\n1\n");
  await eventually(ui.output, /\n1\n$/);
  await ui.settled();
  await ui.type("y = f(1)");
  await ui.keyboard.press("Alt+Enter");
  await eventually(ui.tabs, ["main.py", "REPL entry"]);
  await eventually(ui.currentLine, "y = f(1)");
  await ui.step("Step forward");
  await ui.step("Step forward");
  assert.equal(await ui.currentLine(), "    return n + 1");
  assert.deepEqual((await ui.tables())[1], ["f", { n: "1" }]);
  await ui.step("Go to end");
  await ui.type("y\n");
  await eventually(ui.output, />>> y = f\(1\)\n>>> y\n2\n$/);
  await ui.settled();
  await ui.page.getByRole("button", { name: "Repeat in steps" }).last().click();
  await eventually(ui.currentLine, "y");
  await ui.step("Go to end");
  assert.match(await ui.output(), />>> y\n2\n>>> y\n2\n$/);
});
