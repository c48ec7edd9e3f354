// Runs other programs for the set-up, build and test scripts.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Tools live outside the clone, so that every clone shares one copy. */
export const toolCache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "vivarium");

/**
 * Runs a command with its output shown, and says whether it succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(command, args, options) {
  console.log(`$ ${[command, ...args].join(" ")}`);
  const { error, status } = spawnSync(command, args, { cwd: root, stdio: "inherit", ...options });
  if (error) console.error(error.message);
  return status === 0;
}

/**
 * Runs a command that must succeed.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, ...args) {
  if (!attempt(command, args)) fail(`${command} failed.`);
}

/**
 * A command's output, or undefined if it is missing or fails.
 * @param {string} command
 * @param {string[]} args
 */
export function outputOf(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH ?? ""}`;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
