//! The methods of `set` and `frozenset`.

use super::algebra::{self, each_is_in, fold};
use super::{Set, SetIterator, frozenset, hash_item};
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::types::operators::{comparison_methods, operator_methods};
use crate::types::{iterators, sequence};

operator_methods!(OPERATORS for Operators by combine:
    Subtract __sub__ __rsub__ And __and__ __rand__ Or __or__ __ror__ Xor __xor__ __rxor__);
comparison_methods!(COMPARISONS for Comparisons by compare);

fn combine(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let Some(left) = left.downcast::<Set>().filter(|_| right.is_a::<Set>()) else {
        return ready(Value::NOT_IMPLEMENTED);
    };
    match op {
        BinaryOp::Subtract => algebra::difference(left, right),
        BinaryOp::And => algebra::intersection(left, right),
        BinaryOp::Xor => algebra::symmetric_difference(left, right),
        _ => left.union(&lend([right])),
    }
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let (Some(left), Some(right)) = (left.downcast::<Set>(), right.downcast::<Set>()) else {
        return ready(Value::NOT_IMPLEMENTED);
    };
    let negated = op == CompareOp::NotEqual;
    let sizes_fit = ops::ordering_satisfies(left.len().cmp(&right.len()), if negated { CompareOp::Equal } else { op });
    let (inner, outer) =
        if matches!(op, CompareOp::Greater | CompareOp::GreaterEqual) { (right, left) } else { (left, right) };
    ready((sizes_fit && each_is_in(inner, outer, true)?) != negated)
}

fn each_item_is_in(iterable: &Value, set: &Obj<Set>, expected: bool) -> Outcome {
    let set = set.to_ref();
    iterators::all(iterable, Box::new(move |item| Ok(set.contains_hashed(&item, hash_item(&item)?)? == expected)))
}

fn in_place(set: &Obj<Set>, other: &Value, change: fn(&Obj<Set>, &Value) -> Outcome) -> Outcome {
    if other.is_a::<Set>() { fold(set.to_ref(), &lend([other]), change) } else { ready(Value::NOT_IMPLEMENTED) }
}

#[methods(SHARED)]
impl Obj<Set> {
    fn __len__(&self) -> usize {
        self.len()
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        self.contains(key)
    }

    fn __iter__(&self) -> Value {
        SetIterator::over(self)
    }

    fn __repr__(&self) -> Outcome {
        let (class, mut items) = (self.class(), self.iter().collect::<Vec<_>>().into_iter());
        if self.is_empty() {
            return ready(format!("{class}()"));
        }
        let (open, close) = if self.is_exact() { ("{".into(), "}") } else { (format!("{class}({{"), "})") };
        sequence::show(
            &self.as_value(),
            [&open, close, &format!("{class}(...)")],
            false,
            Box::new(move || items.next()),
        )
    }

    fn __reduce__(&self) -> Outcome {
        let (class, items) =
            (self.class().to_value(), iterators::collect(&self.as_value(), |items| ready(List::new(items))).wait()?);
        call_method(&self.as_value(), name!("__getstate__"), &[])
            .then(|state| sequence::reduction(class, &[items], Some(state)))
    }

    /// Returns the bytes that CPython would use.
    fn __sizeof__(&self) -> u64 {
        200 + if self.capacity() > 8 { 16 * self.capacity() as u64 } else { 0 }
    }

    /// Returns a shallow copy.
    fn copy(&self) -> PyResult<Ref<Set>> {
        if self.class().is(frozenset()) { Ok(self.to_ref()) } else { algebra::copy(self) }
    }

    /// Returns the items that are in this set or in any of the others.
    fn union(&self, others: &[Value]) -> Outcome {
        let others: smallvec::SmallVec<Value, 3> =
            others.iter().filter(|other| !other.is(&self.as_value())).cloned().collect();
        fold(algebra::copy(self)?, &others, algebra::update)
    }

    /// Returns the items that are in this set and in all of the others.
    fn intersection(&self, others: &[Value]) -> Outcome {
        if others.is_empty() { ready(algebra::copy(self)?) } else { fold(self.to_ref(), others, algebra::intersection) }
    }

    /// Returns the items that are in this set but in none of the others.
    fn difference(&self, others: &[Value]) -> Outcome {
        let Some((first, rest)) = others.split_first() else { return ready(algebra::copy(self)?) };
        let (rest, fallback) = (rest.to_vec(), self.to_ref());
        algebra::difference(self, first)
            .then(move |set| fold(set.into_ref().unwrap_or(fallback), &rest, algebra::remove_all))
    }

