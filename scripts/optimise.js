// Turns a release build's wasm into the two files that are shipped.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./shell.js";
import { customSection } from "./split/binary.js";

// The features are the ones that rustc turns on for wasm32-unknown-unknown, and SIMD.
const WASM_OPT_FLAGS = [
  // Inlining a rare case into the VM's loop slows down the common ones.
  "--no-inline=vivarium_core::vm::*",
  "-O3",
  // Functions of one module are alike, and compress better side by side.
  "--reorder-functions-by-name",
  "--enable-bulk-memory",
  "--enable-multivalue",
  "--enable-mutable-globals",
  "--enable-nontrapping-float-to-int",
  "--enable-reference-types",
  "--enable-sign-ext",
  "--enable-simd",
];

/** @param {(string | Buffer)[]} pieces */
function hashOf(pieces) {
  return pieces.reduce((hash, piece) => hash.update(piece), createHash("sha256")).digest("hex");
}

/**
 * Writes first.wasm and late.wasm.
 * @param {string} folder
 * @param {{ linked: string, bound: string, keepsNames: boolean }} engine
 */
function optimiseInto(folder, { linked, bound, keepsNames }) {
  const [first, late] = [join(folder, "first.wasm"), join(folder, "late.wasm")];
  const names = keepsNames ? ["--debuginfo"] : [];
  run("node", "scripts/split/main.js", linked, bound, first, late);
  run("wasm-opt", ...WASM_OPT_FLAGS, "--debuginfo", first, "-o", first);
  run("node", "scripts/dispatch-loop.js", first, ...names);
  run("wasm-opt", "--skip-pass=memory-packing", ...WASM_OPT_FLAGS, ...names, late, "-o", late);
}

/**
 * Replaces wasm-bindgen's output with the first file, and adds the late one to the library's folder.
 * This is slow, so its last result is kept under a hash of its input.
 * @param {{ linked: string, bound: string, keepsNames: boolean }} engine
 * @param {string} library
 */
export function optimiseWasm(engine, library) {
  const splitter = readdirSync(join(root, "scripts/split")).map((name) => `split/${name}`);
  const scripts = ["optimise.js", "dispatch-loop.js", ...splitter];
  const inputs = [engine.bound, ...scripts.map((name) => join(root, "scripts", name))];
  const cache = join(root, "target/wasm-opt");
  const key = hashOf([`${engine.keepsNames}`, ...inputs.map((path) => readFileSync(path))]);
  const folder = join(cache, key);
  if (!existsSync(folder)) {
    const unfinished = join(cache, "unfinished");
    rmSync(cache, { recursive: true, force: true });
    mkdirSync(unfinished, { recursive: true });
    optimiseInto(unfinished, engine);
    renameSync(unfinished, folder);
  }
  const [first, late] = [join(folder, "first.wasm"), join(folder, "late.wasm")];
  const name = `${hashOf([readFileSync(late)]).slice(0, 10)}.wasm`;
  cpSync(late, join(library, name));
  const pointer = customSection("late", Buffer.from(name));
  writeFileSync(engine.bound, Buffer.concat([readFileSync(first), pointer]));
}
