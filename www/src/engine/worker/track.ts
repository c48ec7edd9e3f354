// One way of running a program, at full speed or with one size of step, and its checkpoints.
import type { Findings, Turn } from "../../../../web/pkg/vivarium_web.js";
import type { Granularity } from "../types.ts";
import type { Checkpoint } from "./checkpoint.ts";
import type { Course, Driver, Halt, Position } from "./driver.ts";
import type { Journal } from "./journal.ts";

const MOST_CHECKPOINTS = 400;
/** A low estimate of how fast memory is copied, for spacing checkpoints by their cost. */
const BYTES_PER_MS = 1_000_000;
/** The run time between checkpoints: at least `leastMs`, and this many times what one costs. */
const STEPPING_PACE = { leastMs: 8, timesCost: 2 };
/** A plain run needs a checkpoint only to come back from an abandoned slice. */
const PLAIN_PACE = { leastMs: 200, timesCost: 100 };
/** A long move leaves a checkpoint this many steps before its goal, so that going back is quick. */
const BACKWARD_MARGIN = 2000;

/** Sets one of the engine's watches, which looks at the steps from `first` to `last`. */
export type Watch = (first: number, last: number) => void;

interface Mark {
  /** The first step that can be reached from it. */
  step: number;
  tick: number;
  checkpoint: Checkpoint;
}

export class Track {
  /** The number of the last step, once it is known. */
  steps?: number;
  /** The threads' turns at the end, in this size of step. */
  turns?: Turn[];
  /** In the order of the run. */
  #marks: Mark[] = [];
  #sinceMarkMs = 0;
  readonly #driver: Driver;
  readonly #journal: Journal;
  readonly #granularity?: Granularity;
  readonly #begin: (granularity?: Granularity) => void;

  /** `begin` puts the engine at the start of the run. With no granularity, it runs at full speed. */
  constructor(
    driver: Driver,
    journal: Journal,
    begin: (granularity?: Granularity) => void,
    granularity?: Granularity,
  ) {
    this.#driver = driver;
    this.#journal = journal;
    this.#begin = begin;
    this.#granularity = granularity;
  }

  runToEnd(): Promise<Halt> {
    return this.#drive({ prepare: () => this.#resume(() => true), animates: true });
  }

  goTo(step: number, visit: () => void): Promise<Halt> {
    const { machine } = this.#driver;
    const prepare = (): void => {
      this.#resume((place) => place.step <= step);
      const far = step < Infinity && step - machine.engine.nextStep() > 10 * BACKWARD_MARGIN;
      machine.engine.aimAtStep(step, far ? step - BACKWARD_MARGIN : undefined);
    };
    return this.#drive({ prepare, visit, stepping: true });
  }

  /** Goes to the first step after `step` that a watch matches, or else to the end. */
  goOn(step: number, watch: Watch, visit: () => void): Promise<Halt> {
    const prepare = (): void => this.#watch(step + 1, Infinity, watch);
    return this.#drive({ prepare, visit, stepping: true });
  }

  /** Replays some steps under a watch. Undefined if Stop comes first. */
  async survey(first: number, last: number, watch: Watch): Promise<Findings | undefined> {
    const { machine } = this.#driver;
    const prepare = (): void => this.#watch(first, last, watch);
    const { kind } = await this.#drive({ prepare, searching: true });
    if (kind === "ended") machine.claim();
    return kind === "stopped" ? undefined : (JSON.parse(machine.engine.findings()) as Findings);
  }

  /** Afterwards, the engine's `lastStep` is the step at the position, or the last one before it. */
  find(position: Position): Promise<Halt> {
    const prepare = (): void => {
      this.#resume((place) => place.tick < (position[0] ?? 0));
      this.#driver.machine.engine.aimAtPosition(position);
    };
    return this.#drive({ prepare, searching: true });
  }

  release(): void {
    for (const { checkpoint } of this.#marks.splice(0)) checkpoint.release();
  }

  #drive(course: Course): Promise<Halt> {
    this.#driver.world.journal = this.#journal;
    return this.#driver.drive({ ...course, rest: this.#rest.bind(this) });
  }

  #watch(first: number, last: number, watch: Watch): void {
    // A state that is paused at `first` has already let that step go by.
    this.#resume((place) => place.step < first);
    this.#driver.machine.engine.aimAtStep(last);
    watch(first, last);
  }

  #here(): Omit<Mark, "checkpoint"> {
    const { engine } = this.#driver.machine;
    return { step: engine.nextStep(), tick: engine.ticks() };
  }

  /** Goes to the latest known state that is early enough. That may be the present one. */
  #resume(isEarly: (place: Omit<Mark, "checkpoint">) => boolean): void {
    const { machine } = this.#driver;
    const mark = this.#marks.findLast(isEarly);
    if (machine.holder === this) {
      const here = this.#here();
      if (isEarly(here) && (!mark || (here.step >= mark.step && here.tick >= mark.tick))) return;
    }
    this.#sinceMarkMs = 0;
    if (mark) return machine.restore(mark.checkpoint, this);
    this.#begin(this.#granularity);
    machine.holder = this;
  }

  #rest(elapsedMs: number, requested: boolean): void {
    const { machine } = this.#driver;
    const { leastMs, timesCost } = this.#granularity ? STEPPING_PACE : PLAIN_PACE;
    this.#sinceMarkMs += elapsedMs;
    if (!requested && this.#sinceMarkMs < leastMs) return;
    const { size, budget } = machine;
    if (!requested && this.#sinceMarkMs < (timesCost * size) / BYTES_PER_MS) return;

    // Room is made first, for the worst case, so that the budget is never passed.
    const isFull = (): boolean => budget.used + size > budget.limit;
    while (this.#marks.length > 0 && (isFull() || this.#marks.length >= MOST_CHECKPOINTS)) {
      this.#thin();
    }
    this.#sinceMarkMs = 0;
    if (isFull()) return;
    const mark = { ...this.#here(), checkpoint: machine.save() };
    if (!this.#granularity) this.release();
    const before = this.#marks.findLastIndex(
      ({ step, tick }) => step <= mark.step && tick <= mark.tick,
    );
    this.#marks.splice(before + 1, 0, mark);
  }

  /** Drops the checkpoint whose loss leaves the shortest gap. */
  #thin(): void {
    const work = (mark?: Omit<Mark, "checkpoint">): number => (mark ? mark.step + mark.tick : 0);
    const gaps = this.#marks.map((_, index, marks) => {
      const next = marks[index + 1];
      return next ? work(next) - work(marks[index - 1]) : Infinity;
    });
    this.#marks.splice(gaps.indexOf(Math.min(...gaps)), 1)[0]?.checkpoint.release();
  }
}
