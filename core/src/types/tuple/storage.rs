//! How a tuple is stored: its items follow the header.

use crate::object::Shape;
use crate::prelude::*;

#[repr(align(8))]
pub struct Tuple {
    length: usize,
}

impl Trace for Tuple {
    const HAS_ITEMS: bool = true;

    fn item_bytes(tuple: &Obj<Tuple>) -> usize {
        tuple.length * size_of::<Value>()
    }

    fn trace_object(tuple: &Obj<Tuple>, visit: &mut Visitor) {
        tuple.items().iter().for_each(|item| item.trace(visit));
    }

    #[inline(always)]
    unsafe fn drop_object(tuple: *mut Obj<Tuple>) {
        // SAFETY: each item is dropped once. They go last to first, as in CPython.
        unsafe {
            for index in (0..(&*tuple).length).rev() {
                (*tuple).items_start::<Value>().add(index).read().release();
            }
        }
    }
}

state!(fn empty() -> Ref<Tuple> = heap::uncounted(|| Tuple::with_shape(Tuple::root_shape(), 0, |_| Value::NONE)));

impl Tuple {
    /// `item` must not run Python code: the collector must not meet the unfinished tuple.
    #[inline(always)]
    fn with_shape(shape: &Shape, length: usize, mut item: impl FnMut(usize) -> Value) -> Ref<Tuple> {
        // SAFETY: every item is written.
        unsafe {
            let tuple = Ref::allocate(Tuple { length }, shape, length * size_of::<Value>());
            for index in 0..length {
                tuple.items_start::<Value>().add(index).write(item(index));
            }
            tuple
        }
    }

    /// `item` is called for each index in turn, and must not run Python code.
    #[inline(always)]
    pub fn from_fn(length: usize, item: impl FnMut(usize) -> Value) -> Ref<Tuple> {
        if length == 0 { Tuple::empty() } else { Tuple::with_shape(Tuple::root_shape(), length, item) }
    }

    /// As [`Self::from_fn`], if that takes no call.
    ///
    /// # Safety
    /// The shape is `Tuple::root_shape()`.
    #[inline(always)]
    pub(crate) unsafe fn from_free_cell(
        shape: &Shape,
        length: usize,
        mut item: impl FnMut(usize) -> Value,
    ) -> Option<Ref<Tuple>> {
        if length == 0 {
            return None;
        }
        // SAFETY: tuples have no fields, and every item is written.
        unsafe {
            let tuple = Ref::from_free_cell(Tuple { length }, shape, length * size_of::<Value>())?;
            for index in 0..length {
                tuple.items_start::<Value>().add(index).write(item(index));
            }
            Some(tuple)
        }
    }

    pub fn empty() -> Ref<Tuple> {
        empty().clone()
    }

    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(items: &[Value]) -> Ref<Tuple> {
        Tuple::from_fn(items.len(), |index| items[index].clone())
    }

    pub fn from_vec(items: Vec<Value>) -> Ref<Tuple> {
        let mut items = items.into_iter();
        Tuple::from_fn(items.len(), |_| items.next().unwrap_or_default())
    }

    pub fn pair(first: impl Into<Value>, second: impl Into<Value>) -> Ref<Tuple> {
        Tuple::of_two(first.into(), second.into())
    }

    fn of_two(first: Value, second: Value) -> Ref<Tuple> {
        let mut items = [first, second];
        Tuple::from_fn(2, |index| std::mem::take(&mut items[index]))
    }

    /// An instance of a subclass of `tuple`.
    pub fn new_as(class: &Class, items: &[Value]) -> PyResult<Ref<Tuple>> {
        Ok(Tuple::with_shape(class.shape_for(Tuple::layout(), Tuple::class)?, items.len(), |index| {
            items[index].clone()
        }))
    }
}

impl Obj<Tuple> {
    #[inline(always)]
    pub fn items(&self) -> &[Value] {
        // SAFETY: the items follow the payload.
        unsafe { std::slice::from_raw_parts(self.items_start(), self.length) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn hash(&self) -> PyResult<i64> {
        if Nesting::is_deep() {
            return ops::to_i64(&self.hash_flow().wait()?);
        }
        let _nesting = Nesting::enter(" while hashing a tuple")?;
        runtime::poll()?;
        self.hash_by(ops::hash)
    }

    /// The hash, if the items are all small ints and strings.
    #[inline(always)]
    pub fn plain_hash(&self) -> Option<i64> {
        self.hash_by(|item| ops::quick::atom_hash(item).ok_or(())).ok()
    }

    #[inline(always)]
    fn hash_by<Fault>(&self, hash: impl Fn(&Value) -> Result<i64, Fault>) -> Result<i64, Fault> {
        let mut state = PRIME_5;
        for item in self.items() {
            state = mix(state, hash(item)?);
        }
        Ok(self.finish_hash(state))
    }

    /// [`Self::hash`] as a flow, so that linked records can be long.
    #[inline(never)]
    pub fn hash_flow(&self) -> Outcome {
        let this = self.to_ref();
        spawn(async move {
            let mut state = PRIME_5;
            for item in this.items() {
                runtime::poll()?;
                let is_flat = !item.is_heap() || item.exact::<Str>().is_some();
                state =
                    mix(state, if is_flat { ops::hash(item)? } else { ops::to_i64(&ops::hash_flow(item)?.await?)? });
            }
            ready(this.finish_hash(state))
        })
    }

    #[inline(always)]
    fn finish_hash(&self, state: u64) -> i64 {
        let hash = state.wrapping_add(self.length as u64 ^ (PRIME_5 ^ 3_527_539)) as i64;
        if hash == -1 { 1_546_275_796 } else { hash }
    }
}

const PRIME_1: u64 = 11_400_714_785_074_694_791;
const PRIME_2: u64 = 14_029_467_366_897_019_727;
const PRIME_5: u64 = 2_870_177_450_012_600_261;

/// The xxHash round that CPython uses, so that sets of tuples have its order.
#[inline(always)]
fn mix(state: u64, hash: i64) -> u64 {
    state.wrapping_add((hash as u64).wrapping_mul(PRIME_2)).rotate_left(31).wrapping_mul(PRIME_1)
}
