// Routes arrows by A* over the squares that no box fills, so that none can cross a box.
import FlatQueue from "flatqueue";
import type { Box, Port } from "./boxes.ts";
import { GRID, ROW, type Point, type Rect } from "./metrics.ts";

export interface Arrow {
  from: Box;
  port: Port;
  /** Its corners, from the dot to the tip. */
  points: Point[];
}

/** A state of the search is a square's number times four, plus the direction in which it was entered. */
const DIRECTIONS = { right: 0, down: 1, left: 2, up: 3 };
const [DX, DY] = [
  [1, 0, -1, 0],
  [0, 1, 0, -1],
] as const;

const COST = {
  step: 10,
  turn: 40,
  besideBox: 12,
  crossing: 25,
  overlap: 150,
  sideDoor: 70,
  besideEntry: 260,
  wrongDoor: 400,
};

/** The arrows of one style into one box. They merge where they meet. */
interface Bundle {
  target: Box;
  /** For each state on its arrows, the next one. The last is inside the target. */
  onward: Map<number, number>;
}

class Router {
  readonly #area: Rect;
  readonly #columns: number;
  readonly #rows: number;
  /** For each square: 0 if it is open, 1 if it is beside a box, 2 if it is in one. */
  readonly #ground: Uint8Array;
  /** Who runs along each square: its number times two, plus one for up and down. */
  readonly #lanes = new Map<number, Bundle>();
  /** The squares in front of the dots. No arrow should end there. */
  readonly #exits = new Set<number>();
  /** Above 1, the search settles for a good route, and finds it much sooner. */
  readonly #haste: number;

  constructor(area: Rect, boxes: Box[], haste: number) {
    this.#area = area;
    this.#haste = haste;
    this.#columns = area.width / GRID;
    this.#rows = area.height / GRID;
    this.#ground = new Uint8Array(this.#columns * this.#rows);
    for (const [margin, ground] of [
      [GRID, 1],
      [0, 2],
    ] as const) {
      for (const { x, y, width, height } of boxes) {
        for (let top = y - margin; top < y + height + margin; top += GRID) {
          const first = this.#square({ x: x - margin, y: top });
          this.#ground.fill(ground, first, first + (width + 2 * margin) / GRID);
        }
      }
    }
  }

  #square({ x, y }: Point): number {
    return (
      Math.floor((y - this.#area.y) / GRID) * this.#columns + Math.floor((x - this.#area.x) / GRID)
    );
  }

  #middle(square: number): Point {
    const [column, row] = [square % this.#columns, Math.floor(square / this.#columns)];
    return { x: this.#area.x + (column + 0.5) * GRID, y: this.#area.y + (row + 0.5) * GRID };
  }

  #stride(direction: number): number {
    return DX[direction]! + DY[direction]! * this.#columns;
  }

  #start(from: Box, { x, y, side }: Port): number {
    const outside = {
      right: { x: from.x + from.width, y: from.y + y },
      down: { x: from.x + x, y: from.y + from.height },
      left: { x: from.x - 1, y: from.y + y },
    };
    return this.#square(outside[side]) * 4 + DIRECTIONS[side];
  }

  /** Keeps other arrows off the first stretch of this one. */
  reserve(from: Box, port: Port, bundle: Bundle): void {
    const start = this.#start(from, port);
    const [square, direction] = [start >> 2, start & 3];
    this.#exits.add(square);
    this.#lanes.set(square * 2 + (direction & 1), bundle);
    this.#lanes.set((square + this.#stride(direction)) * 2 + (direction & 1), bundle);
  }

