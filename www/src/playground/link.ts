export type Link = { source: string } | { problem: string };

/** Reads `#code=<percent-encoded source>`. Undefined if the fragment names no program. */
export function readLink(fragment: string): Link | undefined {
  // Not URLSearchParams: it would turn the "+" of a hand-written link into a space.
  const encoded = /[#&]code=([^&]*)/.exec(fragment)?.[1];
  if (encoded === undefined) return undefined;
  try {
    return { source: decodeURIComponent(encoded) };
  } catch {
    return { problem: "This link is damaged or was cut short, so its program cannot be opened." };
  }
}
