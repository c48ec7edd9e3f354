//! `memoryview`: how a view is obtained, read and released.

mod geometry;
pub mod item;
mod methods;

use geometry::Geometry;

use crate::object::Native;
use crate::prelude::*;
use crate::types::buffer::{Buffer, Memory, request};
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::generic_alias::CLASS_GETITEM;

#[derive(Trace)]
pub struct MemoryView {
    /// `None` once released.
    memory: Var<Option<Memory>>,
    /// The exporter, or a `Lease` on it.
    owner: Var,
    #[untraced]
    geometry: Geometry,
    /// A `struct` code, perhaps after an `@`.
    format: Ref<Str>,
    is_readonly: bool,
    hash: Cell<Option<u32>>,
}

class! {
    MemoryView {
        name: "memoryview",
        doc: "A window on the memory of a bytes-like object, which is not copied.",
        flags: class_flags::SEQUENCE | class_flags::WEAK_REFERABLE,
        methods: &[methods::METHODS, CLASS_GETITEM],
    }
}

/// What Python code exported. When the last view lets go of it, the exporter is told.
#[derive(Trace)]
struct Lease {
    exporter: Value,
    view: Var<Option<Ref<MemoryView>>>,
}

class! { Lease { name: "_buffer_wrapper", methods: &[METHODS] } }

#[methods]
impl Obj<Lease> {
    fn __del__(&self) -> PyResult<()> {
        let Some(view) = self.view.take() else { return Ok(()) };
        if let Some(method) = self.exporter.class().lookup(name!("__release_buffer__"))
            && !method.is_a::<Native>()
            && let Err(raised) = ops::call_slot(&method, &lend([&self.exporter, view.value()])).wait()
        {
            let heading = format!("Exception ignored in __release_buffer__ of {}", self.exporter.class());
            crate::types::exception::report_unraisable(raised.take(), &heading, None);
        }
        if view.owner.get().is(&self.exporter) { view.let_go() } else { Ok(()) }
    }
}

impl MemoryView {
    fn over(owner: &Value, memory: Memory, format: u8) -> Ref<MemoryView> {
        let item_size = item::item_size(format).unwrap_or(4);
        let geometry = Geometry::packed(0, item_size, &[memory.read().len() / item_size]);
        MemoryView {
            is_readonly: matches!(memory, Memory::Frozen(_)),
            memory: Var::new(Some(memory)),
            owner: Var::new(owner.clone()),
            geometry,
            format: Str::from_code_point(format.into()),
            hash: Cell::default(),
        }
        .into_object()
    }

    /// What a native `__buffer__` returns: a view of all of `store`, whose `obj` is `owner`.
    /// `format` is a `struct` code such as `b'B'`.
    pub fn export(owner: &Value, store: &Obj<ByteArray>, format: u8) -> Ref<MemoryView> {
        MemoryView::over(owner, Memory::pin(store), format)
    }

    /// What a native `__release_buffer__` does.
    pub fn give_back(exporter: &Value, view: &Value) -> PyResult<()> {
        let Some(view) = view.downcast::<MemoryView>() else { bail!(TypeError, "expected a memoryview object") };
        if view.is_released() {
            bail!(ValueError, "memoryview's buffer has already been released");
        } else if !view.owner.get().is(exporter) {
            bail!(ValueError, "memoryview's buffer does not point to this object");
        }
        view.let_go()
    }

    pub(super) fn of_builtin(exporter: &Value, flags: i64) -> PyResult<Ref<MemoryView>> {
        if i32::try_from(flags).is_err() {
            bail!(OverflowError, "buffer flags out of range");
        }
        match Memory::of(exporter) {
            Some(memory) if flags & request::WRITABLE == 0 || matches!(memory, Memory::Mutable(_)) => {
                Ok(MemoryView::over(exporter, memory, b'B'))
            }
            _ => bail!(BufferError, "Object is not writable."),
        }
    }

