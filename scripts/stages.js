// The two stages of a build: Rust to web/pkg, then TypeScript and web/pkg to www/dist.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listRelease } from "./offline.js";
import { setUpRust, setUpWasmTools } from "./setup/rust.js";
import { root, run } from "./shell.js";

const WASM_FILE = join(root, "web/pkg/vivarium_web_bg.wasm");

// The features are the ones that rustc turns on for wasm32-unknown-unknown.
const WASM_OPT_FLAGS = [
  // Inlining a rare case into the VM's loop slows down the common ones.
  "--no-inline=*vivarium_core::vm::*",
  "-O3",
  "--debuginfo",
  "--enable-bulk-memory",
  "--enable-multivalue",
  "--enable-mutable-globals",
  "--enable-nontrapping-float-to-int",
  "--enable-reference-types",
  "--enable-sign-ext",
];

/** wasm-opt is slow, so its last result is kept under a hash of its input. */
function optimiseWasm() {
  const hash = createHash("sha256").update(readFileSync(WASM_FILE)).update(WASM_OPT_FLAGS.join());
  const folder = join(root, "target/wasm-opt");
  const optimised = join(folder, `${hash.digest("hex")}.wasm`);
  if (!existsSync(optimised)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const unfinished = join(folder, "unfinished.wasm");
    run("wasm-opt", ...WASM_OPT_FLAGS, WASM_FILE, "-o", unfinished);
    run("node", "scripts/dispatch-loop.js", unfinished);
    renameSync(unfinished, optimised);
  }
  cpSync(optimised, WASM_FILE);
}

/** @param {"release" | "quick"} profile A quick build skips link-time optimisation and wasm-opt. */
export function buildWasm(profile) {
  setUpRust();
  setUpWasmTools();
  const choice = profile === "release" ? ["--release"] : ["--profile", profile];
  const options = ["--target", "web", "--mode", "no-install", "--no-opt", "--no-pack"];
  run("wasm-pack", "build", "web", ...options, ...choice);
  if (profile === "release") optimiseWasm();
}

function writeTypes() {
  run("tsc", "--project", "www/tsconfig.types.json");
  // tsc does not copy the declarations that it reads.
  const generated = "web/pkg/vivarium_web.d.ts";
  cpSync(join(root, generated), join(root, "www/dist/types", generated));
}

export function buildSite() {
  run("vite", "build", "www");
  setUpRust();
  const writeChunks = ["-p", "vivarium-library", "--example", "write_chunks"];
  run("cargo", "run", "--quiet", ...writeChunks, "--", "www/dist/library");
  listRelease(join(root, "www/dist"));
  writeTypes();
}
