// V8 carries every wasm local that a loop assigns from one round to the next, even if it is dead, and
// in the VM's loop that costs up to a fifth of the speed. Setting the dead ones at the top ends it.
// Usage: node scripts/dispatch-loop.js FILE. The file has function names, and is rewritten without them.
import { readFileSync, writeFileSync } from "node:fs";
import binaryen from "binaryen";

const LOOP_FUNCTION = "vm::execute::execute";

/** The names of the function's locals, and its instructions, each as a list of words. */
function textOf(module, name) {
  const body = module
    .emitStackIR()
    .split(/^ \(func /m)
    .find((text) => text.split(/\s/, 1)[0] === `$${name}`);
  const lines = body.split("\n").map((line) => line.trim().split(" "));
  return {
    locals: lines.filter(([word]) => word === "(local").map(([, local]) => local),
    instructions: lines.filter(([word]) => /^[a-z]/.test(word)),
  };
}

/** For each instruction, the ones that can come next. */
function successorsOf(instructions) {
  const open = [];
  const places = new Map();
  const ends = new Map();
  instructions.forEach(([word, label], at) => {
    if (word === "else" || word === "end") {
      const start = open.pop();
      ends.set(start, at + 1);
      if (instructions[start][0] === "block") places.set(instructions[start][1], at);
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

/** Whether some path from `start` reads the local before it sets it. */
function isLive(instructions, successors, start, local) {
  const reached = new Set([start]);
  for (const at of reached) {
    if (at === undefined) throw new Error("A branch in the VM's loop has no target.");
    const [word, operand] = instructions[at] ?? [];
    if (word === "local.get" && operand === local) return true;
    const sets = (word === "local.set" || word === "local.tee") && operand === local;
    if (word && !sets) successors[at].forEach((next) => reached.add(next));
  }
  return false;
}

function findLoop(expression, label) {
  const { id, name, body, children } = binaryen.getExpressionInfo(expression);
  if (id === binaryen.LoopId) return `$${name}` === label ? expression : findLoop(body, label);
  const inner = id === binaryen.BlockId ? children : [];
  return inner.reduce((found, child) => found ?? findLoop(child, label), undefined);
}

/** @param {Uint8Array} bytes */
function clearDeadLocals(bytes) {
  const module = binaryen.readBinary(bytes);
  const { name, body, vars } = Array.from({ length: module.getNumFunctions() }, (_, index) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(index)),
  ).find((info) => info.name.includes(LOOP_FUNCTION));
  const { locals, instructions } = textOf(module, name);
  const successors = successorsOf(instructions);
  const dispatch = instructions.findIndex(([word]) => word === "br_table");
  const start = instructions.findLastIndex(([word], at) => word === "loop" && at < dispatch);

  const zeros = new Map([
    [binaryen.i32, () => module.i32.const(0)],
    [binaryen.i64, () => module.i64.const(0n)],
    [binaryen.f64, () => module.f64.const(0)],
  ]);
  const sets = vars.flatMap((type, local) =>
    isLive(instructions, successors, start, locals[local])
      ? []
      : module.local.set(local, zeros.get(type)()),
  );
  const loop = findLoop(body, instructions[start][1]);
  const { body: round, type } = binaryen.getExpressionInfo(loop);
  binaryen.Loop.setBody(loop, module.block(null, [...sets, round], type));
  return module.emitBinary();
}

const [file = ""] = process.argv.slice(2);
writeFileSync(file, clearDeadLocals(readFileSync(file)));
