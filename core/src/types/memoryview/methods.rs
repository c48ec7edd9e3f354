//! The methods of `memoryview`.

use super::geometry::{Axis, Geometry};
use super::{MemoryView, item};
use crate::prelude::*;
use crate::types::buffer::{Buffer, is_bytes_like, request};
use crate::types::bytes::{Bytes, hex};
use crate::types::slice::{Slice, slice_index};
use crate::types::str::hash_bytes;

const MOST_DIMENSIONS: usize = 64;

enum Target {
    Item(usize),
    Part(Geometry),
}

fn is_byte_code(code: u8) -> bool {
    matches!(code, b'B' | b'b' | b'c')
}

impl MemoryView {
    fn open(&self) -> PyResult<&Geometry> {
        self.memory().map(|_| &self.geometry)
    }

    fn target(&self, key: &Value, assigns: bool) -> PyResult<Target> {
        let (geometry, tuple) = (self.open()?, key.downcast::<Tuple>());
        let (indices, dimensions) =
            (tuple.map_or(std::slice::from_ref(key), |tuple| tuple.items()), geometry.axes.len());
        if dimensions == 0 && !indices.is_empty() {
            bail!(TypeError, "invalid indexing of 0-dim memory");
        } else if let Some(slice) = key.downcast::<Slice>() {
            return Ok(Target::Part(geometry.sliced(slice.bounds()?)));
        } else if !indices.iter().all(ops::has_index) {
            if indices.iter().all(Value::is_a::<Slice>) {
                bail!(NotImplementedError, "multi-dimensional slicing is not implemented");
            }
            bail!(TypeError, "memoryview: invalid slice key");
        } else if indices.len() < dimensions {
            bail!(
                NotImplementedError,
                "{}sub-views are not implemented",
                if tuple.is_some() || assigns { "" } else { "multi-dimensional " }
            );
        } else if indices.len() > dimensions {
            bail!(TypeError, "cannot index {dimensions}-dimension view with {}-element tuple", indices.len());
        }
        geometry.locate(indices).map(Target::Item)
    }

    fn assign(&self, part: &Geometry, source: &Value) -> PyResult<()> {
        if part.axes.len() != 1 {
            bail!(NotImplementedError, "memoryview slice assignments are currently restricted to ndim = 1");
        } else if !is_bytes_like(source) {
            bail!(TypeError, "a bytes-like object is required, not '{}'", source.class());
        }
        let source = MemoryView::request(source, request::FULL_READ_ONLY)?;
        if source.code() != self.code() || !source.geometry.has_shape_of(part) {
            bail!(ValueError, "memoryview assignment: lvalue and rvalue have different structures");
        }
        let bytes = source.gather(false)?;
        match self.memory()?.write() {
            Some(mut memory) if part.is_contiguous(false) => {
                memory[part.offset..][..bytes.len()].copy_from_slice(&bytes)
            }
            Some(mut memory) => (part.offsets(false).zip(bytes.chunks(part.item_size)))
                .for_each(|(offset, item)| memory[offset..][..item.len()].copy_from_slice(item)),
            None => {}
        }
        Ok(())
    }

    fn nested_list(&self, offset: i64, axes: &[Axis]) -> PyResult {
        let Some((axis, inner)) = axes.split_first() else { return self.item_at(offset as usize) };
        let mut items = Vec::with_capacity(heap::reserve_items::<Value>(axis.length as u64)?);
        for index in 0..axis.length as i64 {
            items.push(self.nested_list(offset + index * axis.stride, inner)?);
        }
        Ok(List::new(items).into())
    }

    fn per_axis(&self, part: fn(&Axis) -> i64) -> PyResult<Ref<Tuple>> {
        let axes = &self.open()?.axes;
        Ok(Tuple::from_fn(axes.len(), |index| part(&axes[index]).into()))
    }

