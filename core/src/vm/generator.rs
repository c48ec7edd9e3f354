//! Generators, coroutines and async generators: a paused frame, and the ways to resume it.

use std::ptr::null;

use vivarium_compiler::code::flags;

use super::bind::next_depth;
use super::frame::Destination;
use super::{Frame, FrameState};
use crate::object::{raise_new, reraise};
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::exception::{Exception, set_implicit_context, stop_value};
use crate::types::generator::{async_generator, coroutine, origin, origin_depth};

pub struct Generator {
    pub frame: Ref<Frame>,
    /// `None` until assigned; the function's names apply.
    pub name: Var<Option<Ref<Str>>>,
    pub qualified_name: Var<Option<Ref<Str>>>,
    /// For the Python face: an async generator's progress, or a coroutine's origin.
    pub extras: Var<Option<Value>>,
}

impl Trace for Generator {
    fn trace(&self, visit: &mut Visitor) {
        self.frame.trace(visit);
        self.name.trace(visit);
        self.qualified_name.trace(visit);
        self.extras.trace(visit);
    }

    fn unlink(&self) {
        self.name.unlink();
        self.qualified_name.unlink();
        self.extras.unlink();
    }

    unsafe fn drop_object(generator: *mut Obj<Generator>) {
        // SAFETY: the payload is moved out once, and the object is never used again.
        let Generator { frame, .. } = unsafe { std::ptr::from_ref::<Generator>(&**generator).read() };
        frame.has_spent_generator.set(false);
        Frame::keep_as_spare(frame);
    }
}

impl Generator {
    #[inline(always)]
    pub(super) fn owning(frame: Ref<Frame>) -> Value {
        let shape = match frame.code() {
            code if code.has(flags::COROUTINE) => coroutine().instance_shape(),
            code if code.has(flags::ASYNC_GENERATOR) => async_generator().instance_shape(),
            _ => Generator::root_shape(),
        };
        let (name, qualified_name) = Default::default();
        let extras = Var::new((frame.code().has(flags::COROUTINE) && origin_depth().get() > 0).then(origin));
        // SAFETY: all three classes have this payload.
        unsafe { Ref::allocate(Generator { frame, name, qualified_name, extras }, shape, 0) }.into()
    }
}

impl Obj<Frame> {
    /// For a traceback, or a frame that this one called, that is letting go of it.
    /// A generator that has finished has no use for the variables.
    pub fn let_go(&self) {
        if self.has_spent_generator.get() && self.header().count() == 2 {
            self.clear();
        }
    }

    /// Pops the frame and leaves its registers as they are. Gives its owner.
    #[inline(always)]
    pub(super) fn pause(&self, state: FrameState) -> Option<Value> {
        self.state.set(state);
        rt().frame.set(self.back.replace(null()));
        self.owner.replace(None)
    }

    /// Pops a generator's frame for good. That may free the frame.
    #[inline(always)]
    pub(super) fn end_generator(&self) {
        let generator = self.pause(FrameState::Finished);
        if let Some(generator) = generator.as_ref().and_then(Value::header) {
            generator.set_flag(heap::flags::NEEDS_NO_FINALIZER, true);
        }
        // A traceback may still show the variables.
        if self.header().count() == 1 {
            self.clear();
        } else {
            self.has_spent_generator.set(true);
        }
    }

    /// What messages call the generator that runs this frame.
    pub(super) fn generator_kind(&self) -> &'static str {
        match self.code() {
            code if code.has(flags::COROUTINE) => "coroutine",
            code if code.has(flags::ASYNC_GENERATOR) => "async generator",
            _ => "generator",
        }
    }
}

impl Obj<Generator> {
    #[inline(always)]
    pub(super) fn push_onto(&self, caller: *const Obj<Frame>, depth: u32, destination: Destination) {
        self.frame.state.set(FrameState::Running);
        std::mem::forget(self.frame.owner.replace(Some(self.to_value())));
        self.frame.push_onto(caller, depth, destination);
    }

