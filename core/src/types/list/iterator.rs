//! Iterating over a list, forwards and backwards.

use crate::prelude::*;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::sequence;

#[derive(Trace)]
pub struct ListIterator {
    /// `None` once exhausted.
    pub list: Var<Option<Ref<List>>>,
    pub position: Cell<usize>,
}

class! { ListIterator as ListIterator { name: "list_iterator", methods: &[METHODS, SELF_ITERABLE] } }

impl ListIterator {
    /// Takes the next item. At the end it changes nothing.
    #[inline(always)]
    pub(crate) fn quick_item(&self) -> Option<Value> {
        // SAFETY: nothing is replaced or borrowed meanwhile.
        let item = unsafe { &*self.list.peek().as_ref()?.items.as_ptr() }.get(self.position.get())?;
        self.position.set(self.position.get() + 1);
        Some(item.clone())
    }
}

#[methods]
impl Obj<ListIterator> {
    fn __next__(&self) -> Option<Value> {
        let item = self.quick_item();
        if item.is_none() {
            self.list.set(None);
        }
        item
    }

    fn __length_hint__(&self) -> usize {
        self.list.get().map_or(0, |list| list.len().saturating_sub(self.position.get()))
    }

    fn __reduce__(&self) -> PyResult {
        let list = self.list.get();
        let state = list.is_some().then(|| self.position.get().into());
        sequence::iterator_reduce(&[list.unwrap_or_else(|| List::new(Vec::new())).into()], state)
    }

    fn __setstate__(&self, position: i64) {
        match self.list.get() {
            Some(list) if position >= 0 => self.position.set(position.min(list.len() as i64) as usize),
            _ => self.list.set(None),
        }
    }
}

#[derive(Trace)]
pub struct ReverseIterator {
    pub list: Var<Option<Ref<List>>>,
    pub remaining: Cell<usize>,
}

class! { ReverseIterator as ReverseIterator { name: "list_reverseiterator", methods: &[REVERSE_METHODS, SELF_ITERABLE] } }

#[methods(REVERSE_METHODS)]
impl Obj<ReverseIterator> {
    fn __next__(&self) -> Option<Value> {
        let item = self.list.get()?.get(self.remaining.get().wrapping_sub(1));
        if item.is_some() {
            self.remaining.update(|remaining| remaining - 1)
        } else {
            self.list.set(None)
        }
        item
    }

    fn __length_hint__(&self) -> usize {
        self.list.get().filter(|list| list.len() >= self.remaining.get()).map_or(0, |_| self.remaining.get())
    }

    fn __reduce__(&self) -> PyResult {
        let list = self.list.get().filter(|_| self.remaining.get() > 0);
        let state = list.is_some().then(|| (self.remaining.get() - 1).into());
        let list = list.unwrap_or_else(|| List::new(Vec::new()));
        Ok(sequence::reduction(sequence::builtin(name!("reversed"))?, &[list.into()], state))
    }

    fn __setstate__(&self, position: i64) {
        let length = self.list.get().map_or(0, |list| list.len() as i64);
        self.remaining.set(position.saturating_add(1).clamp(0, length) as usize);
    }
}
