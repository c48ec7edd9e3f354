//! Iterating over `bytes` and `bytearray`.

use super::Bytes;
use crate::prelude::*;
use crate::types::sequence::iterator_reduce;
use crate::types::text::Text;

#[derive(Trace)]
pub struct BytesIterator {
    /// Python's `None` once exhausted.
    source: Var,
    position: Cell<usize>,
}

class! { BytesIterator as BytesIterator { name: "bytes_iterator", methods: &[METHODS] } }
class! { fn array_iterator for BytesIterator { name: "bytearray_iterator", methods: &[METHODS] } }

impl BytesIterator {
    pub(super) fn over(source: &Value) -> PyResult<Ref<BytesIterator>> {
        let class = if source.is_a::<Bytes>() { BytesIterator::class() } else { array_iterator() };
        BytesIterator { source: Var::new(source.clone()), position: Cell::new(0) }.into_instance_of(class)
    }

    /// Takes the next byte. At the end it changes nothing.
    #[inline(always)]
    pub(crate) fn next_byte(&self) -> Option<u8> {
        // SAFETY: nothing is replaced meanwhile.
        let (source, position) = (unsafe { self.source.peek() }, self.position.get());
        let byte = match source.downcast::<Bytes>() {
            Some(bytes) => *bytes.data.get(position)?,
            None => source.downcast::<super::ByteArray>()?.get(position)?,
        };
        self.position.set(position + 1);
        Some(byte)
    }

    fn length(&self) -> usize {
        Text::of(&self.source.get()).len()
    }
}

#[methods]
impl Obj<BytesIterator> {
    fn __iter__(&self) -> Value {
        self.to_value()
    }

    fn __next__(&self) -> Option<u8> {
        let byte = self.next_byte();
        if byte.is_none() {
            self.source.set(Value::NONE);
        }
        byte
    }

    fn __length_hint__(&self) -> usize {
        self.length().saturating_sub(self.position.get())
    }

    fn __reduce__(&self) -> PyResult {
        match self.source.get().unless_none() {
            Some(source) => iterator_reduce(&[source], Some(self.position.get().into())),
            None => iterator_reduce(&[Tuple::empty().into()], None),
        }
    }

    fn __setstate__(&self, state: i64) {
        self.position.set(state.clamp(0, self.length() as i64) as usize);
    }
}
