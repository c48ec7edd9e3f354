// Answers the engine's questions: from the journal if it has been here before, else from outside.
import type { Setup } from "../protocol.ts";
import { Journal, now } from "./journal.ts";
import type { Link } from "./link.ts";
import type { Host } from "./machine.ts";
import { readNow } from "./platform.ts";

/** Why the engine paused. */
export type Need =
  | { kind: "line"; number: number; prompt: string; journal: Journal }
  | { kind: "time"; deadline: number };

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
  readonly #link: Link;
  readonly #libraryUrl: string;
  readonly chunks: Map<string, Uint8Array>;

  constructor({ libraryUrl, chunks }: Setup, link: Link) {
    this.#link = link;
    this.#libraryUrl = libraryUrl;
    this.chunks = new Map(Object.entries(chunks));
  }

  takeNeed(): Need | undefined {
    const { need } = this;
    this.need = undefined;
    return need;
  }

  /** Gives up if Stop comes first. */
  async meet(need: Need): Promise<void> {
    if (need.kind === "time") return this.#link.sleep((need.deadline - now()) / 1000);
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

  fetch(number: number, name: string): Uint8Array | undefined {
    if (this.journal.failedFetches.has(number)) return undefined;
    try {
      const chunk = this.chunks.get(name) ?? readNow(this.#libraryUrl + name);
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
