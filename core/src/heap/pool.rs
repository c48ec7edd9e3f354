//! The allocator for everything but objects, and the limit on a program's memory.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr::null_mut;

use crate::object::{PyResult, raise_new};
use crate::types::exception::exc;

const LARGEST_BLOCK: usize = 1024;
const PAGE_BYTES: usize = 8192;
const DEFAULT_LIMIT: usize = 512 << 20;
/// In megabytes. With the free lists and a vector that doubles, more would not fit wasm's 4 GB.
pub const MEMORY_LIMITS: std::ops::RangeInclusive<u32> = 16..=1024;

struct Lists {
    free: [Cell<*mut u8>; LARGEST_BLOCK / 8 + 1],
    in_use: Cell<isize>,
    limit: Cell<usize>,
    /// What lay on free lists when they were last measured. It does not count against the limit.
    spare: Cell<usize>,
    grew_over_limit: Cell<bool>,
}

fixed_state!(fn lists() -> Lists = Lists {
    free: [const { Cell::new(null_mut()) }; LARGEST_BLOCK / 8 + 1],
    in_use: Cell::new(0),
    limit: Cell::new(DEFAULT_LIMIT),
    spare: Cell::new(0),
    grew_over_limit: Cell::new(false),
});

/// Free lists for small blocks in front of another allocator. Each executable installs one, which also
/// measures memory for the limit.
pub struct Pool<Inner>(pub Inner);

#[inline(always)]
fn list_index(layout: Layout) -> Option<usize> {
    let is_pooled = layout.size() <= LARGEST_BLOCK && layout.align() <= 8 && !cfg!(feature = "system-heap");
    is_pooled.then(|| layout.size().div_ceil(8))
}

/// Volatile, or this becomes `memory.copy`, which is a slow call for a few words.
#[inline(always)]
unsafe fn copy_short(source: *const u8, target: *mut u8, bytes: usize) {
    // SAFETY: the caller's blocks hold that many bytes.
    unsafe {
        if bytes > 128 || !(source as usize | target as usize | bytes).is_multiple_of(8) {
            return target.copy_from_nonoverlapping(source, bytes);
        }
        (0..bytes / 8)
            .for_each(|word| target.cast::<u64>().add(word).write_volatile(source.cast::<u64>().add(word).read()));
    }
}

fn account(change: isize) {
    let lists = lists();
    lists.in_use.set(lists.in_use.get() + change);
    if change > 0 {
        // Filling memory takes time, and each round of native work might do that.
        crate::runtime::note_work(change as u64 >> 8);
        lists.grew_over_limit.update(|grew| grew || !seems_to_fit(0));
    }
}

impl<Inner: GlobalAlloc> Pool<Inner> {
    #[inline(never)]
    unsafe fn allocate_large(&self, layout: Layout) -> *mut u8 {
        account(layout.size() as isize);
        // SAFETY: the caller's layout.
        unsafe { self.0.alloc(layout) }
    }

    #[cold]
    #[inline(never)]
    fn new_page(&self, size: usize) -> *mut u8 {
        // SAFETY: the layout is valid, and each block lies within the page.
        unsafe {
            let page = self.allocate_large(Layout::from_size_align_unchecked(PAGE_BYTES, 8));
            if page.is_null() {
                return page;
            }
            (0..PAGE_BYTES / size).rev().fold(null_mut(), |next, index| {
                let block = page.add(index * size);
                block.cast::<*mut u8>().write(next);
                block
            })
        }
    }
}

// SAFETY: a block is on one free list, or handed out once; its list is found again from its layout.
unsafe impl<Inner: GlobalAlloc> GlobalAlloc for Pool<Inner> {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's layout.
        let Some(index) = list_index(layout) else { return unsafe { self.allocate_large(layout) } };
        let lists = lists();
        let list = &lists.free[index];
        let block = if list.get().is_null() { self.new_page(index * 8) } else { list.get() };
        if !block.is_null() {
            // SAFETY: a free block starts with its link.
            list.set(unsafe { block.cast::<*mut u8>().read() });
        }
        block
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is the caller's, and came from `alloc` with this layout.
        unsafe {
            match list_index(layout) {
                Some(index) => block.cast::<*mut u8>().write(lists().free[index].replace(block)),
                None => {
                    account(-(layout.size() as isize));
                    self.0.dealloc(block, layout);
                }
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's block and sizes.
        unsafe {
            let new_layout = Layout::from_size_align_unchecked(size, layout.align());
            if list_index(layout).is_none() && list_index(new_layout).is_none() {
                account(size as isize - layout.size() as isize);
                return self.0.realloc(block, layout, size);
            }
            let moved = self.alloc(new_layout);
            if !moved.is_null() {
                copy_short(block, moved, layout.size().min(size));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

fn seems_to_fit(bytes: u64) -> bool {
    let lists = lists();
    (lists.in_use.get().max(0) as u64).saturating_add(bytes) <= (lists.limit.get() + lists.spare.get()) as u64
}

/// Pages are never given back, so what the program has released is measured before it is refused anything.
#[cold]
fn fits(bytes: u64) -> bool {
    let lists = lists();
    // SAFETY: a free block starts with its link.
    let length = |list: &Cell<*mut u8>| unsafe { count_links(list.get(), 0) };
    if bytes <= lists.limit.get() as u64 {
        let blocks: usize = lists.free.iter().enumerate().map(|(index, list)| index * 8 * length(list)).sum();
        lists.spare.set((blocks + super::cells::free_bytes()).min(lists.limit.get()));
    }
    seems_to_fit(bytes)
}

/// # Safety
/// Each block of the list has a pointer to the next at this offset.
pub(super) unsafe fn count_links(first: *mut u8, offset: usize) -> usize {
    // SAFETY: the caller's promise.
    let next = |block: &*mut u8| (!block.is_null()).then(|| unsafe { block.add(offset).cast::<*mut u8>().read() });
    std::iter::successors(Some(first), next).count() - 1
}

/// The megabytes are within [`MEMORY_LIMITS`].
pub fn set_memory_limit(megabytes: u32) {
    lists().limit.set((megabytes as usize) << 20);
}

/// Whether memory has grown since the last call, and is past the limit. Small steps of growth are caught this way.
pub fn take_over_limit() -> bool {
    lists().grew_over_limit.take() && !seems_to_fit(0) && !fits(0)
}

/// Call before allocating an amount that the program chooses. Gives the amount, or raises `MemoryError`.
#[inline]
pub fn reserve(bytes: u64) -> PyResult<usize> {
    const ALWAYS_GRANTED: u64 = 1 << 16;
    if bytes > ALWAYS_GRANTED && !seems_to_fit(bytes) && !fits(bytes) {
        return Err(raise_new(exc::MemoryError(), &[]));
    }
    Ok(bytes as usize)
}

/// [`reserve`] for `count` items of type `T`. Gives the count.
#[inline]
pub fn reserve_items<T>(count: u64) -> PyResult<usize> {
    reserve(count.saturating_mul(size_of::<T>() as u64))?;
    Ok(count as usize)
}
