//! `list`.

mod iterator;
mod methods;
mod sort;

pub use iterator::{ListIterator, ReverseIterator};
pub use sort::sort;

use std::mem::ManuallyDrop;

use super::generic_alias::CLASS_GETITEM;
use super::{iterators, sequence};
use crate::prelude::*;

pub struct List {
    /// Never hold a borrow across anything that can run Python code.
    pub items: RefCell<Vec<Value>>,
}

class! {
    List as List {
        name: "list",
        doc: "A sequence that can change. list(iterable) takes its items from the iterable.",
        methods: &[methods::METHODS, sequence::SEARCHES, sequence::COMPARISONS, CLASS_GETITEM],
        flags: class_flags::SUBCLASSABLE
            | class_flags::CONCATENATES
            | class_flags::UNHASHABLE
            | class_flags::SEQUENCE
            | class_flags::MATCH_SELF,
    }
}

impl Trace for List {
    fn trace(&self, visit: &mut Visitor) {
        self.items.trace(visit);
    }

    fn unlink(&self) {
        self.items.unlink();
    }
}

impl Drop for List {
    /// Items go last to first, as in CPython.
    fn drop(&mut self) {
        let items = std::mem::take(self.items.get_mut());
        for index in (0..items.len()).rev() {
            // SAFETY: each item is read once.
            unsafe { items.as_ptr().add(index).read() }.release();
        }
        free_buffer(items);
    }
}

/// Frees the buffer and forgets the items. Dropping it would take two more calls.
#[inline(always)]
fn free_buffer(items: Vec<Value>) {
    let mut items = ManuallyDrop::new(items);
    if items.capacity() != 0 {
        // SAFETY: this is the layout that `Vec` gave it.
        unsafe { std::alloc::dealloc(items.as_mut_ptr().cast(), sequence::block_for::<Value>(items.capacity())) }
    }
}

impl List {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(items: Vec<Value>) -> Ref<List> {
        List { items: RefCell::new(items) }.into_object()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).cloned()
    }

    #[inline]
    pub fn push(&self, item: Value) {
        if self.len() == self.items.borrow().capacity() {
            self.grow(4);
        }
        self.items.borrow_mut().push(item);
    }

    /// Makes room for more items, as `Vec` would but in fewer calls.
    #[inline(never)]
    pub(crate) fn grow(&self, fewest: usize) {
        let mut items = self.items.borrow_mut();
        let (length, capacity) = (items.len(), items.capacity());
        if capacity > 32 {
            return items.reserve(1);
        }
        // SAFETY: the items move to the new buffer, and the old one is freed without them.
        unsafe {
            let mut larger = sequence::with_room::<Value>(fewest.max(2 * capacity));
            for index in 0..length {
                larger.as_mut_ptr().add(index).write_volatile(items.as_ptr().add(index).read());
            }
            larger.set_len(length);
            free_buffer(std::mem::replace(&mut items, larger));
        }
    }

    pub fn to_vec(&self) -> Vec<Value> {
        sequence::copied(&self.items.borrow())
    }
}

/// `list.extend`. Each item is in the list before the next is asked for.
pub fn extend(list: &Obj<List>, source: &Value) -> Outcome {
    let is_itself = source.is(&list.as_value());
    if let Some(mut more) = if is_itself { Some(list.to_vec()) } else { iterators::plain_items(source)? } {
        let mut items = list.items.borrow_mut();
        if items.is_empty() {
            *items = more;
        } else {
            if items.len() + more.len() > items.capacity() {
                heap::reserve_items::<Value>(items.len() as u64 + more.len() as u64)?;
            }
            items.append(&mut more);
        }
        return ready(());
    }
    iterators::check_size(source)?;
    let keep = |list: &Obj<List>, item: &Value| {
        list.push(item.clone());
        true
    };
    iterators::fill(source, list.to_ref(), keep, |_, _| Ok(()))
}
