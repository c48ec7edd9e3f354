import { existsSync } from "node:fs";
import { join } from "node:path";
import { prependToPath, run, toolCache } from "../shell.js";

const VERSION = "0.17.9";

/** Puts Ruff on PATH. Its makers publish the command on PyPI, so this needs pip. */
export function setUpRuff() {
  const folder = join(toolCache, `ruff-${VERSION}`);
  if (!existsSync(join(folder, "bin/ruff"))) {
    run("python3", "-m", "pip", "install", "--quiet", "--target", folder, `ruff==${VERSION}`);
  }
  prependToPath(join(folder, "bin"));
}
