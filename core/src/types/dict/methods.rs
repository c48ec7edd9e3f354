//! The methods of `dict`.

use super::{DictIterator, Part, View, merge, update};
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::types::operators::comparison_methods;
use crate::types::set::{Set, frozenset};
use crate::types::{iterators, sequence};

comparison_methods!(COMPARISONS for Comparisons by compare: Equal __eq__ NotEqual __ne__);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    match (left.downcast::<Dict>(), right.downcast::<Dict>()) {
        (Some(left), Some(right)) if left.len() != right.len() => ready(op == CompareOp::NotEqual),
        (Some(left), Some(right)) => compare_from(op, left, right, 0),
        _ => ready(Value::NOT_IMPLEMENTED),
    }
}

fn compare_from(op: CompareOp, left: &Obj<Dict>, right: &Obj<Dict>, mut position: usize) -> Outcome {
    while let Some((key, value, hash)) = left.next_entry(&mut position) {
        let Some(found) = right.find(&key, hash)? else { return ready(op == CompareOp::NotEqual) };
        runtime::poll()?;
        match ops::compare_truth(CompareOp::Equal, &value, &right.value_at(found))?.into_ready() {
            Ok(equal) if equal.as_bool() == Some(true) => {}
            Ok(_) => return ready(op == CompareOp::NotEqual),
            Err(pending) => {
                let (left, right) = (left.to_ref(), right.to_ref());
                return Ok(pending).then(move |equal| match equal.as_bool() {
                    Some(true) => compare_from(op, &left, &right, position),
                    _ => ready(op == CompareOp::NotEqual),
                });
            }
        }
    }
    ready(op == CompareOp::Equal)
}

fn union(left: &Value, right: &Value) -> PyResult {
    if !left.is_a::<Dict>() || !right.is_a::<Dict>() {
        return Ok(Value::NOT_IMPLEMENTED);
    }
    let union = copy_of(left)?;
    merge(&union, right, None)?;
    Ok(union.into())
}

fn copy_of(source: &Value) -> PyResult<Ref<Dict>> {
    if let Some(dict) = super::plain_dict(source) {
        return Ok(dict.duplicate().into_object());
    }
    let copy = Dict::new();
    merge(&copy, source, None).map(|()| copy)
}

fn update_from_call(dict: &Obj<Dict>, name: &str, args: Args) -> Outcome {
    let updated = match args.positional() {
        [] => {
            args.keywords().try_for_each(|(name, value)| dict.set(name.value(), value.clone()))?;
            return ready(());
        }
        [source] if args.names.is_empty() => return update(dict, source),
        [source] => source,
        sources => bail!(TypeError, "{name} expected at most 1 argument, got {}", sources.len()),
    };
    let (target, keywords) = (dict.to_ref(), args.keywords_dict());
    update(dict, updated).then(move |_| merge(&target, keywords.value(), None))
}

