//! Python source to stack bytecode. This crate knows nothing of objects or of the VM.

pub mod code;
pub mod error;
pub mod flow;
pub mod opcode;

pub use code::{CodeUnit, Constant, Instruction, Location};
pub use error::{CompileError, CompileWarning};
pub use opcode::Opcode;

/// The third argument of Python's `compile`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Exec,
    Eval,
    /// Expression statements outside functions and classes go to `sys.displayhook`.
    Single,
    /// A REPL entry: like `Exec`, but the code returns the value of a final expression statement.
    Entry,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub mode: Mode,
    /// Emit what expression stepping needs. Set for the user's files, whatever the size of step.
    pub steppable: bool,
    /// 1 drops `assert`, 2 also drops docstrings.
    pub optimize: u8,
    /// Inherited `from __future__ import annotations`.
    pub future_annotations: bool,
    pub allow_top_level_await: bool,
    /// Finds the character that `\N{name}` stands for. The table is large, so the caller loads it late.
    pub character_named: Option<fn(&str) -> Option<char>>,
}

#[derive(Debug)]
pub struct Compiled {
    pub code: std::rc::Rc<CodeUnit>,
    pub warnings: Vec<CompileWarning>,
}

pub fn compile(_source: &str, _filename: &str, _options: Options) -> Result<Compiled, CompileError> {
    unimplemented!()
}
