//! Iterating over a set.

use super::Set;
use crate::prelude::*;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::sequence;

#[derive(Trace)]
pub struct SetIterator {
    /// `None` once exhausted.
    set: Var<Option<Ref<Set>>>,
    position: Cell<usize>,
    /// The set's length at the start. Once it has been seen to differ, none matches.
    length: Cell<usize>,
    remaining: Cell<usize>,
}

class! { SetIterator as SetIterator { name: "set_iterator", methods: &[METHODS, SELF_ITERABLE] } }

impl SetIterator {
    pub fn over(set: &Obj<Set>) -> Value {
        let (length, remaining) = (Cell::new(set.len()), Cell::new(set.len()));
        SetIterator { set: Var::new(Some(set.to_ref())), position: Cell::new(0), length, remaining }.into_value()
    }

    /// Takes the next item if nothing is amiss. At the end it gives `Value::EXHAUSTED`, and changes nothing.
    #[inline(always)]
    pub(crate) fn quick_next(&self) -> Option<Value> {
        // SAFETY: nothing is replaced meanwhile.
        let set = unsafe { self.set.peek() }.as_ref()?;
        if set.len() != self.length.get() {
            return None;
        }
        let mut position = self.position.get();
        let Some((item, _)) = set.next_entry(&mut position) else { return Some(Value::EXHAUSTED) };
        self.position.set(position);
        self.remaining.set(self.remaining.get().saturating_sub(1));
        Some(item)
    }
}

#[methods]
impl Obj<SetIterator> {
    pub fn __next__(&self) -> PyResult<Option<Value>> {
        match self.quick_next() {
            Some(item) if !item.is_exhausted() => return Ok(Some(item)),
            None if self.set.get().is_some() => {
                self.length.set(usize::MAX);
                bail!(RuntimeError, "Set changed size during iteration");
            }
            _ => self.set.set(None),
        }
        Ok(None)
    }

    fn __length_hint__(&self) -> usize {
        self.set.get().filter(|set| set.len() == self.length.get()).map_or(0, |_| self.remaining.get())
    }

    fn __reduce__(&self) -> PyResult {
        let (set, mut position) = (self.set.get(), self.position.get());
        let rest = std::iter::from_fn(|| Some(set.as_ref()?.next_entry(&mut position)?.0));
        sequence::iterator_reduce(&[List::new(rest.collect()).into()], None)
    }
}
