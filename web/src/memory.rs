//! The heap. Its end is kept in the memory itself, so a restore moves it back and the pages beyond are used again.
//!
//! ```text
//! | shadow stack, 1 MB | static data | heap ... END | grown, and free to use again |
//! ```

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::cell::UnsafeCell;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dlmalloc::Dlmalloc;
use vivarium_core::heap::Pool;
use wasm_bindgen::prelude::*;

const PAGE_BYTES: usize = 1 << 16;

// The linker defines these. Only their addresses mean anything.
unsafe extern "C" {
    static __global_base: u8;
    static __heap_base: u8;
}

static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Where the state begins. The stack below it is empty between calls.
#[wasm_bindgen(js_name = stateStart)]
pub fn state_start() -> usize {
    &raw const __global_base as usize
}

#[wasm_bindgen(js_name = stateEnd)]
pub fn state_end() -> usize {
    (&raw const __heap_base as usize).next_multiple_of(PAGE_BYTES) + HEAP_BYTES.load(Relaxed)
}

struct Pages;

impl Pages {
    /// Growing detaches JavaScript's views and costs the same for any amount, so it takes some to spare.
    fn reach(end: usize) -> bool {
        let (needed, present) = (end.div_ceil(PAGE_BYTES), memory_size::<0>());
        let grow = |pages| memory_grow::<0>(pages) != usize::MAX;
        needed <= present || grow((needed - present).max(present / 4)) || grow(needed - present)
    }

    fn give_back(start: *mut u8, size: usize) -> bool {
        let is_last = start as usize + size == state_end();
        if is_last {
            HEAP_BYTES.fetch_sub(size, Relaxed);
        }
        is_last
    }
}

// SAFETY: each block is memory past the end of the heap, which nothing else uses.
unsafe impl dlmalloc::Allocator for Pages {
    fn alloc(&self, size: usize) -> (*mut u8, usize, u32) {
        let start = state_end();
        if !start.checked_add(size).is_some_and(Pages::reach) {
            return (null_mut(), 0, 0);
        }
        HEAP_BYTES.fetch_add(size, Relaxed);
        (start as *mut u8, size, 0)
    }

    fn remap(&self, _block: *mut u8, _old_size: usize, _new_size: usize, _can_move: bool) -> *mut u8 {
        null_mut()
    }

    fn free_part(&self, block: *mut u8, old_size: usize, new_size: usize) -> bool {
        Pages::give_back(block.wrapping_add(new_size), old_size - new_size)
    }

    fn free(&self, block: *mut u8, size: usize) -> bool {
        Pages::give_back(block, size)
    }

    fn can_release_part(&self, _flags: u32) -> bool {
        true
    }

    fn allocates_zeros(&self) -> bool {
        false
    }

    fn page_size(&self) -> usize {
        PAGE_BYTES
    }
}

struct Heap(UnsafeCell<Dlmalloc<Pages>>);

// SAFETY: the module has one thread.
unsafe impl Sync for Heap {}

// SAFETY: these forward to dlmalloc, which never calls back into them.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { (*self.0.get()).malloc(layout.size(), layout.align()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { (*self.0.get()).free(block, layout.size(), layout.align()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { (*self.0.get()).realloc(block, layout.size(), layout.align(), size) }
    }
}

#[global_allocator]
static ALLOCATOR: Pool<Heap> = Pool(Heap(UnsafeCell::new(Dlmalloc::new_with_allocator(Pages))));
