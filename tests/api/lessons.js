// The lessons of the course, and the manual's example of one.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { importSource } from "../units/harness.js";

const { readLessons } = await importSource("../build/lessons.ts");

export const lessons = readLessons(fileURLToPath(new URL("../../www/course", import.meta.url)));

/** Reads a lesson that is made of these files. They last as long as the test. */
export function lessonOf(t, files) {
  const course = mkdtempSync(join(tmpdir(), "vivarium-lessons-"));
  t.after(() => rmSync(course, { recursive: true }));
  mkdirSync(join(course, "12-swapping"));
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(course, "12-swapping", name), text);
  }
  return readLessons(course)[0];
}

const manual = readFileSync(new URL("../../docs/lessons.md", import.meta.url), "utf8");

export const MANUAL_FILES = {
  "lesson.md": /````md\n(.*?)````/s.exec(manual)[1],
  "swap.py": /```python\n(.*?)```/s.exec(manual)[1],
  "swap.out": "2 2\n",
};
