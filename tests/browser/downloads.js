// What a browser downloads, measured from its real requests, for the budgets' test and the benchmark.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress } from "node:zlib";
import { dist } from "./harness.js";

const sizes = new Map();

function compressedSize(file) {
  if (!sizes.has(file)) {
    const compressed = promisify(brotliCompress)(readFileSync(join(dist, file)));
    sizes.set(
      file,
      compressed.then(({ length }) => length),
    );
  }
  return sizes.get(file);
}

/** The files of the site that the page and its Workers ask for during `work`, and their bytes with brotli. */
async function downloadsDuring(site, page, work) {
  const files = new Set();
  page.on("request", (request) => {
    const url = request.url();
    if (url.startsWith(site.url)) files.add(url.slice(site.url.length) || "index.html");
  });
  try {
    await work();
  } finally {
    await page.close();
  }
  const each = await Promise.all([...files].map(compressedSize));
  return { files: [...files], bytes: each.reduce((sum, size) => sum + size, 0) };
}

/** From importing `vivarium.js` to the end of the program. */
export async function downloadsToRun(site, source) {
  const page = await site.openBlank();
  return downloadsDuring(site, page, () =>
    page.evaluate(
      async ([module, source]) => {
        const session = await (await import(module)).createSession();
        const { status, stderr } = await session.run(source);
        if (status !== "ok") throw new Error(stderr);
      },
      [`${site.url}vivarium.js`, source],
    ),
  );
}

/** The playground, up to the end of its first run. What the service worker stores later is not counted. */
export async function downloadsOfPlayground(site) {
  const page = await site.browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  return downloadsDuring(site, page, async () => {
    await page.goto(site.url);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await page.locator('[aria-valuetext*=" of "]').waitFor();
    await page.evaluate(() => document.fonts.ready.then(() => undefined));
  });
}
