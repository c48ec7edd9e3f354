//! The methods that only `bytearray` has.

use super::{ByteArray, convert, to_byte};
use crate::prelude::*;
use crate::types::buffer::{Buffer, is_bytes_like};
use crate::types::memoryview::MemoryView;
use crate::types::sequence::repeat_count;
use crate::types::slice::{Selection, Slice};
use crate::types::str::{Units, quote};
use crate::types::text::{Text, position_in};

impl Obj<ByteArray> {
    fn position(&self, key: &Value) -> PyResult<usize> {
        position_in(key, &|| self.len())?.ok_or_else(|| error!(IndexError, "bytearray index out of range"))
    }

    fn check_key(key: &Value) -> PyResult<()> {
        if !ops::has_index(key) {
            bail!(TypeError, "bytearray indices must be integers or slices, not {}", key.class());
        }
        Ok(())
    }

    fn delete(&self, selection: Selection) -> PyResult<()> {
        if let Some(range) = selection.contiguous() {
            return self.splice(range, &[]);
        }
        let mut goes = vec![false; self.len()];
        selection.positions().for_each(|position| goes[position] = true);
        let kept: Vec<u8> = self.read().iter().zip(goes).filter(|(_, goes)| !goes).map(|(&byte, _)| byte).collect();
        self.splice(0..self.len(), &kept)
    }

    fn assign(&self, slice: &Slice, source: &Value) -> PyResult<()> {
        let bounds = slice.bounds()?;
        let class = source.class();
        if source.is_a::<Str>() || [Slot::Index, Slot::Int, Slot::Float].iter().any(|&slot| class.has_slot(slot)) {
            bail!(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
        }
        let source = convert::construct("bytearray", Some(source), None, None).wait()?;
        let (source, selection) = (Text::of(&source), bounds.select(self.len()));
        match (selection.contiguous(), source.units().as_bytes()) {
            (Some(range), bytes) => self.splice(range, bytes),
            (None, []) => self.delete(selection),
            (None, bytes) if bytes.len() == selection.count => {
                let mut content = self.write();
                selection.positions().zip(bytes).for_each(|(position, &byte)| content[position] = byte);
                Ok(())
            }
            (None, bytes) => {
                let (given, needed) = (bytes.len(), selection.count);
                bail!(ValueError, "attempt to assign bytes of size {given} to extended slice of size {needed}")
            }
        }
    }

    /// Appends the `Bytes` that an outcome gives.
    fn extend_with(&self, bytes: Outcome) -> Outcome {
        let this = self.to_ref();
        bytes.then(move |bytes| this.extend_from(Text::of(&bytes).units().as_bytes()))
    }

    fn reduce(&self, protocol: i64) -> Outcome {
        let arguments = match &*self.read() {
            [] => Tuple::empty(),
            bytes if protocol < 3 => Tuple::pair(Str::from_units(bytes), "latin-1"),
            bytes => Tuple::new(&[super::Bytes::from_slice(bytes).into()]),
        };
        let class = self.class().to_value();
        call_method(&self.as_value(), name!("__getstate__"), &[])
            .then(|state| Tuple::new(&[class, arguments.into(), state]))
    }
}

#[methods]
impl Obj<ByteArray> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<ByteArray>> {
        ByteArray::default().into_instance_of(class)
    }

    #[signature("source=b'', encoding=..., errors=...")]
    fn __init__(&self, source: Option<&Value>, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
        self.set_len(0)?;
        self.extend_with(convert::construct("bytearray", source, encoding, errors))
    }

    pub(super) fn __repr__(&self) -> StrBuilder {
        let (bytes, mut out) = (self.read(), StrBuilder::new());
        let mark = char::from(quote::best_quote(Units::One(&bytes)));
        write!(out, "{}(b{mark}", self.class().name());
        quote::push_escaped(&mut out, Units::One(&bytes), Some(b'\''), false);
        write!(out, "{mark})");
        out
    }

    fn __setitem__(&self, key: &Value, value: &Value) -> PyResult<()> {
        if let Some(slice) = key.downcast::<Slice>() {
            return self.assign(slice, value);
        }
        Self::check_key(key)?;
        let byte = to_byte(value)?;
        self.set(self.position(key)?, byte);
        Ok(())
    }

