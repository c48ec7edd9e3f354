//! What can be awaited, and the iterators that stand in for an awaitable.

use vivarium_compiler::code::flags;

use super::{Generator, Resuming};
use crate::prelude::*;
use crate::types::exception::stop_iteration;

/// A coroutine, or a generator that `types.coroutine` has marked.
pub fn is_coroutine(value: &Value) -> bool {
    value.downcast::<Generator>().is_some_and(|it| it.frame.code().has(flags::COROUTINE | flags::ITERABLE_COROUTINE))
}

/// What `await value` delegates to.
pub fn awaitable_iterator(value: &Value) -> Outcome {
    if is_coroutine(value) {
        return ready(value);
    }
    let Some(outcome) = ops::try_slot(Slot::Await, &lend([value])) else {
        bail!(TypeError, "'{}' object can't be awaited", value.class());
    };
    outcome.then(|iterator| {
        if is_coroutine(&iterator) {
            bail!(TypeError, "__await__() returned a coroutine");
        } else if !iterator.class().has_slot(Slot::Next) {
            bail!(TypeError, "__await__() returned non-iterator of type '{}'", iterator.class());
        }
        Ok(iterator)
    })
}

#[derive(Trace)]
pub struct CoroutineWrapper(pub Ref<Generator>);

class! { CoroutineWrapper { name: "coroutine_wrapper", doc: "Iterates over a coroutine.", methods: &[WRAPPER] } }

#[methods(WRAPPER)]
impl Obj<CoroutineWrapper> {
    fn __iter__(this: Value) -> Value {
        this
    }

    fn __next__(&self) -> Outcome {
        self.0.send(Value::NONE)
    }

    /// Resumes the coroutine with a value.
    fn send(&self, value: Value) -> Outcome {
        Resuming::send(&self.0, value)
    }

    /// Raises an exception where the coroutine is paused.
    fn throw(&self, exception: &[Value]) -> Outcome {
        Resuming::throw(&self.0, exception)
    }

    /// Raises GeneratorExit where the coroutine is paused.
    fn close(&self) -> Outcome {
        self.0.close()
    }
}

/// What `anext(iterator, default)` gives.
#[derive(Trace)]
pub struct NextOrDefault {
    /// Becomes its own iterator on first use.
    awaitable: Var,
    is_started: Cell<bool>,
    default: Value,
}

class! { NextOrDefault { name: "anext_awaitable", methods: &[NEXT_OR_DEFAULT] } }

impl NextOrDefault {
    pub fn wrap(awaitable: Value, default: Value) -> Value {
        NextOrDefault { awaitable: Var::new(awaitable), is_started: Cell::new(false), default }.into_value()
    }
}

#[methods(NEXT_OR_DEFAULT)]
impl Obj<NextOrDefault> {
    /// Calls a method of the awaitable's iterator.
    #[helper]
    fn forward(&self, method: &'static Obj<Str>, args: &[Value]) -> Outcome {
        let (this, args) = (self.to_ref(), args.to_vec());
        spawn(async move {
            if !this.is_started.get() {
                let iterator = awaitable_iterator(&this.awaitable.get())?.await?;
                this.awaitable.set(match iterator.into_ref() {
                    Ok(coroutine) => CoroutineWrapper(coroutine).into_value(),
                    Err(iterator) => iterator,
                });
                this.is_started.set(true);
            }
            call_method(&this.awaitable.get(), method, &args).settled().await.map_or_else(
                |raised| {
                    raised.catch(exc::StopAsyncIteration()).and_then(|_| Err(stop_iteration(this.default.clone())))
                },
                ready,
            )
        })
    }

    fn __await__(this: Value) -> Value {
        this
    }

    fn __iter__(this: Value) -> Value {
        this
    }

    fn __next__(&self) -> Outcome {
        self.forward(name!("__next__"), &[])
    }

    /// Resumes the awaitable with a value.
    fn send(&self, value: Value) -> Outcome {
        self.forward(name!("send"), &[value])
    }

    /// Raises an exception where the awaitable is paused.
    fn throw(&self, exception: &[Value]) -> Outcome {
        self.forward(name!("throw"), exception)
    }

    /// Raises GeneratorExit where the awaitable is paused.
    fn close(&self) -> Outcome {
        self.forward(name!("close"), &[])
    }
}
