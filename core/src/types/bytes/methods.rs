//! The methods of `bytes`, and those that it shares with `bytearray` alone.

use super::iterator::BytesIterator;
use super::{ByteArray, Bytes, convert, hex};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::codecs::Names;
use crate::types::memoryview::MemoryView;
use crate::types::str::{Units, hash_bytes, quote};
use crate::types::text::{self, Text};

const IDENTITY: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 256 {
        table[index] = index as u8;
        index += 1;
    }
    table
};

struct Binary;

#[methods(SHARED_METHODS)]
impl Binary {
    fn __iter__(this: &Value) -> PyResult<Ref<BytesIterator>> {
        BytesIterator::over(this)
    }

    fn __str__(this: &Value) -> PyResult<StrBuilder> {
        Ok(this.downcast().map_or_else(|| literal(this), Obj::<ByteArray>::__repr__))
    }

    /// Gives a view of its memory.
    fn __buffer__(this: &Value, flags: i64) -> PyResult<Ref<MemoryView>> {
        MemoryView::of_builtin(this, flags)
    }

    /// Gives the text that the bytes encode.
    #[signature("encoding='utf-8', errors='strict'")]
    fn decode(this: &Value, encoding: Option<&Value>, errors: Option<&Value>) -> PyResult<Ref<Str>> {
        Names::given("decode", encoding, errors)?.decode(this)
    }

    /// Gives two hexadecimal digits for each byte.
    #[signature("sep=..., bytes_per_sep=1")]
    fn hex(this: Buffer, sep: Option<&Value>, bytes_per_sep: Option<i64>) -> PyResult<StrBuilder> {
        hex::to_hex(&this, sep, bytes_per_sep)
    }

    /// Reads pairs of hexadecimal digits, which whitespace may separate.
    #[classmethod]
    fn fromhex(class: &Class, string: &Value) -> Outcome {
        let (bytes, is_bytes) = (hex::from_hex(string)?, class.is_subclass_of(Bytes::class()));
        let result = if is_bytes { Bytes::new(bytes).into() } else { Value::from(ByteArray::new(bytes)) };
        if result.class().is(class) { ready(result) } else { call(&class.as_value(), &[result]) }
    }

    /// Gives a copy with new in place of old, at most count times.
    #[signature("old, new, count=-1, /")]
    fn replace(this: &Value, old: Buffer, new: Buffer, count: Option<i64>) -> PyResult {
        text::replace(&Text::of(this), Units::One(&old.bytes()), Units::One(&new.bytes()), count)
    }

    /// Gives a copy without the bytes in delete, and with the others mapped through a table of 256.
    #[signature("table, /, delete=b''")]
    fn translate(this: &Value, table: &Value, delete: Option<&Value>) -> PyResult {
        let mut map = IDENTITY.map(Some);
        if !table.is_none() {
            let Ok(table) = <[u8; 256]>::try_from(&*Buffer::of(table)?.bytes()) else {
                bail!(ValueError, "translation table must be 256 characters long");
            };
            map = table.map(Some);
        }
        if let Some(delete) = delete {
            Buffer::of(delete)?.bytes().iter().for_each(|&byte| map[usize::from(byte)] = None);
        }
        let text = Text::of(this);
        let old = text.units().as_bytes();
        let new: Vec<u8> = old.iter().filter_map(|&byte| map[usize::from(byte)]).collect();
        Ok(if new == old { text.whole() } else { text.make(Units::One(&new)) })
    }

    /// Makes a table for translate that maps each byte of frm to the one at its place in to.
    #[staticmethod]
    fn maketrans(frm: Buffer, to: Buffer) -> PyResult<Ref<Bytes>> {
        if frm.len() != to.len() {
            bail!(ValueError, "maketrans arguments must have same length");
        }
        let mut table = IDENTITY;
        frm.bytes().iter().zip(to.bytes().iter()).for_each(|(&from, &to)| table[usize::from(from)] = to);
        Ok(Bytes::from_slice(&table))
    }
}

fn literal(bytes: &Value) -> StrBuilder {
    let mut out = StrBuilder::new();
    out.push('b');
    quote::push_literal(&mut out, Text::of(bytes).units(), false);
    out
}

#[methods]
impl Obj<Bytes> {
    #[signature("source=b'', encoding=..., errors=...")]
    fn __new__(class: &Class, source: Option<&Value>, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
        let bytes = convert::construct("bytes", source, encoding, errors);
        if class.is(Bytes::class()) {
            return bytes;
        }
        let class = class.to_ref();
        bytes.then(move |bytes| Bytes { data: Text::of(&bytes).units().as_bytes().into() }.into_instance_of(&class))
    }

    fn __repr__(this: &Value) -> StrBuilder {
        literal(this)
    }

    fn __hash__(&self) -> u32 {
        hash_bytes(&self.data)
    }

    /// Gives the same content as exactly a bytes object.
    fn __bytes__(&self) -> Value {
        Text::Bytes(self).whole()
    }

    fn __getnewargs__(&self) -> Ref<Tuple> {
        Tuple::new(&[self.__bytes__()])
    }

    /// Gives its size in bytes, as 64-bit CPython would store it.
    fn __sizeof__(&self) -> usize {
        33 + self.data.len()
    }
}
