// A session's side of the Worker: the queue of calls, the callbacks, and Stop.
import * as check from "./arguments.ts";
import { compile, libraryUrl, newStopSignal, raiseStopSignal } from "./platform.ts";
import { LAST_RESORT_MS, takeSeat, type Seat } from "./pool.ts";
import type { FromWorker, Piece, Request, StopSignal } from "./protocol.ts";
import { changedRules } from "./rules.ts";
import { newLogs, readLogs, type Logs } from "./text-log.ts";
import type { Canvas, Files, Recording, Result, Session, SessionOptions } from "./types.ts";

/** UTF-16 units of each stream in a Result. */
const RESULT_OUTPUT = 16_000_000;
/** If the Worker has not noticed Stop by then, a Result is given without it. */
const PATIENCE_MS = 150;

const NO_RECORDING: Recording = { inputs: [], clock: [] };

interface Call {
  request: Request;
  timeoutMs: number;
  /** Only calls that give a Result collect their output. */
  output?: Logs;
  stopped?: boolean;
  /** What a callback threw. The call is stopped, and then rejects with it. */
  thrown?: { error: unknown };
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export class Client {
  readonly #options: SessionOptions;
  #files: Files;
  /** The first is the pending one. */
  readonly #queue: Call[] = [];
  #thread?: Seat;
  #signal?: StopSignal;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = false;
  /** Why the run was lost between calls. The next call that needs the run rejects with it. */
  #loss?: string;
  /** The latest that the Worker has sent, and those who wait for the next. */
  #recording?: Recording;
  readonly #peekers: ((recording: Recording) => void)[] = [];

  constructor(options: SessionOptions) {
    if (options.seed !== undefined) check.whole("seed", options.seed);
    if (options.memoryLimitMb !== undefined) check.memoryLimit(options.memoryLimitMb);
    this.#options = { ...options, rules: changedRules(options.rules) };
    this.#files = check.files(options.files ?? {});
  }

  readonly session: Session = {
    run: async (source, options) =>
      this.#call({ method: "run", args: [check.text("source", source)] }, options?.timeoutMs),
    eval: async (source, { frame, timeoutMs, trial = false } = {}) => {
      const index = check.optional("frame", frame);
      return this.#call(
        { method: "eval", args: [check.text("source", source), index, trial] },
        timeoutMs,
      );
    },
    load: async (source, { granularity = "line", entry = false, replay } = {}) =>
      this.#call({
        method: "load",
        args: [
          check.text("source", source),
          check.granularity(granularity),
          entry,
          replay && check.recording(replay),
        ],
      }),
    step: async (count = 1) => this.#call({ method: "step", args: [check.whole("count", count)] }),
    seek: async (step) => this.#call({ method: "seek", args: [check.whole("step", step)] }),
    search: async (search) => this.#call({ method: "search", args: [check.search(search)] }),
    calls: async (lastStep) =>
      this.#call({
        method: "calls",
        args: [lastStep === undefined ? undefined : Math.max(check.whole("step", lastStep), 0)],
      }),
    samples: async (frame) =>
      this.#call({ method: "samples", args: [check.optional("frame", frame)] }),
    explain: async (source, { frame, timeoutMs } = {}) => {
      const index = check.optional("frame", frame);
      const result = await this.#call<Result>(
        { method: "explain", args: [check.text("source", source), index] },
        timeoutMs,
      );
      return { attempts: [], ...result };
    },
    outline: async (source) =>
      this.#call({ method: "outline", args: [check.text("source", source)] }),
    inspect: () => this.#call({ method: "inspect", args: [] }),
    previous: () => this.#call({ method: "previous", args: [] }),
    setGranularity: async (granularity) =>
      this.#call({ method: "setGranularity", args: [check.granularity(granularity)] }),
    expand: async (ref, start = 0, count = 100) =>
      this.#call({
        method: "expand",
        args: [
          check.text("ref", ref),
          check.natural("start", start),
          check.natural("count", count),
        ],
      }),
    files: () => this.#call({ method: "files", args: [] }),
    setFiles: async (files) => {
      const copy = check.files(files);
      await this.#call({ method: "setFiles", args: [copy] });
      this.#files = copy;
    },
    recording: ({ now = false } = {}) =>
      now && this.#thread && this.#queue.length > 0
        ? this.#peek()
        : this.#call({ method: "recording", args: [] }),
    usage: () => this.#call({ method: "usage", args: [] }),
    libraryFiles: () => this.#call({ method: "libraryFiles", args: [] }),
    send: (event) => this.#thread?.post({ kind: "event", event: check.event(event) }),
    hurry: () => this.#thread?.post({ kind: "hurry" }),
    stop: () => this.#stop(),
    close: () => this.close(),
  };

  start(): Promise<void> {
    return this.#call({ method: "ready", args: [] });
  }

  close(): void {
    this.#closed = true;
    this.#dropThread();
    for (const call of this.#queue.splice(0)) this.#giveUp(call, "The session is closed.");
  }

  #call<T>(request: Request, timeoutMs = Infinity): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error("The session is closed.");
      const loss = this.#loss;
      this.#loss = undefined;
      if (loss && !["run", "load", "setFiles"].includes(request.method)) throw new Error(loss);
      const givesResult = ["run", "eval", "explain", "load"].includes(request.method);
      const output = givesResult ? newLogs(RESULT_OUTPUT) : undefined;
      check.natural("timeoutMs", timeoutMs);
      if (this.#queue.push({ request, timeoutMs, output, resolve, reject }) === 1) this.#sendNext();
    });
  }

  #peek(): Promise<Recording> {
    this.#thread?.post({ kind: "peek" });
    return new Promise((resolve) => this.#peekers.push(resolve));
  }

  #answerPeekers(): void {
    for (const resolve of this.#peekers.splice(0)) resolve(this.#recording ?? NO_RECORDING);
  }

  #sendNext(): void {
    const call = this.#queue[0];
    this.#thread?.setBusy(call !== undefined);
    if (!call) return;
    if (!this.#thread) return void this.#connect();
    const { method, args } = call.request;
    if (method === "run") this.#recording = undefined;
    if (method === "load") this.#recording = args[3];
    this.#signal ??= newStopSignal();
    this.#thread.post({ kind: "call", request: call.request, signal: this.#signal });
    if (call.stopped) this.#signalStop(call);
    // A longer delay overflows the timer.
    else if (call.timeoutMs < 2 ** 31) this.#after(call.timeoutMs, () => this.#stop());
  }

  /** The Worker starts while the engine downloads and compiles. */
  async #connect(): Promise<void> {
    const {
      engine,
      seed,
      memoryLimitMb,
      rules = {},
      shared = false,
      onLost,
      onCanvas,
    } = this.#options;
    let thread: Seat | undefined;
    let failure: string | undefined;
    try {
      const compiling = compile(engine?.wasm);
      thread = takeSeat(shared, {
        receive: (message) => thread === this.#thread && this.#receive(message),
        fail: (reason, isBystander) => {
          if (thread !== this.#thread) return void (failure = reason);
          this.#lose(reason);
          if (isBystander) onLost?.(this.#recording ?? NO_RECORDING);
        },
        canMove: onLost !== undefined,
      });
      const wasm = await compiling;
      if (failure !== undefined) throw new Error(failure);
      if (this.#closed) return thread.leave();
      const setup = { wasm, libraryUrl, chunks: engine?.chunks ?? {}, files: this.#files, seed };
      thread.post({
        kind: "start",
        setup: { ...setup, rules, memoryLimitMb, hasViewer: !!onCanvas, budget: thread.budget },
      });
      this.#thread = thread;
      this.#sendNext();
    } catch (error) {
      thread?.leave();
      this.#finish((call) => call.reject(error));
    }
  }

  #receive(message: FromWorker): void {
    switch (message.kind) {
      case "output":
        return this.#show(message.pieces);
      case "ask":
        return void this.#ask(message.question, message.prompt);
      case "canvas":
        return this.#draw(message.canvas);
      case "stopping":
        return clearTimeout(this.#timer);
      case "recorded":
        this.#recording = message.recording;
        return this.#answerPeekers();
      case "done":
        return this.#finish((call) => this.#resolve(call, message.value));
      case "failed":
        return this.#finish((call) =>
          call.reject(Object.assign(new Error(message.message), { name: message.name })),
        );
    }
  }

  #show(pieces: Piece[]): void {
    const call = this.#queue[0];
    let length = 0;
    for (const { text, stream } of pieces) {
      length += text.length;
      call?.output?.[stream].append(text);
      try {
        if (!this.#closed) this.#options.onOutput?.(text, stream);
      } catch (error) {
        this.#abort(call, error);
      }
    }
    this.#thread?.post({ kind: "shown", length });
  }

  #draw(canvas: Canvas): void {
    try {
      if (!this.#closed) this.#options.onCanvas?.(canvas);
    } catch (error) {
      this.#abort(this.#queue[0], error);
    }
  }

  async #ask(question: number, prompt: string): Promise<void> {
    const [call, thread] = [this.#queue[0], this.#thread];
    if (call?.stopped) return;
    try {
      const answer = (await this.#options.onInput?.(prompt)) ?? null;
      const line = answer === null ? null : check.text("answer of onInput", answer);
      thread?.post({ kind: "answer", question, line });
    } catch (error) {
      this.#abort(call, error);
    }
  }

  #abort(call: Call | undefined, error: unknown): void {
    if (!call || call !== this.#queue[0] || call.stopped) return;
    call.thrown = { error };
    this.#stop();
  }

  #stop(): void {
    const call = this.#queue[0];
    if (!call || call.stopped) return;
    call.stopped = true;
    if (this.#thread) this.#signalStop(call);
  }

  #signalStop(call: Call): void {
    this.#thread?.post({ kind: "stop" });
    this.#spendSignal();
    this.#after(PATIENCE_MS, () => {
      if (call.output) this.#resolve(call, { status: "stopped" });
      this.#after(LAST_RESORT_MS, () => {
        this.#dropThread(true);
        this.#finish(() => this.#giveUp(call, "The program had to be ended, so its run is lost."));
      });
    });
  }

  #spendSignal(): void {
    if (this.#signal) raiseStopSignal(this.#signal);
    this.#signal = undefined;
  }

  #after(delayMs: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delayMs);
  }

  #resolve(call: Call, value: unknown): void {
    if (call.thrown) call.reject(call.thrown.error);
    else if (!call.output) call.resolve(value);
    else call.resolve({ ...(value as object), ...readLogs(call.output, RESULT_OUTPUT) });
  }

  #giveUp(call: Call, reason: string): void {
    if (call.output) this.#resolve(call, { status: "stopped" });
    else call.reject(new Error(reason));
  }

  #finish(settle: (call: Call) => void): void {
    clearTimeout(this.#timer);
    const call = this.#queue.shift();
    if (call) settle(call);
    this.#sendNext();
  }

  /** The next call starts another Worker. */
  #lose(reason: string): void {
    if (this.#queue.length === 0) this.#loss = reason;
    this.#dropThread();
    this.#finish((call) => call.reject(new Error(reason)));
  }

  #dropThread(stuck = false): void {
    clearTimeout(this.#timer);
    this.#spendSignal();
    this.#answerPeekers();
    this.#thread?.leave(stuck);
    this.#thread = undefined;
  }
}
