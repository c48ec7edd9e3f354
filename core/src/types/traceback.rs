//! Traceback objects: one link for each frame that an exception has passed through, outermost first.

use crate::prelude::*;
use crate::vm::Frame;

#[derive(Trace)]
pub struct Traceback {
    pub next: Var<Option<Ref<Traceback>>>,
    pub frame: Ref<Frame>,
    /// An index into the code's instructions.
    pub instruction: u32,
    /// `None` for the instruction's own line.
    pub line: Option<u32>,
}

class! { Traceback { name: "traceback" } }
