// Measures how time and memory grow when a program or its data is ten times the usual size.
import { createSession } from "../../www/dist/vivarium.js";

const FUNCTION = "def f(a, b):\n    if a < b:\n        return [a, b * 2]\n    return {a: 'text'}\n";
const ROUNDS = 3;

/** The usual size, and the program for a size. */
const workloads = {
  "lines of source": [8000, (n) => FUNCTION.repeat(n / 4)],
  "items in a display": [40_000, (n) => `y = 1\nx = [${"y, 2.5, ".repeat(n / 2)}]`],
  "Python frames": [
    100_000,
    (n) => `import sys\nsys.setrecursionlimit(10**7)\nf = lambda n: n and 1 + f(n - 1)\nf(${n})`,
  ],
  "depth of a list": [200_000, (n) => `x = []\nfor _ in range(${n}): x = [x]\ndel x`],
  "objects in cycles": [
    100_000,
    (n) => `class A:\n    def __init__(self): self.me = self\nx = [A() for _ in range(${n})]`,
  ],
  "dictionary entries": [100_000, (n) => `x = {str(i): i for i in range(${n})}`],
  "characters appended": [
    500_000,
    (n) => `def f(s=''):\n    for _ in range(${n}): s += 'é'\n    return s\nx = f()`,
  ],
  "lines printed": [50_000, (n) => `for i in range(${n}): print(i)`],
};

/** The least processor time of a few runs, and the memory that a copy of the engine then takes. */
async function measure(source) {
  const session = await createSession({});
  let ms = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const before = process.cpuUsage();
    const { error } = await session.run(source);
    if (error) throw new Error(error.traceback);
    const { user, system } = process.cpuUsage(before);
    ms = Math.min(ms, (user + system) / 1000);
  }
  // A trial entry makes the session copy the state that the run left.
  await session.eval("0", { trial: true });
  const megabytes = (await session.usage()).checkpointBytes / 2 ** 20;
  session.close();
  return { ms, megabytes };
}

const idle = await measure("pass");
const rows = {};
for (const [name, [size, write]] of Object.entries(workloads)) {
  // The large one goes first, so that both run optimised code.
  const [large, usual] = [await measure(write(10 * size)), await measure(write(size))];
  const both = (figure) => [usual, large].map((it) => figure(it).toFixed(1)).join(" -> ");
  rows[name] = { size, ms: both((it) => it.ms), MB: both((it) => it.megabytes - idle.megabytes) };
}
console.table(rows);
