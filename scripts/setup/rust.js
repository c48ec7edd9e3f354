import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, outputOf, prependToPath, root, run, toolCache } from "../shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
// The lock file of 0.15.2 names a release of webpki-roots that some registries lack.
const WASM_PACK = "0.15.1";
// Without a route to its server, rustup waits for ever.
const RUSTUP_TIMEOUT_MS = 120_000;

function hasWasmTarget() {
  const folder = outputOf("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return folder !== undefined && existsSync(folder);
}

/** Makes sure that Rust can build WebAssembly. Cargo itself refuses a version that is too old. */
export function setUpRust() {
  const options = { timeout: RUSTUP_TIMEOUT_MS, killSignal: /** @type {const} */ ("SIGKILL") };
  if (hasWasmTarget() || attempt("rustup", ["target", "add", WASM_TARGET], options)) return;
  fail(
    `Vivarium needs Rust with the ${WASM_TARGET} target.\n` +
      "Install rustup (https://rustup.rs), and run this command again.",
  );
}

/**
 * Builds a crate's command into the tool cache, once, and puts it on PATH.
 * These have little work to do, so optimising them would cost more time than it saves.
 * @param {string} crate
 * @param {string} command
 * @param {string} version
 */
function useCargoCommand(crate, command, version) {
  const folder = join(toolCache, `${command}-${version}`);
  if (!existsSync(join(folder, "bin", command))) {
    const profile = ["--debug", "--config", "profile.dev.debug=false"];
    const choice = [`${crate}@${version}`, "--bin", command];
    run("cargo", "install", ...choice, ...profile, "--root", folder);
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
