//! Arithmetic on ints: in 64 bits where that will do, then in 128, and only then on big integers.

use dashu_int::ops::DivRem;
use dashu_int::{Sign, UBig, Word};

use super::{as_big_int, bit_length, huge, is_negative, magnitude, to_f64};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::float;

#[inline(always)]
pub fn as_i128(value: &Value) -> Option<i128> {
    if let Some(number) = value.as_small_int() {
        return Some(number.into());
    }
    let (sign, words) = value.downcast::<BigInt>()?.0.as_sign_words();
    if size_of_val(words) > size_of::<i128>() {
        return None;
    }
    let magnitude = words.iter().rev().fold(0, |high: u128, &word| high << Word::BITS | u128::from(word));
    i128::try_from(magnitude).ok().map(|magnitude| if sign == Sign::Negative { -magnitude } else { magnitude })
}

#[inline(always)]
pub fn in_machine_words(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    let narrow = || i64::try_from(left).ok().zip(i64::try_from(right).ok());
    let width = |number: i128| 128 - number.unsigned_abs().leading_zeros();
    match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Subtract => left.checked_sub(right),
        BinaryOp::Multiply => match width(left) + width(right) {
            ..64 => Some((left as i64 * right as i64).into()),
            bits => (bits < 128).then(|| left.wrapping_mul(right)),
        },
        BinaryOp::Remainder if right > 0 && right & (right - 1) == 0 => Some(left & (right - 1)),
        BinaryOp::FloorDivide | BinaryOp::Remainder if right > 0 => {
            let pick = |(quotient, remainder)| if op == BinaryOp::Remainder { remainder } else { quotient };
            Some(pick(match narrow().map(|(left, right)| quick::floor_div_mod(left, right)) {
                Some((quotient, remainder)) => (quotient.into(), remainder.into()),
                None => {
                    let quotient = left.div_euclid(right);
                    (quotient, left.wrapping_sub(quotient.wrapping_mul(right)))
                }
            }))
        }
        BinaryOp::Power if (0..128).contains(&right) => match i64::try_from(left).ok()? {
            base if width(left) * right as u32 <= 63 => Some(base.pow(right as u32).into()),
            2 if right < 127 => Some(1 << right),
            _ => (width(left) * (right as u32) < 128).then(|| left.pow(right as u32)),
        },
        BinaryOp::LeftShift if (0..128).contains(&right) => (width(left) + (right as u32) < 128).then(|| left << right),
        BinaryOp::RightShift if right >= 0 => Some(left >> right.min(127)),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        _ => None,
    }
}

/// The result's lowest 128 bits, from those of `left`, and whether they are all of it.
#[inline(always)]
pub fn on_low_bits(op: BinaryOp, left: i128, right: i128) -> Option<(i128, bool)> {
    Some(match op {
        BinaryOp::Add => (left.wrapping_add(right), false),
        BinaryOp::Multiply => (left.wrapping_mul(right), false),
        BinaryOp::And if right >= 0 => (left & right, true),
        BinaryOp::Remainder if right > 0 && right & (right - 1) == 0 => (left & (right - 1), true),
        _ => return None,
    })
}

/// `int`'s own operator. It gives `NotImplemented` unless both operands are instances of `int`.
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let unboxed = |value: &Value| as_i128(value).or(value.as_bool().map(i128::from));
    if let Some(left) = unboxed(left)
        && let Some(right) = unboxed(right)
        && let Some(result) = in_machine_words(op, left, right)
    {
        return ready(result);
    }
    match (as_big_int(left), as_big_int(right)) {
        (Some(left), Some(right)) => ready(on_big_ints(op, &left, &right)?),
        _ => ready(Value::NOT_IMPLEMENTED),
    }
}

/// Call before making a number this long. Gives the length.
pub fn reserve_bits(bits: u64) -> PyResult<usize> {
    // Multiplication needs scratch space, and a count of bits must fit in 32 bits.
    heap::reserve(if bits >> 32 == 0 { bits / 4 } else { u64::MAX })?;
    Ok(bits as usize)
}

