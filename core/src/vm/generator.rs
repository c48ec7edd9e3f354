//! Generators, coroutines and async generators: a paused frame, and the ways to resume it.

use super::{Frame, FrameState};
use crate::prelude::*;
use crate::types::exception::Exception;

#[derive(Trace)]
pub struct Generator {
    pub frame: Ref<Frame>,
    /// `None` until assigned; the function's names apply.
    pub name: Var<Option<Ref<Str>>>,
    pub qualified_name: Var<Option<Ref<Str>>>,
    /// For the Python face of an async generator.
    pub extras: Var<Option<Value>>,
}

impl Obj<Generator> {
    /// Resumes the frame. Gives what it yields. A return of `None` gives `Value::EXHAUSTED`, and any other
    /// return raises `StopIteration`. It refuses a running or unstarted generator in CPython's words.
    pub fn send(&self, _value: Value) -> Outcome {
        todo!("lead")
    }

    /// As [`Self::send`], but raises in the frame, or passes the exception to what it is delegating to.
    pub fn throw(&self, _exception: Ref<Exception>) -> Outcome {
        todo!("lead")
    }

    /// The `close` method of generators and coroutines.
    pub fn close(&self) -> Outcome {
        todo!("lead")
    }

    pub fn state(&self) -> FrameState {
        self.frame.state()
    }

    /// What it is paused in a `yield from` or `await` of.
    pub fn delegate(&self) -> Option<Value> {
        todo!("lead")
    }

    /// Whether closing it could run any code.
    pub fn needs_closing(&self) -> bool {
        todo!("lead")
    }
}
