//! Decimals to and from text.

use dashu_int::UBig;

use super::number::{Decimal, Form, Rounding};
use crate::format::decimal::{Ascii, integer_digits};
use crate::format::number::write_unsigned_text;
use crate::format::spec::{Align, Spec};
use crate::prelude::*;
use crate::types::str::unicode;

/// An exponent past this is out of every context's range, and sums of it still fit.
const FAR: i64 = 4_000_000_000_000_000_000;

fn coefficient(whole: &[u8], fraction: &[u8]) -> Option<UBig> {
    let digits = || whole.iter().chain(fraction);
    if !digits().all(u8::is_ascii_digit) {
        return None;
    } else if whole.len() + fraction.len() < 20 {
        return Some(digits().fold(0, |number, digit| number * 10 + u64::from(digit - b'0')).into());
    }
    digits().map(|&digit| char::from(digit)).collect::<String>().parse().ok()
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'+' | b'-'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn split_at(text: &[u8], is_mark: fn(&u8) -> bool) -> (&[u8], Option<&[u8]>) {
    text.iter().position(is_mark).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

fn parse_ascii(text: &[u8]) -> Option<Decimal> {
    let (negative, text) = split_sign(text);
    if text.first()?.is_ascii_alphabetic() {
        let (form, payload) = match &text.to_ascii_lowercase()[..] {
            b"inf" | b"infinity" => (Form::Infinite, UBig::ZERO),
            [b'n', b'a', b'n', payload @ ..] => (Form::QuietNan, coefficient(payload, b"")?),
            [b's', b'n', b'a', b'n', payload @ ..] => (Form::SignalingNan, coefficient(payload, b"")?),
            _ => return None,
        };
        return Some(Decimal { coefficient: payload, exponent: 0, negative, form });
    }
    let (digits, exponent) = split_at(text, |byte| matches!(byte, b'e' | b'E'));
    let exponent = match exponent.map(split_sign) {
        None => 0,
        Some((_, [])) => return None,
        Some((is_below, digits)) => {
            i64::try_from(coefficient(digits, b"")?).map_or(FAR, |size| size.min(FAR)) * if is_below { -1 } else { 1 }
        }
    };
    let (whole, fraction) = split_at(digits, |byte| *byte == b'.');
    let fraction = fraction.unwrap_or_default();
    let coefficient = coefficient(whole, fraction).filter(|_| whole.len() + fraction.len() > 0)?;
    Some(Decimal::new(negative, coefficient, exponent - fraction.len() as i64))
}

/// `is_lenient` allows underscores, and spaces at the ends.
pub fn parse(text: &Obj<Str>, is_lenient: bool) -> Option<Decimal> {
    text.as_ascii().and_then(|text| parse_ascii(text.as_bytes())).or_else(|| {
        let plain = |code_point| match unicode::decimal_value(code_point) {
            Some(digit) => b'0' + digit,
            None if unicode::is_space(code_point) => b' ',
            None => u8::try_from(code_point).unwrap_or(b'?'),
        };
        let text: Vec<u8> = text.code_points().map(plain).collect();
        let tidy: Vec<u8> = text.trim_ascii().iter().copied().filter(|&byte| byte != b'_').collect();
        parse_ascii(if is_lenient { &tidy } else { &text })
    })
}

impl Decimal {
    pub fn coefficient_text(&self) -> Ascii {
        match u64::try_from(&self.coefficient) {
            Ok(small) => Ascii::from(integer_digits(small, &mut [0; 24])),
            Err(_) => Ascii::from_vec(self.coefficient.to_string().into_bytes()),
        }
    }

    /// Writes the digits with `point` of them before the point, and any exponent that this calls for.
    fn lay_out(&self, text: &mut Ascii, digits: &[u8], point: i64, mark: u8, always_exponent: bool) -> PyResult<()> {
        let length = digits.len() as i64;
        let zeros = if (0..=length).contains(&point) { 0 } else { heap::reserve((-point).max(point - length) as u64)? };
        let (whole, fraction) = digits.split_at(point.clamp(0, length) as usize);
        let whole = if whole.is_empty() { b"0" } else { whole };
        whole.iter().for_each(|&digit| text.push(digit));
        if point < length {
            text.push(b'.');
        }
        (0..zeros).for_each(|_| text.push(b'0'));
        fraction.iter().for_each(|&digit| text.push(digit));
        let exponent = self.exponent + length - point;
        if exponent != 0 || always_exponent {
            text.extend([mark, if exponent < 0 { b'-' } else { b'+' }]);
            text.extend_from_slice_copy(integer_digits(exponent.unsigned_abs(), &mut [0; 24]));
        }
        Ok(())
    }

    /// Where the point goes, unless the number is to be shown with an exponent.
    fn plain_point(&self, digits: &[u8]) -> Option<i64> {
        Some(self.exponent + digits.len() as i64).filter(|&point| self.exponent <= 0 && point > -6)
    }

    /// As `str`, or with an exponent that is a multiple of three. `mark` is asked only if there is an exponent.
    pub fn text(&self, is_engineering: bool, mark: &dyn Fn() -> PyResult<u8>) -> PyResult<Ascii> {
        let (mut text, digits) = (Ascii::new(), self.coefficient_text());
        if self.negative {
            text.push(b'-');
        }
        if !self.is_finite() {
            text.extend_from_slice_copy(match self.form {
                Form::QuietNan => b"NaN",
                Form::SignalingNan => b"sNaN",
                _ => b"Infinity",
            });
            text.extend_from_slice_copy(if self.coefficient.is_zero() { b"" } else { &digits });
            return Ok(text);
        }
        let before = self.exponent + digits.len() as i64;
        let (point, mark) = match self.plain_point(&digits) {
            Some(point) => (point, b'E'),
            None if !is_engineering => (1, mark()?),
            None if self.is_zero() => ((before + 1).rem_euclid(3) - 1, mark()?),
            None => ((before - 1).rem_euclid(3) + 1, mark()?),
        };
        self.lay_out(&mut text, &digits, point, mark, false).map(|()| text)
    }

    fn to_digits(&self, count: i64, rounding: Rounding) -> PyResult<Decimal> {
        let rounded = self.rescale(self.adjusted() + 1 - count, rounding)?.0;
        // A carry adds a digit.
        Ok(rounded.rescale(rounded.adjusted() + 1 - count, rounding)?.0)
    }

    /// `None` where the rules differ from those for floats, or the spec is faulty.
    pub fn format(&self, text: &Obj<Str>, rounding: Rounding, mark: u8) -> PyResult<Option<StrBuilder>> {
        let Ok(spec) = Spec::parse(text, Decimal::class(), None, Align::Right).map_err(Raised::discard) else {
            return Ok(None);
        };
        let is_aligned = || text.code_points().take(2).any(|unit| "<>=^".chars().any(|align| unit == align as u32));
        let precision = spec.precision.map(|precision| precision as i64);
        let is_vast = precision.is_some_and(|precision| precision > i32::MAX.into());
        if !self.is_finite() || spec.alternate || is_vast || spec.fill == u32::from(b'0') && is_aligned() {
            return Ok(None);
        }
        let kind = spec.kind.unwrap_or(if mark == b'E' { 'G' } else { 'g' });
        let mut number = Decimal { exponent: self.exponent + if kind == '%' { 2 } else { 0 }, ..self.clone() };
        match (kind.to_ascii_lowercase(), precision) {
            ('f' | '%', Some(places)) => number = number.rescale(-places, rounding)?.0,
            ('f' | '%', None) if number.is_zero() => number.exponent = number.exponent.min(0),
            ('e', Some(places)) if !number.is_zero() => number = number.to_digits(places + 1, rounding)?,
            ('g', Some(count)) if number.digits() > count.max(1) => {
                number = number.to_digits(count.max(1), rounding)?
            }
            ('e' | 'f' | 'g' | '%', _) => {}
            _ => return Ok(None),
        }
        let (mut body, digits) = (Ascii::new(), number.coefficient_text());
        let point = match kind {
            'e' | 'E' => 1 - precision.filter(|_| number.is_zero()).unwrap_or(0),
            'g' | 'G' => number.plain_point(&digits).unwrap_or(1),
            _ => number.exponent + digits.len() as i64,
        };
        let mark = if kind.is_ascii_uppercase() { b'E' } else { b'e' };
        number.lay_out(&mut body, &digits, point, mark, matches!(kind, 'e' | 'E'))?;
        body.extend((kind == '%').then_some(b'%'));
        let mut out = StrBuilder::new();
        write_unsigned_text(&mut out, number.negative && !(spec.no_negative_zero && number.is_zero()), &body, &spec)?;
        Ok(Some(out))
    }
}
