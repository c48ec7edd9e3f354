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

/** Python's own pattern for a coding line, which must be the first or the second. */
const CODING = /^((?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)/;

/** Source in the encoding that it declares. From here on it is UTF-8, and says so. */
function asDeclared(bytes: Uint8Array): string | undefined {
  const [, , name = ""] = CODING.exec(String.fromCharCode(...bytes.subarray(0, 1000))) ?? [];
  try {
    const label = name.replace(/^latin[-_]/i, "latin").replace(/^iso[-_]?8859_/i, "iso-8859-");
    // To a browser "ascii" is Windows' code page, and would pass what Python refuses.
    if (/ascii|utf/i.test(label)) return undefined;
    return new TextDecoder(label, { fatal: true }).decode(bytes).replace(CODING, "$1utf-8");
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
  const text = asText(bytes) ?? (isPython(file.name) ? asDeclared(bytes) : undefined);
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
