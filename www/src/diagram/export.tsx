// Saves a scene, frames included, as a picture that needs no style sheet.
import { render } from "preact";
import { drawArrows, drawBox } from "./picture.tsx";
import { MARGIN, type Scene } from "./scene.ts";
import { describe } from "./words.ts";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const LETTERING = ["fill", "font-family", "font-size", "font-weight"];
/** XML cannot hold these, even escaped. Only a name made with `setattr` or the like has any. */
const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
/** What a canvas can be in every browser. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_384, 16_777_216];

/** The picture takes the colours that it would have inside `host`. */
function toSvg(scene: Scene, host: Element): Blob {
  const { stack, boxes } = scene;
  const area = {
    x: -MARGIN,
    y: -MARGIN,
    width: scene.width + 2 * MARGIN,
    height: scene.height + MARGIN,
  };
  const frames = [...stack.frames.map(({ box }) => box), ...(stack.gap ? [stack.gap] : [])];
  const holder = host.appendChild(host.ownerDocument.createElement("div"));
  render(
    <svg
      class="picture"
      width={area.width}
      height={area.height}
      viewBox={Object.values(area).join(" ")}
    >
      <title>Variables and objects</title>
      <desc>{describe(scene.graph).join("\n")}</desc>
      <rect class="picture-ground" {...area} />
      {[...frames, ...boxes].map(drawBox)}
      {drawArrows(scene)}
    </svg>,
    holder,
  );
  const svg = holder.firstElementChild!;
  // All are read before any is written, so that styles are worked out once.
  const styled = [...svg.querySelectorAll("rect, path, circle, text")].map((element) => {
    const style = getComputedStyle(element);
    const names = element.tagName === "text" ? LETTERING : PAINT;
    return { element, values: names.map((name) => [name, style.getPropertyValue(name)] as const) };
  });
  holder.remove();
  for (const { element, values } of styled) {
    for (const [name, value] of values) element.setAttribute(name, value);
    if (element.tagName === "text")
      element.setAttributeNS("http://www.w3.org/XML/1998/namespace", "xml:space", "preserve");
  }
  return toXml(svg);
}

export function toXml(svg: Element): Blob {
  const markup = new XMLSerializer().serializeToString(svg).replace(NOT_XML, "\uFFFD");
  return new Blob([markup], { type: "image/svg+xml" });
}

export async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(
    3,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(
  scene: Scene,
  host: Element,
  format: "svg" | "png",
  name: string,
): Promise<void> {
  const svg = toSvg(scene, host);
  const link = host.ownerDocument.createElement("a");
  link.href = URL.createObjectURL(format === "svg" ? svg : await toPng(svg));
  link.download = `${name}.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}
