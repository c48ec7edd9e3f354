#!/usr/bin/env node
// Serves the playground.
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = `Serves the Vivarium playground.

Usage: vivarium [--port 8000] [--host 127.0.0.1]

  --port  0 takes any free port
  --host  0.0.0.0 lets other machines connect`;

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`vivarium: ${message}`);
  process.exit(1);
}

function readOptions() {
  try {
    return parseArgs({
      options: {
        port: { type: "string", short: "p", default: "8000" },
        host: { type: "string", default: "127.0.0.1" },
        help: { type: "boolean", short: "h" },
      },
    }).values;
  } catch (error) {
    fail(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
  }
}

const { port, host, help } = readOptions();
if (help) {
  console.log(USAGE);
  process.exit();
}
if (!/^\d+$/.test(port) || Number(port) > 65535) fail("The port must be from 0 to 65535.");

const site = sirv(fileURLToPath(new URL("../www/dist", import.meta.url)), {
  etag: true,
  // Slides and course pages load the player from other origins.
  setHeaders: (response) => response.setHeader("Access-Control-Allow-Origin", "*"),
});
const server = createServer(site);
server.on("error", ({ message }) => fail(`${message}. Try another --port or --host.`));
server.listen(Number(port), host, () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Vivarium is at http://${name}:${address.port}/`);
});
