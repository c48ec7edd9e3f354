//! The register code that the VM runs. An instruction is 32 bytes:
//!
//! ```text
//! | op flags | a | b | c | d | e | f | arg | source |
//! ```
//!
//! `a`, `b` and `c` are registers, as byte offsets into the frame; `a` takes the result. An operand that is a
//! temporary is *owned*: the instruction releases it. A dead temporary never points at an object.
//! `d`, `e` and `f` are the inline cache. An instruction with a list of operands has their number in `c`, and
//! the list's distance in `e`. `arg` is a jump's distance in bytes, or the stack instruction's argument.

use std::cell::Cell;

use vivarium_compiler::opcode::CompareOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[allow(dead_code)] // The operators are reached by `after`.
pub enum Op {
    /// a = b, which stays.
    Copy,
    /// a = b, which is owned.
    Move,
    /// a = the constant f.
    Constant,
    /// a = nothing.
    Clear,
    /// a, b = b, a.
    Swap,
    /// Raises if b is unbound.
    CheckBound,
    /// The c registers from b = the function's closure.
    CopyClosure,
    /// a = content of the cell b.
    LoadCell,
    /// Content of the cell c = b.
    StoreCell,
    /// a = *f, while the globals' keys have version d.
    LoadGlobal,
    /// As `LoadGlobal`, while the built-ins' keys also have version e.
    LoadBuiltin,
    /// *f = b, while the globals' keys have version d.
    StoreGlobal,

    // a = b.name, while b's shape has version d. For a method call, c = b if a is unbound, and else nothing.
    /// From the field at offset e.
    LoadField,
    /// *f, in the class.
    LoadShared,
    /// *f, in the class, left unbound.
    LoadMethod,
    /// By calling the getter *f.
    LoadProperty,
    /// *f, while the keys of the module b have version e.
    LoadFromModule,
    /// *f, while the class b has version e.
    LoadFromClass,
    /// The function *f of a class method, with the class for c. If b is the class, it has version e.
    LoadClassMethod,
    /// By calling the native getter f.
    LoadByGetter,
    /// From item e of a named tuple.
    LoadTupleField,
    /// a, b = the method of super() for the listed (super, class, self), and self.
    LoadSuperMethod,
    /// The field of b at offset e = a, while b's shape has version d.
    StoreField,
    /// As `StoreField`, but the field is new, and b's shape becomes f.
    AddField,

    /// a = b[c].
    LoadItem,
    /// b[c] = a.
    StoreItem,

    // a = b op c, for the `BinaryOp` in `arg`, and in its order.
    Add,
    Subtract,
    Multiply,
    TrueDivide,
    FloorDivide,
    Remainder,
    Power,
    LeftShift,
    RightShift,
    And,
    Or,
    Xor,
    MatrixMultiply,
    /// a = b op c, for the `CompareOp` in `arg`.
    Compare,
    /// a = b is c, or the opposite if `arg` is 1.
    Is,
    /// a = op b, for the `UnaryOp` in `arg`.
    Unary,
    /// a = not b. Objects whose shape has version d are always true.
    Not,

    // Jump if (b op c) differs from the INVERTED flag. The first six are in the order of `CompareOp`.
    JumpIfLess,
    JumpIfLessEqual,
    JumpIfEqual,
    JumpIfNotEqual,
    JumpIfGreater,
    JumpIfGreaterEqual,
    JumpIfIs,
    JumpIfIn,
    /// Jump if the truth of b differs from the INVERTED flag. d is as for `Not`.
    JumpIfTrue,
    Jump,
    /// A backward jump, which is a tick.
    Loop,
    /// A `Loop` to a `ForIter`, which it runs at once.
    LoopToFor,
    /// a = iter(b).
    GetIter,
    /// a = next(b), or release b and jump. c is 1 if the next instruction unpacks a into two.
    ForIter,

    /// a = (list), with the shape f.
    BuildTuple,
    /// a = [list].
    BuildList,
    /// b.append(c).
    ListAppend,
    /// b.add(c).
    SetAdd,
    /// list = b.
    Unpack,

    /// a = b(list).
    Call,
    /// A `Call` with keywords, whose names are the tuple f, or of an object that no other instruction suits.
    CallGeneral,
    /// A `Call` with d arguments, while b is the native or built-in class f.
    CallNative,
    // Each is a `CallNative` of one built-in.
    CallLen,
    CallNext,
    CallAbs,
    CallMin,
    CallMax,
    CallIsInstance,
    CallType,
    /// A `GetIter` follows, which it does too.
    CallRange,
    CallAppend,
    CallPop,
    CallGet,
    CallOrd,
    /// Return b.
    Return,
    /// Return b from a generator.
    ReturnFromGenerator,
    ReturnGenerator,
    /// Yield b; a = what is sent. In a `yield from`, c is the delegate and `arg` leads to the `Throw`.
    Yield,
    /// a = what b yields when it is sent a; or b = what it returns, and jump.
    Send,
    /// a = what awaiting b delegates to.
    Awaitable,
    /// Throws the exception a into b, and goes on as the `Send` that `arg` leads to.
    Throw,