#[methods]
impl Obj<Dict> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Dict>> {
        Dict::default().into_instance_of(class)
    }

    fn __init__(&self, args: Args) -> Outcome {
        update_from_call(self, "dict", args)
    }

    fn __len__(&self) -> usize {
        self.len()
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        self.contains(key)
    }

    pub(crate) fn __getitem__(&self, key: &Value) -> Outcome {
        if let Some(value) = self.get(key)? {
            return ready(value);
        }
        let hook = (!self.is_exact()).then(|| ops::try_special(name!("__missing__"), &lend([&self.as_value(), key])));
        hook.flatten().unwrap_or_else(|| Err(key_error(key)))
    }

    fn __setitem__(&self, key: &Value, value: Value) -> PyResult<()> {
        self.set(key, value)
    }

    pub(crate) fn __delitem__(&self, key: &Value) -> PyResult<()> {
        self.remove(key)?.map(drop).ok_or_else(|| key_error(key))
    }

    fn __iter__(&self) -> PyResult {
        DictIterator::over(self, Part::Keys, false)
    }

    /// Returns an iterator from the newest key to the oldest.
    fn __reversed__(&self) -> PyResult {
        DictIterator::over(self, Part::Keys, true)
    }

    fn __or__(this: &Value, value: &Value) -> PyResult {
        union(this, value)
    }

    fn __ror__(this: &Value, value: &Value) -> PyResult {
        union(value, this)
    }

    fn __ior__(&self, value: &Value) -> Outcome {
        let dict = self.to_value();
        update(self, value).then(|_| dict)
    }

    fn __repr__(&self) -> Outcome {
        let (dict, mut position, mut waiting) = (self.to_ref(), 0, None);
        let next = move || {
            waiting.take().or_else(|| {
                let (key, value, _) = dict.next_entry(&mut position)?;
                waiting = Some(value);
                Some(key)
            })
        };
        sequence::show(&self.as_value(), ["{", "}", "{...}"], true, Box::new(next))
    }

    /// Returns about the bytes that CPython would use.
    fn __sizeof__(&self) -> u64 {
        let places = (self.len() as u64 * 3).div_ceil(2).next_power_of_two().max(8);
        let entry = if self.iter().all(|(key, _)| key.exact::<Str>().is_some()) { 16 } else { 24 };
        if self.is_empty() {
            48
        } else {
            80 + places * u64::from((places.ilog2() / 8 + 1).next_power_of_two()) + places * 2 / 3 * entry
        }
    }

    /// Returns the value for the key, or else the default.
    #[name("get")]
    #[signature("key, default=None, /")]
    fn get_or(&self, key: &Value, default: Option<&Value>) -> PyResult {
        Ok(self.get(key)?.unwrap_or_else(|| default.into()))
    }

    /// Returns the value for the key, after adding it with the default if it is missing.
    #[signature("key, default=None, /")]
    fn setdefault(&self, key: &Value, default: Option<&Value>) -> PyResult {
        match self.locate(key)? {
            (Some(found), _) => Ok(self.value_at(found)),
            (None, hash) => {
                self.insert_new(key.clone(), hash, default.into());
                Ok(default.into())
            }
        }
    }

    /// Removes the key and returns its value. A missing key gives the default, or else raises KeyError.
    fn pop(&self, key: &Value, default: Option<Value>) -> PyResult {
        if self.is_empty() { None } else { self.remove(key)? }.or(default).ok_or_else(|| key_error(key))
    }

    /// Removes and returns the newest (key, value) pair.
    fn popitem(&self) -> PyResult<Ref<Tuple>> {
        let Some((key, value)) = self.pop_last() else { bail!(KeyError, "popitem(): dictionary is empty") };
        Ok(Tuple::pair(key, value))
    }

    /// Adds the items of a mapping or of an iterable of pairs, and then the keyword arguments.
    fn update(&self, args: Args) -> Outcome {
        update_from_call(self, "update", args)
    }

    /// Removes all the items.
    #[name("clear")]
    fn remove_all(&self) {
        self.clear();
    }

    /// Returns a shallow copy.
    fn copy(this: &Value) -> PyResult<Ref<Dict>> {
        copy_of(this)
    }

    /// Returns a view of the keys.
    fn keys(&self) -> PyResult {
        View::of(self, Part::Keys)
    }

    /// Returns a view of the values.
    fn values(&self) -> PyResult {
        View::of(self, Part::Values)
    }

    /// Returns a view of the (key, value) pairs.
    fn items(&self) -> PyResult {
        View::of(self, Part::Items)
    }

    /// Makes a dictionary in which each of the keys has the same value.
    #[classmethod]
    #[signature("iterable, value=None, /")]
    fn fromkeys(class: &Value, iterable: Value, value: Option<Value>) -> Outcome {
        call(class, &[]).then(move |made| {
            let (target, value) = (made.clone(), value.unwrap_or_default());
            if let (Some(dict), Some(keys)) = (made.exact::<Dict>(), iterable.downcast::<Set>())
                && (keys.is_exact() || keys.class().is(frozenset()))
            {
                keys.entries().try_for_each(|(key, hash)| dict.set_hashed(&key, hash, value.clone()))?;
                return ready(made);
            }
            let add = move |key: Value| match target.exact::<Dict>() {
                Some(dict) => dict.set(&key, value.clone()),
                None => ops::set_item(&target, &key, &value).wait().map(drop),
            };
            iterators::for_each(&iterable, add).then(|_| made)
        })
    }
}
