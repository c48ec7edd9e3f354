//! `hash()`, with 64-bit CPython's results for numbers and tuples.

use super::{call_slot, enabled_slot};
use crate::prelude::*;
use crate::types::instance::Instance;

#[inline(always)]
pub fn hash_small_int(number: i64) -> i64 {
    if number == -1 { -2 } else { number }
}

/// `object.__hash__`.
pub fn hash_identity(value: &Value) -> i64 {
    heap::identity(value).rotate_right(4) as i64
}

#[inline(always)]
pub fn hash(value: &Value) -> PyResult<i64> {
    match super::quick::atom_hash(value) {
        Some(hash) => Ok(hash),
        None => hash_object(value),
    }
}

#[inline(never)]
fn hash_object(value: &Value) -> PyResult<i64> {
    if let Some(tuple) =
        value.downcast::<Tuple>().filter(|it| it.is_exact() || it.class().shares_slot(Tuple::class(), Slot::Hash))
    {
        return tuple.plain_hash().map_or_else(|| tuple.hash(), Ok);
    } else if let Some(number) = value.as_float() {
        return Ok(crate::types::float::hash(number));
    } else if value.class().shares_slot(Instance::class(), Slot::Hash) {
        return Ok(hash_identity(value));
    }
    let result = call_hash(value).wait()?;
    hash_from_result(&result)
}

fn call_hash(value: &Value) -> Outcome {
    match enabled_slot(value, Slot::Hash) {
        Some(method) => call_slot(&method, &lend([value])),
        None => bail!(TypeError, "unhashable type: '{}'", value.class()),
    }
}

fn hash_from_result(result: &Value) -> PyResult<i64> {
    let Some(number) = crate::types::int::as_big_int(result) else {
        bail!(TypeError, "__hash__ method should return an integer");
    };
    Ok(i64::try_from(&*number).map_or_else(|_| crate::types::int::hash(&number), hash_small_int))
}

/// [`hash`] as a flow, which is slower but has no use for the native stack.
pub fn hash_flow(value: &Value) -> Outcome {
    call_hash(value).then(|result| hash_from_result(&result))
}
