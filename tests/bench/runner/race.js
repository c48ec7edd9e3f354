// The table of whole programs on Vivarium and on one peer, which several sections print.
import { faultIn, widthOfNames } from "./programs.js";
import { geometricMean, median, startTable } from "./report.js";

/** Each engine's median time, or the first fault. */
async function timeProgram(program, engines, { warmUps, repeat }) {
  const order = Object.keys(engines);
  const times = Object.fromEntries(order.map((name) => [name, []]));
  for (let round = -warmUps; round < repeat; round++) {
    for (const name of order) {
      const result = await engines[name](program);
      const fault = faultIn(result, program.expected);
      if (fault) return { fault: `on ${name}: ${fault}` };
      if (round >= 0) times[name].push(result.ms);
    }
    order.reverse();
  }
  return { medians: Object.values(times).map(median) };
}

/** Each result is a program with its `ratio`, which is undefined if it failed. */
function printMean(label, results) {
  if (results.length === 0) return;
  const ratios = results.map(({ ratio }) => ratio);
  // A mean over the survivors would flatter us.
  const mean = ratios.includes(undefined)
    ? "none, as a program failed"
    : `${geometricMean(ratios).toFixed(2)}x`;
  console.log(`Geometric mean, ${label} (${results.length}): ${mean}`);
}

/**
 * `engines` has two functions by name, ours first. Each runs a program and gives `{ ms, stdout, error? }`.
 * Returns the faults.
 */
export async function race(programs, engines, rounds) {
  const headings = Object.keys(engines).map((name) => `${name} ms`);
  const printRow = startTable(widthOfNames(programs), "Program", ...headings, "Speed-up");
  const faults = [];
  const results = [];
  for (const program of programs) {
    const { medians: [ours, peers] = [], fault } = await timeProgram(program, engines, rounds);
    const ratio = fault ? undefined : peers / ours;
    results.push({ ...program, ratio });
    if (fault) {
      faults.push(`${program.name} ${fault}`);
      printRow(program.name, "", "", "failed");
    } else {
      printRow(program.name, ours.toFixed(0), peers.toFixed(0), `${ratio.toFixed(2)}x`);
    }
  }

  console.log();
  const core = results.filter(({ isCore }) => isCore);
  const plain = core.filter(({ importsOnlyMath }) => importsOnlyMath);
  const wider = results.filter(({ isCore }) => !isCore);
  printMean("core programs", core);
  printMean("core programs that import nothing but math", plain);
  printMean("wider programs", wider);
  return faults;
}
