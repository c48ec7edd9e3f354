import { deflateSync } from "node:zlib";

/** The fragment that holds some JSON, made as docs/links.md says and with none of the page's code. */
export function packLink(json) {
  const base64 = deflateSync(json).toString("base64").replace(/=/g, "");
  return `#v1=${base64.replace(/[z+/]/g, (found) => `z${"z+/".indexOf(found)}`)}`;
}
