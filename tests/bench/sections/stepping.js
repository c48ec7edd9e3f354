// Time travel in long runs, against Pyodide's plain run of the same program, and the cost of a snapshot.
import { startPyodide } from "../runner/engines.js";
import { median, startTable } from "../runner/report.js";

const STEPS = Number(process.env.STEPS ?? 10_000_000);
const SEEKS = 40;

/** Each takes at least STEPS line steps. */
const PROGRAMS = {
  loop: `total = 0
for i in range(${Math.ceil(STEPS / 3)}):
    if i % 3:
        total += i * i % 7
    else:
        total -= 1
print(total)
`,
  // fib(15) makes 1,973 calls of four steps each.
  recursion: `def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)
total = 0
for _ in range(${Math.ceil(STEPS / (1973 * 4))}):
    total += fib(15)
print(total)
`,
  // The writes are scattered, so that checkpoints can share little.
  "holds 20 MB": `cells = [0] * 2_500_000
place = 1
for i in range(${Math.ceil(STEPS / 3)}):
    place = (place + 1_000_003) % 2_500_000
    cells[place] += i
print(sum(cells), place)
`,
};

const chain = (length) => `class Node:
    def __init__(self, rest):
        self.rest = rest
data = None
for _ in range(${length}):
    data = Node(data)`;

const HEAPS = {
  "list of 100": "data = list(range(100))",
  "list of 1,000,000": "data = list(range(1_000_000))",
  "linked list of 20": chain(20),
  "linked list of 500": chain(500),
  "linked list of 10,000": chain(10_000),
};

/** Runs in the page. The seeks are the same in every round. */
async function travel({ source, seeks }) {
  const session = await globalThis.createSession();
  const timed = async (move) => {
    const start = performance.now();
    return { snapshot: await move(), ms: performance.now() - start };
  };
  const toEnd = () => session.load(source).then(() => session.seek(Infinity));
  await toEnd();
  const { snapshot: end, ms: endMs } = await timed(toEnd);
  const [seekMs, backMs] = [[], []];
  for (let count = 0, random = 1; count < seeks; count++) {
    random = (random * 48271) % 2147483647;
    seekMs.push((await timed(() => session.seek(random % end.step))).ms);
    backMs.push((await timed(() => session.step(-1))).ms);
  }
  const { mostCheckpointBytes } = await session.usage();
  session.close();
  return { steps: end.step, stdout: end.stdout, endMs, seekMs, backMs, mostCheckpointBytes };
}

/** Runs in the page. */
async function timeSnapshots(source) {
  const session = await globalThis.createSession();
  await session.run(`${source}\npass\n`);
  await session.step(-1);
  const times = [];
  while (times.length < 50) {
    const start = performance.now();
    await session.inspect();
    times.push(performance.now() - start);
  }
  session.close();
  return times;
}

export default async function measure({ site, repeat, wanted }) {
  const programs = Object.entries(PROGRAMS).filter(([name]) => wanted(name));
  if (programs.length === 0) return [];
  const [page, pyodide] = [await site.openApi(), await startPyodide(site)];
  const faults = [];

  console.log(
    `Stepping: medians of ${repeat} rounds, each after a warm-up run and with ${SEEKS} seeks\n`,
  );
  const headings = ["Line steps", "Pyodide ms", "To the end ms", "Slowest seek ms"];
  const printRow = startTable(
    11,
    "Program",
    ...headings,
    "Slowest step back ms",
    "Checkpoints MB",
    "Goals missed",
  );
  for (const [name, source] of programs) {
    const expected = (await pyodide.run(source)).stdout;
    const rounds = [];
    while (rounds.length < repeat) {
      const { ms } = await pyodide.run(source);
      rounds.push({ pyodideMs: ms, ...(await page.evaluate(travel, { source, seeks: SEEKS })) });
    }
    if (rounds.some(({ stdout }) => stdout !== expected)) faults.push(`${name}: wrong output`);
    if (rounds[0].steps < STEPS) faults.push(`${name}: too few steps`);
    const [pyodideMs, ...figures] = [
      (round) => round.pyodideMs,
      (round) => round.endMs,
      (round) => Math.max(...round.seekMs),
      (round) => Math.max(...round.backMs),
      (round) => round.mostCheckpointBytes / 1e6,
    ].map((read) => median(rounds.map(read)));
    const goals = Object.entries({ end: pyodideMs, seek: pyodideMs / 10, back: 50, memory: 256 });
    const missed = goals.filter(([, limit], index) => figures[index] > limit).map(([goal]) => goal);
    printRow(
      name,
      rounds[0].steps.toLocaleString("en"),
      ...[pyodideMs, ...figures].map((figure) => figure.toFixed(0)),
      missed.join(", ") || "none",
    );
  }

  console.log();
  const printSnapshot = startTable(21, "A snapshot of a", "Median ms");
  for (const [name, source] of Object.entries(HEAPS)) {
    printSnapshot(name, median(await page.evaluate(timeSnapshots, source)).toFixed(1));
  }
  await page.close();
  await pyodide.close();
  return faults;
}
