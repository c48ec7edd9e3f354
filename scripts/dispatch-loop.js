// V8 carries every wasm local that a loop assigns from one round to the next, even if it is dead, and
// in the VM's loop that costs up to a fifth of the speed. Setting the dead ones at the top ends it.
// Usage: node scripts/dispatch-loop.js FILE [--debuginfo]. The file has function names, which the flag keeps.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const LOOP_FUNCTION = "vivarium_core::vm::execute::execute.";

/**
 * The names of the function's locals, and its instructions, each as a list of words.
 * @param {binaryen.Module} module
 * @param {string} name
 */
function textOf(module, name) {
  const body = module
    .emitStackIR()
    .split(/^ \(func /m)
    .find((text) => text.split(/\s/, 1)[0] === `$${name}`);
  const lines = (body ?? "").split("\n").map((line) => line.trim().split(" "));
  return {
    locals: lines.filter(([word]) => word === "(local").map(([, local]) => local),
    instructions: lines.filter(([word = ""]) => /^[a-z]/.test(word)),
  };
}

/**
 * For each instruction, the ones that can come next.
 * @param {string[][]} instructions
 * @returns {(number | undefined)[][]}
 */
function successorsOf(instructions) {
  /** @type {number[]} */
  const open = [];
  const places = new Map();
  const ends = new Map();
  instructions.forEach(([word = "", label], at) => {
    if (word === "else" || word === "end") {
      const start = open.pop() ?? 0;
      ends.set(start, at + 1);
      const [opener, name] = instructions[start] ?? [];
      if (opener === "block") places.set(name, at);
    }
    if (["block", "loop", "if", "else"].includes(word)) open.push(at);
    if (word === "loop") places.set(label, at);
  });
  return instructions.map(([word, ...labels], at) => {
    if (word === "br" || word === "br_table") return labels.map((label) => places.get(label));
    if (word === "br_if") return [at + 1, places.get(labels[0])];
    if (word === "if") return [at + 1, ends.get(at)];
    if (word === "else") return [ends.get(at)];
    return word === "return" || word === "unreachable" ? [] : [at + 1];
  });
}

/**
 * Whether some path from `start` reads the local before it sets it.
 * @param {string[][]} instructions
 * @param {(number | undefined)[][]} successors
 * @param {number} start
 * @param {string | undefined} local
 */
function isLive(instructions, successors, start, local) {
  /** @type {Set<number | undefined>} */
  const reached = new Set([start]);
  for (const at of reached) {
    if (at === undefined) throw new Error("A branch in the VM's loop has no target.");
    const [word, operand] = instructions[at] ?? [];
    if (word === "local.get" && operand === local) return true;
    const sets = (word === "local.set" || word === "local.tee") && operand === local;
    if (word && !sets) successors[at]?.forEach((next) => reached.add(next));
  }
  return false;
}

/** @typedef {binaryen.LoopInfo & Partial<binaryen.BlockInfo>} Nested */

/**
 * @param {number} expression
 * @param {string | undefined} label
 * @returns {number[]}
 */
function loopsNamed(expression, label) {
  // Binaryen cannot describe every kind of expression.
  if (![binaryen.BlockId, binaryen.LoopId].includes(binaryen.getExpressionId(expression)))
    return [];
  const { id, name, body, children } = /** @type {Nested} */ (
    binaryen.getExpressionInfo(expression)
  );
  if (id === binaryen.LoopId) return `$${name}` === label ? [expression] : loopsNamed(body, label);
  return (children ?? []).flatMap((child) => loopsNamed(child, label));
}

/** @param {Uint8Array} bytes */
function clearDeadLocals(bytes) {
  const module = binaryen.readBinary(bytes);
  const found = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  ).find((info) => info.name.startsWith(LOOP_FUNCTION));
  if (!found) throw new Error("The VM's loop is missing.");
  const { name, body, vars } = found;
  const { locals, instructions } = textOf(module, name);
  const successors = successorsOf(instructions);
  const dispatch = instructions.findIndex(([word]) => word === "br_table");
  const start = instructions.findLastIndex(([word], at) => word === "loop" && at < dispatch);

  const zeros = new Map([
    [binaryen.i32, () => module.i32.const(0)],
    [binaryen.i64, () => module.i64.const(0n)],
    [binaryen.f64, () => module.f64.const(0)],
  ]);
  const sets = vars.flatMap((type, local) => {
    const zero = zeros.get(type);
    const isDead = !isLive(instructions, successors, start, locals[local]);
    return zero && isDead ? [module.local.set(local, zero())] : [];
  });
  const [loop] = loopsNamed(body, instructions[start]?.[1]);
  if (!loop) throw new Error("The VM's loop has no dispatch.");
  const { body: round, type } = /** @type {Nested} */ (binaryen.getExpressionInfo(loop));
  // @ts-expect-error Binaryen's declarations leave out its setters.
  binaryen.Loop.setBody(loop, module.block(null, [...sets, round], type));
  return module.emitBinary();
}

const [file = "", flag] = process.argv.slice(2);
binaryen.setDebugInfo(flag === "--debuginfo");
writeFileSync(file, clearDeadLocals(readFileSync(file)));
