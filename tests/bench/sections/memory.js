// How far a list of a million distinct objects moves the end of each engine's heap.
import { startPyodide, startVivarium } from "../runner/engines.js";
import { faultIn } from "../runner/programs.js";
import { startTable } from "../runner/report.js";

const ITEMS = {
  ints: "1000 + i",
  floats: "i + 0.5",
  "short strings": 'f"key{i}"',
  "small instances": "Point(i, i + 1)",
};

const program = (item, count) => `class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y
data = [${item} for i in range(${count})]
print(len(data))`;

export default async function measure({ site, wanted }) {
  console.log("Memory: the heap's growth for a list of a million, in a new page\n");
  const printRow = startTable(15, "A million", "Vivarium MB", "Pyodide MB", "Our share");
  const faults = [];
  for (const [name, item] of Object.entries(ITEMS).filter(([name]) => wanted(name))) {
    const megabytes = [];
    for (const start of [startVivarium, startPyodide]) {
      const engine = await start(site);
      const heapAfter = async (count) => {
        const fault = faultIn(await engine.run(program(item, count)), `${count}\n`);
        if (fault) faults.push(`${name}: ${fault}`);
        return engine.heapBytes();
      };
      const before = await heapAfter(1);
      megabytes.push(((await heapAfter(1_000_000)) - before) / 1e6);
      await engine.close();
    }
    const [ours, peers] = megabytes;
    printRow(name, ours.toFixed(1), peers.toFixed(1), `${((100 * ours) / peers).toFixed(0)}%`);
  }
  return faults;
}
