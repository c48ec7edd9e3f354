//! Building containers and strings.

use crate::prelude::*;
use crate::types::dict::merge;
use crate::types::list;
use crate::types::set::{self, Set};
use crate::vm::Frame;

/// The container that a display is building.
fn under_construction<T: Payload>(value: &Value) -> PyResult<&Obj<T>> {
    value.downcast().ok_or_else(|| error!(SystemError, "bad bytecode: a display lost its container"))
}

pub fn build_set(_: &Obj<Frame>, _: u32, items: &[Value]) -> Outcome {
    let set = Set::default().into_object();
    items.iter().try_for_each(|item| set.add(item))?;
    ready(set)
}

pub fn build_dict(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let dict = if operands.is_empty() { Dict::new() } else { Dict::with_room(operands.len() / 2) };
    operands.as_chunks().0.iter().try_for_each(|[key, value]| dict.set(key, value.clone()))?;
    ready(dict)
}

pub fn build_string(_: &Obj<Frame>, _: u32, parts: &[Value]) -> Outcome {
    ready(Str::concat(parts.iter().filter_map(Value::downcast))?)
}

pub fn format(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    ops::format(&operands[0], operands.get(1).and_then(Value::downcast).unwrap_or(name!("")))
}

pub fn list_extend(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    if !ops::is_iterable(&operands[1]) {
        bail!(TypeError, "Value after * must be an iterable, not {}", operands[1].class());
    }
    list::extend(under_construction(&operands[0])?, &operands[1])
}

pub fn set_update(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    set::update(under_construction(&operands[0])?, &operands[1])
}

fn is_mapping(value: &Value) -> PyResult<bool> {
    Ok(value.is_a::<Dict>() || ops::find_attr(value, name!("keys"))?.is_some())
}

pub fn dict_update(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    if !is_mapping(&operands[1])? {
        bail!(TypeError, "'{}' object is not a mapping", operands[1].class());
    }
    merge(under_construction(&operands[0])?, &operands[1], None).and_then(ready)
}

pub fn dict_merge(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let [callable, _, keywords, mapping] = operands else { return ready(()) };
    let callable = || super::calls::describe(callable);
    if !is_mapping(mapping)? {
        bail!(TypeError, "{} argument after ** must be a mapping, not {}", callable()?, mapping.class());
    }
    let on_repeat = |key: &Value| match callable().and_then(|callable| Ok((callable, ops::str_now(key)?))) {
        Ok((callable, key)) => error!(TypeError, "{callable} got multiple values for keyword argument '{key}'"),
        Err(raised) => raised,
    };
    merge(under_construction(keywords)?, mapping, Some(&on_repeat)).and_then(ready)
}

pub fn list_to_tuple(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    ready(Tuple::from_vec(under_construction::<List>(&operands[0])?.items.take()))
}
