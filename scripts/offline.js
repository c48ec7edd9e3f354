import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

/**
 * Puts the list of a finished site's files at the head of its service worker. The script then differs
 * between any two releases, which is how a browser notices a new one.
 * @param {string} site
 */
export function listRelease(site) {
  const worker = "service-worker.js";
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path !== worker && !path.startsWith("types/"))
    .filter((path) => statSync(join(site, path)).isFile())
    .sort();
  const hash = createHash("sha256");
  for (const path of files) hash.update(path).update(readFileSync(join(site, path)));
  const release = JSON.stringify({ name: hash.digest("hex").slice(0, 12), files });
  const script = readFileSync(join(site, worker), "utf8").replace(/^const RELEASE = .*\n/, "");
  writeFileSync(join(site, worker), `const RELEASE = ${release};\n${script}`);
}
