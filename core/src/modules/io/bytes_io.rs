//! `BytesIO`.

use super::base::buffered_base;
use super::{CLASS_FLAGS, limit_of};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::memoryview::MemoryView;

#[derive(Trace)]
pub struct BytesIo {
    store: Ref<ByteArray>,
    /// It may be past the end.
    position: Cell<u64>,
    is_closed: Cell<bool>,
}

class! {
    BytesIo {
        name: "BytesIO", module: "_io", base: Some(buffered_base), flags: CLASS_FLAGS, methods: &[METHODS],
        doc: "A binary stream in memory.",
        needs_finalizer: Some(|_| false),
    }
}

impl BytesIo {
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.get()
    }

    fn check_open(&self) -> PyResult<bool> {
        if self.is_closed() { bail!(ValueError, "I/O operation on closed file.") } else { Ok(true) }
    }

    fn get(&self, limit: usize, by_line: bool) -> PyResult<Ref<Bytes>> {
        self.check_open()?;
        let bytes = self.store.read();
        let rest = &bytes[self.position.get().min(bytes.len() as u64) as usize..];
        let rest = &rest[..limit.min(rest.len())];
        let count = by_line.then(|| memchr::memchr(b'\n', rest)).flatten().map_or(rest.len(), |at| at + 1);
        self.position.set(self.position.get() + count as u64);
        Ok(Bytes::from_slice(&rest[..count]))
    }
}

#[methods]
impl Obj<BytesIo> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<BytesIo>> {
        let store = ByteArray::new(Vec::new());
        BytesIo { store, position: Cell::new(0), is_closed: Cell::new(false) }.into_instance_of(class)
    }

    #[signature("initial_bytes=None")]
    fn __init__(&self, initial: Option<Buffer>) -> PyResult<()> {
        self.store.set_len(0)?;
        self.position.set(0);
        initial.map(|initial| self.write(initial)).transpose()?;
        self.position.set(0);
        Ok(())
    }

    /// Returns all the bytes.
    fn getvalue(&self) -> PyResult<Ref<Bytes>> {
        self.check_open().map(|_| Bytes::from_slice(&self.store.read()))
    }

    /// Returns a view of the bytes, through which they can be changed.
    fn getbuffer(&self) -> PyResult<Ref<MemoryView>> {
        self.check_open().map(|_| MemoryView::export(self.store.value(), &self.store, b'B'))
    }

    /// Writes bytes, and returns their count.
    fn write(&self, data: Buffer) -> PyResult<usize> {
        self.check_open()?;
        // This also shows that the data is no view of the store.
        self.store.check_resizable()?;
        let (start, end) = (self.position.get(), self.position.get().saturating_add(data.len() as u64));
        if !data.is_empty() {
            self.store.set_len(end.max(self.store.len() as u64))?;
            self.store.write()[start as usize..end as usize].copy_from_slice(&data.bytes());
            self.position.set(end);
        }
        Ok(data.len())
    }

    /// Reads up to size bytes, or everything.
    fn read(&self, size: Option<&Value>) -> PyResult<Ref<Bytes>> {
        self.get(limit_of(size)?, false)
    }

    /// The same as read.
    fn read1(&self, size: Option<&Value>) -> PyResult<Ref<Bytes>> {
        self.read(size)
    }

    /// Reads up to the end of a line, or up to size bytes.
    fn readline(&self, size: Option<&Value>) -> PyResult<Ref<Bytes>> {
        self.get(limit_of(size)?, true)
    }

    fn __next__(&self) -> PyResult<Option<Ref<Bytes>>> {
        Ok(Some(self.get(usize::MAX, true)?).filter(|line| !line.data.is_empty()))
    }

    /// Returns the current position.
    fn tell(&self) -> PyResult<u64> {
        self.check_open().map(|_| self.position.get())
    }

    /// Moves to a position, and returns it.
    fn seek(&self, offset: i64, whence: Option<i64>) -> PyResult<u64> {
        self.check_open()?;
        let base = match whence.unwrap_or(0) {
            0 if offset < 0 => bail!(ValueError, "negative seek value {offset}"),
            0 => 0,
            1 => self.position.get() as i64,
            2 => self.store.len() as i64,
            whence => bail!(ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
        };
        let Some(position) = base.checked_add(offset) else { bail!(OverflowError, "new position too large") };
        self.position.set(position.max(0) as u64);
        Ok(self.position.get())
    }

    /// Cuts the bytes to a size, or at the current position.
    #[signature("size=None, /")]
    fn truncate(&self, size: Option<i64>) -> PyResult<i64> {
        let size = size.unwrap_or(self.tell()? as i64);
        if size < 0 {
            bail!(ValueError, "negative size value {size}");
        }
        self.store.check_resizable()?;
        self.store.set_len((size as u64).min(self.store.len() as u64)).map(|()| size)
    }

    /// Does nothing.
    fn flush(&self) -> PyResult<()> {
        self.check_open().map(drop)
    }

    /// Closes the stream, and drops its bytes.
    fn close(&self) -> PyResult<()> {
        self.store.check_resizable()?;
        self.is_closed.set(true);
        self.store.set_len(0)
    }

    /// Returns True.
    fn readable(&self) -> PyResult<bool> {
        self.check_open()
    }

    /// Returns True.
    fn writable(&self) -> PyResult<bool> {
        self.check_open()
    }

    /// Returns True.
    fn seekable(&self) -> PyResult<bool> {
        self.check_open()
    }

    #[getter]
    fn closed(&self) -> bool {
        self.is_closed()
    }

    fn __getstate__(&self) -> PyResult<Ref<Tuple>> {
        Ok(Tuple::new(&[self.getvalue()?.into(), self.tell()?.into(), super::copy_attributes(self.header())]))
    }

    fn __setstate__(&self, state: &Value) -> PyResult<()> {
        let Some([bytes, position, attributes, ..]) = state.downcast::<Tuple>().map(Obj::<Tuple>::items) else {
            bail!(TypeError, "{}.__setstate__ argument should be 3-tuple, got {}", self.class(), state.class());
        };
        self.__init__(Some(Buffer::of(bytes)?))?;
        self.seek(ops::to_i64(position)?, None)?;
        super::restore_attributes(self.header(), attributes)
    }
}
