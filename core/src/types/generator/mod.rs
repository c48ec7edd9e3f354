//! The Python faces of generators, coroutines and async generators. The payload is in `vm::generator`.

mod asynchronous;
mod awaitable;

pub use asynchronous::{AsyncYield, Hooks, hooks, request_next};
pub use awaitable::{NextOrDefault, awaitable_iterator, is_coroutine};

use crate::heap::Header;
use crate::prelude::*;
use crate::types::exception::{self, Exception, report_unraisable};
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::traceback::Traceback;
pub use crate::vm::Generator;
use crate::vm::{Code, Frame, FrameState};
use crate::warnings;

class! {
    Generator as Generator {
        name: "generator",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[COMMON, RESUMING, GENERATOR, CLASS_GETITEM],
        needs_finalizer: Some(needs_closing),
    }
}

class! {
    pub fn coroutine for Generator {
        name: "coroutine",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[COMMON, RESUMING, COROUTINE, CLASS_GETITEM],
        needs_finalizer: Some(|object| needs_closing(object) || is_in_state(object, FrameState::Created)),
    }
}

class! {
    pub fn async_generator for Generator {
        name: "async_generator",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[COMMON, asynchronous::METHODS, CLASS_GETITEM],
        needs_finalizer: Some(|object| is_in_state(object, FrameState::Suspended)),
    }
}

fixed_state!(pub fn origin_depth() -> Cell<u32> = Cell::new(0));

/// `cr_origin` for a coroutine that is being made.
#[cold]
pub fn origin() -> Value {
    let frames = super::frame::visible_frames().take(origin_depth().get() as usize);
    let places = frames.map(|frame| {
        let unit = &frame.code().unit;
        Tuple::new(&[crate::sources::full_name(unit).into(), frame.line().into(), unit.name.as_str().into()]).into()
    });
    Tuple::from_vec(places.collect()).into()
}

fn needs_closing(object: &Header) -> bool {
    object.downcast::<Generator>().is_some_and(|generator| generator.needs_closing())
}

fn is_in_state(object: &Header, state: FrameState) -> bool {
    object.downcast::<Generator>().is_some_and(|generator| generator.state() == state)
}

/// The exception that the arguments of `throw` or `athrow` describe.
fn thrown(method: &str, args: &[Value]) -> PyResult<Ref<Exception>> {
    let (first, value, traceback) = match args {
        [] => bail!(TypeError, "{method} expected at least 1 argument, got 0"),
        [_, _, _, _, ..] => bail!(TypeError, "{method} expected at most 3 arguments, got {}", args.len()),
        [first, rest @ ..] => (first, rest.first(), rest.get(1)),
    };
    if value.is_some() {
        let message =
            format!("the (type, exc, tb) signature of {method}() is deprecated, use the single-arg signature instead.");
        warnings::warn(exc::DeprecationWarning(), &message, 1)?;
    }
    let (value, traceback) = (value.filter(|it| !it.is_none()), traceback.filter(|it| !it.is_none()));
    if traceback.is_some_and(|traceback| !traceback.is_a::<Traceback>()) {
        bail!(TypeError, "throw() third argument must be a traceback object");
    }
    let made = match (exception::as_exception_class(first), value) {
        (Some(class), Some(value)) if value.is_instance_of(class) => value.clone(),
        (Some(class), _) => {
            let single = value.map_or(&[][..], std::slice::from_ref);
            let args = value.and_then(Value::downcast::<Tuple>).map_or(single, |tuple| tuple.items());
            // If the exception cannot be made, that failure is thrown instead.
            exception::instantiate(class, args).wait().unwrap_or_else(|raised| raised.take().into())
        }
        (None, Some(_)) if first.is_a::<Exception>() => {
            bail!(TypeError, "instance exception may not have a separate value")
        }
        (None, _) => first.clone(),
    };
    let Ok(exception) = made.into_ref::<Exception>() else {
        bail!(TypeError, "exceptions must be classes or instances deriving from BaseException, not {}", first.class());
    };
    if let Some(traceback) = traceback {
        exception.traceback.set(traceback.downcast().map(Obj::to_ref));
    }
    Ok(exception)
}

fn as_name(value: Option<&Value>, attribute: &str) -> PyResult<Ref<Str>> {
    let name = value.and_then(Value::downcast).map(Obj::to_ref);
    name.ok_or_else(|| error!(TypeError, "{attribute} must be set to a string object"))
}

#[methods(COMMON)]
impl Obj<Generator> {
    fn __repr__(&self) -> String {
        format!("<{} object {} at {:#x}>", self.class(), self.__qualname__(), heap::identity(&self.as_value()))
    }

