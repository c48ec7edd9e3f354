import type { State } from "./state.ts";
import type { Store } from "./store.ts";

/** In steps a second. */
export const SPEEDS = [0.5, 1, 2, 5, 20];

export function isAtBreakpoint({ snapshot, breakpoints }: State): boolean {
  const here = snapshot?.event === "line" ? snapshot.frames.at(-1) : undefined;
  return breakpoints.some(({ file, line }) => file === here?.file && line === here.line);
}

/** Takes a step now and then while `playing` is set, up to a breakpoint or the end. */
export class Playback {
  readonly #store: Store<State>;
  readonly #step: () => void;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(store: Store<State>, step: () => void) {
    this.#store = store;
    this.#step = step;
  }

  play(): void {
    this.#store.update({ playing: true });
    this.#step();
  }

  pause(): void {
    clearTimeout(this.#timer);
    if (this.#store.value.playing) this.#store.update({ playing: false });
  }

  /** The next step is timed from the end of this one, so that a slow program builds no backlog. */
  arrived(): void {
    const state = this.#store.value;
    if (!state.playing) return;
    if (!state.loaded || state.snapshot?.event === "end" || isAtBreakpoint(state)) {
      return this.pause();
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#step, 1000 / state.speed);
  }
}
