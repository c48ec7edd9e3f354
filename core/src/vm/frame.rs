//! Frames.

use super::flow::Waiters;
use super::{Code, Function};
use crate::prelude::*;
use crate::types::exception::Exception;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameState {
    /// A generator's frame before its first resumption.
    Created,
    Running,
    Suspended,
    Finished,
}

#[derive(Trace)]
pub struct Frame {
    #[untraced]
    pub(super) waiters: Waiters,
    /// The namespace of a module, a class body or `exec`, if it is not the globals.
    pub namespace: Var<Option<Value>>,
    /// For the frame's Python face, to hold such things as `f_trace` and extra `f_locals`.
    pub extras: Var<Option<Value>>,
}

/// The innermost frame of the running thread. It stays valid while the native that asked is running.
pub fn current_frame() -> Option<&'static Obj<Frame>> {
    // SAFETY: the stack keeps its frames alive.
    unsafe { runtime::rt().frame.get().as_ref() }
}

/// `sys.exception()`.
pub fn handled_exception() -> Option<Ref<Exception>> {
    todo!("lead")
}

impl Obj<Frame> {
    pub fn function(&self) -> &Obj<Function> {
        todo!("lead")
    }

    pub fn code(&self) -> &Obj<Code> {
        todo!("lead")
    }

    pub fn globals(&self) -> &Obj<Dict> {
        &self.function().globals
    }

    /// The frame below this one, while it is running.
    pub fn caller(&self) -> Option<&Obj<Frame>> {
        todo!("lead")
    }

    pub fn state(&self) -> FrameState {
        todo!("lead")
    }

    /// The index of the instruction that is running or about to.
    pub fn instruction(&self) -> u32 {
        todo!("lead")
    }

    pub fn line(&self) -> u32 {
        todo!("lead")
    }

    /// The value of one of the code's variables, from inside its cell if it has one.
    pub fn variable(&self, _slot: usize) -> Option<Value> {
        todo!("lead")
    }

    pub fn set_variable(&self, _slot: usize, _value: Value) {
        todo!("lead")
    }

    /// The value stack, bottom first. It is complete only when lowered for expressions or instructions.
    pub fn stack(&self) -> Vec<Option<Value>> {
        todo!("lead")
    }

    /// Makes an exception the one that this frame is handling.
    pub fn set_handled(&self, _exception: Option<Ref<Exception>>) {
        todo!("lead")
    }

    /// Drops the variables of a frame that is not running, and finishes it.
    pub fn clear(&self) {
        todo!("lead")
    }
}
