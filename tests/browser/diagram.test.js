// The heap diagram: its shapes, its geometry, its switches and its exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { assertTidy, readDiagram } from "./diagram.js";
import { openSite } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

const open = (t, code, options) =>
  openPlayground(t, site, { code, reducedMotion: "reduce", ...options });

async function openAtEnd(t, code, options) {
  const ui = await open(t, code, options);
  await ui.step("Go to end");
  return ui;
}

const turnOn = ({ page }, name) => page.getByRole("checkbox", { name }).check();

const NODE = `class Node:
    def __init__(self, value, **links):
        self.value = value
        for name in links: setattr(self, name, links[name])
`;

/** A program whose lines each make an object of some shape, or redirect a reference. */
function randomProgram(seed, lines) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = (choices) => choices[below(choices.length)];
  const names = ["a", "b", "cc", "a_rather_long_name_for_a_variable", "e", "f", "g", "h"];
  const atom = () =>
    pick(["None", "7", "-0.25", "'oak'", "3 ** 90", "'wide text ' * 50", "'木の葉'"]);
  const any = () => (below(3) ? pick(names) : atom());
  const some = (make) => Array.from({ length: below(5) }, make).join(", ");
  const makers = [
    () => `[${some(any)}]`,
    () => `[${some(atom)}]`,
    () => `list(range(${below(40)}))`,
    () => `[[0] * ${below(6)}, [100] * 3, [${some(atom)}]]`,
    () => `{${some(() => `${pick([atom(), "(1, 2)", "Node(0)"])}: ${any()}`)}}`,
    () => `{${some(atom)}}`,
    () => `Node(${any()}, next=Node(2, next=${any()}, prev=${any()}))`,
    () => `Fork(${any()}, left=Fork(1, left=${any()}, right=None), right=${any()})`,
    () => `(lambda held: lambda x=${any()}: held)(${any()})`,
    () => `(item for item in [${some(any)}])`,
    () => `Node(${any()}).__init__`,
  ];
  const line = () =>
    below(5)
      ? `${pick(names)} = ${pick(makers)()}`
      : `knot[${below(3)}] = ${pick([...names, "knot"])}`;
  return `${NODE}class Fork(Node): pass\nknot = [0, 0, 0]\n${names.join(" = ")} = 0\n${Array.from({ length: lines }, line).join("\n")}\n`;
}

for (const [seed, width, switches] of [
  [1, 1400, []],
  [2, 360, []],
  [3, 1000, ["All as objects", "Reference counts"]],
  [4, 1400, ["Types"]],
]) {
  test(`boxes never overlap and arrows miss them: seed ${seed} at ${width} px`, async (t) => {
    const ui = await openAtEnd(t, randomProgram(seed, 30), { viewport: { width, height: 900 } });
    for (const name of switches) await turnOn(ui, name);
    assert.ok((await readDiagram(ui)).arrows.length > 15);
    const steps = Number(await ui.slider.inputValue());
    for (let step = 0; step <= steps; step += 9) {
      await ui.slider.fill(String(step));
      await ui.settled();
      await assertTidy(ui, `at step ${step}`);
    }
  });
}

test("arrows stay true when the page is scaled or printed", async (t) => {
  const ui = await openAtEnd(t, randomProgram(5, 20));
  await ui.page.evaluate(() => (document.body.style.transform = "scale(0.6)"));
  await ui.step("Step back");
  await assertTidy(ui, "scaled");
  await ui.page.emulateMedia({ media: "print" });
  await assertTidy(ui, "printed");
});

test("a linked list, a tree and a grid have their shapes", async (t) => {
  const code = `${NODE}class Fork(Node): pass
tail = Node(3, next=None)
head = Node(1, next=Node(2, next=tail))
leaf = lambda value: Fork(value, left=None, right=None)
tree = Fork(2, left=leaf(1), right=Fork(3, left=None, right=leaf(4)))
row = [100, 2]
grid = [[1, 2], row]
`;
  const ui = await openAtEnd(t, code, { viewport: { width: 1600, height: 900 } });
  const { named } = await readDiagram(ui);
  const [head, tail, tree, grid] = ["head", "tail", "tree", "grid"].map((name) => named(name));
  const middle = head.follow("next");
  assert.equal(middle.follow("next"), tail);
  assert.ok(head.y === middle.y && middle.y === tail.y && head.x < middle.x && middle.x < tail.x);

  const [left, right] = [tree.follow("left"), tree.follow("right")];
  assert.ok(left.y === right.y && left.y > tree.y && left.x < tree.x && tree.x < right.x);
  assert.ok(right.follow("right").x > right.x);

  assert.equal(grid.follow("1"), named("row"));
  const columns = (box) =>
    ui.page
      .locator(`.box[data-ref="${box.ref}"] .box-value`)
      .evaluateAll((texts) => texts.map((text) => text.getAttribute("x")));
  assert.equal(grid.follow("0").x, named("row").x);
  assert.deepEqual(await columns(grid.follow("0")), await columns(named("row")));
});

