//! A decimal number, and what can be said of one without a context.

use std::cmp::Ordering;
use std::rc::Rc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use rustc_hash::FxHashMap;

use crate::format::decimal::{POWERS_OF_TEN, decompose};
use crate::prelude::*;
use crate::types::int;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Finite,
    Infinite,
    QuietNan,
    SignalingNan,
}

/// `coefficient * 10 ** exponent`. The coefficient of a NaN is its payload.
#[derive(Clone)]
pub struct Decimal {
    pub coefficient: UBig,
    pub exponent: i64,
    pub negative: bool,
    pub form: Form,
}

impl Trace for Decimal {
    const HOLDS_VALUES: bool = false;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    ZeroFiveUp,
}

state!(fn recent_powers() -> RefCell<FxHashMap<i64, Rc<UBig>>> = RefCell::default());

fn power_of_ten(exponent: i64) -> PyResult<Rc<UBig>> {
    const MOST_KEPT: usize = 128;
    const LARGEST_KEPT: i64 = 100_000;
    if let Some(known) = recent_powers().borrow().get(&exponent) {
        return Ok(known.clone());
    }
    let power = Rc::new(int::power(&10.into(), &exponent.into())?.unsigned_abs());
    let mut recent = recent_powers().borrow_mut();
    if recent.len() == MOST_KEPT {
        recent.clear();
    }
    recent.extend((exponent <= LARGEST_KEPT).then(|| (exponent, power.clone())));
    Ok(power)
}

/// `number * 10 ** places`.
pub fn scale(number: &UBig, places: i64) -> PyResult<UBig> {
    Ok(match places {
        ..=0 => number.clone(),
        1..20 => number * UBig::from(POWERS_OF_TEN[places as usize]),
        _ if number.is_zero() => UBig::ZERO,
        _ => number * &*power_of_ten(places)?,
    })
}

pub fn count_digits(number: &UBig) -> i64 {
    if let Ok(small) = u64::try_from(number) {
        let fewest = ((u64::BITS - (small | 1).leading_zeros()) * 1233) >> 12;
        return i64::from(fewest) + i64::from(small | 1 >= POWERS_OF_TEN[fewest as usize]);
    }
    let excess = number.bit_len() - 64;
    let top = u64::try_from(number >> excess).unwrap_or(u64::MAX);
    let logarithm = libm::log10(top as f64) + excess as f64 * std::f64::consts::LOG10_2;
    let nearest = (logarithm + 0.5) as i64;
    if (logarithm - nearest as f64).abs() > 1e-5 {
        return logarithm as i64 + 1;
    }
    // The power is no larger than the number, so only a lack of memory or Stop can refuse it.
    nearest + i64::from(power_of_ten(nearest).map_err(Raised::discard).is_ok_and(|power| *number >= *power))
}

/// Drops the last digits. Says how they compare with a half, unless they were all zeros.
fn cut(number: &UBig, places: i64) -> PyResult<(UBig, Option<Ordering>)> {
    if let (Ok(small), ..20) = (u64::try_from(number), places) {
        let unit = POWERS_OF_TEN[places as usize];
        let rest = small % unit;
        return Ok(((small / unit).into(), (rest != 0).then(|| rest.cmp(&(unit / 2)))));
    } else if places > number.bit_len() as i64 / 3 + 1 {
        return Ok((UBig::ZERO, (!number.is_zero()).then_some(Ordering::Less)));
    }
    let unit = power_of_ten(places)?;
    let (kept, rest) = number.div_rem(&*unit);
    Ok((kept, (!rest.is_zero()).then(|| (rest << 1).cmp(&unit))))
}

impl Decimal {
    pub const NAN: Decimal = Decimal::special(Form::QuietNan, false);

    pub const fn special(form: Form, negative: bool) -> Decimal {
        Decimal { coefficient: UBig::ZERO, exponent: 0, negative, form }
    }

    pub fn new(negative: bool, coefficient: UBig, exponent: i64) -> Decimal {
        Decimal { coefficient, exponent, negative, form: Form::Finite }
    }

    #[inline]
    pub fn from_int(value: &Value) -> Option<Decimal> {
        match value.as_small_int() {
            Some(small) => Some(Decimal::new(small < 0, small.unsigned_abs().into(), 0)),
            None => int::as_big_int(value).map(|big| Decimal::new(int::is_negative(&big), (&*big).unsigned_abs(), 0)),
        }
    }

    pub fn from_f64(number: f64) -> Decimal {
        let negative = number.is_sign_negative();
        if number.is_nan() {
            return Decimal::NAN;
        } else if number.is_infinite() || number == 0.0 {
            return Decimal::special(if number == 0.0 { Form::Finite } else { Form::Infinite }, negative);
        }
        let (mantissa, twos) = decompose(number);
        let (odd, twos) = (UBig::from(mantissa >> mantissa.trailing_zeros()), twos + mantissa.trailing_zeros() as i32);
        match usize::try_from(twos) {
            Ok(twos) => Decimal::new(negative, odd << twos, 0),
            Err(_) => Decimal::new(negative, odd * UBig::from(5u8).pow(twos.unsigned_abs() as usize), twos.into()),
        }
    }

