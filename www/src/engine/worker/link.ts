// The Worker's side of a session: output, questions and Stop.
import type { Canvas } from "../canvas.ts";
import type { FromWorker, Piece, StopSignal, ToWorker } from "../protocol.ts";
import type { Recording, Stream } from "../types.ts";
import { isRaised, nextTask } from "./platform.ts";

/** A running program lets messages in this often. */
const BREATH_MS = 25;
/** Work that cannot do so looks at the stop signal this often. A look takes up to 2 ms. */
const POLL_MS = 40;
/** After this long, such work is said to hold the Worker. */
const HOLDING_MS = 500;
/** The program waits while the page has this many UTF-16 units still to take. */
const MOST_IN_FLIGHT = 1 << 18;
/** Work that cannot wait for the page is held to this many units a millisecond instead. */
const BLIND_RATE = 8000;
const MOST_WAITING_EVENTS = 100;

export class Link {
  /** The viewer wants the rest of this call's drawing at once. */
  isHurried = false;
  #events: string[] = [];
  readonly #post: (message: FromWorker) => void;
  readonly #record: () => Recording | undefined;
  #pieces: Piece[] = [];
  /** Output that is written and not yet acknowledged. */
  #inFlight = 0;
  #stop: "no" | "asked" | "honoured" = "no";
  #signal?: StopSignal;
  #lastLook = 0;
  #lastBreath = 0;
  #question = 0;
  #answer?: string | null;
  #wake?: () => void;

  constructor(post: (message: FromWorker) => void, record: () => Recording | undefined) {
    this.#post = post;
    this.#record = record;
  }

  receive(message: ToWorker): void {
    if (message.kind === "call") {
      this.#stop = "no";
      this.isHurried = false;
      if (["run", "load", "eval"].includes(message.request.method)) this.#events = [];
      this.#signal = message.signal;
      this.#lastLook = this.#lastBreath = performance.now();
    } else if (message.kind === "stop") this.#noteStop();
    else if (message.kind === "peek") this.#postRecording();
    else if (message.kind === "hurry") this.isHurried = true;
    else if (message.kind === "event") this.#queueEvent(message.event);
    else if (message.kind === "shown") this.#inFlight -= message.length;
    else if (message.kind === "answer" && message.question === this.#question) {
      this.#answer = message.line;
    }
    this.#wake?.();
  }

  finish(message: FromWorker): void {
    this.#flush();
    this.#signal = undefined;
    this.#postRecording();
    this.#post(message);
  }

  get stopping(): boolean {
    return this.#stop === "asked";
  }

  /** Also once the stop has been honoured. */
  get wasStopped(): boolean {
    return this.#stop !== "no";
  }

  /** What is left of the call is the way to a place to rest, which must not be stopped. */
  honourStop(): void {
    if (this.stopping) this.#stop = "honoured";
  }

  write(stream: Stream, text: string): void {
    const last = this.#pieces.at(-1);
    if (last?.stream === stream) last.text += text;
    else this.#pieces.push({ stream, text });
    this.#inFlight += text.length;
    if (this.#inFlight > 16 * MOST_IN_FLIGHT) this.spin(text.length / BLIND_RATE);
  }

  /** For work that cannot return to the event loop. */
  poll(): boolean {
    if (performance.now() - this.#lastLook >= POLL_MS) {
      this.#flush();
      if (this.#stop === "no" && this.#signal && isRaised(this.#signal)) this.#noteStop();
      if (this.#lastLook - this.#lastBreath >= HOLDING_MS) this.#postRecording(true);
      this.#lastLook = performance.now();
    }
    return this.stopping;
  }

  spin(durationMs: number): void {
    const end = performance.now() + durationMs;
    while (performance.now() < end && !this.poll());
  }

  get needsBreath(): boolean {
    return this.#inFlight > MOST_IN_FLIGHT || performance.now() - this.#lastLook >= BREATH_MS;
  }

  async breathe(): Promise<void> {
    this.#flush();
    await nextTask();
    await this.#until(() => this.#inFlight <= MOST_IN_FLIGHT);
  }

  /** Undefined if Stop comes first. */
  async ask(prompt: string): Promise<string | null | undefined> {
    if (this.stopping) return undefined;
    this.#flush();
    this.#answer = undefined;
    this.#post({ kind: "ask", question: ++this.#question, prompt });
    await this.#until(() => this.#answer !== undefined);
    return this.#answer;
  }

  show(canvas: Canvas): void {
    this.#post({ kind: "canvas", canvas });
  }

  takeEvent(): string | undefined {
    return this.#events.shift();
  }

  /** Ends early for an event if the program listens, and else for a wish to hurry. */
  awaitViewer(durationMs: number, listens: boolean): Promise<void> {
    if (durationMs === 0) return this.breathe();
    return this.sleep(durationMs, () => (listens ? this.#events.length > 0 : this.isHurried));
  }

  async sleep(durationMs: number, isCutShort = (): boolean => false): Promise<void> {
    this.#flush();
    let due = false;
    const ring = (): void => {
      due = true;
      this.#wake?.();
    };
    // A longer delay overflows the timer. The engine asks again if it is woken early.
    const timer = setTimeout(ring, Math.min(Math.ceil(durationMs), 2 ** 30));
    await this.#until(() => due || isCutShort());
    clearTimeout(timer);
  }

  /** Gives false if Stop comes first. */
  async waitFor(work: Promise<unknown>): Promise<boolean> {
    let isDone = false;
    void work.then(() => {
      isDone = true;
      this.#wake?.();
    });
    await this.#until(() => isDone);
    return isDone;
  }

  async #until(condition: () => boolean): Promise<void> {
    while (!condition() && !this.stopping) await new Promise<void>((wake) => (this.#wake = wake));
    this.#lastLook = this.#lastBreath = performance.now();
  }

  /** The session keeps the latest, in case the Worker is lost. */
  #postRecording(holding = false): void {
    const recording = this.#record();
    if (recording) this.#post({ kind: "recorded", recording, holding });
  }

  #queueEvent(event: string): void {
    // Only the latest place of a moving pointer matters.
    if ([event, this.#events.at(-1)].every((it) => it?.startsWith("mousemove"))) this.#events.pop();
    if (this.#events.length < MOST_WAITING_EVENTS) this.#events.push(event);
  }

  #noteStop(): void {
    if (this.#stop !== "no" || !this.#signal) return;
    this.#stop = "asked";
    this.#post({ kind: "stopping" });
  }

  #flush(): void {
    if (this.#pieces.length > 0) this.#post({ kind: "output", pieces: this.#pieces });
    this.#pieces = [];
  }
}
