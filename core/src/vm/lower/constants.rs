//! Which constants get registers, and arithmetic that is done once, while lowering.

use vivarium_compiler::{Constant, Opcode};

use crate::prelude::*;
use crate::types::int;
use crate::vm::Code;

/// Each costs a word in every frame.
pub const MOST_REGISTERS: usize = 48;

/// The bits of the constants that get registers, those in loops first. It does not depend on the lowering.
pub fn choose(code: &Code) -> Vec<u64> {
    let instructions = &code.unit.instructions;
    let mut in_loop = vec![false; instructions.len()];
    let mut loop_start = usize::MAX;
    for (index, instruction) in instructions.iter().enumerate().rev() {
        if instruction.opcode == Opcode::Jump && instruction.arg as usize <= index {
            loop_start = loop_start.min(instruction.arg as usize);
        }
        in_loop[index] = loop_start <= index;
    }
    let mut chosen = Vec::new();
    for wanted in [true, false] {
        for (instruction, _) in instructions.iter().zip(&in_loop).filter(|&(_, &in_loop)| in_loop == wanted) {
            let index = instruction.arg as usize;
            if instruction.opcode == Opcode::LoadConst && !matches!(code.unit.constants[index], Constant::Code(_)) {
                let bits = code.constants()[index].bits();
                if chosen.len() < MOST_REGISTERS && !chosen.contains(&bits) {
                    chosen.push(bits);
                }
            }
        }
    }
    chosen
}

/// The result, if it is a number of modest size.
pub fn fold(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    let is_int = |value: &Value| value.as_small_int().is_some() || value.exact::<BigInt>().is_some();
    let modest = match op {
        BinaryOp::Power | BinaryOp::LeftShift => matches!(left.both_small_ints(right), Some((_, 0..=256))),
        BinaryOp::Add | BinaryOp::Subtract => is_int(left) && is_int(right),
        _ => false,
    };
    ops::quick::binary(op, left, right)
        .or_else(|| modest.then(|| int::binary(op, left, right).wait().map_err(Raised::discard).ok())?)
}
