// Loads the page's TypeScript modules in Node.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

export async function importSource(path) {
  const file = fileURLToPath(new URL(`../../www/src/${path}`, import.meta.url));
  return (await runnerImport(file, { configFile: false })).module;
}
