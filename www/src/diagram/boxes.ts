// The inside of one box: where its texts, rules and dots go.
import { formatCount } from "../views/format.ts";
import { isBackLink } from "./forest.ts";
import type { Field, Node, Opened } from "./graph.ts";
import {
  DOT,
  GRID,
  largest,
  LINE,
  linesWidth,
  PAD,
  ROW,
  SMALL,
  snap,
  snapOdd,
  textWidth,
  wrap,
  type Point,
  type Rect,
} from "./metrics.ts";

/** `y` is the middle of the first line. */
export interface Text extends Point {
  lines: string[];
  style: "title" | "note" | "label" | "value";
  anchor?: "middle" | "end";
  /** A value's type, for its colour. */
  type?: string;
}

/** Where an arrow starts, and the side of the box by which it leaves. */
export interface Port extends Point {
  side: "right" | "down" | "left";
  target: string;
  style: "plain" | "cell" | "class";
  field?: Field;
}

/** A button that asks for `count` entries of an object, or for a field's whole text. */
export interface More extends Rect {
  id: string;
  count: number;
  label: string;
}

/** Its parts are placed from its own corner. */
export interface Box extends Rect {
  id: string;
  kind: Node["kind"] | "frame";
  changed: boolean;
  head: Rect;
  texts: Text[];
  rules: Rect[];
  /** Behind what has changed. */
  marks: Rect[];
  ports: Port[];
  buttons: More[];
  /** The point on the edge that arrows prefer. */
  door: Point;
}

export interface Room {
  /** What the boxes should try to fit in. */
  width: number;
  /** What they may go over by, where shrinking the diagram a little beats breaking a shape. */
  spare: number;
  /** The longest line of a value. */
  columns: number;
  /** On a phone, height is cheaper than width. */
  narrow: boolean;
  /** Inside a tree that was too wide to draw from the top down. */
  isCramped?: boolean;
  opened: Opened;
}

export const NAME_COLUMNS = 24;
const LINES_AT_FIRST = 12;
const ENTRIES_PER_PRESS = 100;
const INDEX_ROW = 16;

export function emptyBox(id: string, kind: Box["kind"], width: number): Box {
  const head = { x: 0, y: 0, width, height: ROW };
  const parts = { texts: [], rules: [], marks: [], ports: [], buttons: [] };
  return { ...head, id, kind, changed: false, head, ...parts, door: { x: 0, y: ROW / 2 } };
}

export function portOf(field: Field, x: number, y: number, side: Port["side"]): Port {
  return { x, y, side, field, target: field.target!, style: field.shared ? "cell" : "plain" };
}

/** The lines of a value that are shown, and what to say about the others. */
export function valueLines(field: Field, room: Room): { lines: string[]; rest?: string } {
  const lines = wrap(field.value.text, room.columns);
  if (lines.length <= LINES_AT_FIRST || room.opened.has(field.id)) return { lines };
  const count = [...lines.splice(LINES_AT_FIRST - 1).join("")].length;
  const { length } = field.value;
  const rest = length
    ? `${formatCount(length)} characters in all`
    : `${formatCount(count)} more characters`;
  return { lines, rest: `… ${rest}` };
}

export function addRest(box: Box, field: Field, rest: string, area: Rect): void {
  box.texts.push({ x: area.x + PAD, y: area.y + ROW / 2, lines: [rest], style: "note" });
  box.buttons.push({
    ...area,
    id: field.id,
    count: 1,
    label: field.value.length
      ? `Show more of ${field.label}`
      : `Show ${rest.slice(2)} of ${field.label}`,
  });
}

function omittedText({ omitted, shown }: Node): string {
  return `… ${formatCount(omitted)} ${shown > 0 ? "more" : "inside"}`;
}

function omittedWidth(node: Node): number {
  return node.omitted > 0 ? snap(textWidth(omittedText(node), SMALL) + 2 * PAD) : 0;
}

function addOmitted(box: Box, node: Node, area: Rect): void {
  const [x, y] = [area.x + area.width / 2, area.y + area.height / 2];
  box.texts.push({ x, y, lines: [omittedText(node)], style: "note", anchor: "middle" });
  const label = `Show more of ${node.title}: ${formatCount(node.omitted)} left out`;
  box.buttons.push({ ...area, id: node.id, count: node.shown + ENTRIES_PER_PRESS, label });
}

function endWithOmitted(box: Box, node: Node): Box {
  if (node.omitted === 0) return box;
  const area = { x: 0, y: box.height, width: box.width, height: ROW };
  box.rules.push({ ...area, height: 0 });
  addOmitted(box, node, area);
  box.height += ROW;
  return box;
}

