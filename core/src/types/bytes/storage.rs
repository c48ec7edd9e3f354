//! How `bytes` and `bytearray` hold their content.

use std::cell::{self, RefMut};
use std::ops::Range;

use crate::prelude::*;
use crate::types::buffer::Reading;

#[derive(Trace)]
pub struct Bytes {
    pub data: Box<[u8]>,
}

state!(fn empty() -> Ref<Bytes> = heap::uncounted(|| Bytes { data: Box::default() }.into_object()));

impl Bytes {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(data: Vec<u8>) -> Ref<Bytes> {
        if data.is_empty() { empty().clone() } else { Bytes { data: data.into() }.into_object() }
    }

    pub fn from_slice(data: &[u8]) -> Ref<Bytes> {
        Bytes::new(data.to_vec())
    }
}

#[derive(Default, Trace)]
pub struct ByteArray {
    data: RefCell<Vec<u8>>,
    /// How many bytes at the front of `data` have been deleted. This makes an array a quick queue.
    start: Cell<usize>,
    /// While it is not zero, the size is fixed.
    pub exports: Cell<u32>,
}

impl ByteArray {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(data: Vec<u8>) -> Ref<ByteArray> {
        ByteArray { data: RefCell::new(data), ..ByteArray::default() }.into_object()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.data.borrow().len() - self.start.get()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn capacity(&self) -> usize {
        self.data.borrow().capacity()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<u8> {
        Some(*self.data.borrow().get(self.start.get().checked_add(index)?)?)
    }

    /// Whether the index was in range.
    #[inline]
    pub fn set(&self, index: usize, byte: u8) -> bool {
        self.write().get_mut(index).map(|place| *place = byte).is_some()
    }

    #[inline]
    pub fn read(&self) -> Reading<'_> {
        Reading::Mutable(cell::Ref::map(self.data.borrow(), |data| &data[self.start.get()..]))
    }

    /// Drop the result before running Python code.
    #[inline]
    pub fn write(&self) -> RefMut<'_, [u8]> {
        RefMut::map(self.data.borrow_mut(), |data| &mut data[self.start.get()..])
    }

    #[inline]
    pub fn check_resizable(&self) -> PyResult<()> {
        if self.exports.get() != 0 {
            bail!(BufferError, "Existing exports of data: object cannot be re-sized");
        }
        Ok(())
    }

    #[inline]
    pub fn push(&self, byte: u8) -> PyResult<()> {
        self.check_resizable()?;
        self.data.borrow_mut().push(byte);
        Ok(())
    }

    /// Cuts the end off, or adds zeros.
    pub fn set_len(&self, length: u64) -> PyResult<()> {
        let old_length = self.len() as u64;
        if length != old_length {
            self.check_resizable()?;
            heap::reserve(length.saturating_sub(old_length))?;
            let mut data = self.data.borrow_mut();
            data.resize(self.start.get() + length as usize, 0);
            if data.capacity() / 4 > length as usize + 16 {
                *data = data[self.start.take()..].to_vec();
            }
        }
        Ok(())
    }

    /// Replaces a range, which must lie within the array, by any number of bytes.
    pub fn splice(&self, range: Range<usize>, bytes: &[u8]) -> PyResult<()> {
        let (length, end) = (self.len(), range.start + bytes.len());
        if end > range.end {
            self.set_len((length + end - range.end) as u64)?;
            self.write().copy_within(range.end..length, end);
        } else if end < range.end {
            self.check_resizable()?;
            let removed = range.end - end;
            if range.start == 0 && self.start.get() < length {
                self.start.set(self.start.get() + removed);
            } else {
                self.write().copy_within(range.end.., end);
                self.set_len((length - removed) as u64)?;
                if self.start.get() >= length {
                    self.data.borrow_mut().drain(..self.start.take());
                }
            }
        }
        self.write()[range.start..end].copy_from_slice(bytes);
        Ok(())
    }

    pub fn extend_from(&self, bytes: &[u8]) -> PyResult<()> {
        self.splice(self.len()..self.len(), bytes)
    }
}
