// Which part of the turtle's canvas is shown.
import type { TurtleWindow } from "../engine/index.ts";

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How far a drawing reaches from the middle of the window, across and down. */
export type Reach = [number, number];

const LEAST_REACH: Reach = [200, 150];
const REACH_STEP = 50;
const MARGIN = 12;

function middleOf({ region: [left, top, right, bottom] }: TurtleWindow): Reach {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function reachOf(window: TurtleWindow, earlier = LEAST_REACH): Reach {
  const [middle, reach] = [middleOf(window), [...earlier] as Reach];
  for (const { points, width = 1, size, text = "", font, anchor } of window.items) {
    const lines = font ? text.split("\n") : [];
    const letters = lines.reduce((most, { length }) => Math.max(most, length), 0);
    const extent = font
      ? [letters * font.size * (anchor === "s" ? 0.3 : 0.6), lines.length * font.size * 1.2]
      : (size ?? [width, width]).map((side) => side / 2);
    points.forEach((value, at) => {
      const far = Math.abs(value - middle[at % 2]!) + extent[at % 2]! + MARGIN;
      if (far > reach[at % 2]!) reach[at % 2] = Math.ceil(far / REACH_STEP) * REACH_STEP;
    });
  }
  return reach;
}

/**
 * The whole window, if the program chose its size or its coordinates, or awaits events. Otherwise only
 * as much as the drawing needs, because the window is larger than the pane.
 */
export function areaOf(window: TurtleWindow, reach: Reach, showsAll: boolean): Area {
  const [left, top, right, bottom] = window.region;
  const scrolled = [right - left, bottom - top];
  const isWhole = showsAll || window.isSized || Math.abs(window.width - scrolled[0]!) <= 21;
  const [width, height] = [window.width, window.height].map((side, axis) => {
    const needed = 2 * reach[axis]!;
    // Tk would have scroll bars for a canvas that is larger than its window.
    const whole = Math.max(side, Math.min(scrolled[axis]!, needed));
    return isWhole
      ? window.isSized && scrolled[axis]! <= 400
        ? side
        : whole
      : Math.min(whole, needed);
  }) as Reach;
  const [x, y] = middleOf(window);
  return { x: x - width / 2, y: y - height / 2, width, height };
}
