// Finds the first step at which two runs of one program part.
import type { Session, Snapshot, Value } from "../engine/index.ts";

/** This many steps are compared one by one. Later ones are bisected, which can miss a difference that heals. */
export const EXACT_STEPS = 2000;
const LAST_STEP = 10_000_000;

export type Aspect = "line" | "output" | "error" | "stack" | "values";

export interface Finding {
  step: number;
  /** Absent if no difference was found up to the step. */
  aspect?: Aspect;
  hasEnded: boolean;
}

/** The variables and all that they reach. Objects are numbered as they are met, as two runs share no `ref`s. */
function valuesOf({ frames, objects, returned }: Snapshot): unknown {
  const numbers = new Map<string, number>();
  const plain = (value?: Value): unknown => {
    if (!value?.ref) return value?.text;
    if (!numbers.has(value.ref)) numbers.set(value.ref, numbers.size);
    return [value.type, numbers.get(value.ref)];
  };
  const found: unknown[] = [
    plain(returned),
    frames.map(({ variables }) => variables.map(({ name, value }) => [name, plain(value)])),
  ];
  // The loop also meets the objects that it adds.
  for (const ref of numbers.keys()) {
    const { length, entries = [] } = objects[ref] ?? {};
    found.push(
      length,
      entries.map(({ key, keyValue, value }) => [plain(keyValue) ?? key, plain(value)]),
    );
  }
  return found;
}

const ASPECTS: Record<Aspect, (snapshot: Snapshot) => unknown> = {
  output: ({ stdout }) => stdout,
  error: ({ exception, error }) => [exception?.type, error?.type, error?.message],
  line: ({ event, line, frames }) => [event, line, frames.at(-1)?.file],
  stack: ({ frames, omittedFrames }) => [omittedFrames, frames.map(({ name }) => name)],
  values: valuesOf,
};

/** Both sessions have the program loaded. They are left at any step. */
export async function firstDifference(one: Session, other: Session): Promise<Finding> {
  const look = async (step: number): Promise<Finding> => {
    const [left, right] = await Promise.all([one.seek(step), other.seek(step)]);
    const differs = (aspect: Aspect): boolean =>
      JSON.stringify(ASPECTS[aspect](left)) !== JSON.stringify(ASPECTS[aspect](right));
    const aspect = (Object.keys(ASPECTS) as Aspect[]).find(differs);
    const hasEnded = left.event === "end" && right.event === "end";
    const isUneven = hasEnded && left.step !== right.step;
    return {
      step: Math.max(left.step, right.step),
      aspect: aspect ?? (isUneven ? "line" : undefined),
      hasEnded,
    };
  };
  let [alike, found] = [-1, await look(0)];
  while (!found.aspect && !found.hasEnded && found.step < LAST_STEP) {
    // A seek falls short only if it is stopped.
    if (found.step <= alike) return found;
    alike = found.step;
    found = await look(alike < EXACT_STEPS ? alike + 1 : Math.min(alike * 2, LAST_STEP));
  }
  while (found.aspect && found.step - alike > 1) {
    const step = Math.floor((alike + found.step) / 2);
    const middle = await look(step);
    if (middle.aspect) found = middle;
    else alike = step;
  }
  return found;
}
