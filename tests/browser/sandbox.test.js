// What a stranger's link cannot do: become markup, or reach anything outside its program.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { packLink } from "../units/packed-link.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site, outsider;
let requests = 0;
before(async () => {
  site = await openSite();
  outsider = createServer((_, response) => response.end(String(++requests)));
  await once(outsider.listen(0, "127.0.0.1"), "listening");
});
after(() => site.close().then(() => outsider.close()));

test("all that a link holds and its program makes stays text", async (t) => {
  const tag = `"'><img class=stray src=x>`;
  const source = `# ${tag}
tag = input()
open(tag + ".out", "w").write(tag)
def call(value):
    raise type(tag, (Exception,), {tag: value})(tag)
call.__code__ = call.__code__.replace(co_name=tag)
globals()[tag] = {tag: [tag]}
print(tag)
call(tag)`;
  const link = {
    files: [
      ["main.py", source],
      [tag, tag],
    ],
    view: { diagram: [tag], breakpoints: [[tag, 1]] },
    run: { step: "end", input: [tag] },
  };
  const ui = await openPlayground(t, site, { fragment: packLink(JSON.stringify(link)) });
  const { page } = ui;
  async function assertText(where) {
    await eventually(async () => (await where.textContent()).includes(tag.slice(2)), true);
    assert.equal(await page.locator(".stray").count(), 0);
  }
  await eventually(ui.tabs, ["main.py", tag, `${tag}.out written`]);
  for (const where of [".console", ".status", ".memory-view"])
    await assertText(page.locator(where));
  for (const panel of ["Call tree", "Trace table"]) {
    await ui.press(panel);
    await assertText(page.locator(".inspector"));
  }
  await ui.press("Share");
  await assertText(page.getByRole("dialog"));
  await ui.press("Close");
  await ui.write(tag);
  await ui.press("Drafts");
  await assertText(page.locator(".draft"));
  await page.goto(site.url + packLink(JSON.stringify({ ...link, rules: { [tag]: tag } })));
  await assertText(page.getByRole("alert"));
});

test("the policy stops inline script, eval, styles and other origins", async (t) => {
  const ui = await openPlayground(t, site);
  await ui.page.evaluate((address) => {
    window.refused = new Set();
    addEventListener("securitypolicyviolation", (event) =>
      window.refused.add(event.effectiveDirective),
    );
    const add = (name, fields) =>
      document.body.append(Object.assign(document.createElement(name), fields));
    add("script", { text: "window.ran = true" });
    add("style", { textContent: "body { display: none }" });
    add("img", { src: address });
    add("iframe", { src: address });
    setTimeout("window.ran = true");
    fetch(address).catch(() => undefined);
  }, `http://127.0.0.1:${outsider.address().port}/`);
  await eventually(
    () => ui.page.evaluate(() => [...window.refused].sort().join(" ")),
    "connect-src frame-src img-src script-src script-src-elem style-src-elem",
  );
  assert.deepEqual([await ui.page.evaluate(() => window.ran), requests], [undefined, 0]);
  // Each refusal is logged as an error.
  await ui.page.close();
  ui.faults.length = 0;
});

test("a program reaches no server, no page and no draft", async (t) => {
  const code = `import importlib.util, os, socket
try:
    socket.create_connection(("127.0.0.1", ${outsider.address().port}))
except OSError as error:
    print(type(error).__name__)
print([name for name in ("js", "browser", "ctypes", "webbrowser") if importlib.util.find_spec(name)])
for folder, folders, files in os.walk("/"):
    folders[:] = [name for name in folders if name != "usr"]
    for name in files:
        print(os.path.join(folder, name))
print("secret" in str(os.environ))`;
  const ui = await openPlayground(t, site);
  await ui.write("secret = 1");
  await ui.page.goto(`${site.url}#code=${encodeURIComponent(code)}`);
  await eventually(ui.source, /^import/);
  await ui.press("Run");
  await eventually(ui.status, "Finished");
  const found = ["ConnectionRefusedError", "[]", "/home/learner/main.py", "/dev/null", "False", ""];
  assert.deepEqual((await ui.output()).split("\n").sort(), found.sort());
});
