// Files on their way from the user's disk, and back to it.
import type { Content } from "./program.ts";

const MAX_BYTES = 10_000_000;

/** The text that encodes to exactly these bytes. UTF-16 gives itself away by its zeros. */
function asText(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Throws an error that is worded for the user. */
export async function readFile(file: File): Promise<Content> {
  if (file.size > MAX_BYTES) throw new Error(`“${file.name}” is over the limit of 10 MB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`“${file.name}” cannot be read. If it is a folder, open the files in it.`);
  });
  const bytes = new Uint8Array(buffer);
  const text = asText(bytes);
  if (text === undefined && isPython(file.name)) {
    throw new Error(
      `“${file.name}” is not UTF-8 text, so it was not opened. Save it with the encoding UTF-8, and open it again.`,
    );
  }
  return text ?? bytes;
}

export function isPython(name: string): boolean {
  return /\.py$/i.test(name);
}

export function download(name: string, content: Content): void {
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
