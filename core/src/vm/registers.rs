//! Access to a frame's registers.
//!
//! Every function here trusts two things, which lowering guarantees: a register is an offset that the frame's
//! own routine gave out, and an owned operand is read for the last time.

use super::Frame;
use super::op::Operand;
use crate::prelude::*;
use crate::value::Lent;

const FIRST: usize = size_of::<Obj<Frame>>();

#[derive(Clone, Copy)]
pub(super) struct Registers(*const Obj<Frame>);

impl Registers {
    pub const MOST: usize = (u16::MAX as usize - FIRST) / 8;

    /// Nearly every list has no more operands than this.
    pub const FEW: usize = 3;

    #[inline(always)]
    pub fn of(frame: &Obj<Frame>) -> Registers {
        Registers(frame)
    }

    #[inline(always)]
    pub fn frame(self) -> &'static Obj<Frame> {
        // SAFETY: registers are used only while their frame is alive.
        unsafe { &*self.0 }
    }

    /// The register with this index.
    #[inline(always)]
    pub const fn at(index: u16) -> u16 {
        FIRST as u16 + index * 8
    }

    #[inline(always)]
    fn place(self, register: u16) -> *mut u64 {
        // SAFETY: the register lies within the frame.
        unsafe { self.0.byte_add(register.into()).cast_mut().cast() }
    }

    /// Good until the register is released or overwritten.
    #[inline(always)]
    pub fn get(self, register: u16) -> Lent<'static> {
        // SAFETY: every register holds a value.
        unsafe { Lent::from_bits(self.place(register).read()) }
    }

    /// As [`Self::get`], in place, for passing to a function. A value that `f_locals` replaces stays alive.
    #[inline(always)]
    pub fn at_hand(self, register: u16) -> &'static Value {
        // SAFETY: every register holds a value.
        unsafe { &*self.place(register).cast() }
    }

    /// For a register that is known not to point at an object.
    #[inline(always)]
    pub fn init(self, register: u16, value: Value) {
        // SAFETY: the register lies within the frame.
        unsafe { self.place(register).write(value.into_bits()) }
    }

    #[inline(always)]
    pub fn replace(self, register: u16, value: Value) -> Value {
        // SAFETY: a variable or temporary owns its value.
        unsafe { Value::from_bits(self.place(register).replace(value.into_bits())) }
    }

    #[inline(always)]
    pub fn set(self, register: u16, value: Value) {
        self.replace(register, value).release();
    }

    #[inline(always)]
    pub fn clear(self, register: u16) {
        self.set(register, Value::EMPTY);
    }

    /// Moves the value out if it is owned, and else clones it.
    #[inline(always)]
    pub fn take(self, register: u16, owned: bool) -> Value {
        if owned { self.replace(register, Value::EMPTY) } else { self.get(register).clone() }
    }

    #[inline(always)]
    pub fn consume(self, register: u16, owned: bool) {
        if owned {
            self.clear(register);
        }
    }

    #[inline(always)]
    pub fn take_operand(self, operand: Operand) -> Value {
        self.take(operand.register(), operand.is_owned())
    }

    #[inline(always)]
    pub fn consume_all(self, operands: &[Operand]) {
        for operand in operands {
            self.consume(operand.register(), operand.is_owned());
        }
    }

    /// As [`Self::lend`] and then [`Self::consume_all`], in straight-line code. The value of `front` may go first.
    ///
    /// # Safety
    /// There are at most [`Self::FEW`] operands.
    #[inline(always)]
    pub unsafe fn consume_few<T>(
        self,
        front: u16,
        has_front: bool,
        operands: &[Operand],
        body: impl FnOnce(&[Value]) -> T,
    ) -> T {
        let filler = Operand::new(front, false);
        let operand = |index: usize| operands.get(index).copied().unwrap_or(filler);
        let [first, second, third] = [operand(0), operand(1), operand(2)];
        let value = |operand: Operand| self.get(operand.register());
        let values = [value(filler), value(first), value(second), value(third)];
        // SAFETY: the caller's promise.
        let result = body(Lent::as_values(unsafe { values.get_unchecked(usize::from(!has_front)..=operands.len()) }));
        self.consume(first.register(), first.is_owned());
        self.consume(second.register(), second.is_owned());
        self.consume(third.register(), third.is_owned());
        result
    }

    /// Runs `body` on the operands' values, side by side and not counted.
    #[inline(always)]
    pub fn lend<T>(self, operands: &[Operand], body: impl FnOnce(&[Value]) -> T) -> T {
        // SAFETY: the index is below the count.
        Lent::side_by_side(operands.len(), |index| self.get(unsafe { operands.get_unchecked(index) }.register()), body)
    }
}
