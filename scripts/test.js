// Runs every check, or the ones named: npm test -- eslint browser
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setUpPackages } from "./setup/packages.js";
import { setUpRuff } from "./setup/ruff.js";
import { setUpRust, WASM_TARGET } from "./setup/rust.js";
import { fail, root, run } from "./shell.js";
import { buildSite, buildWasm } from "./stages.js";

/** @param {string[]} args */
function cargo(...args) {
  setUpRust();
  run("cargo", ...args);
}

/** @param {string} folder */
function nodeTests(folder) {
  const files = readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".test.js"))
    .map((name) => `${folder}/${name}`);
  run("node", "--test", "--test-reporter=spec", ...files);
}

/**
 * In running order. The build comes before ESLint and tsc, which read the types that it generates.
 * @type {Record<string, () => void>}
 */
const checks = {
  rustfmt() {
    cargo("fmt", "--all", "--check");
  },
  prettier() {
    run("prettier", "--check", ".");
  },
  ruff() {
    setUpRuff();
    run("ruff", "check");
  },
  pyright() {
    if (existsSync(join(root, "core/python"))) run("pyright");
  },
  clippy() {
    cargo("clippy", "--workspace", "--all-targets", "--", "-D", "warnings");
    cargo("clippy", "-p", "vivarium-web", "--target", WASM_TARGET, "--", "-D", "warnings");
  },
  build() {
    buildWasm("release");
    buildSite();
  },
  eslint() {
    run("eslint", "--max-warnings", "0");
  },
  tsc() {
    for (const project of ["www", "scripts"]) run("tsc", "--strict", "--project", project);
  },
  rust() {
    cargo("test", "--workspace", "--profile", "quick");
  },
  units() {
    nodeTests("tests/units");
  },
  api() {
    nodeTests("tests/api");
  },
  package() {
    nodeTests("tests/package");
  },
  browser() {
    nodeTests("tests/browser");
  },
};

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(checks, name));
if (unknown) fail(`There is no check "${unknown}". The checks: ${Object.keys(checks).join(", ")}.`);

setUpPackages();
for (const [name, check] of Object.entries(checks)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(`\n== ${name} ==`);
  check();
}
console.log("\nAll checks passed.");