    /// Pushes the frame. Returns false if it has finished.
    #[inline(always)]
    fn wake(&self) -> PyResult<bool> {
        match self.state() {
            FrameState::Running => bail!(ValueError, "{} already executing", self.frame.generator_kind()),
            FrameState::Finished if self.frame.code().has(flags::COROUTINE) => {
                bail!(RuntimeError, "cannot reuse already awaited coroutine")
            }
            FrameState::Finished => Ok(false),
            FrameState::Created | FrameState::Suspended => {
                self.push_onto(rt().frame.get(), next_depth()?, Destination::Instruction);
                Ok(true)
            }
        }
    }

    /// Resumes the frame. Gives what it yields. A return of `None` gives `Value::EXHAUSTED`, and any other
    /// return raises `StopIteration`. It refuses a running or unstarted generator in CPython's words.
    pub fn send(&self, value: Value) -> Outcome {
        if self.state() == FrameState::Created && !value.is_none() {
            bail!(TypeError, "can't send non-None value to a just-started {}", self.frame.generator_kind());
        } else if !self.wake()? {
            return ready(Value::EXHAUSTED);
        }
        let ins = self.frame.ins();
        self.frame.registers().init(ins.a, value);
        self.frame.ip.set(ins.next());
        Ok(Flow::PENDING)
    }

    /// As [`Self::send`], but raises in the frame, or passes the exception to what it is delegating to.
    pub fn throw(&self, exception: Ref<Exception>) -> Outcome {
        let is_delegating = self.delegate().is_some();
        if self.state() == FrameState::Created && exception.is_a(exc::StopIteration()) {
            // It never enters the body, so it does not become a `RuntimeError`.
            self.frame.clear();
            return Err(reraise(exception));
        }
        if !self.wake()? {
            return Err(reraise(exception));
        }
        let (frame, ins) = (&self.frame, self.frame.ins());
        if let Some(handled) = frame.handled.get() {
            set_implicit_context(&exception, handled);
        }
        if is_delegating {
            frame.registers().init(ins.a, exception.into());
            frame.ip.set(ins.target());
        } else {
            super::scheduler::defer(|| super::unwind::throw_into_resumed(exception));
        }
        Ok(Flow::PENDING)
    }

    /// The `close` method of generators and coroutines.
    pub fn close(&self) -> Outcome {
        if matches!(self.state(), FrameState::Created | FrameState::Finished) {
            self.frame.clear();
            return ready(());
        }
        let kind = self.frame.generator_kind();
        self.throw(Exception::new(exc::GeneratorExit(), &[])).after(move |result| match result {
            Ok(end) if end.is_exhausted() => Ok(Value::NONE),
            Ok(_) => Err(raise_new(exc::RuntimeError(), &[format!("{kind} ignored GeneratorExit").into()])),
            Err(raised) if raised.matches(exc::StopIteration()) => Ok(stop_value(&raised.take())),
            Err(raised) => raised.catch(exc::GeneratorExit()).map(|_| Value::NONE),
        })
    }

    #[inline(always)]
    pub fn state(&self) -> FrameState {
        self.frame.state()
    }

    /// What it is paused in a `yield from` or `await` of.
    pub fn delegate(&self) -> Option<Value> {
        let ins = (self.state() == FrameState::Suspended).then(|| self.frame.ins()).filter(|ins| ins.arg != 0)?;
        Some(self.frame.registers().get(ins.c).clone())
    }

    /// Whether closing it could run any code, a trace function's included.
    pub fn needs_closing(&self) -> bool {
        let is_guarded = || self.frame.routine().point(self.frame.ins()).is_some_and(|point| point.handler.is_some());
        self.state() == FrameState::Suspended
            && (is_guarded() || self.delegate().is_some() || self.frame.routine().traced)
    }
}
