//! The register form of each stack instruction.

use vivarium_compiler::code::flags;
use vivarium_compiler::{Instruction, Opcode};

use super::stack::Entry;
use super::{Lowerer, constants, distance};
use crate::prelude::*;
use crate::value::Lent;
use crate::vm::instructions::handler;
use crate::vm::op::{Ins, Marker, Op, Operand, flag};
use crate::vm::registers::Registers;
use crate::vm::routine::Lowering;

fn flag_if(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

impl Lowerer<'_> {
    pub fn translate(&mut self, instruction: Instruction) {
        let Instruction { opcode, arg, .. } = instruction;
        let (count, variable) = (arg as usize, Registers::at(arg.min(self.variables.into()) as u16));
        match opcode {
            Opcode::Nop | Opcode::PopHandler => {}
            Opcode::SetupHandler | Opcode::SetupWith => self.settle(0),
            Opcode::Start => self.event(Marker::Start, self.scratch),
            Opcode::Evaluated if self.lowering == Lowering::Expressions => self.event(Marker::Expression, self.scratch),
            Opcode::Evaluated => {}
            Opcode::Pop => {
                if let Some(Entry::Temporary(register)) = self.stack.pop() {
                    self.emit(Op::Clear).a = register;
                }
            }
            Opcode::Copy => match self.stack[self.stack.len() - count] {
                Entry::Temporary(register) => {
                    let a = self.result();
                    self.load(Entry::Variable(register), a);
                }
                unloaded => self.stack.push(unloaded),
            },
            Opcode::Swap => self.swap(count),

            Opcode::LoadConst => self.stack.push(Entry::Constant(self.code.constants()[count].bits())),
            Opcode::LoadLocal => {
                self.check_bound(arg);
                self.stack.push(Entry::Variable(variable));
            }
            Opcode::LoadClosure => self.stack.push(Entry::Variable(variable)),
            Opcode::StoreLocal => self.store(variable),
            Opcode::DeleteLocal | Opcode::ClearLocal => {
                if opcode == Opcode::DeleteLocal {
                    self.check_bound(arg);
                }
                self.materialize_reads_of(variable);
                self.emit(Op::Clear).a = variable;
            }
            Opcode::MakeCell => {
                self.materialize_reads_of(variable);
                self.general(instruction);
            }
            Opcode::LoadCell => self.with_result(Op::LoadCell, 0).b = variable,
            Opcode::StoreCell => {
                let [value] = self.pop();
                self.emit_with(Op::StoreCell, self.scratch, &[value, Operand::new(variable, false)]);
            }
            Opcode::LoadGlobal | Opcode::LoadName => _ = self.with_result(Op::LoadGlobal, 0),
            Opcode::StoreGlobal | Opcode::StoreName => {
                let value = self.pop::<1>();
                self.emit_with(Op::StoreGlobal, self.scratch, &value).flags |= flag::NO_RESULT;
            }

            Opcode::LoadAttr => self.with_result(Op::LoadField, 1).c = self.scratch,
            Opcode::LoadMethod => {
                let object = self.pop::<1>();
                let (a, c) = (self.push_temporary(), self.push_temporary());
                let ins = self.emit_with(Op::LoadField, a, &object);
                (ins.c, ins.flags) = (c, ins.flags | flag::METHOD);
            }
            Opcode::LoadSuperMethod => {
                let operands = self.operands(0, 3);
                let (a, b) = (self.push_temporary(), self.push_temporary());
                self.emit_with_list(Op::LoadSuperMethod, a, Some(Operand::new(b, false)), &operands);
            }
            Opcode::StoreAttr => self.store_into(Op::StoreField, 2),
            Opcode::LoadItem => _ = self.with_result(Op::LoadItem, 2),
            Opcode::StoreItem => self.store_into(Op::StoreItem, 3),

            Opcode::BuildSlice
                if let Some((index, next)) = self.fusable(self.resume_at)
                    && matches!(next.opcode, Opcode::LoadItem | Opcode::StoreItem) =>
            {
                (self.source, self.resume_at) = (index, index + 1);
                let effect = next.opcode.effect(0);
                self.general_with(next, 0, effect.pops as usize - 1 + count, effect.pushes != 0);
            }

            Opcode::Unary => _ = self.with_result(Op::Unary, 1),
            Opcode::Not => _ = self.with_result(Op::Not, 1),
            Opcode::Binary | Opcode::Inplace => {
                if !self.fold(BinaryOp::ALL[count]) {
                    self.with_result(Op::Add.after(count), 2).flags |=
                        flag_if(opcode == Opcode::Inplace, flag::INPLACE);
                }
            }
            Opcode::Compare => self.test(instruction, Op::JumpIfLess.after(count), false),
            Opcode::Is => self.test(instruction, Op::JumpIfIs, arg == 1),
            Opcode::Contains => self.test(instruction, Op::JumpIfIn, arg == 1),

            Opcode::BuildTuple | Opcode::BuildList => {
                let items = self.operands(0, count);
                let a = self.result();
                let op = if opcode == Opcode::BuildTuple { Op::BuildTuple } else { Op::BuildList };
                self.emit_with_list(op, a, None, &items).f.set(std::ptr::from_ref(Tuple::root_shape()) as usize as u64);
            }
            Opcode::ListAppend | Opcode::SetAdd => {
                let operands = self.operands(count, 1);
                let op = if opcode == Opcode::SetAdd { Op::SetAdd } else { Op::ListAppend };
                self.emit_with(op, self.scratch, &[operands[0], operands[count]]).flags |= flag::NO_RESULT;
            }
            Opcode::DictAdd => {
                let operands = self.operands(count, 2);
                self.store_from(Op::StoreItem, &[operands[count + 1], operands[0], operands[count]]);
            }
            Opcode::Unpack | Opcode::UnpackStar => self.unpack(opcode.effect(arg).pushes as usize),

            Opcode::Jump => {
                self.settle(0);
                self.emit_jump(if count <= self.source { Op::Loop } else { Op::Jump }, arg, &[]);
            }
            Opcode::JumpIfFalse | Opcode::JumpIfTrue => self.branch(Op::JumpIfTrue, 1, instruction, false),
            Opcode::GetIter => _ = self.with_result(Op::GetIter, 1),
            Opcode::ForIter => {
                self.settle(0);
                let iterator = self.peek(1);
                let a = self.result();
                self.emit_jump(Op::ForIter, arg, &[iterator]).a = a;
            }

            Opcode::Call | Opcode::CallKw | Opcode::CallMethod | Opcode::CallMethodKw => self.call(instruction),
            Opcode::Return => {
                let is_generator = self.code.has(flags::GENERATOR | flags::COROUTINE | flags::ASYNC_GENERATOR);
                let value = self.pop::<1>();
                self.event(Marker::Return, value[0].register());
                self.emit_with(if is_generator { Op::ReturnFromGenerator } else { Op::Return }, self.scratch, &value);
            }
            Opcode::ReturnGenerator => _ = self.emit(Op::ReturnGenerator),
            Opcode::Yield => {
                let [value] = self.pop();
                let sent = self.push_temporary();
                self.suspend(value, sent);
            }
            Opcode::GetAwaitable => _ = self.with_result(Op::Awaitable, 1),
            Opcode::YieldFrom => self.delegate(),
            Opcode::EnterExcept => {
                self.general_with(instruction, 1, 0, true);
                self.swap(2);
            }
            _ => self.general(instruction),
        }
    }

    fn with_result(&mut self, op: Op, pops: usize) -> &mut crate::vm::op::Ins {
        let operands = self.operands(0, pops);
        let a = self.result();
        self.emit_with(op, a, &operands)
    }

    fn general(&mut self, instruction: Instruction) {
        let effect = instruction.opcode.effect(instruction.arg);
        self.general_with(instruction, effect.peeks as usize, effect.pops as usize, effect.pushes != 0);
    }

    fn general_with(&mut self, Instruction { opcode, arg, .. }: Instruction, peeks: usize, pops: usize, pushes: bool) {
        let operands = self.operands(peeks, pops);
        let a = match opcode {
            Opcode::EnterExcept => self.push_temporary(),
            _ if pushes => self.result(),
            _ => self.scratch,
        };
        let reraises = matches!((opcode, arg), (Opcode::Reraise | Opcode::EndAsyncFor, _) | (Opcode::Raise, 0));
        let op = match opcode {
            Opcode::Length => Op::Length,
            Opcode::MatchSequence => Op::MatchSequence,
            Opcode::MatchClass => Op::MatchClass,
            Opcode::MatchException => Op::MatchException,
            Opcode::EnterExcept => Op::EnterExcept,
            Opcode::LeaveExcept => Op::LeaveExcept,
            Opcode::LoadItem | Opcode::LoadSlice => Op::LoadSlice,
            _ => Op::General,
        };
        let ins = self.emit_with_list(op, a, None, &operands);
        ins.flags |= flag_if(!pushes, flag::NO_RESULT) | flag_if(reraises, flag::RERAISES);
        ins.f.set(handler(opcode) as usize as u64);
    }

    fn check_bound(&mut self, slot: u32) {
        if !self.bound[self.source].contains(slot) {
            self.emit(Op::CheckBound).b = Registers::at(slot as u16);
        }
    }

    fn store(&mut self, variable: u16) {
        if self.stack.last() != Some(&Entry::Variable(variable)) {
            self.materialize_reads_of(variable);
        }
        match self.stack.pop() {
            Some(entry) if entry != Entry::Variable(variable) => self.load(entry, variable),
            _ => {}
        }
    }

    /// The deepest operand, the value, becomes `a`.
    fn store_into(&mut self, op: Op, pops: usize) {
        let operands = self.operands(0, pops);
        self.store_from(op, &operands);
    }

    fn store_from(&mut self, op: Op, operands: &[Operand]) {
        let owns = flag_if(operands[0].is_owned(), flag::OWNS_A);
        self.emit_with(op, operands[0].register(), &operands[1..]).flags |= owns | flag::NO_RESULT;
    }

    fn swap(&mut self, nth: usize) {
        let (top, other) = (self.stack.len() - 1, self.stack.len() - nth);
        self.stack.swap(top, other);
        // A handler expects the values that it keeps in their homes.
        let handler = self.points[self.source].and_then(|point| point.handler);
        if handler.is_some_and(|handler| other < handler.depth as usize) {
            self.settle(0);
        }
    }

    fn fold(&mut self, op: BinaryOp) -> bool {
        let [.., Entry::Constant(left), Entry::Constant(right)] = self.stack[..] else { return false };
        // SAFETY: the code or `folded` keeps each constant alive.
        let (left, right) = unsafe { (Lent::from_bits(left), Lent::from_bits(right)) };
        let Some(result) = constants::fold(op, &left, &right) else { return false };
        self.stack.truncate(self.stack.len() - 2);
        self.stack.push(Entry::Constant(result.bits()));
        self.folded.push(result);
        true
    }

    /// A comparison, fused with the jump that tests it if there is one.
    fn test(&mut self, instruction: Instruction, fused: Op, negated: bool) {
        match self.fusable(self.resume_at) {
            Some((index, jump)) if matches!(jump.opcode, Opcode::JumpIfFalse | Opcode::JumpIfTrue) => {
                self.resume_at = index + 1;
                self.branch(fused, 2, jump, negated);
            }
            _ if instruction.opcode == Opcode::Compare => _ = self.with_result(Op::Compare, 2),
            _ if instruction.opcode == Opcode::Is => _ = self.with_result(Op::Is, 2),
            _ => self.general(instruction),
        }
    }

    fn branch(&mut self, op: Op, pops: usize, jump: Instruction, negated: bool) {
        self.settle(pops);
        let operands = self.operands(0, pops);
        let inverted = (jump.opcode == Opcode::JumpIfFalse) != negated;
        self.emit_jump(op, jump.arg, &operands).flags |= flag_if(inverted, flag::INVERTED) | flag::INDIRECT_RESULT;
    }

    fn unpack(&mut self, count: usize) {
        let [source] = self.pop();
        // The first item is stored first, so a run of stores to variables takes the first items.
        let mut targets: Vec<u16> = (0..count).map_while(|_| self.fuse_store()).collect();
        let temporaries: Vec<u16> = (targets.len()..count).map(|_| self.push_temporary()).collect();
        targets.extend(temporaries.iter().rev());
        let targets: Vec<_> = targets.into_iter().map(|register| Operand::new(register, false)).collect();
        let is_starred = self.unit.instructions[self.source].opcode == Opcode::UnpackStar;
        let ins = self.emit_with_list(Op::Unpack, self.scratch, Some(source), &targets);
        ins.flags |= flag::INDIRECT_RESULT;
        ins.d.set(is_starred.into());
    }

    fn call(&mut self, Instruction { opcode, arg, .. }: Instruction) {
        let is_method = matches!(opcode, Opcode::CallMethod | Opcode::CallMethodKw);
        let mut names = None;
        if matches!(opcode, Opcode::CallKw | Opcode::CallMethodKw) {
            // The compiler loads the names just before.
            let load = self.unit.instructions[..self.source].iter().rfind(|it| it.opcode == Opcode::LoadConst);
            names = load.map(|load| self.code.keyword_names(load.arg));
            self.translate(Instruction { opcode: Opcode::Pop, ..self.unit.instructions[self.source] });
        }
        let operands = self.operands(0, 1 + usize::from(is_method) + arg as usize);
        let a = self.result();
        let ins = self.emit_with_list(
            if names.is_some() { Op::CallGeneral } else { Op::Call },
            a,
            Some(operands[0]),
            &operands[1..],
        );
        ins.flags |= flag_if(is_method, flag::METHOD) | flag_if(names.is_some(), flag::KEYWORDS);
        ins.f.set(names.as_ref().map_or(0, Value::bits));
        self.folded.extend(names);
    }

    /// Gives the index of the `Yield`.
    fn suspend(&mut self, value: Operand, sent: u16) -> usize {
        self.event(Marker::Yield, value.register());
        let index = self.output.len();
        self.emit_with(Op::Yield, sent, &[value]).arg = 0;
        self.event(Marker::Resume, self.scratch);
        index
    }

    fn delegate(&mut self) {
        self.settle(0);
        let (delegate, passed) = (self.peek(1), self.home(self.stack.len()));
        self.load(Entry::Constant(Value::NONE.into_bits()), passed);
        let send = self.output.len();
        self.emit_with(Op::Send, passed, &[delegate]);
        let suspend = self.suspend(Operand::new(passed, true), passed);
        let back = distance(self.output.len(), send);
        self.emit(Op::Jump).arg = back;

        // As in CPython, a frame that is thrown into has no events unless its delegate ends.
        let throw = self.output.len();
        self.emit_with(Op::Throw, passed, &[delegate]).arg = distance(throw, throw + 1);
        self.emit_with(Op::Send, passed, &[delegate]).c = Ins::AFTER_THROW;
        self.emit_with(Op::Yield, passed, &[Operand::new(passed, true)]);
        self.emit(Op::Jump).arg = distance(throw + 3, suspend + 1);
        self.output[throw + 1].arg = distance(throw + 1, throw + 4);
        self.event(Marker::Start, self.scratch);
        self.line(self.unit.instructions[self.source].location.line);

        self.output[send].arg = distance(send, self.output.len());
        for index in [suspend, throw + 2] {
            self.output[index].arg = distance(index, throw);
            self.output[index].c = delegate.register();
        }
    }
}
