// A whole diagram, as geometry: graph, forest, blocks, places, routes.
import { layOut } from "./blocks.ts";
import type { Box } from "./boxes.ts";
import { growForest } from "./forest.ts";
import { buildGraph, type Graph, type Subject } from "./graph.ts";
import { GRID, largest } from "./metrics.ts";
import { place, type Places } from "./placement.ts";
import { routeArrows, type Arrow } from "./routes.ts";
import { layOutStack, type Stack } from "./stack.ts";

export interface Scene {
  graph: Graph;
  stack: Stack;
  boxes: Box[];
  arrows: Arrow[];
  /** The space between the tables and the boxes. */
  gutter: number;
  places: Places;
  /** Whether any box has moved since the scene before. */
  moved: boolean;
  width: number;
  height: number;
}

/** Arrows may run this far outside the boxes. The scene starts as far above 0. */
export const MARGIN = 2 * GRID;
const NARROW = 520;
/** A phone's diagram is laid out this much wider than its room, and shrinks to fit. */
const NARROW_STRETCH = 1.35;

/** `width` is what there is room for. Boxes keep their places from `before` where they can. */
export function composeScene(subject: Subject, width: number, before?: Scene): Scene {
  const graph = buildGraph(subject);
  const narrow = width < NARROW;
  const crowded = narrow && graph.nodes.size > 0;
  const spare = width * (narrow ? 0.15 : 0.3);
  const room = {
    width,
    spare,
    narrow,
    columns: crowded ? 20 : narrow ? 24 : 32,
    opened: subject.opened,
  };
  const stack = layOutStack(graph, room, before?.stack.width);
  const frames = stack.frames.map(({ box }) => box);

  const levels = new Map<string, number>();
  for (const { y, ports } of frames) {
    for (const port of ports) if (!levels.has(port.target)) levels.set(port.target, y + port.y);
  }
  const gutter = Math.max(
    ((narrow ? 5 : 8) + (levels.size > 8 ? 3 : 0)) * GRID,
    before?.gutter ?? 0,
  );
  const left = stack.width + gutter;
  const heap = {
    ...room,
    width: Math.max(width * (narrow ? NARROW_STRETCH : 1) - left - MARGIN, 200),
  };
  const blocks = growForest(graph).map((root) => layOut(root, heap));
  const places = place(blocks, levels, heap.width, before?.places ?? new Map());
  const boxes = blocks.flatMap((block) => block.boxes);
  for (const box of boxes) box.x += left;

  const right = largest(boxes, (box) => box.x + box.width);
  const bottom = Math.max(
    stack.height,
    largest(boxes, (box) => box.y + box.height),
  );
  const border = 6 * GRID;
  const area = {
    x: stack.width,
    y: -MARGIN,
    width: Math.max(right - stack.width, 0) + border,
    height: MARGIN + bottom + border,
  };
  const arrows = routeArrows(frames, boxes, area);
  const corners = arrows.flatMap(({ points }) => points);
  const old = new Map(before?.boxes.map((box) => [box.id, box]));
  return {
    graph,
    stack,
    boxes,
    arrows,
    gutter,
    places,
    moved: boxes.some(
      ({ id, x, y }) => old.has(id) && (old.get(id)!.x !== x || old.get(id)!.y !== y),
    ),
    width:
      Math.max(
        stack.width,
        right,
        largest(corners, ({ x }) => x),
      ) +
      GRID / 2,
    height:
      MARGIN +
      Math.max(
        bottom,
        largest(corners, ({ y }) => y),
      ) +
      GRID / 2,
  };
}
