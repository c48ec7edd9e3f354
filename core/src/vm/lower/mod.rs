//! Lowers stack bytecode to register code in one pass. Loads fold into operands, stores into results, and
//! comparisons into jumps. For stepping by expression or instruction, the same pass folds nothing.

mod bound;
mod constants;
mod stack;
mod translate;

use vivarium_compiler::code::Storage;
use vivarium_compiler::flow::{self, Point};
use vivarium_compiler::opcode::ArgKind;
use vivarium_compiler::rules::Switching;
use vivarium_compiler::{CodeUnit, Instruction, Opcode};

use self::bound::Bound;
use self::stack::Entry;
use super::Code;
use super::instructions::Handler;
use super::op::{Ins, Marker, Op, Operand, flag};
use super::registers::Registers;
use super::routine::{Lowering, Routine};
use super::tracing::Traced;
use crate::prelude::*;

struct Lowerer<'a> {
    code: &'a Code,
    unit: &'a CodeUnit,
    lowering: Lowering,
    traced: bool,
    points: Vec<Option<Point>>,
    bound: Vec<Bound>,
    is_label: Vec<bool>,
    variables: u16,
    /// The last temporary, for results that nobody reads and that are no objects.
    scratch: u16,
    constants: Vec<u64>,
    folded: Vec<Value>,

    /// The stack instruction being lowered, and the first one after it that has not been fused into it.
    source: usize,
    resume_at: usize,
    stack: Vec<Entry>,
    /// The line that the frame is known to have reported.
    known_line: u32,

    output: Vec<Ins>,
    starts: Vec<u32>,
    lists: Vec<Operand>,
    /// Instructions whose `arg` is still a stack instruction's index, or whose `e` is still an index into `lists`.
    jumps: Vec<usize>,
    with_lists: Vec<usize>,
}

pub(super) fn lower(code: &Obj<Code>, lowering: Lowering, traced: bool) -> PyResult<Routine> {
    let unit = &*code.unit;
    let flow = flow::analyse(unit).map_err(|fault| error!(SystemError, "bad bytecode: {fault}"))?;
    // One more for what a `yield from` sends, and one for scratch.
    let temporaries = flow.max_depth as usize + 2;
    if unit.variables.len() + temporaries + constants::MOST_REGISTERS > Registers::MOST {
        bail!(OverflowError, "'{}' has too many variables", unit.name);
    }
    let (variables, temporaries) = (unit.variables.len() as u16, temporaries as u16);
    let mut is_label = vec![false; unit.instructions.len()];
    for instruction in unit.instructions.iter().filter(|it| it.opcode.arg_kind() == ArgKind::Target) {
        is_label[instruction.arg as usize] = true;
    }
    let mut lowerer = Lowerer {
        code,
        unit,
        lowering,
        traced,
        bound: bound::analyse(unit, &flow.points),
        points: flow.points,
        is_label,
        variables,
        scratch: Registers::at(variables + temporaries - 1),
        constants: constants::choose(code),
        folded: Vec::new(),
        source: 0,
        resume_at: 0,
        stack: Vec::new(),
        known_line: 0,
        output: Vec::with_capacity(unit.instructions.len() / 2 + 4),
        starts: vec![0; unit.instructions.len()],
        lists: Vec::new(),
        jumps: Vec::new(),
        with_lists: Vec::new(),
    };
    lowerer.run();
    let Lowerer { points, constants, folded, output, starts, lists, .. } = lowerer;
    let length = output.len();
    let memory = Routine::pack(output, &lists);
    let is_plain = bound::parameter_count(unit) == unit.arg_count;
    Ok(Routine {
        entry: memory.as_ptr().cast::<Ins>().wrapping_add(1),
        code,
        spare_frames: Cell::default(),
        plain_parameters: if is_plain { unit.arg_count } else { u32::MAX },
        variables,
        temporaries,
        lowering,
        traced,
        length,
        constants,
        points,
        starts,
        _folded: folded,
        memory,
    })
}

