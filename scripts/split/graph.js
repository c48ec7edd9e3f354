// What refers to what in the linker's output, by the relocations that it was told to keep.
// The formats: https://github.com/WebAssembly/tool-conventions/blob/main/Linking.md
import { functionNames, section, SECTION, subsection } from "./binary.js";

const SYMBOL_TABLE = 8;
const SYMBOL = { function: 0, data: 1, section: 3 };
const FLAG = { undefined: 0x10, explicitName: 0x40 };
const TYPE_RELOCATION = 6;
const RELOCATIONS_WITH_ADDEND = [3, 4, 5, 8, 9, 11, 14, 15, 16, 17, 21, 22, 23, 25];

/**
 * A function, or a piece of static data.
 * @typedef {object} Item
 * @property {string} symbol
 * @property {Buffer} bytes
 * @property {number} offset Where the bytes are in their section.
 * @property {Set<Item>} uses
 * @property {number} [address] Where data is in memory.
 * @property {boolean} [isConstant]
 */

/**
 * The identifiers in one of Rust's v0 symbols, as a path. It starts with the item's own module.
 * @param {string} symbol
 */
export function pathOf(symbol) {
  if (!symbol.startsWith("_R")) return symbol;
  const words = [];
  const token = /[sB][0-9a-zA-Z]*_|K[a-z][0-9a-f]*_|N.|([1-9]\d*)_?|./y;
  for (let match; (match = token.exec(symbol));) {
    if (match[1]) words.push(symbol.slice(token.lastIndex, (token.lastIndex += Number(match[1]))));
  }
  return words.join("::");
}

/**
 * By function index. Imports are left out.
 * @param {Buffer} wasm
 * @returns {Map<number, Item>}
 */
function readFunctions(wasm) {
  const code = section(wasm, SECTION.code);
  const bodies = code.list(() => ({ bytes: code.sized(), end: code.at }));
  const names = functionNames(wasm);
  const imports = names.size - bodies.length;
  return new Map(
    bodies.map(({ bytes, end }, index) => {
      const symbol = names.get(imports + index) ?? "";
      return [imports + index, { symbol, bytes, offset: end - bytes.length, uses: new Set() }];
    }),
  );
}

/**
 * The first segment holds the constants.
 * @param {Buffer} wasm
 */
export function readSegments(wasm) {
  const data = section(wasm, SECTION.data);
  return data.list(() => {
    data.at += 2; // The flags, and i32.const.
    const address = data.number();
    data.at += 1; // The expression's end.
    const bytes = data.sized();
    return { address, bytes, offset: data.at - bytes.length };
  });
}

/**
 * @param {Buffer} wasm
 * @param {Map<number, Item>} functions
 * @returns {(Item | undefined)[]}
 */
function readSymbols(wasm, functions) {
  const segments = readSegments(wasm);
  const linking = section(wasm, "linking");
  linking.number(); // The version.
  const table = subsection(linking, SYMBOL_TABLE);
  return table.list(() => {
    const [kind, flags] = [table.byte(), table.number()];
    const isDefined = !(flags & FLAG.undefined);
    if (kind !== SYMBOL.data) {
      const index = table.number();
      if (kind !== SYMBOL.section && (isDefined || flags & FLAG.explicitName)) table.sized();
      return kind === SYMBOL.function ? functions.get(index) : undefined;
    }
    const symbol = table.sized().toString();
    if (!isDefined) return undefined;
    const [index, start, size] = [table.number(), table.number(), table.number()];
    const segment = segments[index];
    if (!segment || size === 0) return undefined;
    return {
      symbol,
      bytes: segment.bytes.subarray(start, start + size),
      offset: segment.offset + start,
      uses: new Set(),
      address: segment.address + start,
      isConstant: index === 0,
    };
  });
}

/**
 * @param {import("./binary.js").Reader} relocations
 * @param {Item[]} items Those of the section that the relocations are for.
 * @param {(Item | undefined)[]} symbols
 */
function addUses(relocations, items, symbols) {
  /** @type {Map<number, Item | undefined>} */
  const targets = new Map();
  relocations.number(); // The section's index.
  relocations.list(() => {
    const [type, offset, index] = [relocations.byte(), relocations.number(), relocations.number()];
    if (RELOCATIONS_WITH_ADDEND.includes(type)) relocations.number();
    if (type !== TYPE_RELOCATION) targets.set(offset, symbols[index]);
  });
  const unowned = new Set(targets.keys());
  for (const { offset, bytes, uses } of items) {
    for (let at = offset; at < offset + bytes.length; at++) {
      const target = targets.get(at);
      if (target) uses.add(target);
      unowned.delete(at);
    }
  }
  if (unowned.size > 0) throw new Error("A relocation is in no function and no data.");
}

/** @param {Buffer} wasm */
export function readGraph(wasm) {
  const functions = readFunctions(wasm);
  const symbols = readSymbols(wasm, functions);
  const data = symbols.flatMap((item) => (item?.address === undefined ? [] : [item]));
  addUses(section(wasm, "reloc.CODE"), [...functions.values()], symbols);
  addUses(section(wasm, "reloc.DATA"), data, symbols);
  const exports = section(wasm, SECTION.export);
  const exported = exports.list(() => {
    exports.sized();
    const [kind, index] = [exports.byte(), exports.number()];
    return (kind === SYMBOL.function && functions.get(index)) || [];
  });
  return { functions: [...functions.values()], data, exported: exported.flat() };
}
