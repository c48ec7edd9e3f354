// Draws a scene's boxes and arrows as SVG elements.
import type { VNode } from "preact";
import type { Box, Text } from "./boxes.ts";
import { LINE, type Point, type Rect } from "./metrics.ts";
import type { Arrow } from "./routes.ts";
import type { Scene } from "./scene.ts";

const CORNER = 5;
const HEAD = 8;

/** The point `distance` along the way from one point to another, but at most `share` of the way. */
function towards(from: Point, to: Point, distance: number, share = 0.5): string {
  const part = Math.min(distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1), share);
  return `${from.x + (to.x - from.x) * part} ${from.y + (to.y - from.y) * part}`;
}

function shaft(points: Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${point.x} ${point.y}`;
    if (!after) return `L${towards(point, before, HEAD - 2)}`;
    return `L${towards(point, before, 7)}Q${point.x} ${point.y} ${towards(point, after, 7)}`;
  });
  return steps.join("");
}

function head(points: Point[]): string {
  const [before, tip] = points.slice(-2) as [Point, Point];
  const [dx, dy] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  const barb = (side: number): string =>
    `${tip.x - dx * HEAD + dy * side} ${tip.y - dy * HEAD + dx * side}`;
  return `M${tip.x} ${tip.y}L${barb(3.75)}L${barb(-3.75)}Z`;
}

/** Rounds only the corners that an area shares with its box. */
function patch({ x, y, width, height }: Rect, box: Rect): string {
  const [right, bottom] = [x + width, y + height];
  const corners = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  const steps = corners.map((corner, index) => {
    const radius = corner.x % box.width === 0 && corner.y % box.height === 0 ? CORNER : 0;
    const [before, after] = [corners.at(index - 1)!, corners[(index + 1) % 4]!];
    return `${index ? "L" : "M"}${towards(corner, before, radius)}Q${corner.x} ${corner.y} ${towards(corner, after, radius)}`;
  });
  return `${steps.join("")}Z`;
}

function drawText({ x, y, lines, style, anchor, type }: Text): VNode[] {
  // Not every program that opens an exported file can centre text on a line, so this is the baseline.
  const drop = style === "note" ? 4 : 5;
  return lines.map((line, index) => (
    <text
      class={`box-${style}`}
      x={x}
      y={y + drop + index * LINE}
      text-anchor={anchor}
      data-type={type}
    >
      {line}
    </text>
  ));
}

export function drawBox(box: Box): VNode {
  const { id, kind, changed, x, y, width, height } = box;
  const rules = box.rules.map((rule) => `M${rule.x} ${rule.y}l${rule.width} ${rule.height}`);
  return (
    <g
      key={id}
      class={`box box-${kind}${changed ? " changed" : ""}`}
      transform={`translate(${x} ${y})`}
      data-ref={id}
    >
      <rect class="box-body" width={width} height={height} rx={CORNER} />
      <path class="box-head" d={patch(box.head, box)} />
      {box.marks.map((mark) => (
        <path class="box-mark" d={patch(mark, box)} />
      ))}
      {rules.length > 0 && <path class="box-rules" d={rules.join("")} />}
      <rect class="box-edge" width={width} height={height} rx={CORNER} />
      {box.texts.flatMap(drawText)}
    </g>
  );
}

function drawArrow({ from, port, points }: Arrow, traced?: string): VNode {
  const { field, style, target } = port;
  const marks = `${field?.changed && !field.shared ? " changed" : ""}${traced === target || traced === from.id ? " traced" : ""}`;
  const d = shaft(points);
  return (
    <g
      key={`${field?.id ?? from.id} ${d}`}
      class={`arrow arrow-${style}${marks}`}
      data-from={from.id}
      data-name={field?.label}
      data-to={target}
    >
      <path class="arrow-shaft" d={d} />
      <path class="arrow-head" d={head(points)} />
      <circle cx={points[0]!.x} cy={points[0]!.y} r={style === "class" ? 2.5 : 3.5} />
    </g>
  );
}

/** The arrows into and out of the box `traced` stand out. */
export function drawArrows({ arrows }: Scene, traced?: string): VNode[] {
  // Where arrows merge, the one that stands out must be on top.
  const height = ({ from, port }: Arrow): number =>
    traced === port.target || traced === from.id ? 2 : Number(port.field?.changed ?? false);
  return arrows
    .toSorted((one, other) => height(one) - height(other))
    .map((arrow) => drawArrow(arrow, traced));
}