    /// A new view, which the caller may release.
    fn request(exporter: &Value, flags: i64) -> PyResult<Ref<MemoryView>> {
        if let Some(view) = exporter.downcast::<MemoryView>() {
            return Ok(view.duplicate()?.into_object());
        }
        let Some(outcome) = ops::try_special(name!("__buffer__"), &[exporter.clone(), flags.into()]) else {
            bail!(TypeError, "memoryview: a bytes-like object is required, not '{}'", exporter.class());
        };
        let Ok(view) = outcome.wait()?.into_ref::<MemoryView>() else {
            bail!(TypeError, "__buffer__ returned non-memoryview object");
        };
        let is_native = |name| exporter.class().lookup(name).is_none_or(|method| method.is_a::<Native>());
        if is_native(name!("__buffer__")) && is_native(name!("__release_buffer__")) {
            return Ok(view);
        }
        let copy = view.duplicate()?;
        copy.owner.set(Lease { exporter: exporter.clone(), view: Var::new(Some(view)) }.into_value());
        Ok(copy.into_object())
    }

    /// An exporter written in Python is told at once that the loan has ended, so what is read from it is a copy.
    pub(super) fn borrow_from(exporter: &Value, flags: i64) -> PyResult<Buffer> {
        if let Some(view) = exporter.downcast::<MemoryView>() {
            return view.lend(flags);
        }
        let view = MemoryView::request(exporter, flags)?;
        let mut buffer = view.lend(flags)?;
        if flags & request::WRITABLE == 0 && view.owner.get().is_a::<Lease>() {
            buffer = Buffer::whole(Memory::Frozen(buffer.frozen()));
        }
        view.let_go().map(|()| buffer)
    }

    fn check_request(&self, flags: i64) -> PyResult<()> {
        if flags & request::WRITABLE != 0 && self.is_readonly {
            bail!(BufferError, "memoryview: underlying buffer is not writable");
        } else if flags & request::STRIDES == 0 && !self.geometry.is_contiguous(false) {
            bail!(BufferError, "memoryview: underlying buffer is not C-contiguous");
        }
        Ok(())
    }

    fn lend(&self, flags: i64) -> PyResult<Buffer> {
        let (memory, start) = (self.memory()?, self.geometry.offset);
        self.check_request(flags)?;
        if self.geometry.is_contiguous(false) {
            return Ok(Buffer { memory, range: start..start + self.geometry.byte_count() });
        }
        Ok(Buffer::whole(Memory::Frozen(Bytes::new(self.gather(false)?))))
    }

    fn memory(&self) -> PyResult<Memory> {
        self.memory.get().ok_or_else(|| error!(ValueError, "operation forbidden on released memoryview object"))
    }

    fn is_released(&self) -> bool {
        self.memory.get().is_none()
    }

    fn duplicate(&self) -> PyResult<MemoryView> {
        Ok(MemoryView {
            memory: Var::new(Some(self.memory()?)),
            owner: Var::new(self.owner.get()),
            geometry: self.geometry.clone(),
            format: self.format.clone(),
            is_readonly: self.is_readonly,
            hash: Cell::default(),
        })
    }

    fn let_go(&self) -> PyResult<()> {
        self.memory.set(None);
        match self.owner.take().downcast::<Lease>() {
            Some(lease) if lease.header().count() == 1 => lease.__del__(),
            _ => Ok(()),
        }
    }

    /// The bytes of all the items, side by side.
    fn gather(&self, fortran: bool) -> PyResult<Vec<u8>> {
        let (memory, geometry) = (self.memory()?, &self.geometry);
        let bytes = memory.read();
        if geometry.is_contiguous(fortran) {
            return Ok(bytes[geometry.offset..][..geometry.byte_count()].to_vec());
        }
        Ok(geometry.offsets(fortran).flat_map(|offset| &bytes[offset..][..geometry.item_size]).copied().collect())
    }

    fn code(&self) -> u8 {
        self.format.code_points().last().unwrap_or_default() as u8
    }

    fn supported_code(&self) -> PyResult<u8> {
        let code = Some(self.code()).filter(|&code| item::item_size(code).is_some());
        code.ok_or_else(|| error!(NotImplementedError, "memoryview: format {} not supported", self.format))
    }

    fn item_at(&self, offset: usize) -> PyResult {
        Ok(item::unpack(self.supported_code()?, &self.memory()?.read()[offset..][..self.geometry.item_size]))
    }
}
