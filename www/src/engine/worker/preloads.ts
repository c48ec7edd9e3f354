// Copies of the engine that have already imported a program's first modules, for later runs to start from.
import type { Checkpoint } from "./checkpoint.ts";
import type { Driver } from "./driver.ts";
import { Journal } from "./journal.ts";

const MOST_KEPT = 4;
const SLICE_TICKS = 500;

export class Preloads {
  readonly #driver: Driver;
  /** By the modules' names. The one that was used last comes last. */
  readonly #kept = new Map<string, Checkpoint>();

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** Puts the memory in the state after these imports. Gives false if they fail. */
  enter(names: string): boolean {
    const known = this.#kept.get(names);
    if (known) this.#driver.machine.restore(known);
    const checkpoint = known ?? this.#import(names);
    if (!checkpoint) return false;
    this.#kept.delete(names);
    this.#kept.set(names, checkpoint);
    this.release(MOST_KEPT);
    return true;
  }

  /** Drops all but this many. */
  release(spared = 0): void {
    for (const [names, checkpoint] of this.#kept) {
      if (this.#kept.size <= spared) return;
      checkpoint.release();
      this.#kept.delete(names);
    }
  }

  #import(names: string): Checkpoint | undefined {
    const { machine, world } = this.#driver;
    const { engine } = machine;
    const { journal, hooks } = world;
    const ignore = (): void => undefined;
    world.journal = new Journal();
    // A replay must get as far as the run did, so Stop waits.
    world.hooks = { pausing: ignore, visit: ignore, yieldsToStop: () => false };
    try {
      machine.reset();
      engine.beginPreloading(names);
      while (engine.advance(SLICE_TICKS) === engine.Progress.Paused);
      return engine.isPreloaded() ? machine.save() : undefined;
    } finally {
      Object.assign(world, { journal, hooks });
    }
  }
}
