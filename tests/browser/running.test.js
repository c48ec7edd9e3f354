// Running, stopping, output and errors in the playground.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, test } from "node:test";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

test("the opening example runs, served from a sub-path", async (t) => {
  assert.notEqual(new URL(site.url).pathname, "/");
  const ui = await openPlayground(t, site);
  await ui.press("Run");
  await eventually(ui.output, "day 1 ~~~:>\nday 2 ~~~~~:>\nday 3 ~~~~~~~:>\n");
});

test("the server that npm start ends in serves a page that runs a program", async (t) => {
  const env = { ...process.env, NO_COLOR: "1" };
  const server = spawn("npm", ["run", "serve"], { cwd: root, env, detached: true });
  t.after(() => process.kill(-server.pid));
  let printed = "";
  server.stdout.on("data", (text) => (printed += text));
  const address = /http:\/\/localhost:\d+\//;
  await eventually(() => printed, address);

  const ui = await openPlayground(t, site, { url: address.exec(printed)[0], code: "print(6 * 7)" });
  await ui.press("Run");
  await eventually(ui.output, "42\n");
});

test("typing over all of a long program replaces it, and a bracket wraps a selection", async (t) => {
  const ui = await openPlayground(t, site, { code: "x = 1\n".repeat(2000) });
  await ui.editor.press("ControlOrMeta+a");
  await ui.page.keyboard.type("y");
  await ui.editor.press("ControlOrMeta+a");
  await ui.page.keyboard.type("(");
  assert.equal(await ui.source(), "(y)");

  // Dictation and other aids select and insert in one go, before the editor sees the selection.
  for (let count = 0; count < 10; count++) {
    await ui.editor.press("Shift+ArrowLeft");
    await ui.editor.fill(`print(${count})`);
    assert.equal(await ui.source(), `print(${count})`);
  }
});

test("Stop ends an endless loop, and the next run works", async (t) => {
  const ui = await openPlayground(t, site, { code: 'print("in", flush=True)\nwhile True: pass\n' });
  await ui.press("Run");
  await eventually(ui.output, /in/);
  await ui.press("Stop");
  await eventually(ui.status, "Stopped");

  await ui.editor.fill("print(6 * 7)");
  await ui.press("Run");
  await eventually(ui.output, "42\n");
});

test("Stop withdraws a question", async (t) => {
  const ui = await openPlayground(t, site, { code: 'input("Name? ")\nprint("after")\n' });
  await ui.press("Run");
  await ui.input.waitFor();
  await ui.press("Stop");
  await eventually(ui.status, "Stopped");
  assert.equal(await ui.input.count(), 0);
  assert.equal(await ui.output(), "Name? ");
});

test("Control+D is end of file", async (t) => {
  const ui = await openPlayground(t, site, { code: "input()\n" });
  await ui.press("Run");
  await ui.input.press("Control+d");
  await eventually(ui.status, "EOFError on line 1");
});

test("endless output is bounded, and says what is left out", async (t) => {
  const code = 'n = 0\nwhile True:\n    print("line", n)\n    n += 1\n';
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await eventually(ui.output, /line \d{6,}\n/);
  assert.ok((await ui.output()).length < 6000, "a busy program's output is redrawn in part");
  await ui.repl.fill("still typing");
  assert.equal(await ui.repl.textContent(), "still typing");
  await ui.press("Stop");
  await eventually(ui.status, "Stopped");

  const output = await ui.output();
  assert.ok(output.length < 1_001_000);
  assert.match(output, /^[\d,]+ earlier characters are left outline \d+\n/);
  const numbers = output.match(/(?<=line )\d+(?=\n)/g).map(Number);
  assert.ok(numbers.length > 1000);
  assert.ok(numbers.every((number, index) => number === numbers[0] + index));
});

test("100,000 lines are all shown, and a huge traceback is abridged", async (t) => {
  const code = "for n in range(100_000): print(n)\nraise ValueError('x' * 3_000_000)";
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await eventually(ui.status, "ValueError on line 2");
  const output = await ui.output();
  assert.ok(output.includes(Array.from({ length: 100_000 }, (_, n) => `${n}\n`).join("")));
  assert.match(output.slice(-5000), /ValueError: x+ \[2,996,012 characters are left out\] x+\n$/);
  assert.ok(output.length < 600_000);
});

test("an error is underlined at its span and shown with one traceback", async (t) => {
  const code = 'print("before")\nsizes = ["🐍", 1 / 0, 3]\n';
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await ui.counted();
  assert.equal(await ui.status(), "ZeroDivisionError on line 2");
  assert.equal((await ui.editor.locator(".cm-error-span").allTextContents()).join(""), "1 / 0");
  const output = await ui.output();
  assert.match(output, /^before\n.*Traceback .*\nZeroDivisionError: division by zero\n$/s);
  assert.equal(output.match(/Traceback/g).length, 1);
});

for (const button of ["Run", "Step forward"]) {
  test(`${button} reports a syntax error`, async (t) => {
    const ui = await openPlayground(t, site, { code: "x = 1\nif x\n    pass\n" });
    await ui.press(button);
    await eventually(ui.status, "SyntaxError on line 2");
    assert.match(await ui.output(), /SyntaxError: expected ':'/);
    assert.notEqual(await ui.editor.locator(".cm-error-span").count(), 0);
  });
}

test("output, values and errors stay text", async (t) => {
  const markup = "<img src=x><b>bold</b>";
  const code = `text = "${markup}"\nprint(text)\nraise ValueError(text)\n`;
  const ui = await openPlayground(t, site, { code });
  await ui.press("Run");
  await ui.counted();
  assert.ok((await ui.output()).startsWith(markup));
  assert.deepEqual(await ui.tables(), [["Global", { text: `'${markup}'` }]]);
  assert.equal(await ui.page.locator("main img, main b").count(), 0);
});

test("a new #code= link replaces the program, and undo brings the old one back", async (t) => {
  const ui = await openPlayground(t, site, { code: "print('a & b', 'é')" });
  await ui.press("Run");
  await eventually(ui.output, "a & b é\n");

  await ui.page.goto(`${site.url}#code=print(1+1)`);
  await eventually(ui.source, "print(1+1)");
  await ui.press("Run");
  await eventually(ui.output, "2\n");
  await ui.editor.press("ControlOrMeta+z");
  assert.equal(await ui.source(), "print('a & b', 'é')");
});

test("a damaged link says so", async (t) => {
  const ui = await openPlayground(t, site);
  await ui.page.goto(`${site.url}#code=print(%22%C3`);
  assert.match(await ui.page.getByRole("alert").textContent(), /damaged/);
});
