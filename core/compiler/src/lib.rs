//! Python source to stack bytecode. This crate knows nothing of objects or of the VM.

pub mod code;
pub mod codegen;
pub mod disassemble;
pub mod error;
pub mod flow;
pub mod opcode;
pub mod outline;
pub mod packed;
pub mod rules;
pub mod scopes;
pub mod syntax;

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
    pub rules: rules::Rules,
    /// Finds the character that `\N{name}` stands for. The table is large, so the caller loads it late.
    pub character_named: Option<fn(&str) -> Option<char>>,
}

#[derive(Debug)]
pub struct Compiled {
    pub code: std::rc::Rc<CodeUnit>,
    pub warnings: Vec<CompileWarning>,
}

pub fn compile(source: &str, filename: &str, options: Options) -> Result<Compiled, CompileError> {
    with_stack(|| {
        let source = syntax::Source::new(source);
        let mut tree = syntax::parse(&source, options)?;
        let mut warnings = std::mem::take(&mut tree.warnings);
        let scopes = scopes::analyse(&tree, &source, options)?;
        let mut compiled = codegen::generate(&tree, &scopes, &source, filename, options)?;
        warnings.append(&mut compiled.warnings);
        Ok(Compiled { warnings, ..compiled })
    })
}

/// Runs a step of a recursive walk, on a new piece of stack if this one is nearly used up.
fn with_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 * 1024, 1024 * 1024, step)
}
