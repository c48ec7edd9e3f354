import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, outputOf, prependToPath, root, run, toolCache } from "../shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.14.0";
// Without a route to its server, rustup waits for ever.
const RUSTUP_TIMEOUT_MS = 60_000;

const condaToolchain = join(toolCache, "toolchain");

function hasWasmTarget() {
  const folder = outputOf("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return folder !== undefined && existsSync(folder);
}

function useCondaToolchain() {
  if (!existsSync(join(condaToolchain, "lib/rustlib", WASM_TARGET))) return false;
  prependToPath(join(condaToolchain, "bin"));
  return true;
}

function addTargetWithRustup() {
  const options = { timeout: RUSTUP_TIMEOUT_MS, killSignal: /** @type {const} */ ("SIGKILL") };
  return attempt("rustup", ["target", "add", WASM_TARGET], options) && hasWasmTarget();
}

function installCondaToolchain() {
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, "wasm-pack"];
  const args = ["create", "-y", "-q", "-p", condaToolchain, "-c", "conda-forge", ...packages];
  return attempt("micromamba", args) && useCondaToolchain();
}

/** Puts a Rust toolchain that can build WebAssembly on PATH. */
export function setUpRust() {
  if (hasWasmTarget() || useCondaToolchain() || addTargetWithRustup() || installCondaToolchain()) {
    return;
  }
  fail(
    `Vivarium needs Rust with the ${WASM_TARGET} target.\n` +
      `Install rustup (https://rustup.rs) and run "rustup target add ${WASM_TARGET}", ` +
      "or install micromamba. Then run this command again.",
  );
}

/**
 * Builds a crate's command into the tool cache, once, and puts it on PATH.
 * @param {string} crate
 * @param {string} command
 * @param {string} version
 */
function useCargoCommand(crate, command, version) {
  const folder = join(toolCache, `${command}-${version}`);
  if (!existsSync(join(folder, "bin", command))) {
    run("cargo", "install", `${crate}@${version}`, "--locked", "--bin", command, "--root", folder);
  }
  prependToPath(join(folder, "bin"));
}

/** Puts wasm-pack and wasm-bindgen on PATH. The wasm-bindgen command must match the locked crate. */
export function setUpWasmTools() {
  if (!outputOf("wasm-pack", "--version")) useCargoCommand("wasm-pack", "wasm-pack", WASM_PACK);

  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /^name = "wasm-bindgen"\r?\nversion = "(.+)"/m.exec(lock)?.[1];
  if (!version) fail("Cargo.lock does not list wasm-bindgen.");
  if (outputOf("wasm-bindgen", "--version") !== `wasm-bindgen ${version}`) {
    useCargoCommand("wasm-bindgen-cli", "wasm-bindgen", version);
  }
}
