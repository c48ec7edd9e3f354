import type {
  Canvas,
  CanvasEvent,
  Expansion,
  Files,
  Granularity,
  LoadOptions,
  Recording,
  Result,
  Rules,
  Search,
  Session,
  SessionOptions,
  Snapshot,
} from "../engine/index.ts";
import { isAtBreakpoint, Playback } from "./playback.ts";
import {
  canSeek,
  canStepBack,
  canStepForward,
  NO_RUN,
  ranToEnd,
  type Replay,
  type State,
} from "./state.ts";
import { Store } from "./store.ts";
import { Transcript, type Position, type Stream } from "./transcript.ts";

/** Go to step `to`, or stay if it is absent, and then `by` steps further. Then search. */
interface Move {
  to?: number;
  by: number;
  search?: Search;
}

/** Takes the output and the questions of a task, which are no part of the run. */
export interface Terminal {
  write(text: string, stream: Stream): void;
  ask(prompt: string): Promise<string | null> | null;
  /** Takes what the task draws, which is otherwise shown. */
  draw?(canvas: Canvas): void;
}

interface Task {
  perform(session: Session): Promise<void>;
  cancel(): void;
}

/** A busy program's output is redrawn this often, and only this much of it. */
const LIVE_INTERVAL_MS = 50;
const LIVE_CHARACTERS = 5_000;

function positionOf(snapshot: Snapshot): Position {
  return {
    stdout: { text: snapshot.stdout, omitted: snapshot.stdoutOmitted ?? 0 },
    stderr: { text: snapshot.stderr, omitted: snapshot.stderrOmitted ?? 0 },
    inputsRead: snapshot.inputsRead,
  };
}

/**
 * Turns the user's actions into session calls, and their results into state for the views.
 *
 * One request is served at a time and at most one waits. Later requests merge into the waiting one,
 * so that dragging the slider never builds a backlog.
 */
export class Controller {
  readonly store: Store<State>;
  readonly #createSession: (options: SessionOptions) => Promise<Session>;
  #starting?: Promise<Session>;
  #session?: Session;
  #waiting?: "run" | Move;
  /** The request that is being served, until it has its result or is stopped. */
  #active?: "run" | Move;
  #task?: Task;
  /** Served in order, when no request waits. */
  readonly #tasks: Task[] = [];
  #terminal?: Terminal;
  /** Stops the look at the run that is under way, if there is one. */
  #interruptPeek?: () => void;
  readonly #playback: Playback;
  /** The size of step that the next move changes to. */
  #nextGranularity?: Granularity;
  #files?: Files;
  #sentFiles?: Files;
  /** What the next load starts, if not a new run of the source. */
  #nextLoad?: { entry?: string; options: LoadOptions };
  /** The run's typed lines. A replay's are given one by one, so that each is echoed. */
  #lines: (string | null)[] = [];
  #linesRead = 0;
  #serving = false;
  /** Set once the session's run has been given up. What it still reports is not shown. */
  #abandoned = false;
  #transcript = new Transcript();
  #redrawTimer?: ReturnType<typeof setTimeout>;
  #reply?: (line: string | null) => void;

  constructor(createSession: (options: SessionOptions) => Promise<Session>, source: string) {
    this.#createSession = createSession;
    this.store = new Store<State>({
      ...NO_RUN,
      source,
      runs: 0,
      activity: "idle",
      granularity: "line",
      breakpoints: [],
      playing: false,
      speed: 2,
    });
    this.#playback = new Playback(this.store, () => this.#advance());
  }

  /** How many of the run's questions have been answered. */
  get linesRead(): number {
    return this.#linesRead;
  }

  /** Starts the engine before it is needed. If that fails, the first request tries again. */
  warmUp(): void {
    this.#connect().catch(() => this.#disconnect());
  }

  /** The last run stays on show, so that its output can be read while the code is fixed. */
  edit(source: string): void {
    if (source === this.store.value.source) return;
    this.#playback.pause();
    this.store.update({ source, loaded: false });
  }

