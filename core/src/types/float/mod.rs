//! `float`. Floats are in the value itself; `Float` is the payload of instances of subclasses only.

pub mod elementary;
pub mod extended;
mod hex;
mod methods;

use std::cmp::Ordering;

use super::complex::Complex;
use super::int::{self, HASH_MODULUS, NumericText};
use crate::format::decimal::{self, decompose};
use crate::ops::quick;
use crate::prelude::*;

#[derive(Trace)]
pub struct Float(pub f64);

class! {
    Float {
        name: "float",
        doc: "A binary floating-point number. float(x) converts a number or reads a string.",
        flags: class_flags::SUBCLASSABLE | class_flags::MATCH_SELF,
        methods: &[methods::METHODS, methods::OPERATORS, methods::COMPARISONS],
    }
}

/// The number in any instance of `float`.
#[inline]
pub fn as_f64(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| value.downcast::<Float>().map(|float| float.0))
}

/// A float or an int as an operand of float arithmetic.
#[inline]
pub fn operand(value: &Value) -> PyResult<Option<f64>> {
    match quick::real(value).or_else(|| as_f64(value)) {
        None => int::as_big_int(value).map(|number| int::to_f64(&number)).transpose(),
        number => Ok(number),
    }
}

pub fn hash(number: f64) -> i64 {
    let magnitude = if number.is_finite() {
        // 2**61 is 1 by the modulus, so scaling is a rotation of 61 bits.
        let (mantissa, exponent) = decompose(number);
        let turn = exponent.rem_euclid(61);
        (mantissa << turn & HASH_MODULUS | mantissa >> (61 - turn)) as i64
    } else if number.is_nan() {
        return ops::hash_identity(&number.into());
    } else {
        314_159
    };
    ops::hash_small_int(if number < 0.0 { -magnitude } else { magnitude })
}

/// A subclass's number, or the result of `__float__` or `__index__`.
pub fn from_object(value: &Value) -> PyResult<f64> {
    if let Some(number) = as_f64(value) {
        return Ok(number);
    }
    match by_special_method(value) {
        Some(outcome) => Ok(outcome.wait()?.as_float().unwrap_or_default()),
        None => bail!(TypeError, "must be real number, not {}", value.class()),
    }
}

/// The result is exactly a float.
fn by_special_method(value: &Value) -> Option<Outcome> {
    let Some(outcome) = ops::try_slot(Slot::Float, &lend([value])) else {
        return ops::has_index(value).then(|| ready(int::to_f64(&ops::to_big_int(value)?)?));
    };
    let class = value.class().to_ref();
    Some(outcome.then(move |result| {
        let Some(number) = as_f64(&result) else {
            bail!(TypeError, "{class}.__float__ returned non-float (type {})", result.class());
        };
        if result.is_heap() {
            int::warn_of_subclass(&format!("{class}.__float__"), "float", &result)?;
        }
        Ok(number)
    }))
}

/// `float(value)`.
pub fn convert(value: &Value) -> Outcome {
    if let Some(number) = quick::real(value) {
        return ready(number);
    } else if value.is(&name!("inf").as_value()) {
        // The usual way to write infinity, and so often in a loop.
        return ready(f64::INFINITY);
    } else if let Some(outcome) = by_special_method(value) {
        return outcome;
    }
    let Some(text) = NumericText::of(value)? else {
        bail!(TypeError, "float() argument must be a string or a real number, not '{}'", value.class());
    };
    match int::without_underscores(text.trimmed(), u8::is_ascii_digit).and_then(|text| text.parse::<f64>().ok()) {
        Some(number) => ready(number),
        None => bail!(ValueError, "could not convert string to float: {}", ops::repr_now(value)?),
    }
}

/// The float nearest to `bits * 2**exponent`, with ties to even.
pub fn compose(bits: u64, exponent: i64) -> f64 {
    let dropped = (11 - i64::from(bits.leading_zeros())).max(-1074 - exponent).clamp(0, 100);
    let wide = u128::from(bits);
    let kept = if dropped == 0 { wide } else { (wide + (1 << (dropped - 1)) - 1 + (wide >> dropped & 1)) >> dropped };
    libm::scalbn(kept as u64 as f64, (exponent + dropped).clamp(-5000, 5000) as i32)
}

/// A finite number as a fraction in lowest terms.
fn integer_ratio(number: f64) -> (IBig, IBig) {
    let (mantissa, exponent) = decompose(number);
    if mantissa == 0 {
        return (IBig::ZERO, IBig::ONE);
    }
    let (odd, exponent) = ((mantissa >> mantissa.trailing_zeros()) as i64, exponent + mantissa.trailing_zeros() as i32);
    let numerator = IBig::from(if number < 0.0 { -odd } else { odd });
    (&numerator << exponent.max(0) as usize, &IBig::ONE << (-exponent).max(0) as usize)
}

