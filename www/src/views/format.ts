import type { Frame } from "../engine/index.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function frameTitle({ name }: Pick<Frame, "name">): string {
  return name === "<module>" ? "Global" : name;
}
