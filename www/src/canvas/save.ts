// Saves what the canvas shows.
import { toPng, toXml } from "../diagram/export.tsx";
import { download } from "../files/disk.ts";
import { toBase64 } from "../player/text.ts";

export function imageType(file: Uint8Array): string {
  return file[0] === "G".charCodeAt(0) ? "image/gif" : "image/png";
}

function standalone(shown: SVGSVGElement, addresses: readonly string[], files: Uint8Array[]): Blob {
  const svg = shown.cloneNode(true) as SVGSVGElement;
  svg.setAttribute("width", `${shown.viewBox.baseVal.width}`);
  svg.setAttribute("height", `${shown.viewBox.baseVal.height}`);
  for (const image of svg.querySelectorAll("image")) {
    const file = files[addresses.indexOf(image.href.baseVal)]!;
    image.setAttribute("href", `data:${imageType(file)};base64,${toBase64(file)}`);
  }
  return toXml(svg);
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
  const svg = drawing && standalone(drawing, addresses, files);
  if (svg) await save(`drawing.${format}`, format === "svg" ? svg : await toPng(svg));
  for (const canvas of format === "png" ? surfaces.querySelectorAll("canvas") : []) {
    const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    const name = canvas.dataset.title?.replace(/[^\p{L}\p{N} _-]/gu, "").trim() || "picture";
    if (png) await save(`${name}.png`, png);
  }
}
