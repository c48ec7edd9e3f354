import type { Result, Session, SessionOptions, Snapshot } from "../engine/index.ts";
import { canSeek, canStepBack, canStepForward, NO_RUN, ranToEnd, type State } from "./state.ts";
import { Store } from "./store.ts";
import { Transcript, type Position, type Stream } from "./transcript.ts";

/** Go to step `to`, or stay if it is absent, and then `by` steps further. */
interface Move {
  to?: number;
  by: number;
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
  #serving = false;
  /** Set once the session's run has been given up. What it still reports is not shown. */
  #abandoned = false;
  #transcript = new Transcript();
  #redrawTimer?: ReturnType<typeof setTimeout>;
  #reply?: (line: string | null) => void;

  constructor(createSession: (options: SessionOptions) => Promise<Session>, source: string) {
    this.#createSession = createSession;
    this.store = new Store<State>({ ...NO_RUN, source, activity: "idle" });
  }

  /** Starts the engine before it is needed. If that fails, the first request tries again. */
  warmUp(): void {
    this.#connect().catch(() => this.#disconnect());
  }

  /** The last run stays on show, so that its output can be read while the code is fixed. */
  edit(source: string): void {
    if (source !== this.store.value.source) this.store.update({ source, loaded: false });
  }

  /** Replaces the program and forgets its run. */
  open(source: string): void {
    this.#abandon();
    this.store.update({ ...NO_RUN, source });
  }

  run(): void {
    this.#abandon();
    this.#request("run");
  }

  stop(): void {
    this.#waiting = undefined;
    if (this.#serving) this.#session?.stop();
    this.#withdrawPrompt();
  }

  stepForward(): void {
    const state = this.store.value;
    if (!canStepForward(state)) return;
    const starting = state.activity === "idle" && (!state.loaded || ranToEnd(state));
    if (starting) this.seek(0);
    else this.#stepBy(1);
  }

  stepBack(): void {
    if (canStepBack(this.store.value)) this.#stepBy(-1);
  }

  /** Infinity is the end. */
  seek(step: number): void {
    if (canSeek(this.store.value)) this.#request({ to: step, by: 0 });
  }

  /** Answers `input()`. Null is end of file. */
  answer(line: string | null): void {
    if (!this.#reply) return;
    if (line !== null) this.#transcript.echo(line);
    this.#reply(line);
    this.#withdrawPrompt();
    this.#showLiveOutput();
  }

  /** Shows a problem, or with no argument dismisses it. */
  report(problem?: string): void {
    this.store.update({ problem });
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

  #stepBy(count: number): void {
    const move = typeof this.#waiting === "object" ? this.#waiting : { by: 0 };
    this.#request({ ...move, by: move.by + count });
  }

  #request(request: "run" | Move): void {
    this.#waiting = request;
    this.store.update({ activity: request === "run" ? "running" : "moving" });
    if (!this.#serving) void this.#serve();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    while (this.#waiting) {
      const starting = this.#connect();
      try {
        const session = await starting;
        if (starting !== this.#starting) continue;
        this.#session = session;
        const request = this.#take();
        if (request === "run") await this.#run(session);
        else if (request) await this.#move(session, request);
      } catch (error) {
        if (starting !== this.#starting) continue;
        this.close();
        const reason = error instanceof Error ? error.message : String(error);
        this.report(`Vivarium itself failed, not your program. Press Run to try again. ${reason}`);
      }
    }
    this.#serving = false;
    this.store.update({ activity: "idle" });
  }

  #take(): "run" | Move | undefined {
    const request = this.#waiting;
    this.#waiting = undefined;
    return request;
  }

  async #run(session: Session): Promise<void> {
    const source = this.#begin();
    const result = await session.run(source);
    if (this.#abandoned) return;
    this.#showResult(result);
    if (!this.store.value.loaded) return;

    // The result is shown first, because counting the steps of a long run takes a while.
    this.store.update({ activity: "idle" });
    const snapshot = await session.inspect();
    if (!this.#abandoned) this.#showSnapshot(snapshot);
  }

  async #move(session: Session, { to, by }: Move): Promise<void> {
    if (!this.store.value.loaded) {
      const result = await session.load(this.#begin());
      if (this.#abandoned) return;
      if (result.status !== "ok") {
        this.#waiting = undefined;
        this.#showResult(result);
        this.store.update({ loaded: false });
        return;
      }
    }
    const snapshot = await (to === undefined ? session.step(by) : session.seek(to + by));
    if (this.#abandoned) return;
    this.#cancelRedraw();
    this.#withdrawPrompt();
    this.#showSnapshot(snapshot);
    // Finalisers print after the last snapshot, so the end shows the whole transcript.
    const position = snapshot.event === "end" ? undefined : positionOf(snapshot);
    this.store.update({
      outcome: undefined,
      error: snapshot.error,
      output: this.#transcript.read(position),
    });
  }

  #begin(): string {
    this.#abandoned = false;
    this.#transcript = new Transcript();
    const { source } = this.store.value;
    this.store.update({ ...NO_RUN, loaded: true, shownSource: source });
    return source;
  }

  #showResult({ status, error }: Result): void {
    this.#cancelRedraw();
    this.#withdrawPrompt();
    this.store.update({ outcome: status, error, output: this.#transcript.read() });
  }

  #showSnapshot(snapshot: Snapshot): void {
    const { snapshot: shown, lastStep, furthestStep } = this.store.value;
    this.store.update({
      snapshot,
      previous: shown?.step === snapshot.step - 1 ? shown : undefined,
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
    this.#redrawTimer ??= setTimeout(() => this.#showLiveOutput(LIVE_CHARACTERS), LIVE_INTERVAL_MS);
  }

  #ask(prompt: string): Promise<string | null> | null {
    if (this.#abandoned) return null;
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
      onOutput: (text, stream) => this.#write(text, stream),
      onInput: (prompt) => this.#ask(prompt),
    }));
  }

  #disconnect(): void {
    // A start that failed leaves nothing to close.
    this.#starting?.then(
      (session) => session.close(),
      () => undefined,
    );
    this.#starting = this.#session = undefined;
  }
}
