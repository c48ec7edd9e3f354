//! The compiler's output: one [`CodeUnit`] for each module, class body, function and generator expression.

use std::rc::Rc;

use dashu_int::IBig;

use crate::opcode::{ArgKind, BinaryOp, CompareOp, Opcode, UnaryOp};

/// A source range as `co_positions` gives it: lines from 1, columns in UTF-8 bytes from 0.
/// Line 0 marks an instruction that belongs to no line, and so causes no line step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub line: u32,
    pub end_line: u32,
    pub column: u32,
    pub end_column: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Opcode,
    pub arg: u32,
    pub location: Location,
}

impl Instruction {
    /// The operator that the argument stands for, if it does.
    pub fn symbol(self) -> Option<&'static str> {
        match self.opcode.arg_kind() {
            ArgKind::Unary => Some(UnaryOp::ALL[self.arg as usize].symbol()),
            ArgKind::Binary => Some(BinaryOp::ALL[self.arg as usize].symbol()),
            ArgKind::Comparison => Some(CompareOp::ALL[self.arg as usize].symbol()),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Int(IBig),
    Float(f64),
    Complex(f64, f64),
    Str(String),
    /// A string with lone surrogates, which `String` cannot hold.
    CodePoints(Vec<u32>),
    Bytes(Vec<u8>),
    Tuple(Vec<Constant>),
    FrozenSet(Vec<Constant>),
    Code(Rc<CodeUnit>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// The slot holds the value.
    Plain,
    /// The slot holds a cell made by `MakeCell`, because an inner scope uses the variable.
    Cell,
    /// The slot holds a cell of the function's closure, put there before the first instruction.
    Free,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub storage: Storage,
    /// It belongs to an inlined comprehension. It has a slot of its own, which is empty outside the
    /// comprehension, so its name may repeat that of another variable.
    pub in_comprehension: bool,
    /// For a free variable, the name of the function that it belongs to.
    pub owner: Option<String>,
}

/// The bits of `co_flags`.
pub mod flags {
    pub const OPTIMIZED: u32 = 0x1;
    pub const NEW_LOCALS: u32 = 0x2;
    pub const VAR_ARGS: u32 = 0x4;
    pub const VAR_KEYWORDS: u32 = 0x8;
    pub const NESTED: u32 = 0x10;
    pub const GENERATOR: u32 = 0x20;
    pub const COROUTINE: u32 = 0x80;
    pub const ITERABLE_COROUTINE: u32 = 0x100;
    pub const ASYNC_GENERATOR: u32 = 0x200;
    pub const FUTURE_ANNOTATIONS: u32 = 0x100_0000;
    /// The first constant is the docstring.
    pub const HAS_DOCSTRING: u32 = 0x400_0000;
    pub const METHOD: u32 = 0x800_0000;
}

/// Source that is not evaluated when the conditional jump at index `jump` goes the given way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortCircuit {
    pub jump: u32,
    pub when_taken: bool,
    pub skipped: Location,
}

/// Invariants that lowering relies on:
/// - Every path to an instruction arrives with the same stack depth and the same open handlers.
/// - Only `Jump` goes backwards, and only to repeat a loop. A handler comes after the code that it guards.
/// - `Return` finds only its result on the stack, and no path runs off the end.
/// - The stack stays shallow: long displays and argument lists are built piece by piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeUnit {
    pub name: String,
    pub qualified_name: String,
    pub filename: Rc<str>,
    pub first_line: u32,
    pub flags: u32,
    /// Positional parameters, the positional-only ones included.
    pub arg_count: u32,
    pub positional_only_count: u32,
    pub keyword_only_count: u32,
    /// In slot order: positional parameters, keyword-only ones, `*args`, `**kwargs`, the other
    /// variables, and last the free variables in closure order.
    pub variables: Vec<Variable>,
    /// Attribute, global and module names.
    pub names: Vec<String>,
    pub constants: Vec<Constant>,
    pub instructions: Vec<Instruction>,
    /// It was compiled with [`crate::Options::steppable`].
    pub steppable: bool,
    pub short_circuits: Vec<ShortCircuit>,
    pub rules: crate::rules::Rules,
}
