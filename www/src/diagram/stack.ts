// The frames' geometry. The page shows it as real tables, and an exported picture as boxes.
import { formatCount } from "../views/format.ts";
import {
  addRest,
  emptyBox,
  NAME_COLUMNS,
  portOf,
  valueLines,
  type Box,
  type Room,
} from "./boxes.ts";
import type { Field, Graph, Table } from "./graph.ts";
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
  textWidth,
  wrap,
} from "./metrics.ts";

export interface StackRow {
  field: Field;
  name: string[];
  /** None if an arrow stands for the value. */
  lines: string[];
  rest?: string;
  /** Small print at the end of the row. */
  note: string;
  height: number;
}

export interface StackFrame {
  table: Table;
  box: Box;
  title: string[];
  note: string;
  rows: StackRow[];
  /** What the table says in place of variables. */
  remark?: string;
}

export interface Stack {
  frames: StackFrame[];
  /** The sign for the frames that are left out. */
  gap?: Box;
  nameWidth: number;
  width: number;
  height: number;
}

function measureRow(field: Field, room: Room): StackRow {
  const { value, target, shared, scope, plain } = field;
  const { narrow } = room;
  const name = wrap(field.label, narrow ? NAME_COLUMNS / 2 : NAME_COLUMNS);
  const pointsAway =
    plain !== undefined || (target !== undefined && (!shared || value.ref !== undefined));
  const { lines, rest } = pointsAway ? { lines: [], rest: undefined } : valueLines(field, room);
  const isTerse = narrow || value.type === "NoneType" || value.type.length > 12;
  const type = plain ?? (isTerse ? "" : value.type);
  const height = ROW + LINE * (Math.max(name.length, lines.length) - 1) + (rest ? ROW : 0);
  return { field, name, lines, rest, note: scope ?? type, height };
}

function valueWidth({ field, lines, rest, note }: StackRow): number {
  const text = Math.max(linesWidth(lines), textWidth(rest ?? "", SMALL));
  return PAD + text + (note ? PAD + textWidth(note, SMALL) : 0) + (field.target ? DOT : PAD);
}

function remarkOn({ fields, frame }: Table): string | undefined {
  if (frame.omittedVariables) return `… ${formatCount(frame.omittedVariables)} more`;
  return fields.length === 0 ? "No variables" : undefined;
}

function frameBox(
  { table, title, note, rows, remark }: Omit<StackFrame, "box">,
  width: number,
  nameWidth: number,
): Box {
  const box = emptyBox(`frame ${table.depth}`, "frame", width);
  const middle = ROW / 2;
  box.changed = table.active;
  box.height = box.head.height = ROW + LINE * (title.length - 1);
  box.texts.push(
    { x: PAD, y: middle, lines: title, style: "title" },
    { x: width - PAD, y: middle, lines: [note], style: "note", anchor: "end" },
  );
  for (const { field, name, lines, rest, note, height } of rows) {
    const [top, y] = [box.height, box.height + middle];
    box.rules.push({ x: 0, y: top, width, height: 0 });
    box.texts.push(
      { x: PAD, y, lines: name, style: "label" },
      { x: nameWidth + PAD, y, lines, style: "value", type: field.value.type },
      { x: width - (field.target ? DOT : PAD), y, lines: [note], style: "note", anchor: "end" },
    );
    if (field.changed) box.marks.push({ x: 0, y: top, width, height });
    if (field.target) box.ports.push(portOf(field, width - DOT / 2, y, "right"));
    if (rest)
      addRest(box, field, rest, {
        x: nameWidth,
        y: top + height - ROW - PAD / 2,
        width: width - nameWidth,
        height: ROW,
      });
    box.height += height;
  }
  if (remark) {
    box.texts.push({ x: PAD, y: box.height + middle, lines: [remark], style: "note" });
    box.height += ROW;
  }
  return box;
}

/** The tables share one width. It stays what it was `before` unless that wastes much, so that boxes keep still. */
export function layOutStack({ tables, omittedFrames }: Graph, room: Room, before = 0): Stack {
  const measured = tables.map((table) => ({
    table,
    title: wrap(table.title, NAME_COLUMNS),
    note: table.frame.line ? `line ${table.frame.line}` : "",
    rows: table.fields.map((field) => measureRow(field, room)),
    remark: remarkOn(table),
  }));
  const rows = measured.flatMap((frame) => frame.rows);
  const nameWidth = Math.ceil(largest(rows, ({ name }) => linesWidth(name))) + PAD + 2;
  const sign = omittedFrames > 0 ? `… ${formatCount(omittedFrames)} more frames` : "";
  const captions = largest(
    measured,
    ({ title, note }) => linesWidth(title) + textWidth(note, SMALL) + 3 * PAD,
  );
  const needed = snap(
    Math.max(
      room.narrow ? 112 : 168,
      captions,
      nameWidth + largest(rows, valueWidth),
      textWidth(sign, SMALL) + 2 * PAD,
    ),
  );
  const width =
    before > needed && before - needed <= (room.narrow ? 3 : 10) * GRID ? before : needed;

  let y = 0;
  let gap;
  const frames = measured.map((frame, depth) => {
    if (depth === 1 && sign) {
      gap = { ...emptyBox("frames", "frame", width), y };
      gap.texts.push({ x: width / 2, y: ROW / 2, lines: [sign], style: "note", anchor: "middle" });
      y += ROW + GRID;
    }
    const box = { ...frameBox(frame, width, nameWidth), y };
    y += box.height + GRID;
    return { ...frame, box };
  });
  return { frames, gap, nameWidth, width, height: y - GRID };
}
