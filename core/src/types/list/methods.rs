//! The methods of `list`.

use super::iterator::{ListIterator, ReverseIterator};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::iterators;
use crate::types::sequence::{self, Subscript};
use crate::types::slice::Bounds;

impl List {
    fn assignable(&self, index: i64) -> PyResult<usize> {
        quick::position(index, self.len()).ok_or_else(|| error!(IndexError, "list assignment index out of range"))
    }

    /// The replacements are not the list's own items.
    pub(crate) fn assign_slice(&self, bounds: Bounds, replacements: &[Value]) -> PyResult<()> {
        let mut items = self.items.borrow_mut();
        let (selection, given) = (bounds.select(items.len()), replacements.len());
        if given == selection.count {
            for (nth, item) in replacements.iter().enumerate() {
                std::mem::replace(&mut items[selection.at(nth)], item.clone()).release();
            }
        } else if let Some(range) = selection.contiguous() {
            items.splice(range, replacements.iter().cloned());
        } else {
            bail!(
                ValueError,
                "attempt to assign sequence of size {given} to extended slice of size {}",
                selection.count
            );
        }
        Ok(())
    }
}

#[methods]
impl Obj<List> {
    #[signature("iterable=(), /")]
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<List>> {
        List { items: RefCell::default() }.into_instance_of(class)
    }

    fn __init__(&self, args: Args) -> Outcome {
        // Keywords are left to a subclass's own `__new__`.
        let has_own_new = !self.is_exact() && !self.class().shares_slot(List::class(), Slot::New);
        let args = if has_own_new { Args::new(args.positional()) } else { args };
        let iterable = sequence::sole_argument(List::class(), List::class(), args)?;
        if !self.is_empty() {
            self.clear();
        }
        iterable.map_or_else(|| ready(()), |iterable| super::extend(self, iterable))
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        let subscript = Subscript::of(key, "list")?;
        let items = self.items.borrow();
        match subscript {
            Subscript::Index(index) => match quick::position(index, items.len()) {
                Some(position) => Ok(items[position].clone()),
                None => bail!(IndexError, "list index out of range"),
            },
            Subscript::Slice(bounds) => Ok(sequence::selected(&items, bounds).into()),
        }
    }

    fn __setitem__(&self, key: &Value, value: &Value) -> Outcome {
        match Subscript::of(key, "list")? {
            Subscript::Index(index) => {
                let position = self.assignable(index)?;
                self.items.borrow_mut()[position] = value.clone();
                ready(())
            }
            Subscript::Slice(_) if !ops::is_iterable(value) => {
                bail!(TypeError, "must assign iterable to extended slice")
            }
            Subscript::Slice(bounds) => {
                let list = self.to_ref();
                iterators::collect(value, move |items| ready(list.assign_slice(bounds, &items)?))
            }
        }
    }

    fn __delitem__(&self, key: &Value) -> PyResult<()> {
        match Subscript::of(key, "list")? {
            Subscript::Index(index) => {
                let position = self.assignable(index)?;
                self.items.borrow_mut().remove(position);
            }
            Subscript::Slice(bounds) if bounds.step == 1 => self.assign_slice(bounds, &[])?,
            Subscript::Slice(bounds) => {
                let mut items = self.items.borrow_mut();
                bounds.select(items.len()).positions().for_each(|position| items[position] = Value::EMPTY);
                items.retain(|item| !item.is_empty_marker());
            }
        }
        Ok(())
    }

    fn __add__(&self, value: &Value) -> PyResult<Ref<List>> {
        let Some(other) = value.downcast::<List>() else {
            bail!(TypeError, "can only concatenate list (not \"{}\") to list", value.class());
        };
        let length = heap::reserve_items::<Value>(self.len() as u64 + other.len() as u64)?;
        let (first, second) = (self.items.borrow(), other.items.borrow());
        let item = |index: usize| first.get(index).unwrap_or_else(|| &second[index - first.len()]).clone();
        Ok(List::new(sequence::vec_from_fn(length, item)))
    }

