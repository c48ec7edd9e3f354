//! Ints and floats as text, by a format spec.

use super::decimal::{Ascii, Decimal, integer_digits, scaled};
use super::spec::{Align, Sign, Spec};
use crate::prelude::*;
use crate::types::int;
use crate::types::str::Units;

pub fn write_i64(out: &mut StrBuilder, number: i64) {
    if number < 0 {
        out.push(b'-');
    }
    out.push_units(Units::One(integer_digits(number.unsigned_abs(), &mut [0; 24])));
}

fn sign_symbol(negative: bool, sign: Option<Sign>) -> &'static [u8] {
    match sign {
        _ if negative => b"-",
        Some(Sign::Plus) => b"+",
        Some(Sign::Space) => b" ",
        _ => b"",
    }
}

/// A number in the parts that padding and grouping go between.
struct Parts<'a> {
    negative: bool,
    prefix: &'a [u8],
    whole: &'a [u8],
    fewest_digits: u64,
    group_size: u64,
    rest: &'a [u8],
}

impl Parts<'_> {
    fn write(&self, out: &mut StrBuilder, spec: &Spec) -> PyResult<()> {
        let sign = sign_symbol(self.negative, spec.sign);
        let others = sign.len() + self.prefix.len() + self.rest.len();
        let separator = spec.grouping.filter(|_| !self.whole.is_empty());
        let mut digits = self.fewest_digits.max(self.whole.len() as u64);
        if separator.is_some() && spec.align == Align::AfterSign && spec.fill == u32::from(b'0') {
            // Padding with zeros is grouped too.
            let room = spec.width.saturating_sub(others as u64);
            digits = digits.max(room - room.saturating_sub(1) / (self.group_size + 1));
        }
        let (digits, group_size) = (heap::reserve_items::<u16>(digits)?, self.group_size as usize);
        let (before, after) = spec.margins(others + digits + separator.map_or(0, |_| (digits - 1) / group_size))?;
        let inside = if spec.align == Align::AfterSign { before } else { 0 };
        spec.write_fill(out, before - inside);
        sign.iter().chain(self.prefix).for_each(|&byte| out.push(byte));
        spec.write_fill(out, inside);
        if let Some(separator) = separator {
            for left in (0..digits).rev() {
                out.push(self.whole.len().checked_sub(left + 1).map_or(b'0', |at| self.whole[at]));
                if left > 0 && left % group_size == 0 {
                    out.push(separator);
                }
            }
        } else {
            out.push_copies('0'.into(), digits - self.whole.len());
            out.push_units(Units::One(self.whole));
        }
        out.push_units(Units::One(self.rest));
        spec.write_fill(out, after);
        Ok(())
    }
}

/// `number` is any instance of `int`. The kinds `b`, `o`, `x` and `X` choose a base, and any other is decimal.
/// A precision is the fewest digits to write, as in `%.5d`.
pub fn write_int(out: &mut StrBuilder, number: &Value, spec: &Spec) -> PyResult<()> {
    let (radix, prefix): (u8, &[u8]) = match spec.kind {
        Some('b') => (2, b"0b"),
        Some('o') => (8, b"0o"),
        Some('x') => (16, b"0x"),
        Some('X') => (16, b"0X"),
        _ => (10, b""),
    };
    let (mut buffer, mut places, mut text) = ([0; 24], [0; 64], Vec::new());
    let (negative, whole) = match number.as_small_int() {
        Some(number) if radix == 10 => (number < 0, integer_digits(number.unsigned_abs(), &mut buffer)),
        Some(number) => {
            let digits = if spec.kind == Some('X') { b"0123456789ABCDEF" } else { b"0123456789abcdef" };
            let (mut left, mut start) = (number.unsigned_abs(), places.len());
            while left != 0 || start == places.len() {
                start -= 1;
                places[start] = digits[left as usize & usize::from(radix - 1) & 15];
                left >>= radix.trailing_zeros();
            }
            (number < 0, &places[start..])
        }
        None => {
            let number = int::as_big_int(number).unwrap_or_default();
            text.extend(int::magnitude_digits(&number, radix)?.bytes());
            if spec.kind == Some('X') {
                text.make_ascii_uppercase();
            }
            (int::is_negative(&number), &text[..])
        }
    };
    let prefix = if spec.alternate { prefix } else { b"" };
    let (fewest_digits, group_size) = (spec.precision.unwrap_or(0), if radix == 10 { 3 } else { 4 });
    Parts { negative, prefix, whole, fewest_digits, group_size, rest: b"" }.write(out, spec)
}

