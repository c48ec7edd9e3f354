//! The methods of `array.array`.

use super::iterator::ArrayIterator;
use super::{Array, TYPE_CODES};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::buffer::{Buffer, Memory};
use crate::types::bytes::Bytes;
use crate::types::iterators;
use crate::types::memoryview::MemoryView;
use crate::types::operators::comparison_methods;
use crate::types::sequence::{self, Subscript};
use crate::types::slice::Bounds;

comparison_methods!(COMPARISONS for Comparisons by compare);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let (Some(left), Some(right)) = (left.downcast::<Array>(), right.downcast::<Array>()) else {
        return ready(Value::NOT_IMPLEMENTED);
    };
    let pairs = (0..).map_while(|index| left.get(index).zip(right.get(index)));
    for (first, second) in pairs {
        if !ops::compare(CompareOp::Equal, &first, &second).wait()?.is(&Value::TRUE) {
            return ops::compare(op, &first, &second);
        }
    }
    ready(ops::ordering_satisfies(left.length().cmp(&right.length()), op))
}

impl Obj<Array> {
    fn like(&self, bytes: Vec<u8>) -> Ref<Array> {
        Array::new(self.code, bytes).into_object()
    }

    #[inline(always)]
    fn position(&self, index: i64, role: &str) -> PyResult<usize> {
        quick::position(index, self.length()).ok_or_else(|| error!(IndexError, "{role} index out of range"))
    }

    /// A bound of a search or an insertion, as a slice takes it.
    fn clamp(&self, index: i64) -> usize {
        let length = self.length() as i64;
        (if index < 0 { index + length } else { index }).clamp(0, length) as usize
    }

