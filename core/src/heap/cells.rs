//! Memory for objects: a free list for each size. Containers have pages of their own, so that the collector
//! can find them all without a link in each. A free cell has a count of zero.

use std::alloc::{Layout as Block, alloc, dealloc, handle_alloc_error};
use std::cell::{Cell, RefCell};
use std::ptr::{NonNull, null_mut};

use rustc_hash::FxHashSet;

use super::header::DERIVED;
use super::{Header, Kind};
use crate::object::Shape;
use crate::value::Value;

const LARGEST_CELL: usize = if cfg!(feature = "system-heap") { 8 } else { 512 };
const PAGE_BYTES: usize = 8192;
/// A bin is a size in 8-byte words, plus this for containers. Size 0 means larger than any cell.
const CONTAINER: u8 = 0x80;
/// In front of a large object: the size of its block.
const LARGE_PREFIX: usize = 8;
const FIRST_UNCOUNTED_SERIAL: u32 = 0xF000_0000;

struct Cells {
    free: [Cell<*mut Header>; 256],
    serial: Cell<u32>,
    containers: Cell<u32>,
    /// How many cells there are, free ones included, and large objects.
    total: Cell<usize>,
}

#[derive(Default)]
struct Containers {
    pages: Vec<(*mut u8, usize)>,
    large: FxHashSet<*mut Header>,
}

fixed_state!(fn cells() -> Cells = Cells {
    free: [const { Cell::new(null_mut()) }; 256],
    serial: Cell::new(0),
    containers: Cell::new(0),
    total: Cell::new(0),
});

state!(fn containers() -> RefCell<Containers> = RefCell::default());

/// A free cell's link lies where the shape was.
#[inline(always)]
fn link(cell: *mut Header) -> *mut *mut Header {
    cell.wrapping_byte_add(std::mem::offset_of!(Header, shape)).cast()
}

fn allocate_block(size: usize) -> *mut u8 {
    // SAFETY: the size is not zero, and callers have checked it against the memory limit.
    unsafe {
        let block = Block::from_size_align_unchecked(size, 8);
        let start = alloc(block);
        if start.is_null() { handle_alloc_error(block) } else { start }
    }
}

#[cold]
#[inline(never)]
fn new_page(bin: u8) -> *mut Header {
    let size = usize::from(bin & !CONTAINER) * 8;
    let page = allocate_block(PAGE_BYTES);
    cells().total.update(|total| total + PAGE_BYTES / size);
    if bin & CONTAINER != 0 {
        containers().borrow_mut().pages.push((page, size));
    }
    (0..PAGE_BYTES / size).rev().fold(null_mut(), |next, index| {
        // SAFETY: the cell lies within the page.
        unsafe {
            let cell = page.add(index * size).cast::<Header>();
            (&raw mut (*cell).count).write(Cell::new(0));
            link(cell).write(next);
            cell
        }
    })
}

#[inline(never)]
fn allocate_large(size: usize, container: bool) -> *mut Header {
    let block = allocate_block(size + LARGE_PREFIX);
    cells().total.update(|total| total + 1);
    // SAFETY: the block has room for the prefix.
    let object = unsafe {
        block.cast::<usize>().write(size + LARGE_PREFIX);
        block.add(LARGE_PREFIX).cast()
    };
    if container {
        containers().borrow_mut().large.insert(object);
    }
    object
}

/// As [`allocate`], for a container of its payload's own class that has no fields, if a cell is free.
#[inline(always)]
pub(super) fn allocate_if_free(shape: &Shape, kind: Kind, size: usize) -> Option<*mut Header> {
    let bin = CONTAINER | (size / 8) as u8;
    let list = &cells().free[usize::from(bin)];
    let cell = list.get();
    if size > LARGEST_CELL || cell.is_null() {
        return None;
    }
    // SAFETY: the cell is free, so it has a link.
    unsafe {
        list.set(link(cell).read());
        write_header(cell, shape, kind, bin, false);
    }
    Some(cell)
}

/// # Safety
/// The cell is the caller's.
#[inline(always)]
unsafe fn write_header(object: *mut Header, shape: &Shape, kind: Kind, bin: u8, derived: bool) {
    let (cells, mut word) = (cells(), 0);
    if !matches!(kind, Kind::Str | Kind::BigInt | Kind::Frame) {
        word = cells.serial.get().wrapping_add(1);
        cells.serial.set(word);
    }
    if bin & CONTAINER != 0 && kind != Kind::Frame {
        cells.containers.set(cells.containers.get().wrapping_add(1));
    }
    if derived {
        shape.class().header().retain();
    }
    // SAFETY: the cell has room for the header.
    unsafe {
        object.write(Header {
            count: Cell::new(1),
            tag: Cell::new(kind as u8 | if derived { DERIVED } else { 0 }),
            flags: Cell::new(0),
            bin,
            spare: Cell::new(0),
            word: Cell::new(word),
            shape: Cell::new(NonNull::from(shape)),
        });
    }
}

