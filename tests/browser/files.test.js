// Drafts, examples, and files in tabs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

function pick({ page }, files) {
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  return page.locator("input[type=file]").setInputFiles(chosen);
}

async function downloaded(ui, name) {
  await ui.page.getByRole("tab", { name }).click();
  const waiting = ui.page.waitForEvent("download");
  await ui.choose("File", `Download ${name}`);
  return readFileSync(await (await waiting).path());
}

test("no link, example or second tab overwrites a draft", async (t) => {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  const first = await openPlayground(t, site, { context });
  await first.write("mine = 1");
  const second = await openPlayground(t, site, { context });
  t.after(() => context.close());
  await eventually(second.source, "mine = 1");
  await second.write("other = 2");
  await first.page.reload();
  await eventually(first.source, "mine = 1");

  await first.page.goto(`${site.url}#code=linked`);
  await eventually(first.source, "linked");
  await first.write("linked = 3");
  await first.page.reload();
  await eventually(first.source, "linked = 3");
  await first.choose("Examples", "Closures");
  await eventually(first.source, /make_counter/);
  await first.write("example = 4");

  await first.press("Drafts");
  const titles = await first.page.locator(".draft code").allTextContents();
  assert.deepEqual(titles, ["example = 4", "linked = 3", "other = 2", "mine = 1"]);
  await first.page.getByRole("button", { name: /^mine = 1/ }).click();
  await eventually(first.source, "mine = 1");

  // A draft that another tab deletes is saved again by the tab that has it open.
  await first.page.evaluate(() => localStorage.clear());
  await eventually(
    () => first.page.evaluate(() => /other = 2/.test(Object.values(localStorage))),
    true,
  );
});

test("a draft in the first stored format opens", async (t) => {
  const prepare = () => {
    const files = '[["main.py","old = 1"],["b.bin","/wA=","base64"]]';
    localStorage.setItem("vivarium.draft.1", `{"version":1,"savedAt":1,"files":${files}}`);
  };
  const ui = await openPlayground(t, site, { prepare });
  await eventually(ui.source, "old = 1");
  assert.deepEqual([...(await downloaded(ui, "b.bin"))], [255, 0]);
});

test("full storage is reported in each tab until a save works, and drops no draft", async (t) => {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  const other = await openPlayground(t, site, { context });
  await other.write("kept = 1");
  const ui = await openPlayground(t, site, { context });
  t.after(() => context.close());
  await eventually(ui.source, "kept = 1");
  await ui.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await ui.write("x = 1");
  assert.match(await ui.alert(), /not saved.*full/);
  ui.page.once("dialog", (dialog) => dialog.dismiss());
  await ui.choose("File", "New program");
  assert.equal(await ui.source(), "x = 1");
  const count = ({ page }) => page.evaluate(() => localStorage.length);
  await eventually(() => count(other), await count(ui));
  await other.write(`kept = "${"long ".repeat(50)}"`);
  assert.match(await other.alert(), /not saved.*full/);

  await ui.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (Number(key)) localStorage.removeItem(key);
  });
  await ui.write("x = 2");
  await eventually(() => ui.page.getByRole("alert").count(), 0);
  await ui.press("Drafts");
  assert.deepEqual(await ui.page.locator(".draft code").allTextContents(), ["x = 2", "kept = 1"]);
});

test("blocked storage is reported, and programs still run", async (t) => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("Denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get });
    }
  };
  const ui = await openPlayground(t, site, { prepare });
  await ui.write("print(1)");
  assert.match(await ui.alert(), /not saved.*blocks storage/);
  await ui.press("Run");
  await eventually(ui.output, "1\n");
});

test("a new file can be imported, stepped into and renamed", async (t) => {
  const ui = await openPlayground(t, site, { code: "import helper\nprint(helper.x)" });
  await ui.choose("File", "New file");
  await ui.page.keyboard.type("main.py\n");
  assert.match(await ui.alert(), /already/);
  await ui.page.getByLabel("File name").fill("helper.py");
  await ui.page.keyboard.press("Enter");
  await ui.write("x = 3");
  await ui.step("Step forward");
  assert.equal(await ui.currentLine(), "import helper");
  await ui.step("Step forward");
  assert.equal(await ui.currentLine(), "x = 3");
  await ui.press("Run");
  await eventually(ui.output, "3\n");

  await ui.page.getByRole("tab", { name: "helper.py" }).click();
  await ui.choose("File", "Rename");
  await ui.page.getByLabel("File name").fill("<b>.py");
  await ui.page.keyboard.press("Enter");
  await ui.page.reload();
  await eventually(ui.tabs, ["main.py", "<b>.py"]);
  await ui.page.getByRole("tab", { name: "main.py" }).press("ArrowRight");
  await eventually(ui.source, "x = 3");
});

