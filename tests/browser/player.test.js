// <vivarium-player> in a course page.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertAccessible, assertKeyboardReachesAll } from "./audit.js";
import { example, hostCourse, reader, SCRIPT, watchedPage } from "./embedding.js";
import { launchChromium } from "./harness.js";
import { eventually } from "./playground.js";

let browser, course;
before(async () => ([browser, course] = await Promise.all([launchChromium(), hostCourse()])));
after(() => browser.close().then(course.close));

async function open(t, body, options) {
  const page = await watchedPage(t, browser, options);
  await page.goto(await course.publish(body));
  return { page, ...reader(page.locator("vivarium-player").first()) };
}

test("one script tag gives a player that opens at its step", async (t) => {
  const ui = await open(t, example('step="2"'));
  await eventually(ui.globals, ["a", "b"]);
  assert.equal(await ui.editor.locator(".cm-current").textContent(), "b.append(3)");
  await ui.editor.click();
  await ui.page.keyboard.type("oops");
  await ui.press("Go to end");
  await eventually(ui.output, "[1, 2, 3]\n");
});

test("captions, inputs, files, set-up code and hidden variables", async (t) => {
  const ui = await open(t, example("PRICES"));
  await eventually(ui.caption, "The loop starts with total at 0.");
  assert.deepEqual(await ui.globals(), ["guests", "total", "item"]);
  await ui.press("Next caption");
  await eventually(ui.caption, "The tea is counted. The cake is next.");
  await ui.press("Next caption");
  await eventually(ui.caption, "Two guests pay 16.");
  assert.equal(await ui.output(), "Guests? 2\n16\n");
  await ui.press("Step back");
  await eventually(ui.caption, "");

  await ui.editor.click();
  await ui.page.keyboard.press("Control+End");
  await ui.page.keyboard.type("\nprint(-total)");
  await ui.page.keyboard.press("Control+Enter");
  await eventually(ui.output, "Guests? 2\n16\n-16\n");
});

test("methods, events and changes of markup", async (t) => {
  const ui = await open(t, example("addEventListener"));
  await eventually(() => ui.page.locator("body > output").textContent(), "Line 3");
  const seen = await ui.player.evaluate(async (player) => {
    const steps = [await player.start(), await player.next(), await player.stepBack()];
    steps.push(await player.run(), await player.seek(1));
    player.setAttribute("step", "3");
    steps.push(await player.start());
    player.textContent = "print(6 * 7)";
    return [steps.map(({ step }) => step), (await player.seek("end")).stdout];
  });
  assert.deepEqual(seen, [[4, 5, 4, 10, 1, 3], "42\n"]);
});

test("a step that is named by its line is found at every size of step", async (t) => {
  const ui = await open(
    t,
    `${SCRIPT}<vivarium-player>for n in 5, 6:\n  x = n + 1</vivarium-player>`,
  );
  for (const size of ["expression", "instruction"]) {
    const { line, frames } = await ui.player.evaluate((player, size) => {
      player.setAttribute("granularity", size);
      return player.seek("line 2 visit 2");
    }, size);
    assert.deepEqual([line, frames[0].variables.map(({ value }) => value.text)], [2, ["6", "6"]]);
    assert.equal((await ui.player.evaluate((player) => player.stepForward())).event, size);
  }
});

test("the diagram can show more, or be left out", async (t) => {
  const player = '<vivarium-player step="end" diagram="atoms">x = [7]</vivarium-player>';
  const ui = await open(t, SCRIPT + player);
  const arrows = () => ui.player.locator(".arrow").count();
  await eventually(arrows, 2);
  await ui.player.evaluate((player) => player.setAttribute("panels", "variables"));
  await eventually(arrows, 0);
  assert.match(await ui.player.getByRole("table").textContent(), /\[7\]/);
});

test("mistakes are named", async (t) => {
  const mistakes = {
    ">if a<b:": /"<b:.*" in its code was read as a tag/,
    'step="second"': /"second" is not a step/,
    'panels="code heap"': /"heap" is not valid in panels/,
    'granularity="word"': /line, expression, instruction/,
    'step="line 1 visit 2"': /does not reach line 1 visit 2/,
  };
  const ui = await open(t, `${SCRIPT}<main></main>`);
  for (const [attribute, message] of Object.entries(mistakes)) {
    const html = `<vivarium-player ${attribute}>x = 1</vivarium-player>`;
    await ui.page.locator("main").evaluate((main, html) => main.setHTMLUnsafe(html), html);
    await eventually(() => ui.player.getByRole("alert").textContent(), message);
  }
});

test("errors in a program or its set-up show as Python's", async (t) => {
  const players = `<vivarium-player step="line 1">x = (</vivarium-player>
    <vivarium-player setup="1 / 0">x = 1</vivarium-player>`;
  const { page } = await open(t, SCRIPT + players);
  const [program, setUp] = (await page.locator("vivarium-player").all()).map(reader);
  await eventually(program.output, /SyntaxError: '\(' was never closed/);
  await eventually(setUp.output, /"__setup__.py", line 1.*ZeroDivisionError/s);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a snippet's program and files arrive whole, and stay text", async (t) => {
  const source = [
    "",
    's = """</pre></script><img src=x onerror=alert(1)> &amp;',
    "",
    '  """',
    'print(s, input(), [open(name, "rb").read() for name in ("a\\".txt", "b", "c")])',
  ].join("\n");
  const maker = await open(t, SCRIPT);
  const snippet = await maker.page.evaluate(
    async ([url, source]) => {
      const files = { 'a".txt': "  x\r\n", b: Uint8Array.of(0, 255), c: "é\r\n\n" };
      const { embedSnippet } = await import(`${url}player.js`);
      return embedSnippet({ source, files, inputs: ['"><b>'], step: Infinity }, url);
    },
    [course.siteUrl, source],
  );
  const ui = await open(t, snippet);
  const files = String.raw`[b'  x\r\n', b'\x00\xff', b'\xc3\xa9\r\n\n']`;
  const printed = `</pre></script><img src=x onerror=alert(1)> &amp;\n\n   "><b> ${files}\n`;
  await eventually(ui.output, `"><b>\n${printed}`);
  assert.equal(await ui.player.evaluate(({ source }) => source), source);
  assert.equal(await ui.page.locator("img, b").count(), 0);
});

