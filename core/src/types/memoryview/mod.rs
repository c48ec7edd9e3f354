//! `memoryview`.

use crate::prelude::*;
use crate::types::buffer::Buffer;

#[derive(Trace)]
pub struct MemoryView;

class! { MemoryView { name: "memoryview" } }

impl MemoryView {
    /// What a native `__buffer__` returns: a view of all of `store`, whose `obj` is `owner`.
    /// `format` is a `struct` code such as `b'B'`.
    pub fn export(_owner: &Value, _store: &Obj<crate::types::bytes::ByteArray>, _format: u8) -> Ref<MemoryView> {
        todo!("text")
    }

    pub(super) fn of_builtin(_exporter: &Value, _flags: i64) -> PyResult<Ref<MemoryView>> {
        todo!("text")
    }

    /// What a native `__release_buffer__` does.
    pub fn give_back(_exporter: &Value, _view: &Value) -> PyResult<()> {
        todo!("text")
    }

    pub(super) fn borrow_from(_exporter: &Value, _flags: i64) -> PyResult<Buffer> {
        todo!("text")
    }
}
