//! Iterating over a string.

use crate::prelude::*;
use crate::types::sequence::iterator_reduce;

#[derive(Trace)]
pub struct StrIterator {
    pub text: Ref<Str>,
    /// Past the length once exhausted.
    pub position: Cell<usize>,
}

class! { StrIterator as StrIterator { name: "str_ascii_iterator", methods: &[METHODS] } }
class! { fn wide_iterator for StrIterator { name: "str_iterator", methods: &[METHODS] } }

impl StrIterator {
    pub fn over(text: &Obj<Str>) -> PyResult<Ref<StrIterator>> {
        let iterator = StrIterator { text: text.to_ref(), position: Cell::new(0) };
        if text.as_ascii().is_some() { Ok(iterator.into_object()) } else { iterator.into_instance_of(wide_iterator()) }
    }

    fn is_exhausted(&self) -> bool {
        self.position.get() > self.text.len()
    }
}

#[methods]
impl Obj<StrIterator> {
    fn __iter__(&self) -> Value {
        self.to_value()
    }

    pub(crate) fn __next__(&self) -> Option<Ref<Str>> {
        let position = self.position.get().min(self.text.len());
        self.position.set(position + 1);
        self.text.units().get(position).map(Str::from_code_point)
    }

    fn __length_hint__(&self) -> usize {
        self.text.len().saturating_sub(self.position.get())
    }

    fn __reduce__(&self) -> PyResult {
        if self.is_exhausted() {
            return iterator_reduce(&["".into()], None);
        }
        iterator_reduce(&[self.text.to_value()], Some(self.position.get().into()))
    }

    fn __setstate__(&self, state: i64) {
        if !self.is_exhausted() {
            self.position.set(state.clamp(0, self.text.len() as i64) as usize);
        }
    }
}
