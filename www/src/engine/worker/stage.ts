// Shows a drawing while it is made, at the program's pace, and takes the viewer's keys and clicks.
import type { Canvas } from "../canvas.ts";
import type { Journal } from "./journal.ts";
import type { Link } from "./link.ts";
import type { Engine } from "./machine.ts";

const FRAME_MS = 14;
/** Frames are spaced at this many times what one costs, so that a large drawing still gets on. */
const FRAME_COST_FACTOR = 6;
/** Shorter waits are saved up, because a timer cannot keep them. */
const SHORTEST_WAIT_MS = 4;
/** A program that has fallen behind its pace catches up by at most this much. */
const MOST_LAG_MS = 30;
/** A program that has not offered its canvas for this long is shown as it stands. */
const SILENCE_MS = 250;

type Range = [start: number, end: number];

export function readCanvas(engine: Engine): Canvas | undefined {
  const [json, bytes] = engine.canvas() ?? [];
  if (!json || !bytes) return undefined;
  // What did not fit in the engine's limit is null.
  const { window, pictures } = JSON.parse(json) as Partial<Canvas<Range | null>>;
  const cut = (range: Range | null): Uint8Array => bytes.subarray(...(range ?? [0, 0]));
  const items = window?.items?.filter(
    (item) => item?.points && (item.fill || item.outline || item.image !== undefined),
  );
  return {
    ...(items && window && { window: { ...window, items, images: window.images?.map(cut) ?? [] } }),
    pictures: (pictures ?? []).flatMap((it) =>
      it?.pixels ? { ...it, pixels: cut(it.pixels) } : [],
    ),
  };
}

export class Stage {
  /** Whether the call under way is one that animates. Steps do not. */
  animates = false;
  readonly #link: Link;
  readonly #hasViewer: boolean;
  #wait?: { journal: Journal; number: number; start: number };
  #deadline = 0;
  #nextFrame = 0;
  #lastOffer = 0;

  constructor(link: Link, hasViewer: boolean) {
    this.#link = link;
    this.#hasViewer = hasViewer;
  }

  /** Answers one of the canvas's waits with an event or "", or else gives the time still to wait. */
  watch(
    journal: Journal,
    number: number,
    durationMs: number,
    listens: boolean,
    mayPause: boolean,
  ): string | number {
    if (number < journal.waits) return journal.events.get(number) ?? "";
    const isWatched = this.#hasViewer && !journal.isTrial && (listens || this.animates);
    const answer = isWatched ? this.#live(journal, number, durationMs, listens, mayPause) : "";
    if (typeof answer === "number") return answer;
    journal.waits = number + 1;
    if (answer) journal.events.set(number, answer);
    return answer;
  }

  /** Before a wait. A short one gets a frame only if that is due. */
  showBefore(engine: Engine, journal: Journal, waitMs: number): void {
    const now = performance.now();
    if (!this.#hasViewer || journal.isTrial || now + waitMs < this.#nextFrame) return;
    const canvas = readCanvas(engine);
    if (canvas) this.#link.show(canvas);
    this.#nextFrame = now + Math.max(FRAME_MS, FRAME_COST_FACTOR * (performance.now() - now));
  }

  /** In long work. Between two of a game's updates, the canvas may be half drawn. */
  showMeanwhile(engine: Engine, journal: Journal): void {
    if (!this.animates || performance.now() - this.#lastOffer < SILENCE_MS) return;
    this.showBefore(engine, journal, 0);
    this.#lastOffer = performance.now() - SILENCE_MS / 2;
  }

  #live(
    journal: Journal,
    number: number,
    durationMs: number,
    listens: boolean,
    mayPause: boolean,
  ): string | number {
    const now = (this.#lastOffer = performance.now());
    const isNew = this.#wait?.journal !== journal || this.#wait.number !== number;
    if (isNew || !this.#wait) {
      const isOnPace = this.#deadline > now - MOST_LAG_MS && this.#deadline < now + MOST_LAG_MS;
      this.#deadline = (isOnPace ? this.#deadline : now) + durationMs;
      this.#wait = { journal, number, start: now };
    }
    const event = listens ? this.#link.takeEvent() : undefined;
    if (event || (!listens && this.#link.isHurried)) this.#deadline = now;
    if (event) {
      const taken = durationMs === Infinity ? 0 : Math.min(now - this.#wait.start, durationMs);
      return `${Math.floor(taken)} ${event}`;
    }
    const left = this.#deadline - now;
    if (!mayPause) return left === Infinity ? left : "";
    return left >= SHORTEST_WAIT_MS || (isNew && now >= this.#nextFrame) ? Math.max(left, 0) : "";
  }
}
