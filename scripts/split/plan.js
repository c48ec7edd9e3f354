// Decides what can wait for the second file: all that the exports reach only through late functions.
import { pathOf, readGraph, readSegments } from "./graph.js";
import { isLate, isReadLate } from "./late-code.js";

/** These stay early. Most give a class, and equal ones are merged under either name. */
const TINY_FUNCTION_BYTES = 100;
/** Ranges of late constants that are this close are written as one. */
const LONGEST_GAP_BYTES = 48;

/** @typedef {import("./graph.js").Item} Item */

/** @param {Item} item */
function isEntrance({ address, symbol, bytes }) {
  const path = pathOf(symbol);
  const isTiny = bytes.length <= TINY_FUNCTION_BYTES && !path.includes("::modules::definition::");
  return address === undefined && !isTiny && isLate(path);
}

/**
 * Splits the constants. Strings can overlap, and bytes that any early item has stay early.
 * @param {{ address: number, bytes: Buffer }} constants
 * @param {Item[]} data
 * @param {Set<Item>} early
 */
function splitConstants({ address: base, bytes }, data, early) {
  const earlyBytes = Buffer.from(bytes);
  const items = data.filter(({ isConstant }) => isConstant);
  for (const item of items.filter((item) => !early.has(item))) {
    earlyBytes.set(Buffer.alloc(item.bytes.length), (item.address ?? base) - base);
  }
  for (const item of items.filter((item) => early.has(item))) {
    earlyBytes.set(item.bytes, (item.address ?? base) - base);
  }
  /** @type {{ start: number, end: number }[]} */
  const ranges = [];
  bytes.forEach((byte, at) => {
    if (byte === earlyBytes[at]) return;
    const last = ranges.at(-1);
    if (last && at - last.end <= LONGEST_GAP_BYTES) last.end = at + 1;
    else ranges.push({ start: at, end: at + 1 });
  });
  const late = ranges.map(({ start, end }) => ({
    address: base + start,
    bytes: bytes.subarray(start, end),
  }));
  return { early: { address: base, bytes: earlyBytes }, late };
}

/**
 * The `entrances` are the late functions that early code or data refers to.
 * @param {Buffer} linked The linker's output.
 */
export function planSplit(linked) {
  const { functions, data, exported } = readGraph(linked);
  const early = new Set(exported);
  /** @type {Set<Item>} */
  const entrances = new Set();
  for (const { symbol, uses } of early) {
    const path = pathOf(symbol);
    for (const item of uses) {
      if (early.has(item) || (item.isConstant && isReadLate(path, item.bytes.length))) continue;
      (isEntrance(item) ? entrances : early).add(item);
    }
  }
  const [constants, ...variables] = readSegments(linked);
  if (!constants) throw new Error("The engine has no constants.");
  const split = splitConstants(constants, data, early);

  const late = new Set(functions.map(({ symbol }) => symbol));
  for (const { symbol } of early) late.delete(symbol);
  return {
    late,
    entrances: new Set([...entrances].map(({ symbol }) => symbol)),
    earlyData: [split.early, ...variables],
    lateData: split.late,
  };
}
