//! The value stack while lowering. It records where each value is, so that most pushes and pops cost nothing.

use super::Lowerer;
use crate::vm::op::{Op, Operand};
use crate::vm::registers::Registers;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Not loaded yet: it is still in this variable.
    Variable(u16),
    /// Not loaded yet: the bits of a constant.
    Constant(u64),
    /// In this temporary, which it owns.
    Temporary(u16),
}

impl Lowerer<'_> {
    /// The temporary for this depth. At a jump or a label, every value is in its own.
    pub fn home(&self, depth: usize) -> u16 {
        Registers::at(self.variables + depth as u16)
    }

    fn holder(&self, register: u16) -> Option<usize> {
        self.stack.iter().position(|&entry| entry == Entry::Temporary(register))
    }

    fn free_temporary(&self, depth: usize) -> u16 {
        let candidates = std::iter::once(depth).chain(0..=self.stack.len()).map(|depth| self.home(depth));
        candidates.into_iter().find(|&register| self.holder(register).is_none()).unwrap_or(self.scratch)
    }

    pub fn push_temporary(&mut self) -> u16 {
        let register = self.free_temporary(self.stack.len());
        self.stack.push(Entry::Temporary(register));
        register
    }

    /// Emits the load of an entry into a register.
    pub fn load(&mut self, entry: Entry, a: u16) {
        let (op, b, bits) = match entry {
            Entry::Variable(register) => (Op::Copy, register, 0),
            Entry::Temporary(register) => (Op::Move, register, 0),
            Entry::Constant(bits) => (Op::Constant, 0, bits),
        };
        let ins = self.emit(op);
        (ins.a, ins.b) = (a, b);
        ins.f.set(bits);
    }

    /// Puts an entry that was not loaded yet into a temporary.
    fn materialize(&mut self, depth: usize) {
        if !matches!(self.stack[depth], Entry::Temporary(_)) {
            let register = self.free_temporary(depth);
            self.load(self.stack[depth], register);
            self.stack[depth] = Entry::Temporary(register);
        }
    }

    /// For a variable that is about to change.
    pub fn materialize_reads_of(&mut self, variable: u16) {
        for depth in 0..self.stack.len() {
            if self.stack[depth] == Entry::Variable(variable) {
                self.materialize(depth);
            }
        }
    }

    /// Moves every value to its home, but for any of the top `operands` that are not loaded yet.
    pub fn settle(&mut self, operands: usize) {
        for depth in 0..self.stack.len() {
            let home = self.home(depth);
            if let Entry::Temporary(register) = self.stack[depth]
                && register != home
            {
                let ins = self.emit(Op::Swap);
                (ins.a, ins.b) = (home, register);
                if let Some(other) = self.holder(home) {
                    self.stack[other] = Entry::Temporary(register);
                }
                self.stack[depth] = Entry::Temporary(home);
            }
        }
        (0..self.stack.len() - operands).for_each(|depth| self.materialize(depth));
    }

    /// The operand for the entry at this depth. A constant without a register is loaded first.
    fn operand_at(&mut self, depth: usize, consumed: bool) -> Operand {
        match self.stack[depth] {
            Entry::Variable(register) => Operand::new(register, false),
            Entry::Temporary(register) => Operand::new(register, consumed),
            Entry::Constant(bits) => match self.constants.iter().position(|&constant| constant == bits) {
                Some(index) => Operand::new(self.scratch + 8 * (1 + index as u16), false),
                None => {
                    self.materialize(depth);
                    self.operand_at(depth, consumed)
                }
            },
        }
    }

    /// The nth value from the top, which stays.
    pub fn peek(&mut self, nth: usize) -> Operand {
        self.operand_at(self.stack.len() - nth, false)
    }

    /// Operands for the top values, deepest first. The top `pops` are taken off the stack.
    pub fn operands(&mut self, peeks: usize, pops: usize) -> Vec<Operand> {
        let kept = self.stack.len() - pops;
        let operands = (kept - peeks..self.stack.len()).map(|depth| self.operand_at(depth, depth >= kept)).collect();
        self.stack.truncate(kept);
        operands
    }

    pub fn pop<const N: usize>(&mut self) -> [Operand; N] {
        let operands = self.operands(0, N);
        std::array::from_fn(|index| operands[index])
    }
}
