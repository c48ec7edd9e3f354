//! Building containers and strings, and slicing.

use crate::prelude::*;
use crate::types::dict::merge;
use crate::types::set::{self, Set};
use crate::types::slice::{Bounds, Slice};
use crate::types::{list, sequence};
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

pub fn build_slice(_: &Obj<Frame>, _: u32, parts: &[Value]) -> Outcome {
    let step = parts.get(2).cloned().unwrap_or_default();
    ready(Slice { start: parts[0].clone(), stop: parts[1].clone(), step }.into_object())
}

pub fn load_slice(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let [container, start, stop] = operands else { return ready(()) };
    let bound = |value: &Value| if value.is_none() { Some(None) } else { value.as_small_int().map(Some) };
    if let (Some(start), Some(stop)) = (bound(start), bound(stop)) {
        let range = |length| Bounds { start, stop, step: 1 }.select(length).contiguous().unwrap_or_default();
        if let Some(text) = container.exact::<Str>() {
            return ready(text.substring(range(text.len())));
        } else if let Some(list) = container.exact::<List>() {
            let items = sequence::copied(&list.items.borrow()[range(list.len())]);
            return ready(List::new(items));
        } else if let Some(tuple) = container.exact::<Tuple>().filter(|_| start.or(stop).is_some()) {
            return ready(Tuple::new(&tuple.items()[range(tuple.len())]));
        }
    }
    ops::get_item(container, &Slice { start: start.clone(), stop: stop.clone(), step: Value::NONE }.into_value())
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
