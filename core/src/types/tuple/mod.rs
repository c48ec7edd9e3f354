//! `tuple`.

mod storage;

pub use storage::Tuple;

use super::generic_alias::CLASS_GETITEM;
use super::iterators;
use super::sequence::{self, Subscript};
use super::slice::Bounds;
use crate::ops::quick;
use crate::prelude::*;

class! {
    Tuple as Tuple {
        name: "tuple",
        doc: "A sequence that cannot change. tuple(iterable) takes its items from the iterable.",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::SEQUENCE | class_flags::MATCH_SELF,
        methods: &[METHODS, sequence::SEARCHES, sequence::COMPARISONS, CLASS_GETITEM],
    }
}

/// `tuple(iterable)`.
pub fn convert(iterable: &Value) -> Outcome {
    if iterable.exact::<Tuple>().is_some() {
        return ready(iterable);
    } else if let Some(list) = iterable.exact::<List>() {
        return ready(Tuple::new(&list.items.borrow()));
    }
    iterators::collect(iterable, |items| ready(Tuple::from_vec(items)))
}

impl Obj<Tuple> {
    #[inline]
    pub(crate) fn slice(&self, bounds: Bounds) -> Ref<Tuple> {
        let selection = bounds.select(self.len());
        if selection.count == self.len() && selection.step == 1 && self.is_exact() {
            return self.to_ref();
        }
        Tuple::from_fn(selection.count, |nth| self.items()[selection.at(nth)].clone())
    }
}

#[methods]
impl Obj<Tuple> {
    #[signature("iterable=(), /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let tuple =
            sequence::sole_argument(class, Tuple::class(), args)?.map_or_else(|| ready(Tuple::empty()), convert);
        if class.is(Tuple::class()) {
            return tuple;
        }
        let class = class.to_ref();
        tuple.then(move |tuple| sequence::with_items(&tuple, |items| Tuple::new_as(&class, items)))
    }

    pub(crate) fn __getitem__(&self, key: &Value) -> PyResult {
        match Subscript::of(key, "tuple")? {
            Subscript::Index(index) => match quick::position(index, self.len()) {
                Some(position) => Ok(self.items()[position].clone()),
                None => bail!(IndexError, "tuple index out of range"),
            },
            Subscript::Slice(bounds) => Ok(self.slice(bounds).into()),
        }
    }

    #[inline]
    pub(crate) fn __add__(&self, value: &Value) -> PyResult<Ref<Tuple>> {
        let Some(other) = value.downcast::<Tuple>() else {
            bail!(TypeError, "can only concatenate tuple (not \"{}\") to tuple", value.class());
        };
        let (first, second) = (self.items(), other.items());
        if second.is_empty() && self.is_exact() || first.is_empty() && other.is_exact() {
            return Ok(if first.is_empty() { Tuple::new(second) } else { self.to_ref() });
        }
        let length = heap::reserve_items::<Value>(first.len() as u64 + second.len() as u64)?;
        Ok(Tuple::from_fn(length, |index| first.get(index).unwrap_or_else(|| &second[index - first.len()]).clone()))
    }

    fn __mul__(&self, value: &Value) -> PyResult<Ref<Tuple>> {
        match sequence::repeat_count(value)? {
            1 if self.is_exact() => Ok(self.to_ref()),
            count => sequence::repeated(self.items(), count).map(Tuple::from_vec),
        }
    }

    fn __rmul__(&self, value: &Value) -> PyResult<Ref<Tuple>> {
        self.__mul__(value)
    }

    fn __hash__(&self) -> Outcome {
        if self.items().iter().any(Value::is_heap) { self.hash_flow() } else { ready(self.hash()?) }
    }

    pub(crate) fn __iter__(&self) -> Value {
        TupleIterator { tuple: Var::new(Some(self.to_ref())), position: Cell::new(0) }.into_value()
    }

    fn __repr__(&self) -> Outcome {
        sequence::show_items(&self.as_value(), ["(", if self.len() == 1 { ",)" } else { ")" }, "(...)"])
    }

    fn __getnewargs__(&self) -> Ref<Tuple> {
        Tuple::new(&[Tuple::new(self.items()).into()])
    }

    /// Returns the bytes that CPython would use.
    fn __sizeof__(&self) -> u64 {
        32 + 8 * self.len() as u64
    }
}

#[derive(Trace)]
pub struct TupleIterator {
    /// `None` once exhausted.
    pub tuple: Var<Option<Ref<Tuple>>>,
    pub position: Cell<usize>,
}

class! { TupleIterator as TupleIterator { name: "tuple_iterator", methods: &[ITERATOR_METHODS, iterators::SELF_ITERABLE] } }

#[methods(ITERATOR_METHODS)]
impl Obj<TupleIterator> {
    fn __next__(&self) -> Option<Value> {
        let item = self.tuple.get()?.items().get(self.position.get()).cloned();
        if item.is_some() {
            self.position.update(|position| position + 1)
        } else {
            self.tuple.set(None)
        }
        item
    }

    fn __length_hint__(&self) -> usize {
        self.tuple.get().map_or(0, |tuple| tuple.len().saturating_sub(self.position.get()))
    }

    fn __reduce__(&self) -> PyResult {
        let tuple = self.tuple.get();
        let state = tuple.is_some().then(|| self.position.get().into());
        sequence::iterator_reduce(&[tuple.unwrap_or_else(Tuple::empty).into()], state)
    }

    fn __setstate__(&self, position: i64) {
        self.position.set(position.clamp(0, self.tuple.get().map_or(0, |tuple| tuple.len() as i64)) as usize);
    }
}
