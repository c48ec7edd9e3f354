//! Clean-up of a finished unit that changes neither what it does nor the lines that it visits.

use crate::code::{CodeUnit, Instruction};
use crate::opcode::ArgKind;
use crate::opcode::Opcode::*;

/// The longest run of instructions that is copied so that each path into it can have its own line.
const LONGEST_EXIT: usize = 12;

pub(super) fn tidy(code: &mut CodeUnit) {
    thread_jumps(&mut code.instructions);
    remove_unreachable(code);
    if copy_exits(code) {
        remove_unreachable(code);
    }
    inherit_locations(&mut code.instructions);
    remove_idle(code);
}

fn has_target(instruction: &Instruction) -> bool {
    instruction.opcode.arg_kind() == ArgKind::Target
}

fn is_jump(instruction: &Instruction) -> bool {
    matches!(instruction.opcode, Jump | JumpIfFalse | JumpIfTrue | ForIter)
}

fn thread_jumps(instructions: &mut [Instruction]) {
    // From the end, so that a chain of jumps is already short when its head is reached.
    for index in (0..instructions.len()).rev() {
        let jump = instructions[index];
        if !is_jump(&jump) || jump.arg as usize <= index {
            continue;
        }
        let next = instructions[jump.arg as usize];
        let keeps_lines = next.location.line == 0 || next.location.line == jump.location.line;
        if next.opcode == Jump && keeps_lines && (jump.opcode == Jump || next.arg > jump.arg) {
            instructions[index].arg = next.arg;
        }
    }
}

/// Drops the instructions that are not kept. A jump to one of them goes to the next that is.
fn retain(code: &mut CodeUnit, kept: &[bool]) {
    if !kept.contains(&false) {
        return;
    }
    let mut moved = Vec::with_capacity(kept.len());
    let mut count = 0;
    for (index, &keep) in kept.iter().enumerate() {
        moved.push(count as u32);
        code.instructions[count] = code.instructions[index];
        count += usize::from(keep);
    }
    code.instructions.truncate(count);
    code.short_circuits.retain(|circuit| kept[circuit.jump as usize]);
    renumber(code, &moved);
}

fn renumber(code: &mut CodeUnit, moved: &[u32]) {
    for instruction in code.instructions.iter_mut().filter(|instruction| has_target(instruction)) {
        instruction.arg = moved[instruction.arg as usize];
    }
    for circuit in &mut code.short_circuits {
        circuit.jump = moved[circuit.jump as usize];
    }
}

fn remove_unreachable(code: &mut CodeUnit) {
    let mut reached = vec![false; code.instructions.len()];
    let mut falls_in = true;
    for (index, instruction) in code.instructions.iter().enumerate() {
        reached[index] |= falls_in;
        falls_in = reached[index] && instruction.opcode.falls_through();
        if reached[index] && has_target(instruction) {
            reached[instruction.arg as usize] = true;
        }
    }
    retain(code, &reached);
}

/// How many instructions lead to each one.
fn count_entries(instructions: &[Instruction]) -> Vec<u32> {
    let mut entries = vec![0; instructions.len() + 1];
    for (index, instruction) in instructions.iter().enumerate() {
        entries[index + 1] += u32::from(instruction.opcode.falls_through());
        if has_target(instruction) {
            entries[instruction.arg as usize] += 1;
        }
    }
    entries
}

/// The instructions from `start` on, if they have no lines and soon leave the frame or repeat a loop.
fn exit_from(instructions: &[Instruction], start: usize) -> Option<Vec<Instruction>> {
    let (mut exit, mut index) = (Vec::new(), start);
    for _ in 0..LONGEST_EXIT {
        let instruction = instructions[index];
        if instruction.location.line != 0 && instruction.opcode != Evaluated {
            return None;
        }
        if has_target(&instruction) && instruction.arg as usize > index {
            index = (instruction.opcode == Jump).then_some(instruction.arg as usize)?;
            continue;
        }
        exit.push(instruction);
        if !instruction.opcode.falls_through() {
            return Some(exit);
        }
        index += 1;
    }
    None
}

/// Gives each jump to an exit with no line a copy of its own. So an implicit `return`, or an interrupt at the
/// bottom of a loop, is reported on the line that ran last.
fn copy_exits(code: &mut CodeUnit) -> bool {
    let old = &mut code.instructions;
    let entries = count_entries(old);
    // For each instruction, the jumps whose copies go after it. Nothing falls into that gap.
    let mut copies: Vec<Vec<usize>> = Vec::new();
    for (index, jump) in old.iter().enumerate() {
        let target = jump.arg as usize;
        if is_jump(jump) && target > index && entries[target] > 1 && exit_from(old, target).is_some() {
            copies.resize(old.len(), Vec::new());
            let from = if jump.opcode == Jump { index } else { target };
            copies[from + old[from..].iter().take_while(|other| other.opcode.falls_through()).count()].push(index);
        }
    }
    if copies.is_empty() {
        return false;
    }
    let mut new = Vec::with_capacity(old.len() + 16);
    // Beyond the old instructions, `moved` lists where the copies start.
    let mut moved = vec![0; old.len()];
    for (index, jumps) in copies.iter().enumerate() {
        moved[index] = new.len() as u32;
        new.push(old[index]);
        for &jump in jumps {
            let start = old[jump].arg as usize;
            new[moved[jump] as usize].arg = moved.len() as u32;
            moved.push(new.len() as u32);
            new.extend(exit_from(old, start).unwrap_or_default());
        }
    }
    *old = new;
    renumber(code, &moved);
    true
}

fn inherit_locations(instructions: &mut [Instruction]) {
    let entries = count_entries(instructions);
    let mut previous = super::NOWHERE;
    for index in 0..instructions.len() {
        if entries[index] != 1 {
            previous = super::NOWHERE;
        }
        let instruction = &mut instructions[index];
        if instruction.opcode == Evaluated {
            continue;
        }
        if instruction.location.line == 0 {
            instruction.location = previous;
        }
        let instruction = *instruction;
        previous = if instruction.opcode.falls_through() { instruction.location } else { super::NOWHERE };
        if is_jump(&instruction) {
            let mut target = instruction.arg as usize;
            while entries[target] == 1 && instructions[target].opcode == Evaluated {
                target += 1;
            }
            if entries[target] == 1 && instructions[target].location.line == 0 {
                instructions[target].location = instruction.location;
            }
        }
    }
}

/// Removes each jump to the next instruction and each `Nop`, unless a line would go unvisited.
fn remove_idle(code: &mut CodeUnit) {
    let instructions = &mut code.instructions;
    let entries = count_entries(instructions);
    let mut kept = vec![true; instructions.len()];
    let mut previous_line = 0;
    for index in 0..instructions.len() {
        let Instruction { opcode, arg, location } = instructions[index];
        if entries[index] != 1 {
            previous_line = 0;
        }
        if opcode == Evaluated {
            kept[index] = code.steppable;
            continue;
        }
        if opcode == Nop || opcode == Jump && arg as usize == index + 1 {
            instructions[index] = Instruction { opcode: Nop, arg: 0, location };
            let next = instructions[index + 1];
            let next_line = if next.opcode == Evaluated { 0 } else { next.location.line };
            if [0, previous_line, next_line].contains(&location.line) {
                kept[index] = false;
                continue;
            }
        }
        let leads_on = opcode != Start && instructions[index].opcode.falls_through();
        previous_line = if leads_on { location.line } else { 0 };
    }
    retain(code, &kept);
}
