//! What `keys()`, `values()` and `items()` return.

use super::{DictIterator, Part};
use crate::prelude::*;
use crate::types::operators::{comparison_methods, operator_methods};
use crate::types::set::{self, Set};
use crate::types::{iterators, mapping_proxy, sequence};

#[derive(Trace)]
pub struct View {
    pub dict: Ref<Dict>,
    #[untraced]
    pub part: Part,
}

static SET_LIKE: [&[crate::object::NativeDef]; 4] = [METHODS, SET_METHODS, OPERATORS, COMPARISONS];

class! { View { name: "dict_keys", flags: class_flags::UNHASHABLE, methods: &SET_LIKE } }
class! { pub fn values for View { name: "dict_values", methods: &[METHODS] } }
class! { pub fn items for View { name: "dict_items", flags: class_flags::UNHASHABLE, methods: &SET_LIKE } }

operator_methods!(OPERATORS for Operators by combine:
    Subtract __sub__ __rsub__ And __and__ __rand__ Or __or__ __ror__ Xor __xor__ __rxor__);
comparison_methods!(COMPARISONS for Comparisons by compare);

impl View {
    pub fn of(dict: &Obj<Dict>, part: Part) -> PyResult {
        Ok(View { dict: dict.to_ref(), part }.into_instance_of([View::class, values, items][part as usize]())?.into())
    }

    fn has_entry(&self, key: &Value, value: &Value) -> PyResult<bool> {
        self.dict.get(key)?.map_or(Ok(false), |found| ops::equal(&found, value))
    }
}

fn set_like(value: &Value) -> Option<&Obj<View>> {
    value.downcast::<View>().filter(|view| view.part != Part::Values)
}

fn is_in(container: &Value, item: &Value) -> PyResult<bool> {
    ops::is_true(&ops::contains(container, item).wait()?)
}

/// Whether each item's presence in the container is as `expected`.
fn each_is_in(items: &Value, container: &Value, expected: bool) -> Outcome {
    let container = container.clone();
    iterators::all(items, Box::new(move |item| Ok(is_in(&container, &item)? == expected)))
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    if !right.is_a::<Set>() && set_like(right).is_none() {
        return ready(Value::NOT_IMPLEMENTED);
    }
    let (sizes, negated) = (ops::length(left)?.cmp(&ops::length(right)?), op == CompareOp::NotEqual);
    if !ops::ordering_satisfies(sizes, if negated { CompareOp::Equal } else { op }) {
        return ready(negated);
    }
    let (inner, outer) =
        if matches!(op, CompareOp::Greater | CompareOp::GreaterEqual) { (right, left) } else { (left, right) };
    each_is_in(inner, outer, true).then(move |within| within.as_bool() != Some(negated))
}

fn intersection(left: &Value, right: &Value) -> Outcome {
    let (mut view, mut other) = if set_like(left).is_some() { (left, right) } else { (right, left) };
    let other_is_larger = || PyResult::Ok(ops::length(other)?.cmp(&ops::length(view)?));
    if other.exact::<Set>().is_some() && other_is_larger()?.is_ge() {
        return call_method(other, name!("intersection"), &lend([view]));
    } else if set_like(other).is_some() && other_is_larger()?.is_gt() {
        (view, other) = (other, view);
    }
    let (view, common) = (view.clone(), Set::new());
    let result = common.clone();
    iterators::for_each(other, move |item| if is_in(&view, &item)? { common.add(&item) } else { Ok(()) })
        .then(|_| result)
}

/// Items that both views have need not be hashable.
fn differing_items(left: &View, right: &View) -> PyResult<Ref<Set>> {
    let differing = Set::new();
    for (own, other) in [(right, left), (left, right)] {
        for (key, value) in own.dict.iter() {
            if !other.has_entry(&key, &value)? {
                differing.add(Tuple::pair(key, value).value())?;
            }
        }
    }
    Ok(differing)
}

fn combine(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let method = match (op, set_like(left), set_like(right)) {
        (BinaryOp::And, ..) => return intersection(left, right),
        (BinaryOp::Xor, Some(left), Some(right)) if left.part == Part::Items && right.part == Part::Items => {
            return ready(differing_items(left, right)?);
        }
        (BinaryOp::Xor, ..) => name!("symmetric_difference_update"),
        (BinaryOp::Or, ..) => name!("update"),
        _ => name!("difference_update"),
    };
    let keyed = set_like(left).filter(|view| view.part == Part::Keys && view.dict.is_exact());
    let result = Set::new();
    set::update(&result, keyed.map_or(left, |view| view.dict.value())).wait()?;
    call_method(result.value(), method, &lend([right])).then(|_| result)
}

#[methods]
impl Obj<View> {
    fn __len__(&self) -> usize {
        self.dict.len()
    }

    fn __iter__(&self) -> PyResult {
        DictIterator::over(&self.dict, self.part, false)
    }

    /// Returns an iterator from the newest entry to the oldest.
    fn __reversed__(&self) -> PyResult {
        DictIterator::over(&self.dict, self.part, true)
    }

    fn __repr__(&self) -> Outcome {
        let (open, mut items) = (format!("{}([", self.class()), self.dict.parts(self.part).into_iter());
        sequence::show(&self.as_value(), [&open, "])", "..."], false, Box::new(move || items.next()))
    }

    /// A read-only view of the dictionary.
    #[getter]
    fn mapping(&self) -> Value {
        mapping_proxy::new(self.dict.to_value())
    }
}

#[methods(SET_METHODS)]
impl Obj<View> {
    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        match key.downcast::<Tuple>().map(Obj::items) {
            _ if self.part == Part::Keys => self.dict.contains(key),
            Some([key, value]) => self.has_entry(key, value),
            _ => Ok(false),
        }
    }

    /// Tells whether the view and the iterable have nothing in common.
    fn isdisjoint(this: &Value, other: &Value) -> Outcome {
        let is_set = other.is_a::<Set>() || set_like(other).is_some();
        if is_set && ops::length(other)? > ops::length(this)? {
            each_is_in(this, other, false)
        } else {
            each_is_in(other, this, false)
        }
    }
}
