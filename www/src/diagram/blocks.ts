// Lays out one branch of the forest: a chain in lines, a tree from the top down, the rest to the right.
import { itemWidth, record, row, strip, type Box, type Room } from "./boxes.ts";
import { isRowOfAtoms, type Branch } from "./forest.ts";
import type { Field, Node } from "./graph.ts";
import { GRID, largest, ROW, snap } from "./metrics.ts";

/** Boxes placed from a common corner. The first is the root, and is at the top. */
export interface Block {
  boxes: [Box, ...Box[]];
  width: number;
  height: number;
}

/** Room for an arrow to turn and to show its head. */
export const GAP = 32;
/** What hangs below a box starts this far in. */
const INDENT = 2 * GRID;
/** Longer atoms are easier to read one below another. */
const WIDEST_ITEM = 150;

function alone(box: Box): Block {
  return { boxes: [box], width: box.width, height: box.height };
}

export function shift({ boxes }: Block, x: number, y: number): void {
  for (const box of boxes) {
    box.x += x;
    box.y += y;
  }
}

function attach(block: Block, part: Block, x: number, y: number): void {
  shift(part, x, y);
  block.boxes.push(...part.boxes);
  block.width = Math.max(block.width, x + part.width);
  block.height = Math.max(block.height, y + part.height);
}

function fitsStrip(node: Node): boolean {
  const { kind, fields } = node;
  if (!isRowOfAtoms(kind === "set" ? { ...node, kind: "sequence" } : node)) return false;
  return fields.length > 0 && largest(fields, itemWidth) <= WIDEST_ITEM;
}

/** A row has no head in which to show a count or a link to its class. */
function fitsRow(node: Node): boolean {
  return fitsStrip(node) && node.notes.length === 1 && !node.class;
}

/** The rows of a grid, with their columns lined up. */
function gridRows({ children }: Branch): Map<Field, Block> | undefined {
  const nodes = [...children.values()].map(({ node }) => node);
  if (!nodes.every(fitsRow)) return undefined;
  const widths: number[] = [];
  for (const { fields } of nodes) {
    fields.forEach(
      (field, index) => (widths[index] = Math.max(widths[index] ?? 0, itemWidth(field))),
    );
  }
  const ragged = nodes.some(({ fields }) => fields.length !== widths.length);
  return new Map(
    [...children].map(([field, { node }], index) => [
      field,
      alone(row(node, widths, ragged || index === 0)),
    ]),
  );
}

function isContainer({ kind }: Node): boolean {
  return kind === "sequence" || kind === "mapping" || kind === "set";
}

function asRow(node: Node, room: Room): Block | undefined {
  const box = fitsRow(node) && row(node, node.fields.map(itemWidth), node.kind !== "set");
  return box && box.width <= room.width + room.spare / 2 ? alone(box) : undefined;
}

function childBlocks({ node, children }: Branch, room: Room): Map<Field, Block> {
  const childBlock = (child: Branch): Block =>
    (isContainer(node) && asRow(child.node, room)) || layOut(child, room);
  return new Map([...children].map(([field, child]) => [field, childBlock(child)]));
}

/** About the least width that a branch can be laid out in. */
function leastWidth({ node, links, children, isFamily }: Branch, room: Room): number {
  const own = fitsStrip(node)
    ? Math.min(node.fields.length, 2) * largest(node.fields, itemWidth)
    : record(node, room).width;
  if (links.length > 0 && !isFamily) return children.size > 0 ? 2 * own + GAP : own;
  if (children.size === 0) return own;
  return Math.max(
    own + GAP,
    INDENT + largest(children.values(), (child) => leastWidth(child, room)),
  );
}

/** For what has no room at the side. The arrows come down on the right. */
function below(branch: Branch, room: Room): Block {
  const block = alone(record(branch.node, room));
  const lanes = GRID * (Math.min(branch.children.size, 5) + 1);
  for (const part of childBlocks(branch, {
    ...room,
    width: room.width - INDENT - lanes,
  }).values()) {
    attach(block, part, INDENT, block.height + (block.boxes.length > 1 ? 2 : 3) * GRID);
  }
  return block;
}