test("it works in a sandboxed iframe, where storage is blocked", async (t) => {
  const inner = await course.publish(
    `${SCRIPT}<vivarium-player step="end">import keyword\nprint(keyword.kwlist[0])</vivarium-player>`,
  );
  const { page } = await open(t, `<iframe sandbox="allow-scripts" src="${inner}"></iframe>`);
  const ui = reader(page.frameLocator("iframe").locator("vivarium-player"));
  await eventually(ui.output, "False\n");
  await assert.rejects(
    ui.player.evaluate(() => localStorage.length),
    /sandboxed/,
  );
});

test("30 players share the engine and three Workers, and start only in view", async (t) => {
  const players = Array.from(
    { length: 30 },
    (_, n) => `<vivarium-player step="1">x = ${n}\nprint(x)</vivarium-player>`,
  );
  const page = await watchedPage(t, browser);
  let downloads = 0;
  page.on("request", (request) => (downloads += request.url().endsWith(".wasm")));
  // A Worker that is slow to answer may be replaced, so the bound is on how many live at once.
  await page.addInitScript(() => {
    const alive = new Set();
    window.mostWorkers = 0;
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.mostWorkers = Math.max(window.mostWorkers, alive.add(this).size);
      }
      terminate() {
        alive.delete(this);
        super.terminate();
      }
    };
  });
  await page.goto(await course.publish(SCRIPT + players.join("")));
  const all = page.locator("vivarium-player");
  await eventually(reader(all.first()).step, 1);
  const started = await all.evaluateAll((all) => all.map(({ snapshot }) => !!snapshot));
  assert.ok(started.lastIndexOf(true) < 4);
  await all.last().scrollIntoViewIfNeeded();
  await eventually(reader(all.last()).step, 1);

  const outputs = await all.evaluateAll(async (all) => {
    // One player's endless loop holds up no other, and neither does its removal.
    const endless = all.shift();
    endless.textContent = "while True: pass";
    await endless.start();
    void endless.run();
    await Promise.all(all.map((player) => player.start()));
    endless.remove();
    return Promise.all(all.map(async (player) => (await player.seek("end")).stdout));
  });
  assert.deepEqual(outputs, players.map((_, n) => `${n}\n`).slice(1));
  assert.deepEqual([downloads, await page.evaluate(() => window.mostWorkers)], [1, 3]);
});

test("players go on from their steps when their Worker is held up, or lost", async (t) => {
  const program = "import random\nx = random.random(), input()\nprint(x)\nprint(input())";
  const player = `<vivarium-player inputs='["a", "b"]'>${program}</vivarium-player>`;
  const page = await watchedPage(t, browser);
  await page.addInitScript(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        window.workers.push(this);
      }
    };
  });
  const endless = "<vivarium-player>sum(iter(int, 1))</vivarium-player>";
  await page.goto(await course.publish(SCRIPT + endless + player.repeat(5)));
  const [before, held, lost] = await page.locator("vivarium-player").evaluateAll(async (all) => {
    const [endless, ...others] = all;
    const each = async (move) => (await Promise.all(others.map(move))).map(({ stdout }) => stdout);
    for (const player of all) await player.start();
    const before = await each((player) => player.run());
    await each((player) => player.seek(2));
    void endless.run();
    const held = await each((player) => player.stepForward());
    endless.remove();
    for (const worker of [...window.workers]) {
      worker.dispatchEvent(new ErrorEvent("error"));
      await each((player) => player.start());
    }
    return [before, held, await each((player) => player.stepForward())];
  });
  assert.match(before[0], /^\(0\.\d+, 'a'\)\nb\n$/);
  assert.deepEqual(
    held,
    before.map((text) => text.replace("b\n", "")),
  );
  assert.deepEqual(lost, before);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("styles leak neither in nor out, and panels can be chosen", async (t) => {
  const style = "<style>*{color:red!important;letter-spacing:9px;font-size:40px}</style>";
  const player =
    '<vivarium-player panels="code" text-size="20" theme="dark">x = 1</vivarium-player>';
  const ui = await open(t, `${SCRIPT}${style}<p class="pane">Text</p>${player}`);
  const look = await ui.editor.evaluate((element) => {
    const { color, letterSpacing, fontSize } = getComputedStyle(element);
    return [color, letterSpacing, fontSize];
  });
  assert.deepEqual(look, ["rgb(227, 237, 228)", "normal", "17.5px"]);
  const outside = ui.page.locator("body > p");
  assert.equal(await outside.evaluate((p) => getComputedStyle(p).borderTopWidth), "0px");
  assert.equal(await ui.player.getByRole("button").or(ui.player.getByRole("log")).count(), 0);
});

for (const [theme, width] of [
  ["light", 360],
  ["dark", 900],
]) {
  test(`axe finds no violation, and Tab reaches all, in the ${theme} theme at ${width} px`, async (t) => {
    const body = `<style>html{color-scheme:${theme}}</style><main><h1>Loops</h1>${example("PRICES")}`;
    const ui = await open(t, body, { viewport: { width, height: 900 } });
    await eventually(ui.caption, /loop/);
    await assertAccessible(ui.page);
    await assertKeyboardReachesAll(ui.page);
  });
}
