// Saves what the canvas shows.
import { toPng, toXml } from "../diagram/export.tsx";
import { download } from "../files/disk.ts";
import { toBase64 } from "../player/text.ts";

export function imageType(file: Uint8Array): string {
  return file[0] === "G".charCodeAt(0) ? "image/gif" : "image/png";
}

async function standalone(
  shown: SVGSVGElement,
  addresses: readonly string[],
  files: Uint8Array[],
): Promise<Blob> {
  const svg = shown.cloneNode(true) as SVGSVGElement;
  svg.setAttribute("width", `${shown.viewBox.baseVal.width}`);
  svg.setAttribute("height", `${shown.viewBox.baseVal.height}`);
  const xml = toXml(svg);
  // Images go in as text, because an element would load them, which the page's policy forbids.
  const markup = files.reduce(
    (text, file, index) =>
      text.replaceAll(addresses[index]!, `data:${imageType(file)};base64,${toBase64(file)}`),
    await xml.text(),
  );
  return new Blob([markup], { type: xml.type });
}

async function save(name: string, blob: Blob): Promise<void> {
  download(name, new Uint8Array(await blob.arrayBuffer()));
}

/** The drawing, and as PNG each picture too. */
export async function saveAll(
  surfaces: Element,
  format: "png" | "svg",
  addresses: readonly string[],
  files: Uint8Array[],
): Promise<void> {
  const drawing = surfaces.querySelector("svg");
  const svg = drawing && (await standalone(drawing, addresses, files));
  if (svg) await save(`drawing.${format}`, format === "svg" ? svg : await toPng(svg));
  for (const canvas of format === "png" ? surfaces.querySelectorAll("canvas") : []) {
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    const name = canvas.dataset.title?.replace(/[^\p{L}\p{N} _-]/gu, "").trim() || "picture";
    if (png) await save(`${name}.png`, png);
  }
}
