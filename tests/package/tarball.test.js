// The package, as someone who installs its tarball in an empty folder gets it.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { example } from "../browser/embedding.js";
import { root } from "../browser/harness.js";

const folder = mkdtempSync(join(tmpdir(), "vivarium-package-"));
const bin = join(folder, "node_modules/.bin/vivarium");
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });

before(() => {
  // The site is built already.
  run("npm", "pack", "--ignore-scripts", "--silent", root);
  const [tarball] = readdirSync(folder);
  run("npm", "install", "--prefix", folder, "--prefer-offline", "--no-audit", `./${tarball}`);
});
after(() => rmSync(folder, { recursive: true }));

test("the manual's script checks homework", () => {
  writeFileSync(join(folder, "check.mjs"), example("homework", "js"));
  assert.equal(run("node", "check.mjs"), "Ada ok right\nBob stopped wrong\n");
});

test("the types describe the API, the player and the plugin", () => {
  const source = `
    import { createSession } from "vivarium";
    import "vivarium/player";
    import plugin from "vivarium/reveal-plugin";
    const { frames } = await (await createSession()).inspect();
    const snapshot = await document.querySelector("vivarium-player")?.seek(2);
    export const names: (string | undefined)[] = [frames[0].name, snapshot?.stdout, plugin().id];
    // @ts-expect-error
    frames[0].nmae;`;
  writeFileSync(join(folder, "use.mts"), source);
  const tsc = join(root, "node_modules/.bin/tsc");
  const options = ["--noEmit", "--strict", "--module", "nodenext", "use.mts"];
  assert.equal(spawnSync(tsc, options, { cwd: folder, encoding: "utf8" }).stdout, "");
});

test("the command serves the playground, and the player to other origins", async (t) => {
  const server = spawn(bin, ["--port", "0"]);
  t.after(() => server.kill());
  const [url, port] = /http:.*:(\d+)\//.exec(await once(server.stdout, "data"));
  assert.match(await (await fetch(url)).text(), /<title>Vivarium/);
  const player = await fetch(`${url}player.js`);
  assert.deepEqual([player.status, player.headers.get("Access-Control-Allow-Origin")], [200, "*"]);

  const refusal = (...args) => spawnSync(bin, args, { encoding: "utf8" }).stderr;
  assert.match(refusal("--port", port), /already in use/);
  assert.match(refusal("--port", "http"), /0 to 65535/);
  assert.match(refusal("main.py"), /Usage/);
});
