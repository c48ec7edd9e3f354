//! The operations of the General Decimal Arithmetic specification. Each notes the conditions that it meets.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, SquareRootRem};

use super::number::{Decimal, Form, Rounding, count_digits, scale};
use crate::prelude::*;

/// In the order of `_CONDITIONS` in `_decimal_methods.py`.
pub mod condition {
    pub const INVALID: u32 = 1;
    pub const SYNTAX: u32 = 1 << 1;
    pub const DIVISION_IMPOSSIBLE: u32 = 1 << 2;
    pub const DIVISION_UNDEFINED: u32 = 1 << 3;
    /// The conditions that all signal `InvalidOperation`.
    pub const ANY_INVALID: u32 = (1 << 5) - 1;
    pub const FLOAT_OPERATION: u32 = 1 << 5;
    pub const DIVISION_BY_ZERO: u32 = 1 << 6;
    pub const OVERFLOW: u32 = 1 << 7;
    pub const UNDERFLOW: u32 = 1 << 8;
    pub const SUBNORMAL: u32 = 1 << 9;
    pub const INEXACT: u32 = 1 << 10;
    pub const ROUNDED: u32 = 1 << 11;
    pub const CLAMPED: u32 = 1 << 12;
}
use condition::*;

pub const LIMIT: i64 = 999_999_999_999_999_999;

/// A context's settings, and the conditions that an operation has met so far.
#[derive(Clone, Copy)]
pub struct Work {
    pub precision: i64,
    pub lowest: i64,
    pub highest: i64,
    pub rounding: Rounding,
    pub clamp: bool,
    pub status: u32,
}

type Answer = PyResult<Decimal>;

#[allow(clippy::wrong_self_convention)] // The names are those of the specification.
impl Work {
    pub const WIDEST: Work = Work {
        precision: LIMIT,
        lowest: -LIMIT,
        highest: LIMIT,
        rounding: Rounding::HalfEven,
        clamp: false,
        status: 0,
    };

    pub fn tiny(&self) -> i64 {
        self.lowest - self.precision + 1
    }

    pub fn top(&self) -> i64 {
        self.highest - self.precision + 1
    }

    fn highest_exponent(&self) -> i64 {
        if self.clamp { self.top() } else { self.highest }
    }

    pub fn refuse(&mut self, condition: u32) -> Answer {
        self.status |= condition;
        Ok(Decimal::NAN)
    }

    /// Rounds an exact result to fit the context.
    #[inline]
    pub fn finish(&mut self, number: Decimal) -> Answer {
        let digits = number.digits();
        let fits = digits <= self.precision && number.exponent >= self.lowest && number.exponent <= self.top();
        if fits && number.is_finite() { Ok(number) } else { self.make_fit(number, digits) }
    }

    fn make_fit(&mut self, mut number: Decimal, digits: i64) -> Answer {
        if !number.is_finite() {
            let room = self.precision - i64::from(self.clamp);
            if digits > room {
                number.coefficient %= scale(&UBig::ONE, room)?;
            }
            return Ok(number);
        } else if number.is_zero() {
            let exponent = number.exponent.min(self.highest_exponent()).max(self.tiny());
            self.status |= if exponent == number.exponent { 0 } else { CLAMPED };
            return Ok(Decimal { exponent, ..number });
        }
        let mut needed = number.exponent + digits - self.precision;
        if needed <= self.top() {
            let is_subnormal = needed < self.tiny();
            self.status |= if is_subnormal { SUBNORMAL } else { 0 };
            needed = needed.max(self.tiny());
            if number.exponent < needed {
                let inexact;
                (number, inexact) = number.rescale(needed, self.rounding)?;
                self.status |= ROUNDED | if inexact { INEXACT } else { 0 };
                self.status |= if inexact && is_subnormal { UNDERFLOW } else { 0 };
                self.status |= if number.is_zero() { CLAMPED } else { 0 };
                if inexact && !number.coefficient.is_zero() && number.digits() > self.precision {
                    needed += 1;
                    number = number.rescale(needed, Rounding::Down)?.0;
                }
            } else if self.clamp && number.exponent > self.top() {
                self.status |= CLAMPED;
                number = number.rescale(self.top(), self.rounding)?.0;
            }
        }
        if needed > self.top() { self.overflow(number.negative) } else { Ok(number) }
    }

