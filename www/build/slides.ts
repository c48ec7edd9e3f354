// Writes lessons as reveal.js slides.
import { pythonLanguage } from "@codemirror/lang-python";
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { marked, type Token, type Tokens } from "marked";
import { writeLink } from "../src/links/format.ts";
import { attributes, escapeText } from "../src/player/snippet.ts";
import { fenceWords, readText, type Lesson, type Player, type Slide } from "./lessons.ts";

/** The room under a slide's title, in pixels. slides.css agrees. */
const STAGE = { width: 1200, height: 620 };
const TEXT_SIZES = { least: 19, overOutput: 20, tall: 21, most: 24 };

function inline(markdown: string): string {
  return marked.parseInline(markdown, { async: false });
}

function highlighted(source: string): string {
  let html = "";
  const put = (text: string, classes: string): void => {
    html += classes ? `<span class="${classes}">${escapeText(text)}</span>` : escapeText(text);
  };
  const tree = pythonLanguage.parser.parse(source);
  highlightCode(source, tree, classHighlighter, put, () => (html += "\n"));
  return html;
}

function listing(source: string, language: string, label?: string): string {
  const code = language === "python" ? highlighted(source.trimEnd()) : escapeText(source);
  const caption = label ? `<figcaption>${escapeText(label)}</figcaption>` : "";
  return `<figure class="listing">${caption}<pre><code>${code}</code></pre></figure>`;
}

function block(folder: string, token: Token): string {
  if (token.type === "code") {
    const [language = "", ...label] = fenceWords(token);
    if (language === "listing") return listing(readText(folder, label[0]!), "python", label[0]);
    return listing((token as Tokens.Code).text, language, label.join(" "));
  }
  const [image] = token.type === "paragraph" ? (token as Tokens.Paragraph).tokens : [];
  if (image?.type !== "image") return marked.parser([token]);
  // Inside the page, a drawing can use the theme's colours.
  const { href, text } = image as Tokens.Image;
  const named = attributes({ class: "drawing", role: "img", "aria-label": text });
  return `<div${named}>${readText(folder, href)}</div>`;
}

/** Blocks of code that follow one another stand side by side. */
function prose(folder: string, tokens: Token[]): string {
  const isCode = (at: number): boolean => tokens[at]?.type === "code";
  const blocks = tokens.map((token, at) => {
    const opens = isCode(at) && !isCode(at - 1) ? '<div class="row">' : "";
    return opens + block(folder, token) + (isCode(at) && !isCode(at + 1) ? "</div>" : "");
  });
  return blocks.join("\n");
}

/** The layout and the largest text with which the whole program shows. The measures are in em. */
function fit({ link: { program }, settings }: Player): Record<string, string | undefined> {
  const lines = program.source.trimEnd().split("\n");
  const hasMemory = /variables|diagram|canvas|threads/.test(settings.panels ?? "diagram");
  const codeShare = hasMemory ? 0.5 : 0.58;
  const height = lines.length * 1.3125 + 10.9 + (program.rules ? 2.9 : 0);
  const width = (Math.max(...lines.map(({ length }) => length)) * 0.56 + 4.6) / codeShare;
  const overOutput = STAGE.height / (height + (hasMemory ? 6.5 : 0));
  const isTall = hasMemory && overOutput < TEXT_SIZES.overOutput;
  const byHeight = isTall ? Math.min(STAGE.height / height, TEXT_SIZES.tall) : overOutput;
  const size = Math.min(byHeight, STAGE.width / width, TEXT_SIZES.most);
  return {
    layout: isTall ? "tall" : undefined,
    "text-size": String(Math.max(Math.floor(size), TEXT_SIZES.least)),
  };
}

async function playerHtml(player: Player): Promise<string> {
  const { source, files } = player.link.program;
  const parts = [
    `<a class="open" href="../${await writeLink(player.link)}">Open in the playground</a>`,
    `<vivarium-player${attributes({ ...fit(player), ...player.settings, files: undefined })}>`,
    `<pre>${escapeText(source)}</pre>`,
    ...Object.entries(files).map(
      ([name, text]) =>
        `<pre${attributes({ "data-file": name })}>${escapeText(String(text))}</pre>`,
    ),
    ...player.captions.map(({ step, text }) => `<p data-step="${step}">${inline(text)}</p>`),
    "</vivarium-player>",
  ];
  return parts.join("\n");
}

function questionHtml({ id, choices = [] }: Slide, next: Slide, prompt: string): string {
  const { link, settings } = next.player!;
  const buttons = choices.map((text) => `<button type="button">${escapeText(text)}</button>`);
  return `<div class="question" data-answer="${next.id}">
    ${listing(link.program.source, "python", settings.rules && `Changed rules: ${settings.rules}`)}
    <div class="answers">
      <div id="${id}-prompt">${prompt || "<p>What does it print?</p>"}</div>
      <div class="choices" role="group" aria-labelledby="${id}-prompt">${buttons.join("")}</div>
      <p class="verdict" role="status"></p>
      <a href="#/${next.id}">Step through it</a>
    </div>
  </div>`;
}

async function slideHtml(lesson: Lesson, slide: Slide, next?: Slide): Promise<string> {
  const text = prose(lesson.folder, slide.body);
  let body = `<div class="prose">${text}</div>`;
  if (slide.choices) body = questionHtml(slide, next!, text);
  if (slide.player) body = text + (await playerHtml(slide.player));
  const named = attributes({ id: slide.id, "data-lesson": lesson.id });
  return `<section${named}><h2>${inline(slide.title)}</h2>${body}</section>`;
}

async function lessonHtml(lesson: Lesson): Promise<string> {
  const { id, number, title, folder, introduction, slides } = lesson;
  const named = attributes({ id, "data-lesson": id, "data-name": `${number}. ${title}` });
  const opening = `<section class="opening"${named}>
    <p class="number"><span>Lesson</span> ${number}</p>
    <div><h2>${inline(title)}</h2>${prose(folder, introduction)}</div>
  </section>`;
  const rest = slides.map((slide, index) => slideHtml(lesson, slide, slides[index + 1]));
  return [opening, ...(await Promise.all(rest))].join("\n");
}

/** The contents, and then each lesson. */
export async function slidesHtml(lessons: Lesson[]): Promise<string> {
  const items = lessons.map(({ id, title }) => `<li><a href="#/${id}">${inline(title)}</a></li>`);
  const contents = `<section id="contents"><h2>Contents</h2><ol>${items.join("")}</ol></section>`;
  return [contents, ...(await Promise.all(lessons.map(lessonHtml)))].join("\n");
}
