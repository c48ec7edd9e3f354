//! Taking any object as an integer or a float.

use super::try_slot;
use crate::prelude::*;
use crate::types::{float, int};

pub fn has_index(value: &Value) -> bool {
    value.as_small_int().is_some() || value.class().has_slot(Slot::Index)
}

/// `operator.index`: the result is exactly an `int`.
pub fn index(value: &Value) -> PyResult {
    if value.as_small_int().is_some() || value.exact::<BigInt>().is_some() {
        return Ok(value.clone());
    }
    Ok(to_big_int(value)?.into())
}

pub fn to_big_int(value: &Value) -> PyResult<IBig> {
    if let Some(number) = int::as_big_int(value) {
        return Ok(number.into_owned());
    }
    let Some(outcome) = try_slot(Slot::Index, &lend([value])) else {
        bail!(TypeError, "'{}' object cannot be interpreted as an integer", value.class());
    };
    let result = outcome.wait()?;
    match int::as_big_int(&result) {
        Some(number) => Ok(number.into_owned()),
        None => bail!(TypeError, "__index__ returned non-int (type {})", result.class()),
    }
}

/// As 64-bit CPython's `Py_ssize_t`, on wasm too.
#[inline]
pub fn to_i64(value: &Value) -> PyResult<i64> {
    value.as_small_int().map_or_else(|| boxed_to_i64(value), Ok)
}

fn boxed_to_i64(value: &Value) -> PyResult<i64> {
    i64::try_from(to_big_int(value)?).map_err(|_| error!(OverflowError, "Python int too large to convert to C ssize_t"))
}

/// As [`to_i64`], but a larger number becomes the nearest that fits.
pub fn to_clamped_i64(value: &Value) -> PyResult<i64> {
    if let Some(number) = value.as_small_int() {
        return Ok(number);
    }
    let number = to_big_int(value)?;
    Ok(i64::try_from(&number).unwrap_or(if number < IBig::ZERO { i64::MIN } else { i64::MAX }))
}

/// A float, or what has `__float__` or `__index__`. Text is not parsed.
#[inline]
pub fn to_f64(value: &Value) -> PyResult<f64> {
    super::quick::real(value).map_or_else(|| float::from_object(value), Ok)
}
