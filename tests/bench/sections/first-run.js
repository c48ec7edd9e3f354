// Each program as the first thing that a new page runs, before V8 has optimised any of the engine.
import { setTimeout } from "node:timers/promises";
import { startPyodide, startVivarium } from "../runner/engines.js";
import { readPrograms } from "../runner/programs.js";
import { race } from "../runner/race.js";

/** Chromium is busy for a while after it opens a page. Only an engine that starts quickly would meet that. */
const SETTLING_MS = 1000;

function settled(open) {
  return async () => setTimeout(SETTLING_MS, await open());
}

export default async function measure({ site, wanted }) {
  const pages = { openApi: settled(site.openApi), openBlank: settled(site.openBlank) };
  const inNewPage = (start) => async (program) => {
    const engine = await start(pages);
    const result = await engine.run(program.source);
    await engine.close();
    return result;
  };
  console.log("First run: one run in a new page, not counting the engine's start\n");
  const engines = { Vivarium: inNewPage(startVivarium), Pyodide: inNewPage(startPyodide) };
  return race(readPrograms(wanted), engines, { warmUps: 0, repeat: 1 });
}
