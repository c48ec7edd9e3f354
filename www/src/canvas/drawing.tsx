// The turtle's canvas as SVG. It needs no style sheet, so it can be saved as it is.
import { Component, type VNode } from "preact";
import type { CanvasItem, TurtleWindow } from "../engine/index.ts";
import type { Area } from "./area.ts";

/** A drawing mostly changes at its top, so its items are compared and redrawn in layers of this many. */
const LAYER_ITEMS = 200;
const LINE_HEIGHT = 1.2;
/** How far a line's baseline lies below its top, in units of the font's size. */
const ASCENT = 0.95;

/** How much of a box lies to the left of its anchor, and above it. */
function shares(anchor = "center"): [number, number] {
  const share = (before: string, after: string): number =>
    anchor === "center" ? 0.5 : anchor.includes(before) ? 0 : anchor.includes(after) ? 1 : 0.5;
  return [share("w", "e"), share("n", "s")];
}

function drawText({ points: [x = 0, y = 0], text = "", font, fill, anchor }: CanvasItem): VNode {
  const { family = "", size = 12, styles = [] } = font ?? {};
  const [across, down] = shares(anchor);
  const lines = text.split("\n");
  const top = y - down * lines.length * size * LINE_HEIGHT;
  const generic = /cour|mono|consol/i.test(family)
    ? "monospace"
    : /times|georgia|^serif/i.test(family)
      ? "serif"
      : "sans-serif";
  const lined = [
    styles.includes("underline") && "underline",
    styles.includes("overstrike") && "line-through",
  ];
  return (
    <text
      fill={fill}
      font-family={`"${family.replace(/[^\p{L}\p{N} -]/gu, "")}", ${generic}`}
      font-size={size}
      font-weight={styles.includes("bold") ? "bold" : "normal"}
      font-style={styles.includes("italic") ? "italic" : "normal"}
      text-decoration={lined.filter(Boolean).join(" ") || undefined}
      text-anchor={["start", "middle", "end"][across * 2]}
      style={{ whiteSpace: "pre" }}
    >
      {lines.map((line, row) => (
        <tspan x={x} y={top + size * (row * LINE_HEIGHT + ASCENT)}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

function drawItem(item: CanvasItem, images: readonly string[]): VNode {
  const { kind, points, fill, outline, width = 1 } = item;
  const [x = 0, y = 0, x2 = x, y2 = y] = points;
  const paint = {
    fill: fill || "none",
    stroke: outline || undefined,
    "stroke-width": Math.max(width, 1),
  };
  const [across, down] = [Math.abs(x2 - x), Math.abs(y2 - y)];
  const even = points.slice(0, points.length - (points.length % 2)).join(" ");
  switch (kind) {
    case "line":
      return <polyline points={even} {...paint} fill="none" stroke={fill} />;
    case "polygon":
      return <polygon points={even} {...paint} />;
    case "rectangle":
      return (
        <rect x={Math.min(x, x2)} y={Math.min(y, y2)} width={across} height={down} {...paint} />
      );
    case "oval":
      return (
        <ellipse cx={(x + x2) / 2} cy={(y + y2) / 2} rx={across / 2} ry={down / 2} {...paint} />
      );
    case "text":
      return drawText(item);
    case "image": {
      const [[wide, high], [left, above]] = [item.size ?? [0, 0], shares(item.anchor)];
      const box = { x: x - wide * left, y: y - high * above, width: wide, height: high };
      return <image href={images[item.image ?? 0]} {...box} />;
    }
  }
}

function isSame(one: CanvasItem, other?: CanvasItem): boolean {
  return (
    one.kind === other?.kind &&
    one.fill === other.fill &&
    one.outline === other.outline &&
    one.width === other.width &&
    one.points.length === other.points.length &&
    one.points.every((value, at) => value === other.points[at]) &&
    ((one.kind !== "text" && one.kind !== "image") || JSON.stringify(one) === JSON.stringify(other))
  );
}

interface LayerProps {
  items: CanvasItem[];
  images: readonly string[];
}

class Layer extends Component<LayerProps> {
  override shouldComponentUpdate({ items, images }: LayerProps): boolean {
    const shown = this.props;
    if (images !== shown.images || items.length !== shown.items.length) return true;
    return !items.every((item, at) => isSame(item, shown.items[at]));
  }

  override render({ items, images }: LayerProps): VNode {
    return <g>{items.map((item) => drawItem(item, images))}</g>;
  }
}

interface Props {
  window: TurtleWindow;
  area: Area;
  /** The address of each of the window's images. */
  images: readonly string[];
  summary: string;
}

export function Drawing({ window: { items, background }, area, images, summary }: Props): VNode {
  const viewBox = [area.x, area.y, area.width, area.height].join(" ");
  const layers = Array.from({ length: Math.ceil(items.length / LAYER_ITEMS) }, (_, index) => (
    <Layer
      key={index}
      items={items.slice(index * LAYER_ITEMS, (index + 1) * LAYER_ITEMS)}
      images={images}
    />
  ));
  // The inner element cuts off what lies outside the window.
  return (
    <svg viewBox={viewBox} role="img" aria-label={summary}>
      <rect {...area} fill={background} />
      <svg
        {...area}
        viewBox={viewBox}
        fill-rule="evenodd"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        {layers}
      </svg>
    </svg>
  );
}
