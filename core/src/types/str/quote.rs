//! Text as a literal.

use super::{Units, unicode};
use crate::prelude::*;

pub fn push_hex(out: &mut StrBuilder, number: u32, digits: u32) {
    (0..digits).rev().for_each(|place| out.push(b"0123456789abcdef"[(number >> (4 * place) & 15) as usize]));
}

/// Writes `\xhh`, `\uhhhh` or `\Uhhhhhhhh`.
pub fn push_numeric_escape(out: &mut StrBuilder, code_point: u32) {
    let (prefix, digits) = match code_point {
        ..0x100 => ("\\x", 2),
        0x100..0x10000 => ("\\u", 4),
        _ => ("\\U", 8),
    };
    out.push_str(prefix);
    push_hex(out, code_point, digits);
}

/// Writes the inside of a literal. Beyond ASCII, printable characters stay as they are if `keep_printable`.
pub fn push_escaped(out: &mut StrBuilder, units: Units, quote: Option<u8>, keep_printable: bool) {
    for unit in units.iter() {
        match unit {
            9 => out.push_str("\\t"),
            10 => out.push_str("\\n"),
            13 => out.push_str("\\r"),
            0x20..0x7f => {
                if unit == '\\'.into() || Some(unit as u8) == quote {
                    out.push('\\');
                }
                out.push(unit);
            }
            _ if keep_printable && unicode::is_printable(unit) => out.push(unit),
            _ => push_numeric_escape(out, unit),
        }
    }
}

pub fn best_quote(units: Units) -> u8 {
    let has = |quote: u8| units.iter().any(|unit| unit == quote.into());
    if has(b'\'') && !has(b'"') { b'"' } else { b'\'' }
}

pub fn push_literal(out: &mut StrBuilder, units: Units, keep_printable: bool) {
    if let Units::One(bytes) = units
        && bytes.iter().all(|&byte| (0x20..0x7f).contains(&byte) && byte != b'\'' && byte != b'\\')
    {
        out.push(b'\'');
        out.push_units(units);
        return out.push(b'\'');
    }
    let quote = best_quote(units);
    out.push(quote);
    push_escaped(out, units, Some(quote), keep_printable);
    out.push(quote);
}

impl Obj<Str> {
    /// Its `repr`.
    pub fn quoted(&self) -> Ref<Str> {
        let mut out = StrBuilder::new();
        push_literal(&mut out, self.units(), true);
        out.finish()
    }

    /// With escapes for all that is not ASCII.
    pub fn escaped_to_ascii(&self) -> Ref<Str> {
        if self.as_ascii().is_some() {
            return self.to_ref();
        }
        let mut out = StrBuilder::new();
        for unit in self.code_points() {
            if unit < 0x80 { out.push(unit) } else { push_numeric_escape(&mut out, unit) }
        }
        out.finish()
    }
}
