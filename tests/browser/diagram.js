// Reads the heap diagram off the page: what it says, and where its parts really are.
import assert from "node:assert/strict";

/**
 * `named(frame, name)` is the box that a variable's arrow ends at. A box has its `title`, the `notes` and
 * `values` that it shows, and `follow(label)`, which is the box that the arrow from a field ends at.
 */
export async function readDiagram({ page }) {
  const { boxes, arrows } = await page.locator(".picture").evaluate((picture) => ({
    boxes: [...picture.querySelectorAll(".box")].map((box) => {
      const texts = (style) =>
        [...box.querySelectorAll(`.box-${style}`)].map((text) => text.textContent);
      const { e: x, f: y } = box.transform.baseVal[0].matrix;
      return {
        ref: box.dataset.ref,
        x,
        y,
        title: texts("title").join(""),
        notes: texts("note"),
        labels: texts("label"),
        values: texts("value"),
        changed: box.classList.contains("changed"),
        marks: box.querySelectorAll(".box-mark").length,
      };
    }),
    arrows: [...picture.querySelectorAll(".arrow")].map(({ dataset }) => ({ ...dataset })),
  }));
  const follow = (from, name) => {
    const arrow = arrows.find((arrow) => arrow.from === from && arrow.name === name);
    assert.ok(arrow, `no arrow leaves ${name} in ${from}`);
    return boxes.find(({ ref }) => ref === arrow.to);
  };
  for (const box of boxes) box.follow = (label) => follow(box.ref, label);
  return { boxes, arrows, named: (name, frame = 0) => follow(`frame ${frame}`, name) };
}

/** Runs in the page, on screen coordinates, so that it trusts nothing that the layout worked out. */
function findFaults(diagram) {
  const faults = [];
  const svg = diagram.querySelector(".picture");
  const matrix = svg.getScreenCTM();
  const slack = 1.5 * matrix.a;
  const inside = ({ x, y }, area, margin) =>
    x > area.left - margin &&
    x < area.right + margin &&
    y > area.top - margin &&
    y < area.bottom + margin;
  const overlap = (one, other, margin = 0) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > margin &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > margin;
  const holds = (outer, inner) =>
    inside({ x: inner.left, y: inner.top }, outer, 2 * slack) &&
    inside({ x: inner.right, y: inner.bottom }, outer, 2 * slack);

  const solids = new Map();
  const add = (name, element, outline, selector) => {
    const area = outline.getBoundingClientRect();
    for (const [other, { area: taken }] of solids)
      if (overlap(area, taken)) faults.push(`${name} overlaps ${other}`);
    if (!holds(svg.getBoundingClientRect(), area)) faults.push(`${name} is outside the picture`);
    const texts = [...element.querySelectorAll(selector)].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    texts.forEach(([text, place], index) => {
      if (!holds(area, place)) faults.push(`${text} sticks out of ${name}`);
      const hit = texts.slice(0, index).find(([, other]) => overlap(place, other, 3 * slack));
      if (hit) faults.push(`${text} runs into ${hit[0]}`);
    });
    solids.set(name, { area, element });
  };
  diagram
    .querySelectorAll("table")
    .forEach((table, depth) => add(`frame ${depth}`, table, table, ".frame-text"));
  for (const box of svg.querySelectorAll(".box")) add(box.dataset.ref, box, box.firstChild, "text");

  for (const arrow of svg.querySelectorAll(".arrow")) {
    const { from, name, to } = arrow.dataset;
    const [shaft, head] = arrow.children;
    const at = (path, length) => path.getPointAtLength(length).matrixTransform(matrix);
    const source = solids.get(from);
    const rows = [...(source.element.rows ?? [])].filter(
      (row) => row.cells[0].textContent === name,
    );
    const homes = source.element.rows
      ? rows.map((row) => row.getBoundingClientRect())
      : [source.area];
    if (!homes.some((home) => inside(at(shaft, 0), home, source.element.rows ? -6 * slack : slack)))
      faults.push(`${name} starts astray`);
    const [tip, target] = [at(head, 0), solids.get(to).area];
    if (!inside(tip, target, slack) || inside(tip, target, -slack))
      faults.push(`${name} misses ${to}`);
    let left = false;
    for (let length = 0, end = shaft.getTotalLength(); length < end; length += 8) {
      const point = at(shaft, length);
      left ||= !inside(point, source.area, 0);
      for (const [other, { area }] of solids) {
        if (left && inside(point, area, 0)) faults.push(`${name} of ${from} crosses ${other}`);
      }
    }
  }
  return [...new Set(faults)];
}

/** Fails if boxes overlap, text is out of place, or an arrow crosses a box or misses either of its ends. */
export async function assertTidy({ page }, message) {
  await page.evaluate(() => document.fonts.ready);
  assert.deepEqual(await page.locator(".diagram").evaluate(findFaults), [], message);
}