/** A box with only its head so far, and at least `least` wide. */
function startBox(node: Node, least: number, { narrow }: Room): Box {
  const lines = wrap(node.title, 2 * NAME_COLUMNS);
  const note = node.notes.join(", ");
  const [titleWidth, noteWidth] = [linesWidth(lines), note ? textWidth(note, SMALL) : 0];
  const beside = titleWidth + (note ? PAD + noteWidth : 0);
  const stacked = note !== "" && beside + 2 * PAD > Math.max(least, narrow ? 80 : 200);
  const dot = node.class ? DOT - PAD : 0;
  const needed = (stacked ? Math.max(titleWidth, noteWidth) : beside) + 2 * PAD + dot;
  const box = emptyBox(node.id, node.kind, snap(Math.max(needed, least, omittedWidth(node))));
  box.changed = node.changed;
  box.height = box.head.height = ROW + LINE * (lines.length - (stacked ? 0 : 1));
  box.texts.push({ x: PAD, y: ROW / 2, lines, style: "title" });
  if (stacked) box.texts.push({ x: PAD, y: box.height - ROW / 2, lines: [note], style: "note" });
  else if (note) {
    box.texts.push({
      x: box.width - PAD - dot,
      y: ROW / 2,
      lines: [note],
      style: "note",
      anchor: "end",
    });
  }
  if (node.class) {
    box.ports.push({
      x: box.width - DOT / 2,
      y: ROW / 2,
      side: "right",
      target: node.class,
      style: "class",
    });
  }
  return box;
}

interface RecordOptions {
  /** Fields that sit side by side at the bottom, with their arrows going down. */
  feet?: Field[];
  /** May move a field's row down, to line it up with what it points to. */
  lower?: (field: Field, top: number) => number;
}

/** A row for each field. */
export function record(node: Node, room: Room, { feet = [], lower }: RecordOptions = {}): Box {
  const rows = node.fields
    .filter((field) => !feet.includes(field))
    .map((field) => {
      const label = wrap(field.label, NAME_COLUMNS);
      if (field.target)
        return {
          field,
          label,
          lines: [],
          note: field.role === "default" ? "default" : (field.hint ?? ""),
        };
      if (field.value.ref) return { field, label, lines: [], note: field.value.type };
      return {
        field,
        label,
        ...valueLines(field, room),
        note: field.role === "default" ? "default" : "",
      };
    });
  const labelWidth = largest(rows, ({ label }) => linesWidth(label));
  const left = labelWidth > 0 ? Math.ceil(labelWidth) + 2 * PAD : 0;
  const right = largest(rows, (row) => {
    const text = Math.max(
      linesWidth(row.lines),
      "rest" in row ? textWidth(row.rest ?? "", SMALL) : 0,
    );
    const note = row.note ? textWidth(row.note, SMALL) + (text > 0 ? PAD : 0) : 0;
    return text + note + (row.field.target ? DOT + (note > 0 ? PAD : 0) : 2 * PAD);
  });
  const footWidth = snapOdd(
    largest(feet, ({ label, target, value }) =>
      Math.max(textWidth(label, SMALL), target ? 0 : textWidth(value.text, SMALL)),
    ) +
      PAD / 2,
  );
  const box = startBox(node, Math.max(left + right, feet.length * footWidth), room);

  for (const row of rows) {
    const { field, label, lines, note } = row;
    const top = lower?.(field, box.height) ?? box.height;
    const y = top + ROW / 2;
    let height = ROW + LINE * (Math.max(label.length, lines.length) - 1);
    box.rules.push({
      x: 0,
      y: top > box.height ? top - GRID / 2 : top,
      width: box.width,
      height: 0,
    });
    if (left > 0) box.texts.push({ x: left - PAD, y, lines: label, style: "label", anchor: "end" });
    if (lines.length > 0)
      box.texts.push({ x: left + PAD, y, lines, style: "value", type: field.value.type });
    if (note) {
      const x = left + PAD + (lines.length > 0 ? linesWidth(lines) + PAD : 0);
      box.texts.push({ x, y, lines: [note], style: "note" });
    }
    if (field.target) {
      const back = isBackLink(field) && node.kind === "instance";
      box.ports.push(
        back ? portOf(field, 0, y, "left") : portOf(field, box.width - DOT / 2, y, "right"),
      );
    }
    if ("rest" in row && row.rest) {
      addRest(box, field, row.rest, {
        x: left,
        y: top + height,
        width: box.width - left,
        height: ROW,
      });
      height += ROW;
    }
    if (field.changed) box.marks.push({ x: 0, y: top, width: box.width, height });
    box.height = top + height;
  }
  if (left > 0)
    box.rules.push({ x: left, y: box.head.height, width: 0, height: box.height - box.head.height });
  endWithOmitted(box, node);
  if (feet.length > 0) addFeet(box, feet);
  return box;
}

