//! `collections.deque`.

use std::collections::VecDeque;

use crate::ops::quick;
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::iterators::{self, SELF_ITERABLE};
use crate::types::operators::comparison_methods;
use crate::types::{instance, int, sequence, slice};

#[derive(Default, Trace)]
pub struct Deque {
    items: RefCell<VecDeque<Value>>,
    limit: Cell<Option<i64>>,
    /// Changes whenever items move, which iterators and searches must notice.
    version: Cell<u32>,
}

class! {
    Deque {
        name: "deque",
        module: "collections",
        doc: "A sequence that is quick to change at both ends.",
        methods: &[METHODS, COMPARISONS, CLASS_GETITEM],
        flags: class_flags::SUBCLASSABLE
            | class_flags::CONCATENATES
            | class_flags::UNHASHABLE
            | class_flags::SEQUENCE
            | class_flags::WEAK_REFERABLE,
    }
}

comparison_methods!(COMPARISONS for Comparisons by compare);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    match (left.downcast::<Deque>(), right.downcast::<Deque>()) {
        (Some(left), Some(right)) => {
            ops::compare(op, List::new(left.to_vec()).value(), List::new(right.to_vec()).value())
        }
        _ => ready(Value::NOT_IMPLEMENTED),
    }
}

impl Deque {
    pub fn length(&self) -> usize {
        self.items.borrow().len()
    }

    pub fn get(&self, index: usize) -> Option<Value> {
        self.items.borrow().get(index).cloned()
    }

    fn to_vec(&self) -> Vec<Value> {
        self.items.borrow().iter().cloned().collect()
    }