/// Makes an object with a count of 1 and empty fields, which start at `size`. The payload is not initialised.
#[inline(always)]
pub(super) fn allocate(shape: &Shape, kind: Kind, holds_values: bool, size: usize) -> *mut Header {
    let derived = shape.derived;
    let total = size + shape.field_capacity() * 8;
    let container = holds_values || derived || total != size;
    let mut bin = if container { CONTAINER } else { 0 };
    let cells = cells();
    let object = if total <= LARGEST_CELL {
        bin |= (total / 8) as u8;
        let list = &cells.free[usize::from(bin)];
        let cell = if list.get().is_null() { new_page(bin) } else { list.get() };
        // SAFETY: the cell is free, so it has a link.
        list.set(unsafe { link(cell).read() });
        cell
    } else {
        allocate_large(total, container)
    };
    // SAFETY: the cell has room for the header and the fields.
    unsafe {
        write_header(object, shape, kind, bin, derived);
        for index in 0..shape.fields_used() {
            object.byte_add(size).cast::<Value>().add(index).write(Value::EMPTY);
        }
    }
    object
}

/// # Safety
/// The object's count is zero and its contents have been dropped.
#[inline(always)]
pub(crate) unsafe fn free(object: *mut Header) {
    // SAFETY: the header is still intact.
    let (bin, kind) = unsafe { ((*object).bin, (*object).kind()) };
    let cells = cells();
    if bin & CONTAINER != 0 && kind != Kind::Frame {
        cells.containers.set(cells.containers.get().wrapping_sub(1));
    }
    if bin & !CONTAINER == 0 {
        // SAFETY: the caller's promise.
        return unsafe { free_large(object, bin) };
    }
    let list = &cells.free[usize::from(bin)];
    // SAFETY: the cell is no longer in use.
    unsafe { link(object).write(list.replace(object)) };
}

#[inline(never)]
unsafe fn free_large(object: *mut Header, bin: u8) {
    cells().total.update(|total| total - 1);
    if bin == CONTAINER {
        containers().borrow_mut().large.remove(&object);
    }
    // SAFETY: the prefix holds the size that the block was allocated with.
    unsafe {
        let block = object.byte_sub(LARGE_PREFIX).cast::<u8>();
        dealloc(block, Block::from_size_align_unchecked(block.cast::<usize>().read(), 8));
    }
}

/// For each bin, the size of its cells and how many are free.
fn free_cells() -> impl Iterator<Item = (usize, usize)> {
    let offset = std::mem::offset_of!(Header, shape);
    // SAFETY: that is where a free cell has its link.
    let length = move |list: &Cell<*mut Header>| unsafe { super::pool::count_links(list.get().cast(), offset) };
    (0..=u8::MAX).zip(&cells().free).map(move |(bin, list)| (usize::from(bin & !CONTAINER) * 8, length(list)))
}

pub(super) fn free_bytes() -> usize {
    free_cells().map(|(size, count)| size * count).sum()
}

/// For finding leaks. It depends on the lowering, so no program may see it.
pub fn live_objects() -> usize {
    cells().total.get() - free_cells().map(|(_, count)| count).sum::<usize>()
}

/// The bytes that the object may use, its header included.
#[inline]
pub(crate) fn capacity(object: &Header) -> usize {
    match object.bin & !CONTAINER {
        // SAFETY: a large object has a prefix.
        0 => unsafe { std::ptr::from_ref(object).byte_sub(LARGE_PREFIX).cast::<usize>().read() - LARGE_PREFIX },
        words => usize::from(words) * 8,
    }
}

impl Header {
    /// Whether [`for_each_container`] visits it.
    pub fn is_container(&self) -> bool {
        self.bin & CONTAINER != 0
    }
}

/// Visits every live object that may hold references, in an order that must not become visible.
/// The visitor must neither make nor release objects.
pub fn for_each_container(mut visit: impl FnMut(&Header)) {
    let containers = containers().borrow();
    let pages = containers.pages.iter().map(|&(page, size)| (page, size, PAGE_BYTES / size));
    for (start, size, count) in pages.chain(containers.large.iter().map(|&object| (object.cast(), 0, 1))) {
        for index in 0..count {
            // SAFETY: every cell has a count, and a cell whose count is not zero is a whole object.
            unsafe {
                let cell = start.add(index * size).cast::<Header>();
                if (*cell).count.get() != 0 {
                    visit(&*cell);
                }
            }
        }
    }
}

/// The containers that the program has made and not yet released. At a tick it is the same in every lowering.
pub fn live_containers() -> i32 {
    cells().containers.get() as i32
}

/// Runs lazy set-up, so that no serial number or collection depends on when it happened.
pub fn uncounted<T>(set_up: impl FnOnce() -> T) -> T {
    state!(fn own_serial() -> Cell<u32> = Cell::new(FIRST_UNCOUNTED_SERIAL));
    let nested = cells().serial.get().wrapping_sub(own_serial().get()) < 1 << 20;
    if nested {
        return set_up();
    }
    let (serial, count) = (cells().serial.replace(own_serial().get()), cells().containers.get());
    let result = set_up();
    let cells = cells();
    own_serial().set(cells.serial.replace(serial));
    cells.containers.set(count);
    result
}

/// Whether [`uncounted`] set-up made the object.
pub fn is_uncounted(object: &Header) -> bool {
    !matches!(object.kind(), Kind::Str | Kind::BigInt) && object.serial() >= FIRST_UNCOUNTED_SERIAL
}
