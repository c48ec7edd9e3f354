// axe-core and the layout, in each theme and at each width.
import { after, before, test } from "node:test";
import { assertAccessible, assertKeyboardReachesAll } from "./audit.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

const code = `def half(text):
    # Fails on zero.
    return 1 / int(text)

print(half("2"), "wide " * 40)
half(input("Number? "))
`;

let site;
before(async () => (site = await openSite()));
after(() => site.close());

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 360]) {
    test(`no violations in the ${colorScheme} theme at ${width} px`, async (t) => {
      const viewport = { width, height: 800 };
      const ui = await openPlayground(t, site, { code, colorScheme, viewport });
      await assertAccessible(ui.page, "on opening");

      await ui.stepUntil("Step forward", "Leaving half with 0.5");
      await assertAccessible(ui.page, "in a call");

      await ui.press("Run");
      await ui.input.fill("0");
      await assertAccessible(ui.page, "at a question");

      await ui.input.press("Enter");
      await ui.counted();
      await assertAccessible(ui.page, "after an error");

      await ui.choose("File", "New file");
      await assertAccessible(ui.page, "in a menu");
      await ui.page.keyboard.type("helper.py\n");
      await ui.repl.pressSequentially("half('4')\nhalf.__n");
      await ui.page.getByText("0.25").waitFor();
      await ui.repl.press("Tab");
      await ui.page.getByText("__name__").waitFor();
      await ui.press("Drafts");
      await assertAccessible(ui.page, "with tabs, the REPL and the drafts");

      await ui.press("Share");
      await ui.page.getByRole("dialog").waitFor();
      await assertAccessible(ui.page, "in the Share dialog");
    });
  }
}

const DRAWING = `import threading, turtle
from picture import Picture
Picture(4, 3, "red").show()
lock = threading.Lock()
def work(sides):
    with lock:
        print(sides)
worker = threading.Thread(target=work, args=[[3, 4]])
with lock:
    worker.start()
    turtle.speed(0)
    turtle.forward(50)
worker.join()
`;

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
]) {
  test(`every panel passes, and Tab reaches all: ${colorScheme} at ${width} px`, async (t) => {
    const viewport = { width, height: 800 };
    const ui = await openPlayground(t, site, { code: DRAWING, colorScheme, viewport });
    await ui.editor.press("Control+End");
    for (let line = 14; line > 7; line--) await ui.page.keyboard.press("ArrowUp");
    await ui.page.keyboard.press("F9");
    await ui.page.keyboard.press("F8");
    await eventually(ui.status, "Line 7 is next");
    await ui.page.getByRole("list", { name: "Timeline" }).waitFor();
    await ui.page.getByRole("img", { name: /^Turtle drawing/ }).waitFor();
    for (const [panel, content] of Object.entries({
      "Why?": "[aria-label=Expression]",
      "Call tree": "[aria-label=Calls] button",
      "Trace table": "table",
      "Under the hood": "li",
    })) {
      await ui.page.getByRole("button", { name: panel, exact: true }).press("Enter");
      await ui.page.locator(".inspector").locator(content).first().waitFor();
      await assertAccessible(ui.page, panel);
    }
    await assertKeyboardReachesAll(ui.page);
  });
}
