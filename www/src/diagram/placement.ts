// Finds a place for each block: where it was, or else near the variable that names it.
import { GAP, shift, type Block } from "./blocks.ts";
import { GRID, largest, ROW, snap, type Point, type Rect } from "./metrics.ts";

/** Where each box was, from the heap's corner. A root also has its block's corner. */
export type Places = ReadonlyMap<string, Point & { corner?: Point }>;

/** With more blocks than this, arrows that weave between columns cannot be followed. */
const MOST_SIDE_BY_SIDE = 24;

/** An arrow up to this long is easy to follow. */
const NEAR = 320;
/** Level with the first global variable. */
const FIRST_LEVEL = ROW;

/** The first free place at or below a point. `taken` is sorted from the top. */
function drop({ width, height }: Block, { x, y }: Point, taken: Rect[]): Rect {
  for (const other of taken) {
    const gap = Math.min(height, other.height) > ROW ? 2 * GRID : GRID;
    const apart = x >= other.x + other.width + GAP || other.x >= x + width + GAP;
    if (!apart && y < other.y + other.height + gap && other.y < y + height + gap) {
      y = other.y + other.height + gap;
    }
  }
  return { x, y, width, height };
}

function remembered({ boxes }: Block, places: Places): (Point & { settled: boolean }) | undefined {
  const corner = boxes.map(({ id }) => places.get(id)?.corner).find(Boolean);
  if (corner) return { ...corner, settled: true };
  const [root] = boxes;
  const place = places.get(root.id);
  return place && { x: Math.max(0, place.x - root.x), y: place.y, settled: false };
}

/** `levels` tells the height of the first variable that points to each box. */
function findCorners(
  blocks: Block[],
  levels: Map<string, number>,
  width: number,
  places: Places,
): Map<Block, Rect> {
  const corners = new Map<Block, Rect>();
  const taken: Rect[] = [];
  function take(block: Block, area: Rect): void {
    corners.set(block, area);
    taken.splice(taken.findLastIndex(({ y }) => y <= area.y) + 1, 0, area);
  }

  const known = blocks.flatMap((block) => {
    const place = remembered(block, places);
    return place ? [{ block, ...place }] : [];
  });
  known.sort((one, other) => Number(other.settled) - Number(one.settled) || one.y - other.y);
  for (const { block, x, y } of known) {
    take(block, drop(block, { x: x + block.width > width ? 0 : x, y }, taken));
  }

  for (const block of blocks.filter((block) => !corners.has(block))) {
    const [root] = block.boxes;
    const level = Math.max(0, snap((levels.get(root.id) ?? 0) - root.door.y));
    // An object often outlives the call that made it, so it joins the others unless they are far away.
    const bottom = largest(taken, (area) => area.y + area.height) || FIRST_LEVEL;
    const y = level - bottom > 2 * ROW && level - bottom < NEAR ? bottom : level;
    const beside =
      blocks.length <= MOST_SIDE_BY_SIDE
        ? taken.map((area) => area.x + area.width + GAP + GRID)
        : [];
    const choices = [0, ...beside.filter((x) => x + block.width <= width)].map((x) =>
      drop(block, { x, y }, taken),
    );
    const cost = (area: Rect): number => area.y + (area.x > 0 ? NEAR + area.x / 4 : 0);
    take(
      block,
      choices.reduce((best, area) => (cost(area) < cost(best) ? area : best)),
    );
  }
  return corners;
}

/** Moves the blocks' boxes to their places, which it returns for the next step to keep. */
export function place(
  blocks: Block[],
  levels: Map<string, number>,
  width: number,
  before: Places,
): Places {
  const depth = (corners: Map<Block, Rect>): number =>
    largest(corners.values(), ({ y, height }) => y + height);
  const fresh = findCorners(blocks, levels, width, new Map());
  const kept = findCorners(blocks, levels, width, before);
  // Keeping still is not worth a diagram that is mostly holes.
  const corners = depth(kept) > 1.5 * depth(fresh) + 200 ? fresh : kept;
  const places = new Map<string, Point & { corner?: Point }>();
  for (const [block, corner] of corners) {
    shift(block, corner.x, corner.y);
    block.boxes.forEach(({ id, x, y }, index) =>
      places.set(id, { x, y, corner: index === 0 ? corner : undefined }),
    );
  }
  return places;
}