#[inline(never)]
fn on_big_ints(op: BinaryOp, left: &IBig, right: &IBig) -> PyResult {
    use BinaryOp::*;
    if let Some(result) = super::linear::operate(op, left, right) {
        return Ok(result.into());
    }
    Ok(Value::from(match op {
        FloorDivide | Remainder | TrueDivide if right.is_zero() => bail!(ZeroDivisionError, "division by zero"),
        LeftShift | RightShift if is_negative(right) => bail!(ValueError, "negative shift count"),
        Add => left + right,
        Subtract => left - right,
        Multiply => multiply(left, right)?,
        TrueDivide => {
            let quotient = true_divide(left, right);
            if quotient.is_infinite() {
                bail!(OverflowError, "integer division result too large for a float");
            }
            return Ok(quotient.into());
        }
        FloorDivide => floor_div_mod(left, right)?.0,
        Remainder => floor_mod(left, right)?,
        Power if is_negative(right) => return float::power(to_f64(left)?, to_f64(right)?),
        Power => power(left, right)?,
        LeftShift if left.is_zero() => IBig::ZERO,
        LeftShift if bit_length(right) > 66 => bail!(OverflowError, "too many digits in integer"),
        LeftShift => left << reserve_bits(u64::try_from(right).unwrap_or(u64::MAX))?,
        RightShift => left >> usize::try_from(right).unwrap_or(usize::MAX).min(bit_length(left)),
        And => left & right,
        Or => left | right,
        Xor => left ^ right,
        MatrixMultiply => return Ok(Value::NOT_IMPLEMENTED),
    }))
}

pub fn multiply(left: &IBig, right: &IBig) -> PyResult<IBig> {
    if is_short(left) && is_short(right) {
        return Ok(left * right);
    }
    reserve_bits(bit_length(left) as u64 + bit_length(right) as u64)?;
    Ok(IBig::from_parts(left.sign() * right.sign(), huge::multiply(&magnitude(left), &magnitude(right))?))
}

/// Whether any operation on it is over at once.
fn is_short(number: &IBig) -> bool {
    size_of_val(number.as_sign_words().1) <= 512
}

/// The divisor is not zero.
pub fn floor_div_mod(left: &IBig, right: &IBig) -> PyResult<(IBig, IBig)> {
    if is_short(left) {
        return Ok(floor_div_mod_at_once(left, right));
    }
    let (quotient, remainder) = huge::div_rem(&magnitude(left), &magnitude(right))?;
    Ok(floored(
        (IBig::from_parts(left.sign() * right.sign(), quotient), IBig::from_parts(left.sign(), remainder)),
        right,
    ))
}

/// [`floor_div_mod`] for callers that cannot fail. Stop cannot interrupt it.
pub fn floor_div_mod_at_once(left: &IBig, right: &IBig) -> (IBig, IBig) {
    floored(left.div_rem(right), right)
}

fn floored((quotient, remainder): (IBig, IBig), divisor: &IBig) -> (IBig, IBig) {
    let is_floored = remainder.is_zero() || remainder.sign() == divisor.sign();
    if is_floored { (quotient, remainder) } else { (&quotient - &IBig::ONE, &remainder + divisor) }
}

fn floor_mod(left: &IBig, right: &IBig) -> PyResult<IBig> {
    if !is_short(left) && bit_length(right) > 128 {
        return Ok(floor_div_mod(left, right)?.1);
    }
    let remainder = left % right;
    Ok(if remainder.is_zero() || remainder.sign() == right.sign() { remainder } else { &remainder + right })
}

fn is_odd(number: &IBig) -> bool {
    number.trailing_zeros() == Some(0)
}

