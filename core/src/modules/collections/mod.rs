//! `_collections`: the parts of `collections` that must be quick.

mod deque;
mod ordered;

pub use deque::Deque;

use super::ModuleDef;
use crate::ops::ReprGuard;
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::types::{dict, iterators, sequence};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_collections",
    doc: "Containers that are written in Rust.",
    functions: &[FUNCTIONS],
    classes: &[
        Deque::class,
        deque::DequeIterator::class,
        deque::reverse_iterator,
        default_dict,
        ordered::ordered_dict,
        TupleGetter::class,
    ],
    ..ModuleDef::DEFAULT
};

struct Functions;

#[functions]
impl Functions {
    /// Adds one to the mapping's count of each item.
    fn _count_elements(mapping: Value, iterable: &Value) -> Outcome {
        let inherits =
            |name| mapping.class().lookup(name).zip(Dict::class().lookup(name)).is_some_and(|(a, b)| a.is(&b));
        let is_plain = inherits(name!("get")) && inherits(name!("__setitem__"));
        match mapping.downcast::<Dict>().filter(|_| is_plain) {
            Some(counts) => iterators::fill(iterable, counts.to_ref(), count_plainly, count),
            None => iterators::for_each(iterable, move |key| {
                let count = call_method(&mapping, name!("get"), &[key.clone(), 0.into()]).wait()?;
                ops::set_item(&mapping, &key, &plus_one(&count)?).wait().map(drop)
            }),
        }
    }
}

fn plus_one(count: &Value) -> PyResult {
    ops::binary(BinaryOp::Add, count, &1.into()).wait()
}

fn count(counts: &Obj<Dict>, key: &Value) -> PyResult<()> {
    let hash = ops::hash(key)?;
    match counts.find(key, hash)? {
        None => counts.insert_new(key.clone(), hash, 1.into()),
        Some(found) => counts.set_hashed(key, hash, plus_one(&counts.value_at(found))?)?,
    }
    Ok(())
}

/// As [`count`], unless that could run Python code.
fn count_plainly(counts: &Obj<Dict>, key: &Value) -> bool {
    let Some(hash) = ops::quick::hash(key) else { return false };
    match counts.find_without_code(key, hash) {
        Some(None) => counts.insert_new(key.clone(), hash, 1.into()),
        Some(Some(found)) if let Some(count) = counts.value_at(found).as_small_int() => {
            drop(counts.replace_at(found, (count + 1).into()))
        }
        _ => return false,
    }
    true
}

class! {
    fn default_dict for Dict {
        name: "defaultdict",
        module: "collections",
        doc: "A dictionary that calls default_factory to make the value for a missing key.",
        base: Some(Dict::class),
        flags: class_flags::SUBCLASSABLE,
        members: &["default_factory"],
        methods: &[DEFAULT_DICT],
    }
}

struct DefaultDict;

fn factory(dict: &Obj<Dict>) -> Value {
    dict.header().slot(0).unwrap_or_default()
}

/// A dictionary of the same class and factory as `model`, with the items of both operands.
fn union(model: &Obj<Dict>, left: &Value, right: &Value) -> Outcome {
    if !left.is_a::<Dict>() || !right.is_a::<Dict>() {
        return ready(Value::NOT_IMPLEMENTED);
    }
    let right = right.clone();
    call(&model.class().as_value(), &lend([&factory(model), left]))
        .then(move |made| made.downcast().map_or(Ok(()), |made| dict::merge(made, &right, None)).map(|()| made))
}

#[methods(DEFAULT_DICT)]
impl DefaultDict {
    fn __init__(this: &Obj<Dict>, args: Args) -> Outcome {
        let factory = args.positional().first().cloned().and_then(Value::unless_none);
        if factory.as_ref().is_some_and(|factory| !ops::is_callable(factory)) {
            bail!(TypeError, "first argument must be callable or None");
        }
        this.header().set_slot(0, factory);
        let init = Dict::class().slot(Slot::Init).unwrap_or_default();
        args.skip(1).with_first(&this.as_value(), |args| call_with(&init, args))
    }

