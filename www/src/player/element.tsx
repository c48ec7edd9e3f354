import { render } from "preact";
import type { InlineEngine, Snapshot } from "../engine/index.ts";
import { listenForShortcuts } from "../views/shortcuts.ts";
import { ATTRIBUTES, readMarkup, type Markup } from "./markup.ts";
import { parsePlace, placeName, type Place } from "./place.ts";
import { Playback } from "./playback.ts";
import { playerSheet } from "./styles.ts";
import { Mistake, PlayerView } from "./view.tsx";

/** With no steps chosen, this many after the first are walked through. */
export const MOST_UNCHOSEN_STEPS = 100;

/** What a move gives: the step that it reached, or nothing if the program could not be loaded. */
export type Arrival = Promise<Snapshot | undefined>;

interface Mounted {
  markup: Markup;
  playback: Playback;
  frame: HTMLElement;
  started: boolean;
  /** The unchosen steps to walk through, and the source that they were counted for. */
  walk?: { source: string; steps: Promise<number[]> };
}

/** `<vivarium-player>`. docs/embedding.md describes its attributes and children. */
export class VivariumPlayer extends HTMLElement {
  static readonly observedAttributes = ATTRIBUTES;
  /** Supplies the engine to all players, so that it is not downloaded. */
  static engine?: InlineEngine;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #children = new MutationObserver(() => this.#refresh());
  readonly #sight = new IntersectionObserver((entries) => {
    if (entries.at(-1)?.isIntersecting && !this.#mounted?.started) void this.start();
  });
  #mounted?: Mounted;
  #outdated = true;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [playerSheet()];
    this.#children.observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** The step on show. */
  get snapshot(): Snapshot | undefined {
    return this.#mounted?.playback.controller.store.value.snapshot;
  }

  /** The program, with the user's edits. */
  get source(): string {
    return this.#current()?.playback.controller.store.value.source ?? "";
  }

  /** The steps that the markup chooses, in the form that `seek` takes. */
  get chosenSteps(): string[] | undefined {
    return this.#current()?.markup.chosen?.map(placeName);
  }

  /** Starts a player that has not come into view yet. */
  async start(): Arrival {
    const mounted = this.#current();
    if (!mounted) return undefined;
    return mounted.started
      ? mounted.playback.act(() => undefined)
      : this.#show(mounted.markup.start);
  }

  /** Takes a number, or anything that the `step` attribute does. */
  async seek(step: number | string): Arrival {
    return this.#show(parsePlace(step === Infinity ? "end" : String(step)));
  }

  stepForward(): Arrival {
    return this.#act((controller) => controller.stepForward());
  }

  stepBack(): Arrival {
    return this.#act((controller) => controller.stepBack());
  }

  /** Goes to the next chosen step. */
  next(): Arrival {
    return this.#walk(1);
  }

  previous(): Arrival {
    return this.#walk(-1);
  }

  /** Runs at full speed, and shows the end. */
  async run(): Arrival {
    await this.#act((controller) => controller.run());
    // The controller is free again once it has counted the steps.
    await this.#mounted?.playback.controller.use(() => Promise.resolve());
    return this.snapshot;
  }

  stop(): void {
    this.#mounted?.playback.controller.stop();
  }

  /** Frees the memory of the run. The step stays on show, and the next move runs the program again. */
  release(): void {
    this.#mounted?.playback.controller.close();
  }

  /** The steps for a clicker to walk through: the chosen ones, or else each in turn. */
  async route(): Promise<(number | string)[]> {
    const mounted = this.#current();
    if (!mounted || mounted.markup.chosen) return this.chosenSteps ?? [];
    const { markup, playback } = mounted;
    const count = async (): Promise<number[]> => {
      const shown = await this.start();
      const first = playback.stepOf(markup.start) ?? shown?.step ?? 0;
      const last = first === Infinity ? first : await playback.reach(first + MOST_UNCHOSEN_STEPS);
      return Array.from({ length: last > first ? last - first + 1 : 1 }, (_, at) => first + at);
    };
    if (mounted.walk?.source !== this.source)
      mounted.walk = { source: this.source, steps: count() };
    return mounted.walk.steps;
  }

  connectedCallback(): void {
    this.#outdate();
  }

  disconnectedCallback(): void {
    // A player that is only being moved keeps its run.
    queueMicrotask(() => this.isConnected || this.#unmount());
  }

  attributeChangedCallback(): void {
    this.#outdate();
  }

  #outdate(): void {
    this.#outdated = true;
    queueMicrotask(() => this.#current());
  }

  #current(): Mounted | undefined {
    if (this.#outdated || this.#children.takeRecords().length > 0) this.#refresh();
    return this.#mounted;
  }

  #refresh(): void {
    this.#outdated = false;
    if (!this.isConnected) return;
    let markup: Markup;
    try {
      markup = readMarkup(this);
    } catch (error) {
      this.#unmount();
      return render(<Mistake message={(error as Error).message} />, this.#newFrame());
    }
    const earlier = this.#mounted?.markup;
    const same =
      earlier?.editable === markup.editable &&
      JSON.stringify(earlier.program) === JSON.stringify(markup.program);
    const mounted = (same && this.#mounted) || this.#mount(markup);
    mounted.markup = markup;
    const { playback, frame, started } = mounted;
    playback.controller.store.update({ diagram: markup.diagram });
    const walk = (direction: 1 | -1): void => void this.#walk(direction);
    render(<PlayerView markup={markup} playback={playback} onWalk={walk} />, frame);
    if (started && earlier && placeName(earlier.start) !== placeName(markup.start)) {
      mounted.walk = undefined;
      void this.#show(markup.start);
    }
  }

  #newFrame(): HTMLElement {
    const frame = document.createElement("div");
    frame.className = "player-frame";
    this.#root.replaceChildren(frame);
    return frame;
  }

  #mount(markup: Markup): Mounted {
    this.#unmount();
    const playback = new Playback(markup.program, VivariumPlayer.engine);
    const frame = this.#newFrame();
    listenForShortcuts(frame, playback.controller);
    const { store } = playback.controller;
    let announced: Snapshot | undefined;
    store.subscribe(() => {
      const detail = store.value.snapshot;
      if (!detail || detail === announced) return;
      announced = detail;
      const event = new CustomEvent("vivarium-step", { detail, bubbles: true, composed: true });
      queueMicrotask(() => this.dispatchEvent(event));
    });
    this.#sight.observe(this);
    return (this.#mounted = { markup, playback, frame, started: false });
  }

  #unmount(): void {
    if (!this.#mounted) return;
    this.#sight.disconnect();
    this.#mounted.playback.close();
    render(null, this.#mounted.frame);
    this.#mounted = undefined;
  }

  async #show(place: Place): Arrival {
    const mounted = this.#current();
    if (!mounted) return undefined;
    mounted.started = true;
    const { start, chosen = [], captions } = mounted.markup;
    return mounted.playback.show(place, [start, ...chosen, ...captions.map(({ place }) => place)]);
  }

  async #act(action: Parameters<Playback["act"]>[0]): Arrival {
    await this.start();
    return this.#mounted?.playback.act(action);
  }

  async #walk(direction: 1 | -1): Arrival {
    const snapshot = await this.start();
    const { markup, playback } = this.#mounted ?? {};
    if (!markup?.chosen) return direction > 0 ? this.stepForward() : this.stepBack();
    const steps = markup.chosen.map((place) => playback?.stepOf(place) ?? NaN);
    const ahead = steps.filter((step) => direction * (step - (snapshot?.step ?? -1)) > 0);
    if (ahead.length === 0) return snapshot;
    return this.#show(direction > 0 ? Math.min(...ahead) : Math.max(...ahead));
  }
}

export function definePlayer(): void {
  if (!customElements.get("vivarium-player")) {
    customElements.define("vivarium-player", VivariumPlayer);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "vivarium-player": VivariumPlayer;
  }
  interface GlobalEventHandlersEventMap {
    "vivarium-step": CustomEvent<Snapshot>;
  }
}
