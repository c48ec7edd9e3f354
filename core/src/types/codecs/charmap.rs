//! Encodings with one byte for each character: ASCII, Latin-1, and those given by a table.

use super::{Decoding, Encoding};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::str::translate::look_up;

const UNDEFINED: u32 = 0xfffe;
const NO_MAPPING: &str = "character maps to <undefined>";

pub(super) fn encode_below(job: &mut Encoding, limit: u32) -> PyResult<()> {
    let reason = format!("ordinal not in range({limit})");
    job.run(0, 1, &reason, &|unit, out| Ok((unit < limit).then(|| out.push(unit as u8)).is_some()))
}

pub(super) fn decode_ascii(job: &mut Decoding) -> PyResult<()> {
    while let Some(&byte) = job.rest().first() {
        if byte.is_ascii() { job.emit(byte.into(), 1) } else { job.fail(1, "ordinal not in range(128)")? }
    }
    Ok(())
}

pub fn encode(text: &Obj<Str>, errors: &str, table: &Value) -> PyResult<Vec<u8>> {
    let mut job = Encoding { name: "charmap", errors, text, out: Vec::new() };
    job.run(0, 1, NO_MAPPING, &|unit, out| {
        let Some(target) = look_up(table, unit)?.and_then(Value::unless_none) else { return Ok(false) };
        if let Some(bytes) = target.downcast::<Bytes>() {
            out.extend_from_slice(&bytes.data);
        } else if target.is_instance_of(BigInt::class()) {
            let byte = u8::try_from(ops::to_clamped_i64(&target)?);
            out.push(byte.map_err(|_| error!(TypeError, "character mapping must be in range(256)"))?);
        } else {
            bail!(TypeError, "character mapping must return integer, bytes or None, not {}", target.class());
        }
        Ok(true)
    })?;
    Ok(job.out)
}

pub fn decode(bytes: &[u8], errors: &str, table: &Value) -> PyResult<Ref<Str>> {
    let mut job = Decoding::new("charmap", errors, bytes, true);
    while let Some(&byte) = job.rest().first() {
        let code_point = match table.exact::<Str>() {
            Some(table) => table.units().get(byte.into()),
            None => match look_up(table, byte.into())?.and_then(Value::unless_none).map(Value::into_ref::<Str>) {
                None => None,
                Some(Ok(text)) if text.len() == 1 => Some(text.at(0)),
                Some(Ok(text)) => {
                    job.out.push_text(&text);
                    job.position += 1;
                    continue;
                }
                Some(Err(number)) if number.is_instance_of(BigInt::class()) => match ops::to_clamped_i64(&number)? {
                    code_point @ 0..0x11_0000 => Some(code_point as u32),
                    _ => bail!(TypeError, "character mapping must be in range(0x110000)"),
                },
                Some(Err(_)) => bail!(TypeError, "character mapping must return integer, None or str"),
            },
        };
        match code_point {
            None | Some(UNDEFINED) => job.fail(1, NO_MAPPING)?,
            Some(code_point) => job.emit(code_point, 1),
        }
    }
    Ok(job.out.finish())
}

/// Turns a decoding table into one for encoding.
pub fn invert(table: &Obj<Str>) -> PyResult<Ref<Dict>> {
    let inverse = Dict::new();
    for (byte, code_point) in table.code_points().take(256).enumerate().filter(|&(_, unit)| unit != UNDEFINED) {
        inverse.set(&code_point.into(), byte.into())?;
    }
    Ok(inverse)
}