/// The text of the magnitude, and whether a minus goes in front.
fn float_text(number: f64, spec: &Spec, point_zero: bool) -> PyResult<(Ascii, bool)> {
    if spec.precision.is_some_and(|precision| precision > i32::MAX as u64) {
        bail!(ValueError, "precision too big");
    }
    let precision = heap::reserve(spec.precision.unwrap_or(6))?;
    let number = if spec.kind == Some('%') { number * 100.0 } else { number };
    let (mut text, keep_point) = (Ascii::new(), spec.alternate);
    let mut negative = number.is_sign_negative() && !number.is_nan();
    if number.is_finite() {
        let decimal;
        match spec.kind {
            Some('f' | 'F' | '%') => {
                decimal = Decimal::with_places(number, precision);
                decimal.write_fixed(&mut text, precision, keep_point);
            }
            Some('e' | 'E') => {
                decimal = Decimal::significant(number, precision + 1);
                decimal.write_scientific(&mut text, precision, keep_point);
            }
            _ => {
                let is_repr = spec.kind.is_none() && spec.precision.is_none();
                let (count, point_zero) = (precision.max(1), point_zero && spec.kind.is_none());
                decimal = if is_repr { Decimal::shortest(number) } else { Decimal::significant(number, count) };
                let most_whole_digits = if is_repr { 16 } else { count as i64 - i64::from(point_zero) };
                let shown = if keep_point && !is_repr { count as i64 } else { 0 };
                if decimal.point < -3 || decimal.point > most_whole_digits {
                    decimal.write_scientific(&mut text, (shown - 1).max(0) as usize, keep_point);
                } else {
                    let places = if shown > 0 { (shown - decimal.point) as usize } else { 0 };
                    decimal.write_fixed(&mut text, places.max(point_zero.into()), keep_point);
                }
            }
        }
        negative &= !(spec.no_negative_zero && decimal.is_zero());
    } else {
        text.extend_from_slice_copy(if number.is_nan() { b"nan" } else { b"inf" });
    }
    match spec.kind {
        Some('%') => text.push(b'%'),
        Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
        _ => {}
    }
    Ok((text, negative))
}

pub fn is_float_kind(kind: Option<char>) -> bool {
    matches!(kind, None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n' | '%'))
}

/// A kind that floats lack is taken as `g`.
pub fn write_float(out: &mut StrBuilder, number: f64, spec: &Spec) -> PyResult<()> {
    write_real(out, number, spec, true)
}

/// Without `point_zero`, a whole number has no ".0", as in the parts of a complex number.
pub fn write_real(out: &mut StrBuilder, number: f64, spec: &Spec, point_zero: bool) -> PyResult<()> {
    if let (Some('f'), Some(places @ 1..20), None) = (spec.kind, spec.precision, spec.fraction_grouping)
        && let Some(scaled) = scaled(number, places as usize)
    {
        // The commonest case, as in `.2f`, needs only the digits of a machine integer.
        let (mut buffer, places) = ([b'0'; 24], places as usize);
        let start = buffer.len() - integer_digits(scaled, &mut buffer).len().max(places + 1);
        let point = buffer.len() - places - 1;
        (start..=point).for_each(|at| buffer[at - 1] = buffer[at]);
        buffer[point] = b'.';
        let (whole, rest) = buffer[start - 1..].split_at(point + 1 - start);
        let negative = number.is_sign_negative() && !(spec.no_negative_zero && scaled == 0);
        return Parts { negative, prefix: b"", whole, fewest_digits: 0, group_size: 3, rest }.write(out, spec);
    }
    let (text, negative) = float_text(number, spec, point_zero)?;
    write_unsigned_text(out, negative, &text, spec)
}

/// Adds the sign, the grouping and the padding to the text of a magnitude, such as `1234.5e+6`.
pub fn write_unsigned_text(out: &mut StrBuilder, negative: bool, text: &[u8], spec: &Spec) -> PyResult<()> {
    let count_digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (whole, mut rest) = text.split_at(count_digits(text));
    let mut grouped = Vec::new();
    if let (Some(separator), [b'.', after_point @ ..]) = (spec.fraction_grouping, rest) {
        let (fraction, tail) = after_point.split_at(count_digits(after_point));
        grouped.push(b'.');
        for (index, group) in fraction.chunks(3).enumerate() {
            grouped.extend((index > 0).then_some(separator));
            grouped.extend_from_slice(group);
        }
        grouped.extend_from_slice(tail);
        rest = &grouped;
    }
    Parts { negative, prefix: b"", whole, fewest_digits: 0, group_size: 3, rest }.write(out, spec)
}

pub fn write_float_repr(out: &mut StrBuilder, number: f64) {
    if (1e-4..1e16).contains(&number.abs()) {
        // Here Ryu lays the digits out as Python does.
        out.push_units(Units::One(ryu::Buffer::new().format_finite(number).as_bytes()));
    } else if let Err(raised) = write_float(out, number, &Spec::NUMBER) {
        raised.discard();
    }
}

pub fn float_repr(number: f64) -> Ref<Str> {
    let mut out = StrBuilder::new();
    write_float_repr(&mut out, number);
    out.finish()
}
