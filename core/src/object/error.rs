//! Raising and catching. The exception in flight is kept in the runtime, so that a result is one word.

use crate::prelude::*;
use crate::types::exception::{self, Exception};

pub type PyResult<T = Value> = Result<T, Raised>;

/// Proof that an exception is in flight. Pass it on, or end the flight with `take`, `catch` or `discard`.
/// There is one exception in flight: `take` it before running code that may raise another.
#[must_use]
#[derive(Debug)]
pub struct Raised(());

impl Raised {
    /// For an exception that is in flight already.
    pub(crate) fn in_flight() -> Raised {
        Raised(())
    }

    pub fn take(self) -> Ref<Exception> {
        let lost = || Exception::new(exc::SystemError(), &["error return without exception set".into()]);
        runtime::rt().exception.take().unwrap_or_else(lost)
    }

    pub fn matches(&self, class: &Class) -> bool {
        runtime::rt().exception.get().is_some_and(|exception| exception.class().is_subclass_of(class))
    }

    /// As an `except` clause: gives the exception if it is of this class, and else lets it fly on.
    pub fn catch(self, class: &Class) -> PyResult<Ref<Exception>> {
        if self.matches(class) { Ok(self.take()) } else { Err(self) }
    }

    pub fn discard(self) {
        runtime::rt().exception.set(None);
    }
}

/// Raises an exception. The one being handled, if any, becomes its `__context__`.
#[inline(never)]
pub fn raise(exception: Ref<Exception>) -> Raised {
    if let Some(handled) = crate::vm::handled_exception() {
        exception::set_implicit_context(&exception, handled);
    }
    reraise(exception)
}

/// Puts an exception that was taken back in flight, unchanged.
pub fn reraise(exception: Ref<Exception>) -> Raised {
    runtime::rt().exception.set(Some(exception));
    Raised(())
}

/// Raises a new instance of a built-in exception class, with these `args`. Its `__init__` is not run.
#[cold]
#[inline(never)]
pub fn raise_new(class: &Class, args: &[Value]) -> Raised {
    raise(Exception::new(class, args))
}

#[cold]
#[inline(never)]
pub fn raise_message(class: fn() -> &'static Class, message: std::fmt::Arguments) -> Raised {
    raise_new(class(), &[std::fmt::format(message).into()])
}
