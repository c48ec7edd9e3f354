//! Finds the variables that are certainly bound at each instruction, so that reading them needs no check.

use vivarium_compiler::code::flags;
use vivarium_compiler::flow::Point;
use vivarium_compiler::opcode::ArgKind;
use vivarium_compiler::{CodeUnit, Opcode};

/// A bit for each of the first 128 variables. The others are always checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bound(u128);

fn bit(slot: u32) -> u128 {
    1u128.checked_shl(slot).unwrap_or(0)
}

impl Bound {
    pub fn contains(self, slot: u32) -> bool {
        self.0 & bit(slot) != 0
    }
}

pub fn parameter_count(unit: &CodeUnit) -> u32 {
    unit.arg_count + unit.keyword_only_count + (unit.flags & (flags::VAR_ARGS | flags::VAR_KEYWORDS)).count_ones()
}

pub fn analyse(unit: &CodeUnit, points: &[Option<Point>]) -> Vec<Bound> {
    let mut before = vec![Bound(u128::MAX); unit.instructions.len()];
    before[0] = Bound(bit(parameter_count(unit)).wrapping_sub(1));
    // Only a backward jump can change what an earlier pass relied on.
    let mut again = true;
    while std::mem::take(&mut again) {
        for (index, (instruction, point)) in unit.instructions.iter().zip(points).enumerate() {
            let Some(point) = point else { continue };
            let bound = before[index].0;
            let after = match instruction.opcode {
                Opcode::StoreLocal | Opcode::LoadLocal => bound | bit(instruction.arg),
                Opcode::DeleteLocal | Opcode::ClearLocal => bound & !bit(instruction.arg),
                _ => bound,
            };
            let mut arrive = |target: u32, bound: u128| {
                let state = &mut before[target as usize].0;
                again |= target as usize <= index && *state & !bound != 0;
                *state &= bound;
            };
            if let Some(handler) = point.handler {
                arrive(handler.target, bound & after);
            }
            if instruction.opcode.arg_kind() == ArgKind::Target {
                arrive(instruction.arg, after);
            }
            if instruction.opcode.falls_through() {
                arrive(index as u32 + 1, after);
            }
        }
    }
    before
}