    #[getter]
    fn __name__(&self) -> Ref<Str> {
        self.name.get().unwrap_or_else(|| self.frame.function().name())
    }

    #[setter]
    #[name("__name__")]
    fn assign_name(&self, name: Option<&Value>) -> PyResult<()> {
        as_name(name, "__name__").map(|name| self.name.set(Some(name)))
    }

    #[getter]
    fn __qualname__(&self) -> Ref<Str> {
        self.qualified_name.get().unwrap_or_else(|| self.frame.function().qualified_name())
    }

    #[setter]
    #[name("__qualname__")]
    fn assign_qualified_name(&self, name: Option<&Value>) -> PyResult<()> {
        as_name(name, "__qualname__").map(|name| self.qualified_name.set(Some(name)))
    }

    #[helper]
    fn unfinished_frame(&self) -> Option<Ref<Frame>> {
        (self.state() != FrameState::Finished).then(|| self.frame.clone())
    }

    /// Reports what goes wrong in finalising it.
    #[helper]
    fn finalizing(&self, heading: &'static str, outcome: Outcome) -> Outcome {
        let this = self.to_value();
        outcome.after(move |result| {
            if let Err(raised) = result {
                report_unraisable(raised.take(), heading, Some(&this));
            }
        })
    }

    #[helper]
    fn close_quietly(&self) -> Outcome {
        self.finalizing("Exception ignored while closing generator", self.close())
    }
}

struct Resuming;

#[methods(RESUMING)]
impl Resuming {
    /// Resumes it with a value, and returns what it yields next.
    fn send(this: &Obj<Generator>, value: Value) -> Outcome {
        ops::stop_if_exhausted(this.send(value))
    }

    /// Raises an exception where it is paused, and returns what it yields next.
    fn throw(this: &Obj<Generator>, exception: &[Value]) -> Outcome {
        ops::stop_if_exhausted(this.throw(thrown("throw", exception)?))
    }

    /// Raises GeneratorExit where it is paused.
    fn close(this: &Obj<Generator>) -> Outcome {
        this.close()
    }
}

struct PlainGenerator;

#[methods(GENERATOR)]
impl PlainGenerator {
    fn __iter__(this: Value) -> Value {
        this
    }

    fn __next__(this: &Obj<Generator>) -> Outcome {
        this.send(Value::NONE)
    }

    fn __del__(this: &Obj<Generator>) -> Outcome {
        this.close_quietly()
    }

    #[getter]
    fn gi_running(this: &Obj<Generator>) -> bool {
        this.state() == FrameState::Running
    }

    #[getter]
    fn gi_suspended(this: &Obj<Generator>) -> bool {
        this.state() == FrameState::Suspended
    }

    #[getter]
    fn gi_frame(this: &Obj<Generator>) -> Option<Ref<Frame>> {
        this.unfinished_frame()
    }

    #[getter]
    fn gi_code(this: &Obj<Generator>) -> Ref<Code> {
        this.frame.code().to_ref()
    }

    #[getter]
    fn gi_yieldfrom(this: &Obj<Generator>) -> Option<Value> {
        this.delegate()
    }
}

struct Coroutine;

#[methods(COROUTINE)]
impl Coroutine {
    fn __await__(this: Ref<Generator>) -> Value {
        awaitable::CoroutineWrapper(this).into_value()
    }

    fn __del__(this: &Obj<Generator>) -> Outcome {
        if this.state() != FrameState::Created {
            return this.close_quietly();
        }
        let message = format!("coroutine '{}' was never awaited", this.__qualname__());
        let warned = if this.extras.get().is_some() {
            let coroutine = this.to_value();
            crate::import::attribute("warnings", "_warn_unawaited_coroutine").then(|warn| call(&warn, &[coroutine]))
        } else {
            warnings::warn_about(&this.as_value(), exc::RuntimeWarning(), &message).and_then(ready)
        };
        this.finalizing("Exception ignored while finalizing coroutine", warned)
    }

    #[getter]
    fn cr_running(this: &Obj<Generator>) -> bool {
        this.state() == FrameState::Running
    }

    #[getter]
    fn cr_suspended(this: &Obj<Generator>) -> bool {
        this.state() == FrameState::Suspended
    }

    #[getter]
    fn cr_frame(this: &Obj<Generator>) -> Option<Ref<Frame>> {
        this.unfinished_frame()
    }

    #[getter]
    fn cr_code(this: &Obj<Generator>) -> Ref<Code> {
        this.frame.code().to_ref()
    }

    #[getter]
    fn cr_await(this: &Obj<Generator>) -> Option<Value> {
        this.delegate()
    }

    #[getter]
    fn cr_origin(this: &Obj<Generator>) -> Option<Value> {
        this.extras.get()
    }
}