    /// Returns the items that are in exactly one of the two.
    fn symmetric_difference(&self, other: &Value) -> Outcome {
        algebra::symmetric_difference(self, other)
    }

    /// Tells whether the two have nothing in common.
    fn isdisjoint(&self, other: &Value) -> Outcome {
        match other.downcast::<Set>().filter(|other| !other.class().is_heap_type()) {
            Some(other) if other.len() > self.len() => ready(each_is_in(self, other, false)?),
            Some(other) => ready(each_is_in(other, self, false)?),
            None => each_item_is_in(other, self, false),
        }
    }

    /// Tells whether every item of this set is in the other.
    fn issubset(&self, other: &Value) -> Outcome {
        if other.is_a::<Set>() {
            return compare(CompareOp::LessEqual, &self.as_value(), other);
        }
        let length = self.len();
        algebra::intersection(self, other)
            .then(move |common| common.downcast::<Set>().is_some_and(|common| common.len() == length))
    }

    /// Tells whether every item of the other is in this set.
    fn issuperset(&self, other: &Value) -> Outcome {
        if other.is_a::<Set>() {
            compare(CompareOp::GreaterEqual, &self.as_value(), other)
        } else {
            each_item_is_in(other, self, true)
        }
    }
}

struct Frozen;

#[methods(FROZEN)]
impl Frozen {
    #[signature("iterable=(), /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        match sequence::sole_argument(class, frozenset(), args)? {
            Some(source) if class.is(frozenset()) && source.class().is(class) => ready(source),
            _ => fold(Set::default().into_instance_of(class)?, args.positional(), algebra::update),
        }
    }

    fn __hash__(set: &Obj<Set>) -> i64 {
        set.frozen_hash()
    }
}

#[methods(MUTATING)]
impl Obj<Set> {
    #[signature("iterable=(), /")]
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Set>> {
        Set::default().into_instance_of(class)
    }

    fn __init__(&self, args: Args) -> Outcome {
        let source = sequence::sole_argument(Set::class(), Set::class(), args)?;
        self.clear();
        source.map_or_else(|| ready(()), |source| algebra::update(self, source))
    }

    /// Adds an item, unless it is there already.
    #[name("add")]
    fn add_item(&self, object: &Value) -> PyResult<()> {
        self.add(object)
    }

    /// Removes an item, if it is there.
    #[name("discard")]
    fn discard_item(&self, object: &Value) -> PyResult<()> {
        self.discard(object).map(drop)
    }

    /// Removes an item, or raises KeyError.
    fn remove(&self, object: &Value) -> PyResult<()> {
        if self.discard(object)? { Ok(()) } else { Err(key_error(object)) }
    }

    /// Removes and returns some item.
    fn pop(&self) -> PyResult {
        self.take_any().ok_or_else(|| error!(KeyError, "pop from an empty set"))
    }

    /// Removes all the items.
    #[name("clear")]
    fn remove_everything(&self) {
        self.clear();
    }

    /// Adds the items of all the others.
    fn update(&self, others: &[Value]) -> Outcome {
        fold(self.to_ref(), others, algebra::update).then(drop)
    }

    /// Removes the items of all the others.
    fn difference_update(&self, others: &[Value]) -> Outcome {
        fold(self.to_ref(), others, algebra::remove_all).then(drop)
    }

    /// Keeps only the items that all the others have too.
    fn intersection_update(&self, others: &[Value]) -> Outcome {
        let set = self.to_ref();
        self.intersection(others).then(move |common| common.downcast::<Set>().map(|common| set.replace_items(common)))
    }

    /// Keeps the items that are in exactly one of the two.
    fn symmetric_difference_update(&self, other: &Value) -> Outcome {
        algebra::toggle_all(self, other)
    }

    fn __ior__(&self, value: &Value) -> Outcome {
        in_place(self, value, algebra::update)
    }

    fn __isub__(&self, value: &Value) -> Outcome {
        in_place(self, value, algebra::remove_all)
    }

    fn __ixor__(&self, value: &Value) -> Outcome {
        in_place(self, value, algebra::toggle_all)
    }

    fn __iand__(&self, value: &Value) -> Outcome {
        in_place(self, value, |set, other| set.intersection_update(&lend([other])))
    }
}
