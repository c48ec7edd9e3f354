// What the playground does when the engine, a download or a link fails it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { packLink } from "../units/packed-link.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground, sharedFragment } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

/** The browser logs each failed download as an error. */
function forgiveDownloads({ faults }) {
  faults.splice(0, Infinity, ...faults.filter((text) => !/Failed to load resource/.test(text)));
}

test("a fault in the engine is called ours, has a link, and leaves a working page", async (t) => {
  // No program is known to panic the engine, so the Worker is made to trap as it prints "éé".
  const prepare = () => {
    const trap = `{
      const { decode } = TextDecoder.prototype;
      TextDecoder.prototype.decode = function (bytes) {
        const text = decode.call(this, bytes);
        if (text.startsWith("éé")) throw new WebAssembly.RuntimeError("unreachable");
        return text;
      };
    }`;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super(options?.type === "text/javascript" ? [trap, ...parts] : parts, options);
      }
    };
  };
  const code = "print(input() * 2)";
  const ui = await openPlayground(t, site, { code, prepare });
  async function run(line) {
    await ui.press("Run");
    await ui.input.fill(line);
    await ui.input.press("Enter");
  }
  await run("é");
  assert.match(await ui.alert(), /Vivarium itself failed.*bug in Vivarium.*unreachable/);
  await eventually(ui.status, "Stopped");
  await ui.press("Get a link that reproduces it");
  const reader = await openPlayground(t, site, { fragment: await sharedFragment(ui) });
  await eventually(reader.output, "é\néé\n");

  await ui.press("Close");
  assert.equal(await ui.source(), code);
  await run("c");
  await eventually(ui.output, "c\ncc\n");
  assert.equal(await ui.page.getByRole("alert").count(), 0);
});

test("a failed download of the library says so, and the next Run tries again", async (t) => {
  const ui = await openPlayground(t, site, { code: "import colorsys\nprint('here')" });
  for (const fail of [
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503 }),
    (route) => route.fulfill({ contentType: "text/html", body: "<p>Sign in to this network" }),
  ]) {
    await ui.page.route(/library\/(?!\w+\.wasm$)/, fail);
    await ui.press("Run");
    await eventually(ui.output, /did not download.*ImportError: could not load colorsys/s);
    await ui.counted();
    await ui.page.unrouteAll();
  }
  await ui.press("Run");
  await eventually(ui.output, "here\n");
  forgiveDownloads(ui);
});

test("a failed download of the engine says so, and the next Run tries again", async (t) => {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  await context.route("**/*.wasm", (route) => route.abort());
  const ui = await openPlayground(t, site, { code: "print('here')", context });
  t.after(() => context.close());
  await ui.press("Run");
  assert.match(await ui.alert(), /could not start. Check the connection/);
  await context.unrouteAll();
  await ui.press("Run");
  await eventually(ui.output, "here\n");
  forgiveDownloads(ui);
});

test("a failed download of the engine's late part is no crash, and loses nothing", async (t) => {
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  await context.route("**/library/*.wasm", (route) => route.abort());
  const ui = await openPlayground(t, site, { code: "kept = 7", context });
  t.after(() => context.close());
  async function enter(entry) {
    await ui.repl.fill(entry);
    await ui.repl.press("Enter");
  }
  await ui.press("Run");
  await ui.counted();
  await enter("import itertools");
  assert.match(await ui.alert(), /^Part of the engine could not be downloaded/);
  await context.unrouteAll();
  await enter("import itertools; kept");
  await eventually(ui.output, ">>> import itertools\n>>> import itertools; kept\n7\n");
  forgiveDownloads(ui);
});

test("a link that unpacks to too much is refused, and the open program stays", async (t) => {
  const ui = await openPlayground(t, site, { code: "kept = 1" });
  await ui.page.goto(site.url + packLink(" ".repeat(50_000_000)));
  assert.match(await ui.alert(), /unpacks to more than 10 MB/);
  assert.equal(await ui.source(), "kept = 1");
});
