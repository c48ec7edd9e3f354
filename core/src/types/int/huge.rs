//! Arithmetic that Stop can interrupt. `dashu` cannot be, so work that would take it long is split into pieces
//! that take some milliseconds each. All numbers here are natural.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, DivRem, Gcd, SquareRoot};

use crate::prelude::*;

/// The longest operands of a piece, in bits.
const PIECE: usize = 1 << 18;

/// Whether an operation is short enough if its cost is the product of these lengths. If so, it is charged for.
fn fits(left_bits: usize, right_bits: usize) -> PyResult<bool> {
    let cost = left_bits as u64 * right_bits as u64;
    let fits = cost <= (PIECE as u64).pow(2) || left_bits.min(right_bits) <= 128;
    if fits {
        runtime::charge(cost >> 22)?;
    }
    Ok(fits)
}

/// The low bits, and then the high ones.
fn split(number: &UBig, at: usize) -> (UBig, UBig) {
    number.clone().split_bits(at)
}

fn join(low: &UBig, high: &UBig, at: usize) -> UBig {
    &(high << at) + low
}

pub fn multiply(left: &UBig, right: &UBig) -> PyResult<UBig> {
    let (long, short) = if left.bit_len() < right.bit_len() { (right, left) } else { (left, right) };
    if fits(long.bit_len(), short.bit_len())? {
        return Ok(long * short);
    }
    let at = long.bit_len() / 2;
    let (long_low, long_high) = split(long, at);
    if short.bit_len() <= at {
        return Ok(join(&multiply(&long_low, short)?, &multiply(&long_high, short)?, at));
    }
    // Karatsuba's method.
    let (short_low, short_high) = split(short, at);
    let (low, high) = (multiply(&long_low, &short_low)?, multiply(&long_high, &short_high)?);
    let middle = &multiply(&(&long_low + &long_high), &(&short_low + &short_high))? - &(&low + &high);
    Ok(join(&low, &join(&middle, &high, at), at))
}

/// The divisor is not zero.
pub fn div_rem(dividend: &UBig, divisor: &UBig) -> PyResult<(UBig, UBig)> {
    let length = dividend.bit_len().saturating_sub(divisor.bit_len());
    if fits(length, divisor.bit_len())? {
        return Ok(dividend.div_rem(divisor));
    }
    let Some(excess @ 1..) = divisor.bit_len().checked_sub(length + 64) else {
        // Long division, with two digits.
        let at = length / 2;
        let (low, high) = split(dividend, at);
        let (upper, carried) = div_rem(&high, divisor)?;
        let (lower, remainder) = div_rem(&join(&low, &carried, at), divisor)?;
        return Ok((join(&lower, &upper, at), remainder));
    };
    // The leading bits give the quotient, or one more.
    let ((dividend_low, dividend_high), (divisor_low, divisor_high)) =
        (split(dividend, excess), split(divisor, excess));
    let (quotient, carried) = div_rem(&dividend_high, &divisor_high)?;
    let (left, owed) = (join(&dividend_low, &carried, excess), multiply(&quotient, &divisor_low)?);
    Ok(if left < owed { (&quotient - &UBig::ONE, &(&left + divisor) - &owed) } else { (quotient, &left - &owed) })
}

pub fn power(base: &UBig, exponent: u64) -> PyResult<UBig> {
    (0..u64::BITS - exponent.leading_zeros()).rev().try_fold(UBig::ONE, |result, bit| {
        let square = multiply(&result, &result)?;
        if exponent >> bit & 1 == 1 { multiply(&square, base) } else { Ok(square) }
    })
}