  /** The cost of entering the target at a point just inside its edge. */
  #landing({ x, y }: Point, direction: number, { door, ...box }: Box, start: number): number {
    const descends = (start & 3) === DIRECTIONS.down;
    const [across, down] = [x - box.x, y - box.y];
    const [along, length] = direction & 1 ? [across, box.width] : [down, box.height];
    if (along < GRID || along > length - GRID) return COST.wrongDoor;
    if (door.y === 0) {
      if (direction === DIRECTIONS.down && across === door.x) return 0;
      if (descends) return COST.wrongDoor;
      return direction === DIRECTIONS.right && down === ROW / 2 ? COST.turn : 2 * COST.sideDoor;
    }
    // A row's head is at its left, and an arrow from above or below would point at an item.
    if (across > box.head.width) return direction & 1 ? COST.wrongDoor : COST.sideDoor;
    if (!(direction & 1) && down === door.y) return 0;
    if (direction === DIRECTIONS.down || down < box.head.height) return COST.sideDoor;
    // Beside an entry, an arrow would seem to point at that entry. A linked list's straight arrows do not.
    const isStraight = direction === (start & 3) && y === this.#middle(start >> 2).y;
    if (isStraight && box.kind === "instance") return COST.sideDoor;
    return box.kind === "class" ? COST.wrongDoor : COST.besideEntry;
  }

  #stepCost(square: number, direction: number, bundle: Bundle): number {
    const along = this.#lanes.get(square * 2 + (direction & 1));
    const across = this.#lanes.get(square * 2 + 1 - (direction & 1));
    let cost = COST.step + this.#ground[square]! * COST.besideBox;
    if (along && along !== bundle) cost += COST.overlap;
    if (across && across !== bundle) cost += COST.crossing;
    return cost;
  }

  /** The states from the start to the target, or to an earlier arrow of the bundle. */
  #search(start: number, bundle: Bundle): number[] {
    const { target, onward } = bundle;
    const [first, last] = [
      target,
      { x: target.x + target.width - 1, y: target.y + target.height - 1 },
    ].map((corner) => this.#square(corner)) as [number, number];
    const columns = this.#columns;
    const [left, right, top, bottom] = [
      first % columns,
      last % columns,
      Math.floor(first / columns),
      Math.floor(last / columns),
    ];
    const across = (column: number): number => Math.max(left - column, column - right, 0);
    const down = (row: number): number => Math.max(top - row, row - bottom, 0);

    const best = new Map([[start, { cost: 0, from: -1, done: false }]]);
    const queue = new FlatQueue<number>();
    const reach = (state: number, from: number, cost: number, distance: number): void => {
      const known = best.get(state);
      if (known && (known.done || known.cost <= cost)) return;
      best.set(state, { cost, from, done: false });
      queue.push(state, cost + distance * COST.step * this.#haste);
    };
    for (let state: number | undefined = start; state !== undefined; state = queue.pop()) {
      const visit = best.get(state)!;
      if (visit.done) continue;
      visit.done = true;
      const square = state >> 2;
      if (this.#ground[square] === 2 || onward.has(state)) {
        const path = [];
        for (let at = state; at >= 0; at = best.get(at)!.from) path.push(at);
        return path.reverse();
      }
      for (let direction = 0; direction < 4; direction++) {
        if (direction === ((state & 3) ^ 2)) continue;
        const [dx, dy] = [DX[direction]!, DY[direction]!];
        const [column, row] = [(square % columns) + dx, Math.floor(square / columns) + dy];
        const next = row * columns + column;
        if (
          column < 0 ||
          column >= columns ||
          row < 0 ||
          row >= this.#rows ||
          this.#ground[next] === 2
        )
          continue;
        let cost = visit.cost + this.#stepCost(next, direction, bundle);
        if (direction !== (state & 3)) cost += COST.turn;
        // Between equal routes, turning late leaves room for the arrows that start below.
        if (dy !== 0) cost += Math.min(across(column), 10) / 100;
        reach(next * 4 + direction, state, cost, across(column) + down(row));
        // An arrow ends with two straight steps, which is room for its head.
        if (across(column + dx) + down(row + dy) === 0) {
          const inside = next + this.#stride(direction);
          cost += this.#exits.has(next)
            ? 2 * COST.wrongDoor
            : this.#landing(this.#middle(inside), direction, target, start);
          reach(inside * 4 + direction, state, cost, 0);
        }
      }
    }
    throw new Error("The boxes leave no way through for an arrow.");
  }

  route(from: Box, port: Port, bundle: Bundle): Arrow {
    const path = this.#search(this.#start(from, port), bundle);
    path.slice(1).forEach((state, index) => {
      const before = path[index]!;
      bundle.onward.set(before, state);
      for (const axis of [before & 1, state & 1]) this.#lanes.set((before >> 2) * 2 + axis, bundle);
    });
    const points = [{ x: from.x + port.x, y: from.y + port.y }];
    let state = path[0]!;
    for (let next; (next = bundle.onward.get(state)) !== undefined; state = next) {
      if ((next & 3) !== (state & 3)) points.push(this.#middle(state >> 2));
    }
    const { x, y } = this.#middle(state >> 2);
    points.push({ x: x - (DX[state & 3]! * GRID) / 2, y: y - (DY[state & 3]! * GRID) / 2 });
    return { from, port, points };
  }
}

/** `area` holds the boxes with a margin, and the frames end at its left edge. */
export function routeArrows(frames: Box[], boxes: Box[], area: Rect): Arrow[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const bundles = new Map<string, Bundle>();
  const wanted = [...frames, ...boxes].flatMap((from) =>
    from.ports.map((port) => {
      const target = byId.get(port.target)!;
      const key = `${port.style} ${port.target}`;
      if (!bundles.has(key)) bundles.set(key, { target, onward: new Map() });
      const [across, down] = [
        target.x - from.x - port.x,
        target.y + target.door.y - from.y - port.y,
      ];
      // Short arrows have few good routes, so they choose first. Links to classes matter least.
      const rank = Math.abs(across) + Math.abs(down) + (port.style === "class" ? area.height : 0);
      return { from, port, rank, bundle: bundles.get(key)! };
    }),
  );
  wanted.sort((one, other) => one.rank - other.rank);
  const router = new Router(area, boxes, wanted.length <= 60 ? 1 : wanted.length <= 200 ? 2 : 8);
  for (const { from, port, bundle } of wanted) router.reserve(from, port, bundle);
  return wanted.map(({ from, port, bundle }) => router.route(from, port, bundle));
}