    fn overflow(&mut self, negative: bool) -> Answer {
        self.status |= OVERFLOW | INEXACT | ROUNDED;
        let away = if negative { Rounding::Ceiling } else { Rounding::Floor };
        if [Rounding::Down, Rounding::ZeroFiveUp, away].contains(&self.rounding) {
            return Ok(Decimal::new(negative, scale(&UBig::ONE, self.precision)? - UBig::ONE, self.top()));
        }
        Ok(Decimal::special(Form::Infinite, negative))
    }

    /// The result, if either operand is a NaN.
    #[inline]
    fn nan_of(&mut self, left: &Decimal, right: &Decimal) -> Option<Answer> {
        (left.is_nan() || right.is_nan()).then(|| self.pass_nan_on(left, right))
    }

    #[cold]
    fn pass_nan_on(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        let signaling = [left, right].into_iter().find(|number| number.form == Form::SignalingNan);
        self.status |= if signaling.is_some() { INVALID } else { 0 };
        let nan = signaling.unwrap_or(if left.is_nan() { left } else { right });
        self.finish(Decimal { form: Form::QuietNan, ..nan.clone() })
    }

    fn with_sign(&mut self, number: &Decimal, negative: bool) -> Answer {
        let negative = negative && (!number.is_zero() || self.rounding == Rounding::Floor);
        self.nan_of(number, number).unwrap_or_else(|| self.finish(number.with_sign(negative)))
    }

    pub fn plus(&mut self, number: &Decimal) -> Answer {
        self.with_sign(number, number.negative)
    }

    pub fn minus(&mut self, number: &Decimal) -> Answer {
        self.with_sign(number, !number.negative)
    }

    pub fn abs(&mut self, number: &Decimal) -> Answer {
        self.with_sign(number, false)
    }

    pub fn add(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        self.sum(left, right, right.negative)
    }

    pub fn subtract(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        self.sum(left, right, !right.negative)
    }

    fn sum(&mut self, left: &Decimal, right: &Decimal, right_negative: bool) -> Answer {
        if let Some(nan) = self.nan_of(left, right) {
            return nan;
        }
        match (left.is_infinite(), right.is_infinite()) {
            (true, true) if left.negative != right_negative => return self.refuse(INVALID),
            (true, _) => return Ok(left.clone()),
            (_, true) => return Ok(right.with_sign(right_negative)),
            _ => {}
        }
        let (mut coarse, mut fine) = ((left, left.negative), (right, right_negative));
        if left.exponent < right.exponent {
            std::mem::swap(&mut coarse, &mut fine);
        }
        let ((coarse, coarse_negative), (fine, fine_negative)) = (coarse, fine);
        let (mut small, mut exponent, one) = (&fine.coefficient, fine.exponent, UBig::ONE);
        if coarse.exponent - exponent > 20 && !coarse.is_zero() {
            // What lies far below the last digit that can be kept only tips the rounding.
            let below = coarse.exponent + (coarse.digits() - self.precision - 2).min(-1);
            if fine.adjusted() < below {
                (small, exponent) = (if fine.is_zero() { small } else { &one }, below);
            }
        }
        let large = scale(&coarse.coefficient, coarse.exponent - exponent)?;
        let (negative, coefficient) = match large.cmp(small) {
            _ if coarse_negative == fine_negative => (fine_negative, large + small),
            std::cmp::Ordering::Greater => (coarse_negative, large - small),
            std::cmp::Ordering::Less => (fine_negative, small - large),
            std::cmp::Ordering::Equal => (self.rounding == Rounding::Floor, UBig::ZERO),
        };
        self.finish(Decimal::new(negative, coefficient, exponent))
    }

    pub fn multiply(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        let negative = left.negative != right.negative;
        if left.is_finite() && right.is_finite() {
            let words = left.coefficient.as_words().len() + right.coefficient.as_words().len();
            if words > 64 {
                heap::reserve_items::<dashu_int::Word>(words as u64)?;
            }
            self.finish(Decimal::new(negative, &left.coefficient * &right.coefficient, left.exponent + right.exponent))
        } else if let Some(nan) = self.nan_of(left, right) {
            nan
        } else if left.is_zero() || right.is_zero() {
            self.refuse(INVALID)
        } else {
            Ok(Decimal::special(Form::Infinite, negative))
        }
    }

