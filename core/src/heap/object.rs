//! Typed views of objects: `Obj<T>` is an object whose payload is a `T`, and `Ref<T>` owns a reference to one.

use std::marker::PhantomData;
use std::ops::Deref;

use super::cells::{allocate, allocate_if_free};
use super::{Header, Kind, Trace, Visitor};
use crate::object::{Class, PyResult, Shape};
use crate::value::{Lent, Value};

/// The Rust data inside objects of a built-in class. `class!` implements it.
pub trait Payload: Trace + Sized + 'static {
    const KIND: Kind = Kind::Other;

    fn layout() -> &'static Layout;

    fn root_shape() -> &'static Shape;

    #[inline]
    fn class() -> &'static Class {
        Self::root_shape().class()
    }

    /// Makes an object of the payload's own class.
    #[inline]
    fn into_object(self) -> Ref<Self> {
        const { assert!(!Self::HAS_ITEMS) };
        // SAFETY: the shape is the payload's, and there are no items.
        unsafe { Ref::allocate(self, Self::root_shape(), 0) }
    }

    #[inline]
    fn into_value(self) -> Value {
        self.into_object().into()
    }

    /// Makes an object of a class that must have this payload, as `__new__` does.
    fn into_instance_of(self, class: &Class) -> PyResult<Ref<Self>> {
        const { assert!(!Self::HAS_ITEMS) };
        let shape = class.shape_for(Self::layout(), Self::class)?;
        // SAFETY: the shape was checked, and there are no items.
        Ok(unsafe { Ref::allocate(self, shape, 0) })
    }
}

/// What the heap needs to know about a payload.
pub struct Layout {
    pub kind: Kind,
    pub holds_values: bool,
    pub(crate) has_items: bool,
    /// Of the header and payload, rounded up so that fields can follow.
    pub(crate) size: usize,
    items_start: usize,
    item_bytes: unsafe fn(&Header) -> usize,
    pub(super) drop: Option<unsafe fn(*mut Header)>,
    pub(super) trace: unsafe fn(&Header, &mut Visitor),
    pub(super) unlink: unsafe fn(&Header),
}

impl Layout {
    pub const fn of<T: Payload>() -> Layout {
        assert!(align_of::<T>() <= 8);
        // SAFETY, for each function: the caller passes an object with this layout.
        Layout {
            kind: T::KIND,
            holds_values: T::HOLDS_VALUES,
            has_items: T::HAS_ITEMS,
            size: size_of::<Obj<T>>().next_multiple_of(8),
            items_start: size_of::<Obj<T>>(),
            item_bytes: |header| T::item_bytes(unsafe { header.cast() }),
            drop: if std::mem::needs_drop::<T>() || T::HAS_ITEMS {
                Some(|header| unsafe { T::drop_object(header.cast()) })
            } else {
                None
            },
            trace: |header, visit| T::trace_object(unsafe { header.cast() }, visit),
            unlink: |header| T::unlink_object(unsafe { header.cast() }),
        }
    }

    pub(super) fn size_with_items(&self, header: &Header) -> usize {
        // SAFETY: this is the object's layout.
        (self.items_start + unsafe { (self.item_bytes)(header) }).next_multiple_of(8)
    }
}

#[repr(C)]
pub struct Obj<T> {
    header: Header,
    pub(super) payload: T,
}

impl<T> Obj<T> {
    #[inline(always)]
    pub fn header(&self) -> &Header {
        &self.header
    }

    #[inline(always)]
    pub fn as_value(&self) -> Lent<'_> {
        self.header.as_value()
    }

    #[inline(always)]
    pub fn to_value(&self) -> Value {
        self.header.to_value()
    }

    #[inline(always)]
    pub fn to_ref(&self) -> Ref<T> {
        Ref(self.to_value(), PhantomData)
    }

    #[inline(always)]
    pub fn class(&self) -> &Class {
        self.header.class()
    }

    /// Whether the class is the payload's own, not a subclass.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        !self.header.is_derived()
    }

    #[inline(always)]
    pub fn is<U>(&self, other: &Obj<U>) -> bool {
        std::ptr::eq(&self.header, &other.header)
    }

    /// The address just after the payload.
    #[inline(always)]
    pub(crate) fn items_start<Item>(&self) -> *mut Item {
        std::ptr::from_ref(self).cast_mut().wrapping_add(1).cast()
    }

    /// Keeps the object alive for good.
    pub fn leak(&self) -> &'static Obj<T> {
        self.header.retain();
        // SAFETY: the new reference is never released.
        unsafe { &*std::ptr::from_ref(self) }
    }
}