function addFeet(box: Box, feet: Field[]): void {
  const [top, width, height] = [box.height, box.width / feet.length, 2 * INDEX_ROW];
  box.rules.push({ x: 0, y: top, width: box.width, height: 0 });
  feet.forEach((field, index) => {
    const [x, middle, y] = [index * width, (index + 0.5) * width, top + height - 9];
    if (index > 0) box.rules.push({ x, y: top, width: 0, height });
    if (field.changed) box.marks.push({ x, y: top, width, height });
    box.texts.push({
      x: middle,
      y: top + 9,
      lines: [field.label],
      style: "note",
      anchor: "middle",
    });
    if (field.target)
      box.ports.push(portOf(field, Math.floor(middle / GRID) * GRID + GRID / 2, y, "down"));
    else
      box.texts.push({
        x: middle,
        y,
        lines: [field.value.text],
        style: "note",
        anchor: "middle",
        type: field.value.type,
      });
  });
  box.height += height;
}

export function itemWidth({ label, value }: Field): number {
  return Math.ceil(Math.max(textWidth(value.text) + 1.5 * PAD, textWidth(label, SMALL) + PAD, 28));
}

function addItems(
  box: Box,
  fields: Field[],
  corner: Point,
  widths: number[],
  indexed: boolean,
): number {
  const height = ROW + (indexed ? INDEX_ROW : 0);
  let x = corner.x;
  fields.forEach((field, index) => {
    const width = widths[index]!;
    const [middle, { y }, { text, type }] = [x + width / 2, corner, field.value];
    if (x > 0) box.rules.push({ x, y, width: 0, height });
    if (field.changed) box.marks.push({ x, y, width, height });
    if (indexed)
      box.texts.push({
        x: middle,
        y: y + 10,
        lines: [field.label],
        style: "note",
        anchor: "middle",
      });
    box.texts.push({
      x: middle,
      y: y + height - ROW / 2,
      lines: [text],
      style: "value",
      anchor: "middle",
      type,
    });
    x += width;
  });
  box.height = corner.y + height;
  return x;
}

/** Atoms side by side under a head, on as many lines as they need. */
export function strip(node: Node, room: Room): Box {
  const { fields } = node;
  const least = largest(fields, itemWidth);
  const fitting = Math.max(2, Math.floor((room.width - GRID) / least));
  // Lines of five or ten make an index easy to find.
  const across =
    fields.length * least <= room.width + room.spare / 2
      ? fields.length
      : ([20, 10, 5].find((count) => count <= fitting) ?? fitting);
  const box = startBox(node, across * least, room);
  const widths = Array<number>(across).fill(box.width / across);
  for (let start = 0; start < fields.length; start += across) {
    const y = box.height;
    box.rules.push({ x: 0, y, width: box.width, height: 0 });
    const end = addItems(
      box,
      fields.slice(start, start + across),
      { x: 0, y },
      widths,
      node.kind !== "set",
    );
    if (end < box.width - 1) box.rules.push({ x: end, y, width: 0, height: box.height - y });
  }
  return endWithOmitted(box, node);
}

/** Atoms on one line with the head at their left, so that rows stack closely. */
export function row(node: Node, widths: number[], indexed: boolean): Box {
  const tab = snap(textWidth(node.title) + 1.5 * PAD);
  const own = widths.slice(0, node.fields.length).map(snap);
  const box = emptyBox(
    node.id,
    node.kind,
    own.reduce((sum, width) => sum + width, tab) + omittedWidth(node),
  );
  const end = addItems(box, node.fields, { x: tab, y: 0 }, own, indexed);
  box.changed = node.changed;
  box.head = { x: 0, y: 0, width: tab, height: box.height };
  box.door.y = box.height - ROW / 2;
  box.texts.push({
    x: tab / 2,
    y: box.door.y,
    lines: [node.title],
    style: "title",
    anchor: "middle",
  });
  if (node.omitted > 0) {
    box.rules.push({ x: end, y: 0, width: 0, height: box.height });
    addOmitted(box, node, { x: end, y: 0, width: box.width - end, height: box.height });
  }
  return box;
}
