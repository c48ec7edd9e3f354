// Places in a run, as an author names them.
import type { Session } from "../engine/index.ts";
import { MAIN_FILE } from "../state/state.ts";

/** A step's number, with Infinity for the end, or the nth time that a line is about to run. */
export type Place = number | { line: number; visit: number };

const MOST_SEARCHED_STEPS = 20_000;
const LONGEST_RANGE = 1000;

export function parsePlace(text: string): Place {
  const words = text.trim();
  if (words === "end") return Infinity;
  if (/^\d+$/.test(words)) return Number(words);
  const [, line, visit = 1] = /^line\s+([1-9]\d*)(?:\s+visit\s+([1-9]\d*))?$/.exec(words) ?? [];
  if (line) return { line: Number(line), visit: Number(visit) };
  throw new RangeError(`"${text}" is not a step. Write 2, line 5, line 5 visit 2, or end.`);
}

/** A list with commas, which may hold ranges such as 3-7. */
export function parsePlaces(text: string): Place[] {
  return text.split(",").flatMap((item) => {
    const range = /^\s*(\d+)\s*-\s*(\d+)\s*$/.exec(item);
    if (!range) return parsePlace(item);
    const [first, last] = [Number(range[1]), Number(range[2])];
    if (last < first || last - first >= LONGEST_RANGE) {
      throw new RangeError(`The range "${item.trim()}" must have 1 to ${LONGEST_RANGE} steps.`);
    }
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

export function placeName(place: Place): string {
  if (typeof place === "number") return place === Infinity ? "end" : String(place);
  return `line ${place.line}${place.visit > 1 ? ` visit ${place.visit}` : ""}`;
}

/** Walks a loaded run until it has met the places. Gives the steps of those it met, by name. */
export async function search(
  session: Session,
  places: readonly Place[],
  givesUp: () => boolean,
): Promise<Map<string, number>> {
  const wanted = new Set(places.map(placeName));
  const found = new Map<string, number>();
  const visits = new Map<number, number>();
  for (let next = 0; found.size < wanted.size && next < MOST_SEARCHED_STEPS; next++) {
    const { step, event, line, frames } = await session.seek(next);
    if (step < next || givesUp()) break;
    if (event !== "line" || frames.at(-1)?.file !== MAIN_FILE) continue;
    const visit = (visits.get(line) ?? 0) + 1;
    visits.set(line, visit);
    const name = placeName({ line, visit });
    if (wanted.has(name)) found.set(name, step);
  }
  return found;
}
