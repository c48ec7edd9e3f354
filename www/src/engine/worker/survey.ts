// Looks through steps that have already been run, by replaying them under one of the engine's watches.
import type { Findings } from "../../../../web/pkg/vivarium_web.js";
import type { Sample, Stream } from "../types.ts";
import type { Engine } from "./machine.ts";
import type { Track, Watch } from "./track.ts";

/** What is sought is nearly always close, so a look back starts with a short stretch. */
const FIRST_STRETCH = 256;
const GROWTH = 8;
/** How many values a search for a change may read in one stretch, or in each step if that is more. */
const READS_IN_STRETCH = 30_000_000;
const READS_IN_STEP = 100;

/** The findings of each stretch before `last`, the latest first. Neighbours share one step. Stop ends it. */
async function* stretchesBack(track: Track, last: number, watch: Watch): AsyncGenerator<Findings> {
  for (let length = FIRST_STRETCH; last >= 0; length *= GROWTH) {
    const first = Math.max(last - length, 0);
    const findings = await track.survey(first, last, watch);
    if (!findings) return;
    yield findings;
    last = first === 0 ? -1 : first;
  }
}

/** The last step up to `last` that the watch matches. */
export async function lastMatch(
  track: Track,
  last: number,
  watch: Watch,
): Promise<number | undefined> {
  for await (const { step } of stretchesBack(track, last, watch)) {
    if (step !== undefined) return step;
  }
  return undefined;
}

/** The last step up to `last` at which a variable differs from the step before. */
export async function lastChange(
  track: Track,
  last: number,
  watchWith: (first: number, last: number, effort: number) => void,
): Promise<number | undefined> {
  let effort = 0;
  const watch: Watch = (first, last) =>
    watchWith(first, last, Math.max(READS_IN_STRETCH / (last - first + 1), READS_IN_STEP, effort));
  for await (const stretch of stretchesBack(track, last, watch)) {
    let found: Findings | undefined = stretch;
    // A large object is not read at every step, so the steps that were passed over get a closer look.
    for (effort = READS_IN_STEP; found?.since !== undefined; effort *= GROWTH) {
      found = await track.survey(found.since, found.step!, watch);
    }
    if (!found || found.step !== undefined) return found?.step;
  }
  return undefined;
}

/** A frame's samples up to `last`, back to where the frame started. */
export async function lastSamples(
  track: Track,
  last: number,
  most: number,
  watch: Watch,
): Promise<Sample[]> {
  let samples: Sample[] = [];
  for await (const findings of stretchesBack(track, last, watch)) {
    const known = samples[0]?.step ?? Infinity;
    samples = [...findings.samples.filter(({ step }) => step < known), ...samples];
    if (findings.step !== undefined || samples.length >= most) break;
  }
  return samples.slice(-most);
}

/** The last step before `last` at which a stream did not yet reach past an offset. Output only grows. */
export async function stepThatWrote(
  track: Track,
  engine: Engine,
  last: number,
  stream: Stream,
  offset: number,
): Promise<number | undefined> {
  let [low, high] = [0, last];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    let written: number | undefined;
    await track.goTo(middle, () => {
      if (engine.lastStep() === middle) written = engine.written(stream === "stderr");
    });
    if (written === undefined) return undefined;
    if (written > offset) high = middle;
    else low = middle;
  }
  return low;
}
