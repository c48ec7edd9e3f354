//! Lengths, subscripts and membership.

use super::{call_slot, compare_truth, enabled_slot, quick, truth, try_slot, try_special};
use crate::prelude::*;

/// `len(value)`: the result is an `int` that is not negative.
pub fn len(value: &Value) -> Outcome {
    if let Some(length) = quick::length(value).or_else(|| quick::inherited_length(value)) {
        return ready(length);
    }
    let Some(outcome) = try_slot(Slot::Len, &lend([value])) else {
        bail!(TypeError, "object of type '{}' has no len()", value.class());
    };
    outcome.then(|length| match (length.as_small_int(), length) {
        (Some(0..), length) => Ok(length),
        (_, length) => match ops::to_big_int(&length)? {
            length if length < IBig::ZERO => bail!(ValueError, "__len__() should return >= 0"),
            length if length > i64::MAX.into() => bail!(OverflowError, "cannot fit 'int' into an index-sized integer"),
            length => Ok(length.into()),
        },
    })
}

/// [`len`], finished at once.
pub fn length(value: &Value) -> PyResult<i64> {
    ops::to_i64(&len(value).wait()?)
}

/// `operator.length_hint`.
pub fn length_hint(value: &Value, default: i64) -> PyResult<i64> {
    if value.class().has_slot(Slot::Len) {
        match length(value) {
            Err(raised) => drop(raised.catch(exc::TypeError())?),
            length => return length,
        }
    }
    let hint = match try_special(name!("__length_hint__"), &lend([value])).map(Outcome::wait) {
        Some(Ok(hint)) if !hint.is_not_implemented() => hint,
        Some(Err(raised)) => return raised.catch(exc::TypeError()).map(|_| default),
        _ => return Ok(default),
    };
    if !hint.is_instance_of(BigInt::class()) {
        bail!(TypeError, "__length_hint__ must be an integer, not {}", hint.class());
    }
    match ops::to_i64(&hint)? {
        ..0 => bail!(ValueError, "__length_hint__() should return >= 0"),
        hint => Ok(hint),
    }
}

/// `container[key]`.
pub fn get_item(container: &Value, key: &Value) -> Outcome {
    if let Some(outcome) = try_slot(Slot::GetItem, &lend([container, key])) {
        return outcome;
    }
    let Some(class) = container.downcast::<Type>() else {
        bail!(TypeError, "'{}' object is not subscriptable", container.class());
    };
    if class.is(Type::class()) {
        return ready(crate::types::generic_alias::new(container, key)?);
    }
    match ops::find_attr(container, name!("__class_getitem__"))?.and_then(Value::unless_none) {
        Some(method) => call(&method, &lend([key])),
        None => bail!(TypeError, "type '{class}' is not subscriptable"),
    }
}

/// `container[key] = value`.
pub fn set_item(container: &Value, key: &Value, value: &Value) -> Outcome {
    try_slot(Slot::SetItem, &lend([container, key, value]))
        .unwrap_or_else(|| bail!(TypeError, "'{}' object does not support item assignment", container.class()))
}

/// `del container[key]`.
pub fn del_item(container: &Value, key: &Value) -> Outcome {
    if let Some(dict) = container.exact::<Dict>() {
        return ready(dict.__delitem__(key)?);
    }
    try_slot(Slot::DelItem, &lend([container, key])).unwrap_or_else(|| {
        let class = container.class();
        if class.has_slot(Slot::SetItem) && class.is_heap_type() {
            bail!(AttributeError, "__delitem__");
        }
        let denial = if class.has_slot(Slot::Len) && ops::has_index(key) { "doesn't" } else { "does not" };
        bail!(TypeError, "'{class}' object {denial} support item deletion")
    })
}

/// `item in container`: the result is `True` or `False`.
pub fn contains(container: &Value, item: &Value) -> Outcome {
    if let Some(is_there) = quick::contains(container, item).filter(|_| !crate::why::is_asked(container)) {
        return ready(is_there);
    } else if container.class().builtin_slot(Slot::Contains).is_some() {
        return super::call_own_slot(Slot::Contains, &lend([container, item]));
    } else if let Some(method) = enabled_slot(container, Slot::Contains) {
        return call_slot(&method, &lend([container, item])).then(|result| truth(&result));
    } else if container.class().has_slot(Slot::Contains) {
        bail!(TypeError, "'{}' object is not a container", container.class());
    } else if !ops::is_iterable(container) {
        bail!(TypeError, "argument of type '{}' is not a container or iterable", container.class());
    }
    let (container, item) = (container.clone(), item.clone());
    spawn(async move {
        let mut items = Items::of(&container).await?;
        while let Some(candidate) = items.next().await? {
            if compare_truth(CompareOp::Equal, &candidate, &item)?.await?.as_bool() == Some(true) {
                return ready(true);
            }
        }
        ready(false)
    })
}
