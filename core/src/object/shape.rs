//! Shapes. Every object points at one, which gives its class and says what its fields hold:
//!
//! ```text
//! | slots ... | attribute values, in the order of the shape's keys ... | unused |
//! | slots ... | a real dict                                            | unused |   once `in_dict`
//! ```
//!
//! An inline cache remembers a shape's version. If it matches, neither the class nor the keys have changed.

use std::cell::{Cell, RefCell};

use super::Class;
use crate::heap::{Layout, Obj, Ref};
use crate::types::str::Str;

/// A class with more shapes than this is being used as a dictionary, so its instances get real ones.
const MOST_SHAPES: usize = 200;
pub(super) const MOST_INLINE_ATTRIBUTES: usize = 30;

#[repr(C)]
pub struct Shape {
    pub(crate) version: Cell<u32>,
    pub(super) class: Cell<*const Class>,
    pub(crate) layout: &'static Layout,
    pub(crate) derived: bool,
    pub(crate) has_finalizer: Cell<bool>,
    pub(super) in_dict: bool,
    pub(super) slot_count: u16,
    used: u16,
    capacity: u16,
    /// Interned.
    pub(super) keys: Vec<Ref<Str>>,
    /// The shapes that have one key more.
    successors: RefCell<Vec<*const Shape>>,
}

/// Never 0, which an empty cache holds.
pub(crate) fn new_version() -> u32 {
    thread_local! {
        static LAST: Cell<u32> = const { Cell::new(0) };
    }
    LAST.set(LAST.get().checked_add(1).unwrap_or(1));
    LAST.get()
}

impl Shape {
    /// With `room` 0, instances have no `__dict__`.
    pub(super) fn root(layout: &'static Layout, derived: bool, slot_count: u16, room: u16) -> Box<Shape> {
        Box::new(Shape {
            version: Cell::new(new_version()),
            class: Cell::default(),
            layout,
            derived,
            has_finalizer: Cell::new(false),
            in_dict: false,
            slot_count,
            used: slot_count,
            capacity: slot_count + room,
            keys: Vec::new(),
            successors: RefCell::default(),
        })
    }

    #[inline(always)]
    pub fn class(&self) -> &Class {
        // SAFETY: the class owns the shape.
        unsafe { &*self.class.get() }
    }

    #[inline(always)]
    pub(crate) fn fields_used(&self) -> usize {
        self.used.into()
    }

    #[inline(always)]
    pub(crate) fn field_capacity(&self) -> usize {
        self.capacity.into()
    }

    pub(super) fn room(&self) -> u16 {
        self.capacity - self.slot_count
    }

    /// Whether instance attributes are in a real dictionary, where the shape knows nothing of them.
    pub(crate) fn uses_dict(&self) -> bool {
        self.in_dict
    }

    /// The field that holds an attribute.
    #[inline]
    pub(crate) fn field_of(&self, name: &Obj<Str>) -> Option<usize> {
        let position = if name.is_interned() {
            self.keys.iter().position(|key| key.is(name))
        } else {
            self.keys.iter().position(|key| key.equals(name))
        };
        Some(usize::from(self.slot_count) + position?)
    }

    /// Where a field lies in every object of this shape.
    pub(crate) fn field_offset(&self, field: usize) -> Option<usize> {
        (!self.layout.has_items).then(|| self.layout.size + field * 8)
    }

    fn sibling(&self, room: u16) -> Box<Shape> {
        Shape::root(self.layout, self.derived, self.slot_count, room)
    }

    /// The shape with one more attribute, if there is room for it. The name is interned.
    pub(crate) fn with_key(&self, name: &Obj<Str>) -> Option<&Shape> {
        if self.in_dict || self.used == self.capacity {
            return None;
        }
        // SAFETY: the class owns the successors too.
        let successors = || self.successors.borrow().iter().map(|&shape| unsafe { &*shape }).collect::<Vec<_>>();
        if let Some(known) = successors().into_iter().find(|shape| shape.keys.last().is_some_and(|key| key.is(name))) {
            return Some(known);
        }
        if self.class().shapes.borrow().len() >= MOST_SHAPES {
            return None;
        }
        let mut next = self.sibling(self.room());
        next.keys = self.keys.iter().cloned().chain([name.to_ref()]).collect();
        next.used = self.used + 1;
        let next = self.class().adopt(next);
        self.successors.borrow_mut().push(next);
        Some(next)
    }
}

impl Class {
    pub(super) fn adopt(&self, shape: Box<Shape>) -> &Shape {
        shape.class.set(self);
        let mut shapes = self.shapes.borrow_mut();
        shape.has_finalizer.set(shapes.first().is_some_and(|first| first.has_finalizer.get()));
        let pointer = &raw const *shape;
        shapes.push(shape);
        // SAFETY: a boxed shape stays in place for as long as its class lives.
        unsafe { &*pointer }
    }

    /// The shape of a new instance.
    #[inline(always)]
    pub(crate) fn instance_shape(&self) -> &Shape {
        // SAFETY: the class owns it.
        unsafe { &*self.instance_shape.get() }
    }

    pub(super) fn dict_shape(&self) -> &Shape {
        // SAFETY: the class owns it.
        unsafe { self.dict_shape.get().as_ref() }.unwrap_or_else(|| {
            let mut shape = self.instance_shape().sibling(1);
            shape.in_dict = true;
            shape.used += 1;
            let shape = self.adopt(shape);
            self.dict_shape.set(shape);
            shape
        })
    }

    /// An instance outgrew its fields, so later ones get more.
    pub(super) fn make_room_for(&self, attributes: usize) {
        let current = self.instance_shape();
        if self.is_heap_type() && attributes > current.room().into() && attributes <= MOST_INLINE_ATTRIBUTES {
            self.instance_shape.set(self.adopt(current.sibling(attributes as u16)));
        }
    }
}