impl Lowerer<'_> {
    fn run(&mut self) {
        // Never run. It lets a frame stand on "the instruction before" its first.
        self.emit(Op::Jump);
        let free = self.unit.variables.iter().filter(|variable| variable.storage == Storage::Free).count() as u16;
        if free != 0 {
            let first = Registers::at(self.variables - free);
            let ins = self.emit(Op::CopyClosure);
            (ins.b, ins.c) = (first, free);
        }
        let mut falls_through = true;
        while let Some(&instruction) = self.unit.instructions.get(self.resume_at) {
            let index = self.resume_at;
            self.resume_at += 1;
            let Some(point) = self.points[index] else { continue };
            if self.is_label[index] {
                if falls_through {
                    self.settle(0);
                }
                self.stack = (0..point.depth as usize).map(|depth| Entry::Temporary(self.home(depth))).collect();
                self.known_line = 0;
            }
            self.source = index;
            self.starts[index] = self.output.len() as u32;
            self.mark(instruction);
            self.translate(instruction);
            falls_through = instruction.opcode.falls_through();
            if falls_through && !self.fuses() {
                self.settle(0);
            }
        }
        self.resolve();
    }

    fn resolve(&mut self) {
        for &index in &self.jumps {
            let target = self.starts[self.output[index].arg as usize] as usize;
            if self.output[index].op.get() == Op::Loop && self.output[target].op.get() == Op::ForIter {
                self.output[index].op.set(Op::LoopToFor);
            }
            if let [ins, next, ..] = &mut self.output[index..]
                && (ins.op.get(), next.op.get()) == (Op::ForIter, Op::Unpack)
                && (next.b, next.c, next.d.get()) == (ins.a, 2, 0)
                && next.has(flag::OWNS_B)
            {
                ins.c = 1;
            }
            self.output[index].arg = distance(index, target);
        }
        for &index in &self.with_lists {
            let list = &self.output[index].e;
            list.set(distance(index, self.output.len()) + list.get() * size_of::<Operand>() as u32);
        }
    }

    fn fuses(&self) -> bool {
        matches!(self.lowering, Lowering::Fast | Lowering::Lines) && self.unit.rules.switching == Switching::Turn
    }

    /// Emits the events that come before an instruction.
    fn mark(&mut self, instruction: Instruction) {
        use Opcode::{Evaluated, ReturnGenerator, Start};
        let line = instruction.location.line;
        if line == 0 || matches!(instruction.opcode, Evaluated | ReturnGenerator | Start) {
            return;
        }
        if self.unit.rules.switching == Switching::Instruction {
            let ins = self.emit_with_list(Op::General, self.scratch, None, &[]);
            ins.flags |= flag::NO_RESULT;
            ins.f.set(crate::lab::may_switch as Handler as usize as u64);
        }
        if std::mem::replace(&mut self.known_line, line) != line {
            self.line(line);
        }
        self.trace(Traced::Opcode, 0, self.scratch);
        if self.lowering == Lowering::Instructions {
            self.event(Marker::Instruction, self.scratch);
        }
    }

    fn line(&mut self, line: u32) {
        if self.lowering != Lowering::Fast {
            self.emit(Op::Line).arg = line;
        }
        self.trace(Traced::Line, line, self.scratch);
    }

    fn event(&mut self, marker: Marker, value: u16) {
        let is_of_module = matches!(marker, Marker::Start | Marker::Return) && self.code.is_module();
        if self.lowering != Lowering::Fast && !is_of_module {
            let ins = self.emit(Op::Event);
            (ins.arg, ins.b) = (marker as u32, value);
        }
        match marker {
            Marker::Start | Marker::Resume => self.trace(Traced::Call, marker as u32, value),
            Marker::Return | Marker::Yield => self.trace(Traced::Return, marker as u32, value),
            Marker::Expression | Marker::Instruction => {}
        }
    }

    fn trace(&mut self, event: Traced, arg: u32, value: u16) {
        if self.traced {
            let ins = self.emit(Op::Trace);
            (ins.flags, ins.b, ins.c, ins.arg) = (flag::NO_RESULT, value, event as u16, arg);
        }
    }

    fn emit(&mut self, op: Op) -> &mut Ins {
        let (d, e, f) = Default::default();
        let (arg, source) = (self.unit.instructions[self.source].arg, self.source as u32);
        self.output.push(Ins { op: Cell::new(op), flags: 0, a: self.scratch, b: 0, c: 0, d, e, f, arg, source });
        let last = self.output.len() - 1;
        &mut self.output[last]
    }

    /// The operands become `b` and `c`.
    fn emit_with(&mut self, op: Op, a: u16, operands: &[Operand]) -> &mut Ins {
        let ins = self.emit(op);
        ins.a = a;
        for (operand, (register, owns)) in operands.iter().zip([(&mut ins.b, flag::OWNS_B), (&mut ins.c, flag::OWNS_C)])
        {
            *register = operand.register();
            ins.flags |= if operand.is_owned() { owns } else { 0 };
        }
        ins
    }

    fn emit_with_list(&mut self, op: Op, a: u16, b: Option<Operand>, list: &[Operand]) -> &mut Ins {
        let start = self.lists.len() as u32;
        self.lists.extend(list);
        self.with_lists.push(self.output.len());
        let ins = self.emit_with(op, a, b.as_slice());
        ins.c = list.len() as u16;
        ins.e.set(start);
        ins
    }

    fn emit_jump(&mut self, op: Op, target: u32, operands: &[Operand]) -> &mut Ins {
        self.jumps.push(self.output.len());
        let ins = self.emit_with(op, self.scratch, operands);
        ins.arg = target;
        ins
    }

    /// The first instruction at or after `index` that does anything, if it can be fused into the present one.
    fn fusable(&self, mut index: usize) -> Option<(usize, Instruction)> {
        loop {
            let instruction = *self.unit.instructions.get(index).filter(|_| self.fuses() && !self.is_label[index])?;
            let starts_line = ![0, self.known_line].contains(&instruction.location.line);
            match instruction.opcode {
                Opcode::Evaluated => index += 1,
                _ if starts_line => return None,
                Opcode::Nop => index += 1,
                _ => return Some((index, instruction)),
            }
        }
    }

    /// Fuses the next instruction, if it stores to a variable that nothing on the stack has yet to read.
    fn fuse_store(&mut self) -> Option<u16> {
        let (index, next) = self.fusable(self.resume_at).filter(|(_, next)| next.opcode == Opcode::StoreLocal)?;
        let register = Registers::at(next.arg as u16);
        (!self.stack.contains(&Entry::Variable(register))).then(|| {
            self.resume_at = index + 1;
            register
        })
    }

    /// The register for the instruction's one result. Its operands have been popped.
    fn result(&mut self) -> u16 {
        self.fuse_store().unwrap_or_else(|| self.push_temporary())
    }
}

fn distance(from: usize, to: usize) -> u32 {
    ((to as isize - from as isize) * size_of::<Ins>() as isize) as u32
}