    /// The quotient, if the dividend is not finite or the divisor is a NaN or zero.
    fn odd_quotient(&mut self, left: &Decimal, right: &Decimal) -> Option<Answer> {
        let infinity = || Ok(Decimal::special(Form::Infinite, left.negative != right.negative));
        self.nan_of(left, right).or_else(|| match (left.is_infinite(), right.is_zero()) {
            (true, _) if right.is_infinite() => Some(self.refuse(INVALID)),
            (true, _) => Some(infinity()),
            (_, true) if left.is_zero() => Some(self.refuse(DIVISION_UNDEFINED)),
            (_, true) => Some(self.refuse(DIVISION_BY_ZERO).and_then(|_| infinity())),
            _ => None,
        })
    }

    /// An exact result moves towards the ideal exponent. Any other gets a last digit that no rounding takes for exact.
    fn finish_estimate(&mut self, mut number: Decimal, is_exact: bool, ideal: i64) -> Answer {
        if is_exact {
            number = number.trimmed(ideal)?;
        } else if &number.coefficient % 5u8 == 0 {
            number.coefficient += UBig::ONE;
        }
        self.finish(number)
    }

    pub fn divide(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        let (negative, ideal) = (left.negative != right.negative, left.exponent - right.exponent);
        if let Some(odd) = self.odd_quotient(left, right) {
            return odd;
        } else if right.is_infinite() {
            self.status |= CLAMPED;
            return Ok(Decimal::new(negative, UBig::ZERO, self.tiny()));
        } else if left.is_zero() {
            return self.finish(Decimal::new(negative, UBig::ZERO, ideal));
        }
        let attempt = |shift: i64| -> PyResult<(Decimal, bool)> {
            let (quotient, rest) = scale(&left.coefficient, shift)?.div_rem(&right.coefficient);
            Ok((Decimal::new(negative, quotient, ideal - shift), rest.is_zero()))
        };
        let full = (right.digits() - left.digits() + self.precision + 1).max(0);
        // A quotient that ends at all ends within this many places, however great the precision.
        let enough_if_exact = right.digits() * 4;
        let short = if full > enough_if_exact * 2 + 100 { Some(attempt(enough_if_exact)?) } else { None };
        let (quotient, is_exact) = short.filter(|(_, is_exact)| *is_exact).map_or_else(|| attempt(full), Ok)?;
        self.finish_estimate(quotient, is_exact, ideal)
    }

    /// For a finite dividend and a divisor that is not zero. The remainder is not yet rounded.
    fn whole_division(&mut self, left: &Decimal, right: &Decimal) -> PyResult<(Decimal, Decimal)> {
        let negative = left.negative != right.negative;
        let exponent = if right.is_infinite() { left.exponent } else { left.exponent.min(right.exponent) };
        let gap = left.adjusted() - right.adjusted();
        if left.is_zero() || right.is_infinite() || gap < 0 {
            return Ok((Decimal::new(negative, UBig::ZERO, 0), left.rescale(exponent, Rounding::Down)?.0));
        } else if gap <= self.precision {
            let aligned = |number: &Decimal| scale(&number.coefficient, number.exponent - exponent);
            let (quotient, rest) = aligned(left)?.div_rem(aligned(right)?);
            if count_digits(&quotient) <= self.precision {
                return Ok((Decimal::new(negative, quotient, 0), Decimal::new(left.negative, rest, exponent)));
            }
        }
        Ok((self.refuse(DIVISION_IMPOSSIBLE)?, Decimal::NAN))
    }

    pub fn divide_int(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        self.odd_quotient(left, right)
            .unwrap_or_else(|| self.whole_division(left, right).and_then(|(quotient, _)| self.finish(quotient)))
    }

    pub fn remainder(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        if let Some(nan) = self.nan_of(left, right) {
            return nan;
        } else if left.is_infinite() || right.is_zero() {
            return self.refuse(if left.is_zero() { DIVISION_UNDEFINED } else { INVALID });
        }
        self.whole_division(left, right).and_then(|(_, rest)| self.finish(rest))
    }

    pub fn quantize(&mut self, number: &Decimal, model: &Decimal) -> Answer {
        self.quantize_by(number, model, self.rounding)
    }

