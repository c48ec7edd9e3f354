//! Type slots. A slot caches the special method that fills it, be that a native or a Python function,
//! so a built-in declares `__len__` once and gets both the slot and the method.

use crate::prelude::*;

macro_rules! slots {
    ($($slot:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Slot { $($slot),* }

        const SLOTS: &[Slot] = &[$(Slot::$slot),*];
        const NAMES: &[&str] = &[$(concat!("__", $name, "__")),*];
    };
}

// The operators are in the order of `BinaryOp`, `CompareOp` and `UnaryOp`; the tests hold them to it.
slots! {
    Add "add" Subtract "sub" Multiply "mul" TrueDivide "truediv" FloorDivide "floordiv" Remainder "mod" Power "pow"
    LeftShift "lshift" RightShift "rshift" And "and" Or "or" Xor "xor" MatrixMultiply "matmul"
    RAdd "radd" RSubtract "rsub" RMultiply "rmul" RTrueDivide "rtruediv" RFloorDivide "rfloordiv" RRemainder "rmod"
    RPower "rpow" RLeftShift "rlshift" RRightShift "rrshift" RAnd "rand" ROr "ror" RXor "rxor" RMatrixMultiply "rmatmul"
    IAdd "iadd" ISubtract "isub" IMultiply "imul" ITrueDivide "itruediv" IFloorDivide "ifloordiv" IRemainder "imod"
    IPower "ipow" ILeftShift "ilshift" IRightShift "irshift" IAnd "iand" IOr "ior" IXor "ixor" IMatrixMultiply "imatmul"
    Less "lt" LessEqual "le" Equal "eq" NotEqual "ne" Greater "gt" GreaterEqual "ge"
    Negative "neg" Positive "pos" Invert "invert"
    Abs "abs" DivMod "divmod" RDivMod "rdivmod" Bool "bool" Int "int" Float "float" Index "index"
    Len "len" GetItem "getitem" SetItem "setitem" DelItem "delitem" Contains "contains" Iter "iter" Next "next"
    Repr "repr" Str "str" Format "format" Hash "hash" Call "call" New "new" Init "init" Del "del"
    GetAttribute "getattribute" GetAttr "getattr" SetAttr "setattr" DelAttr "delattr"
    Get "get" Set "set" Delete "delete" Await "await" AsyncIter "aiter" AsyncNext "anext"
    Enter "enter" Exit "exit" AsyncEnter "aenter" AsyncExit "aexit"
}

impl Slot {
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// Whether CPython shows a built-in's method of this name as a slot wrapper.
    pub fn is_wrapped(name: &str) -> bool {
        NAMES[..Slot::Enter as usize].contains(&name) && name != "__format__"
    }

    #[inline]
    pub fn after(self, count: usize) -> Slot {
        SLOTS[self as usize + count]
    }
}

const UNKNOWN: u64 = 0;
const ABSENT: u64 = Value::EMPTY_BITS;

/// The methods are not counted: the class is invalidated before a namespace lets go of one.
pub(super) struct SlotCache([Cell<u64>; SLOTS.len()]);

impl Default for SlotCache {
    fn default() -> SlotCache {
        SlotCache([const { Cell::new(UNKNOWN) }; SLOTS.len()])
    }
}

impl SlotCache {
    pub(super) fn clear(&self) {
        self.0.iter().for_each(|slot| slot.set(UNKNOWN));
    }
}

impl Class {
    #[inline(always)]
    pub(crate) fn slot_bits(&self, slot: Slot) -> Option<u64> {
        let bits = match self.slots.0[slot as usize].get() {
            UNKNOWN => self.fill_slot(slot),
            bits => bits,
        };
        (bits != ABSENT).then_some(bits)
    }

    #[cold]
    #[inline(never)]
    fn fill_slot(&self, slot: Slot) -> u64 {
        let bits = self.lookup(Str::intern(slot.name())).map_or(ABSENT, |method| method.bits());
        self.slots.0[slot as usize].set(bits);
        bits
    }

    /// The special method, unbound. It is Python's `None` if the class switches the operation off.
    #[inline]
    pub fn slot(&self, slot: Slot) -> Option<Value> {
        // SAFETY: a namespace along the MRO holds the method.
        self.slot_bits(slot).map(|bits| unsafe { crate::value::Lent::from_bits(bits) }.clone())
    }

    /// The native in a built-in class's slot. It suits every instance, and lives for good.
    #[inline(always)]
    pub(crate) fn builtin_slot(&self, slot: Slot) -> Option<&'static super::NativeDef> {
        let bits = self.slot_bits(slot).filter(|_| !self.is_heap_type())?;
        // SAFETY: a namespace along the MRO holds the method.
        unsafe { crate::value::Lent::from_bits(bits) }.downcast::<super::Native>().map(|native| native.def)
    }

    #[inline(always)]
    pub fn has_slot(&self, slot: Slot) -> bool {
        self.slot_bits(slot).is_some()
    }

    /// Whether the slot holds the same method as in `other`, so that it is not overridden.
    #[inline(always)]
    pub fn shares_slot(&self, other: &Class, slot: Slot) -> bool {
        self.slot_bits(slot) == other.slot_bits(slot)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_in_order<Op: std::fmt::Debug>(first: Slot, prefix: &str, operators: &[Op]) {
        for (index, operator) in operators.iter().enumerate() {
            assert_eq!(format!("{:?}", first.after(index)), format!("{prefix}{operator:?}"));
        }
    }

    #[test]
    fn slots_follow_the_order_of_the_operators() {
        assert_in_order(Slot::Add, "", BinaryOp::ALL);
        assert_in_order(Slot::RAdd, "R", BinaryOp::ALL);
        assert_in_order(Slot::IAdd, "I", BinaryOp::ALL);
        assert_in_order(Slot::Less, "", CompareOp::ALL);
        assert_in_order(Slot::Negative, "", UnaryOp::ALL);
    }
}