/// Exactly, however large the int.
pub fn compare_with_int(number: f64, int: &IBig) -> Option<Ordering> {
    if !number.is_finite() {
        return number.partial_cmp(&0.0);
    }
    match number.partial_cmp(&int::nearest_f64(int))? {
        Ordering::Equal => Some(integer_ratio(number).0.cmp(int)),
        unequal => Some(unequal),
    }
}

/// Python's `//` and `%`, for a divisor that is not zero.
fn floor_div_mod(left: f64, right: f64) -> (f64, f64) {
    let mut remainder = libm::fmod(left, right);
    let mut quotient = (left - remainder) / right;
    if remainder == 0.0 {
        remainder = 0f64.copysign(right);
    } else if (right < 0.0) != (remainder < 0.0) {
        (remainder, quotient) = (remainder + right, quotient - 1.0);
    }
    let floor = quotient.floor();
    match quotient == 0.0 {
        true => (0f64.copysign(left / right), remainder),
        false => (if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder),
    }
}

/// The result is complex for a fractional power of a negative number.
pub fn power(base: f64, exponent: f64) -> PyResult {
    let result = elementary::pow(base, exponent);
    if result.is_finite() || !base.is_finite() || !exponent.is_finite() {
        Ok(result.into())
    } else if base == 0.0 {
        bail!(ZeroDivisionError, "zero to a negative power")
    } else if result.is_nan() {
        Ok(Complex::new(base, 0.0).power(Complex::new(exponent, 0.0))?.into_value())
    } else {
        Err(crate::object::raise_new(exc::OverflowError(), &[34.into(), "Numerical result out of range".into()]))
    }
}

/// `float`'s own operator. It gives `NotImplemented` unless both operands are floats or ints.
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let (Some(left), Some(right)) = (operand(left)?, operand(right)?) else { return ready(Value::NOT_IMPLEMENTED) };
    use BinaryOp::*;
    ready(match op {
        TrueDivide | FloorDivide | Remainder if right == 0.0 => bail!(ZeroDivisionError, "division by zero"),
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        TrueDivide => left / right,
        FloorDivide => floor_div_mod(left, right).0,
        Remainder => floor_div_mod(left, right).1,
        Power => return ready(power(left, right)?),
        _ => return ready(Value::NOT_IMPLEMENTED),
    })
}

/// `round(number, places)`: the exact decimal value is rounded, with ties to even.
pub fn round(number: f64, places: Option<&Value>) -> PyResult {
    let Some(places) = places else { return int::from_f64(number.round_ties_even()) };
    let places = ops::to_clamped_i64(places)?.max(-309);
    if !number.is_finite() || places > 323 {
        return Ok(number.into());
    }
    let scaled = usize::try_from(places).ok().and_then(|places| decimal::scaled(number, places));
    let rounded = match scaled.filter(|scaled| scaled >> 53 == 0) {
        Some(scaled) => scaled as f64 / decimal::POWERS_OF_TEN[places as usize] as f64,
        None => {
            let ((numerator, denominator), unit) =
                (integer_ratio(number), int::power(&10.into(), &places.abs().into())?);
            if places < 0 {
                int::nearest_f64(&(&int::divide_nearest(&numerator, &(&denominator * &unit))? * &unit))
            } else {
                int::true_divide(&int::divide_nearest(&(&numerator * &unit), &denominator)?, &unit)
            }
        }
    };
    if rounded.is_infinite() {
        bail!(OverflowError, "rounded value too large to represent");
    }
    Ok(rounded.copysign(number).into())
}

/// The length of a vector, nearly always correctly rounded.
#[inline(always)]
pub fn norm(coordinates: &[f64]) -> f64 {
    use extended::Extended;
    let largest: f64 = coordinates.iter().fold(0.0, |largest, it| if it.abs() > largest { it.abs() } else { largest });
    if largest.is_finite() && coordinates.iter().any(|coordinate| coordinate.is_nan()) {
        return f64::NAN;
    } else if largest.is_infinite() || largest == 0.0 {
        return largest;
    }
    // A power of two keeps the squares in range, and loses nothing.
    let scale = match largest {
        1e100.. => f64::from_bits((1023 - 600) << 52),
        ..1e-100 => f64::from_bits((1023 + 700) << 52),
        _ => 1.0,
    };
    let square = |number: f64| Extended::product(number, number);
    let sum = coordinates.iter().fold(Extended::default(), |sum, coordinate| sum.plus(square(coordinate * scale)));
    let root = sum.high.sqrt();
    let length = root + sum.plus(square(root).negated()).high / (2.0 * root);
    if scale == 1.0 { length } else { length / scale }
}
