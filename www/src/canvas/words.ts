// A canvas in words, for those who cannot see it. Places are the turtle's, with y going up.
import type { Canvas, CanvasItem, Picture, TurtleWindow } from "../engine/index.ts";

const MOST_ITEMS = 100;
const MOST_POINTS = 12;
const MOST_QUOTED = 5;
/** A picture's colours are sampled on a grid of three by three. */
const THIRDS = [1 / 6, 1 / 2, 5 / 6];
const ROWS = ["top", "middle", "bottom"];

function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function place(x = 0, y = 0): string {
  return `(${Math.round(x * 10) / 10 + 0}, ${Math.round(y * 10) / 10 + 0})`;
}

function path({ points }: CanvasItem): string {
  const places = points
    .slice(0, 2 * MOST_POINTS)
    .flatMap((x, at) => (at % 2 ? [] : place(x, -points[at + 1]!)));
  const more = points.length / 2 - places.length;
  return places.join(" to ") + (more > 0 ? ` and on through ${count(more, "more point")}` : "");
}

function isDot({ kind, points }: CanvasItem): boolean {
  return kind === "line" && points.every((value, at) => value === points[at % 2]);
}

function describeItem(item: CanvasItem, names: Map<string, string>): string {
  const color = item.fill || item.outline || "";
  const name = names.get(color) ?? color;
  const at = place(item.points[0], -item.points[1]!);
  if (item.turtle) return `Turtle${name && `, ${name},`} at ${place(...item.turtle)}`;
  if (item.kind === "text") return `Text “${item.text}”, ${name}, at ${at}`;
  if (item.kind === "image") return `Image at ${at}`;
  if (isDot(item)) return `Dot, ${name}, ${item.width} wide, at ${at}`;
  const noun = { line: "Line", polygon: "Shape", rectangle: "Rectangle", oval: "Oval" }[item.kind];
  return `${noun}, ${name}, from ${path(item)}`;
}

export function summarize({ items, background, colorNames }: TurtleWindow): string {
  const counts = new Map<string, number>();
  for (const item of items) {
    const isLine = item.kind === "line" && !isDot(item);
    const noun = item.turtle
      ? "turtle"
      : isDot(item)
        ? "dot"
        : isLine || item.kind === "image"
          ? item.kind
          : "shape";
    const more = isLine ? item.points.length / 2 - 1 : 1;
    if (item.kind !== "text") counts.set(noun, (counts.get(noun) ?? 0) + more);
  }
  const texts = items.filter(({ kind }) => kind === "text").slice(-MOST_QUOTED);
  const parts = [...counts].map(([noun, number]) => count(number, noun));
  parts.push(...texts.map(({ text = "" }) => `the text “${text.slice(0, 200)}”`));
  const ground = new Map(colorNames).get(background) ?? background;
  return `Turtle drawing on ${ground}: ${parts.join(", ") || "nothing yet"}`;
}

export function nameOf({ title, width, height }: Picture): string {
  return `Picture${title && ` “${title}”`}, ${width} by ${height} pixels`;
}

function describePicture(picture: Picture): string[] {
  const { width, height, pixels } = picture;
  const sample = (across: number, down: number): string => {
    const at = 3 * (Math.floor(down * height) * width + Math.floor(across * width));
    return `(${pixels.subarray(at, at + 3).join(", ")})`;
  };
  const rows = THIRDS.map(
    (down, row) =>
      `Colours along the ${ROWS[row]}: ${THIRDS.map((across) => sample(across, down)).join(", ")}`,
  );
  return [nameOf(picture), ...rows];
}

export function describe({ window, pictures }: Canvas): string[] {
  const lines = pictures.flatMap(describePicture);
  if (!window) return lines;
  const names = new Map(window.colorNames);
  const earlier = window.items.length - MOST_ITEMS;
  return [
    summarize(window),
    ...(earlier > 0 ? [`${count(earlier, "earlier part")} left out`] : []),
    ...window.items.slice(-MOST_ITEMS).map((item) => describeItem(item, names)),
    ...lines,
  ];
}
