// Each program in tests/cases/views is shown as the comment at its top says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertTidy, readDiagram } from "./diagram.js";
import { openSite, root } from "./harness.js";
import { eventually, openPlayground } from "./playground.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

async function openCase(t, name) {
  const code = readFileSync(join(root, `tests/cases/views/${name}.py`), "utf8");
  const ui = await openPlayground(t, site, { code, reducedMotion: "reduce" });
  return {
    ...ui,
    globals: async () => (await ui.tables())[0][1],
    async at(line, button = "Step forward") {
      await ui.stepUntil(button, `Line ${line} is next`);
      await assertTidy(ui);
      return readDiagram(ui);
    },
  };
}

test("a big int shows every digit", async (t) => {
  const ui = await openCase(t, "big_int");
  const { named } = await ui.at(6);
  assert.equal((await ui.globals()).big, "1267650600228229401496703205377");
  assert.deepEqual(named("pair").values, ["9007199254740992", "9007199254740993"]);
});

test("a comprehension's variables are its own", async (t) => {
  const ui = await openCase(t, "comprehension_variables");
  const rows = () =>
    ui.page
      .locator(".frame tr")
      .evaluateAll((rows) =>
        rows.map(
          ({ cells: [name, value] }) =>
            `${name.textContent} ${value.textContent} ${value.dataset.note}`,
        ),
      );
  const words = async () => (await rows()).filter((row) => /^(word|letter) /.test(row));
  for (let visit = 0; visit < 2; visit++) await ui.at(6);
  assert.deepEqual(await words(), [
    "word 'outer' str",
    "word 'sky' comprehension",
    "letter 's' comprehension",
  ]);
  await ui.at(7);
  assert.deepEqual(await words(), ["word 'outer' str"]);
});

test("a function points to its default object", async (t) => {
  const ui = await openCase(t, "default_object");
  let { named, arrows } = await ui.at(9);
  const seen = named("tally").follow("seen");
  assert.deepEqual([seen.title, seen.labels, seen.values], ["dict", ["'fig'"], ["2"]]);
  assert.equal(arrows.filter(({ to }) => to === seen.ref).length, 1);
  ({ named } = await ui.at(11));
  assert.equal(named("kept").ref, seen.ref);
  assert.equal(named("tally").follow("seen").ref, seen.ref);
  assert.deepEqual(named("fresh").labels, ["'plum'"]);
});

test("a random number stays the same across input, and going back asks for nothing", async (t) => {
  const ui = await openCase(t, "random_across_input");
  await ui.at(7);
  const { prize } = await ui.globals();
  assert.match(prize, /^\d{6}$/);
  for (const answer of ["round", "small"]) {
    await ui.at(9);
    await ui.press("Step forward");
    await ui.input.fill(answer);
    await ui.input.press("Enter");
    await eventually(ui.status, "Line 8 is next");
  }
  const { named } = await ui.at(11);
  assert.deepEqual(named("answers").values, ["'round'", "'small'"]);
  assert.equal((await ui.globals()).prize, prize);
  await ui.at(7, "Step back");
  assert.equal((await ui.globals()).prize, prize);
  assert.equal(await ui.input.count(), 0);
});

test("short sequences show each item once, and a long one shows what it leaves out", async (t) => {
  const ui = await openCase(t, "short_and_long_sequences");
  await ui.step("Go to end");
  const { named } = await ui.at(10, "Step back");
  assert.deepEqual(named("ends").values, ["0", "249001"]);
  assert.deepEqual(named("single").values, ["49"]);
  assert.deepEqual([named("nothing").values, named("nothing").notes], [[], ["empty"]]);

  const shown = async () => {
    const { notes, values } = (await readDiagram(ui)).named("squares");
    return { notes, values };
  };
  for (const count of [20, 120, 220]) {
    const indexes = [...Array(count).keys()];
    await eventually(shown, {
      notes: ["500 items", ...indexes.map(String), `… ${500 - count} more`],
      values: indexes.map((index) => String(index * index)),
    });
    await ui.press(`Show more of list: ${500 - count} left out`);
  }
});

test("drawing calls neither __str__ nor __repr__", async (t) => {
  const ui = await openCase(t, "str_not_called");
  const ticket = (await ui.at(17)).named("ticket");
  assert.deepEqual(
    [ticket.labels, ticket.values],
    [
      ["seat", "stamps"],
      ["'B4'", "0"],
    ],
  );
  assert.equal(await ui.output(), "");
  await ui.at(19);
  await ui.at(17, "Step back");
  assert.deepEqual((await ui.at(19)).named("ticket").values, ["'B4'", "1"]);
});

test("a paused generator holds its variables, off the stack", async (t) => {
  const ui = await openCase(t, "suspended_generator");
  const trip = (await ui.at(12)).named("trip");
  assert.deepEqual([trip.title, trip.notes], ["generator odometer", ["paused at line 7"]]);
  assert.deepEqual(
    [trip.labels, trip.values],
    [
      ["legs", "km", "leg"],
      ["7", "4"],
    ],
  );
  assert.equal((await ui.tables()).length, 1);
  const finished = (await ui.at(14)).named("trip");
  assert.deepEqual([finished.notes, finished.labels], [["finished"], []]);
});

test("two closures each have their own cell", async (t) => {
  const ui = await openCase(t, "two_closures");
  const cells = ({ named }) => ["left", "right"].map((name) => named(name).follow("litres"));
  const [left, right] = cells(await ui.at(15));
  assert.notEqual(left.ref, right.ref);
  assert.deepEqual([left.values, right.values, left.notes], [["5"], ["5"], ["from new_tank"]]);
  assert.deepEqual(
    cells(await ui.at(16)).map(({ values }) => values),
    [["7"], ["5"]],
  );
});
