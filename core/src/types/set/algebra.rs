//! Unions, intersections and differences. The order of insertion decides the order of iteration, so each
//! walks the operand that CPython walks. What builds a set gives it as its result.

use super::{Set, frozenset, hash_item};
use crate::prelude::*;
use crate::types::iterators;

/// An empty set or frozenset, whichever the model is.
fn empty_like(model: &Obj<Set>) -> PyResult<Ref<Set>> {
    let is_frozen = !model.is_exact() && model.class().is_subclass_of(frozenset());
    if is_frozen { Set::default().into_instance_of(frozenset()) } else { Ok(Set::new()) }
}

pub fn copy(set: &Obj<Set>) -> PyResult<Ref<Set>> {
    let copy = empty_like(set)?;
    copy.merge(set).map(|()| copy)
}

fn dict_keys(dict: &Dict) -> impl Iterator<Item = (Value, i64)> {
    let mut position = 0;
    std::iter::from_fn(move || dict.next_entry(&mut position).map(|(key, _, hash)| (key, hash)))
}

/// `set.update`, with one iterable.
pub fn update(set: &Obj<Set>, source: &Value) -> Outcome {
    if let Some(other) = source.downcast::<Set>() {
        return ready(set.merge(other)?);
    } else if let Some(dict) = source.exact::<Dict>() {
        set.make_room(dict.len());
        return ready(dict_keys(dict).try_for_each(|(key, hash)| set.add_hashed(&key, hash))?);
    }
    iterators::fill(source, set.to_ref(), |set, item| set.add_plainly(item), |set, item| set.add(item))
}

pub fn intersection(set: &Obj<Set>, other: &Value) -> Outcome {
    let common = empty_like(set)?;
    let Some(other) = other.downcast::<Set>() else {
        let (set, result) = (set.to_ref(), common.clone());
        let keep = move |item: Value| {
            let hash = ops::hash(&item)?;
            Ok(!set.contains_hashed(&item, hash)?
                || common.add_hashed(&item, hash).map(|()| common.len() < set.len())?)
        };
        return iterators::all(other, Box::new(keep)).then(|_| result);
    };
    if set.is(other) {
        return ready(copy(set)?);
    }
    let (walked, asked) = if other.len() > set.len() { (set, other) } else { (other, set) };
    for (item, hash) in walked.entries() {
        if asked.contains_hashed(&item, hash)? {
            common.add_hashed(&item, hash)?;
        }
    }
    ready(common)
}

pub fn remove_all(set: &Obj<Set>, other: &Value) -> Outcome {
    let Some(removed) = other.downcast::<Set>() else {
        let (shrinking, set) = (set.to_ref(), set.to_ref());
        let discard = move |item: Value| shrinking.discard_hashed(&item, hash_item(&item)?).map(drop);
        return iterators::for_each(other, discard).then(move |_| set.tidy());
    };
    if set.is(removed) {
        set.clear();
        return ready(());
    }
    let walked = if removed.len() >> 3 > set.len() { set } else { removed };
    for (item, hash) in walked.entries() {
        if walked.is(removed) || removed.contains_hashed(&item, hash)? {
            set.discard_hashed(&item, hash)?;
        }
    }
    set.tidy();
    ready(())
}

pub fn difference(set: &Obj<Set>, other: &Value) -> Outcome {
    let (other_set, other_dict) = (other.downcast::<Set>(), other.exact::<Dict>());
    if other_set
        .map(|other| other.len())
        .or(other_dict.map(|other| other.len()))
        .is_none_or(|size| set.len() >> 2 > size)
    {
        let rest = copy(set)?;
        return remove_all(&rest, other).then(|_| rest);
    }
    let rest = empty_like(set)?;
    for (item, hash) in set.entries() {
        let is_removed = match (other_set, other_dict) {
            (Some(other), _) => other.contains_hashed(&item, hash)?,
            (_, other) => other.map_or(Ok(None), |other| other.find(&item, hash))?.is_some(),
        };
        if !is_removed {
            rest.add_hashed(&item, hash)?;
        }
    }
    ready(rest)
}

fn toggle(set: &Set, entries: &mut dyn Iterator<Item = (Value, i64)>) -> PyResult<()> {
    for (item, hash) in entries {
        if !set.discard_hashed(&item, hash)? {
            set.add_hashed(&item, hash)?;
        }
    }
    Ok(())
}

pub fn toggle_all(set: &Obj<Set>, other: &Value) -> Outcome {
    match (other.downcast::<Set>(), other.exact::<Dict>()) {
        (Some(other), _) if other.is(set) => remove_all(set, &other.as_value()),
        (Some(other), _) => ready(toggle(set, &mut other.entries())?),
        (_, Some(other)) => ready(toggle(set, &mut dict_keys(other))?),
        _ => {
            let (set, distinct) = (set.to_ref(), Set::new());
            update(&distinct, other).then(move |_| toggle(&set, &mut distinct.entries()))
        }
    }
}

pub fn symmetric_difference(set: &Obj<Set>, other: &Value) -> Outcome {
    let (set, result) = (set.to_ref(), empty_like(set)?);
    update(&result, other).then(move |_| toggle(&result, &mut set.entries()).map(|()| result))
}

/// Whether each item's presence in `outer` is as `expected`.
pub fn each_is_in(inner: &Set, outer: &Set, expected: bool) -> PyResult<bool> {
    for (item, hash) in inner.entries() {
        if outer.contains_hashed(&item, hash)? != expected {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Applies `step` with each operand in turn. A step that gives a set replaces the one being worked on.
pub fn fold(mut set: Ref<Set>, operands: &[Value], step: fn(&Obj<Set>, &Value) -> Outcome) -> Outcome {
    for (index, operand) in operands.iter().enumerate() {
        match step(&set, operand)?.into_ready() {
            Ok(result) => set = result.into_ref().unwrap_or(set),
            Err(pending) => {
                let rest = operands[index + 1..].to_vec();
                return Ok(pending).then(move |result| fold(result.into_ref().unwrap_or(set), &rest, step));
            }
        }
    }
    ready(set)
}
