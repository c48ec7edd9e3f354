//! The built-in functions that look at the calling frame, and those for asynchronous iteration.

use crate::prelude::*;
use crate::types::frame::{self, Frame};
use crate::types::generator::NextOrDefault;
use crate::vm::current_frame;

fn caller() -> PyResult<&'static Obj<Frame>> {
    current_frame().ok_or_else(|| error!(SystemError, "frame does not exist"))
}

struct Functions;

#[functions]
impl Functions {
    /// Returns the dictionary of the current module's variables.
    fn globals() -> PyResult {
        Ok(caller()?.globals().into())
    }

    /// Returns the current scope's variables. In a function, this is a copy.
    fn locals() -> PyResult {
        frame::locals(caller()?)
    }

    /// Returns an asynchronous iterator over an asynchronous iterable.
    fn aiter(async_iterable: &Value) -> Outcome {
        let Some(outcome) = ops::try_slot(Slot::AsyncIter, &lend([async_iterable])) else {
            bail!(TypeError, "'{}' object is not an async iterable", async_iterable.class());
        };
        outcome.then(|iterator| {
            if !iterator.class().has_slot(Slot::AsyncNext) {
                bail!(TypeError, "aiter() returned not an async iterator of type '{}'", iterator.class());
            }
            Ok(iterator)
        })
    }

    /// Returns an awaitable for the next item of an asynchronous iterator, or for the default at its end.
    fn anext(async_iterator: &Value, default: Option<Value>) -> Outcome {
        let Some(outcome) = ops::try_slot(Slot::AsyncNext, &lend([async_iterator])) else {
            bail!(TypeError, "'{}' object is not an async iterator", async_iterator.class());
        };
        match default {
            Some(default) => outcome.then(|awaitable| NextOrDefault::wrap(awaitable, default)),
            None => outcome,
        }
    }
}
