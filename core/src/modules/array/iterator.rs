//! Iterating over an array.

use super::Array;
use crate::prelude::*;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::sequence;

#[derive(Trace)]
pub struct ArrayIterator {
    /// `None` once exhausted.
    array: Var<Option<Ref<Array>>>,
    position: Cell<usize>,
}

class! { ArrayIterator { name: "arrayiterator", module: "array", methods: &[METHODS, SELF_ITERABLE] } }

impl ArrayIterator {
    pub fn over(array: &Obj<Array>) -> Value {
        ArrayIterator { array: Var::new(Some(array.to_ref())), position: Cell::new(0) }.into_value()
    }
}

#[methods]
impl Obj<ArrayIterator> {
    fn __next__(&self) -> Option<Value> {
        let item = self.array.get()?.get(self.position.replace(self.position.get() + 1));
        if item.is_none() {
            self.array.set(None);
        }
        item
    }

    fn __reduce__(&self) -> PyResult {
        match self.array.get() {
            Some(array) => sequence::iterator_reduce(&[array.into()], Some(self.position.get().into())),
            None => sequence::iterator_reduce(&[Tuple::empty().into()], None),
        }
    }

    fn __setstate__(&self, position: i64) {
        self.position.set(position.clamp(0, self.array.get().map_or(0, |array| array.length() as i64)) as usize);
    }
}