function sideways(branch: Branch, room: Room): Block {
  const { node, children } = branch;
  const inner = { ...room, width: room.width - record(node, room).width - GAP };
  const rows = branch.isGrid ? gridRows(branch) : undefined;
  const needed = rows ? 0 : largest(children.values(), (child) => leastWidth(child, room));
  if (needed > inner.width + room.spare / 2) return below(branch, room);
  const parts = rows ?? childBlocks(branch, inner);

  // A container's rows spread out to face their targets, so that any number of arrows run straight.
  const spreads = isContainer(node) || parts.size > 3;
  const tops = new Map<Block, number>();
  let floor = 0;
  const lower = (field: Field, top: number): number => {
    const part = parts.get(field);
    if (!part) return top;
    const rise = part.boxes[0].door.y - ROW / 2;
    const y = Math.max(top - rise, floor);
    tops.set(part, y);
    floor = y + part.height + (part.boxes.length > 1 ? 2 * GRID : GRID);
    return spreads ? y + rise : top;
  };
  const box = record(node, room, { lower });
  const block = alone(box);
  const turning = box.ports.length - (spreads ? parts.size : 1);
  const x = box.width + GAP + GRID * Math.min(turning, 5);
  for (const [part, y] of tops) attach(block, part, x, y);
  return block;
}

/** Moves the root's door to the middle of its top, and tells how far along that is. */
function enterFromAbove({ boxes: [root] }: Block): number {
  root.door = { x: Math.floor(root.width / 2 / GRID) * GRID + GRID / 2, y: 0 };
  return root.door.x;
}

/** Centres a box over its parts. An absent part leaves a gap, so that left stays left. */
function above(box: Box, parts: (Block | undefined)[], { narrow }: Room): Block {
  const block = alone(box);
  if (!parts.some(Boolean)) return block;
  const middles = [];
  let x = 0;
  for (const part of parts) {
    if (part) {
      attach(block, part, x, box.height + (parts.length > 1 ? GAP + GRID : 3 * GRID));
      middles.push(part.boxes[0].x + enterFromAbove(part));
    } else middles.push(x + GRID);
    x += (part?.width ?? 2 * GRID) + (narrow ? GRID : 2 * GRID);
  }
  box.x = snap((middles[0]! + middles.at(-1)! - box.width - GRID) / 2);
  const left = Math.min(...block.boxes.map((member) => member.x));
  shift(block, -left, 0);
  block.width = largest(block.boxes, (member) => member.x + member.width);
  return block;
}

function payloads({ children, links }: Branch, room: Room): Block[] {
  return [...children]
    .filter(([field]) => !links.includes(field))
    .map(([, child]) => layOut(child, room));
}

function tree(branch: Branch, room: Room): Block {
  const { node, links, children } = branch;
  const parts = links
    .map((field) => children.get(field))
    .map((child) => child && layOut(child, room));
  const feet = links.filter(({ target, value }) => target !== undefined || value.text.length < 10);
  return above(record(node, room, { feet }), [...parts, ...payloads(branch, room)], room);
}

function chain(head: Branch, room: Room): Block {
  const member = (branch: Branch): Block =>
    above(record(branch.node, room), payloads(branch, room), room);
  const next = ({ links, children }: Branch): Branch | undefined => children.get(links[0]!);
  const block = member(head);
  let [x, y] = [block.width + GAP, 0];
  for (
    let branch = next(head);
    branch;
    branch = branch.links.length === 1 ? next(branch) : undefined
  ) {
    const part = branch.links.length === 1 ? member(branch) : layOut(branch, room);
    if (
      x + part.width >
      Math.max(room.width + room.spare, (part.width + GAP) * (room.narrow ? 2 : 3))
    ) {
      [x, y] = [0, block.height + GAP + GRID];
      enterFromAbove(part);
    }
    attach(block, part, x, y);
    x += part.width + GAP;
  }
  return block;
}

export function layOut(branch: Branch, room: Room): Block {
  const { node, links, children } = branch;
  if (branch.isFamily && children.size > 0) {
    const block = !room.isCramped && tree(branch, { ...room, width: Infinity });
    const fits = block && block.width <= room.width + room.spare;
    return fits ? block : sideways(branch, { ...room, isCramped: true });
  }
  if (links.length > 1) return tree(branch, room);
  if (links.length === 1) return chain(branch, room);
  if (children.size > 0) return sideways(branch, room);
  const short = node.kind === "sequence" && node.omitted === 0 && asRow(node, room);
  return short || alone(fitsStrip(node) ? strip(node, room) : record(node, room));
}
