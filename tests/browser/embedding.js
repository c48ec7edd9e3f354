// Pages of a course, on another origin than the site whose players they show.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dist, root, serve } from "./harness.js";
import { PATIENCE_MS } from "./playground.js";

const SITE_IN_DOCS = "https://example.org/vivarium/";
export const SCRIPT = `<script type="module" src="${SITE_IN_DOCS}player.js"></script>`;

/** The manual's example in that language which holds the text. */
export function example(text, language = "html") {
  const manual = readFileSync(join(root, "docs/embedding.md"), "utf8");
  const blocks = [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))];
  return blocks.find(([, code]) => code.includes(text))[1];
}

/** `publish(body)` gives the address of a new page. */
export async function hostCourse() {
  const folder = mkdtempSync(join(tmpdir(), "vivarium-course-"));
  const site = await serve({ "/vivarium/": dist }, { "Access-Control-Allow-Origin": "*" });
  const siteUrl = `${site.origin}/vivarium/`;
  const servers = [site];
  return {
    siteUrl,
    async publish(body) {
      const name = `${servers.length}.html`;
      const head = `<meta charset="utf-8"><title>Course</title><link rel="icon" href="data:,">`;
      const html = `<!doctype html><html lang="en">${head}${body}`;
      writeFileSync(join(folder, name), html.replaceAll(SITE_IN_DOCS, siteUrl));
      const reveal = join(root, "node_modules/reveal.js");
      servers.push(await serve({ "/node_modules/reveal.js/": reveal, "/": folder }));
      return `${servers.at(-1).origin}/${name}`;
    },
    close() {
      for (const server of servers) server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

/** A new page for the test `t`, which fails if the page throws or logs an error. */
export async function watchedPage(t, browser, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Reads a player as its user sees it. */
export function reader(player) {
  return {
    player,
    editor: player.getByRole("textbox", { name: "Code" }),
    press: (name) => player.getByRole("button", { name, exact: true }).click(),
    step: () => player.evaluate(({ snapshot }) => snapshot?.step),
    output: () => player.getByRole("log", { name: "Output" }).textContent(),
    caption: async () => (await player.locator(".caption:visible").allTextContents()).join(),
    globals: () =>
      player.getByRole("table", { name: "Global" }).getByRole("rowheader").allTextContents(),
  };
}