/// The base is less than the modulus.
pub fn power_mod(base: UBig, exponent: &UBig, modulus: &UBig) -> PyResult<UBig> {
    let length = modulus.bit_len().max(256);
    if length > PIECE / 8 {
        return (0..exponent.bit_len()).rev().try_fold(UBig::ONE, |result, bit| {
            let square = div_rem(&multiply(&result, &result)?, modulus)?.1;
            if exponent.bit(bit) { Ok(div_rem(&multiply(&square, &base)?, modulus)?.1) } else { Ok(square) }
        });
    }
    let ring = ConstDivisor::new(modulus.clone());
    let base = ring.reduce(base);
    let stride = (PIECE / length).pow(2) / 2;
    if exponent.bit_len() <= stride {
        runtime::charge(((length as u64).pow(2) * exponent.bit_len() as u64) >> 22)?;
        return Ok(base.pow(exponent).residue());
    }
    let (bytes, mut result) = (exponent.to_be_bytes(), ring.reduce(UBig::ONE));
    for digit in bytes.chunks(stride / 8) {
        runtime::charge(u64::MAX)?;
        result = result.pow(&(&UBig::ONE << (8 * digit.len()))) * base.pow(&UBig::from_be_bytes(digit));
    }
    Ok(result.residue())
}

pub fn gcd(left: &UBig, right: &UBig) -> PyResult<UBig> {
    let (mut left, mut right) = (left.clone(), right.clone());
    while !right.is_zero() && !fits(left.bit_len(), right.bit_len())? {
        runtime::charge(left.bit_len() as u64 >> 10)?;
        (left, right) = match lehmer_step(&left, &right) {
            Some(smaller) => smaller,
            None => (right.clone(), div_rem(&left, &right)?.1),
        };
    }
    Ok(if right.is_zero() { left } else { (&left).gcd(&right) })
}

/// Does as many of Euclid's steps at once as the leading bits suggest. Right or wrong, they keep the divisor.
fn lehmer_step(left: &UBig, right: &UBig) -> Option<(UBig, UBig)> {
    let shift = left.bit_len().saturating_sub(126);
    let (mut first, mut second) = (u128::try_from(&(left >> shift)).ok()?, u128::try_from(&(right >> shift)).ok()?);
    let (mut upper, mut lower) = ([1, 0], [0, 1]);
    while second >> 66 != 0 {
        let quotient = first / second;
        (first, second) = (second, first % second);
        (upper, lower) = (lower, [upper[0] + quotient * lower[0], upper[1] + quotient * lower[1]]);
    }
    let combine = |[a, b]: [u128; 2]| {
        let (a, b) = (left * &UBig::from(a), right * &UBig::from(b));
        if a < b { &b - &a } else { &a - &b }
    };
    let (first, second) = (combine(upper), combine(lower));
    (first < *left && second < first).then_some((first, second))
}

pub fn square_root(number: &UBig) -> PyResult<UBig> {
    if fits(number.bit_len(), number.bit_len() / 4)? {
        return Ok(number.sqrt());
    }
    // The root of the leading half is so close that one step of Newton's method gives the root, or one more.
    let shift = number.bit_len() / 4 - 8;
    let guess = &square_root(&(number >> (2 * shift)))? << shift;
    let root = &(&guess + &div_rem(number, &guess)?.0) >> 1;
    Ok(if multiply(&root, &root)? > *number { &root - &UBig::ONE } else { root })
}

/// Writes the digits, with zeros in front to fill the width.
pub fn write_digits(out: &mut String, number: &UBig, radix: u8, width: usize) -> PyResult<()> {
    if radix.is_power_of_two() || fits(number.bit_len(), number.bit_len())? {
        let digits = number.in_radix(radix).to_string();
        out.extend(std::iter::repeat_n('0', width.saturating_sub(digits.len())));
        out.push_str(&digits);
        return Ok(());
    }
    let low_width = number.bit_len() / (radix.ilog2() as usize + 1) / 2;
    let (high, low) = div_rem(number, &power(&radix.into(), low_width as u64)?)?;
    write_digits(out, &high, radix, width.saturating_sub(low_width))?;
    write_digits(out, &low, radix, low_width)
}

/// The digits are valid.
pub fn read_digits(digits: &str, radix: u32) -> PyResult<UBig> {
    let bits = digits.len().saturating_mul(4);
    if radix.is_power_of_two() || fits(bits, bits)? {
        return Ok(UBig::from_str_radix(digits, radix).unwrap_or_default());
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scaled = multiply(&read_digits(high, radix)?, &power(&radix.into(), low.len() as u64)?)?;
    Ok(&scaled + &read_digits(low, radix)?)
}
