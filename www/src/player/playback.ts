// Takes a controller to the places that an author names, and answers with the author's inputs.
import {
  createSession,
  type Canvas,
  type InlineEngine,
  type Recording,
  type Session,
  type Snapshot,
} from "../engine/index.ts";
import { Controller } from "../state/controller.ts";
import { awaitsViewer, canSeek } from "../state/state.ts";
import type { Program } from "./markup.ts";
import { placeName, search, type Place } from "./place.ts";

/** Captions must fit the run, so without a seed it still opens alike for everyone. */
const OPENING_SEED = 1;
const LONGEST_SEARCH_MS = 20_000;

export class Playback {
  readonly controller: Controller;
  readonly #program: Program;
  /** The run that was searched, and the steps that were found in it, or looked for in vain. */
  #survey: { source: string; recording: Recording; steps: Map<string, number | undefined> };
  /** A search has taken the place of the run on show. */
  #displaced = false;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(program: Program, engine?: InlineEngine) {
    const { source, files, seed } = (this.#program = program);
    this.controller = new Controller(
      (options) => createSession({ ...options, files, seed, engine, shared: true }),
      source,
    );
    this.controller.store.update({ rules: program.rules });
    const recording = { seed: seed ?? OPENING_SEED, inputs: [], clock: [] };
    this.#survey = { source, recording, steps: new Map() };
    this.#answerPrompts();
  }

  /** The step of a place, if that is known. */
  stepOf(place: Place): number | undefined {
    if (typeof place === "number") return place;
    const { source, steps } = this.#survey;
    return source === this.controller.store.value.source ? steps.get(placeName(place)) : undefined;
  }

  /** Goes to a place. The `others` are looked for in the same search. */
  async show(place: Place, others: readonly Place[]): Promise<Snapshot | undefined> {
    await this.#inTurn(async () => {
      const missed = await this.#locate([place, ...others]);
      this.#go(this.stepOf(place) ?? 0);
      const lost = this.stepOf(place) === undefined ? place : missed[0];
      if (!lost) return;
      const { error, problem } = await this.#settled().then(() => this.controller.store.value);
      if (!error && !problem) this.controller.report(`The run does not reach ${placeName(lost)}.`);
    });
    return this.#settled();
  }

  /** Does something with the controller, after the moves that were asked for earlier. */
  async act(action: (controller: Controller) => void): Promise<Snapshot | undefined> {
    await this.#inTurn(() => action(this.controller));
    return this.#settled();
  }

  /** How far towards a step the run gets without asking for input. */
  reach(step: number): Promise<number> {
    return this.#inTurn(async () => {
      const shown = (await this.#settled())?.step ?? 0;
      const reached = await this.#scout(async (session) => (await session.seek(step)).step);
      this.#go(shown);
      return reached ?? shown;
    });
  }

  close(): void {
    this.#closed = true;
    this.controller.close();
  }

  #inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** Gives the places that a new search did not find. */
  async #locate(places: readonly Place[]): Promise<Place[]> {
    const { source } = this.controller.store.value;
    if (source !== this.#survey.source)
      this.#survey = { ...this.#survey, source, steps: new Map() };
    const { steps } = this.#survey;
    const unknown = places.filter((at) => typeof at !== "number" && !steps.has(placeName(at)));
    if (unknown.length === 0) return [];
    const found = await this.#scout((session, givesUp) => search(session, unknown, givesUp));
    if (!found) return [];
    for (const name of unknown.map(placeName)) steps.set(name, found.get(name));
    return unknown.filter((place) => !found.has(placeName(place)));
  }

  /** Looks through the run unseen. Undefined if it cannot be loaded. */
  async #scout<T>(
    look: (session: Session, givesUp: () => boolean) => Promise<T>,
  ): Promise<T | undefined> {
    if (this.#closed) return undefined;
    const { granularity, inputs } = this.#program;
    const { source } = this.controller.store.value;
    let gaveUp = false;
    const giveUp = (): void => {
      gaveUp = true;
      this.controller.stop();
    };
    const task = async (session: Session): Promise<T | undefined> => {
      const timer = setTimeout(giveUp, LONGEST_SEARCH_MS);
      try {
        const replay = { ...this.#survey.recording, inputs };
        if ((await session.load(source, { granularity, replay })).status !== "ok") return undefined;
        const seen = await look(session, () => gaveUp);
        this.#survey.recording = { ...(await session.recording()), inputs: [] };
        return seen;
      } finally {
        clearTimeout(timer);
      }
    };
    const ask = (): Promise<never> => new Promise(giveUp);
    this.#displaced = true;
    this.controller.stop();
    const draw = ({ window }: Canvas): void => {
      if (window?.canClose && window.events.length > 0) giveUp();
    };
    return this.controller.use(task, { write: () => undefined, ask, draw });
  }

  #go(step: number): void {
    if (this.#closed) return;
    const state = this.controller.store.value;
    if (state.loaded && canSeek(state) && !this.#displaced) return this.controller.seek(step);
    this.#displaced = false;
    const { recording } = this.#survey;
    this.controller.replay({ recording, step, granularity: this.#program.granularity });
  }

  /** Waits until the run rests, or asks the user. */
  #settled(): Promise<Snapshot | undefined> {
    const { store } = this.controller;
    return new Promise((resolve) => {
      const check = (): void => {
        const { activity, prompt } = store.value;
        if (activity !== "idle" && prompt === undefined && !awaitsViewer(store.value)) return;
        unsubscribe();
        resolve(store.value.snapshot);
      };
      const unsubscribe = store.subscribe(check);
      check();
    });
  }

  #answerPrompts(): void {
    const { controller } = this;
    controller.store.subscribe(() => {
      const line = this.#program.inputs[controller.linesRead];
      if (controller.store.value.prompt !== undefined && line !== undefined)
        controller.answer(line);
    });
  }
}