test("boxes stay put, and only what a step changed is marked", async (t) => {
  const ui = await open(t, "a = [1, 2]\nb = [3]\nc = b\ndel a\nb[0] = 4\nd = [5]\n");
  await ui.stepUntil("Step forward", "Line 3 is next");
  const { x, y } = (await readDiagram(ui)).named("b");
  const changedNames = () => ui.page.locator(".frame .changed th").allTextContents();
  for (const [names, marks] of [
    [["c"], 0],
    [[], 0],
    [[], 1],
    [["d"], 0],
  ]) {
    await ui.step("Step forward");
    const { named } = await readDiagram(ui);
    assert.equal(named("c"), named("b"));
    assert.deepEqual(
      [named("b").x, named("b").y, named("b").marks, named("b").changed],
      [x, y, marks, false],
    );
    assert.deepEqual(await changedNames(), names);
  }
  assert.ok((await readDiagram(ui)).named("d").changed);
});

test("a box glides to a new place, unless motion is reduced", async (t) => {
  const ui = await openAtEnd(t, "a = [1]\n");
  const glides = () =>
    ui.page.locator(".box").evaluate((box) => getComputedStyle(box).transitionDuration !== "0s");
  assert.equal(await glides(), false);
  await ui.page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await glides(), true);
});

test("pointing at a box picks out its arrows", async (t) => {
  const ui = await openAtEnd(t, "a = b = [1]\nc = {2}\n");
  await ui.page.locator(".box-sequence").hover();
  const traced = () =>
    ui.page
      .locator(".arrow.traced")
      .evaluateAll((arrows) => arrows.map(({ dataset }) => dataset.name).sort());
  await eventually(traced, ["a", "b"]);
});

test("a cell names the function that made it, which need not be the nearest", async (t) => {
  const code = `def outer():
    far = 1
    def middle():
        near = 2
        return lambda: far + near
    return middle()
f = outer()
`;
  const ui = await open(t, code);
  await ui.stepUntil("Step forward", "Line 5 is next");
  const inside = await readDiagram(ui);
  assert.equal(inside.named("far", 1), inside.named("far", 2));
  await ui.step("Go to end");
  const f = (await readDiagram(ui)).named("f");
  assert.deepEqual(
    [f.follow("far").notes, f.follow("near").notes],
    [["from outer"], ["from middle"]],
  );
});

test("classes show their bases, and a bound method its two parts", async (t) => {
  const code = "class A:\n    def f(self): pass\nclass B(A): pass\nb = B()\nm = b.f\n";
  const ui = await openAtEnd(t, code);
  const { named } = await readDiagram(ui);
  assert.equal(named("B").follow("inherits"), named("A"));
  assert.equal(named("m").follow("__self__"), named("b"));
  assert.equal(named("m").follow("__func__"), named("A").follow("f"));
});

test("the switches show atoms as objects, reference counts and types", async (t) => {
  const code = `class Pet: pass
pet = Pet()
pets = [pet, pet]
one = "".join(["o", "ak"])
same = one
equal = "".join(["oa", "k"])
`;
  const ui = await openAtEnd(t, code);
  for (const name of ["All as objects", "Reference counts", "Types"]) await turnOn(ui, name);
  const { named } = await readDiagram(ui);
  assert.equal(named("one"), named("same"));
  assert.notEqual(named("one"), named("equal"));
  assert.deepEqual(named("equal").values, ["'oak'"]);
  assert.deepEqual([named("pet").notes, named("pets").notes], [["3 refs"], ["2 items, 1 ref"]]);
  assert.equal(named("pet").follow(), named("Pet"));
  assert.equal(named("one").follow().title, "class str");
});

test("a long text shows its start, and the rest on request", async (t) => {
  const ui = await openAtEnd(t, "held = [7 ** 1000]\n");
  const digits = async () => (await readDiagram(ui)).named("held").values.join("");
  const [start, whole] = [await digits(), String(7n ** 1000n)];
  assert.ok(whole.startsWith(start));
  await ui.press(`Show ${whole.length - start.length} more characters of 0`);
  await eventually(digits, whole);
});

test("a structure too large for a snapshot is drawn as far as it goes, and opens further", async (t) => {
  const ui = await openAtEnd(
    t,
    `${NODE}head = None\nfor n in range(2000): head = Node(n, next=head)\n`,
  );
  const count = () => ui.page.locator(".box-instance").count();
  const drawn = await count();
  assert.ok(drawn > 490 && drawn <= 500);
  await ui.press("Show more of Node: 2 left out");
  await eventually(async () => (await count()) > drawn + 400, true);
});

