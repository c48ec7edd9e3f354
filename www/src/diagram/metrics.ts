// Sizes are worked out, never measured, so that a diagram is right when hidden, scaled or printed.

export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** Units in one em. */
export const EM = 14;
/** Boxes fill whole squares of this size, and arrows run through the middles of the others. */
export const GRID = 8;
export const ROW = 24;
/** What each further line of text adds to a row. */
export const LINE = 16;
export const PAD = 8;
/** The room for the dot that an arrow starts from. */
export const DOT = 24;
/** The size of notes and indexes, in em. */
export const SMALL = 0.8;

/** Enough for the code font, and for any common monospace font in its place. */
const COLUMN = 0.635 * EM;

export function snap(length: number): number {
  return Math.ceil(length / GRID) * GRID;
}

/** The least odd number of squares. Its middle is then the middle of a square. */
export function snapOdd(length: number): number {
  return (Math.ceil(length / GRID) | 1) * GRID;
}

/** Other scripts come from fonts that we do not know, so they get room to spare. */
function columnsOf(character: string): number {
  if (character < "\u0250" || character === "…") return 1;
  return character < "\u0530" ? 1.25 : character.length > 1 ? 2.25 : 2;
}

export function textWidth(text: string, size = 1): number {
  let columns = 0;
  for (const character of text) columns += columnsOf(character);
  return columns * COLUMN * size;
}

/** Breaks text anywhere, so that every character stays. */
export function wrap(text: string, columns: number): string[] {
  const lines = [];
  let [line, used] = ["", 0];
  for (const character of text) {
    used += columnsOf(character);
    if (used > columns) {
      lines.push(line);
      [line, used] = ["", columnsOf(character)];
    }
    line += character;
  }
  return [...lines, line];
}

export function largest<T>(items: Iterable<T>, size: (item: T) => number): number {
  let most = 0;
  for (const item of items) most = Math.max(most, size(item));
  return most;
}

export function linesWidth(lines: string[]): number {
  return largest(lines, (line) => textWidth(line));
}

export function ems(units: number): string {
  return `${units / EM}em`;
}
