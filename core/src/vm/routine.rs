//! Register code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// No steps.
    Fast,
    /// Steppable code reports calls, lines, returns and exceptions.
    Lines,
    /// Also each `Evaluated`, with the value stack in place.
    Expressions,
    /// Each instruction, with the value stack in place.
    Instructions,
}

#[derive(Default)]
pub struct Routines;
