//! UTF-7: ASCII as it is, and runs of anything else as UTF-16 in base 64, between `+` and `-`.

use super::Decoding;
use super::unicode::{join_surrogates, utf16_units};
use crate::prelude::*;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn sextet(byte: u8) -> Option<u32> {
    memchr::memchr(byte, ALPHABET).map(|index| index as u32)
}

fn direct(code_point: u32) -> Option<u8> {
    u8::try_from(code_point).ok().filter(|byte| matches!(byte, 9 | 10 | 13 | b' '..=b'}') && !b"+\\".contains(byte))
}

pub(super) fn encode(text: &Obj<Str>, out: &mut Vec<u8>) {
    let mut rest = text.code_points().peekable();
    while let Some(&first) = rest.peek() {
        if let Some(byte) = direct(first) {
            out.push(byte);
            rest.next();
            continue;
        }
        out.push(b'+');
        if rest.next_if_eq(&'+'.into()).is_some() {
            out.push(b'-');
            continue;
        }
        let (mut bits, mut count) = (0u32, 0);
        for unit in std::iter::from_fn(|| rest.next_if(|&next| direct(next).is_none())).flat_map(utf16_units) {
            (bits, count) = (bits << 16 | unit, count + 16);
            while count >= 6 {
                count -= 6;
                out.push(ALPHABET[(bits >> count & 63) as usize]);
            }
        }
        if count > 0 {
            out.push(ALPHABET[(bits << (6 - count) & 63) as usize]);
        }
        if rest.peek().is_none_or(|&next| next == '-'.into() || sextet(next as u8).is_some()) {
            out.push(b'-');
        }
    }
}

/// Decodes a run of `length` base-64 digits after a `+`.
fn decode_run(job: &mut Decoding, length: usize) -> PyResult<()> {
    let (mut bits, mut count, mut high) = (0u32, 0, None);
    for digit in job.input[job.position + 1..][..length].iter().filter_map(|&byte| sextet(byte)) {
        (bits, count) = (bits << 6 | digit, count + 6);
        if count >= 16 {
            count -= 16;
            let unit = bits >> count;
            bits ^= unit << count;
            if let Some(high) = high.take() {
                let joined = join_surrogates(high, unit);
                job.out.push(joined.unwrap_or(high));
                if joined.is_some() {
                    continue;
                }
            }
            if unit & !0x3ff == 0xd800 { high = Some(unit) } else { job.out.push(unit) }
        }
    }
    match job.rest().get(1 + length).copied() {
        None if high.is_some() || count >= 6 || bits != 0 => job.fail(1 + length, "unterminated shift sequence"),
        Some(_) if count >= 6 => job.fail(2 + length, "partial character in shift sequence"),
        Some(_) if bits != 0 => job.fail(2 + length, "non-zero padding bits in shift sequence"),
        next => {
            if let Some(high) = high.filter(|_| next.is_some_and(|byte| byte.is_ascii())) {
                job.out.push(high);
            }
            job.position += 1 + length + usize::from(next == Some(b'-'));
            Ok(())
        }
    }
}

pub(super) fn decode(job: &mut Decoding) -> PyResult<()> {
    loop {
        match *job.rest() {
            [] => return Ok(()),
            [b'+', b'-', ..] => job.emit('+'.into(), 2),
            [b'+', ref rest @ ..] => match rest.iter().position(|&byte| sextet(byte).is_none()) {
                Some(0) => job.fail(2, "ill-formed sequence")?,
                None if !job.is_final => return Ok(()),
                length => decode_run(job, length.unwrap_or(rest.len()))?,
            },
            [byte @ ..0x80, ..] => job.emit(byte.into(), 1),
            _ => job.fail(1, "unexpected special character")?,
        }
    }
}
