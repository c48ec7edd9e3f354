// Which thread ran when: a lane for each thread, and a bar for each of its turns.
import type { VNode } from "preact";
import type { Turn } from "../engine/index.ts";
import { shortName } from "./words.ts";

const MOST_LANES = 12;
const TONES = 6;

/** A thread has one colour wherever it shows. */
export function toneOf(thread: number): number {
  return thread % TONES;
}

/**
 * A snapshot knows only the turns up to its step, so the longest view of the run is kept for as long
 * as the step lies in it.
 */
export function widest(
  known: readonly Turn[],
  latest: readonly Turn[],
  step: number,
): readonly Turn[] {
  const [first, last] = [known[0], known.at(-1)];
  return first && last && first.first <= step && step <= last.last ? known : latest;
}

interface Props {
  turns: readonly Turn[];
  step: number;
  onSeek: (step: number) => void;
}

export function Timeline({ turns, step, onSeek }: Props): VNode {
  const start = turns[0]?.first ?? 0;
  const length = (turns.at(-1)?.last ?? 0) + 1 - start;
  const share = (steps: number): string => `${(100 * steps) / length}%`;
  const names = new Map(turns.map(({ thread, name }) => [thread, shortName(name)]));
  // With many threads, the lanes are those of the turns nearest to the step.
  const distance = ({ first, last }: Turn): number => Math.max(first - step, step - last);
  const nearest = new Set(
    turns.toSorted((a, b) => distance(a) - distance(b)).map(({ thread }) => thread),
  );
  const lanes = [...nearest].slice(0, MOST_LANES).sort((a, b) => a - b);

  const seekAt = (event: MouseEvent, thread: number): void => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const pointed = start + Math.floor(((event.clientX - left) / width) * length);
    // A bar can be thinner than the pointer, so the lane's nearest step is meant.
    const steps = turns
      .filter((turn) => turn.thread === thread)
      .map(({ first, last }) => Math.min(Math.max(pointed, first), last));
    onSeek(steps.reduce((a, b) => (Math.abs(a - pointed) <= Math.abs(b - pointed) ? a : b)));
  };

  const lane = (thread: number): VNode => {
    const own = turns.filter((turn) => turn.thread === thread);
    const spans = own
      .slice(0, 20)
      .map(({ first, last }) => (first === last ? first : `${first} to ${last}`));
    return (
      <li key={thread} data-tone={toneOf(thread)}>
        <span class="lane-name">{names.get(thread)}</span>
        <div
          class="lane"
          role="img"
          aria-label={`Steps ${spans.join(", ")}${own.length > spans.length ? " and more" : ""}`}
          onClick={(event) => seekAt(event, thread)}
        >
          {own.map(({ first, last }) => (
            <i
              key={first}
              data-later={first > step}
              style={{ left: share(first - start), width: share(last + 1 - first) }}
            />
          ))}
          <b style={{ left: share(Math.min(step + 0.5 - start, length)) }} />
        </div>
      </li>
    );
  };
  return (
    <ul class="lanes" aria-label="Timeline">
      {lanes.map(lane)}
      {names.size > lanes.length && (
        <li class="lanes-note">{names.size - lanes.length} more threads</li>
      )}
      {start > 0 && <li class="lanes-note">From step {start}</li>}
    </ul>
  );
}
