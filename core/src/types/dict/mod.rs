//! `dict`.

mod iterator;
mod methods;
mod table;
mod views;

pub use iterator::{DictIterator, Part};
pub use table::{Dict, Found};
pub use views::{View, items as items_view, values as values_view};

use super::generic_alias::CLASS_GETITEM;
use super::iterators;
use crate::prelude::*;

class! {
    Dict as Dict {
        name: "dict",
        doc: "A mapping from keys to values, in the order that the keys were added.",
        methods: &[methods::METHODS, methods::COMPARISONS, CLASS_GETITEM],
        flags: class_flags::SUBCLASSABLE | class_flags::UNHASHABLE | class_flags::MAPPING | class_flags::MATCH_SELF,
    }
}

/// Reports an unhashable key as 3.14 does: "cannot use 'list' as a dict key (unhashable type: 'list')".
#[inline(always)]
pub fn hash_as(role: &'static str, key: &Value) -> PyResult<i64> {
    ops::hash(key).map_err(|raised| explain_unhashable(raised, role, key))
}

#[cold]
fn explain_unhashable(raised: Raised, role: &str, key: &Value) -> Raised {
    let exception = raised.take();
    if !exception.class().is(exc::TypeError()) {
        return crate::object::reraise(exception);
    }
    match ops::str_now(exception.value()) {
        Ok(reason) => error!(TypeError, "cannot use '{}' as a {role} ({reason})", key.class().full_name()),
        Err(raised) => raised,
    }
}

/// The table of a dictionary whose class iterates as `dict` does.
fn plain_dict(source: &Value) -> Option<&Obj<Dict>> {
    source.downcast::<Dict>().filter(|dict| dict.is_exact() || dict.class().shares_slot(Dict::class(), Slot::Iter))
}

/// Copies a mapping's items. With `on_repeat`, a key that the target already has is an error.
/// A source without `keys` raises `AttributeError`.
pub fn merge(target: &Obj<Dict>, source: &Value, on_repeat: Option<&dyn Fn(&Value) -> Raised>) -> PyResult<()> {
    let refuse_repeat = |key: &Value| match on_repeat {
        Some(on_repeat) if target.contains(key)? => Err(on_repeat(key)),
        _ => Ok(()),
    };
    let Some(source) = plain_dict(source) else {
        for key in keys_of(source, call_method(source, name!("keys"), &[]).wait()?)? {
            refuse_repeat(&key)?;
            target.set(&key, ops::get_item(source, &key).wait()?)?;
        }
        return Ok(());
    };
    if source.is_empty() {
        return Ok(());
    } else if target.is_empty() {
        target.replace_items(source.duplicate());
        return Ok(());
    }
    let (mut position, length) = (0, source.len());
    while let Some((key, value, hash)) = source.next_entry(&mut position) {
        refuse_repeat(&key)?;
        target.set_hashed(&key, hash, value)?;
        if source.len() != length {
            bail!(RuntimeError, "dict mutated during update");
        }
    }
    Ok(())
}

fn keys_of(mapping: &Value, keys: Value) -> PyResult<Vec<Value>> {
    if !ops::is_iterable(&keys) {
        bail!(TypeError, "{}.keys() returned a non-iterable (type {})", mapping.class(), keys.class());
    }
    ops::collect_now(&keys)
}

fn add_pair(target: &Dict, pair: &Value, index: usize) -> PyResult<()> {
    if let Some([key, value]) = pair.exact::<Tuple>().map(Obj::items) {
        return target.set(key, value.clone());
    }
    let items =
        if ops::is_iterable(pair) { ops::collect_now(pair) } else { Err(error!(TypeError, "object is not iterable")) };
    match items.as_deref() {
        Ok([key, value]) => target.set(key, value.clone()),
        Ok(items) => {
            bail!(ValueError, "dictionary update sequence element #{index} has length {}; 2 is required", items.len())
        }
        Err(_) => {
            let exception = Raised::in_flight().catch(exc::TypeError())?;
            let note = format!("Cannot convert dictionary update sequence element #{index} to a sequence");
            call_method(exception.value(), name!("add_note"), &[note.into()]).wait()?;
            Err(crate::object::reraise(exception))
        }
    }
}

/// `dict.update`, from a mapping or from an iterable of pairs.
pub fn update(target: &Obj<Dict>, source: &Value) -> Outcome {
    let is_of_pairs = ops::quick::items_of(source).is_some() || source.exact::<iterators::Lockstep>().is_some();
    if source.is_a::<Dict>() || !is_of_pairs && ops::find_attr(source, name!("keys"))?.is_some() {
        return ready(merge(target, source, None)?);
    }
    let (target, mut index) = (target.to_ref(), 0);
    iterators::for_each(source, move |pair| {
        index += 1;
        add_pair(&target, &pair, index - 1)
    })
}
