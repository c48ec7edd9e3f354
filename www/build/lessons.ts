// Reads the lessons of the course. docs/lessons.md describes their format.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { marked, type Token, type Tokens } from "marked";
import * as check from "../src/engine/arguments.ts";
import type { Granularity } from "../src/engine/index.ts";
import { changedRules } from "../src/engine/rules.ts";
import { readSettings } from "../src/lab/text.ts";
import type { Link } from "../src/links/link.ts";
import { parsePlace } from "../src/player/place.ts";

/** Besides `files`, these are attributes of the player. */
const SETTINGS = [
  ...["files", "rules", "granularity", "seed", "inputs"],
  ...["panels", "diagram", "hide", "layout", "text-size"],
];

export interface Player {
  /** The program's file. */
  name: string;
  settings: Record<string, string>;
  captions: { step: string; text: string }[];
  /** What opens the program in the playground, with its settings. */
  link: Link;
  /** The file that holds what the program must print. */
  outputFile: string;
  /** Otherwise the author writes that file. */
  runsInCPython: boolean;
}

export interface Slide {
  id: string;
  /** In Markdown, as all text here is. */
  title: string;
  body: Token[];
  player?: Player;
  /** The answers to a question about the next slide's program. */
  choices?: string[];
}

export interface Lesson {
  id: string;
  number: number;
  title: string;
  folder: string;
  introduction: Token[];
  slides: Slide[];
}

export function plainText(markdown: string): string {
  return markdown.replaceAll("`", "");
}

export function readText(folder: string, name: string): string {
  return readFileSync(join(folder, name), "utf8")
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
}

/** The words after a block's opening fence. */
export function fenceWords(token: Token): string[] {
  return token.type === "code" ? words((token as Tokens.Code).lang) : [];
}

function words(text = ""): string[] {
  return text.match(/[^\s,]+/g) ?? [];
}

function linesOf(block: Token): string[] {
  return (block as Tokens.Code).text.split("\n").filter((line) => line.trim());
}

function linkTo(folder: string, name: string, settings: Player["settings"]): Link {
  const files = words(settings.files).map((file) => [file, readText(folder, file)] as const);
  const rules = changedRules(readSettings(settings.rules ?? ""));
  const inputs = JSON.parse(settings.inputs ?? "[]") as string[];
  return {
    program: { source: readText(folder, name), files: Object.fromEntries(files), rules },
    rules: { ...rules },
    view: settings.diagram ? { diagram: words(settings.diagram) } : {},
    replay: {
      step: 0,
      granularity: check.granularity((settings.granularity ?? "line") as Granularity),
      recording: { seed: Number(settings.seed ?? 1), inputs, clock: [] },
    },
  };
}

function readPlayer(folder: string, block: Token): Player {
  const [, name] = fenceWords(block);
  if (!name) throw new Error("Name the program after the word player.");
  const settings: Player["settings"] = {};
  const captions: Player["captions"] = [];
  for (const line of linesOf(block)) {
    const [, key = "", text = ""] = /^\s*(.*?)\s*:\s*(.*?)\s*$/.exec(line) ?? [];
    if (SETTINGS.includes(key)) settings[key] = text;
    else if (/^(\d|line |end$)/.test(key)) {
      parsePlace(key);
      captions.push({ step: key, text });
    } else throw new Error(`"${line}" must start with a step, or one of ${SETTINGS.join(", ")}.`);
  }
  const link = linkTo(folder, name, settings);
  const changes = Object.values(link.rules ?? {}).map(String);
  const outputFile = [name.replace(/\.py$/, ""), ...changes, "out"].join(".");
  const draws = /^ *(from|import) .*\b(turtle|picture)\b/m.test(link.program.source);
  return { name, settings, captions, link, outputFile, runsInCPython: !draws && !changes.length };
}

function readSlide(folder: string, lessonId: string, [heading, ...body]: Token[]): Slide {
  const title = (heading as Tokens.Heading).text;
  const take = (kind: string): Token | undefined => {
    const [block, another] = body.filter((token) => fenceWords(token)[0] === kind);
    if (another) throw new Error(`A slide can have only one ${kind}.`);
    if (block) body.splice(body.indexOf(block), 1);
    return block;
  };
  try {
    const [player, question] = [take("player"), take("question")];
    return {
      id: [lessonId, ...(title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])].join("-"),
      title,
      body,
      player: player && readPlayer(folder, player),
      choices: question && linesOf(question).map((line) => line.trim()),
    };
  } catch (cause) {
    throw new Error(`${folder}, slide "${title}": ${(cause as Error).message}`, { cause });
  }
}

export function readLesson(folder: string, number: number): Lesson {
  const id = basename(folder).replace(/^\d+-/, "");
  const tokens = marked.lexer(readText(folder, "lesson.md")).filter(({ type }) => type !== "space");
  const [heading, ...rest] = tokens;
  if (heading?.type !== "heading" || heading.depth !== 1) {
    throw new Error(`${folder}: lesson.md must start with its title, after "# ".`);
  }
  const parts: Token[][] = [[]];
  for (const token of rest) {
    if (token.type === "heading" && token.depth === 2) parts.push([]);
    parts.at(-1)!.push(token);
  }
  const slides = parts.slice(1).map((part) => readSlide(folder, id, part));
  slides.forEach((slide, index) => {
    const where = `${folder}, slide "${slide.title}"`;
    if (slide.choices && !slides[index + 1]?.player) {
      throw new Error(`${where}: the slide after a question must have its player.`);
    }
    if (slides.findIndex((other) => other.id === slide.id) < index) {
      throw new Error(`${where}: an earlier slide has the same title.`);
    }
  });
  const title = (heading as Tokens.Heading).text;
  return { id, number, title, folder, introduction: parts[0]!, slides };
}

/** Each folder with a lesson.md, in the order of their names. */
export function readLessons(course: string): Lesson[] {
  return readdirSync(course)
    .sort()
    .map((name) => join(course, name))
    .filter((folder) => existsSync(join(folder, "lesson.md")))
    .map((folder, index) => readLesson(folder, index + 1));
}
