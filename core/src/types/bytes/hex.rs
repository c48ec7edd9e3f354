//! Bytes as hexadecimal digits.

use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::str::quote::push_hex;
use crate::types::text::Text;

fn separator(value: &Value) -> PyResult<u32> {
    if ops::length(value)? != 1 {
        bail!(ValueError, "sep must be length 1.");
    } else if !matches!(value.kind(), Some(Kind::Str | Kind::Bytes)) {
        bail!(TypeError, "sep must be str or bytes.");
    }
    Text::of(value).units().get(0).filter(|&unit| unit < 0x80).ok_or_else(|| error!(ValueError, "sep must be ASCII."))
}

/// Groups are counted from the right, unless their size is negative.
pub fn to_hex(source: &Buffer, sep: Option<&Value>, group: Option<i64>) -> PyResult<StrBuilder> {
    let Ok(group) = i32::try_from(group.unwrap_or(1)) else {
        bail!(OverflowError, "Python int too large to convert to C int");
    };
    let sep = sep.map(separator).transpose()?.filter(|_| group != 0);
    heap::reserve(source.len() as u64 * 4)?;
    let (bytes, mut out) = (source.bytes(), StrBuilder::new());
    for (index, &byte) in bytes.iter().enumerate() {
        if let Some(sep) = sep.filter(|_| index > 0)
            && (if group < 0 { index } else { bytes.len() - index }).is_multiple_of(group.unsigned_abs() as usize)
        {
            out.push(sep);
        }
        push_hex(&mut out, byte.into(), 2);
    }
    Ok(out)
}

pub(super) fn from_hex(source: &Value) -> PyResult<Vec<u8>> {
    let text = match source.downcast::<Str>() {
        Some(text) => Text::Str(text),
        None => match Buffer::try_of(source)? {
            Some(buffer) => Text::Copied(buffer.to_vec()),
            None => bail!(TypeError, "fromhex() argument must be str or bytes-like, not {}", source.class()),
        },
    };
    let invalid = |at| error!(ValueError, "non-hexadecimal number found in fromhex() arg at position {at}");
    if let Some(at) = text.units().iter().position(|unit| unit > 0x7f && text.is_str()) {
        return Err(invalid(at));
    }
    let (mut bytes, mut high) = (Vec::with_capacity(text.len() / 2), None);
    for (at, &unit) in text.units().as_bytes().iter().enumerate() {
        match (char::from(unit).to_digit(16), high.take()) {
            (Some(low), Some(high)) => bytes.push((high * 16 + low) as u8),
            (Some(digit), None) => high = Some(digit),
            (None, None) if matches!(unit, 9..=13 | 32) => {}
            (None, _) => return Err(invalid(at)),
        }
    }
    if high.is_some() {
        bail!(ValueError, "fromhex() arg must contain an even number of hexadecimal digits");
    }
    Ok(bytes)
}