test("the diagram has a text equivalent, and axe-core finds no fault in it", async (t) => {
  const ui = await openAtEnd(t, "a = b = [1, {'k': None}]\nlong = list(range(30))\n");
  const passages = await ui.page
    .getByRole("list", { name: "Objects" })
    .getByRole("listitem")
    .allTextContents();
  assert.equal(
    passages[0],
    "Object 1: list, 2 items. Reached by a in Global and b in Global. 0 is 1. 1 points to object 3, dict.",
  );
  assert.match(passages[1], /19 is 19\. 10 more left out\.$/);
  assert.equal(passages[2], "Object 3: dict, 1 item. 'k' is None.");
  await ui.page.evaluate(axe.source);
  const { violations } = await ui.page.evaluate(() => globalThis.axe.run(".memory-view"));
  assert.deepEqual(violations, []);
});

test("the diagram is saved as SVG, with its text as text, and as PNG", async (t) => {
  const text = "</text><script>&amp;  é";
  const ui = await openAtEnd(
    t,
    `${NODE}word = '${text}'\nnode = Node(word)\nsetattr(node, "\\0", 1)\n`,
  );
  async function save(format) {
    const [download] = await Promise.all([
      ui.page.waitForEvent("download"),
      ui.press(`Save ${format}`),
    ]);
    return readFileSync(await download.path());
  }
  const [svg, png] = [await save("SVG"), await save("PNG")];
  const blank = await site.openBlank();
  t.after(() => blank.close());
  const found = await blank.evaluate(
    async ([markup, bytes]) => {
      const file = new DOMParser().parseFromString(markup, "image/svg+xml");
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      canvas.drawImage(bitmap, 0, 0);
      return {
        strays: file.querySelectorAll("parsererror, script").length,
        texts: [...file.querySelectorAll("text")].map(({ textContent }) => textContent),
        scale: bitmap.width / file.documentElement.getAttribute("width"),
        colours: new Set(
          new Uint32Array(canvas.getImageData(0, 0, bitmap.width, bitmap.height).data.buffer),
        ).size,
      };
    },
    [svg.toString(), [...png]],
  );
  assert.equal(found.strays, 0);
  assert.ok(found.texts.includes("Global"));
  assert.equal(found.texts.filter((line) => line === `'${text}'`).length, 2);
  assert.equal(found.scale, 3);
  assert.ok(found.colours > 50);
});

test("on a phone, nests and networks fit without scrolling sideways", async (t) => {
  const code = `class City:
    def __init__(self): self.roads = []
a, b, c = City(), City(), City()
a.roads, b.roads, c.roads = [b], [c], [a, b]
student = {"name": "Ada", "home": {"city": "London", "at": {"street": ["Baker", 221]}}}
`;
  const ui = await openAtEnd(t, code, { viewport: { width: 360, height: 740 } });
  await assertTidy(ui);
  const { named } = await readDiagram(ui);
  assert.deepEqual([named("b").x, named("c").x], [named("a").x, named("a").x]);
  assert.ok(await ui.page.locator(".memory").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("children in a list form a tree too", async (t) => {
  const ui = await openAtEnd(
    t,
    `${NODE}leaf = lambda n: Node(n, kids=[])\nroot = Node(0, kids=[leaf(1), leaf(2)])\n`,
  );
  await assertTidy(ui);
  const root = (await readDiagram(ui)).named("root");
  const [one, two] = ["0", "1"].map((index) => root.follow("kids").follow(index));
  assert.ok(one.y === two.y && one.y > root.y && one.x < root.x && root.x < two.x);
});

test("plain functions and what the library generates take no room", async (t) => {
  const code = `import collections, dataclasses
@dataclasses.dataclass
class Pet:
    legs: int = 4
    def speak(self): pass
Point = collections.namedtuple("Point", "x y")
home = Point(1, 2)
def alone(): pass
def shared(): pass
alias = shared
`;
  const ui = await openAtEnd(t, code);
  const { named, boxes } = await readDiagram(ui);
  assert.deepEqual(
    [named("Pet").labels, named("home").notes],
    [
      ["legs", "speak"],
      ["x", "y"],
    ],
  );
  assert.equal(named("alias"), named("shared"));
  assert.ok(!boxes.some(({ title }) => title === "function alone"));
  await ui.page.getByRole("button", { name: "Show more of class Pet" }).click();
  await eventually(
    async () => (await readDiagram(ui)).named("Pet").labels.includes("__repr__"),
    true,
  );
});