    fn __iadd__(&self, value: &Value) -> Outcome {
        let list = self.to_value();
        super::extend(self, value).then(|_| list)
    }

    fn __mul__(&self, value: &Value) -> PyResult<Ref<List>> {
        let count = sequence::repeat_count(value)?;
        sequence::repeated(&self.items.borrow(), count).map(List::new)
    }

    fn __rmul__(&self, value: &Value) -> PyResult<Ref<List>> {
        self.__mul__(value)
    }

    fn __imul__(&self, value: &Value) -> PyResult {
        self.items.swap(&self.__mul__(value)?.items);
        Ok(self.to_value())
    }

    pub(crate) fn __iter__(&self) -> Value {
        ListIterator { list: Var::new(Some(self.to_ref())), position: Cell::new(0) }.into_value()
    }

    /// Returns an iterator from the last item to the first.
    fn __reversed__(&self) -> Value {
        ReverseIterator { list: Var::new(Some(self.to_ref())), remaining: Cell::new(self.len()) }.into_value()
    }

    fn __repr__(&self) -> Outcome {
        sequence::show_items(&self.as_value(), ["[", "]", "[...]"])
    }

    /// Returns the bytes that CPython would use with as much room to grow.
    fn __sizeof__(&self) -> u64 {
        let items = self.items.borrow();
        let (length, capacity) = (items.len() as u64, items.capacity() as u64);
        // Courses plot how CPython over-allocates. A list that has grown has a power of two for its capacity here.
        let mut growth = std::iter::successors(Some(4u64), |size| Some((size + 1 + (size + 1) / 8 + 6) & !3));
        40 + 8 * match length {
            0..3 if length == capacity => length,
            _ if length == capacity && !capacity.is_power_of_two() => length.next_multiple_of(2),
            _ => growth.find(|&size| size >= length).unwrap_or(length),
        }
    }

    /// Adds an item at the end.
    fn append(&self, object: Value) {
        self.push(object);
    }

    /// Adds each item of the iterable at the end.
    fn extend(&self, iterable: &Value) -> Outcome {
        super::extend(self, iterable)
    }

    /// Puts an item in front of the one at the index.
    fn insert(&self, index: i64, object: Value) {
        let mut items = self.items.borrow_mut();
        let length = items.len() as i64;
        items.insert(if index < 0 { index + length } else { index }.clamp(0, length) as usize, object);
    }

    /// Removes and returns the item at the index, or the last one.
    #[signature("index=-1, /")]
    fn pop(&self, index: Option<i64>) -> PyResult {
        let mut items = self.items.borrow_mut();
        let item = match index {
            None => items.pop(),
            Some(index) => quick::position(index, items.len()).map(|position| items.remove(position)),
        };
        item.ok_or_else(|| {
            error!(IndexError, "pop {}", if items.is_empty() { "from empty list" } else { "index out of range" })
        })
    }

    /// Removes the first item that equals the value, or raises ValueError.
    fn remove(&self, value: &Value) -> Outcome {
        let list = self.to_ref();
        sequence::find(&self.as_value(), value).then(move |found| {
            let Some(position) = found.as_small_int() else { bail!(ValueError, "list.remove(x): x not in list") };
            if position < list.len() as i64 {
                list.items.borrow_mut().remove(position as usize);
            }
            Ok(())
        })
    }

    /// Removes all the items.
    fn clear(&self) {
        drop(List { items: self.items.take().into() });
    }

    /// Returns a shallow copy.
    fn copy(&self) -> Ref<List> {
        List::new(self.to_vec())
    }

    /// Reverses the list in place.
    fn reverse(&self) {
        self.items.borrow_mut().reverse();
    }

    /// Sorts the list in place. Equal items keep their order.
    #[signature("*, key=None, reverse=False")]
    fn sort(&self, key: Option<Value>, reverse: Option<bool>) -> Outcome {
        super::sort(self, key, reverse == Some(true))
    }
}
