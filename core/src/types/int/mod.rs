//! `int`. Small ones are in the value itself; `BigInt` holds the others, and instances of subclasses.

use std::borrow::Cow;

use crate::prelude::*;

/// Exactly an `int` only if the number does not fit the box.
#[derive(Trace)]
pub struct BigInt(pub IBig);

class! { BigInt as BigInt { name: "int", flags: class_flags::SUBCLASSABLE | class_flags::MATCH_SELF } }

impl BigInt {
    /// For a number that does not fit the box.
    #[inline(never)]
    pub(crate) fn from_wide(number: i128) -> Value {
        BigInt(number.into()).into_value()
    }

    pub(crate) fn normalize(number: IBig) -> Value {
        i64::try_from(&number).ok().and_then(Value::small_int).unwrap_or_else(|| BigInt(number).into_value())
    }
}

/// The number in any instance of `int`, bools and subclasses included. `__index__` is not asked.
pub fn as_big_int(value: &Value) -> Option<Cow<'_, IBig>> {
    match value.downcast::<BigInt>() {
        Some(big) => Some(Cow::Borrowed(&big.0)),
        None => value.as_small_int().or(value.as_bool().map(i64::from)).map(|number| Cow::Owned(number.into())),
    }
}

pub fn hash(_number: &IBig) -> i64 {
    todo!("data")
}

state!(
    /// The limit that `sys.set_int_max_str_digits` sets. Zero is no limit.
    pub fn max_str_digits() -> Cell<u32> = Cell::new(4300)
);

pub fn binary(_op: BinaryOp, _left: &Value, _right: &Value) -> Outcome {
    todo!("data")
}
pub fn from_f64(_number: f64) -> PyResult {
    todo!("data")
}
pub fn magnitude_digits(_number: &IBig, _radix: u8) -> PyResult<String> {
    todo!("data")
}
pub fn is_negative(_number: &IBig) -> bool {
    todo!("data")
}