    #[inline]
    fn change(&self) -> std::cell::RefMut<'_, VecDeque<Value>> {
        self.version.set(self.version.get().wrapping_add(1));
        self.items.borrow_mut()
    }

    #[inline]
    fn push(&self, item: Value, at_front: bool) {
        let mut items = self.change();
        if at_front {
            items.push_front(item)
        } else {
            items.push_back(item)
        }
        if self.limit.get().is_some_and(|limit| items.len() as i64 > limit) {
            drop(if at_front { items.pop_back() } else { items.pop_front() });
        }
    }

    fn position(&self, index: &Value) -> PyResult<usize> {
        if !ops::has_index(index) {
            bail!(TypeError, "sequence index must be integer, not '{}'", index.class());
        }
        let index = sequence::index_sized(index, exc::IndexError)?;
        quick::position(index, self.length()).ok_or_else(|| error!(IndexError, "deque index out of range"))
    }

    /// A bound of a search or an insertion, as a slice takes it.
    fn clamp(&self, index: i64) -> usize {
        let length = self.length() as i64;
        (if index < 0 { index + length } else { index }).clamp(0, length) as usize
    }

    /// The first position in the range that holds the value. `class` is raised if the items move meanwhile.
    fn find(
        &self,
        value: &Value,
        range: std::ops::Range<usize>,
        class: fn() -> &'static Class,
    ) -> PyResult<Option<usize>> {
        let version = self.version.get();
        for position in range {
            let is_equal = self.get(position).map_or(Ok(false), |item| ops::equal(&item, value))?;
            if self.version.get() != version {
                return Err(crate::object::raise_message(class, format_args!("deque mutated during iteration")));
            } else if is_equal {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

impl Obj<Deque> {
    fn push_all(&self, source: &Value, at_front: bool) -> Outcome {
        let plain = if source.is(&self.as_value()) {
            Some(self.to_vec())
        } else {
            source.exact::<List>().map(|list| list.to_vec())
        };
        if let Some(items) = plain {
            heap::reserve_items::<Value>(items.len() as u64)?;
            items.into_iter().for_each(|item| self.push(item, at_front));
            return ready(());
        }
        let this = self.to_ref();
        iterators::for_each(source, move |item| {
            this.push(item, at_front);
            Ok(())
        })
    }

    fn duplicate(&self) -> PyResult<Ref<Deque>> {
        if self.is_exact() {
            return Ok(
                Deque { items: self.items.clone(), limit: self.limit.clone(), version: Cell::new(0) }.into_object()
            );
        }
        let arguments: Vec<_> = [self.to_value()].into_iter().chain(self.limit.get().map(Value::from)).collect();
        let (class, copy) = (self.class(), call(&self.class().as_value(), &arguments).wait()?);
        copy.into_ref().map_err(|other| error!(TypeError, "{class}() must return a deque, not {}", other.class()))
    }

    fn iterate(&self, class: &Class, skipped: i64) -> PyResult<Ref<DequeIterator>> {
        let left = Cell::new(self.length() - skipped.clamp(0, self.length() as i64) as usize);
        let is_reversed = class.is(reverse_iterator());
        DequeIterator { deque: self.to_ref(), left, version: self.version.get(), is_reversed }.into_instance_of(class)
    }
}

#[methods]
impl Obj<Deque> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Deque>> {
        Deque::default().into_instance_of(class)
    }

    #[signature("iterable=(), maxlen=None")]
    fn __init__(&self, iterable: Option<&Value>, limit: Option<&Value>) -> Outcome {
        if limit.is_some_and(|limit| !int::is_int(limit)) {
            bail!(TypeError, "an integer is required");
        }
        let limit = limit.map(ops::to_i64).transpose()?;
        if limit.is_some_and(i64::is_negative) {
            bail!(ValueError, "maxlen must be non-negative");
        }
        self.limit.set(limit);
        self.clear();
        iterable.map_or(ready(()), |iterable| self.push_all(iterable, false))
    }

    /// The most items that it keeps, or None.
    #[getter]
    fn maxlen(&self) -> Option<i64> {
        self.limit.get()
    }

    /// Adds an item on the right.
    fn append(&self, item: Value) {
        self.push(item, false);
    }

    /// Adds an item on the left.
    fn appendleft(&self, item: Value) {
        self.push(item, true);
    }

    /// Removes and returns the item on the right.
    fn pop(&self) -> PyResult {
        let item = self.change().pop_back();
        item.ok_or_else(|| error!(IndexError, "pop from an empty deque"))
    }

    /// Removes and returns the item on the left.
    fn popleft(&self) -> PyResult {
        let item = self.change().pop_front();
        item.ok_or_else(|| error!(IndexError, "pop from an empty deque"))
    }

    /// Adds each item on the right.
    fn extend(&self, iterable: &Value) -> Outcome {
        self.push_all(iterable, false)
    }

    /// Adds each item on the left, which reverses their order.
    fn extendleft(&self, iterable: &Value) -> Outcome {
        self.push_all(iterable, true)
    }

    /// Removes all the items.
    fn clear(&self) {
        *self.change() = VecDeque::new();
    }

    /// Returns a shallow copy.
    fn copy(&self) -> PyResult<Ref<Deque>> {
        self.duplicate()
    }

    fn __copy__(&self) -> PyResult<Ref<Deque>> {
        self.duplicate()
    }

    /// Returns how many items equal the value.
    fn count(&self, value: &Value) -> PyResult<usize> {
        let (mut start, mut count) = (0, 0);
        while let Some(position) = self.find(value, start..self.length(), exc::RuntimeError)? {
            (start, count) = (position + 1, count + 1);
        }
        Ok(count)
    }

    /// Returns the first position of the value, or raises ValueError.
    fn index(&self, value: &Value, start: Option<&Value>, stop: Option<&Value>) -> PyResult<usize> {
        let bound = |bound: Option<&Value>| bound.map_or(Ok(None), slice::slice_index);
        let (start, stop) = (bound(start)?.unwrap_or(0), bound(stop)?.unwrap_or(i64::MAX));
        let found = self.find(value, self.clamp(start)..self.clamp(stop), exc::RuntimeError)?;
        found.ok_or_else(|| error!(ValueError, "deque.index(x): x not in deque"))
    }

    /// Puts the value before the item at the index.
    fn insert(&self, index: i64, value: Value) -> PyResult<()> {
        if self.limit.get() == Some(self.length() as i64) {
            bail!(IndexError, "deque already at its maximum size");
        }
        let position = self.clamp(index);
        self.change().insert(position, value);
        Ok(())
    }

    /// Removes the first item that equals the value.
    fn remove(&self, value: &Value) -> PyResult<()> {
        let Some(position) = self.find(value, 0..self.length(), exc::IndexError)? else {
            bail!(ValueError, "deque.remove(x): x not in deque");
        };
        self.change().remove(position);
        Ok(())
    }

    /// Reverses the items in place.
    fn reverse(&self) {
        self.change().make_contiguous().reverse();
    }

    /// Moves n items from the right end to the left, or the other way if n is negative.
    #[signature("n=1, /")]
    fn rotate(&self, steps: Option<i64>) {
        if let length @ 2.. = self.length() {
            self.change().rotate_right(steps.unwrap_or(1).rem_euclid(length as i64) as usize);
        }
    }

    fn __len__(&self) -> usize {
        self.length()
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        Ok(self.find(key, 0..self.length(), exc::RuntimeError)?.is_some())
    }

    fn __getitem__(&self, key: &Value) -> PyResult<Option<Value>> {
        Ok(self.get(self.position(key)?))
    }

    fn __setitem__(&self, key: &Value, value: Value) -> PyResult<()> {
        let position = self.position(key)?;
        self.items.borrow_mut()[position] = value;
        Ok(())
    }

    fn __delitem__(&self, key: &Value) -> PyResult<()> {
        let position = self.position(key)?;
        self.change().remove(position);
        Ok(())
    }

    fn __add__(&self, value: &Value) -> Outcome {
        if !value.is_a::<Deque>() {
            bail!(TypeError, "can only concatenate deque (not \"{}\") to deque", value.class());
        }
        self.duplicate()?.__iadd__(value)
    }

    fn __iadd__(&self, value: &Value) -> Outcome {
        let this = self.to_value();
        self.push_all(value, false).then(|_| this)
    }

    fn __mul__(&self, value: &Value) -> PyResult {
        self.duplicate()?.__imul__(value)
    }

    fn __rmul__(&self, value: &Value) -> PyResult {
        self.__mul__(value)
    }

    fn __imul__(&self, value: &Value) -> PyResult {
        let count = sequence::repeat_count(value)?;
        let enough = self.limit.get().map_or(u64::MAX, |limit| (limit as u64).div_ceil(self.length().max(1) as u64));
        let items = sequence::repeated(&self.to_vec(), count.min(enough))?;
        self.clear();
        items.into_iter().for_each(|item| self.push(item, false));
        Ok(self.into())
    }

    fn __iter__(&self) -> PyResult<Ref<DequeIterator>> {
        self.iterate(DequeIterator::class(), 0)
    }

    /// Returns an iterator from right to left.
    fn __reversed__(&self) -> PyResult<Ref<DequeIterator>> {
        self.iterate(reverse_iterator(), 0)
    }

    fn __reduce__(&self) -> PyResult<Ref<Tuple>> {
        let arguments = self.limit.get().map_or_else(Tuple::empty, |limit| Tuple::pair(Tuple::empty(), limit));
        let (state, items) = (instance::get_state(&self.as_value())?, ops::iter(&self.as_value()).wait()?);
        Ok(Tuple::new(&[self.class().into(), arguments.into(), state, items]))
    }

    /// Returns about the bytes that CPython would use.
    fn __sizeof__(&self) -> usize {
        216 + 528 * ((self.length() + 95) / 64)
    }

    fn __repr__(&self) -> Outcome {
        let close = self.limit.get().map_or("])".into(), |limit| format!("], maxlen={limit})"));
        let (open, mut items) = (format!("{}([", self.class().name()), self.to_vec().into_iter());
        sequence::show(&self.as_value(), [&open, &close, "[...]"], false, Box::new(move || items.next()))
    }
}

#[derive(Trace)]
pub struct DequeIterator {
    deque: Ref<Deque>,
    left: Cell<usize>,
    version: u32,
    is_reversed: bool,
}

class! { DequeIterator { name: "_deque_iterator", module: "collections", methods: &[ITERATOR, SELF_ITERABLE] } }
class! {
    pub fn reverse_iterator for DequeIterator {
        name: "_deque_reverse_iterator",
        module: "collections",
        methods: &[ITERATOR, SELF_ITERABLE],
    }
}

#[methods(ITERATOR)]
impl Obj<DequeIterator> {
    fn __new__(class: &Class, deque: &Obj<Deque>, index: Option<i64>) -> PyResult<Ref<DequeIterator>> {
        deque.iterate(class, index.unwrap_or(0))
    }

    fn __next__(&self) -> PyResult<Option<Value>> {
        let left = self.left.replace(0);
        if self.version != self.deque.version.get() && !(self.is_reversed && left == 0) {
            bail!(RuntimeError, "deque mutated during iteration");
        } else if left == 0 {
            return Ok(None);
        }
        self.left.set(left - 1);
        Ok(self.deque.get(if self.is_reversed { left - 1 } else { self.deque.length().wrapping_sub(left) }))
    }

    fn __length_hint__(&self) -> usize {
        self.left.get()
    }

    fn __reduce__(&self) -> Value {
        let taken = self.deque.length().saturating_sub(self.left.get());
        sequence::reduction(self.class().into(), &[self.deque.to_value(), taken.into()], None)
    }
}
