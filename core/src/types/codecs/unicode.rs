//! UTF-8, UTF-16 and UTF-32.

use super::{BYTE_ORDER_MARK, Decoding, Encoding, Order, UTF8_SIGNATURE};
use crate::prelude::*;
use crate::types::str::Unit;

const NO_SURROGATES: &str = "surrogates not allowed";

pub(super) fn is_surrogate(code_point: u32) -> bool {
    (0xd800..0xe000).contains(&code_point)
}

/// The one or two UTF-16 units of a code point.
pub(super) fn utf16_units(code_point: u32) -> impl Iterator<Item = u32> {
    let pair = code_point.checked_sub(0x10000).map(|offset| (0xd800 | offset >> 10, 0xdc00 | offset & 0x3ff));
    [Some(pair.map_or(code_point, |pair| pair.0)), pair.map(|pair| pair.1)].into_iter().flatten()
}

pub(super) fn join_surrogates(high: u32, low: u32) -> Option<u32> {
    (high & !0x3ff == 0xd800 && low & !0x3ff == 0xdc00).then(|| 0x10000 + ((high & 0x3ff) << 10 | low & 0x3ff))
}

/// Surrogates are written too.
#[inline]
pub(super) fn push_utf8(code_point: u32, out: &mut Vec<u8>) {
    let tail = |shift: u32| 0x80 | (code_point >> shift) as u8 & 0x3f;
    match code_point {
        ..0x80 => out.push(code_point as u8),
        0x80..0x800 => out.extend_from_slice(&[0xc0 | (code_point >> 6) as u8, tail(0)]),
        0x800..0x10000 => out.extend_from_slice(&[0xe0 | (code_point >> 12) as u8, tail(6), tail(0)]),
        _ => out.extend([0xf0 | (code_point >> 18) as u8, tail(12), tail(6), tail(0)]),
    }
}

/// Gives how many were written.
fn push_until_surrogate<U: Unit>(units: &[U], out: &mut Vec<u8>) -> usize {
    for (index, &unit) in units.iter().enumerate() {
        match unit.into() {
            ascii @ ..0x80 => out.push(ascii as u8),
            surrogate if is_surrogate(surrogate) => return index,
            other => push_utf8(other, out),
        }
    }
    units.len()
}

pub(super) fn encode_utf8(job: &mut Encoding, signed: bool) -> PyResult<()> {
    job.out.reserve(heap::reserve(job.text.len() as u64 * 2)?);
    if signed {
        job.out.extend_from_slice(UTF8_SIGNATURE);
    }
    let write = |unit, out: &mut Vec<u8>| (!is_surrogate(unit)).then(|| push_utf8(unit, out)).is_some();
    let done = crate::with_units!(job.text.units(), |units| push_until_surrogate(units, &mut job.out));
    job.run(done, 1, NO_SURROGATES, &|unit, out| Ok(write(unit, out)))
}

pub(super) fn decode_utf8(job: &mut Decoding) -> PyResult<()> {
    while let Some(chunk) = job.input[job.position..].utf8_chunks().next() {
        job.out.push_str(chunk.valid());
        job.position += chunk.valid().len();
        let (length, rest) = (chunk.invalid().len(), job.rest());
        let reason = match rest {
            [] => break,
            [..0xc2 | 0xf5.., ..] => "invalid start byte",
            // It may become a surrogate, which a handler can let through.
            [0xed, 0xa0..0xc0] if !job.is_final => break,
            _ if length < rest.len() => "invalid continuation byte",
            _ if job.is_final => "unexpected end of data",
            _ => break,
        };
        job.fail(length, reason)?;
    }
    Ok(())
}

pub(super) fn read_unit(bytes: &[u8], width: usize, order: Order) -> Option<u32> {
    let (bytes, append) = (bytes.get(..width)?.iter(), |unit, &byte| unit << 8 | u32::from(byte));
    Some(if order == Order::Big { bytes.fold(0, append) } else { bytes.rfold(0, append) })
}

pub(super) fn push_unit(unit: u32, width: usize, order: Order, out: &mut Vec<u8>) {
    let place = |index| if order == Order::Big { width - 1 - index } else { index };
    (0..width).for_each(|index| out.push((unit >> (8 * place(index))) as u8));
}

pub(super) fn encode_wide(job: &mut Encoding, width: usize, order: Order) -> PyResult<()> {
    job.out.reserve(heap::reserve((job.text.len() as u64 + 1) * width as u64)?);
    if order == Order::Marked {
        push_unit(BYTE_ORDER_MARK, width, order, &mut job.out);
    }
    job.run(0, width, NO_SURROGATES, &|code_point, out| {
        match width {
            _ if is_surrogate(code_point) => return Ok(false),
            2 => utf16_units(code_point).for_each(|unit| push_unit(unit, 2, order, out)),
            _ => push_unit(code_point, 4, order, out),
        }
        Ok(true)
    })
}

pub(super) fn decode_wide(job: &mut Decoding, width: usize, order: Order) -> PyResult<()> {
    while !job.rest().is_empty() {
        let rest = job.rest();
        match read_unit(rest, width, order) {
            None if job.is_final => job.fail(rest.len(), "truncated data")?,
            None => break,
            Some(0x11_0000..) => job.fail(4, "code point not in range(0x110000)")?,
            Some(unit) if !is_surrogate(unit) => job.emit(unit, width),
            Some(_) if width == 4 => job.fail(4, "code point in surrogate code point range(0xd800, 0xe000)")?,
            Some(0xdc00..) => job.fail(2, "illegal encoding")?,
            Some(high) => match read_unit(&rest[2..], 2, order).map(|low| join_surrogates(high, low)) {
                Some(Some(code_point)) => job.emit(code_point, 4),
                Some(None) => job.fail(2, "illegal UTF-16 surrogate")?,
                None if job.is_final => job.fail(rest.len(), "unexpected end of data")?,
                None => break,
            },
        }
    }
    Ok(())
}
