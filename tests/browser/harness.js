// A static server and a Chromium, for the browser tests and the benchmark.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dist = join(root, "www/dist");

/**
 * Serves folders on a free loopback port, with only the given `headers`. `mounts` maps URL prefixes such
 * as "/site/" to folders; the first that matches wins. `/blank` is an empty page.
 */
export async function serve(mounts, headers = {}) {
  const routes = Object.entries(mounts).map(([prefix, folder]) => [prefix, sirv(folder)]);
  const server = createServer((request, response) => {
    response.setHeaders(new Headers(headers));
    if (request.url === "/blank") {
      response.setHeader("Content-Type", "text/html");
      return response.end('<!doctype html><title>Blank</title><link rel="icon" href="data:,">');
    }
    const [prefix, handle] = routes.find(([prefix]) => request.url.startsWith(prefix)) ?? [];
    if (!handle) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The browser that the environment variable names, or else the first of the commands on PATH. */
export function findBrowser(variable, commands) {
  const folders = process.env.PATH.split(delimiter);
  const path =
    process.env[variable] ??
    commands.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`Install ${commands[0]}, or set ${variable} to its path.`);
  return path;
}

export function launchChromium() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Serves www/dist from a sub-path, as a shared host would, and starts Chromium. `url` is the
 * playground's. `openApi()` gives an empty page on which `createSession` is a global.
 */
export async function openSite(moreMounts = {}) {
  const path = "/courses/python/";
  const browser = await launchChromium();
  const server = await serve({ [path]: dist, ...moreMounts });
  const url = server.origin + path;
  async function openBlank() {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/blank`);
    return page;
  }
  return {
    browser,
    url,
    openBlank,
    async openApi() {
      const page = await openBlank();
      await page.evaluate(async (module) => {
        globalThis.createSession = (await import(module)).createSession;
      }, `${url}vivarium.js`);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
