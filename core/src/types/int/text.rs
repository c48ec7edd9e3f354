//! Reading and writing the digits of ints, within the limit on their length.

use std::borrow::Cow;

use super::{bit_length, huge, magnitude};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::str::unicode;

state!(
    /// The limit that `sys.set_int_max_str_digits` sets. Zero is no limit.
    pub fn max_str_digits() -> Cell<u32> = Cell::new(4300)
);

fn check_length(digits: usize, detail: std::fmt::Arguments) -> PyResult<()> {
    let limit = max_str_digits().get();
    if limit != 0 && digits > limit as usize {
        bail!(
            ValueError,
            "Exceeds the limit ({limit} digits) for integer string conversion{detail}; \
             use sys.set_int_max_str_digits() to increase the limit"
        );
    }
    Ok(())
}

pub fn magnitude_digits(number: &IBig, radix: u8) -> PyResult<String> {
    let check = |digits| if radix == 10 { check_length(digits, format_args!("")) } else { Ok(()) };
    check(bit_length(number) / 10 * 3)?;
    heap::reserve(bit_length(number) as u64 / u64::from(radix.ilog2()) * 2)?;
    let mut digits = String::new();
    huge::write_digits(&mut digits, &magnitude(number), radix, 0)?;
    check(digits.len())?;
    Ok(digits)
}

/// `None` unless each underscore is between two digits.
pub fn without_underscores(text: &str, is_digit: fn(&u8) -> bool) -> Option<Cow<'_, str>> {
    let bytes = text.as_bytes();
    if !bytes.contains(&b'_') {
        return Some(Cow::Borrowed(text));
    }
    let digit_at = |at: usize| bytes.get(at).is_some_and(is_digit);
    let is_sound = (0..bytes.len()).all(|at| bytes[at] != b'_' || digit_at(at.wrapping_sub(1)) && digit_at(at + 1));
    is_sound.then(|| text.chars().filter(|&character| character != '_').collect())
}

/// A string or bytes-like object that is to be read as a number.
pub struct NumericText<'a> {
    pub source: &'a Value,
    /// Digits and spaces of other scripts have become ASCII ones, and anything else outside ASCII is "?".
    ascii: Cow<'a, str>,
}

impl<'a> NumericText<'a> {
    pub fn of(source: &'a Value) -> PyResult<Option<NumericText<'a>>> {
        let to_ascii = |code_point: u32| match code_point {
            0..0x80 => char::from(code_point as u8),
            _ if !source.is_a::<Str>() => '?',
            _ if unicode::is_space(code_point) => ' ',
            _ => unicode::decimal_value(code_point).map_or('?', |digit| char::from(b'0' + digit)),
        };
        let ascii = if let Some(text) = source.downcast::<Str>() {
            text.as_ascii().map_or_else(|| text.code_points().map(to_ascii).collect(), Cow::Borrowed)
        } else if let Some(buffer) = Buffer::try_of(source)? {
            buffer.bytes().iter().map(|&byte| to_ascii(byte.into())).collect()
        } else {
            return Ok(None);
        };
        Ok(Some(NumericText { source, ascii }))
    }

    pub fn trimmed(&self) -> &str {
        self.ascii.trim_matches(|character| matches!(character, ' ' | '\t'..='\r'))
    }

    /// A base of zero is taken from the prefix.
    pub fn parse_int(&self, base: u32) -> PyResult {
        let text = self.trimmed();
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let prefixed = match unsigned.as_bytes() {
            [b'0', b'x' | b'X', ..] => Some(16),
            [b'0', b'o' | b'O', ..] => Some(8),
            [b'0', b'b' | b'B', ..] => Some(2),
            _ => None,
        };
        let (radix, digits) = match prefixed.filter(|&radix| base == 0 || base == radix) {
            Some(radix) => (radix, unsigned[2..].strip_prefix('_').unwrap_or(&unsigned[2..])),
            None => (if base == 0 { 10 } else { base }, unsigned),
        };
        let digits = without_underscores(digits, u8::is_ascii_alphanumeric).unwrap_or_default();
        let add_digit = |low: u64, digit: u8| {
            Some(low.wrapping_mul(radix.into()).wrapping_add(char::from(digit).to_digit(radix)?.into()))
        };
        let looks_octal =
            base == 0 && prefixed.is_none() && digits.starts_with('0') && digits.bytes().any(|digit| digit != b'0');
        let Some(low_bits) = digits.bytes().try_fold(0, add_digit).filter(|_| !digits.is_empty() && !looks_octal)
        else {
            let bytes = Buffer::try_of(self.source)?.map(|buffer| Value::from(buffer.frozen()));
            let shown = ops::repr_now(bytes.as_ref().unwrap_or(self.source))?;
            bail!(ValueError, "invalid literal for int() with base {base}: {shown:.200}");
        };
        let negative = text.starts_with('-');
        if digits.len() <= if radix <= 10 { 18 } else { 12 } {
            return Ok(Value::from(if negative { -(low_bits as i64) } else { low_bits as i64 }));
        } else if !radix.is_power_of_two() {
            check_length(digits.len(), format_args!(": value has {} digits", digits.len()))?;
        }
        let number = IBig::from(huge::read_digits(&digits, radix)?);
        Ok(Value::from(if negative { -number } else { number }))
    }
}