/// The whole number nearest to the quotient, with ties to even. The divisor is positive.
pub fn divide_nearest(left: &IBig, right: &IBig) -> PyResult<IBig> {
    let (quotient, remainder) = floor_div_mod(left, right)?;
    let twice = &remainder + &remainder;
    Ok(if twice > *right || twice == *right && is_odd(&quotient) { &quotient + &IBig::ONE } else { quotient })
}

/// The float nearest to the quotient, which may be infinite. The divisor is not zero.
pub fn true_divide(left: &IBig, right: &IBig) -> f64 {
    // The quotient is scaled to 56 or 57 bits, and the lowest one records whether it is inexact.
    let exponent = bit_length(left) as i64 - bit_length(right) as i64 - 56;
    let (quotient, remainder) = match usize::try_from(exponent) {
        Ok(shift) => left.div_rem(&(right << shift)),
        Err(_) => (&(left << -exponent as usize)).div_rem(right),
    };
    let bits = i64::try_from(&quotient).unwrap_or(0).unsigned_abs() | u64::from(!remainder.is_zero());
    let nearest = float::compose(bits, exponent);
    if left.sign() == right.sign() { nearest } else { -nearest }
}

/// The exponent is not negative.
pub fn power(base: &IBig, exponent: &IBig) -> PyResult<IBig> {
    if exponent.is_zero() {
        return Ok(IBig::ONE);
    } else if bit_length(base) <= 1 {
        return Ok(if is_odd(exponent) { base.clone() } else { base * base });
    }
    let exponent = u64::try_from(exponent).unwrap_or(u64::MAX);
    reserve_bits(exponent.saturating_mul(bit_length(base) as u64))?;
    // Factors of two become one shift at the end.
    let twos = base.trailing_zeros().unwrap_or(0);
    let size = &huge::power(&(&*magnitude(base) >> twos), exponent)? << (twos * exponent as usize);
    Ok(if exponent % 2 == 1 { IBig::from_parts(base.sign(), size) } else { size.into() })
}

pub fn power_mod(base: &IBig, exponent: &IBig, modulus: &IBig) -> PyResult<IBig> {
    if modulus.is_zero() {
        bail!(ValueError, "pow() 3rd argument cannot be 0");
    } else if bit_length(modulus) == 1 {
        return Ok(IBig::ZERO);
    }
    let size = magnitude(modulus);
    let base: UBig = floor_mod(base, size.as_ibig())?.into_parts().1;
    let result = if let (Ok(size), Ok(mut exponent)) = (u32::try_from(&*size), u64::try_from(exponent)) {
        let (size, mut square, mut result) = (u64::from(size), u64::try_from(&base).unwrap_or(0), 1);
        while exponent != 0 {
            if exponent & 1 == 1 {
                result = result * square % size;
            }
            (square, exponent) = (square * square % size, exponent >> 1);
        }
        IBig::from(result)
    } else {
        let base = if is_negative(exponent) { inverse(base, &size)? } else { base };
        huge::power_mod(base, &magnitude(exponent), &size)?.into()
    };
    Ok(if is_negative(modulus) && !result.is_zero() { &result + modulus } else { result })
}

/// By Euclid's extended algorithm.
fn inverse(number: UBig, modulus: &UBig) -> PyResult<UBig> {
    let (mut left, mut right, mut factors) = (modulus.clone(), number, (IBig::ZERO, IBig::ONE));
    while !right.is_zero() {
        runtime::charge(1 + (bit_length(modulus.as_ibig()) as u64 >> 10))?;
        let (quotient, remainder) = huge::div_rem(&left, &right)?;
        let next = &factors.0 - &multiply(quotient.as_ibig(), &factors.1)?;
        (left, right, factors) = (right, remainder, (factors.1, next));
    }
    if !left.is_one() {
        bail!(ValueError, "base is not invertible for the given modulus");
    }
    Ok(floor_mod(&factors.0, modulus.as_ibig())?.into_parts().1)
}