    pub fn quantize_by(&mut self, number: &Decimal, model: &Decimal, rounding: Rounding) -> Answer {
        let exponent = model.exponent;
        if let Some(nan) = self.nan_of(number, model) {
            return nan;
        } else if number.is_infinite() || model.is_infinite() {
            return if number.form == model.form { Ok(number.clone()) } else { self.refuse(INVALID) };
        } else if exponent < self.tiny() || exponent > self.highest {
            return self.refuse(INVALID);
        } else if number.is_zero() {
            return self.finish(Decimal::new(number.negative, UBig::ZERO, exponent));
        } else if number.adjusted() - exponent >= self.precision {
            return self.refuse(INVALID);
        }
        let (result, inexact) = number.rescale(exponent, rounding)?;
        if result.digits() > self.precision || result.adjusted() > self.highest {
            return self.refuse(INVALID);
        }
        self.status |= if exponent > number.exponent { ROUNDED } else { 0 } | if inexact { INEXACT } else { 0 };
        self.finish(result)
    }

    pub fn to_integral_exact(&mut self, number: &Decimal) -> Answer {
        if let Some(nan) = self.nan_of(number, number) {
            return nan;
        } else if number.exponent >= 0 {
            return Ok(number.clone());
        }
        let (result, inexact) = number.rescale(0, self.rounding)?;
        self.status |= if number.is_zero() { 0 } else { ROUNDED } | if inexact { INEXACT } else { 0 };
        Ok(result)
    }

    pub fn to_integral_value(&mut self, number: &Decimal) -> Answer {
        let result = self.to_integral_exact(number);
        self.status &= !(ROUNDED | INEXACT);
        result
    }

    pub fn normalize(&mut self, number: &Decimal) -> Answer {
        let result = self.nan_of(number, number).unwrap_or_else(|| self.finish(number.clone()))?;
        match result.form {
            Form::Finite if result.is_zero() => Ok(Decimal { exponent: 0, ..result }),
            Form::Finite => result.trimmed(self.highest_exponent()),
            _ => Ok(result),
        }
    }

    pub fn compare(&mut self, left: &Decimal, right: &Decimal) -> Answer {
        self.nan_of(left, right).unwrap_or_else(|| {
            let ordering = left.compare(right)?;
            Ok(Decimal::new(ordering.is_lt(), u8::from(ordering.is_ne()).into(), 0))
        })
    }

    pub fn sqrt(&mut self, number: &Decimal) -> Answer {
        let (ideal, odd) = (number.exponent >> 1, number.exponent & 1);
        if let Some(nan) = self.nan_of(number, number) {
            return nan;
        } else if number.is_zero() {
            return self.finish(Decimal::new(number.negative, UBig::ZERO, ideal));
        } else if number.negative {
            return self.refuse(INVALID);
        } else if number.is_infinite() {
            return Ok(number.clone());
        }
        self.rounding = Rounding::HalfEven;
        let (root, rest) = scale(&number.coefficient, odd)?.sqrt_rem();
        if rest.is_zero() {
            return self.finish(Decimal::new(false, root, ideal));
        }
        let shift = (self.precision + 1 - count_digits(&root)).max(0);
        let root = scale(&number.coefficient, odd + 2 * shift)?.sqrt_rem().0;
        self.finish_estimate(Decimal::new(false, root, ideal - shift), false, ideal)
    }

    /// A power with a whole exponent, by squaring with spare digits. `None` if it is special or near the limits.
    pub fn whole_power(&mut self, base: &Decimal, exponent: &Decimal) -> PyResult<Option<Decimal>> {
        let is_ordinary = |number: &Decimal| number.is_finite() && !number.is_zero();
        if !is_ordinary(base) || !is_ordinary(exponent) || !(0..9).contains(&exponent.adjusted()) {
            return Ok(None);
        }
        let (whole, has_fraction) = exponent.rescale(0, Rounding::Down)?;
        let count = i64::try_from(&whole.coefficient).unwrap_or(1);
        let reach = (base.adjusted().abs() + 1).saturating_mul(count);
        let is_one = base.adjusted() == 0 && base.clone().trimmed(0)?.coefficient.is_one();
        if has_fraction || is_one || reach >= self.highest.min(-self.lowest) {
            return Ok(None);
        }
        let precision = self.precision + whole.digits() + 2 + i64::from(exponent.negative);
        let mut wide = Work { precision, ..Work::WIDEST };
        let base =
            if exponent.negative { wide.divide(&Decimal::new(false, UBig::ONE, 0), base)? } else { base.clone() };
        let mut power = base.clone();
        for bit in (0..count.ilog2()).rev() {
            power = wide.multiply(&power, &power)?;
            if count >> bit & 1 == 1 {
                power = wide.multiply(&power, &base)?;
            }
        }
        self.status |= wide.status;
        self.finish(power).map(Some)
    }
}
