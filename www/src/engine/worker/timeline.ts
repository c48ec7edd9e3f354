// One run of a program or a REPL entry. Where it starts from, its source and its journal fix it.
import type { Ending } from "../../../../web/pkg/vivarium_web.js";
import type { Granularity } from "../types.ts";
import type { Driver } from "./driver.ts";
import { Journal } from "./journal.ts";
import { Track } from "./track.ts";

export interface Job {
  source: string;
  isEntry: boolean;
  /** Puts the memory in the state that the job starts from. */
  enter: () => void;
}

export class Timeline {
  readonly journal = new Journal();
  readonly job: Job;
  /** Known once any track has reached the end. */
  end?: { ending: Ending; line: number; inputsRead: number };
  readonly #driver: Driver;
  readonly #tracks = new Map<Granularity | undefined, Track>();

  constructor(driver: Driver, job: Job) {
    this.#driver = driver;
    this.job = job;
    driver.world.prefetch(driver.machine.engine.chunksFor(job.source).split(" ").slice(0, -1));
  }

  /** With no granularity, the track that runs at full speed. Only the track in use has checkpoints. */
  track(granularity?: Granularity): Track {
    const track =
      this.#tracks.get(granularity) ??
      new Track(this.#driver, this.journal, this.#begin.bind(this), granularity);
    this.#tracks.set(granularity, track);
    for (const other of this.#tracks.values()) if (other !== track) other.release();
    return track;
  }

  release(): void {
    for (const track of this.#tracks.values()) track.release();
  }

  #begin(granularity?: Granularity): void {
    const { machine } = this.#driver;
    this.job.enter();
    machine.claim();
    machine.engine.begin(this.job.source, this.job.isEntry, granularity);
  }
}
