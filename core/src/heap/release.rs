//! What happens when a count reaches zero. No Python code runs here: finalisers are queued, and the VM runs
//! them before its next instruction.

use std::cell::{Cell, RefCell};

use super::simple::{drop_simple, is_simple};
use super::{Header, Kind, flags, free, identity, weak};
use crate::runtime;
use crate::value::Value;

/// Deeper releases wait in a list, so that a long chain of objects cannot overflow the native stack.
const DEEPEST_RELEASE: u32 = 100;

pub enum Finalizer {
    /// Call the object's `__del__`.
    Delete(Value),
    /// Call a weak reference's callback with the reference.
    Callback { callback: Value, reference: Value },
}

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static ANY_POSTPONED: Cell<bool> = const { Cell::new(false) };
}

state!(fn postponed() -> RefCell<Vec<*mut Header>> = RefCell::default());
fixed_state!(fn finalizers() -> RefCell<Vec<Finalizer>> = RefCell::new(Vec::new()));

pub fn queue_finalizer(finalizer: Finalizer) {
    finalizers().borrow_mut().push(finalizer);
    runtime::rt().attention.set(true);
}

#[inline]
pub fn has_finalizers() -> bool {
    !finalizers().borrow().is_empty()
}

pub fn take_finalizers() -> Vec<Finalizer> {
    finalizers().take()
}

/// # Safety
/// The caller owns one reference, and gives it up.
#[inline(always)]
pub(crate) unsafe fn release(header: &Header) {
    let count = header.count.get() - 1;
    header.count.set(count);
    if count == 0 {
        // SAFETY: that was the last reference.
        unsafe { destroy(std::ptr::from_ref(header).cast_mut()) }
    }
}

impl Header {
    /// Whether `__del__` has yet to run for it.
    #[inline]
    pub fn awaits_finalizer(&self) -> bool {
        self.shape().has_finalizer.get() && !self.has_flag(flags::FINALIZED) && self.class().needs_finalizer(self)
    }

    /// Queues `__del__`, which keeps the object alive until it has run.
    pub fn finalize(&self) {
        self.set_flag(flags::FINALIZED, true);
        queue_finalizer(Finalizer::Delete(self.to_value()));
    }
}

/// # Safety
/// The object's count has just reached zero.
#[inline(never)]
pub(crate) unsafe fn destroy(object: *mut Header) {
    // SAFETY: the object is intact until `dismantle`, and nothing else refers to it.
    unsafe {
        let header = &*object;
        if header.tag.get() == Kind::Str as u8 && header.flags.get() == 0 {
            return free(object);
        }
        if header.flags.get() != 0 || !is_simple(header) {
            let expected_flags = if header.shape().has_finalizer.get() { flags::NEEDS_NO_FINALIZER } else { 0 };
            if header.flags.get() != expected_flags && !take_leave(header) {
                return;
            } else if !header.is_container() && header.shape().layout.drop.is_none() {
                return free(object);
            }
        }
        let depth = DEPTH.get();
        if depth >= DEEPEST_RELEASE {
            return postpone(object);
        }
        DEPTH.set(depth + 1);
        dismantle(object);
        if ANY_POSTPONED.get() && depth == 0 {
            dismantle_postponed();
        }
        DEPTH.set(depth);
    }
}

/// Returns false if the object lives on for its finaliser.
#[inline(never)]
fn take_leave(header: &Header) -> bool {
    if header.shape().has_finalizer.get() {
        // The test may clone and drop the object, which must not release it again.
        header.count.set(1);
        let awaits = header.awaits_finalizer();
        header.count.set(0);
        if awaits {
            header.finalize();
            return false;
        }
    }
    if header.has_flag(flags::HAS_WEAK_REFERENCES) {
        weak::clear_references(header);
    }
    if header.has_flag(flags::HAS_IDENTITY) {
        identity::forget(header);
    }
    true
}

#[cold]
fn postpone(object: *mut Header) {
    postponed().borrow_mut().push(object);
    ANY_POSTPONED.set(true);
}

#[cold]
#[inline(never)]
unsafe fn dismantle_postponed() {
    let next = || postponed().borrow_mut().pop();
    while let Some(object) = next() {
        // SAFETY: the object was postponed by `destroy`.
        unsafe { dismantle(object) };
    }
    ANY_POSTPONED.set(false);
}

#[inline(always)]
unsafe fn dismantle(object: *mut Header) {
    // SAFETY: each part is dropped once, and the class, which owns the shape, goes last.
    unsafe {
        if is_simple(&*object) {
            drop_simple(object);
            return free(object);
        }
        let shape = (*object).shape.get().as_ref();
        let used = shape.fields_used();
        if used != 0 {
            let fields = (*object).fields();
            for index in 0..used {
                fields.add(index).read().release();
            }
        }
        let class = (*object).is_derived().then(|| std::ptr::from_ref(shape.class().header()));
        if let Some(drop) = shape.layout.drop {
            drop(object);
        }
        free(object);
        if let Some(class) = class {
            release(&*class);
        }
    }
}