test("data files arrive byte for byte, and written files get tabs", async (t) => {
  const ui = await openPlayground(t, site);
  const [csv, binary] = ["\ufeffa,é\r\nb\r", [255, 0, 13, 10]];
  const source =
    "\ufeffdata = open('a.csv', 'rb').read() + open('b.bin', 'rb').read()\r\n" +
    "with open('out.bin', 'wb') as f: f.write(data)";
  await pick(ui, { "a.csv": csv, "homework.py": source, "b.bin": binary });
  await eventually(ui.tabs, ["main.py", "a.csv", "b.bin"]);
  await ui.page.getByRole("tab", { name: "a.csv" }).click();
  await ui.press("Run");
  await eventually(ui.tabs, ["main.py", "a.csv", "b.bin", "out.bin written"]);
  const both = Buffer.concat([Buffer.from(csv), Buffer.from(binary)]);
  assert.deepEqual(await downloaded(ui, "out.bin"), both);
  assert.deepEqual(await downloaded(ui, "a.csv"), Buffer.from(csv));
  await ui.step("Go to start");
  await eventually(ui.tabs, ["main.py", "a.csv", "b.bin"]);
});

test("a Python file runs alike however it was saved", async (t) => {
  const lines = ["def größe(n):", '\treturn n + len("""é', '""")', "\f", "print(größe(1))"];
  const clean = `${lines.join("\n")}\n`;
  const ui = await openPlayground(t, site, { code: "" });
  for (const [name, text] of Object.entries({
    clean,
    CRLF: `\ufeff${lines.join("\r\n")}`,
    CR: lines.join("\r"),
    coding: `#!/usr/bin/python\n# -*- coding: utf-8 -*-\n${clean}`,
    latin: Buffer.from(`# coding: latin-1\n${clean}`, "latin1"),
  })) {
    const main = Buffer.concat([text, `\nimport ${name}`].map((part) => Buffer.from(part)));
    await pick(ui, { "main.py": main, [`${name}.py`]: text });
    await ui.page.getByRole("tab", { name: `${name}.py` }).waitFor();
    await ui.press("Run");
    await eventually(ui.status, "Finished");
    assert.equal(await ui.output(), "3\n3\n", name);
  }
});

test("a Python file that is not UTF-8 is refused, and a dropped one opens", async (t) => {
  const ui = await openPlayground(t, site, { code: "kept" });
  for (const encoding of ["latin1", "utf16le"]) {
    await pick(ui, { [`${encoding}.py`]: Buffer.from("print('é')", encoding) });
    await eventually(ui.alert, new RegExp(`${encoding}.py” is not UTF-8`));
  }
  await pick(ui, { "notepad.py": Buffer.from("\ufeff# coding: latin-1\nprint(1)", "utf16le") });
  await eventually(ui.alert, /notepad.py” is not UTF-8/);
  await pick(ui, { "huge.csv": Buffer.alloc(10_000_001) });
  await eventually(ui.alert, /huge.csv” is over the limit of 10 MB/);
  assert.equal(await ui.source(), "kept");
  const dataTransfer = await ui.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["dropped = 1"], "work.py"));
    return transfer;
  });
  await ui.editor.dispatchEvent("drop", { dataTransfer });
  await eventually(ui.source, "dropped = 1");
});

test("every example runs", async (t) => {
  const ui = await openPlayground(t, site, { code: "" });
  await ui.press("Examples");
  const titles = await ui.page.locator(".menu-list > .menu-item").allTextContents();
  await ui.page.keyboard.press("Escape");
  assert.ok(titles.length > 1);
  for (const title of titles) {
    const earlier = await ui.source();
    await ui.choose("Examples", title);
    await eventually(async () => (await ui.source()) === earlier, false);
    await ui.press("Run");
    if ((await ui.source()).includes("input(")) await ui.input.press("Enter");
    await eventually(ui.status, "Finished");
  }
});
