//! The 8-byte, NaN-boxed value.
//!
//! ```text
//! 0000 pppp pppp pppp   a pointer to a counted object
//! 0001 0000 0000 000s   None, False, True, NotImplemented, Ellipsis and the VM's markers
//! 0002 0000 0000 0000   a float: its bits plus 2^49. A NaN has no payload,
//! FFFA 0000 0000 0000     so the range ends here
//! FFFC 0000 0000 0000   an int of 50 bits: its value minus 2^49. Unsigned order is numeric order,
//! FFFF FFFF FFFF FFFF     and two values are both ints if their AND is one
//! ```
//!
//! No value is zero, so `Option<Value>` and `PyResult<Value>` fit in one machine register.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::num::NonZeroU64;
use std::ops::Deref;

use crate::heap::{self, Header, Kind, Obj, Payload, Ref};

const SPECIAL_START: u64 = 1 << 48;
const FLOAT_OFFSET: u64 = 1 << 49;
const INT_START: u64 = 0xFFFC << 48;
const INT_OFFSET: i64 = 1 << 49;

/// Cloning retains the object and dropping releases it. Dropping never runs Python code: finalisers are queued.
#[repr(transparent)]
pub struct Value(NonZeroU64, PhantomData<*const Header>);

const _: () = assert!(size_of::<Option<Value>>() == 8);

impl Value {
    pub const NONE: Value = Value::special(0);
    pub const NOT_IMPLEMENTED: Value = Value::special(1);
    pub const FALSE: Value = Value::special(2);
    pub const TRUE: Value = Value::special(3);
    pub const ELLIPSIS: Value = Value::special(4);
    /// An unbound variable, a deleted entry or an absent argument. Python never sees it.
    pub const EMPTY: Value = Value::special(5);
    /// What an iterator gives at its end, to spare a `StopIteration`. Python never sees it.
    pub const EXHAUSTED: Value = Value::special(6);
    pub(crate) const PENDING: Value = Value::special(7);

    pub(crate) const EMPTY_BITS: u64 = SPECIAL_START + 5;
    pub const SMALL_INT_MIN: i64 = -INT_OFFSET;
    pub const SMALL_INT_MAX: i64 = INT_OFFSET - 1;

    const fn special(index: u64) -> Value {
        // SAFETY: the bits are in the special range.
        unsafe { Value::from_bits(SPECIAL_START + index) }
    }

    /// # Safety
    /// The bits come from [`Value::bits`], and the result takes over one reference.
    #[inline(always)]
    pub const unsafe fn from_bits(bits: u64) -> Value {
        // SAFETY: no value is zero.
        Value(unsafe { NonZeroU64::new_unchecked(bits) }, PhantomData)
    }

    #[inline(always)]
    pub const fn bits(&self) -> u64 {
        self.0.get()
    }

    /// Gives up the reference without releasing it.
    #[inline(always)]
    pub fn into_bits(self) -> u64 {
        ManuallyDrop::new(self).bits()
    }

    /// Python's `is`.
    #[inline(always)]
    pub fn is(&self, other: &Value) -> bool {
        self.bits() == other.bits()
    }

    #[inline(always)]
    fn is_special(&self, special: Value) -> bool {
        self.bits() == special.into_bits()
    }

    #[inline(always)]
    pub fn is_none(&self) -> bool {
        self.is_special(Value::NONE)
    }

    #[inline(always)]
    pub fn is_not_implemented(&self) -> bool {
        self.is_special(Value::NOT_IMPLEMENTED)
    }

