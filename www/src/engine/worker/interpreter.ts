// What each call of a session means.
//
// There are two things to keep. The timeline is the run that is stepped through. The tip is the
// state that the run left behind, which REPL entries go on changing; it is what the end shows.
import type {
  Ending,
  Expansion,
  Explanation,
  Outline,
  Turn,
  View,
} from "../../../../web/pkg/vivarium_web.js";
import { bytesOf, isSameContent } from "../content.ts";
import type { Setup } from "../protocol.ts";
import { readLogs } from "../text-log.ts";
import type {
  CallLog,
  Files,
  Granularity,
  Recording,
  Sample,
  Search,
  Snapshot,
  Usage,
} from "../types.ts";
import type { Budget } from "./checkpoint.ts";
import { Driver, type Halt, type Position } from "./driver.ts";
import { Journal } from "./journal.ts";
import { DownloadFailure } from "./late-code.ts";
import type { Link } from "./link.ts";
import { Machine, type Engine, type Kept } from "./machine.ts";
import { Preloads } from "./preloads.ts";
import { readCanvas } from "./stage.ts";
import { lastChange, lastMatch, lastSamples, stepThatWrote } from "./survey.ts";
import { Timeline } from "./timeline.ts";
import type { Track, Watch } from "./track.ts";
import { World } from "./world.ts";

/** UTF-16 units of each stream in a snapshot. */
const SNAPSHOT_OUTPUT = 1_000_000;
const MOST_CALLS = 1000;
const MOST_SAMPLES = 200;
const STOPPED: Ending = { status: "stopped" };

/** The caller's mistake. Anything else that is thrown is a fault in the engine. */
class Refusal extends Error {}

export type Calls = Omit<Interpreter, "recover" | "dropCheckpoints">;

export class Interpreter {
  #setup: Setup;
  readonly #link: Link;
  readonly #world: World;
  readonly #machine: Machine;
  readonly #driver: Driver;
  readonly #preloads: Preloads;
  #timeline?: Timeline;
  /** Outlives the timeline, so that a run that broke the engine can be reproduced. */
  #lastProgram?: { seed: number; journal: Journal };
  /** The state that a loaded REPL entry starts from. */
  #base?: Kept;
  #granularity: Granularity = "line";
  /** A step, or a position whose step has not been counted yet. */
  #place: number | "end" | Position = "end";
  #tip?: Kept;
  /** Whether REPL entries have run on the tip since the timeline ended. */
  #tipHasEntries = false;
  /** Whether `run` was stopped and the user has not moved since. The tip is then what it left. */
  #atStop = false;

  constructor(setup: Setup, link: Link, budget: Budget) {
    this.#setup = setup;
    this.#link = link;
    this.#world = new World(setup, link, () => this.#machine.loadLateCode());
    this.#machine = new Machine(setup.wasm, this.#world.lateCode, this.#world, budget);
    this.#driver = new Driver(this.#machine, this.#world, link);
    this.#preloads = new Preloads(this.#driver);
    this.#machine.instantiate();
  }

