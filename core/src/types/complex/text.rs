//! Complex numbers as text.

use super::Complex;
use crate::format::number::{is_float_kind, write_real};
use crate::format::spec::{Align, Sign, Spec};
use crate::prelude::*;
use crate::types::int::{NumericText, without_underscores};

pub fn write(number: Complex, spec: Spec) -> PyResult<StrBuilder> {
    let (mut out, mut part) = (StrBuilder::new(), Spec { width: 0, ..spec });
    let has_real = spec.kind.is_some() || number.real.to_bits() != 0;
    let has_parentheses = has_real && spec.kind.is_none();
    out.push_str(if has_parentheses { "(" } else { "" });
    if has_real {
        write_real(&mut out, number.real, &part, false)?;
        part.sign = Some(Sign::Plus);
    }
    write_real(&mut out, number.imaginary, &part, false)?;
    out.push_str(if has_parentheses { "j)" } else { "j" });
    Ok(out)
}

pub fn format(number: &Obj<Complex>, spec: &Obj<Str>) -> PyResult<StrBuilder> {
    let spec = Spec::parse(spec, number.class(), None, Align::Right)?;
    if !is_float_kind(spec.kind) || spec.kind == Some('%') {
        return Err(spec.unknown_kind(number.class()));
    } else if spec.precision > Some(i32::MAX as u64) {
        bail!(ValueError, "precision too big");
    } else if spec.fill == u32::from(b'0') {
        bail!(ValueError, "Zero padding is not allowed in complex format specifier");
    } else if spec.align == Align::AfterSign {
        bail!(ValueError, "'=' alignment flag is not allowed in complex format specifier");
    }
    let (text, mut out) = (write(**number, spec)?, StrBuilder::new());
    spec.pad(&mut out, text.units(), text.len())?;
    Ok(out)
}

fn read(text: &str) -> Option<Complex> {
    let text = match text.strip_prefix('(') {
        Some(rest) => rest.strip_suffix(')')?.trim_ascii(),
        None => text,
    };
    let Some(text) = text.strip_suffix(['j', 'J']) else { return Some(Complex::new(text.parse().ok()?, 0.0)) };
    let starts_part = |pair: &[u8]| matches!(pair[1], b'+' | b'-') && !matches!(pair[0], b'e' | b'E');
    let (real, imaginary) = text.split_at(text.as_bytes().windows(2).position(starts_part).map_or(0, |at| at + 1));
    let imaginary = match imaginary {
        "" | "+" => 1.0,
        "-" => -1.0,
        digits => digits.parse().ok()?,
    };
    Some(Complex::new(if real.is_empty() { 0.0 } else { real.parse().ok()? }, imaginary))
}

pub fn parse(value: &Value) -> PyResult<Complex> {
    let text = NumericText::of(value)?;
    let Some(text) = text.as_ref().and_then(|text| without_underscores(text.trimmed(), u8::is_ascii_digit)) else {
        bail!(ValueError, "could not convert string to complex: {}", ops::repr_now(value)?);
    };
    read(&text).ok_or_else(|| error!(ValueError, "complex() arg is a malformed string"))
}