    #[inline(always)]
    pub fn is_empty_marker(&self) -> bool {
        self.is_special(Value::EMPTY)
    }

    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.is_special(Value::EXHAUSTED)
    }

    #[inline(always)]
    pub(crate) fn is_pending(&self) -> bool {
        self.is_special(Value::PENDING)
    }

    /// `None` for [`Value::EMPTY`].
    #[inline(always)]
    pub fn present(&self) -> Option<&Value> {
        (!self.is_empty_marker()).then_some(self)
    }

    /// `None` for Python's `None`.
    #[inline]
    pub fn unless_none(self) -> Option<Value> {
        (!self.is_none()).then_some(self)
    }

    #[inline(always)]
    pub const fn bool(truth: bool) -> Value {
        Value::special(2 + truth as u64)
    }

    #[inline(always)]
    pub fn as_bool(&self) -> Option<bool> {
        (self.bits() | 1 == SPECIAL_START + 3).then_some(self.bits() & 1 == 1)
    }

    /// `None` if the number needs a `BigInt`. `Value::from` takes any integer.
    #[inline(always)]
    pub fn small_int(number: i64) -> Option<Value> {
        let bits = number.wrapping_sub(INT_OFFSET) as u64;
        // SAFETY: the bits are in the int range.
        (bits >= INT_START).then(|| unsafe { Value::from_bits(bits) })
    }

    #[inline(always)]
    pub const fn int32(number: i32) -> Value {
        // SAFETY: 32 bits are within the int range.
        unsafe { Value::from_bits((number as i64 - INT_OFFSET) as u64) }
    }

    /// An `int` in the box: not a bool, a big int or an instance of a subclass.
    #[inline(always)]
    pub fn as_small_int(&self) -> Option<i64> {
        (self.bits() >= INT_START).then_some((self.bits() as i64).wrapping_add(INT_OFFSET))
    }

    #[inline(always)]
    pub fn both_small_ints(&self, other: &Value) -> Option<(i64, i64)> {
        let decode = |value: &Value| (value.bits() as i64).wrapping_add(INT_OFFSET);
        (self.bits() & other.bits() >= INT_START).then(|| (decode(self), decode(other)))
    }

    #[inline(always)]
    pub fn float(number: f64) -> Value {
        // SAFETY: a NaN loses its payload first.
        unsafe { Value::computed_float(if number.is_nan() { f64::NAN.copysign(number) } else { number }) }
    }

    /// # Safety
    /// The number is not a NaN with a payload. Arithmetic on unboxed floats never makes one.
    #[inline(always)]
    pub unsafe fn computed_float(number: f64) -> Value {
        // SAFETY: the bits are in the float range.
        unsafe { Value::from_bits(number.to_bits().wrapping_add(FLOAT_OFFSET)) }
    }

    /// A `float`, not an instance of a subclass.
    #[inline(always)]
    pub fn as_float(&self) -> Option<f64> {
        let bits = self.bits().wrapping_sub(FLOAT_OFFSET);
        (bits < INT_START - FLOAT_OFFSET).then_some(f64::from_bits(bits))
    }

    #[inline(always)]
    pub fn header(&self) -> Option<&Header> {
        if !self.is_heap() {
            return None;
        }
        let pointer = self.bits() as usize as *const Header;
        // SAFETY: a value in the pointer range keeps its object alive. Saying that it is not null spares a test.
        unsafe {
            std::hint::assert_unchecked(!pointer.is_null());
            Some(&*pointer)
        }
    }

    #[inline(always)]
    pub fn is_heap(&self) -> bool {
        self.bits() < SPECIAL_START
    }

    /// The kind of payload, for a subclass too.
    #[inline(always)]
    pub fn kind(&self) -> Option<Kind> {
        self.header().map(Header::kind)
    }

    /// The object, if its class is `T`'s or a subclass.
    #[inline(always)]
    pub fn downcast<T: Payload>(&self) -> Option<&Obj<T>> {
        self.header()?.downcast()
    }

    /// The object, if its class is exactly `T`'s.
    #[inline(always)]
    pub fn exact<T: Payload>(&self) -> Option<&Obj<T>> {
        self.header()?.exact()
    }

    #[inline(always)]
    pub fn is_a<T: Payload>(&self) -> bool {
        self.downcast::<T>().is_some()
    }

    #[inline]
    pub fn into_ref<T: Payload>(self) -> Result<Ref<T>, Value> {
        // SAFETY: the payload was checked.
        if self.is_a::<T>() { Ok(unsafe { Ref::from_value(self) }) } else { Err(self) }
    }

    /// `drop`, but inlined. For hot loops only: it makes the code larger.
    #[inline(always)]
    pub fn release(self) {
        if let Some(header) = ManuallyDrop::new(self).header() {
            // SAFETY: the value owned one reference, and is gone.
            unsafe { heap::release(header) }
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        if let Some(header) = self.header() {
            header.retain();
        }
        Value(self.0, PhantomData)
    }
}

#[inline(never)]
fn release_object(header: &Header) {
    // SAFETY: only `Drop` calls this, with the reference that it owns.
    unsafe { heap::release(header) }
}

impl Drop for Value {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(header) = self.header() {
            release_object(header);
        }
    }
}

impl Default for Value {
    fn default() -> Value {
        Value::NONE
    }
}

/// A value that is used without counting a reference, while its owner keeps it alive.
#[repr(transparent)]
pub struct Lent<'a>(ManuallyDrop<Value>, PhantomData<&'a Value>);

impl Lent<'_> {
    /// # Safety
    /// The bits are those of a value that outlives the result.
    #[inline(always)]
    pub unsafe fn from_bits(bits: u64) -> Self {
        // SAFETY: the value is never dropped.
        Lent(ManuallyDrop::new(unsafe { Value::from_bits(bits) }), PhantomData)
    }

    /// Runs `body` on the values that `value` gives for each index. A few need no allocation.
    #[inline(always)]
    pub fn side_by_side<T>(count: usize, mut value: impl FnMut(usize) -> Self, body: impl FnOnce(&[Value]) -> T) -> T {
        #[cold]
        fn room_for(count: usize) -> Box<[MaybeUninit<u64>]> {
            Box::new_uninit_slice(count)
        }
        let (mut few, mut many) = ([const { MaybeUninit::uninit() }; 8], None);
        let room = if count <= few.len() { few.as_mut_ptr() } else { many.insert(room_for(count)).as_mut_ptr() };
        // SAFETY: there is room for that many, and each is written before it is read.
        body(unsafe {
            for index in 0..count {
                room.add(index).cast::<u64>().write_volatile(value(index).bits());
            }
            std::slice::from_raw_parts(room.cast(), count)
        })
    }

    #[inline(always)]
    pub fn as_values(lent: &[Self]) -> &[Value] {
        // SAFETY: `Lent` is a transparent wrapper.
        unsafe { std::slice::from_raw_parts(lent.as_ptr().cast(), lent.len()) }
    }
}

impl<'a> From<&'a Value> for Lent<'a> {
    #[inline(always)]
    fn from(value: &'a Value) -> Self {
        // SAFETY: the borrow keeps the value alive.
        unsafe { Lent::from_bits(value.bits()) }
    }
}

impl Deref for Lent<'_> {
    type Target = Value;

    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}

pub struct LentArray<'a, const N: usize>([Lent<'a>; N]);

impl<const N: usize> Deref for LentArray<'_, N> {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        Lent::as_values(&self.0)
    }
}

/// Puts values side by side without cloning them: `call(f, &lend([a, b]))`.
#[inline(always)]
pub fn lend<const N: usize>(values: [&Value; N]) -> LentArray<'_, N> {
    LentArray(values.map(Lent::from))
}
