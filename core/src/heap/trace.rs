//! How the collector finds the references inside a payload.

use std::cell::{Cell, RefCell, UnsafeCell};
use std::collections::VecDeque;

use super::{Header, Obj, Ref};
use crate::value::Value;

pub type Visitor<'a> = dyn FnMut(&Header) + 'a;

/// Derive it where you can. Leaving a reference out only keeps garbage alive, but visiting one that is
/// not owned, or visiting one twice, makes the collector clear live objects.
pub trait Trace {
    const HOLDS_VALUES: bool = true;
    /// Items follow the payload. Such a payload overrides the functions that take the whole object.
    const HAS_ITEMS: bool = false;

    fn trace(&self, _visit: &mut Visitor) {}

    /// Drops the references that are behind a `Var` or a `RefCell`. Every cycle runs through one.
    fn unlink(&self) {}

    fn unlink_mut(&mut self) {
        self.unlink();
    }

    fn item_bytes(_object: &Obj<Self>) -> usize
    where
        Self: Sized,
    {
        0
    }

    fn trace_object(object: &Obj<Self>, visit: &mut Visitor)
    where
        Self: Sized,
    {
        object.payload.trace(visit);
    }

    fn unlink_object(object: &Obj<Self>)
    where
        Self: Sized,
    {
        object.payload.unlink();
    }

    /// # Safety
    /// The object is never used again.
    unsafe fn drop_object(object: *mut Obj<Self>)
    where
        Self: Sized,
    {
        // SAFETY: the caller's promise.
        unsafe { (&raw mut (*object).payload).drop_in_place() }
    }
}

macro_rules! holds_no_values {
    ($($type:ty),*) => { $(impl Trace for $type { const HOLDS_VALUES: bool = false; })* };
}

holds_no_values!((), bool, char, u8, u16, u32, u64, usize, i32, i64, isize, f64, String, &'static str);
holds_no_values!(dashu_int::IBig);

impl<T: Copy> Trace for Cell<T> {
    const HOLDS_VALUES: bool = false;
}

impl Trace for Value {
    fn trace(&self, visit: &mut Visitor) {
        if let Some(header) = self.header() {
            visit(header);
        }
    }

    fn unlink_mut(&mut self) {
        if self.is_heap() {
            *self = Value::NONE;
        }
    }
}

impl<T> Trace for Ref<T> {
    fn trace(&self, visit: &mut Visitor) {
        visit(self.header());
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    const HOLDS_VALUES: bool = A::HOLDS_VALUES || B::HOLDS_VALUES;

    fn trace(&self, visit: &mut Visitor) {
        self.0.trace(visit);
        self.1.trace(visit);
    }
}

macro_rules! trace_each {
    ($($type:ty),*) => {$(
        impl<T: Trace> Trace for $type {
            const HOLDS_VALUES: bool = T::HOLDS_VALUES;

            fn trace(&self, visit: &mut Visitor) {
                if T::HOLDS_VALUES {
                    self.iter().for_each(|item| item.trace(visit));
                }
            }

            fn unlink(&self) {
                self.iter().for_each(T::unlink);
            }

            fn unlink_mut(&mut self) {
                if T::HOLDS_VALUES {
                    *self = Self::default();
                }
            }
        }
    )*};
}

trace_each!(Option<T>, Vec<T>, VecDeque<T>, Box<[T]>);

impl<T: Trace> Trace for RefCell<T> {
    const HOLDS_VALUES: bool = T::HOLDS_VALUES;

    fn trace(&self, visit: &mut Visitor) {
        if let Ok(content) = self.try_borrow() {
            content.trace(visit);
        }
    }

    fn unlink(&self) {
        if let Ok(mut content) = self.try_borrow_mut() {
            content.unlink_mut();
        }
    }
}

/// A replaceable `Value`, `Ref` or `Option` of one. Reading clones, so no borrow can be left open.
#[derive(Default)]
#[repr(transparent)]
pub struct Var<T = Value>(UnsafeCell<T>);

impl<T> Var<T> {
    pub const fn new(content: T) -> Var<T> {
        Var(UnsafeCell::new(content))
    }

    #[inline]
    pub fn get(&self) -> T
    where
        T: Clone,
    {
        // SAFETY: cloning a value touches no `Var`.
        unsafe { self.peek() }.clone()
    }

    #[inline(always)]
    pub fn replace(&self, content: T) -> T {
        // SAFETY: no borrow of the content is open.
        unsafe { self.0.get().replace(content) }
    }

    #[inline]
    pub fn set(&self, content: T) {
        self.replace(content);
    }

    #[inline]
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }

    /// # Safety
    /// The content is not replaced while the result is in use.
    #[inline(always)]
    pub(crate) unsafe fn peek(&self) -> &T {
        // SAFETY: the caller's promise.
        unsafe { &*self.0.get() }
    }
}

impl<T: Trace> Trace for Var<T> {
    const HOLDS_VALUES: bool = T::HOLDS_VALUES;

    fn trace(&self, visit: &mut Visitor) {
        // SAFETY: visitors replace nothing.
        unsafe { self.peek() }.trace(visit);
    }

    fn unlink(&self) {
        // SAFETY: the collector holds the owner, and dropping garbage runs no code that reads it.
        unsafe { &mut *self.0.get() }.unlink_mut();
    }
}
