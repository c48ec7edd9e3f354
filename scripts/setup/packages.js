import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { prependToPath, root, run } from "../shell.js";

/** Installs the locked npm packages if they are missing or stale, and puts their commands on PATH. */
export function setUpPackages() {
  // npm writes this record last, when an install is complete.
  const installed = join(root, "node_modules/.package-lock.json");
  const locked = join(root, "package-lock.json");
  if (!existsSync(installed) || statSync(installed).mtimeMs < statSync(locked).mtimeMs) {
    run("npm", "ci", "--include=dev", "--ignore-scripts");
  }
  prependToPath(join(root, "node_modules/.bin"));
}