  get #engine(): Engine {
    return this.#machine.engine;
  }

  /** Refuses files that the virtual disk cannot take. */
  ready(): void {
    if (Object.keys(this.#setup.files).length > 0) this.#freshStart()();
  }

  setFiles(files: Files): void {
    const earlier = this.#setup;
    this.#setup = { ...earlier, files };
    try {
      this.ready();
    } catch (error) {
      this.#setup = earlier;
      throw error;
    }
    if (this.#tip) this.#changeTipFiles(earlier.files, files);
  }

  recording(): Recording {
    const { seed, journal = new Journal() } = this.#lastProgram ?? {};
    return { seed, ...journal.record() };
  }

  async run(source: string): Promise<Ending> {
    const timeline = this.#open(source, false);
    const halt = await timeline.track().runToEnd();
    timeline.release();
    if (halt.kind !== "stopped") return this.#conclude(timeline);
    this.#place = halt.position;
    this.#atStop = true;
    this.#engine.discard();
    this.#setTip();
    return STOPPED;
  }

  async eval(source: string, frame?: number, trial = false): Promise<Ending> {
    const usesTip = this.#place === "end" || (this.#atStop && frame === undefined);
    if (!usesTip) {
      return (await this.#aside<Ending>(() => this.#engine.evaluate(source, frame))) ?? STOPPED;
    }
    const entry = new Timeline(this.#driver, {
      source,
      isEntry: true,
      enter: this.#from(this.#tip),
    });
    entry.journal.isTrial = trial;
    try {
      const stopped = (await entry.track().runToEnd()).kind === "stopped";
      if (stopped) this.#engine.discard();
      if (!trial) {
        this.#setTip();
        this.#tipHasEntries = !this.#atStop;
      }
      return stopped ? STOPPED : (JSON.parse(this.#engine.ending()) as Ending);
    } finally {
      entry.release();
    }
  }

  async load(
    source: string,
    granularity: Granularity,
    isEntry: boolean,
    replay?: Recording,
  ): Promise<Ending> {
    const timeline = this.#open(source, isEntry, replay);
    this.#granularity = granularity;
    await this.#goTo(0, () => undefined);
    const ending = timeline.end?.ending;
    return ending && ending.status !== "ok" ? ending : { status: "ok" };
  }

  async step(count: number): Promise<Snapshot> {
    const from = await this.#currentStep();
    this.#atStop &&= count === 0;
    return this.#show(from + count);
  }

  seek(step: number): Promise<Snapshot> {
    this.#atStop = false;
    return this.#show(step);
  }

  inspect(): Promise<Snapshot> {
    return this.step(0);
  }

  async previous(): Promise<Snapshot | undefined> {
    const step = await this.#currentStep();
    const place = this.#place;
    if (step === 0) return undefined;
    const snapshot = await this.#show(step - 1);
    this.#place = place;
    return snapshot.step === step - 1 ? snapshot : undefined;
  }

  async search(search: Search): Promise<Snapshot> {
    const from = await this.#currentStep();
    const track = this.#timeline?.track(this.#granularity);
    this.#atStop = false;
    if (!track) return this.#show(from);
    if (search.to === "change" || search.to === "output" || search.to === "error") {
      return this.#showFound((await this.#findCause(track, from, search)) ?? from);
    }
    const { to, breakpoints = [], backwards = false } = search;
    const here = await this.#look(() => ({
      depth: this.#engine.depthOf(),
      thread: this.#engine.runningThread(),
    }));
    if (!here) return this.#showFound(from);
    const depth = { over: here.depth, out: here.depth - 1, breakpoint: 0 }[to];
    const files = breakpoints.map(({ file }) => `${file}\0`).join("");
    const lines = Uint32Array.from(breakpoints, ({ line }) => line);
    const watch: Watch = (first) =>
      this.#engine.watchPlace(first, !backwards, depth, here.thread, files, lines);
    const isFutile = depth === 0 && lines.length === 0;
    if (isFutile || (this.#place === "end" && !backwards))
      return this.#show(backwards ? 0 : Infinity);
    if (backwards) {
      const found = await lastMatch(track, from - 1, watch);
      return this.#showFound(found ?? (this.#link.stopping ? from : 0));
    }
    return this.#goTo(
      Infinity,
      () => this.#snapshot(),
      (visit) => track.goOn(from, watch, visit),
    );
  }

  async calls(lastStep?: number): Promise<CallLog> {
    const last = lastStep ?? (await this.#currentStep());
    const findings = await this.#timeline
      ?.track(this.#granularity)
      .survey(0, last, (first) => this.#engine.watchCalls(first, MOST_CALLS));
    return { calls: findings?.calls ?? [], omitted: findings?.omittedCalls ?? 0 };
  }

  async samples(frame?: number): Promise<Sample[]> {
    const last = await this.#currentStep();
    const track = this.#timeline?.track(this.#granularity);
    if (!track) return [];
    const owner = await this.#look(() => this.#engine.ownerOf(frame));
    if (!owner) return [];
    return lastSamples(track, last, MOST_SAMPLES, (first) =>
      this.#engine.watchSamples(first, owner, MOST_SAMPLES),
    );
  }

  async explain(source: string, frame?: number): Promise<Ending & Pick<Explanation, "attempts">> {
    const explanation = await this.#aside<Explanation>(() => this.#engine.explain(source, frame));
    return { ...(explanation?.ending ?? STOPPED), attempts: explanation?.attempts ?? [] };
  }

  outline(source: string): Outline {
    this.#freshStart()();
    this.#world.journal = new Journal();
    return JSON.parse(this.#engine.outline(source)) as Outline;
  }

  async setGranularity(granularity: Granularity): Promise<Snapshot> {
    // Step 0 is the start at every size.
    if (typeof this.#place === "number" && this.#place > 0 && granularity !== this.#granularity) {
      const position = await this.#visit(() => this.#engine.position());
      this.#place = position;
    }
    this.#granularity = granularity;
    return this.inspect();
  }

  async expand(ref: string, start: number, count: number): Promise<Expansion> {
    const json = await this.#visit(() => this.#engine.expand(ref, start, count));
    if (json === undefined) throw new Refusal(`There is no object with the ref "${ref}" now.`);
    return JSON.parse(json) as Expansion;
  }

  async files(): Promise<Files> {
    const read = (): Files => Object.fromEntries(this.#engine.files());
    if (!this.#atStop) return this.#visit(read);
    this.#recallTip();
    return read();
  }

  usage(): Usage {
    const { own, most } = this.#machine.budget;
    return { memoryBytes: this.#machine.size, checkpointBytes: own, mostCheckpointBytes: most };
  }

  libraryFiles(): Record<string, Uint8Array> {
    const { chunks, lateCode } = this.#world;
    // Any later call may need the late code.
    const late = lateCode.name ? [[lateCode.name, lateCode.bytes()] as const] : [];
    return Object.fromEntries([...chunks, ...late]);
  }

  /** Only between calls. The next move replays from the start, if it has to go back. */
  dropCheckpoints(): void {
    this.#timeline?.release();
    this.#preloads.release();
  }

  /** Gives the error to report. After a trap the run is dropped, and the session goes on. */
  recover(error: unknown): unknown {
    if (error instanceof Refusal) return error;
    const reason = this.#world.panic ?? String(error);
    this.#world.panic = this.#world.need = undefined;
    this.#machine.instantiate();
    // A download fails through no fault of the run, which can be replayed.
    const isPassing = error instanceof DownloadFailure;
    if (this.#place === "end" ? !this.#tip : !isPassing) this.#dropTimeline();
    if (isPassing) return error;
    return new Error(`The engine failed. This is a bug in Vivarium: ${reason}`);
  }

  /** Each fresh start has one seed, and begins with or without the program's imports, however often it is replayed. */
  #freshStart(seed = this.#newSeed(), program = ""): () => void {
    const { files, rules, memoryLimitMb } = this.#setup;
    const mayHideLibrary = Object.keys(files).some((name) => name.endsWith(".py"));
    const imports = program && !mayHideLibrary ? this.#engine.openingImports(program) : "";
    let preloads: boolean | undefined;
    return () => {
      preloads ??= imports !== "" && !this.#link.stopping;
      preloads &&= this.#preloads.enter(imports);
      if (!preloads) this.#machine.reset();
      this.#engine.setSeed(seed);
      if (memoryLimitMb) this.#engine.setMemoryLimit(memoryLimitMb);
      for (const [name, value] of Object.entries(rules)) this.#engine.setRule(name, `${value}`);
      for (const [name, content] of Object.entries(files)) {
        const failure = this.#engine.addFile(name, bytesOf(content));
        if (failure) throw new Refusal(`Cannot create the file "${name}": ${failure}.`);
      }
    };
  }

  #newSeed(): number {
    return this.#setup.seed ?? Math.floor(Math.random() * 2 ** 53);
  }

  #from(state: Kept | undefined, seed?: number): () => void {
    return state ? () => this.#machine.recall(state) : this.#freshStart(seed);
  }

  #recallTip(): void {
    this.#from(this.#tip)();
  }

  #setTip(): void {
    this.#machine.forget(this.#tip);
    this.#tip = this.#machine.keep();
    this.#tipHasEntries = false;
  }

  /** What the program wrote stays, unless the user has changed that file since. */
  #changeTipFiles(earlier: Files, files: Files): void {
    const before = new Map(Object.entries(earlier));
    this.#recallTip();
    this.#machine.claim();
    for (const name of before.keys()) {
      if (!Object.hasOwn(files, name)) this.#engine.removeFile(name);
    }
    for (const [name, content] of Object.entries(files)) {
      if (!isSameContent(before.get(name), content)) this.#engine.addFile(name, bytesOf(content));
    }
    this.#setTip();
    this.#tipHasEntries = !this.#atStop;
  }

  #dropTimeline(): void {
    this.#timeline?.release();
    this.#timeline = undefined;
    this.#place = "end";
    this.#atStop = this.#tipHasEntries = false;
  }

  #open(source: string, isEntry: boolean, replay?: Recording): Timeline {
    this.#dropTimeline();
    const base = isEntry ? (this.#tip ?? this.#base) : undefined;
    for (const state of [this.#tip, this.#base]) if (state !== base) this.#machine.forget(state);
    [this.#base, this.#tip] = [base, undefined];
    const seed = replay?.seed ?? this.#newSeed();
    const enter = isEntry ? this.#from(base, seed) : this.#freshStart(seed, source);
    const timeline = new Timeline(this.#driver, { source, isEntry, enter });
    if (replay) timeline.journal.preload(replay);
    if (!isEntry) this.#lastProgram = { seed, journal: timeline.journal };
    return (this.#timeline = timeline);
  }

  /** The engine has just reached the end. The finalisers run on a copy, so that the tip keeps its objects. */
  async #conclude(timeline: Timeline): Promise<Ending> {
    const ending = JSON.parse(this.#engine.ending()) as Ending;
    timeline.end = { ending, line: this.#engine.lastLine(), inputsRead: this.#engine.inputsRead() };
    this.#place = "end";
    this.#atStop = false;
    if (this.#tipHasEntries) {
      this.#machine.claim();
      return ending;
    }
    this.#setTip();
    if (timeline.job.isEntry || !this.#engine.hasFinalizers()) return ending;
    const prepare = (): void => {
      this.#recallTip();
      this.#machine.claim();
      this.#engine.beginFinalizers();
    };
    return (await this.#driver.drive({ prepare })).kind === "stopped" ? STOPPED : ending;
  }

  /** Replays as much as it takes to give the place a number. */
  async #currentStep(): Promise<number> {
    const track = this.#timeline?.track(this.#granularity);
    if (typeof this.#place === "number") return this.#place;
    if (!track) return 0;
    if (this.#place === "end") {
      if (track.steps === undefined) await this.#goTo(Infinity, () => undefined);
      return track.steps ?? this.#currentStep();
    }
    const halt = await track.find(this.#place);
    const step = this.#engine.lastStep();
    if (halt.kind === "ended") this.#machine.claim();
    this.#link.honourStop();
    return (this.#place = step);
  }

  /** Moves to a step, or to where a search or Stop ends the move, and reads the engine there. */
  async #goTo<T>(
    step: number,
    read: () => T,
    search?: (visit: () => void) => Promise<Halt>,
  ): Promise<T> {
    const timeline = this.#timeline;
    const track = timeline?.track(this.#granularity);
    if (!timeline || !track || (step >= (track.steps ?? NaN) && !search)) {
      this.#place = "end";
      this.#recallTip();
      return read();
    }
    let reading!: T;
    const visit = (): void => {
      this.#place = this.#engine.lastStep();
      reading = read();
    };
    const halt = await (search ? search(visit) : track.goTo(Math.max(step, 0), visit));
    if (halt.kind === "arrived") return reading;
    if (halt.kind === "stopped") {
      this.#link.honourStop();
      return this.#goTo(Math.min(this.#engine.lastStep(), step), read);
    }
    track.steps = this.#engine.nextStep();
    track.turns = JSON.parse(this.#engine.turns()) as Turn[];
    await this.#conclude(timeline);
    return this.#goTo(Infinity, read);
  }

  /** Reads the engine at the present place. The end needs no steps counted for that. */
  async #visit<T>(read: () => T): Promise<T> {
    if (this.#place !== "end") return this.#goTo(await this.#currentStep(), read);
    this.#recallTip();
    return read();
  }

  /** As `#visit`, but Stop gives undefined and leaves the place as it was. */
  async #look<T>(read: () => T): Promise<T | undefined> {
    const place = this.#place;
    const reading = await this.#visit(read);
    this.#place = place;
    return this.#link.wasStopped ? undefined : reading;
  }

  #show(target: number): Promise<Snapshot> {
    return this.#goTo(target, () => this.#snapshot());
  }

  /** Ends a look back, which Stop may have cut short. */
  #showFound(target: number): Promise<Snapshot> {
    this.#link.honourStop();
    return this.#show(target);
  }

  /** The step at which a variable was changed, some output was written, or the run's error was raised. */
  async #findCause(
    track: Track,
    from: number,
    search: Extract<Search, { to: "change" | "output" | "error" }>,
  ): Promise<number | undefined> {
    const engine = this.#engine;
    if (search.to === "output") {
      const { stream = "stdout", offset } = search;
      const written =
        this.#place === "end"
          ? this.#timeline?.journal.output[stream].length
          : await this.#look(() => engine.written(stream === "stderr"));
      return offset < (written ?? 0)
        ? stepThatWrote(track, engine, from, stream, offset)
        : undefined;
    }
    if (search.to === "change") {
      const { frame, name } = search;
      const owner = await this.#look(() => engine.ownerOf(frame, name));
      if (!owner) return undefined;
      const shown = await lastChange(track, from, (...stretch) =>
        engine.watchChange(...stretch, owner, name),
      );
      return shown && shown - 1;
    }
    const error = this.#timeline?.end?.ending.error;
    if (!error) return undefined;
    return lastMatch(track, track.steps ?? from, (first) =>
      engine.watchRaise(first, error.file, error.line),
    );
  }

  #snapshot(): Snapshot {
    const canvas = readCanvas(this.#engine);
    const view = { ...(JSON.parse(this.#engine.snapshot()) as View), ...(canvas && { canvas }) };
    const timeline = this.#timeline;
    if (!timeline) return { ...view, step: 0, steps: 0, stdout: "", stderr: "" };
    const { steps, turns = [] } = timeline.track(this.#granularity);
    const { output } = timeline.journal;
    if (typeof this.#place === "number") {
      const ends = { stdout: this.#engine.written(false), stderr: this.#engine.written(true) };
      const known = steps === undefined ? {} : { steps };
      return { ...view, ...readLogs(output, SNAPSHOT_OUTPUT, ends), step: this.#place, ...known };
    }
    // Later entries have changed the tip's idea of these.
    const { ending, line = 0, inputsRead = 0 } = timeline.end ?? {};
    return {
      ...view,
      ...readLogs(output, SNAPSHOT_OUTPUT),
      ...(ending?.error && { error: ending.error }),
      ...(ending?.value !== undefined && { entryValue: ending.value }),
      ...(view.threads && { threads: { ...view.threads, turns } }),
      frames: view.frames.map((frame) => ({ ...frame, line })),
      step: steps ?? 0,
      steps,
      line,
      inputsRead,
    };
  }

  /** Evaluates on top of the paused run, which is then thrown away. Undefined if Stop comes first. */
  async #aside<T>(evaluate: () => string): Promise<T | undefined> {
    const journal = new Journal();
    journal.isTrial = true;
    const place = this.#place === "end" ? "end" : await this.#currentStep();
    for (;;) {
      const json = await this.#visit(() => {
        if (this.#place !== place) return undefined;
        this.#machine.claim();
        this.#world.journal = journal;
        return evaluate();
      });
      this.#place = place;
      const need = this.#world.takeNeed();
      if (need) await this.#world.meet(need, this.#engine);
      if (json === undefined || this.#link.stopping) return undefined;
      if (!need) return JSON.parse(json) as T;
    }
  }
}
