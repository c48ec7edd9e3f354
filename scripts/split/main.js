// Splits the engine into two wasm modules that share one memory and one table.
// Usage: node scripts/split/main.js LINKED BOUND FIRST LATE
// It reads the linker's output and wasm-bindgen's, and writes the last two files.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";
import { codeWithNames, functionNames } from "./binary.js";
import { pathOf } from "./graph.js";
import { planSplit } from "./plan.js";

/** The export that has the Worker instantiate the late module. */
const LOADER = "loadLateCode";
const FIRST = "first";
const MEMORY = "memory";
const TABLE = "table";
const IS_LOADED = "isLoaded";
const { BulkMemory, BulkMemoryOpt, Multivalue, MutableGlobals, ReferenceTypes } = binaryen.Features;
/** Those that decide how Binaryen writes a module. */
const FEATURES = BulkMemory | BulkMemoryOpt | Multivalue | MutableGlobals | ReferenceTypes;

const [linkedFile = "", boundFile = "", firstFile = "", lateFile = ""] = process.argv.slice(2);
const plan = planSplit(readFileSync(linkedFile));
const bound = readFileSync(boundFile);

/** Binaryen knows functions by name, so each gets one of its own, which a profile also shows. */
const functions = [...functionNames(bound)].map(([index, symbol]) => {
  const name = `${pathOf(symbol).replace(/[^\w:]/g, "_")}.${index}`;
  return { index, name, isLate: plan.late.has(symbol), isEntrance: plan.entrances.has(symbol) };
});
const late = new Set(functions.filter((it) => it.isLate).map(({ name }) => name));
const entrances = new Set(functions.filter((it) => it.isEntrance).map(({ name }) => name));
const code = codeWithNames(bound, new Map(functions.map(({ index, name }) => [index, name])));

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} item
 */
function listOf(count, item) {
  return Array.from({ length: count }, (_, index) => item(index));
}

/** A copy of the engine without its data and its table's contents, and what both halves need to know. */
function open() {
  const module = binaryen.readBinary(code);
  module.setFeatures(FEATURES);
  const segment = binaryen.getElementSegmentInfo(module.getElementSegmentByIndex(0));
  module.removeElementSegment(segment.name);
  const listed = new Set(segment.data);
  // These follow slot 0, which is the null pointer. Every entrance gets a slot.
  const slots = [...segment.data, ...[...entrances].filter((name) => !listed.has(name))];
  module.removeTable(segment.table);
  module.addTable(segment.table, 1 + slots.length, 1 + slots.length);
  return {
    module,
    table: segment.table,
    slots,
    infos: listOf(module.getNumFunctions(), (index) =>
      binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
    ),
    exports: listOf(module.getNumExports(), (index) =>
      binaryen.getExportInfo(module.getExportByIndex(index)),
    ),
    stackPointer: binaryen.getGlobalInfo(module.getGlobalByIndex(0)).name,
  };
}

/**
 * The late functions, which put themselves in the table. All else is imported.
 * `imports` gives the function of the first module that each import stands for.
 */
function lateModule() {
  const { module, table, slots, infos, exports, stackPointer } = open();
  for (const { name } of exports) module.removeExport(name);
  for (const { name, params, results } of infos.filter(({ name }) => !late.has(name))) {
    module.removeFunction(name);
    module.addFunctionImport(name, FIRST, importName(name), params, results);
  }
  module.addGlobalImport(stackPointer, FIRST, "stackPointer", binaryen.i32, true);
  module.addTableImport(table, FIRST, TABLE);

  for (let start = 0, end = 0; start < slots.length; start = ++end) {
    while (late.has(slots[end] ?? "")) end++;
    const run = slots.slice(start, end);
    if (run.length > 0) {
      module.addActiveElementSegment(table, `run${start}`, run, module.i32.const(1 + start));
    }
  }

  const data = Buffer.concat(plan.lateData.map(({ bytes }) => bytes));
  module.setMemory(1, -1, null, [{ data, passive: true, offset: 0 }]);
  module.addMemoryImport("0", FIRST, MEMORY);
  let offset = 0;
  const writes = plan.lateData.map(({ address, bytes: { length } }) => {
    const [to, from] = [module.i32.const(address), module.i32.const(offset)];
    offset += length;
    return module.memory.init("0", to, from, module.i32.const(length));
  });
  module.addFunction(
    "writeConstants",
    binaryen.none,
    binaryen.none,
    [],
    module.block(null, writes),
  );
  module.addFunctionExport("writeConstants", "writeConstants");

  module.runPasses(["remove-unused-module-elements"]);
  const imports = infos.filter(({ name }) => !late.has(name) && module.getFunction(name));
  return { bytes: module.emitBinary(), imports: imports.map(({ name }) => name) };
}

/** @param {string} name */
function importName(name) {
  return name.slice(name.lastIndexOf(".") + 1);
}

/**
 * The early functions. Each entrance is a stub that loads the late module and calls through the table.
 * @param {string[]} shared The functions that the late module imports.
 */
function firstModule(shared) {
  const { module, table, slots, infos, exports, stackPointer } = open();
  const { none, i32 } = binaryen;
  const loader = exports.find(({ name }) => name === LOADER)?.value;
  if (!loader) throw new Error(`The engine has no export ${LOADER}.`);
  module.addGlobal(IS_LOADED, i32, true, module.i32.const(0));
  const load = [module.call(loader, [], none), module.global.set(IS_LOADED, module.i32.const(1))];
  const unlessLoaded = module.i32.eqz(module.global.get(IS_LOADED, i32));
  module.addFunction(
    "split::load",
    none,
    none,
    [],
    module.if(unlessLoaded, module.block(null, load)),
  );
  module.addFunction("split::absent", none, none, [], module.unreachable());

  for (const { name, params, results } of infos.filter(({ name }) => late.has(name))) {
    module.removeFunction(name);
    if (!entrances.has(name)) continue;
    const slot = module.i32.const(1 + slots.indexOf(name));
    const operands = binaryen.expandType(params).map((type, at) => module.local.get(at, type));
    const call = module.call_indirect(table, slot, operands, params, results);
    const body = module.block(null, [module.call("split::load", [], none), call], results);
    module.addFunction(name, params, results, [], body);
  }
  const filled = slots.map((name) =>
    late.has(name) && !entrances.has(name) ? "split::absent" : name,
  );
  module.addActiveElementSegment(table, "all", filled, module.i32.const(1));

  const segments = plan.earlyData.map(({ address, bytes }) => ({
    offset: module.i32.const(address),
    data: bytes,
    passive: false,
  }));
  module.setMemory(module.getMemoryInfo().initial, -1, null, segments);
  module.addTableExport(table, TABLE);
  module.addGlobalExport(stackPointer, "stackPointer");
  for (const name of shared) module.addFunctionExport(name, importName(name));
  return module.emitBinary();
}

binaryen.setDebugInfo(true);
const { bytes, imports } = lateModule();
writeFileSync(lateFile, bytes);
writeFileSync(firstFile, firstModule(imports));
