// Puts the lessons into the course's page, and their programs into the playground's Examples menu.
import { join } from "node:path";
import type { Plugin } from "vite";
import type { ExampleGroup } from "../src/playground/examples.ts";
import { virtualModule } from "./engine.ts";
import { plainText, readLessons, type Lesson } from "./lessons.ts";
import { slidesHtml } from "./slides.ts";

const COURSE = join(import.meta.dirname, "../course");
const PLACE_OF_SLIDES = "<!-- lessons -->";

function examplesOf({ id, number, title, slides }: Lesson): ExampleGroup {
  const examples = slides.flatMap(({ title, player }) =>
    player ? { title: plainText(title), link: player.link } : [],
  );
  return { id, title: `${number}. ${plainText(title)}`, examples };
}

export const course: Plugin = {
  ...virtualModule("virtual:course-examples", (id) => {
    if (id !== "\0virtual:course-examples") return null;
    return `export default ${JSON.stringify(readLessons(COURSE).map(examplesOf))};`;
  }),
  async transformIndexHtml(html) {
    if (!html.includes(PLACE_OF_SLIDES)) return html;
    return html.split(PLACE_OF_SLIDES).join(await slidesHtml(readLessons(COURSE)));
  },
};
