//! Truth testing.

use super::{call_own_slot, call_slot, len, quick};
use crate::prelude::*;

/// `bool(value)`: the result is `True` or `False`.
pub fn truth(value: &Value) -> Outcome {
    if let Some(truth) = quick::truth(value) {
        return ready(truth);
    }
    let has_items = |length: Value| length.as_small_int() != Some(0);
    match value.class().slot(Slot::Bool) {
        Some(method) if method.is_none() => bail!(TypeError, "'{}' cannot be interpreted as a boolean", value.class()),
        Some(method) => call_slot(&method, &lend([value])).then(|result| match result.as_bool() {
            Some(truth) => Ok(truth),
            None => bail!(TypeError, "__bool__ should return bool, returned {}", result.class()),
        }),
        None if value.class().builtin_slot(Slot::Len).is_some() => {
            call_own_slot(Slot::Len, &lend([value])).then(has_items)
        }
        None if value.class().has_slot(Slot::Len) => len(value).then(has_items),
        None => ready(true),
    }
}

/// [`truth`], finished at once.
#[inline]
pub fn is_true(value: &Value) -> PyResult<bool> {
    match value.as_bool() {
        Some(truth) => Ok(truth),
        None => Ok(truth(value).wait()?.as_bool() == Some(true)),
    }
}
