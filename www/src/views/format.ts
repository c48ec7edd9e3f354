import type { Frame } from "../engine/index.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function frameTitle({ name }: Frame): string {
  return name === "<module>" ? "Global" : name;
}