    fn __delitem__(&self, key: &Value) -> PyResult<()> {
        if let Some(slice) = key.downcast::<Slice>() {
            return self.delete(slice.bounds()?.select(self.len()));
        }
        Self::check_key(key)?;
        self.position(key).and_then(|position| self.splice(position..position + 1, &[]))
    }

    fn __iadd__(&self, value: &Value) -> PyResult {
        let Some(tail) = Buffer::if_available(value)? else {
            bail!(TypeError, "can't concat {} to {}", value.class(), self.class());
        };
        self.extend_from(&tail.frozen().data).map(|()| self.to_value())
    }

    fn __imul__(&self, value: &Value) -> PyResult {
        let (count, length) = (repeat_count(value)?, self.len());
        self.set_len(count.saturating_mul(length as u64))?;
        let mut bytes = self.write();
        (length..bytes.len()).step_by(length.max(1)).for_each(|start| bytes.copy_within(..length, start));
        Ok(self.to_value())
    }

    /// Releases a view that __buffer__ gave.
    fn __release_buffer__(this: &Value, buffer: &Value) -> PyResult<()> {
        MemoryView::give_back(this, buffer)
    }

    /// Adds one byte at the end.
    fn append(&self, item: &Value) -> PyResult<()> {
        self.push(to_byte(item)?)
    }

    /// Adds the bytes of a bytes-like object, or of an iterable of ints, at the end.
    fn extend(&self, iterable_of_ints: &Value) -> Outcome {
        let source = iterable_of_ints;
        if is_bytes_like(source) {
            let tail = Buffer::of(source)?.frozen();
            return ready(self.extend_from(&tail.data)?);
        } else if !ops::is_iterable(source) {
            bail!(TypeError, "can't extend bytearray with {}", source.class());
        } else if source.downcast::<Str>().is_some_and(|text| !text.is_empty()) {
            bail!(TypeError, "expected iterable of integers; got: 'str'");
        }
        self.extend_with(convert::from_items(source, "byte"))
    }

    /// Inserts one byte before the index.
    fn insert(&self, index: i64, item: &Value) -> PyResult<()> {
        let (byte, length) = (to_byte(item)?, self.len() as i64);
        let position = (if index < 0 { index + length } else { index }).clamp(0, length) as usize;
        self.splice(position..position, &[byte])
    }

    /// Removes and gives the byte at the index, or the last.
    #[signature("index=-1, /")]
    fn pop(&self, index: Option<i64>) -> PyResult<u8> {
        if self.is_empty() {
            bail!(IndexError, "pop from empty bytearray");
        }
        let position = position_in(&index.unwrap_or(-1).into(), &|| self.len())?;
        let Some((position, byte)) = position.and_then(|position| Some((position, self.get(position)?))) else {
            bail!(IndexError, "pop index out of range");
        };
        self.splice(position..position + 1, &[]).map(|()| byte)
    }

    /// Removes the first byte that has this value.
    fn remove(&self, value: &Value) -> PyResult<()> {
        let Some(position) = memchr::memchr(to_byte(value)?, &self.read()) else {
            bail!(ValueError, "value not found in bytearray");
        };
        self.splice(position..position + 1, &[])
    }

    /// Removes all the bytes.
    fn clear(&self) -> PyResult<()> {
        self.set_len(0)
    }

    /// Cuts it to a size, or adds zeros up to that size.
    fn resize(&self, size: i64) -> PyResult<()> {
        if size < 0 {
            bail!(ValueError, "Can only resize to positive sizes, got {size}");
        }
        self.set_len(size as u64)
    }

    /// Reverses the bytes in place.
    fn reverse(&self) {
        self.write().reverse();
    }

    /// Gives a copy.
    fn copy(&self) -> Ref<ByteArray> {
        ByteArray::new(self.read().to_vec())
    }

    /// Gives how many bytes it has room for.
    fn __alloc__(&self) -> usize {
        if self.capacity() == 0 { 0 } else { self.capacity() + 1 }
    }

    /// Gives its size in bytes, as 64-bit CPython would store it.
    fn __sizeof__(&self) -> usize {
        56 + self.__alloc__()
    }

    fn __reduce__(&self) -> Outcome {
        self.reduce(2)
    }

    #[signature("proto=0, /")]
    fn __reduce_ex__(&self, proto: Option<i64>) -> Outcome {
        self.reduce(proto.unwrap_or(0))
    }
}
