//! The rules lab at run time: the session's rules, and the instructions that only changed rules compile to.

mod frames;
mod operators;
mod switching;

use vivarium_compiler::Opcode;
pub use vivarium_compiler::rules::Rules;

pub(crate) use self::switching::may_switch;
use crate::import;
use crate::prelude::*;
use crate::vm::Frame;
use crate::vm::instructions::Handler;

state!(fn chosen() -> Cell<Rules> = Cell::default());

/// The rules that the user's files and REPL entries are compiled under.
pub fn rules() -> Rules {
    chosen().get()
}

pub fn set_rules(rules: Rules) {
    chosen().set(rules);
}

pub(crate) fn handler(opcode: Opcode) -> Option<Handler> {
    Some(match opcode {
        Opcode::LabUnary => operators::unary,
        Opcode::LabBinary => |frame, op, operands| operators::binary(frame, op, operands, false),
        Opcode::LabInplace => |frame, op, operands| operators::binary(frame, op, operands, true),
        Opcode::LabCompare => operators::compare,
        Opcode::LabTruth => |_, _, operands| ready(!operands[0].is_none() && operands[0].as_bool() != Some(false)),
        Opcode::LabCopy => copy,
        Opcode::LabLoadDynamic => frames::load_dynamic,
        Opcode::LabReplaceCaller => frames::replace_caller,
        _ => return None,
    })
}

/// Calls a function of `_rules.py`.
fn helper(name: &str, arguments: &[Value]) -> Outcome {
    call(&import::attribute("_rules", name).wait()?, arguments)
}

fn copy(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let may_be_container = operands[0].class().has_slot(Slot::Len) && !operands[0].is_a::<Str>();
    if may_be_container { helper("duplicate", operands) } else { ready(&operands[0]) }
}
