//! Objects that the VM's loop has released for the last time. The loop makes no calls, so that its variables
//! stay in the processor's registers; it notes the objects here, and destroys them before its next instruction.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ptr::null_mut;

use super::Header;
use super::release::destroy;
use crate::value::Value;

/// More than one instruction can release, which is every register of a frame and a few operands.
const CAPACITY: usize = (1 << 13) + 16;

struct Dying {
    count: Cell<usize>,
    objects: [Cell<*mut Header>; CAPACITY],
}

fixed_state!(fn dying() -> Dying = Dying { count: Cell::new(0), objects: [const { Cell::new(null_mut()) }; CAPACITY] });

/// # Safety
/// [`destroy_dying`] is called before another instruction starts.
#[inline(always)]
pub(crate) unsafe fn release_soon(value: Value) {
    if let Some(header) = ManuallyDrop::new(value).header() {
        let count = header.count.get() - 1;
        header.count.set(count);
        if count == 0 {
            let index = dying().count.replace(dying().count.get() + 1);
            // SAFETY: the capacity is enough for one instruction.
            unsafe { dying().objects.get_unchecked(index) }.set(std::ptr::from_ref(header).cast_mut());
        }
    }
}

#[inline(always)]
pub(crate) fn any_dying() -> bool {
    dying().count.get() != 0
}

#[inline(always)]
pub(crate) fn destroy_dying() {
    for index in 0..dying().count.replace(0) {
        // SAFETY: the object's count is zero, and destroying it does not run the loop.
        unsafe { destroy(dying().objects.get_unchecked(index).get()) }
    }
}