    fn has_items_of(&self, other: &MemoryView) -> PyResult<bool> {
        if !self.geometry.has_shape_of(&other.geometry) {
            return Ok(false);
        } else if self.code() == other.code() && !b"efd?".contains(&self.code()) {
            return Ok(self.gather(false)? == other.gather(false)?);
        }
        for (left, right) in self.geometry.offsets(false).zip(other.geometry.offsets(false)) {
            if !ops::is_true(&ops::compare(CompareOp::Equal, &self.item_at(left)?, &other.item_at(right)?).wait()?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn shape_from(shape: &Value) -> PyResult<Vec<i64>> {
    if !matches!(shape.kind(), Some(Kind::List | Kind::Tuple)) {
        bail!(TypeError, "shape must be a list or a tuple");
    }
    let lengths = ops::collect_now(shape)?;
    if lengths.len() > MOST_DIMENSIONS {
        bail!(ValueError, "memoryview: number of dimensions must not exceed {MOST_DIMENSIONS}");
    }
    let check =
        |length: &Value| match length.is_instance_of(BigInt::class()).then(|| ops::to_i64(length)).transpose()? {
            Some(length @ 1..) => Ok(length),
            Some(_) => bail!(ValueError, "memoryview.cast(): elements of shape must be integers > 0"),
            None => bail!(TypeError, "memoryview.cast(): elements of shape must be integers"),
        };
    lengths.iter().map(check).collect()
}

#[derive(Trace)]
struct ViewIterator {
    view: Ref<MemoryView>,
    position: Cell<usize>,
}

class! { ViewIterator { name: "memory_iterator", methods: &[ITERATOR_METHODS] } }

#[methods(ITERATOR_METHODS)]
impl Obj<ViewIterator> {
    fn __iter__(&self) -> Value {
        self.to_value()
    }

    fn __next__(&self) -> PyResult<Option<Value>> {
        let (position, geometry) = (self.position.get(), &self.view.geometry);
        if position >= geometry.count() {
            return Ok(None);
        }
        self.position.set(position + 1);
        self.view.item_at(geometry.locate(&[position.into()])?).map(Some)
    }
}

#[methods]
impl Obj<MemoryView> {
    #[signature("object")]
    fn __new__(_class: &Class, object: &Value) -> PyResult<Ref<MemoryView>> {
        MemoryView::request(object, request::FULL_READ_ONLY)
    }

    /// Makes a view, asking the exporter with these flags.
    #[classmethod]
    #[signature("object, flags")]
    fn _from_flags(_class: &Class, object: &Value, flags: i64) -> PyResult<Ref<MemoryView>> {
        MemoryView::request(object, flags)
    }

    /// Gives another view of the same memory.
    fn __buffer__(&self, flags: i64) -> PyResult {
        let view = self.duplicate()?;
        view.owner.set(self.to_value());
        self.check_request(flags).map(|()| view.into_value())
    }

    /// Releases a view that __buffer__ gave.
    fn __release_buffer__(this: &Value, buffer: &Value) -> PyResult<()> {
        MemoryView::give_back(this, buffer)
    }

    fn __repr__(&self) -> String {
        let state = if self.is_released() { "released " } else { "" };
        format!("<{state}memory at {:#x}>", heap::identity(&self.as_value()))
    }

    fn __len__(&self) -> PyResult<usize> {
        self.open()?.axes.first().map(|axis| axis.length).ok_or_else(|| error!(TypeError, "0-dim memory has no length"))
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        if key.is(&Value::ELLIPSIS) && self.open()?.axes.is_empty() {
            return Ok(self.to_value());
        }
        match self.target(key, false)? {
            Target::Item(offset) => self.item_at(offset),
            Target::Part(geometry) => Ok(MemoryView { geometry, ..self.duplicate()? }.into_value()),
        }
    }

    fn __setitem__(&self, key: &Value, value: &Value) -> PyResult<()> {
        let (geometry, code) = (self.open()?, self.supported_code()?);
        if self.is_readonly {
            bail!(TypeError, "cannot modify read-only memory");
        }
        let is_whole = key.is(&Value::ELLIPSIS) && geometry.axes.is_empty();
        let offset = match if is_whole { Target::Item(geometry.offset) } else { self.target(key, true)? } {
            Target::Item(offset) => offset,
            Target::Part(part) => return self.assign(&part, value),
        };
        let (size, bytes) = (geometry.item_size, item::pack(code, geometry.item_size, value)?);
        if let Some(mut memory) = self.memory()?.write() {
            memory[offset..][..size].copy_from_slice(&bytes[..size]);
        }
        Ok(())
    }

    fn __delitem__(&self, _key: &Value) -> PyResult<()> {
        self.open()?;
        bail!(TypeError, "cannot {} memory", if self.is_readonly { "modify read-only" } else { "delete" })
    }

    fn __iter__(&self) -> PyResult {
        match self.open()?.axes.len() {
            0 => bail!(TypeError, "invalid indexing of 0-dim memory"),
            1 => Ok(ViewIterator { view: self.to_ref(), position: Cell::new(0) }.into_value()),
            _ => bail!(NotImplementedError, "multi-dimensional sub-views are not implemented"),
        }
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        if self.is_released() || value.downcast::<MemoryView>().is_some_and(|other| other.is_released()) {
            return Ok(value.is(&self.as_value()).into());
        } else if !is_bytes_like(value) {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        match MemoryView::request(value, request::FULL_READ_ONLY) {
            Ok(other) => Ok(self.has_items_of(&other)?.into()),
            Err(raised) => raised.catch(exc::Exception()).map(|_| Value::NOT_IMPLEMENTED),
        }
    }

    fn __hash__(&self) -> PyResult<u32> {
        if let Some(hash) = self.hash.get() {
            return Ok(hash);
        }
        self.open()?;
        if !self.is_readonly {
            bail!(ValueError, "cannot hash writable memoryview object");
        } else if !is_byte_code(self.code()) {
            bail!(ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'");
        }
        ops::hash(&self.owner.get())?;
        self.gather(false).map(|bytes| hash_bytes(&bytes)).inspect(|&hash| self.hash.set(Some(hash)))
    }

    fn __enter__(&self) -> PyResult {
        self.open().map(|_| self.to_value())
    }

    /// Releases the view.
    fn __exit__(&self, _exc_info: &[Value]) -> PyResult<()> {
        self.let_go()
    }

    /// Lets go of the memory, so that its owner may be resized again.
    fn release(&self) -> PyResult<()> {
        self.let_go()
    }

    /// Gives a copy of the items' bytes.
    #[signature("order='C'")]
    fn tobytes(&self, order: Option<&Value>) -> PyResult<Ref<Bytes>> {
        let fortran = match order.filter(|order| !order.is_none()).map(|order| (order.downcast::<Str>(), order.class()))
        {
            None => false,
            Some((Some(order), _)) if matches!(order.as_ascii(), Some("C" | "F" | "A")) => order.equals_ascii("F"),
            Some((Some(_), _)) => bail!(ValueError, "order must be 'C', 'F' or 'A'"),
            Some((None, class)) => bail!(TypeError, "tobytes() argument 'order' must be str or None, not {class}"),
        };
        self.gather(fortran).map(Bytes::new)
    }

    /// Gives two hexadecimal digits for each byte.
    #[signature("sep=..., bytes_per_sep=1")]
    fn hex(&self, sep: Option<&Value>, bytes_per_sep: Option<i64>) -> PyResult<StrBuilder> {
        hex::to_hex(&Buffer::of(Bytes::new(self.gather(false)?).value())?, sep, bytes_per_sep)
    }

    /// Gives the items as a list, nested for each further dimension.
    fn tolist(&self) -> PyResult {
        self.nested_list(self.open()?.offset as i64, &self.geometry.axes)
    }

    /// Gives a view of the same items that cannot change them.
    fn toreadonly(&self) -> PyResult {
        Ok(MemoryView { is_readonly: true, ..self.duplicate()? }.into_value())
    }

    /// Gives a view of the same memory with another format or shape.
    #[signature("format, shape=...")]
    fn cast(&self, format: &Obj<Str>, shape: Option<&Value>) -> PyResult {
        let old = self.open()?;
        if !old.is_contiguous(false) {
            bail!(TypeError, "memoryview: casts are restricted to C-contiguous views");
        } else if (shape.is_some() || old.axes.len() != 1) && old.count() == 0 {
            bail!(TypeError, "memoryview: cannot cast view with zeros in shape or strides");
        }
        let shape = shape.map(shape_from).transpose()?;
        if old.axes.len() != 1 && shape.as_ref().is_some_and(|shape| shape.len() != 1) {
            bail!(TypeError, "memoryview: cast must be 1D -> ND or ND -> 1D");
        }
        let code = if let Some(&[code] | &[b'@', code]) = format.as_ascii().map(str::as_bytes) { code } else { 0 };
        let Some(size) = item::item_size(code) else {
            let wanted = "a native single character format prefixed with an optional '@'";
            bail!(ValueError, "memoryview: destination format must be {wanted}");
        };
        if !is_byte_code(code) && !is_byte_code(self.code()) {
            bail!(TypeError, "memoryview: cannot cast between two non-byte formats");
        } else if !old.byte_count().is_multiple_of(size) {
            bail!(TypeError, "memoryview: length is not a multiple of itemsize");
        }
        let shape = shape.unwrap_or_else(|| vec![(old.byte_count() / size) as i64]);
        match shape.iter().try_fold(size as i64, |total, &length| total.checked_mul(length)) {
            None => bail!(ValueError, "memoryview.cast(): product(shape) > SSIZE_MAX"),
            Some(total) if total == old.byte_count() as i64 => {}
            Some(_) => bail!(TypeError, "memoryview: product(shape) * itemsize != buffer size"),
        }
        let geometry =
            Geometry::packed(old.offset, size, &shape.iter().map(|&length| length as usize).collect::<Vec<_>>());
        Ok(MemoryView { geometry, format: format.to_exact(), ..self.duplicate()? }.into_value())
    }

    /// Counts the items that equal the value.
    fn count(this: &Value, value: &Value) -> PyResult<usize> {
        Items::now(this)?.try_fold(0, |count, item| Ok(count + usize::from(ops::equal(&item?, value)?)))
    }

    /// Gives the index of the first item that equals the value.
    #[signature("value, start=0, stop=sys.maxsize, /")]
    fn index(&self, value: &Value, start: Option<&Value>, stop: Option<&Value>) -> PyResult<usize> {
        let [start, stop] = [start, stop].map(|index| index.cloned().unwrap_or_default());
        let bounds = crate::types::slice::Bounds { start: slice_index(&start)?, stop: slice_index(&stop)?, step: 1 };
        let length = match *self.open()?.axes {
            [] => bail!(TypeError, "invalid lookup on 0-dim memory"),
            [axis] => axis.length,
            _ => bail!(NotImplementedError, "multi-dimensional lookup is not implemented"),
        };
        for position in bounds.select(length).positions() {
            if ops::equal(&self.__getitem__(&position.into())?, value)? {
                return Ok(position);
            }
        }
        bail!(ValueError, "memoryview.index(x): x not found")
    }

    /// The object whose memory this is.
    #[getter]
    fn obj(&self) -> PyResult {
        self.open().map(|_| self.owner.get())
    }

    /// The size of all the items together.
    #[getter]
    fn nbytes(&self) -> PyResult<usize> {
        self.open().map(Geometry::byte_count)
    }

    /// Whether the items cannot be changed through it.
    #[getter]
    fn readonly(&self) -> PyResult<bool> {
        self.open().map(|_| self.is_readonly)
    }

    /// The size of one item in bytes.
    #[getter]
    fn itemsize(&self) -> PyResult<usize> {
        Ok(self.open()?.item_size)
    }

    /// The struct code of an item.
    #[getter]
    fn format(&self) -> PyResult<Ref<Str>> {
        self.open().map(|_| self.format.clone())
    }

    /// The number of dimensions.
    #[getter]
    fn ndim(&self) -> PyResult<usize> {
        Ok(self.open()?.axes.len())
    }

    /// The length of each dimension.
    #[getter]
    fn shape(&self) -> PyResult<Ref<Tuple>> {
        self.per_axis(|axis| axis.length as i64)
    }

    /// The bytes from one item to the next, in each dimension.
    #[getter]
    fn strides(&self) -> PyResult<Ref<Tuple>> {
        self.per_axis(|axis| axis.stride)
    }

    /// Empty: no view here reaches its items through pointers.
    #[getter]
    fn suboffsets(&self) -> PyResult<Ref<Tuple>> {
        self.open().map(|_| Tuple::empty())
    }

    /// Whether the items are side by side, row after row.
    #[getter]
    fn c_contiguous(&self) -> PyResult<bool> {
        Ok(self.open()?.is_contiguous(false))
    }

    /// Whether the items are side by side, column after column.
    #[getter]
    fn f_contiguous(&self) -> PyResult<bool> {
        Ok(self.open()?.is_contiguous(true))
    }

    /// Whether the items are side by side in either order.
    #[getter]
    fn contiguous(&self) -> PyResult<bool> {
        Ok(self.c_contiguous()? || self.f_contiguous()?)
    }
}
