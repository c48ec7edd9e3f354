// Drives the playground as a user does, by the accessible names of its controls.
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

// Long enough for a slow machine; it only turns a hang into a failure.
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 150_000);

/** Waits until `read()` gives the expected value, or text that matches the expected pattern. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const actual = await read();
    try {
      return check(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(20);
  }
}

/**
 * Opens the playground for the test `t`, which fails if the page throws, breaks its
 * Content-Security-Policy, or asks for anything that is missing or outside its own folder.
 * Pages in one `context` share their storage. `prepare` runs in the page before its scripts.
 */
export async function openPlayground(
  t,
  site,
  { code, url = site.url, fragment = "", context, prepare, ...pageOptions } = {},
) {
  const page = await (context
    ? context.newPage()
    : site.browser.newPage({ serviceWorkers: "block", ...pageOptions }));
  if (prepare) await page.addInitScript(prepare);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const address = request.url();
    if (!address.startsWith(url) && !address.startsWith("blob:")) faults.push(address);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(code === undefined ? url + fragment : `${url}#code=${encodeURIComponent(code)}`);

  const byName = (role, name) => page.getByRole(role, { name, exact: true });
  const editor = byName("textbox", "Code");
  const slider = byName("slider", "Step");
  const settled = () => page.getByRole("button", { name: "Stop", disabled: true }).waitFor();
  const ui = {
    page,
    faults,
    editor,
    slider,
    settled,
    repl: byName("textbox", "REPL"),
    alert: () => page.getByRole("alert").textContent(),
    tabs: () => page.getByRole("tab").allTextContents(),
    input: byName("textbox", "Input"),
    press: (name) => byName("button", name).click(),
    source: async () => (await editor.locator(".cm-line").allTextContents()).join("\n"),
    currentLine: () => editor.locator(".cm-current").textContent(),
    output: () => byName("log", "Output").textContent(),
    status: () => page.getByRole("status").textContent(),

    /** Each table as `[caption, { name: value }]`. */
    tables: () =>
      page.getByRole("table").evaluateAll((tables) =>
        tables.map(({ caption, rows }) => {
          const pairs = [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent));
          return [
            caption.textContent,
            Object.fromEntries(pairs.filter(({ length }) => length > 1)),
          ];
        }),
      ),

    /** Replaces the text of the file on show. */
    async write(text) {
      await editor.press("ControlOrMeta+a");
      await page.keyboard.insertText(text);
    },

    async choose(menu, item) {
      await ui.press(menu);
      await page.locator(".menu-item:not([aria-expanded])", { hasText: item }).click();
    },

    /** Presses a button that steps, and waits for the new step. */
    async step(name) {
      await ui.press(name);
      await settled();
    },

    /** Presses a button that steps until the status line reads `status`. */
    async stepUntil(name, status) {
      for (let presses = 0; presses < 100; presses++) {
        await ui.step(name);
        if ((await ui.status()) === status) return;
      }
      assert.fail(`"${name}" never led to "${status}"`);
    },

    /** Waits until a run has ended and its steps are counted. */
    counted: () => eventually(() => slider.getAttribute("aria-valuetext"), / of /),
  };
  return ui;
}

/** The fragment of the link in the open Share dialog. */
export async function sharedFragment({ page }) {
  return new URL(await page.getByRole("textbox", { name: "Link" }).inputValue()).hash;
}
