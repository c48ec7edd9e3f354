//! The 16 bytes (on wasm) in front of every object.
//!
//! ```text
//! | count | tag flags bin spare | word | shape | payload ... | items ... | fields ... |
//! ```
//!
//! Items follow the payload of a string, tuple or frame. Fields hold `__slots__` and instance attributes.

use std::cell::Cell;
use std::ptr::NonNull;

use super::{Obj, Payload, Visitor};
use crate::object::{Class, Shape};
use crate::value::{Lent, Value};

/// The payloads that the VM tells apart by one byte. All others are `Other`, told apart by their layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Str,
    BigInt,
    Instance,
    Tuple,
    List,
    Dict,
    Set,
    Bytes,
    ByteArray,
    Slice,
    Range,
    RangeIterator,
    ListIterator,
    TupleIterator,
    StrIterator,
    ReverseIterator,
    DictIterator,
    SetIterator,
    BytesIterator,
    Enumerate,
    Lockstep,
    Function,
    Native,
    BoundMethod,
    Cell,
    Generator,
    Frame,
    Module,
    Type,
    Exception,
    Other,
}

/// In the tag: the class is not the payload's own, and the object holds a reference to it.
pub(super) const DERIVED: u8 = 0x80;

pub mod flags {
    pub const HAS_IDENTITY: u8 = 1;
    pub const HAS_WEAK_REFERENCES: u8 = 2;
    /// `__del__` has been queued, which happens once only.
    pub const FINALIZED: u8 = 4;
    pub const INTERNED: u8 = 8;
    /// For the collector's use during one collection.
    pub const MARKED: u8 = 16;
    /// Its class has a finaliser, but that would do nothing now.
    pub const NEEDS_NO_FINALIZER: u8 = 32;
    /// A dictionary that caches point into, and that Python code must therefore never get.
    pub const CLASS_NAMESPACE: u8 = 128;
}

#[repr(C)]
pub struct Header {
    pub(super) count: Cell<u32>,
    pub(super) tag: Cell<u8>,
    pub(super) flags: Cell<u8>,
    pub(super) bin: u8,
    /// For the payload's use.
    pub(crate) spare: Cell<u8>,
    /// A string's hash. For a big int, nothing. Otherwise the object's place in order of creation.
    pub(crate) word: Cell<u32>,
    pub(super) shape: Cell<NonNull<Shape>>,
}

impl Header {
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.count.get()
    }

    /// # Safety
    /// The true count is back in place before any value is cloned or dropped.
    #[inline(always)]
    pub unsafe fn set_count(&self, count: u32) {
        self.count.set(count);
    }

    #[inline(always)]
    pub(crate) fn retain(&self) {
        self.count.set(self.count.get().wrapping_add(1));
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        // SAFETY: the tag was made from a `Kind`.
        unsafe { std::mem::transmute(self.tag.get() & !DERIVED) }
    }

    /// The kind, or `Other` for an instance of a subclass.
    #[inline(always)]
    pub fn exact_kind(&self) -> Kind {
        if self.is_derived() { Kind::Other } else { self.kind() }
    }

    #[inline(always)]
    pub fn is_derived(&self) -> bool {
        self.tag.get() & DERIVED != 0
    }

    #[inline(always)]
    pub fn has_flag(&self, flag: u8) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline]
    pub fn set_flag(&self, flag: u8, on: bool) {
        self.flags.set(if on { self.flags.get() | flag } else { self.flags.get() & !flag });
    }

    /// Objects other than strings, big ints and frames are numbered as they are made. Python never sees the number.
    pub fn serial(&self) -> u32 {
        self.word.get()
    }

    #[inline(always)]
    pub fn shape(&self) -> &Shape {
        // SAFETY: the class owns its shapes, and the object keeps the class alive.
        unsafe { self.shape.get().as_ref() }
    }

    /// # Safety
    /// The shape describes the object's fields, and the object holds a reference to its class if derived.
    #[inline(always)]
    pub(crate) unsafe fn set_shape(&self, shape: &Shape) {
        self.shape.set(NonNull::from(shape));
    }

    /// # Safety
    /// The shape describes the object's fields, and its class can hold the payload.
    pub(crate) unsafe fn change_class(&self, shape: &Shape) {
        // SAFETY: a derived object owns a reference to its class.
        let _old_class = self.is_derived().then(|| unsafe { Value::from_bits(self.class().as_value().bits()) });
        if shape.derived {
            shape.class().header().retain();
        }
        self.tag.set(self.kind() as u8 | if shape.derived { DERIVED } else { 0 });
        self.shape.set(NonNull::from(shape));
    }

    #[inline(always)]
    pub fn class(&self) -> &Class {
        self.shape().class()
    }

    #[inline(always)]
    pub fn as_value(&self) -> Lent<'_> {
        // SAFETY: the borrow keeps the object alive.
        unsafe { Lent::from_bits(std::ptr::from_ref(self) as usize as u64) }
    }

    #[inline(always)]
    pub fn to_value(&self) -> Value {
        self.as_value().clone()
    }

    #[inline(always)]
    pub fn downcast<T: Payload>(&self) -> Option<&Obj<T>> {
        let matches = match T::KIND {
            Kind::Other => std::ptr::eq(self.shape().layout, T::layout()),
            kind => self.kind() == kind,
        };
        // SAFETY: the payload was checked.
        matches.then(|| unsafe { self.cast() })
    }

    #[inline(always)]
    pub fn exact<T: Payload>(&self) -> Option<&Obj<T>> {
        let matches = self.tag.get() == T::KIND as u8
            && (T::KIND != Kind::Other || std::ptr::eq(self.shape().layout, T::layout()));
        // SAFETY: the payload was checked.
        matches.then(|| unsafe { self.cast() })
    }

    /// # Safety
    /// The payload is a `T`.
    #[inline(always)]
    pub(crate) unsafe fn cast<T>(&self) -> &Obj<T> {
        // SAFETY: an `Obj` starts with its header.
        unsafe { &*std::ptr::from_ref(self).cast() }
    }

    /// Where the fields start. The shape says how many are in use.
    #[inline(always)]
    pub(crate) fn fields(&self) -> *mut Value {
        let layout = self.shape().layout;
        let offset = if layout.has_items { layout.size_with_items(self) } else { layout.size };
        std::ptr::from_ref(self).cast_mut().wrapping_byte_add(offset).cast()
    }

    /// They must be read before anything else happens.
    #[inline(always)]
    pub(super) fn fields_in_use(&self) -> &[Value] {
        let used = self.shape().fields_used();
        // SAFETY: the fields in use are initialised.
        if used == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.fields(), used) } }
    }

    /// Visits each object that this one holds a reference to, once for each reference.
    pub fn trace_all(&self, visit: &mut Visitor) {
        // SAFETY: the layout is this object's.
        unsafe { (self.shape().layout.trace)(self, visit) };
        for header in self.fields_in_use().iter().filter_map(Value::header) {
            visit(header);
        }
        if self.is_derived() {
            visit(self.class().header());
        }
    }

    /// Drops what references it can, to break a cycle of garbage. The object stays safe to use.
    pub fn unlink_all(&self) {
        // SAFETY: the layout is this object's.
        unsafe { (self.shape().layout.unlink)(self) };
        self.clear_fields();
    }
}
