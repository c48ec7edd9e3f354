// A file holds text or bytes.
import type { Files } from "./types.ts";

export type Content = Files[string];

export function bytesOf(content: Content): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

export function isSameContent(one: Content | undefined, other: Content): boolean {
  if (one === undefined) return false;
  if (typeof one === "string" && typeof other === "string") return one === other;
  const [left, right] = [bytesOf(one), bytesOf(other)];
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}