    pub fn is_finite(&self) -> bool {
        self.form == Form::Finite
    }

    pub fn is_infinite(&self) -> bool {
        self.form == Form::Infinite
    }

    pub fn is_nan(&self) -> bool {
        matches!(self.form, Form::QuietNan | Form::SignalingNan)
    }

    pub fn is_zero(&self) -> bool {
        self.is_finite() && self.coefficient.is_zero()
    }

    pub fn digits(&self) -> i64 {
        count_digits(&self.coefficient)
    }

    /// The exponent of the first digit.
    pub fn adjusted(&self) -> i64 {
        self.exponent + self.digits() - 1
    }

    pub fn with_sign(&self, negative: bool) -> Decimal {
        Decimal { negative, ..self.clone() }
    }

    /// The nearest number with this exponent, and whether it differs.
    pub fn rescale(&self, exponent: i64, rounding: Rounding) -> PyResult<(Decimal, bool)> {
        if exponent <= self.exponent {
            let coefficient = scale(&self.coefficient, self.exponent.saturating_sub(exponent))?;
            return Ok((Decimal::new(self.negative, coefficient, exponent), false));
        }
        let (kept, lost) = cut(&self.coefficient, exponent.saturating_sub(self.exponent))?;
        let goes_up = lost.is_some_and(|against_half| match rounding {
            Rounding::Up => true,
            Rounding::Down => false,
            Rounding::Ceiling => !self.negative,
            Rounding::Floor => self.negative,
            Rounding::HalfUp => against_half.is_ge(),
            Rounding::HalfDown => against_half.is_gt(),
            Rounding::HalfEven => against_half.is_gt() || against_half.is_eq() && kept.bit(0),
            Rounding::ZeroFiveUp => &kept % 5u8 == 0,
        });
        Ok((Decimal::new(self.negative, if goes_up { kept + UBig::ONE } else { kept }, exponent), lost.is_some()))
    }

    /// Drops final zeros, while the exponent stays within the limit.
    pub fn trimmed(mut self, highest_exponent: i64) -> PyResult<Decimal> {
        let twos = self.coefficient.trailing_zeros().unwrap_or(0) as i64;
        let mut most = twos.min(highest_exponent - self.exponent);
        let mut step = most;
        while step > 0 {
            match cut(&self.coefficient, step)? {
                (kept, None) => (self.coefficient, self.exponent, most) = (kept, self.exponent + step, most - step),
                _ => most = step - 1,
            }
            step = (most + 1) / 2;
        }
        Ok(self)
    }

    /// Neither is a NaN.
    pub fn compare(&self, other: &Decimal) -> PyResult<Ordering> {
        let sign = |number: &Decimal| if number.is_zero() { 0 } else { 1 - 2 * i8::from(number.negative) };
        if sign(self) != sign(other) || self.is_zero() {
            return Ok(sign(self).cmp(&sign(other)));
        }
        let gap = self.exponent - other.exponent;
        let size = if self.is_infinite() || other.is_infinite() {
            self.is_infinite().cmp(&other.is_infinite())
        } else if gap == 0 {
            self.coefficient.cmp(&other.coefficient)
        } else {
            match self.adjusted().cmp(&other.adjusted()) {
                Ordering::Equal => scale(&self.coefficient, gap)?.cmp(&scale(&other.coefficient, -gap)?),
                unequal => unequal,
            }
        };
        Ok(if self.negative { size.reverse() } else { size })
    }

    pub fn signed(&self, magnitude: UBig) -> IBig {
        if self.negative { -IBig::from(magnitude) } else { magnitude.into() }
    }

    pub fn to_int(&self, rounding: Rounding) -> PyResult<IBig> {
        match self.form {
            Form::Finite => Ok(self.signed(self.rescale(0, rounding)?.0.coefficient)),
            Form::Infinite => bail!(OverflowError, "cannot convert Infinity to integer"),
            _ => bail!(ValueError, "cannot convert NaN to integer"),
        }
    }

    /// That of the fraction with the same value.
    pub fn finite_hash(&self) -> i64 {
        const INVERSE_OF_TEN: u64 = 2_075_258_708_292_324_556;
        let times = |left: u64, right: u64| {
            let product = u128::from(left) * u128::from(right);
            ((product >> 61) as u64 + (product as u64 & int::HASH_MODULUS)) % int::HASH_MODULUS
        };
        let mut hash = &self.coefficient % int::HASH_MODULUS;
        let (mut base, mut left) = (if self.exponent < 0 { INVERSE_OF_TEN } else { 10 }, self.exponent.unsigned_abs());
        while left != 0 {
            if left & 1 == 1 {
                hash = times(hash, base);
            }
            (base, left) = (times(base, base), left >> 1);
        }
        ops::hash_small_int(if self.negative { -(hash as i64) } else { hash as i64 })
    }
}
