//! What the compiler reports, in CPython's words and positions.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    Indentation,
    Tab,
    /// The source is nested too deeply. Python sees a `RecursionError`.
    TooDeep,
}

/// The fields of a `SyntaxError`. Lines and offsets count from 1, and offsets count characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub kind: ErrorKind,
    pub message: String,
    pub line: u32,
    pub offset: u32,
    pub end_line: u32,
    pub end_offset: u32,
    /// More lines could make the source valid, so a REPL should ask for them.
    pub incomplete: bool,
}

/// A `SyntaxWarning`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileWarning {
    pub message: String,
    pub line: u32,
}
