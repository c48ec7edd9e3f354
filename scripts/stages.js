// The two stages of a build: Rust to web/pkg, then TypeScript and web/pkg to www/dist.
import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { listRelease } from "./offline.js";
import { optimiseWasm } from "./optimise.js";
import { setUpRust, setUpWasmTools, WASM_TARGET } from "./setup/rust.js";
import { attempt, fail, root, run } from "./shell.js";

const WASM_FILE = join(root, "web/pkg/vivarium_web_bg.wasm");
const LIBRARY = join(root, "web/pkg/library");

/** scripts/split needs whole paths in symbols, and the linker's record of what refers to what. */
const SPLIT_RUSTFLAGS = "-Csymbol-mangling-version=v0 -Clink-arg=--emit-relocs";
/** Searches in text are many times quicker with vector instructions. The rest keeps the download small. */
const TUNING_RUSTFLAGS =
  "-Ctarget-feature=+simd128 -Cno-vectorize-loops -Cllvm-args=-inlinedefault-threshold=130 -Cllvm-args=-unroll-threshold=40";
const RELEASE_RUSTFLAGS = `${SPLIT_RUSTFLAGS} ${TUNING_RUSTFLAGS}`;

/**
 * Compiles the engine, and says where Cargo put the wasm and the library's folder.
 * @param {string[]} options
 * @param {NodeJS.ProcessEnv} env
 */
function compileEngine(options, env) {
  const target = ["--package", "vivarium-web", "--target", WASM_TARGET];
  const { status, stdout } = spawnSync(
    "cargo",
    ["build", ...target, ...options, "--message-format=json-render-diagnostics"],
    { cwd: root, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1 << 28 },
  );
  if (status !== 0) fail("cargo failed.");
  const found = { linked: "", library: "" };
  for (const line of stdout.trim().split("\n")) {
    /** @type {unknown} */
    const message = JSON.parse(line);
    const { package_id, out_dir, filenames } =
      /** @type {{ package_id?: string, out_dir?: string, filenames?: string[] }} */ (message);
    if (out_dir && package_id?.includes("vivarium-library"))
      found.library = join(out_dir, "library");
    found.linked = filenames?.find((name) => name.endsWith(".wasm")) ?? found.linked;
  }
  return found;
}

/**
 * A quick build skips link-time optimisation, wasm-opt, the split and compiling the library.
 * @param {"release" | "quick"} profile
 * @param {boolean} keepsNames Whether a release has function names, as a quick build always has.
 */
export function buildWasm(profile, keepsNames = false) {
  setUpRust();
  setUpWasmTools();
  const isRelease = profile === "release";
  const choice = isRelease ? ["--release"] : ["--profile", profile];
  const features = isRelease ? ["--features", "precompiled"] : [];
  const env = isRelease ? { ...process.env, RUSTFLAGS: RELEASE_RUSTFLAGS } : process.env;
  const { linked, library } = compileEngine([...choice, ...features], env);
  const options = ["--target", "web", "--mode", "no-install", "--no-opt", "--no-pack"];
  if (!attempt("wasm-pack", ["build", "web", ...options, ...choice, "--", ...features], { env })) {
    fail("wasm-pack failed.");
  }
  rmSync(LIBRARY, { recursive: true, force: true });
  cpSync(library, LIBRARY, { recursive: true });
  if (isRelease) optimiseWasm({ linked, bound: WASM_FILE, keepsNames }, LIBRARY);
}

function writeTypes() {
  run("tsc", "--project", "www/tsconfig.types.json");
  // tsc does not copy the declarations that it reads.
  const generated = "web/pkg/vivarium_web.d.ts";
  cpSync(join(root, generated), join(root, "www/dist/types", generated));
}

export function buildSite() {
  run("vite", "build", "www");
  cpSync(LIBRARY, join(root, "www/dist/library"), { recursive: true });
  listRelease(join(root, "www/dist"));
  writeTypes();
}