    fn find(&self, value: &Value, range: std::ops::Range<usize>) -> PyResult<Option<usize>> {
        for (position, item) in range.map_while(|position| Some((position, self.get(position)?))) {
            if ops::compare(CompareOp::Equal, &item, value).then(|equal| ops::truth(&equal)).wait()?.is(&Value::TRUE) {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    pub(super) fn push_all(&self, iterable: &Value) -> Outcome {
        let this = self.to_ref();
        iterators::for_each(iterable, move |item| this.append(&item))
    }

    fn require_text(&self, method: &str) -> PyResult<()> {
        if !self.holds_text() {
            bail!(ValueError, "{method}() may only be called on unicode type arrays ('u' or 'w')");
        }
        Ok(())
    }

    /// No bytes at all remove the slice, whatever its step.
    fn assign_slice(&self, bounds: Bounds, bytes: &[u8]) -> PyResult<()> {
        let (selection, count) = (bounds.select(self.length()), bytes.len() / self.item_size);
        if let Some(range) = selection.contiguous() {
            return self.splice(range.start, range.end, bytes);
        } else if count == 0 {
            let mut is_kept = vec![true; self.length()];
            selection.positions().for_each(|position| is_kept[position] = false);
            let old = self.to_bytes();
            let kept = old.chunks(self.item_size).zip(is_kept).filter(|pair| pair.1).flat_map(|pair| pair.0);
            return self.splice(0, self.length(), &kept.copied().collect::<Vec<_>>());
        } else if count != selection.count {
            bail!(ValueError, "attempt to assign array of size {count} to extended slice of size {}", selection.count);
        }
        (selection.positions().zip(bytes.chunks(self.item_size)))
            .try_for_each(|(at, item)| self.splice(at, at + 1, item))
    }
}

#[methods]
impl Obj<Array> {
    #[signature("typecode, initializer=..., /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        if class.shares_slot(Array::class(), Slot::Init) {
            args.no_keywords("array.array")?;
        }
        let ([code] | [code, _]) = args.positional() else {
            let (bound, given) = (
                if args.positional().is_empty() { "least 1 argument" } else { "most 2 arguments" },
                args.positional().len(),
            );
            bail!(TypeError, "array() takes at {bound} ({given} given)");
        };
        let code = match code.downcast::<Str>() {
            Some(code) if code.len() == 1 => TYPE_CODES.bytes().find(|&known| code.at(0) == known.into()),
            Some(code) => bail!(
                TypeError,
                "array() argument 1 must be a unicode character, not a string of length {}",
                code.len()
            ),
            None => bail!(TypeError, "array() argument 1 must be a unicode character, not {}", code.class()),
        };
        let Some(code) = code else {
            bail!(ValueError, "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)")
        };
        if code == b'u' {
            let message = "The 'u' type code is deprecated and will be removed in Python 3.16";
            crate::warnings::warn(exc::DeprecationWarning(), message, 1)?;
        }
        let array = Array::new(code, Vec::new()).into_instance_of(class)?;
        match args.positional().get(1) {
            None => ready(()),
            Some(source) if Memory::of(source).is_some() => ready(array.frombytes(Buffer::of(source)?)?),
            Some(source) if source.is_a::<Str>() && !array.holds_text() => {
                bail!(TypeError, "cannot use a str to initialize an array with typecode '{}'", char::from(code))
            }
            Some(source) if !array.holds_text() && source.downcast::<Array>().is_some_and(|it| it.holds_text()) => {
                bail!(
                    TypeError,
                    "cannot use a unicode array to initialize an array with typecode '{}'",
                    char::from(code)
                )
            }
            Some(source) => array.push_all(source),
        }
        .then(|_| array)
    }

    #[getter]
    fn typecode(&self) -> Ref<Str> {
        Str::from_code_point(self.code.into())
    }

    #[getter]
    fn itemsize(&self) -> usize {
        self.item_size
    }

    /// Adds an item at the end.
    fn append(&self, value: &Value) -> PyResult<()> {
        self.push_bytes(&self.encode(value)?[..self.item_size])
    }

    /// Adds each item at the end.
    fn extend(&self, iterable: &Value) -> Outcome {
        match iterable.downcast::<Array>() {
            Some(other) if other.code == self.code => ready(self.push_bytes(&other.to_bytes())?),
            Some(_) => bail!(TypeError, "can only extend with array of same kind"),
            None => self.push_all(iterable),
        }
    }

    /// Puts the value before the item at the index.
    fn insert(&self, index: i64, value: &Value) -> PyResult<()> {
        let (item, position) = (self.encode(value)?, self.clamp(index));
        self.splice(position, position, &item[..self.item_size])
    }

    /// Removes and returns the item at the index.
    #[signature("i=-1, /")]
    fn pop(&self, index: Option<i64>) -> PyResult<Option<Value>> {
        if self.length() == 0 {
            bail!(IndexError, "pop from empty array");
        }
        let position = self.position(index.unwrap_or(-1), "pop")?;
        let item = self.get(position);
        self.splice(position, position + 1, &[]).map(|()| item)
    }

    /// Removes the first item that equals the value.
    fn remove(&self, value: &Value) -> PyResult<()> {
        let Some(position) = self.find(value, 0..usize::MAX)? else {
            bail!(ValueError, "array.remove(x): x not in array")
        };
        self.pop(Some(position as i64)).map(drop)
    }

    /// Removes all the items.
    fn clear(&self) -> PyResult<()> {
        self.splice(0, self.length(), &[])
    }

    /// Returns how many items equal the value.
    fn count(&self, value: &Value) -> PyResult<usize> {
        let (mut start, mut count) = (0, 0);
        while let Some(position) = self.find(value, start..usize::MAX)? {
            (start, count) = (position + 1, count + 1);
        }
        Ok(count)
    }

    /// Returns the first position of the value, or raises ValueError.
    fn index(&self, value: &Value, start: Option<&Value>, stop: Option<&Value>) -> PyResult<usize> {
        let (start, stop) =
            (start.map_or(Ok(0), ops::to_clamped_i64)?, stop.map_or(Ok(i64::MAX), ops::to_clamped_i64)?);
        self.find(value, self.clamp(start)..self.clamp(stop))?
            .ok_or_else(|| error!(ValueError, "array.index(x): x not in array"))
    }

    /// Reverses the items in place.
    fn reverse(&self) {
        self.store.write().reverse();
        self.byteswap();
    }

    /// Reverses the bytes of each item.
    fn byteswap(&self) {
        self.store.write().chunks_mut(self.item_size).for_each(<[u8]>::reverse);
    }

    /// Returns (address, length).
    fn buffer_info(&self) -> Ref<Tuple> {
        Tuple::pair(
            if self.length() == 0 { 0.into() } else { Value::from(heap::identity(self.store.value())) },
            self.length(),
        )
    }

    /// Adds the items that the bytes hold.
    fn frombytes(&self, buffer: Buffer) -> PyResult<()> {
        if !buffer.len().is_multiple_of(self.item_size) {
            bail!(ValueError, "bytes length not a multiple of item size");
        }
        self.push_bytes(&buffer.frozen().data)
    }

    /// Returns the bytes of the items.
    fn tobytes(&self) -> Ref<Bytes> {
        Bytes::new(self.to_bytes())
    }

    /// Reads n more items from a binary file.
    fn fromfile(&self, file: &Value, n: i64) -> PyResult<()> {
        if n < 0 {
            bail!(ValueError, "negative count");
        }
        let wanted = n.saturating_mul(self.item_size as i64);
        let bytes = call_method(file, name!("read"), &[wanted.into()]).wait()?;
        let Some(length) = bytes.downcast::<Bytes>().map(|bytes| bytes.data.len()) else {
            bail!(TypeError, "read() didn't return bytes")
        };
        self.frombytes(Buffer::of(&bytes)?)?;
        if length as i64 == wanted { Ok(()) } else { bail!(EOFError, "read() didn't return enough bytes") }
    }

    /// Writes the bytes of the items to a binary file.
    fn tofile(&self, file: &Value) -> Outcome {
        call_method(file, name!("write"), &[self.tobytes().into()]).then(drop)
    }

    /// Adds the list's items, or none of them if one does not fit.
    fn fromlist(&self, list: &Value) -> PyResult<()> {
        let (Some(list), more) = (list.downcast::<List>(), self.like(Vec::new())) else {
            bail!(TypeError, "arg must be list")
        };
        list.to_vec().iter().try_for_each(|item| more.append(item))?;
        self.push_bytes(&more.store.read())
    }

    /// Returns the items as a list.
    fn tolist(&self) -> PyResult<Ref<List>> {
        Ok(List::new(
            (0..heap::reserve_items::<Value>(self.length() as u64)?).map_while(|index| self.get(index)).collect(),
        ))
    }

    /// Adds the characters of a string.
    fn fromunicode(&self, text: &Obj<Str>) -> PyResult<()> {
        self.require_text("fromunicode")?;
        self.push_bytes(&text.code_points().flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    /// Returns the characters as a string.
    fn tounicode(&self) -> PyResult<Ref<Str>> {
        self.require_text("tounicode")?;
        let code_points: Vec<_> =
            self.store.read().as_chunks().0.iter().map(|&item| u32::from_le_bytes(item)).collect();
        match code_points.iter().find(|&&code_point| code_point > 0x10ffff) {
            Some(code_point) => bail!(ValueError, "character U+{code_point:x} is not in range [U+0000; U+10ffff]"),
            None => Ok(Str::from_units(&code_points)),
        }
    }

    fn __len__(&self) -> usize {
        self.length()
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        Ok(self.find(key, 0..usize::MAX)?.is_some())
    }

    fn __iter__(&self) -> Value {
        ArrayIterator::over(self)
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        match Subscript::of(key, "array")? {
            Subscript::Index(index) => Ok(self.get(self.position(index, "array")?).into()),
            Subscript::Slice(bounds) => {
                let (store, mut bytes) = (self.store.read(), Vec::new());
                bounds
                    .select(self.length())
                    .positions()
                    .for_each(|at| bytes.extend_from_slice(&store[self.span(at, at + 1)]));
                Ok(self.like(bytes).into())
            }
        }
    }

    fn __setitem__(&self, key: &Value, value: &Value) -> PyResult<()> {
        match (Subscript::of(key, "array")?, value.downcast::<Array>()) {
            (Subscript::Index(index), _) => {
                let (item, position) = (self.encode(value)?, self.position(index, "array assignment")?);
                let place = &mut self.store.write()[self.span(position, position + 1)];
                match place.as_mut_array() {
                    Some(eight) => *eight = item,
                    None => place.copy_from_slice(&item[..self.item_size]),
                }
                Ok(())
            }
            (Subscript::Slice(bounds), Some(other)) if other.code == self.code => {
                self.assign_slice(bounds, &other.to_bytes())
            }
            (_, Some(_)) => bail!(TypeError, "bad argument type for built-in operation"),
            (_, None) => bail!(TypeError, "can only assign array (not \"{}\") to array slice", value.class()),
        }
    }

    fn __delitem__(&self, key: &Value) -> PyResult<()> {
        match Subscript::of(key, "array")? {
            Subscript::Index(index) => {
                self.position(index, "array assignment").and_then(|at| self.splice(at, at + 1, &[]))
            }
            Subscript::Slice(bounds) => self.assign_slice(bounds, &[]),
        }
    }

    fn __add__(&self, value: &Value) -> Outcome {
        match value.downcast::<Array>() {
            Some(other) if other.code == self.code => self.__copy__().__iadd__(value),
            Some(_) => bail!(TypeError, "bad argument type for built-in operation"),
            None => bail!(TypeError, "can only append array (not \"{}\") to array", value.class()),
        }
    }

    fn __iadd__(&self, value: &Value) -> Outcome {
        if !value.is_a::<Array>() {
            bail!(TypeError, "can only extend array with array (not \"{}\")", value.class());
        }
        let this = self.to_value();
        self.extend(value).then(|_| this)
    }

    fn __mul__(&self, value: &Value) -> PyResult<Ref<Array>> {
        let count = sequence::repeat_count(value)?;
        let size = heap::reserve(count.saturating_mul(self.store.len() as u64))?;
        Ok(self.like(self.store.read().repeat(size / self.store.len().max(1))))
    }

    fn __rmul__(&self, value: &Value) -> PyResult<Ref<Array>> {
        self.__mul__(value)
    }

    fn __imul__(&self, value: &Value) -> PyResult {
        let repeated = self.__mul__(value)?;
        self.splice(0, self.length(), &repeated.store.read()).map(|()| self.into())
    }

    fn __copy__(&self) -> Ref<Array> {
        self.like(self.to_bytes())
    }

    fn __deepcopy__(&self, _memo: &Value) -> Ref<Array> {
        self.__copy__()
    }

    fn __reduce_ex__(&self, _protocol: i64) -> PyResult {
        let attributes = self.header().dict().into();
        Ok(sequence::reduction(self.class().into(), &[self.typecode().into(), self.tolist()?.into()], Some(attributes)))
    }

    fn __buffer__(&self, _flags: i64) -> Ref<MemoryView> {
        MemoryView::export(&self.as_value(), &self.store, if self.holds_text() { b'I' } else { self.code })
    }

    fn __release_buffer__(this: &Value, view: &Value) -> PyResult<()> {
        MemoryView::give_back(this, view)
    }

    fn __sizeof__(&self) -> usize {
        64 + self.store.len()
    }

    fn __repr__(&self) -> PyResult<String> {
        let (name, code) = (self.class().name(), char::from(self.code));
        let items = if self.holds_text() { self.tounicode()?.into() } else { self.tolist()?.into() };
        Ok(if self.length() == 0 {
            format!("{name}('{code}')")
        } else {
            format!("{name}('{code}', {})", ops::repr_now(&items)?)
        })
    }
}
