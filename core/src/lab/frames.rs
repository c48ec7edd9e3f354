//! The rules that look down the stack: dynamic scope, and the elimination of tail calls.

use vivarium_compiler::code::flags;
use vivarium_compiler::rules::{Scoping, TailCalls};
use vivarium_compiler::{CodeUnit, Opcode};

use crate::prelude::*;
use crate::vm::Frame;
use crate::vm::instructions::load_name;

/// Frames of the library are passed over, so its variables never hide the program's.
pub fn load_dynamic(frame: &Obj<Frame>, index: u32, _: &[Value]) -> Outcome {
    let name = &frame.code().names()[index as usize];
    let mut callers = std::iter::successors(frame.caller(), |caller| caller.caller());
    let found = callers.find_map(|caller| {
        let code = Some(caller.code()).filter(|code| code.unit.rules.scope == Scoping::Dynamic)?;
        let slots = code.variable_names().iter().enumerate().filter(|(_, variable)| variable.is(name));
        let bound = slots.filter_map(|(slot, _)| Some((slot, caller.variable(slot)?)));
        bound.max_by_key(|&(slot, _)| code.unit.variables[slot].in_comprehension)
    });
    found.map_or_else(|| load_name(frame, index, &[]), |(_, value)| ready(value))
}

/// Whether the instruction is a call, and the function does nothing after it but return its result.
fn is_tail_call(unit: &CodeUnit, mut index: usize) -> bool {
    use Opcode::*;
    let is_plain_function = unit.flags & flags::OPTIMIZED != 0
        && unit.flags & (flags::GENERATOR | flags::COROUTINE | flags::ASYNC_GENERATOR) == 0;
    let opcode = |index: usize| unit.instructions.get(index).map(|instruction| instruction.opcode);
    if !is_plain_function || !matches!(opcode(index), Some(Call | CallKw | CallMethod | CallMethodKw | CallUnpacked)) {
        return false;
    }
    index += 1;
    while let Some(instruction) = unit.instructions.get(index) {
        index = match (instruction.opcode, instruction.arg as usize) {
            (Evaluated | Nop, _) => index + 1,
            (Jump, target) if target > index => target,
            // This drops what is under the result, such as the iterator of a loop.
            (Swap, 2) if opcode(index + 1) == Some(Pop) => index + 2,
            (other, _) => return other == Return,
        };
    }
    false
}

/// Under dynamic scope the callee can read its caller's variables, unless it has its own of the same names.
fn is_still_needed(caller: &Obj<Frame>, callee: &Obj<Frame>) -> bool {
    let is_hidden = |name: &Ref<Str>| callee.code().variable_names().iter().any(|own| own.is(name));
    let mut names = caller.code().variable_names().iter().enumerate();
    caller.code().unit.rules.scope == Scoping::Dynamic
        && names.any(|(slot, name)| !is_hidden(name) && caller.variable(slot).is_some())
}

pub fn replace_caller(frame: &Obj<Frame>, _: u32, _: &[Value]) -> Outcome {
    let is_spent = frame.caller().is_some_and(|caller| {
        let unit = &caller.code().unit;
        unit.rules.tail_calls == TailCalls::Eliminate
            && is_tail_call(unit, caller.instruction() as usize)
            && !is_still_needed(caller, frame)
    });
    if is_spent {
        frame.replace_caller();
    }
    ready(())
}
