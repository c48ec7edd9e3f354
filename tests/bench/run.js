// The benchmark. Each file in sections/ measures one thing; see README.md.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openSite, root } from "../browser/harness.js";
import { engineMounts } from "./runner/engines.js";

const sections = readdirSync(join(root, "tests/bench/sections")).map((file) => file.slice(0, -3));

function usage() {
  console.error(`Usage: npm run bench -- [--repeat N] [--section ${sections.join("|")}] [NAME...]`);
  process.exit(2);
}

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      repeat: { type: "string", default: "3" },
      section: { type: "string", multiple: true, default: sections },
    },
  });
  if (!/^[1-9]\d*$/.test(values.repeat)) usage();
  if (!values.section.every((name) => sections.includes(name))) usage();
  return {
    chosen: values.section,
    repeat: Number(values.repeat),
    wanted: (name) => positionals.length === 0 || positionals.some((part) => name.includes(part)),
  };
}

const { chosen, ...options } = readOptions();
const site = await openSite(engineMounts);
try {
  console.log(`Chromium ${site.browser.version()}, ${cpus().length} x ${cpus()[0].model}`);
  for (const name of chosen) {
    const { default: measure } = await import(`./sections/${name}.js`);
    console.log();
    for (const fault of await measure({ site, ...options })) {
      console.error(`FAILED ${fault}`);
      process.exitCode = 1;
    }
  }
} finally {
  await site.close();
}
