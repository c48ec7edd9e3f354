// Builds the site for `npm pack`, `npm publish` and an install from git.
// npm also runs this after a plain install in the clone, which should stay quick.
import { resolve } from "node:path";
import { root } from "./shell.js";

const { npm_command: command = "", npm_config_local_prefix: project = root } = process.env;
const isDependency = resolve(project) !== resolve(root);
const wanted = isDependency || ["pack", "publish"].includes(command);
// npm 10 runs this script for `npm pack` even when told to run none.
if (wanted && process.env.npm_config_ignore_scripts !== "true") await import("./build.js");