    /// a = f(frame, arg, list), for any stack instruction that has no register form.
    General,
    // Each is a `General` that runs in the loop, in its commonest case at least.
    Length,
    MatchSequence,
    MatchClass,
    MatchException,
    EnterExcept,
    LeaveExcept,
    /// a = a slice of the first in the list, by the rest.
    LoadSlice,
    /// Reports line `arg`, unless the frame is on it already.
    Line,
    /// Reports the `Marker` in `arg`, with the value b.
    Event,
    /// Calls the trace and profile functions for the event c, with the line `arg` or the value b.
    Trace,
}

impl Op {
    /// The nth after this one, in a run that is in the order of the operators.
    pub fn after(self, count: usize) -> Op {
        assert!(self as usize + count < Op::JumpIfIs as usize);
        // SAFETY: just checked.
        unsafe { std::mem::transmute(self as u8 + count as u8) }
    }
}

pub mod flag {
    pub const OWNS_A: u8 = 1;
    pub const OWNS_B: u8 = 2;
    pub const OWNS_C: u8 = 4;
    /// A jump is taken when its test fails.
    pub const INVERTED: u8 = 8;
    /// An operator is that of an augmented assignment.
    pub const INPLACE: u8 = 8;
    /// An attribute is loaded for a call, or a call's first operand is a `self` that may be absent.
    pub const METHOD: u8 = 8;
    /// The result is dropped.
    pub const NO_RESULT: u8 = 16;
    /// A call has keywords.
    pub const KEYWORDS: u8 = 32;
    /// What it raises is travelling on, and has this frame in its traceback already.
    pub const RERAISES: u8 = 64;
    /// The result decides a jump, or is spread over a list of registers.
    pub const INDIRECT_RESULT: u8 = 128;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Marker {
    Start,
    Resume,
    Return,
    Yield,
    Expression,
    Instruction,
}

impl Marker {
    pub const ALL: [Marker; 6] =
        [Marker::Start, Marker::Resume, Marker::Return, Marker::Yield, Marker::Expression, Marker::Instruction];
}

/// An entry in a list of operands: a register, and in the lowest bit whether it is owned.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Operand(u16);

impl Operand {
    #[inline(always)]
    pub fn new(register: u16, owned: bool) -> Operand {
        Operand(register | u16::from(owned))
    }

    #[inline(always)]
    pub fn register(self) -> u16 {
        self.0 & !1
    }

    #[inline(always)]
    pub fn is_owned(self) -> bool {
        self.0 & 1 != 0
    }
}

#[repr(C, align(8))]
pub struct Ins {
    pub op: Cell<Op>,
    pub flags: u8,
    pub a: u16,
    pub b: u16,
    pub c: u16,
    pub d: Cell<u32>,
    pub e: Cell<u32>,
    pub f: Cell<u64>,
    pub arg: u32,
    /// The index of the stack instruction.
    pub source: u32,
}

const _: () = assert!(size_of::<Ins>() == 32);

impl Ins {
    /// In the `c` of the `Send` that takes the result of a `Throw`.
    pub const AFTER_THROW: u16 = 1;

    #[inline(always)]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub fn next(&self) -> *const Ins {
        std::ptr::from_ref(self).wrapping_add(1)
    }

    #[inline(always)]
    pub fn target(&self) -> *const Ins {
        std::ptr::from_ref(self).wrapping_byte_offset(self.arg as i32 as isize)
    }

    /// Where a conditional jump goes when its test gives `truth`.
    #[inline(always)]
    pub fn branch(&self, truth: bool) -> *const Ins {
        if truth == self.has(flag::INVERTED) { self.next() } else { self.target() }
    }

    /// For `Compare`, and the jumps that compare.
    #[inline(always)]
    pub fn comparison(&self) -> CompareOp {
        let nth = (self.op.get() as usize).checked_sub(Op::JumpIfLess as usize);
        CompareOp::ALL[nth.unwrap_or(self.arg as usize)]
    }

    /// Only for an instruction that has a list.
    #[inline(always)]
    pub(super) fn operands(&self) -> &[Operand] {
        // SAFETY: the lists lie after the instructions, in the same allocation.
        unsafe {
            std::slice::from_raw_parts(std::ptr::from_ref(self).byte_add(self.e.get() as usize).cast(), self.c.into())
        }
    }
}