    /// Stores and returns a new default for the key.
    fn __missing__(this: Ref<Dict>, key: Value) -> Outcome {
        let Some(factory) = factory(&this).unless_none() else { return Err(key_error(&key)) };
        call(&factory, &[]).then(move |value| match this.class().shares_slot(Dict::class(), Slot::SetItem) {
            true => this.set(&key, value.clone()).and_then(|()| ready(value)),
            false => ops::set_item(this.value(), &key, &value).then(|_| value),
        })
    }

    /// Returns a shallow copy.
    fn copy(this: &Obj<Dict>) -> Outcome {
        call(&this.class().as_value(), &[factory(this), this.into()])
    }

    fn __copy__(this: &Obj<Dict>) -> Outcome {
        Self::copy(this)
    }

    fn __or__(this: &Obj<Dict>, value: &Value) -> Outcome {
        union(this, &this.as_value(), value)
    }

    fn __ror__(this: &Obj<Dict>, value: &Value) -> Outcome {
        union(this, value, &this.as_value())
    }

    fn __reduce__(this: &Obj<Dict>) -> PyResult<Ref<Tuple>> {
        let items = ops::iter(&call_method(&this.as_value(), name!("items"), &[]).wait()?).wait()?;
        let arguments = Tuple::new(factory(this).unless_none().as_slice());
        Ok(Tuple::new(&[this.class().into(), arguments.into(), Value::NONE, Value::NONE, items]))
    }

    fn __repr__(this: Ref<Dict>) -> Outcome {
        call(&Dict::class().slot(Slot::Repr).unwrap_or_default(), &lend([this.value()])).then(move |items| {
            let factory = factory(&this);
            let shown = match ReprGuard::enter(&factory) {
                Some(_guard) => ops::repr_now(&factory)?,
                None => Str::new("..."),
            };
            PyResult::Ok(format!("{}({shown}, {})", this.class().name(), items.into_str()))
        })
    }
}

/// A field of a named tuple.
#[derive(Trace)]
pub struct TupleGetter {
    pub index: i64,
    doc: Var,
}

class! { TupleGetter { name: "_tuplegetter", module: "collections", methods: &[TUPLE_GETTER] } }

#[methods(TUPLE_GETTER)]
impl Obj<TupleGetter> {
    fn __new__(_class: &Class, index: i64, doc: Value) -> Value {
        TupleGetter { index, doc: Var::new(doc) }.into_value()
    }

    fn __get__(&self, instance: &Value, _owner: Option<&Value>) -> PyResult {
        let (index, class) = (self.index, instance.class());
        match instance.downcast::<Tuple>() {
            Some(tuple) => (usize::try_from(index).ok().and_then(|index| tuple.items().get(index).cloned()))
                .ok_or_else(|| error!(IndexError, "tuple index out of range")),
            None if instance.is_none() => Ok(self.into()),
            None => bail!(
                TypeError,
                "descriptor for index '{index}' for tuple subclasses doesn't apply to a '{class}' object"
            ),
        }
    }

    fn __set__(&self, _instance: &Value, _value: &Value) -> PyResult<()> {
        bail!(AttributeError, "can't set attribute")
    }

    fn __delete__(&self, _instance: &Value) -> PyResult<()> {
        bail!(AttributeError, "can't delete attribute")
    }

    #[getter]
    fn __doc__(&self) -> Value {
        self.doc.get()
    }

    #[setter]
    fn set___doc__(&self, doc: Option<Value>) {
        self.doc.set(doc.into());
    }

    fn __reduce__(&self) -> Value {
        sequence::reduction(self.class().into(), &[self.index.into(), self.doc.get()], None)
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("_tuplegetter({}, {})", self.index, ops::repr_now(&self.doc.get())?))
    }
}
