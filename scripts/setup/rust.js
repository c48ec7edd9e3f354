import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, outputOf, prependToPath, root, run, toolCache } from "../shell.js";

export const WASM_TARGET = "wasm32-unknown-unknown";
const RUST = "1.96.0";
const WASM_PACK = "0.14.0";
// Without a route to its server, rustup waits for ever.
const RUSTUP_LIMITS_MS = { target: 60_000, toolchain: 600_000 };

const condaToolchain = join(toolCache, "toolchain");

function isRecent() {
  const version = outputOf("rustc", "--version")?.split(" ")[1];
  return version !== undefined && version.localeCompare(RUST, "en", { numeric: true }) >= 0;
}

function hasWasmTarget() {
  const folder = outputOf("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  return folder !== undefined && existsSync(folder);
}

function useCondaToolchain() {
  if (!existsSync(join(condaToolchain, "lib/rustlib", WASM_TARGET))) return false;
  prependToPath(join(condaToolchain, "bin"));
  return true;
}

/**
 * @param {"target" | "toolchain"} part
 * @param {string[]} args
 */
function addWithRustup(part, ...args) {
  const timeout = RUSTUP_LIMITS_MS[part];
  return attempt("rustup", [part, "add", ...args], { timeout, killSignal: "SIGKILL" });
}

function completeOwnToolchain() {
  return isRecent() && (hasWasmTarget() || addWithRustup("target", WASM_TARGET));
}

/** Leaves the user's default toolchain as it is. */
function installRustupToolchain() {
  if (!addWithRustup("toolchain", RUST, "--target", WASM_TARGET, "--no-self-update")) return false;
  process.env.RUSTUP_TOOLCHAIN = RUST;
  return true;
}

function installCondaToolchain() {
  const packages = [`rust=${RUST}`, `rust-std-${WASM_TARGET}=${RUST}`, "wasm-pack"];
  const args = ["create", "-y", "-q", "-p", condaToolchain, "-c", "conda-forge", ...packages];
  return attempt("micromamba", args) && useCondaToolchain();
}

/** Puts a Rust toolchain that can build WebAssembly on PATH. */
export function setUpRust() {
  const ways = [
    useCondaToolchain,
    completeOwnToolchain,
    installCondaToolchain,
    installRustupToolchain,
  ];
  if (ways.some((way) => way())) return;
  fail(
    `Vivarium needs Rust ${RUST} or later, with the ${WASM_TARGET} target.
` + "Install rustup (https://rustup.rs) or micromamba, and run this command again.",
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
