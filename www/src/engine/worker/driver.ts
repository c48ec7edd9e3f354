// Runs the engine in slices until it gets somewhere, serving its needs on the way.
import type { Link } from "./link.ts";
import type { Machine } from "./machine.ts";
import type { World } from "./world.ts";

/** V8 swaps in optimised code only when a function is entered again, so slices start short. */
const FIRST_SLICE_TICKS = 16;
const LONGEST_SLICE_TICKS = 100_000;
const SLICE_MS = 1;

/** A place in a run that means the same for every size of step. Only the engine looks inside. */
export type Position = Float64Array;

export interface Course {
  /** Puts the memory at or before the goal, and aims at the goal. Called again after an abandoned run. */
  prepare(): void;
  /** Offers a moment for a checkpoint, with the time that the last slice took. */
  rest?(elapsedMs: number, requested: boolean): void;
  /** Called at the goal. If the engine cannot pause there, that is from inside the engine. */
  visit?(): void;
  /** Steps are being counted, so Stop should end on one. */
  stepping?: boolean;
  /** It looks for a place, so it prints nothing new, and ends where it would have to wait. */
  searching?: boolean;
  /** A drawing takes its time. */
  animates?: boolean;
}

export type Halt =
  { kind: "arrived" | "passed" | "ended" } | { kind: "stopped"; position: Position };

export class Driver {
  readonly machine: Machine;
  readonly world: World;
  readonly link: Link;

  constructor(machine: Machine, world: World, link: Link) {
    this.machine = machine;
    this.world = world;
    this.link = link;
  }

  async drive(course: Course): Promise<Halt> {
    this.world.muted = course.searching ?? false;
    this.world.stage.animates = course.animates ?? false;
    try {
      const halt = await this.#drive(course);
      if (course.animates)
        this.world.stage.showBefore(this.machine.engine, this.world.journal, Infinity);
      return halt;
    } finally {
      if (this.world.overran) this.machine.claim();
      this.world.muted = this.world.overran = false;
      this.world.hooks = undefined;
    }
  }

  async #drive(course: Course): Promise<Halt> {
    const { machine, world, link } = this;
    const { engine } = machine;
    const { Progress } = engine;
    let position: Position | undefined;
    // The next step is nearly always close, and reaching it spares a replay to the last one.
    let mayTryNextStep = course.stepping ?? false;
    const yieldsToStop = (): boolean => {
      if (!mayTryNextStep) return true;
      mayTryNextStep = false;
      engine.aimAtNextStep();
      return false;
    };
    const visit = (): void => {
      world.hooks = undefined;
      course.visit?.();
    };
    world.hooks = { pausing: () => (position = engine.position()), yieldsToStop, visit };

    const hasFetched = await world.awaitPrefetch();
    course.prepare();
    if (!hasFetched) return { kind: "stopped", position: engine.tickPosition() };
    for (let ticks = FIRST_SLICE_TICKS; ;) {
      position = undefined;
      const [started, firstTick] = [performance.now(), engine.ticks()];
      const progress = engine.advance(ticks);
      const elapsedMs = performance.now() - started;
      // One tick can take a nanosecond or a second, so slices are sized by the time that they take.
      const fitting = (engine.ticks() - firstTick) * (SLICE_MS / Math.max(elapsedMs, 0.01));
      ticks = Math.max(Math.floor(Math.min(fitting, 2 * ticks, LONGEST_SLICE_TICKS)), 1);
      if (progress === Progress.Arrived) {
        visit();
        return { kind: "arrived" };
      }
      if (progress === Progress.Ended) return { kind: "ended" };
      const spoilt = progress !== Progress.Paused && progress !== Progress.Resting;
      if (spoilt) machine.claim();
      else if (!world.overran) course.rest?.(elapsedMs, progress === Progress.Resting);
      if (progress === Progress.Visited) return { kind: "arrived" };

      const need = world.takeNeed();
      if (progress === Progress.Passed || (need && course.searching)) return { kind: "passed" };
      if (need) await world.meet(need, engine);
      else if (link.needsBreath) {
        world.stage.showMeanwhile(engine, world.journal);
        await link.breathe();
      }

      if (link.stopping && (spoilt || need || yieldsToStop())) {
        return { kind: "stopped", position: position ?? engine.tickPosition() };
      }
      if (spoilt) course.prepare();
    }
  }
}