impl<T> Deref for Obj<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.payload
    }
}

#[repr(transparent)]
pub struct Ref<T>(Value, PhantomData<T>);

impl<T: Payload> Ref<T> {
    /// # Safety
    /// The shape has `T`'s layout. The caller fills in the items before the object is used or dropped.
    #[inline(always)]
    pub(crate) unsafe fn allocate(payload: T, shape: &Shape, item_bytes: usize) -> Ref<T> {
        let size = (size_of::<Obj<T>>() + item_bytes).next_multiple_of(8);
        // SAFETY: the cell is large enough.
        unsafe { Ref::fill(allocate(shape, T::KIND, T::HOLDS_VALUES, size).cast(), payload) }
    }

    /// The values, if all have this payload.
    pub fn from_values(values: &[Value]) -> Option<&[Ref<T>]> {
        // SAFETY: `Ref` is a transparent wrapper, and the payloads were checked.
        values
            .iter()
            .all(Value::is_a::<T>)
            .then(|| unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), values.len()) })
    }

    /// As [`Self::allocate`], if that takes no call.
    ///
    /// # Safety
    /// As for `allocate`. The shape is the payload's own and has no fields, and the payload holds values.
    #[inline(always)]
    pub(crate) unsafe fn from_free_cell(payload: T, shape: &Shape, item_bytes: usize) -> Option<Ref<T>> {
        let object = allocate_if_free(shape, T::KIND, (size_of::<Obj<T>>() + item_bytes).next_multiple_of(8))?;
        // SAFETY: the cell is large enough.
        Some(unsafe { Ref::fill(object.cast(), payload) })
    }

    #[inline(always)]
    unsafe fn fill(object: *mut Obj<T>, payload: T) -> Ref<T> {
        // SAFETY: the caller has just made the object, whose count is 1.
        unsafe {
            (&raw mut (*object).payload).write(payload);
            Ref::from_value(Value::from_bits(object as usize as u64))
        }
    }
}

impl<T> Ref<T> {
    /// # Safety
    /// The value's payload is a `T`.
    #[inline(always)]
    pub(crate) unsafe fn from_value(value: Value) -> Ref<T> {
        Ref(value, PhantomData)
    }

    #[inline(always)]
    pub fn value(&self) -> &Value {
        &self.0
    }

    pub fn as_values(objects: &[Ref<T>]) -> &[Value] {
        // SAFETY: `Ref` is a transparent wrapper.
        unsafe { std::slice::from_raw_parts(objects.as_ptr().cast(), objects.len()) }
    }
}

impl<T> Deref for Ref<T> {
    type Target = Obj<T>;

    #[inline(always)]
    fn deref(&self) -> &Obj<T> {
        // SAFETY: the value points to an `Obj<T>` and keeps it alive.
        unsafe { &*(self.0.bits() as usize as *const Obj<T>) }
    }
}

impl<T> Clone for Ref<T> {
    #[inline(always)]
    fn clone(&self) -> Ref<T> {
        self.to_ref()
    }
}

impl<T> From<Ref<T>> for Value {
    #[inline(always)]
    fn from(object: Ref<T>) -> Value {
        object.0
    }
}

impl<T> From<&Obj<T>> for Value {
    #[inline(always)]
    fn from(object: &Obj<T>) -> Value {
        object.to_value()
    }
}

impl<T> std::fmt::Display for Ref<T>
where
    Obj<T>: std::fmt::Display,
{
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (**self).fmt(formatter)
    }
}
