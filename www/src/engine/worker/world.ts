// Answers the engine's questions: from the journal if it has been here before, else from outside.
import type { Setup } from "../protocol.ts";
import { Journal, now } from "./journal.ts";
import { LateCode } from "./late-code.ts";
import type { Link } from "./link.ts";
import type { Engine, Host } from "./machine.ts";
import { readNow, readSoon } from "./platform.ts";
import { Stage } from "./stage.ts";

/** Why the engine paused. */
export type Need =
  | { kind: "line"; number: number; prompt: string; journal: Journal }
  | { kind: "time"; deadline: number }
  | { kind: "viewer"; durationMs: number; listens: boolean };

/** What the engine's callbacks do in the drive that is under way. */
export interface Hooks {
  /** The engine is about to pause, perhaps by abandoning the run. */
  pausing(): void;
  /** Whether to pause, now that Stop has been pressed. */
  yieldsToStop(): boolean;
  visit(): void;
}

export class World implements Host {
  journal = new Journal();
  /** Set while the run is searched, which may go a little past what has happened so far. */
  muted = false;
  /** Output has been muted, so the run must not go on from here. */
  overran = false;
  hooks?: Hooks;
  need?: Need;
  panic?: string;
  readonly stage: Stage;
  readonly #link: Link;
  readonly #libraryUrl: string;
  readonly chunks: Map<string, Uint8Array>;
  readonly lateCode: LateCode;
  readonly loadLateCode: () => void;
  /** Settles when the files that were last asked for ahead of need have come, or have failed to. */
  #prefetching?: Promise<unknown>;

  constructor(
    { wasm, libraryUrl, chunks, hasViewer }: Setup,
    link: Link,
    loadLateCode: () => void,
  ) {
    this.stage = new Stage(link, hasViewer);
    this.loadLateCode = loadLateCode;
    this.lateCode = new LateCode(wasm, this);
    this.#link = link;
    this.#libraryUrl = libraryUrl;
    this.chunks = new Map(Object.entries(chunks));
  }

  read(name: string): Uint8Array {
    return this.chunks.get(name) ?? readNow(this.#libraryUrl + name);
  }

  async readSoon(name: string): Promise<Uint8Array> {
    return this.chunks.get(name) ?? readSoon(this.#libraryUrl + name);
  }

  /** The engine would fetch these chunks one after another, and then the late code, which most modules need. */
  prefetch(names: string[]): void {
    if (names.length === 0) return;
    const missing = names.filter((name) => !this.chunks.has(name));
    const downloads = missing.map(async (name) => this.chunks.set(name, await this.readSoon(name)));
    const late = this.lateCode.prefetch();
    const all = late ? [...downloads, late] : downloads;
    if (all.length > 0) this.#prefetching = Promise.allSettled(all);
  }

  /** Gives false if Stop comes first. */
  async awaitPrefetch(): Promise<boolean> {
    const work = this.#prefetching;
    this.#prefetching = undefined;
    return !work || this.#link.waitFor(work);
  }

  takeNeed(): Need | undefined {
    const { need } = this;
    this.need = undefined;
    return need;
  }

  /** Gives up if Stop comes first. */
  async meet(need: Need, engine: Engine): Promise<void> {
    const left = (): number =>
      need.kind === "time"
        ? (need.deadline - now()) / 1000
        : need.kind === "viewer"
          ? need.durationMs
          : Infinity;
    this.stage.showBefore(engine, this.journal, left());
    if (need.kind === "time") return this.#link.sleep(left());
    if (need.kind === "viewer") return this.#link.awaitViewer(left(), need.listens);
    const line = await this.#link.ask(need.prompt);
    if (line !== undefined) need.journal.lines.set(need.number, line);
  }

  write(isError: boolean, offset: number, text: string): void {
    const stream = isError ? "stderr" : "stdout";
    const log = this.journal.output[stream];
    if (offset + text.length <= log.length) return;
    this.overran ||= this.muted;
    if (this.muted) return;
    const fresh = text.slice(Math.max(log.length - offset, 0));
    log.append(fresh);
    this.#link.write(stream, fresh);
  }

  readLine(number: number, prompt: string): string | undefined {
    const line = this.journal.lines.get(number);
    if (line !== undefined) return line === null ? "" : `${line.replace(/\r?\n$|\r$/, "")}\n`;
    this.need = { kind: "line", number, prompt, journal: this.journal };
    this.hooks?.pausing();
    return undefined;
  }

  clock(number: number): number {
    return this.journal.clock.read(number);
  }

  waitUntil(deadline: number, mayPause: boolean): boolean {
    if (!mayPause) this.#link.spin(Math.min((deadline - now()) / 1000, 5));
    if (now() >= deadline) return true;
    if (mayPause) {
      this.need = { kind: "time", deadline };
      this.hooks?.pausing();
    }
    return false;
  }

  watch(number: number, ms: number, listens: boolean, mayPause: boolean): string | undefined {
    const isUnknown = this.muted && listens && number >= this.journal.waits;
    const answer = isUnknown ? ms : this.stage.watch(this.journal, number, ms, listens, mayPause);
    if (typeof answer === "string") return answer;
    this.need = { kind: "viewer", durationMs: answer, listens };
    this.hooks?.pausing();
    return undefined;
  }

  fetch(number: number, name: string): Uint8Array | undefined {
    if (this.journal.failedFetches.has(number)) return undefined;
    try {
      const chunk = this.read(name);
      this.chunks.set(name, chunk);
      return chunk;
    } catch (error) {
      this.journal.failedFetches.set(number, error instanceof Error ? error.message : "no answer");
      return undefined;
    }
  }

  fetchFailure(number: number): string {
    return this.journal.failedFetches.get(number) ?? "";
  }

  interrupted(mayPause: boolean): boolean {
    if (mayPause) return this.#link.needsBreath;
    if (!this.#link.poll() || this.hooks?.yieldsToStop() === false) return false;
    this.hooks?.pausing();
    return true;
  }

  visit(): void {
    this.hooks?.visit();
  }

  panicked(message: string): void {
    this.panic = message;
  }
}
