// One instance of the engine, and whose state its memory holds.
import createBindings from "virtual:bindings";
import { Checkpoint, type Budget } from "./checkpoint.ts";
import type { LateCode } from "./late-code.ts";

export type Engine = ReturnType<typeof createBindings>;

/** What the engine calls. `web/src/host.rs` describes each function. */
export interface Host {
  write(isError: boolean, offset: number, text: string): void;
  readLine(number: number, prompt: string): string | undefined;
  clock(number: number): number;
  waitUntil(deadline: number, mayPause: boolean): boolean;
  watch(number: number, ms: number, listens: boolean, mayPause: boolean): string | undefined;
  fetch(number: number, name: string): Uint8Array | undefined;
  fetchFailure(number: number): string;
  interrupted(mayPause: boolean): boolean;
  visit(): void;
  panicked(message: string): void;
  loadLateCode(): void;
}

/** A state that is wanted later. It is copied only if the memory is about to be used for another. */
export class Kept {
  checkpoint?: Checkpoint;
}

export class Machine {
  engine!: Engine;
  /** Whose state is in the memory. */
  holder?: object;
  readonly budget: Budget;
  readonly #wasm: WebAssembly.Module;
  readonly #host: Host;
  readonly #lateCode: LateCode;
  #exports!: WebAssembly.ModuleImports;
  /** Set once the instance has the late code. */
  #writeLateConstants?: () => void;
  #memory!: WebAssembly.Memory;
  #startUp?: Checkpoint;
  /** The checkpoint that the memory is most like. */
  #latest?: Checkpoint;

  constructor(wasm: WebAssembly.Module, lateCode: LateCode, host: Host, budget: Budget) {
    this.#wasm = wasm;
    this.#lateCode = lateCode;
    this.#host = host;
    this.budget = budget;
  }

  /** Also after a trap, which leaves the instance's stack pointer astray. Checkpoints stay good. */
  instantiate(): void {
    this.engine = createBindings(this.#host);
    const exports = this.engine.initSync({ module: this.#wasm });
    this.#exports = exports as unknown as WebAssembly.ModuleImports;
    this.#memory = exports.memory;
    // Checkpoints may point at late functions and constants.
    if (this.#writeLateConstants) this.loadLateCode();
    this.engine.start();
    this.#startUp ??= this.save();
    this.holder = this.#startUp;
  }

  loadLateCode(): void {
    this.#writeLateConstants = this.#lateCode.link(this.#exports);
    this.#writeLateConstants();
  }

  /** The bytes that a checkpoint covers. */
  get size(): number {
    return this.engine.stateEnd() - this.engine.stateStart();
  }

  /** Only between calls into the engine, when its stack is empty. */
  save(): Checkpoint {
    const range = [this.engine.stateStart(), this.engine.stateEnd()] as const;
    return (this.#latest = new Checkpoint(this.#memory, range, this.budget, this.#latest));
  }

  /** Call before changing the memory. With no holder, nobody wants what it will hold. */
  claim(holder?: object): void {
    if (this.holder instanceof Kept) this.holder.checkpoint ??= this.save();
    this.holder = holder;
  }

  restore(checkpoint: Checkpoint, holder?: object): void {
    this.claim(holder);
    checkpoint.restore(this.#memory);
    // The checkpoint may be from before they came.
    this.#writeLateConstants?.();
    this.#latest = checkpoint;
  }

  /** Goes back to just after start-up. */
  reset(): void {
    if (this.#startUp && this.holder !== this.#startUp) this.restore(this.#startUp);
    this.holder = undefined;
  }

  keep(): Kept {
    return (this.holder = new Kept());
  }

  /** Brings a kept state back, to be read. */
  recall(kept: Kept): void {
    if (this.holder === kept) {
      // If reading needs the late code and its download fails, the memory is lost.
      if (this.#lateCode.name && !this.#writeLateConstants) kept.checkpoint ??= this.save();
      return;
    }
    if (kept.checkpoint) this.restore(kept.checkpoint, kept);
    // A trap came before it was copied.
    else this.reset();
  }

  forget(kept: Kept | undefined): void {
    if (this.holder === kept) this.holder = undefined;
    kept?.checkpoint?.release();
  }
}
