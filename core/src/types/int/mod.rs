//! `int`. Small ones are in the value itself; `BigInt` holds the others, and instances of subclasses.

mod arithmetic;
pub mod huge;
mod linear;
mod methods;
mod text;

use std::borrow::Cow;

pub use arithmetic::{
    as_i128, binary, divide_nearest, floor_div_mod, floor_div_mod_at_once, in_machine_words, multiply, on_low_bits,
    power, power_mod, reserve_bits, true_divide,
};
use dashu_int::ops::BitTest;
use dashu_int::{Sign, UBig, Word};
pub use text::{NumericText, magnitude_digits, max_str_digits, without_underscores};

use super::float;
use crate::format::decimal::decompose;
use crate::prelude::*;

/// Exactly an `int` only if the number does not fit the box.
#[derive(Trace)]
pub struct BigInt(pub IBig);

class! {
    BigInt as BigInt {
        name: "int",
        doc: "A whole number of any size. int(x) converts a number, and int(text, base) reads digits.",
        flags: class_flags::SUBCLASSABLE | class_flags::MATCH_SELF,
        methods: &[methods::METHODS, methods::OPERATORS, methods::COMPARISONS],
    }
}

impl BigInt {
    /// For a number that does not fit the box.
    #[inline(never)]
    pub(crate) fn from_wide(number: i128) -> Value {
        if let Ok(number) = i64::try_from(number) {
            return BigInt(number.into()).into_value();
        }
        // `IBig::from` goes byte by byte.
        let word = |nth: usize| (number.unsigned_abs() >> (nth as u32 * Word::BITS)) as Word;
        let words: [Word; size_of::<i128>() / size_of::<Word>()] = std::array::from_fn(word);
        BigInt(IBig::from_sign_words(Sign::from(number < 0), &words)).into_value()
    }

    pub(crate) fn normalize(number: IBig) -> Value {
        let is_short = size_of_val(number.as_sign_words().1) <= size_of::<i64>();
        match is_short.then(|| Value::small_int(i64::try_from(&number).ok()?)).flatten() {
            Some(small) => small,
            None => BigInt(number).into_value(),
        }
    }
}

/// The number in any instance of `int`, bools and subclasses included. `__index__` is not asked.
pub fn as_big_int(value: &Value) -> Option<Cow<'_, IBig>> {
    match value.downcast::<BigInt>() {
        Some(big) => Some(Cow::Borrowed(&big.0)),
        None => value.as_small_int().or(value.as_bool().map(i64::from)).map(|number| Cow::Owned(number.into())),
    }
}

/// Whether it is an instance of `int` or of a subclass.
#[inline]
pub fn is_int(value: &Value) -> bool {
    value.as_small_int().is_some() || value.as_bool().is_some() || value.is_a::<BigInt>()
}

pub fn is_negative(number: &IBig) -> bool {
    number.sign() == Sign::Negative
}

pub fn magnitude(number: &IBig) -> Cow<'_, UBig> {
    number.as_ubig().map_or_else(|| Cow::Owned(number.clone().into_parts().1), Cow::Borrowed)
}

pub fn bit_length(number: &IBig) -> usize {
    let words = number.as_sign_words().1;
    words.last().map_or(0, |top| (words.len() - 1) * 8 * size_of_val(top) + top.bit_len())
}

/// Numbers hash to their remainder by this prime, so that equal ones of any type hash alike.
pub const HASH_MODULUS: u64 = (1 << 61) - 1;

pub fn hash(number: &IBig) -> i64 {
    let remainder = (&*magnitude(number) % HASH_MODULUS) as i64;
    ops::hash_small_int(if is_negative(number) { -remainder } else { remainder })
}

/// The nearest float, which may be infinite.
pub fn nearest_f64(number: &IBig) -> f64 {
    let excess = bit_length(number).saturating_sub(64);
    let magnitude = magnitude(number);
    let inexact = magnitude.trailing_zeros().is_some_and(|zeros| zeros < excess);
    let top = u64::try_from(&*magnitude >> excess).unwrap_or(0) | u64::from(inexact);
    let nearest = float::compose(top, excess as i64);
    if is_negative(number) { -nearest } else { nearest }
}

pub fn to_f64(number: &IBig) -> PyResult<f64> {
    let nearest = i64::try_from(number).map_or_else(|_| nearest_f64(number), |number| number as f64);
    if nearest.is_finite() { Ok(nearest) } else { bail!(OverflowError, "int too large to convert to float") }
}

/// Rounds towards zero.
#[inline]
pub fn from_f64(number: f64) -> PyResult {
    if number.abs() < 9e18 { Ok((number as i64).into()) } else { from_large_f64(number) }
}

fn from_large_f64(number: f64) -> PyResult {
    if number.is_nan() {
        bail!(ValueError, "cannot convert float NaN to integer");
    } else if number.is_infinite() {
        bail!(OverflowError, "cannot convert float infinity to integer");
    }
    let (mantissa, exponent) = decompose(number);
    Ok((IBig::from(if number < 0.0 { -(mantissa as i64) } else { mantissa as i64 }) << exponent as usize).into())
}

/// `int(value)`.
pub fn convert(value: &Value) -> Outcome {
    if value.as_small_int().is_some() || value.exact::<BigInt>().is_some() {
        return ready(value);
    } else if let Some(number) = value.as_float() {
        return ready(from_f64(number)?);
    } else if let Some(outcome) = ops::try_slot(Slot::Int, &lend([value])) {
        return outcome.then(|result| {
            if !is_int(&result) {
                bail!(TypeError, "__int__ returned non-int (type {})", result.class());
            } else if !result.class().is(BigInt::class()) {
                warn_of_subclass("__int__", "int", &result)?;
            }
            ops::index(&result)
        });
    } else if ops::has_index(value) {
        return ready(ops::index(value)?);
    }
    let Some(text) = NumericText::of(value)? else {
        let class = value.class();
        bail!(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '{class}'");
    };
    ready(text.parse_int(10)?)
}

/// For a conversion method that gave an instance of a subclass of what it should.
#[cold]
pub fn warn_of_subclass(method: &str, wanted: &str, result: &Value) -> PyResult<()> {
    let message = format!(
        "{method} returned non-{wanted} (type {}).  The ability to return an instance of a strict subclass of \
         {wanted} is deprecated, and may be removed in a future version of Python.",
        result.class()
    );
    crate::warnings::warn(exc::DeprecationWarning(), &message, 1)
}
