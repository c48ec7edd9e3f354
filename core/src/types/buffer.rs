//! The buffer protocol: reading and writing the bytes of any bytes-like object.
//!
//! A native takes a [`Buffer`] or a [`WritableBuffer`] as a parameter. To be bytes-like itself, a payload keeps
//! its bytes in a private `Ref<ByteArray>` and declares `__buffer__`, which returns `MemoryView::export(...)`.

use std::cell::{self, RefMut};
use std::ops::{Deref, Range};

use crate::object::NativeDef;
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::memoryview::MemoryView;

/// The `flags` of `__buffer__`.
pub mod request {
    pub const SIMPLE: i64 = 0;
    pub const WRITABLE: i64 = 1;
    pub const STRIDES: i64 = 0x10;
    pub const FULL_READ_ONLY: i64 = 0x11c;
}

/// The object that holds the bytes. A `ByteArray` keeps its size for as long as one of these refers to it.
pub enum Memory {
    Frozen(Ref<Bytes>),
    Mutable(Ref<ByteArray>),
}

impl Memory {
    pub fn pin(array: &Obj<ByteArray>) -> Memory {
        array.exports.set(array.exports.get() + 1);
        Memory::Mutable(array.to_ref())
    }

    /// Of a `bytes` or a `bytearray`.
    pub fn of(value: &Value) -> Option<Memory> {
        match value.downcast::<Bytes>() {
            Some(bytes) => Some(Memory::Frozen(bytes.to_ref())),
            None => value.downcast().map(Memory::pin),
        }
    }

    pub fn read(&self) -> Reading<'_> {
        match self {
            Memory::Frozen(bytes) => Reading::Frozen(&bytes.data),
            Memory::Mutable(array) => array.read(),
        }
    }

    /// `None` for `bytes`.
    pub fn write(&self) -> Option<RefMut<'_, [u8]>> {
        match self {
            Memory::Frozen(_) => None,
            Memory::Mutable(array) => Some(array.write()),
        }
    }
}

impl Clone for Memory {
    fn clone(&self) -> Memory {
        match self {
            Memory::Frozen(bytes) => Memory::Frozen(bytes.clone()),
            Memory::Mutable(array) => Memory::pin(array),
        }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        if let Memory::Mutable(array) = self {
            array.exports.set(array.exports.get() - 1);
        }
    }
}

impl Trace for Memory {
    fn trace(&self, visit: &mut Visitor) {
        match self {
            Memory::Frozen(bytes) => bytes.trace(visit),
            Memory::Mutable(array) => array.trace(visit),
        }
    }
}

/// Borrowed bytes. Drop it before running Python code, and before writing to what may be the same memory.
pub enum Reading<'a> {
    Frozen(&'a [u8]),
    Mutable(cell::Ref<'a, [u8]>),
}

impl<'a> Reading<'a> {
    fn slice(self, range: Range<usize>) -> Reading<'a> {
        match self {
            Reading::Frozen(bytes) => Reading::Frozen(&bytes[range]),
            Reading::Mutable(bytes) => Reading::Mutable(cell::Ref::map(bytes, |bytes| &bytes[range])),
        }
    }
}

impl Deref for Reading<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Reading::Frozen(bytes) => bytes,
            Reading::Mutable(bytes) => bytes,
        }
    }
}

/// The bytes of a bytes-like object. It may be held while Python code runs.
pub struct Buffer {
    pub(super) memory: Memory,
    pub(super) range: Range<usize>,
}

pub fn is_bytes_like(value: &Value) -> bool {
    matches!(value.kind(), Some(Kind::Bytes | Kind::ByteArray))
        || value.is_heap() && value.class().lookup(name!("__buffer__")).is_some()
}

impl Buffer {
    pub fn of(value: &Value) -> PyResult<Buffer> {
        Buffer::try_of(value)?
            .ok_or_else(|| error!(TypeError, "a bytes-like object is required, not '{}'", value.class()))
    }

    /// `None` if the object is not bytes-like.
    pub fn try_of(value: &Value) -> PyResult<Option<Buffer>> {
        match Memory::of(value) {
            Some(memory) => Ok(Some(Buffer::whole(memory))),
            None if is_bytes_like(value) => MemoryView::borrow_from(value, request::SIMPLE).map(Some),
            None => Ok(None),
        }
    }

    /// As [`Buffer::try_of`], but an object that refuses to lend its bytes counts as not bytes-like.
    pub fn if_available(value: &Value) -> PyResult<Option<Buffer>> {
        Buffer::try_of(value).or_else(|raised| raised.catch(exc::Exception()).map(|_| None))
    }

    /// As [`Buffer::try_of`], but the items of a view with gaps are gathered, not refused.
    pub fn try_of_any_layout(value: &Value) -> PyResult<Option<Buffer>> {
        if Memory::of(value).is_none() && is_bytes_like(value) {
            return MemoryView::borrow_from(value, request::FULL_READ_ONLY).map(Some);
        }
        Buffer::try_of(value)
    }

    pub(super) fn whole(memory: Memory) -> Buffer {
        let range = 0..memory.read().len();
        Buffer { memory, range }
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    pub fn bytes(&self) -> Reading<'_> {
        self.memory.read().slice(self.range.clone())
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.bytes().to_vec()
    }

    /// The content as `bytes`, which can be read while Python code runs. It is copied only if need be.
    pub fn frozen(&self) -> Ref<Bytes> {
        match &self.memory {
            Memory::Frozen(bytes) if bytes.data.len() == self.len() && bytes.is_exact() => bytes.clone(),
            _ => Bytes::from_slice(&self.bytes()),
        }
    }
}

impl FromValue<'_> for Buffer {
    fn from_argument(value: &Value, _: &NativeDef, _: usize) -> PyResult<Buffer> {
        Buffer::of(value)
    }
}

/// The bytes of a bytes-like object that can be changed, as `readinto` takes.
pub struct WritableBuffer {
    pin: Buffer,
    array: Ref<ByteArray>,
}

impl WritableBuffer {
    /// `None` if the object is not bytes-like, or is read-only.
    pub fn try_of(value: &Value) -> PyResult<Option<WritableBuffer>> {
        let pin = match Memory::of(value) {
            Some(memory) => Buffer::whole(memory),
            None if !is_bytes_like(value) => return Ok(None),
            None => match MemoryView::borrow_from(value, request::WRITABLE) {
                Ok(buffer) => buffer,
                Err(raised) => return raised.catch(exc::BufferError()).map(|_| None),
            },
        };
        let Memory::Mutable(array) = &pin.memory else { return Ok(None) };
        Ok(Some(WritableBuffer { array: array.clone(), pin }))
    }

    /// Drop the result before running Python code or reading what may be the same memory.
    pub fn bytes_mut(&self) -> RefMut<'_, [u8]> {
        RefMut::map(self.array.write(), |bytes| &mut bytes[self.pin.range.clone()])
    }
}

impl Deref for WritableBuffer {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.pin
    }
}

impl FromValue<'_> for WritableBuffer {
    fn from_argument(value: &Value, def: &'static NativeDef, index: usize) -> PyResult<WritableBuffer> {
        WritableBuffer::try_of(value)?.ok_or_else(|| def.wrong_type(index, &"read-write bytes-like object", value))
    }
}
