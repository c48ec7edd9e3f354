//! How far the source of a statement has been reduced to values.
//!
//! Nothing is recorded as the program runs. The bytecode tells which source each place on the value stack came from,
//! and which conditions must have been decided on the way to an instruction.

use std::collections::BTreeMap;

use vivarium_compiler::opcode::ArgKind;
use vivarium_compiler::{CodeUnit, Instruction, Location, Opcode};

use super::describe::Describer;
use super::outline::Lines;
use super::view::{Reduction, ReductionKind};
use crate::ops::quick;
use crate::prelude::*;
use crate::sources;
use crate::vm::Frame;

/// A conditional jump that has gone one way.
#[derive(Clone, Copy, PartialEq)]
struct Decision {
    jump: usize,
    taken: bool,
    condition: Option<Location>,
}

/// What holds on every path to an instruction.
#[derive(Clone, Default)]
struct Facts {
    origins: Vec<Option<Location>>,
    decisions: Vec<Decision>,
}

fn merge(known: Option<Facts>, mut facts: Facts) -> Facts {
    if let Some(known) = known {
        for (origin, other) in facts.origins.iter_mut().zip(known.origins) {
            *origin = origin.filter(|&origin| Some(origin) == other);
        }
        facts.decisions.retain(|decision| known.decisions.contains(decision));
    }
    facts
}

fn contains(outer: Location, inner: Location) -> bool {
    (outer.line, outer.column) <= (inner.line, inner.column)
        && (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)
}

/// Does to any kind of stack what `Copy` and `Swap` do. Returns false for other instructions.
fn shuffle<T: Clone>(stack: &mut Vec<T>, Instruction { opcode, arg, .. }: Instruction) -> bool {
    let top = stack.len().saturating_sub(1);
    match (opcode, stack.len().checked_sub(arg as usize).filter(|&place| place < stack.len())) {
        (Opcode::Copy, Some(place)) => stack.push(stack[place].clone()),
        (Opcode::Swap, Some(place)) => stack.swap(place, top),
        _ => return false,
    }
    true
}

impl Facts {
    fn apply(&mut self, instruction: Instruction) {
        let (origins, effect) = (&mut self.origins, instruction.opcode.effect(instruction.arg));
        match instruction.opcode {
            Opcode::Evaluated => origins.last_mut().into_iter().for_each(|top| *top = Some(instruction.location)),
            // The object stays, above its method.
            Opcode::LoadMethod => origins.insert(origins.len().saturating_sub(1), None),
            // A field of an f-string is not an expression, but it must not turn back into source.
            Opcode::Convert | Opcode::Format => {
                origins.truncate(origins.len().saturating_sub(effect.pops as usize));
                origins.push(Some(instruction.location));
            }
            _ if shuffle(origins, instruction) => {}
            _ => {
                origins.truncate(origins.len().saturating_sub(effect.pops as usize));
                origins.resize(origins.len() + effect.pushes as usize, None);
            }
        }
    }

    /// Only `Jump` goes backwards, and a loop undoes nothing that held before it, so one pass is enough.
    fn before(unit: &CodeUnit, goal: usize) -> Option<Facts> {
        let here = unit.instructions.get(goal)?.location;
        let guards_goal =
            |jump: usize| unit.short_circuits.iter().any(|it| it.jump as usize == jump && contains(it.skipped, here));
        let (mut arriving, mut flowing) = (BTreeMap::new(), Some(Facts::default()));
        for (index, &instruction) in unit.instructions.iter().enumerate() {
            if let Some(facts) = arriving.remove(&index) {
                flowing = Some(merge(flowing, facts));
            }
            if index == goal {
                break;
            }
            let Some(mut facts) = flowing.take() else { continue };
            let (opcode, target) = (instruction.opcode, instruction.arg as usize);
            if opcode.arg_kind() == ArgKind::Target && target > index {
                let mut jumped = facts.clone();
                if guards_goal(index) {
                    let decision = Decision { jump: index, taken: true, condition: *facts.origins.last()? };
                    jumped.decisions.push(decision);
                    facts.decisions.push(Decision { taken: false, ..decision });
                }
                jumped.origins.resize(jumped.origins.len().saturating_add_signed(opcode.jump_effect() as isize), None);
                if opcode == Opcode::SetupWith {
                    jumped.origins.last_mut()?.take();
                }
                let merged = merge(arriving.remove(&target), jumped);
                arriving.insert(target, merged);
            }
            facts.apply(instruction);
            flowing = opcode.falls_through().then_some(facts);
        }
        flowing
    }
}

/// The jump that comes straight after a value, if no Python code has a say in which way it goes.
fn foresee(unit: &CodeUnit, from: usize, mut stack: Vec<Option<Value>>) -> Option<Decision> {
    for (jump, &instruction) in unit.instructions.iter().enumerate().skip(from) {
        match instruction.opcode {
            Opcode::JumpIfTrue | Opcode::JumpIfFalse => {
                let taken = quick::truth(&stack.pop()??)? == (instruction.opcode == Opcode::JumpIfTrue);
                return Some(Decision { jump, taken, condition: None });
            }
            Opcode::Compare => {
                let (right, left) = (stack.pop()??, stack.pop()??);
                stack.push(Some(quick::compare(CompareOp::ALL[instruction.arg as usize], &left, &right)?.into()));
            }
            _ if shuffle(&mut stack, instruction) => {}
            _ => break,
        }
    }
    None
}

/// For a frame that was lowered for expressions. No two of the spans overlap.
pub(super) fn reductions(frame: &Obj<Frame>, describer: &mut Describer) -> Vec<Reduction> {
    let (unit, index, stack) = (&frame.code().unit, frame.instruction() as usize, frame.stack());
    let Some(mut facts) = Facts::before(unit, index) else { return Vec::new() };
    if unit.instructions[index].opcode == Opcode::Evaluated {
        facts.apply(unit.instructions[index]);
        facts.decisions.extend(foresee(unit, index + 1, stack.clone()));
    }
    let source = sources::get(&unit.filename).unwrap_or_default();
    let (lines, mut covered, mut reductions) = (Lines::of(&source), Vec::new(), Vec::new());
    let mut add = |location: Location, kind, value: Option<&Value>| {
        if !covered.iter().any(|&other| contains(other, location) || contains(location, other)) {
            covered.push(location);
            reductions.push(Reduction { span: lines.span(location), kind, value: value.map(|it| describer.value(it)) });
        }
    };
    for (origin, value) in facts.origins.iter().zip(&stack).rev() {
        if let (Some(origin), Some(value)) = (origin, value) {
            add(*origin, ReductionKind::Value, Some(value));
        }
    }
    for Decision { jump, taken, condition } in facts.decisions {
        let truth = taken == (unit.instructions[jump].opcode == Opcode::JumpIfTrue);
        condition
            .into_iter()
            .for_each(|it| add(it, if truth { ReductionKind::True } else { ReductionKind::False }, None));
        let circuits = unit.short_circuits.iter().filter(|it| it.jump as usize == jump && it.when_taken == taken);
        circuits.for_each(|circuit| add(circuit.skipped, ReductionKind::Skipped, None));
    }
    reductions
}
