//! What each register instruction does. A function that takes the [`Machine`] is inlined into the loop and
//! handles the common case. It falls back to one that takes the registers and the instruction, which ends
//! by calling [`complete`].

pub mod arithmetic;
pub mod attributes;
pub mod builtins;
pub mod calls;
pub mod containers;
pub mod control;
pub mod generators;
pub mod iteration;
pub mod matching;
pub mod returns;
pub mod variables;

use super::Frame;
use super::op::{Ins, Operand, flag};
use super::registers::Registers;
use super::results::{complete, complete_with};
use crate::prelude::*;
use crate::runtime::rt;
use crate::value::Lent;

/// What the loop keeps in the processor's registers.
pub struct Machine {
    registers: Registers,
    ip: *const Ins,
}

pub enum Step {
    Next,
    /// As `Next`, but an object was released, and may need destroying.
    Released,
    /// The fuel has run out.
    Attend,
    /// An attribute instruction's cache is of no use for this object.
    Missed,
    /// The machine is out of date: the runtime and the innermost frame say where to go on.
    Reload,
}

/// Releases a value without making a call. The handler must then give `Step::Released`.
#[inline(always)]
fn release(value: Value) {
    // SAFETY: the loop destroys the dying after that step.
    unsafe { heap::release_soon(value) }
}

impl Machine {
    #[inline(always)]
    pub fn resume(frame: &Obj<Frame>) -> Machine {
        Machine { registers: frame.registers(), ip: frame.ip.get() }
    }

    #[inline(always)]
    pub fn save(&self) {
        self.frame().ip.set(self.ip);
    }

    #[inline(always)]
    pub fn ins(&self) -> &'static Ins {
        // SAFETY: lowering leaves no way off the end of the code, and the frame keeps the code alive.
        unsafe { &*self.ip }
    }

    #[inline(always)]
    fn frame(&self) -> &'static Obj<Frame> {
        self.registers.frame()
    }

    #[inline(always)]
    fn b(&self) -> Lent<'static> {
        self.registers.get(self.ins().b)
    }

    #[inline(always)]
    fn c(&self) -> Lent<'static> {
        self.registers.get(self.ins().c)
    }

    /// The first operands in the instruction's list. Its op says how many there are.
    #[inline(always)]
    fn listed<const N: usize>(&self) -> [Operand; N] {
        // SAFETY: lowering and `specialize` give an instruction an op only if it has the operands for it.
        unsafe { self.ins().operands().as_ptr().cast::<[Operand; N]>().read() }
    }

    #[inline(always)]
    fn operand(&self, operand: Operand) -> Lent<'static> {
        self.registers.get(operand.register())
    }

    #[inline(always)]
    pub fn go_to(&mut self, ip: *const Ins) -> Step {
        self.ip = ip;
        Step::Next
    }

    #[inline(always)]
    fn next(&mut self) -> Step {
        self.go_to(self.ins().next())
    }

    /// Goes on to the next instruction, and releases a value.
    #[inline(always)]
    fn next_releasing(&mut self, old: Value) -> Step {
        self.next();
        let step = if old.is_heap() { Step::Released } else { Step::Next };
        release(old);
        step
    }

    #[inline(always)]
    fn consume(&self, register: u16, owned: bool) {
        if owned {
            release(self.registers.take(register, true));
        }
    }

    #[inline(always)]
    fn consume_b(&self) {
        self.consume(self.ins().b, self.ins().has(flag::OWNS_B));
    }

    #[inline(always)]
    fn consume_c(&self) {
        self.consume(self.ins().c, self.ins().has(flag::OWNS_C));
    }

    #[inline(always)]
    fn consume_operand(&self, operand: Operand) {
        self.consume(operand.register(), operand.is_owned());
    }

    /// Stores the result, and goes on to the next instruction.
    #[inline(always)]
    pub fn finish(&mut self, result: Value) -> Step {
        self.next_releasing(self.registers.replace(self.ins().a, result))
    }

    /// As [`Self::finish`], after operands were consumed.
    #[inline(always)]
    fn finish_released(&mut self, result: Value) -> Step {
        release(self.registers.replace(self.ins().a, result));
        self.next();
        Step::Released
    }

    /// Goes on in a frame that was just pushed.
    #[inline(always)]
    fn enter(&mut self, frame: &Obj<Frame>, ip: *const Ins) -> Step {
        self.save();
        *self = Machine { registers: frame.registers(), ip };
        if rt().fuel.get() < 0 { Step::Attend } else { Step::Next }
    }

    /// Goes back to the caller, whose instruction takes the result in its register.
    #[inline(always)]
    fn leave_to(&mut self, caller: &Obj<Frame>, result: Value) -> Step {
        *self = Machine::resume(caller);
        self.finish_released(result)
    }

    #[inline(always)]
    pub fn out_of_line(&mut self, handler: fn(Registers, &Ins)) -> Step {
        self.save();
        handler(self.registers, self.ins());
        Step::Reload
    }
}

impl Registers {
    #[inline(always)]
    fn take_a(self, ins: &Ins) -> Value {
        self.take(ins.a, ins.has(flag::OWNS_A))
    }

    #[inline(always)]
    fn take_b(self, ins: &Ins) -> Value {
        self.take(ins.b, ins.has(flag::OWNS_B))
    }

    #[inline(always)]
    fn take_c(self, ins: &Ins) -> Value {
        self.take(ins.c, ins.has(flag::OWNS_C))
    }

    #[inline(always)]
    fn consume_b(self, ins: &Ins) {
        self.consume(ins.b, ins.has(flag::OWNS_B));
    }

    #[inline(always)]
    fn consume_c(self, ins: &Ins) {
        self.consume(ins.c, ins.has(flag::OWNS_C));
    }

    #[inline(always)]
    fn consume_operands(self, ins: &Ins) {
        self.consume_b(ins);
        self.consume_c(ins);
        self.consume(ins.a, ins.has(flag::OWNS_A));
    }

    /// Releases whichever of `a`, `b` and `c` are owned, and completes the instruction.
    #[inline(never)]
    fn conclude(self, ins: &Ins, outcome: Outcome) {
        self.consume_operands(ins);
        complete(self, ins, outcome);
    }

    /// As [`Self::conclude`], for a store that has succeeded.
    #[inline(always)]
    fn conclude_store(self, ins: &Ins) {
        self.consume_operands(ins);
        self.frame().ip.set(ins.next());
    }
}

#[inline(always)]
fn following(ins: &Ins) -> &Ins {
    // SAFETY: only a jump, a return or a raise is ever the last instruction, and they do not ask.
    unsafe { &*ins.next() }
}

/// The value at the place that a cache holds in `f`.
#[inline(always)]
fn cached(ins: &Ins) -> Lent<'static> {
    // SAFETY: callers have just checked the versions that keep the place valid.
    unsafe { Lent::from_bits((ins.f.get() as usize as *const u64).read()) }
}
