//! Weak pointers. An object that has some is flagged, and a side table lists them.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Finalizer, Header, Var, flags, queue_finalizer};
use crate::value::Value;

/// Points at an object without keeping it alive.
pub struct WeakPointer {
    target: Cell<*const Header>,
    /// The Python object that owns this pointer, if any.
    owner: Cell<*const Header>,
    /// Called with the owner when the target dies. The owner traces it.
    pub callback: Var<Option<Value>>,
}

state!(fn pointers() -> RefCell<FxHashMap<*const Header, Vec<Weak<WeakPointer>>>> = RefCell::default());

impl WeakPointer {
    pub fn new(target: &Header) -> Rc<WeakPointer> {
        let pointer =
            Rc::new(WeakPointer { target: Cell::new(target), owner: Cell::default(), callback: Var::default() });
        target.set_flag(flags::HAS_WEAK_REFERENCES, true);
        let mut pointers = pointers().borrow_mut();
        let list = pointers.entry(target).or_default();
        if list.len() == list.capacity() {
            list.retain(|pointer| pointer.strong_count() != 0);
        }
        list.push(Rc::downgrade(&pointer));
        pointer
    }

    /// # Safety
    /// The owner's payload holds the only `Rc` of this pointer.
    pub unsafe fn set_owner(&self, owner: &Header) {
        self.owner.set(owner);
    }

    pub fn target(&self) -> Option<Value> {
        // SAFETY: the pointer is cleared before its target is freed.
        unsafe { self.target.get().as_ref() }.filter(|target| target.count() != 0).map(Header::to_value)
    }

    pub fn owner(&self) -> Option<Value> {
        // SAFETY: the owner's memory outlives this pointer. Its count is zero while it is being released.
        unsafe { self.owner.get().as_ref() }.filter(|owner| owner.count() != 0).map(Header::to_value)
    }
}

/// The live weak pointers to an object, oldest first.
pub fn pointers_to(target: &Header) -> Vec<Rc<WeakPointer>> {
    let pointers = pointers().borrow();
    pointers.get(&std::ptr::from_ref(target)).into_iter().flatten().filter_map(Weak::upgrade).collect()
}

/// Makes the weak pointers to an object dead, and queues their callbacks, newest first.
pub fn clear_references(target: &Header) {
    target.set_flag(flags::HAS_WEAK_REFERENCES, false);
    let list = pointers().borrow_mut().remove(&std::ptr::from_ref(target));
    for pointer in list.iter().flatten().rev().filter_map(Weak::upgrade) {
        pointer.target.set(std::ptr::null());
        if let Some(reference) = pointer.owner()
            && let Some(callback) = pointer.callback.take()
        {
            queue_finalizer(Finalizer::Callback { callback, reference });
        }
    }
}