  /** Replaces the program and forgets its run. */
  open(source: string): void {
    this.#abandon();
    this.store.update({ ...NO_RUN, source, breakpoints: [], runs: this.store.value.runs + 1 });
  }

  /** Replaces the files beside main.py. Like an edit, it counts from the next run. */
  setFiles(files: Files): void {
    this.#files = files;
    this.store.update({ loaded: false });
  }

  /** Forgets the run and the REPL's globals, which belong to the old rules. */
  setRules(rules?: Rules): void {
    this.close();
    this.store.update({ ...NO_RUN, rules, runs: this.store.value.runs + 1 });
    this.warmUp();
  }

  /** Repeats a recorded run up to its step. */
  replay({ recording, step, granularity = "line" }: Replay): void {
    this.#abandon();
    this.#nextGranularity = granularity;
    this.#nextLoad = { options: { replay: recording } };
    this.#request({ to: step, by: 0 });
  }

  /** What repeats the run up to the step on show, or up to the one that it is heading for. */
  async capture(): Promise<Replay | undefined> {
    const recording = this.store.value.loaded && (await this.#session?.recording({ now: true }));
    return recording && this.store.value.loaded ? this.#replayOf(recording) : undefined;
  }

  /** Pauses at the start of a REPL entry, which takes the place of the run. */
  stepThrough(entry: string): void {
    this.#abandon();
    this.#nextLoad = { entry, options: { entry: true } };
    this.#request({ to: 0, by: 0 });
  }

  /** Gives the session to a task when it is free. Undefined if the task fails, or Stop comes first. */
  use<T>(task: (session: Session) => Promise<T>, terminal?: Terminal): Promise<T | undefined> {
    return new Promise((resolve) => {
      const perform = async (session: Session): Promise<void> => {
        this.#terminal = terminal;
        try {
          resolve(await task(session));
        } finally {
          this.#terminal = undefined;
        }
      };
      this.#tasks.push({ perform, cancel: () => resolve(undefined) });
      if (!this.#serving) void this.#serve();
    });
  }

  /** More of an object that is on show. Undefined if the run has moved on first. */
  expand(ref: string, start: number, count: number): Promise<Expansion | undefined> {
    const { snapshot } = this.store.value;
    return this.use(async (session) =>
      this.store.value.snapshot === snapshot ? session.expand(ref, start, count) : undefined,
    );
  }

  /** Asks the session something that changes nothing. Undefined if a move or Stop interrupts it. */
  peek<T>(ask: (session: Session) => Promise<T>, wanted: AbortSignal): Promise<T | undefined> {
    return this.use(async (session) => {
      if (wanted.aborted) return undefined;
      let interrupted = false;
      this.#interruptPeek = () => {
        interrupted = true;
        session.stop();
      };
      const answer = await ask(session).finally(() => (this.#interruptPeek = undefined));
      return interrupted ? undefined : answer;
    });
  }

  /** Runs a REPL entry, and shows the variables that it leaves. */
  evaluate(entry: string, terminal: Terminal): Promise<Result | undefined> {
    return this.use(async (session) => {
      const { runs } = this.store.value;
      this.store.update({ activity: "running" });
      const result = await session.eval(entry);
      const snapshot = await session.inspect();
      if (runs === this.store.value.runs && !this.#waiting) this.#showSnapshot(snapshot);
      return result;
    }, terminal);
  }

  run(): void {
    this.#abandon();
    this.#request("run");
  }

  stop(): void {
    this.#playback.pause();
    this.#interruptPeek?.();
    this.#waiting = this.#active = this.#nextLoad = this.#nextGranularity = undefined;
    for (const task of this.#tasks.splice(0)) task.cancel();
    if (this.#serving) this.#session?.stop();
    this.#withdrawPrompt();
  }

  stepForward(): void {
    this.#playback.pause();
    this.#advance();
  }

  stepBack(): void {
    this.#playback.pause();
    if (canStepBack(this.store.value)) this.#stepBy(-1);
  }

  /** Infinity is the end. */
  seek(step: number): void {
    this.#playback.pause();
    if (canSeek(this.store.value)) this.#request({ to: step, by: 0 });
  }

  /** Steps over or out, or continues. Each stops at breakpoints. */
  travel(to: "over" | "out" | "breakpoint", backwards = false): void {
    this.#playback.pause();
    const state = this.store.value;
    if (!(backwards ? canStepBack(state) : canStepForward(state))) return;
    const search = { to, backwards, breakpoints: state.breakpoints };
    if (backwards || !this.#startsAgain()) this.#request({ by: 0, search });
    else this.#request({ to: 0, by: 0, search: to === "breakpoint" ? search : undefined });
  }

  /** Goes to the cause of something that is on show. */
  trace(search: Search): void {
    this.#playback.pause();
    const state = this.store.value;
    if (state.loaded && canSeek(state) && !this.#waiting) this.#request({ by: 0, search });
  }

  togglePlaying(): void {
    const state = this.store.value;
    if (state.playing) this.#playback.pause();
    else if (canStepForward(state)) this.#playback.play();
  }

  /** Keeps the place in the run. */
  setGranularity(granularity: Granularity): void {
    if (!this.store.value.loaded) return this.store.update({ granularity });
    this.#nextGranularity = granularity;
    if (!this.#waiting) this.#request({ by: 0 });
  }

  setBreakpoints(file: string, lines: readonly number[]): void {
    const others = this.store.value.breakpoints.filter((other) => other.file !== file);
    this.store.update({ breakpoints: [...others, ...lines.map((line) => ({ file, line }))] });
  }

  /** Answers `input()`. Null is end of file. */
  answer(line: string | null): void {
    if (!this.#reply) return;
    this.#lines[this.#linesRead++] = line;
    if (line !== null) this.#transcript.echo(line);
    this.#reply(line);
    this.#withdrawPrompt();
    this.#showLiveOutput();
  }

  /** Gives the turtle window a key or a click. */
  send(event: CanvasEvent): void {
    this.#session?.send(event);
  }

  /** Finishes the drawing without animation. */
  hurry(): void {
    this.#session?.hurry();
  }

  /** Shows a problem, or with no argument dismisses it. */
  report(problem?: string): void {
    this.store.update({ problem, crash: undefined });
  }

  /** Frees the engine. The next request starts another. */
  close(): void {
    this.#abandon();
    this.#disconnect();
  }

  #abandon(): void {
    this.stop();
    this.#abandoned = true;
    this.#cancelRedraw();
    this.store.update({ loaded: false });
  }

  /** Whether going forwards means starting from the top. */
  #startsAgain(): boolean {
    const state = this.store.value;
    return state.activity === "idle" && (!state.loaded || ranToEnd(state));
  }

  #advance(): void {
    if (!canStepForward(this.store.value)) this.#playback.pause();
    else if (this.#startsAgain()) this.#request({ to: 0, by: 0 });
    else this.#stepBy(1);
  }

  #stepBy(count: number): void {
    const { to, by }: Move = typeof this.#waiting === "object" ? this.#waiting : { by: 0 };
    this.#request({ to, by: by + count });
  }

  #request(request: "run" | Move): void {
    this.#waiting = request;
    this.#interruptPeek?.();
    this.store.update({ activity: request === "run" ? "running" : "moving" });
    if (!this.#serving) void this.#serve();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    while (this.#waiting ?? this.#tasks[0]) {
      const starting = this.#connect();
      try {
        const session = await starting;
        if (starting !== this.#starting) continue;
        this.#session = session;
        await this.#sendFiles(session);
        const request = (this.#active = this.#take());
        this.#task = request ? undefined : this.#tasks.shift();
        if (request === "run") await this.#run(session);
        else if (request) await this.#move(session, request);
        else await this.#task?.perform(session);
        if (request) this.#playback.arrived();
        if (!this.#waiting) this.store.update({ activity: "idle" });
      } catch (error) {
        if (starting === this.#starting) await this.#reportFailure(error);
        this.#task?.cancel();
      }
      this.#active = this.#task = undefined;
    }
    this.#serving = false;
    this.store.update({ activity: "idle" });
  }

  async #reportFailure(error: unknown): Promise<void> {
    if (error instanceof Error && error.name === "DownloadFailure") {
      // The session is whole, and a run that has a step on show can go on from there.
      this.stop();
      if (!this.store.value.snapshot) this.store.update(NO_RUN);
      return this.report(error.message);
    }
    const advice = this.#session
      ? "Vivarium itself failed, not your program. Press Run to try again."
      : "Vivarium could not start. Check the connection, and press Run to try again.";
    const recording = await this.#session?.recording().catch(() => undefined);
    const crash = recording && this.#replayOf(recording);
    this.close();
    const reason = error instanceof Error ? error.message : String(error);
    this.store.update({ problem: `${advice} ${reason}`, crash });
  }

  #replayOf(recording: Recording): Replay {
    const state = this.store.value;
    const shown =
      state.snapshot?.event === "end" || ranToEnd(state) ? Infinity : state.snapshot?.step;
    const { to = state.snapshot?.step ?? 0, by } =
      this.#active === "run" ? { to: Infinity, by: 0 } : (this.#active ?? { to: shown, by: 0 });
    const unread = state.entry === undefined ? this.#lines.slice(recording.inputs.length) : [];
    return {
      recording: { ...recording, inputs: [...recording.inputs, ...unread] },
      step: Math.max(to + by, 0),
      granularity: state.granularity,
    };
  }

  /** The Worker was given up because of another program. The run is repeated in a new one. */
  #comeBack(lost: Recording): void {
    this.#disconnect();
    if (this.#task) this.#tasks.unshift(this.#task);
    this.#task = undefined;
    if (!this.store.value.loaded) return;
    const { recording, step } = this.#replayOf(lost);
    const search = typeof this.#active === "object" ? this.#active.search : undefined;
    const next = typeof this.#waiting === "object" ? this.#waiting : { by: 0, search };
    this.#withdrawPrompt();
    this.#nextLoad = { options: { replay: recording } };
    this.store.update({ loaded: false });
    this.#request({ ...next, to: next.to ?? step });
  }

  async #sendFiles(session: Session): Promise<void> {
    const files = this.#files;
    if (!files || files === this.#sentFiles) return;
    await session.setFiles(files);
    this.#sentFiles = files;
  }

  #take(): "run" | Move | undefined {
    const request = this.#waiting;
    this.#waiting = undefined;
    return request;
  }

  async #run(session: Session): Promise<void> {
    const source = this.#begin();
    const result = await session.run(source);
    this.#active = undefined;
    if (this.#abandoned) return;
    this.#showResult(result);
    if (!this.store.value.loaded) return;

    // The result is shown first, because counting the steps of a long run takes a while.
    this.store.update({ activity: "idle" });
    const snapshot = await session.setGranularity(this.store.value.granularity);
    if (!this.#abandoned) this.#showSnapshot(snapshot);
  }

  async #move(session: Session, { to, by, search }: Move): Promise<void> {
    if (!this.store.value.loaded) {
      const { entry, options } = this.#nextLoad ?? {};
      this.#nextLoad = undefined;
      const source = this.#begin(entry);
      const { granularity } = this.store.value;
      const replay = options?.replay && { ...options.replay, inputs: [] };
      this.#lines = [...(options?.replay?.inputs ?? [])];
      const result = await session.load(source, { ...options, replay, granularity });
      if (this.#abandoned) return;
      if (result.status !== "ok") {
        this.#waiting = undefined;
        this.#showResult(result);
        this.store.update({ loaded: false });
        return;
      }
    }
    let snapshot = await (to === undefined ? session.step(by) : session.seek(to + by));
    const startsAtBreakpoint =
      to !== undefined && isAtBreakpoint({ ...this.store.value, snapshot });
    if (search && !startsAtBreakpoint && !this.#abandoned) snapshot = await session.search(search);
    const granularity = this.#nextGranularity;
    if (granularity && !this.#abandoned) snapshot = await session.setGranularity(granularity);
    const shown = granularity ? undefined : this.store.value.snapshot;
    const follows =
      shown?.step === snapshot.step - 1 || (search?.to === "over" && !by && !search.backwards);
    const isPassing = this.#waiting !== undefined || this.#abandoned;
    const previous = follows ? shown : isPassing ? undefined : await session.previous();
    if (this.#abandoned) return;
    if (granularity) {
      if (granularity === this.#nextGranularity) this.#nextGranularity = undefined;
      this.store.update({ granularity, snapshot: undefined, lastStep: undefined, furthestStep: 0 });
    }
    this.#cancelRedraw();
    this.#withdrawPrompt();
    this.#showSnapshot(snapshot, previous);
    // A change of size alone is no step away from how the run ended.
    if (to === undefined && by === 0 && !search && this.store.value.outcome) return;
    // Finalisers print after the last snapshot, so the end shows the whole transcript.
    const position = snapshot.event === "end" ? undefined : positionOf(snapshot);
    this.store.update({
      outcome: undefined,
      error: snapshot.error,
      output: this.#transcript.read(position),
    });
  }

  #begin(entry?: string): string {
    this.#abandoned = false;
    this.#transcript = new Transcript();
    [this.#lines, this.#linesRead] = [[], 0];
    const { source, runs } = this.store.value;
    const granularity = this.#nextGranularity ?? this.store.value.granularity;
    this.#nextGranularity = undefined;
    this.store.update({
      ...NO_RUN,
      granularity,
      loaded: true,
      shownSource: source,
      entry,
      runs: runs + 1,
    });
    return entry ?? source;
  }

  #showResult({ status, error }: Result): void {
    this.#cancelRedraw();
    this.#withdrawPrompt();
    this.store.update({ outcome: status, error, output: this.#transcript.read() });
  }

  #showSnapshot(snapshot: Snapshot, previous?: Snapshot): void {
    const { lastStep, furthestStep } = this.store.value;
    this.store.update({
      snapshot,
      liveCanvas: undefined,
      frame: undefined,
      previous,
      lastStep: snapshot.steps ?? lastStep,
      furthestStep: Math.max(furthestStep, snapshot.step),
    });
  }

  #showLiveOutput(limit?: number): void {
    this.#cancelRedraw();
    this.store.update({ output: this.#transcript.read(undefined, limit) });
  }

  #cancelRedraw(): void {
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = undefined;
  }

  #write(text: string, stream: Stream): void {
    if (this.#abandoned) return;
    this.#transcript.write(text, stream);
    // A stopped run's last output can arrive after its result.
    const limit = this.store.value.outcome === "stopped" ? undefined : LIVE_CHARACTERS;
    this.#redrawTimer ??= setTimeout(() => this.#showLiveOutput(limit), LIVE_INTERVAL_MS);
  }

  #ask(prompt: string): Promise<string | null> | null {
    if (this.#abandoned) return null;
    if (this.#linesRead < this.#lines.length) {
      const recorded = this.#lines[this.#linesRead++] ?? null;
      if (recorded !== null) this.#transcript.echo(recorded);
      return Promise.resolve(recorded);
    }
    this.#showLiveOutput();
    return new Promise((reply) => {
      this.#reply = reply;
      this.store.update({ prompt });
    });
  }

  #withdrawPrompt(): void {
    this.#reply = undefined;
    this.store.update({ prompt: undefined });
  }

  #connect(): Promise<Session> {
    return (this.#starting ??= this.#createSession({
      rules: this.store.value.rules,
      onOutput: (text, stream) =>
        this.#terminal ? this.#terminal.write(text, stream) : this.#write(text, stream),
      onInput: (prompt) => (this.#terminal ? this.#terminal.ask(prompt) : this.#ask(prompt)),
      onLost: (recording) => this.#comeBack(recording),
      onCanvas: (liveCanvas) => {
        if (this.#terminal?.draw) this.#terminal.draw(liveCanvas);
        else if (this.#terminal || !this.#abandoned) this.store.update({ liveCanvas });
      },
    }));
  }

  #disconnect(): void {
    // A start that failed leaves nothing to close.
    this.#starting?.then(
      (session) => session.close(),
      () => undefined,
    );
    this.#starting = this.#session = this.#sentFiles = undefined;
  }
}
