// The core programs on the small Pythons for browsers. They are not whole Pythons, so some programs fail.
import { setTimeout } from "node:timers/promises";
import { startPeer, startVivarium } from "../runner/engines.js";
import { faultIn, readPrograms, widthOfNames } from "../runner/programs.js";
import { geometricMean, startTable } from "../runner/report.js";

const PEERS = ["MicroPython", "Skulpt", "Brython"];
const LIMIT_MS = Number(process.env.PEER_LIMIT_MS ?? 4000);
const TOO_SLOW = `over ${LIMIT_MS}`;

/** The time in a new page, or the reason why there is none. */
async function timeOnce(engine, { source, expected }) {
  const running = engine.run(source).catch(({ message }) => ({ error: message }));
  const result = await Promise.race([running, setTimeout(LIMIT_MS, undefined, { ref: false })]);
  await engine.close();
  if (!result) return TOO_SLOW;
  if (result.error) return "fails";
  return faultIn(result, expected) ? "wrong" : result.ms;
}

function printSummary(rows) {
  const printRow = startTable(11, "Peer", "Right", "Too slow", "Wrong or fails", "Our speed-up");
  PEERS.forEach((name, index) => {
    const pairs = rows.map(([ours, ...peers]) => [ours, peers[index]]);
    const right = pairs.filter((pair) => pair.every(Number.isFinite));
    const slow = pairs.filter(([, peer]) => peer === TOO_SLOW).length;
    const mean = geometricMean(right.map(([ours, peer]) => peer / ours));
    const counts = [right.length, slow, pairs.length - right.length - slow].map(String);
    printRow(name, ...counts, right.length > 0 ? `${mean.toFixed(1)}x` : "");
  });
}

export default async function measure({ site, wanted }) {
  const programs = readPrograms(wanted).filter(({ isCore }) => isCore);
  console.log("Peers: one run in a new page, not counting the engine's start\n");
  const headings = ["Vivarium", ...PEERS].map((name) => `${name} ms`);
  const printRow = startTable(widthOfNames(programs), "Program", ...headings);
  const faults = [];
  const rows = [];
  for (const program of programs) {
    const row = [await timeOnce(await startVivarium(site), program)];
    if (!Number.isFinite(row[0])) faults.push(`${program.name} on Vivarium: ${row[0]}`);
    for (const peer of PEERS) row.push(await timeOnce(await startPeer(site, peer), program));
    printRow(program.name, ...row.map((cell) => cell.toFixed?.(0) ?? cell));
    rows.push(row);
  }
  console.log("\nThe speed-up is the geometric mean over the programs that the peer got right.\n");
  printSummary(rows);
  return faults;
}
