// reveal-plugin.js: lets a reveal.js deck walk through its players.
//
// Each step after a player's first gets an empty fragment. So every way of moving through a deck
// works as it does for other fragments: keys, swipes, links, the speaker view and printing.
import { MOST_UNCHOSEN_STEPS, type VivariumPlayer } from "./element.tsx";
import "./index.ts";

/** The little of reveal.js that the plugin uses. */
export interface Deck {
  getRevealElement(): HTMLElement | null;
  getCurrentSlide(): HTMLElement | undefined;
  isPrintView(): boolean;
  syncFragments(slide: HTMLElement): unknown;
  on(type: string, listener: () => void): void;
}

const MARKER = "vivarium-fragment";
/** Each run has an engine of its own, and a browser has room for only so many. */
const MOST_KEPT_RUNS = 8;
const CLICKER_KEYS = /^Page(Up|Down)$/;

/** Sizes players to the slide, with room for a title. Any rule of the deck's own wins over these. */
const DECK_STYLE = `:where(.reveal vivarium-player) {
  --slide-text-size: max(18px, min(var(--slide-width, 960px) / 44, var(--slide-height, 700px) / 29));
  --most-height: calc(var(--slide-height, 700px) * 0.83);
  margin: var(--r-block-margin, 20px) auto 0;
}`;

function playersIn(scope: Element | null | undefined): VivariumPlayer[] {
  return [...(scope?.querySelectorAll("vivarium-player") ?? [])];
}

function setFragments(player: VivariumPlayer, count: number): void {
  const fragments = [...player.querySelectorAll(`.${MARKER}`)];
  for (const extra of fragments.slice(count)) extra.remove();
  for (let index = fragments.length; index < count; index++) {
    player.append(
      Object.assign(document.createElement("span"), { className: `fragment ${MARKER}` }),
    );
  }
}

/** Whether the control that has the focus needs the key, so that the deck must not also act on it. */
function isTaken(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement) || CLICKER_KEYS.test(event.key)) return false;
  if (target.matches("button, summary, [type=checkbox]")) return /^( |Enter)$/.test(event.key);
  if (target.matches("[type=range]")) return /^(Arrow|Home|End)/.test(event.key);
  return target.isContentEditable || target.matches("input, select, textarea");
}

/** Light text means a dark slide. */
function matchTheme(player: VivariumPlayer): void {
  const [red = 0, green = 0, blue = 0] = getComputedStyle(player).color.match(/[\d.]+/g) ?? [];
  player.style.colorScheme = Number(red) + Number(green) + Number(blue) > 384 ? "dark" : "light";
}

function init(deck: Deck): void {
  const root = deck.getRevealElement();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(DECK_STYLE);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];

  // The deck sees only the player as having the focus, not the control inside it.
  root?.addEventListener("keydown", (event) => {
    if ((event.target as Element).matches("vivarium-player") && isTaken(event))
      event.stopPropagation();
  });

  const shown = new WeakMap<VivariumPlayer, number>();
  const chosen = new WeakMap<VivariumPlayer, string | undefined>();
  /** Gives fragments to the players that are new, or whose chosen steps have changed. */
  function enrol(): VivariumPlayer[] {
    const players = playersIn(root).filter(
      (player) => !chosen.has(player) || chosen.get(player) !== player.chosenSteps?.join(),
    );
    for (const player of players) {
      chosen.set(player, player.chosenSteps?.join());
      shown.delete(player);
      player.toggleAttribute("data-prevent-swipe", true);
      // The unchosen steps are counted when the slide is shown. In print they would each be a page.
      const unchosen = deck.isPrintView() ? 0 : MOST_UNCHOSEN_STEPS;
      setFragments(player, player.chosenSteps ? player.chosenSteps.length - 1 : unchosen);
    }
    return players;
  }
  enrol();

  function syncSlideOf(player: VivariumPlayer): void {
    const slide = player.closest("section");
    if (slide) deck.syncFragments(slide);
  }

  /** The players that have runs, the longest unseen first. */
  const running = new Set<VivariumPlayer>();
  function makeRoomFor(player: VivariumPlayer): void {
    running.delete(player);
    running.add(player);
    for (const old of [...running].slice(0, -MOST_KEPT_RUNS)) {
      if (!deck.isPrintView() && deck.getCurrentSlide()?.contains(old)) continue;
      running.delete(old);
      old.release();
      shown.set(old, -1);
    }
  }

  async function follow(player: VivariumPlayer): Promise<unknown> {
    makeRoomFor(player);
    matchTheme(player);
    if (deck.isPrintView() && !player.chosenSteps) return player.start();
    const route = await player.route();
    if (!player.chosenSteps) {
      setFragments(player, Math.max(route.length - 1, 0));
      syncSlideOf(player);
    }
    const index = player.querySelectorAll(`.${MARKER}.visible`).length;
    // Another fragment of the slide must not undo the presenter's own stepping.
    if (index === (shown.get(player) ?? (player.chosenSteps ? -1 : 0))) return;
    shown.set(player, index);
    return player.seek(route[index] ?? 0);
  }

  let onStage: VivariumPlayer[] = [];
  function followSlide(): void {
    if (deck.isPrintView()) return;
    const players = playersIn(deck.getCurrentSlide());
    for (const player of onStage) if (!players.includes(player)) player.stop();
    onStage = players;
    for (const player of players) void follow(player);
  }
  for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
    deck.on(event, followSlide);
  }

  const watcher = new MutationObserver(() => {
    const players = deck.isPrintView() ? [] : enrol();
    for (const player of players) syncSlideOf(player);
    if (players.length > 0) followSlide();
  });
  const attributeFilter = ["step", "steps", "data-step"];
  if (root) watcher.observe(root, { subtree: true, childList: true, attributeFilter });

  async function preparePrint(): Promise<void> {
    for (const player of playersIn(root)) await follow(player);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    root?.dispatchEvent(new Event("vivarium-print-ready", { bubbles: true }));
  }
  deck.on("pdf-ready", () => void preparePrint());
}

/** To print slides in Markdown, list it after the Markdown plugin, which makes them. */
export default function RevealVivarium(): { id: string; init: (deck: Deck) => void } {
  return { id: "vivarium", init };
}
