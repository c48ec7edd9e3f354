// Whole programs on Vivarium and on Pyodide, once both are warm.
import { startPyodide, startVivarium } from "../runner/engines.js";
import { readPrograms } from "../runner/programs.js";
import { race } from "../runner/race.js";

export default async function measure({ site, repeat, wanted }) {
  const programs = readPrograms(wanted);
  if (programs.length === 0) return ["programs: no name matches"];

  const [vivarium, pyodide] = [await startVivarium(site), await startPyodide(site)];
  console.log(`Programs: the median of ${repeat} after one warm-up run, interleaved\n`);
  const engines = {
    Vivarium: ({ source }) => vivarium.run(source),
    Pyodide: ({ source }) => pyodide.run(source),
  };
  const faults = await race(programs, engines, { warmUps: 1, repeat });
  for (const engine of [vivarium, pyodide]) await engine.close();
  return faults;
}
