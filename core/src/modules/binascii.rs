//! `_binascii`: the loops of `binascii.py` that must be quick.

use super::ModuleDef;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

pub static MODULE: ModuleDef =
    ModuleDef { name: "_binascii", doc: "The quick parts of binascii.", functions: &[FUNCTIONS], ..ModuleDef::DEFAULT };

/// Cuts a stream of `from`-bit numbers into `to`-bit ones. Also gives the bits left over, padded with zeros.
fn regroup(numbers: &[u8], from: u32, to: u32) -> (Vec<u8>, Option<u8>) {
    let (mut out, mut bits, mut count, mask) = (Vec::with_capacity(numbers.len() / 3 * 4 + 4), 0u32, 0, (1 << to) - 1);
    for &number in numbers {
        (bits, count) = (bits << from | u32::from(number), count + from);
        while count >= to {
            count -= to;
            out.push((bits >> count & mask) as u8);
        }
    }
    (out, (count > 0).then(|| (bits << (to - count) & mask) as u8))
}

// Made when first needed, because the table would not compress.
state!(fn remainders() -> [u32; 256] = std::array::from_fn(|byte| {
    (0..8).fold(byte as u32, |bits, _| bits >> 1 ^ ((bits & 1) * 0xedb8_8320))
}));

struct Functions;

#[functions]
impl Functions {
    /// Returns a byte for each six bits of the data.
    fn to_sextets(data: Buffer) -> Ref<Bytes> {
        let (mut sextets, rest) = regroup(&data.bytes(), 8, 6);
        sextets.extend(rest);
        Bytes::new(sextets)
    }

    /// Joins bytes of six bits each. An unfinished byte is dropped.
    fn from_sextets(sextets: Buffer) -> Ref<Bytes> {
        Bytes::new(regroup(&sextets.bytes(), 6, 8).0)
    }

    /// Returns the CRC-32 of the data, going on from an earlier one.
    #[signature("data, crc=0, /")]
    fn crc32(data: Buffer, crc: Option<IBig>) -> u32 {
        let (table, crc) = (remainders(), u32::try_from(crc.unwrap_or_default() & IBig::from(u32::MAX)).unwrap_or(0));
        !data.bytes().iter().fold(!crc, |crc, &byte| crc >> 8 ^ table[usize::from(crc as u8 ^ byte)])
    }
}
