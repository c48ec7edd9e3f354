// What a run has been told and has printed. It lies outside the engine's memory, so a restore keeps it.
import { newLogs } from "../text-log.ts";
import type { Recording } from "../types.ts";

/** UTF-16 units kept of each stream's start, and of its end. */
const KEPT_OUTPUT = 8_000_000;
const FINEST_TICK_MICROSECONDS = 20;
/** The clock gets twice as coarse each time it has changed this often. */
const CHANGES_PER_COARSENING = 1 << 18;
/** The clock changes that a recording holds. */
const RECORDED_CHANGES = 200;

const { timeOrigin } = performance;

/** Microseconds since 1970. */
export function now(): number {
  return (timeOrigin + performance.now()) * 1000;
}

/** A loop may read the clock millions of times, so only the readings that differ are stored. */
class Clock {
  /** The number of the first reading that gave each time. */
  readonly #firsts: number[] = [];
  readonly #times: number[] = [];
  #unread = 0;
  #tick = FINEST_TICK_MICROSECONDS;

  read(number: number): number {
    if (number < this.#unread) return this.#recall(number);
    this.#unread = number + 1;
    const time = Math.floor(now());
    const last = this.#times.at(-1) ?? 0;
    if (time < last + this.#tick) return last;
    this.#firsts.push(number);
    if (this.#times.push(time) % CHANGES_PER_COARSENING === 0) this.#tick *= 2;
    return time;
  }

  preload(runs: Recording["clock"]): void {
    for (const [count, time] of runs) {
      this.#firsts.push(this.#unread);
      this.#times.push(time);
      this.#unread += count;
    }
  }

  record(): Pick<Recording, "clock" | "clockIsCut"> {
    const clock = this.#firsts
      .slice(0, RECORDED_CHANGES)
      .map((first, index): [number, number] => [
        (this.#firsts[index + 1] ?? this.#unread) - first,
        this.#recall(first),
      ]);
    return clock.length < this.#firsts.length ? { clock, clockIsCut: true } : { clock };
  }

  #recall(number: number): number {
    let [low, high] = [0, this.#firsts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.#firsts[middle] ?? 0) <= number) low = middle;
      else high = middle;
    }
    return this.#times[low] ?? 0;
  }
}

/** Each kind of answer is filed under the number that the engine gave its question. */
export class Journal {
  readonly clock = new Clock();
  /** Null is the end of input. */
  readonly lines = new Map<number, string | null>();
  /** A download that failed must fail in a replay too. */
  readonly failedFetches = new Map<number, string>();
  readonly output = newLogs(KEPT_OUTPUT);
  /** How many of the canvas's waits are over, and the keys and clicks that ended some of them. */
  waits = 0;
  readonly events = new Map<number, string>();
  /** The run is on a copy that is thrown away, so nobody watches what it draws. */
  isTrial = false;

  preload({ inputs, clock, canvas }: Recording): void {
    this.waits = canvas?.waits ?? 0;
    for (const [number, event] of canvas?.events ?? []) this.events.set(number, event);
    inputs.forEach((line, number) => this.lines.set(number, line));
    this.clock.preload(clock);
  }

  record(): Recording {
    const canvas = this.waits > 0 && { canvas: { waits: this.waits, events: [...this.events] } };
    return { inputs: [...this.lines.values()], ...this.clock.record(), ...canvas };
  }
}
