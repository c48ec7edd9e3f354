// Starts the course's deck, and connects the bar under it.
import Reveal from "reveal.js";
import RevealVivarium from "../player/reveal.ts";
import { setUpQuestion } from "./question.ts";

const byId = (id: string): HTMLElement => document.getElementById(id)!;
const query = new URLSearchParams(location.search);
const isForPrint = query.has("print-pdf");
const slides = [...document.querySelectorAll<HTMLElement>(".slides > section")];

function setUpTheme(): void {
  const button = byId("theme-button");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const followSystem = (): void => void (button.ariaPressed = String(system.matches));
  system.addEventListener("change", followSystem);
  followSystem();
  button.addEventListener("click", () => {
    const isDark = button.ariaPressed !== "true";
    system.removeEventListener("change", followSystem);
    button.ariaPressed = String(isDark);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  });
}

function showPlace(present: HTMLElement): void {
  for (const slide of slides) slide.inert = slide !== present;
  const { lesson } = present.dataset;
  const link = byId("lesson-link");
  link.textContent = (lesson && byId(lesson).dataset.name) ?? "";
  if (lesson) link.setAttribute("href", `#/${lesson}`);
  else link.removeAttribute("href");
  byId("print-link").setAttribute("href", `?print-pdf&dialog${lesson ? `&lesson=${lesson}` : ""}`);
  byId("slide-count").textContent = `${slides.indexOf(present) + 1} / ${slides.length}`;
}

/** Enter and Space press the link or button that has the focus, and do not also turn the slide. */
function isForDeck({ key, target }: KeyboardEvent): boolean {
  const control = key === " " ? "button" : "a, button";
  return !((key === " " || key === "Enter") && (target as Element).matches(control));
}

const lesson = query.get("lesson");
if (isForPrint && slides.some(({ dataset }) => dataset.lesson === lesson)) {
  for (const slide of slides) if (slide.dataset.lesson !== lesson) slide.remove();
}
if (query.has("dialog")) addEventListener("vivarium-print-ready", () => print());

const deck = new Reveal(document.querySelector<HTMLElement>(".reveal")!, {
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 4,
  center: false,
  display: "flex",
  transition: "none",
  viewDistance: 1,
  mobileViewDistance: 1,
  hash: true,
  // The bar has buttons, and the contents take the place of an overview.
  controls: false,
  overview: false,
  scrollActivationWidth: 0,
  pdfMaxPagesPerSlide: 1,
  postMessage: false,
  keyboardCondition: isForDeck,
  plugins: [RevealVivarium],
});
// Presenters' tools and scripts look for the deck here.
Object.assign(globalThis, { Reveal: deck });

for (const event of ["ready", "slidechanged"]) {
  deck.on(event, () => isForPrint || showPlace(deck.getCurrentSlide()));
}
// The browser's own printing would show players that have not started.
addEventListener("keydown", (event) => {
  if (isForPrint || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("print-link").click();
});
const overviewKey = "O".charCodeAt(0);
deck.addKeyBinding(overviewKey, () => void (location.hash = "#/contents"));
byId("back-button").addEventListener("click", () => deck.prev());
byId("next-button").addEventListener("click", () => deck.next());
document.querySelectorAll<HTMLElement>(".question").forEach(setUpQuestion);
setUpTheme();
void deck.initialize();
