// What a new visitor downloads.
import { downloadsOfPlayground, downloadsToRun } from "../../browser/downloads.js";
import { startTable } from "../runner/report.js";
import { MODULES } from "./startup.js";

export default async function measure({ site, wanted }) {
  const cases = [
    ["first output", () => downloadsToRun(site, "print('ready')")],
    ["the playground", () => downloadsOfPlayground(site)],
    ...MODULES.map((name) => [`import ${name}`, () => downloadsToRun(site, `import ${name}`)]),
  ];
  console.log("Downloads: every request of a new page, compressed with brotli at level 11\n");
  const printRow = startTable(18, "Download", "Requests", "Total KB");
  for (const [name, download] of cases.filter(([name]) => wanted(name))) {
    const { files, bytes } = await download();
    printRow(name, `${files.length}`, (bytes / 1000).toFixed(0));
  }
  return [];
}
