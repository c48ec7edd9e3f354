//! Backslash escapes: `unicode-escape`, `raw-unicode-escape`, and the escapes of bytes.

use super::Decoding;
use crate::prelude::*;
use crate::types::str::{Units, quote};

pub(super) fn encode(units: Units, raw: bool) -> Vec<u8> {
    let mut out = StrBuilder::new();
    if raw {
        units
            .iter()
            .for_each(|unit| if unit < 0x100 { out.push(unit) } else { quote::push_numeric_escape(&mut out, unit) });
    } else {
        quote::push_escaped(&mut out, units, None, false);
    }
    out.units().as_bytes().to_vec()
}

/// The number that up to `most` digits at the start make, and how many there are.
fn leading_number(bytes: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = bytes.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(number, count), digit| (number * radix + digit, count + 1))
}

/// Decodes an escape that text and bytes have in common, other than `\x`. Notes the first that is deprecated.
fn decode_common(job: &mut Decoding, letter: u8, first_invalid: &mut Option<String>, mask: u32) {
    let (number, digits) = leading_number(&job.rest()[1..], 8, 3);
    if let Some(index) = b"\\'\"abfnrtv".iter().position(|&known| known == letter) {
        job.emit(b"\\'\"\x07\x08\x0c\n\r\t\x0b"[index].into(), 2);
    } else if letter == b'\n' {
        job.position += 2;
    } else if digits > 0 {
        if number > 0xff {
            first_invalid.get_or_insert_with(|| format!("\"\\{number:o}\" is an invalid octal escape sequence"));
        }
        job.emit(number & mask, 1 + digits);
    } else {
        first_invalid.get_or_insert_with(|| format!("\"\\{}\" is an invalid escape sequence", char::from(letter)));
        job.emit('\\'.into(), 1);
    }
}

fn warn_of(first_invalid: Option<String>, prefix: &str) -> PyResult<()> {
    first_invalid.map_or(Ok(()), |problem| {
        let message = format!("{prefix}{problem}. Such sequences will not work in the future. ");
        crate::warnings::warn(exc::DeprecationWarning(), &message, 1)
    })
}

/// A code point, or else why there is none and whether more input could help. Then the escape's length.
type Escape = (Result<u32, (&'static str, bool)>, usize);

fn numeric_escape(rest: &[u8], raw: bool) -> Escape {
    let (wanted, truncated) = match rest[1] {
        b'x' => (2, "truncated \\xXX escape"),
        b'u' => (4, "truncated \\uXXXX escape"),
        _ => (8, "truncated \\UXXXXXXXX escape"),
    };
    let (number, digits) = leading_number(&rest[2..], 16, wanted);
    let result = match number {
        _ if digits < wanted => Err((truncated, 2 + digits == rest.len())),
        0x11_0000.. => Err((if raw { "\\Uxxxxxxxx out of range" } else { "illegal Unicode character" }, false)),
        _ => Ok(number),
    };
    (result, 2 + digits)
}

fn named_escape(rest: &[u8]) -> PyResult<Escape> {
    let malformed = |length, unfinished| (Err(("malformed \\N character escape", unfinished)), length);
    if rest.get(2) != Some(&b'{') {
        return Ok(malformed(2, rest.len() == 2));
    }
    Ok(match memchr::memchr(b'}', rest) {
        None => malformed(rest.len(), true),
        Some(3) => malformed(3, false),
        Some(end) => {
            let code_point = crate::library::character_named(&String::from_utf8_lossy(&rest[3..end]))?.map(u32::from);
            (code_point.ok_or(("unknown Unicode character name", false)), end + 1)
        }
    })
}

pub(super) fn decode(job: &mut Decoding, raw: bool) -> PyResult<()> {
    let mut first_invalid = None;
    loop {
        let escape = match *job.rest() {
            [] => break,
            [b'\\'] if !(raw && job.is_final) => (Err(("\\ at end of string", true)), 1),
            [b'\\', b'u' | b'U', ..] => numeric_escape(job.rest(), raw),
            [b'\\', letter, ..] if raw => {
                job.emit('\\'.into(), 1);
                (Ok(letter.into()), 1)
            }
            [b'\\', b'x', ..] => numeric_escape(job.rest(), raw),
            [b'\\', b'N', ..] => named_escape(job.rest())?,
            [b'\\', letter, ..] => {
                decode_common(job, letter, &mut first_invalid, u32::MAX);
                continue;
            }
            [byte, ..] => (Ok(byte.into()), 1),
        };
        match escape {
            (Ok(code_point), length) => job.emit(code_point, length),
            (Err((_, true)), _) if !job.is_final => break,
            (Err((reason, _)), length) => job.fail(length, reason)?,
        }
    }
    warn_of(first_invalid, "")
}

/// Reads the inside of a bytes literal.
pub fn unescape_bytes(bytes: &[u8], errors: &str) -> PyResult<Vec<u8>> {
    let (mut job, mut first_invalid) = (Decoding::new("", errors, bytes, true), None);
    loop {
        match *job.rest() {
            [] => break,
            [b'\\'] => bail!(ValueError, "Trailing \\ in string"),
            [b'\\', b'x', ..] => match (numeric_escape(job.rest(), false), errors) {
                ((Ok(byte), length), _) => job.emit(byte, length),
                ((_, length), "replace") => job.emit('?'.into(), length),
                ((_, length), "ignore") => job.position += length,
                (_, "strict") => bail!(ValueError, "invalid \\x escape at position {}", job.position),
                _ => bail!(ValueError, "decoding error; unknown error handling code: {errors}"),
            },
            [b'\\', letter, ..] => decode_common(&mut job, letter, &mut first_invalid, 0xff),
            [byte, ..] => job.emit(byte.into(), 1),
        }
    }
    warn_of(first_invalid, "b")?;
    Ok(job.out.units().as_bytes().to_vec())
}
