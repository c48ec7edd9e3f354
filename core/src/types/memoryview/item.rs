//! The items that a view can hold: `struct`'s native formats, as on 64-bit little-endian Linux.

use crate::prelude::*;
use crate::types::bytes::Bytes;

pub fn item_size(code: u8) -> Option<usize> {
    Some(match code {
        b'c' | b'b' | b'B' | b'?' => 1,
        b'h' | b'H' | b'e' => 2,
        b'i' | b'I' | b'f' => 4,
        b'l' | b'L' | b'q' | b'Q' | b'n' | b'N' | b'P' | b'd' => 8,
        _ => return None,
    })
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

pub fn from_half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction * power_of_two(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (fraction + 1024.0) * power_of_two(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// `None` if the number is finite but too large.
pub fn to_half(number: f64) -> Option<u16> {
    let exponent = ((number.to_bits() >> 52 & 0x7ff) as i32 - 1023).max(-14);
    let magnitude = match number.abs() {
        magnitude if magnitude.is_nan() => 0x7e00,
        f64::INFINITY => 0x7c00,
        65520.0.. => return None,
        magnitude => {
            ((exponent + 14) << 10) as u16 + (magnitude * power_of_two(10 - exponent)).round_ties_even() as u16
        }
    };
    Some(u16::from(number.is_sign_negative()) << 15 | magnitude)
}

/// `bytes` has the item's size.
#[inline]
pub fn unpack(code: u8, bytes: &[u8]) -> Value {
    let bits = match (bytes.as_array(), bytes.as_array()) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (_, Some(&four)) => u32::from_le_bytes(four).into(),
        _ => bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
    };
    let unused = 64 - 8 * bytes.len();
    match code {
        b'c' => Bytes::from_slice(bytes).into(),
        b'?' => (bits != 0).into(),
        b'e' => from_half(bits as u16).into(),
        b'f' => f64::from(f32::from_bits(bits as u32)).into(),
        b'd' => f64::from_bits(bits).into(),
        b'a'.. => ((bits << unused) as i64 >> unused).into(),
        _ => bits.into(),
    }
}

/// The item's bits, or `None` if the value does not fit.
fn bits_of(code: u8, size: usize, value: &Value) -> PyResult<Option<u64>> {
    Ok(match code {
        b'c' => match value.downcast::<Bytes>().map(|bytes| &*bytes.data) {
            Some(bytes) => bytes.first().filter(|_| bytes.len() == 1).map(|&byte| byte.into()),
            None => bail!(TypeError, "bytes expected"),
        },
        b'?' => Some(ops::is_true(value)?.into()),
        b'e' => to_half(ops::to_f64(value)?).map(u64::from),
        b'f' => Some((ops::to_f64(value)? as f32).to_bits().into()),
        b'd' => Some(ops::to_f64(value)?.to_bits()),
        _ => {
            let limit = 1i128 << (8 * size);
            let range = match code {
                b'P' => -limit / 2..limit,
                b'a'.. => -limit / 2..limit / 2,
                _ => 0..limit,
            };
            i128::try_from(ops::to_big_int(value)?)
                .ok()
                .filter(|number| range.contains(number))
                .map(|number| number as u64)
        }
    })
}

/// The item is at the start of the result.
pub fn pack(code: u8, size: usize, value: &Value) -> PyResult<[u8; 8]> {
    let letter = char::from(code);
    match bits_of(code, size, value) {
        Ok(Some(bits)) => return Ok(bits.to_le_bytes()),
        Ok(None) => {}
        Err(raised) if code == b'?' => return Err(raised),
        Err(raised) if raised.matches(exc::TypeError()) => {
            bail!(TypeError, "memoryview: invalid type for format '{letter}'")
        }
        Err(raised) => drop(raised.catch(exc::OverflowError())?),
    }
    bail!(ValueError, "memoryview: invalid value for format '{letter}'")
}
