//! `list`.

use crate::prelude::*;

pub struct List {
    /// Never hold a borrow across anything that can run Python code.
    pub items: RefCell<Vec<Value>>,
}

class! {
    List as List {
        name: "list",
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
        let items = self.items.get_mut();
        while let Some(item) = items.pop() {
            item.release();
        }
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
        self.items.borrow_mut().push(item);
    }

    pub fn to_vec(&self) -> Vec<Value> {
        self.items.borrow().clone()
    }
}

#[derive(Trace)]
pub struct ListIterator {
    /// `None` once exhausted.
    pub list: Var<Option<Ref<List>>>,
    pub position: Cell<usize>,
}

class! { ListIterator as ListIterator { name: "list_iterator" } }
pub fn extend(_list: &Obj<List>, _source: &Value) -> Outcome {
    todo!("data")
}
