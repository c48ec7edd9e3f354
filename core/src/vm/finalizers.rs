//! Runs the `__del__` methods and weak reference callbacks that releases have queued.

use crate::heap::{Finalizer, take_finalizers};
use crate::prelude::*;
use crate::types::exception::report_unraisable;

/// Runs all that are waiting. Their errors are reported, not raised.
pub fn run_finalizers() -> Outcome {
    let mut waiting = take_finalizers();
    if waiting.is_empty() {
        return ready(());
    }
    waiting.reverse();
    spawn(async move {
        while let Some(finalizer) = waiting.pop() {
            let (heading, culprit, outcome) = match &finalizer {
                Finalizer::Delete(object) => {
                    let method = object.class().slot(Slot::Del);
                    let outcome = method.as_ref().map_or(ready(()), |method| ops::call_slot(method, &lend([object])));
                    ("Exception ignored while calling deallocator", method, outcome)
                }
                Finalizer::Callback { callback, reference } => {
                    let outcome = call(callback, &lend([reference]));
                    ("Exception ignored while calling weakref callback", Some(callback.clone()), outcome)
                }
            };
            if let Err(raised) = outcome.settled().await {
                report_unraisable(raised.take(), heading, culprit.as_ref());
            }
            // What the object held is finalised before its siblings, as in CPython.
            drop(finalizer);
            waiting.extend(take_finalizers().into_iter().rev());
        }
        ready(())
    })
}
