//! What each register instruction does. A function that takes the [`Machine`] is inlined into the loop and
//! handles the common case. It falls back to one that takes the registers and the instruction, which ends
//! by calling [`complete`].

pub mod arithmetic;
pub mod attributes;
pub mod calls;
pub mod containers;
pub mod control;
pub mod generators;
pub mod variables;

use super::Frame;
use super::op::{Ins, flag};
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
    /// As `Next`, but an object was released, so finalisers may be waiting.
    Released,
    /// The fuel has run out.
    Attend,
    /// The machine is out of date: the runtime and the innermost frame say where to go on.
    Reload,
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
        if old.is_heap() {
            old.release();
            Step::Released
        } else {
            std::mem::forget(old);
            Step::Next
        }
    }

    /// Stores the result, and goes on to the next instruction.
    #[inline(always)]
    pub fn finish(&mut self, result: Value) -> Step {
        self.next_releasing(self.registers.replace(self.ins().a, result))
    }

    /// As [`Self::finish`], after operands were consumed.
    #[inline(always)]
    fn finish_released(&mut self, result: Value) -> Step {
        self.registers.set(self.ins().a, result);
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
    fn consume_b(self, ins: &Ins) {
        self.consume(ins.b, ins.has(flag::OWNS_B));
    }

    #[inline(always)]
    fn consume_c(self, ins: &Ins) {
        self.consume(ins.c, ins.has(flag::OWNS_C));
    }

    /// Releases whichever of `a`, `b` and `c` are owned, and completes the instruction.
    #[inline(never)]
    fn conclude(self, ins: &Ins, outcome: Outcome) {
        self.consume_b(ins);
        self.consume_c(ins);
        self.consume(ins.a, ins.has(flag::OWNS_A));
        complete(self, ins, outcome);
    }
}

/// The value at the place that a cache holds in `f`.
#[inline(always)]
fn cached(ins: &Ins) -> Lent<'static> {
    // SAFETY: callers have just checked the versions that keep the place valid.
    unsafe { Lent::from_bits((ins.f.get() as usize as *const u64).read()) }
}
