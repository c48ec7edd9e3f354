// Reads what a player's attributes and children ask for.
import { SWITCHES } from "../diagram/switches.ts";
import * as check from "../engine/arguments.ts";
import type { Files, Granularity, Rules } from "../engine/index.ts";
import { changedRules } from "../engine/rules.ts";
import { readSettings } from "../lab/text.ts";
import { parsePlace, parsePlaces, placeName, type Place } from "./place.ts";
import { dedent, fromBase64 } from "./text.ts";

const PANELS = ["controls", "code", "variables", "diagram", "output", "canvas", "threads"] as const;
const LAYOUTS = ["standard", "tall"] as const;
const THEMES = ["light", "dark", "auto"] as const;
/** The engine runs a file of this name before main.py. */
const SET_UP_FILE = "__setup__.py";

/** A change to any of this starts the program afresh. */
export interface Program {
  source: string;
  files: Files;
  granularity: Granularity;
  seed?: number;
  rules?: Rules;
  inputs: string[];
}

export interface Markup {
  program: Program;
  start: Place;
  /** The steps to walk through, if the author chose any. */
  chosen?: Place[];
  captions: { place: Place; element: Element }[];
  panels: readonly (typeof PANELS)[number][];
  diagram: Partial<Record<(typeof SWITCHES)[number], boolean>>;
  layout?: (typeof LAYOUTS)[number];
  theme?: (typeof THEMES)[number];
  textSize?: string;
  hidden: string[];
  editable: boolean;
}

export const ATTRIBUTES = [
  ...["step", "steps", "granularity", "seed", "rules", "inputs", "setup"],
  ...["panels", "diagram", "layout", "theme", "text-size", "hide", "editable"],
];

function words(text: string): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}

function oneOf<T extends string>(attribute: string, value: string, choices: readonly T[]): T {
  const choice = choices.find((name) => name === value);
  if (choice) return choice;
  throw new RangeError(`"${value}" is not valid in ${attribute}. Use ${choices.join(", ")}.`);
}

function parseInputs(text: string): string[] {
  if (!text.trimStart().startsWith("[")) return dedent(text).replace(/\n$/, "").split("\n");
  try {
    return (JSON.parse(text) as unknown[]).map(String);
  } catch {
    throw new RangeError('The inputs must be lines of text, or a JSON list such as ["Ada", "3"].');
  }
}

function parseSeed(text: string): number {
  if (/^\s*-?\d+\s*$/.test(text)) return Number(text);
  throw new RangeError(`The seed must be a whole number, not "${text}".`);
}

function parseTextSize(text: string): string {
  const size = /^[\d.]+$/.test(text) ? `${text}px` : text;
  if (CSS.supports("font-size", size)) return size;
  throw new RangeError(`"${text}" is not a text size. Write, for example, 20px.`);
}

function contentOf(element: Element): Files[string] {
  const text = element.textContent;
  return element.hasAttribute("data-base64") ? fromBase64(text) : dedent(text);
}

function readSource(player: Element): string {
  const others = "[data-step], [data-file], [data-setup]";
  const block = player.querySelector(`:scope > :is(script, pre):not(${others})`);
  if (block) {
    const content = contentOf(block);
    return typeof content === "string" ? content : new TextDecoder().decode(content);
  }
  const stray = player.querySelector(`:scope > :not(${others}, .fragment)`);
  if (stray) {
    const advice = 'Write &lt; for <, or put the code in a <script type="text/python">.';
    throw new SyntaxError(`"<${stray.localName}" in its code was read as a tag. ${advice}`);
  }
  const text = [...player.childNodes].map((node) => (node instanceof Text ? node.data : ""));
  // Other children that come first leave blank lines, which would shift the line numbers.
  return dedent(text.join("").replace(/^\s*\n/, ""));
}

export function readMarkup(player: Element): Markup {
  const read = <T>(name: string, parse: (text: string) => T): T | undefined => {
    const text = player.getAttribute(name);
    return text === null ? undefined : parse(text);
  };
  const children = (selector: string): Element[] => [
    ...player.querySelectorAll(`:scope > ${selector}`),
  ];

  const files: Files = Object.fromEntries(
    children("[data-file]").map((file) => [file.getAttribute("data-file")!, contentOf(file)]),
  );
  const setUp = read("setup", dedent) ?? children("[data-setup]").map(contentOf)[0];
  if (setUp) files[SET_UP_FILE] = setUp;

  const captions = children("[data-step]").map((element) => ({
    place: parsePlace(element.getAttribute("data-step")!),
    element,
  }));
  const listed = read("steps", parsePlaces) ?? captions.map(({ place }) => place);
  const start = read("step", parsePlace) ?? listed[0] ?? 0;
  const listsStart = listed.some((place) => placeName(place) === placeName(start));

  return {
    program: {
      source: readSource(player).trimEnd(),
      files,
      granularity: read("granularity", (text) => check.granularity(text as Granularity)) ?? "line",
      seed: read("seed", parseSeed),
      rules: read("rules", (text) => changedRules(readSettings(text))),
      inputs: read("inputs", parseInputs) ?? [],
    },
    start,
    chosen: listed.length === 0 ? undefined : listsStart ? listed : [start, ...listed],
    captions,
    panels:
      read("panels", (text) => words(text).map((name) => oneOf("panels", name, PANELS))) ?? PANELS,
    diagram: Object.fromEntries(
      (read("diagram", words) ?? []).map((name) => [oneOf("diagram", name, SWITCHES), true]),
    ),
    layout: read("layout", (text) => oneOf("layout", text, LAYOUTS)),
    theme: read("theme", (text) => oneOf("theme", text, THEMES)),
    textSize: read("text-size", parseTextSize),
    hidden: read("hide", words) ?? [],
    editable: read("editable", (text) => text !== "false") ?? false,
  };
}
