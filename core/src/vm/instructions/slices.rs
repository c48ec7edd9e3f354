//! Slicing. Built-in sequences are read and written without making a `slice`.

use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::sequence;
use crate::types::slice::{Bounds, Slice};
use crate::vm::Frame;

/// From the start, the stop and perhaps the step.
fn to_slice(parts: &[Value]) -> Value {
    Slice { start: parts[0].clone(), stop: parts[1].clone(), step: parts.get(2).cloned().unwrap_or_default() }
        .into_value()
}

/// `None` unless each part is a small int or `None`, and the step is not zero.
#[inline(always)]
fn plain_bounds(parts: &[Value]) -> Option<Bounds> {
    let number = |part: &Value| if part.is_none() { Some(None) } else { part.as_small_int().map(Some) };
    let step = parts.get(2).map_or(Some(None), number)?.unwrap_or(1);
    (step != 0).then_some(Bounds { start: number(parts.first()?)?, stop: number(parts.get(1)?)?, step })
}

pub fn build_slice(_: &Obj<Frame>, _: u32, parts: &[Value]) -> Outcome {
    ready(to_slice(parts))
}

#[inline(always)]
pub fn load_slice(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let [container, parts @ ..] = operands else { return ready(()) };
    if let Some(bounds) = plain_bounds(parts) {
        if let Some(list) = container.exact::<List>() {
            return ready(sequence::selected(&list.items.borrow(), bounds));
        } else if let Some(tuple) = container.exact::<Tuple>() {
            return ready(tuple.slice(bounds));
        } else if let Some(text) = container.exact::<Str>()
            && let Some(range) = bounds.select(text.len()).contiguous()
        {
            return ready(text.substring(range));
        } else if let Some(bytes) = container.exact::<Bytes>()
            && let Some(range) = bounds.select(bytes.data.len()).contiguous().filter(|it| it.len() < bytes.data.len())
        {
            return ready(Bytes::from_slice(&bytes.data[range]));
        }
    }
    ops::get_item(container, &to_slice(parts))
}

/// A `BuildSlice` and the `StoreItem` after it.
pub fn store_slice(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let [value, container, parts @ ..] = operands else { return ready(()) };
    if let (Some(list), Some(bounds)) = (container.exact::<List>(), plain_bounds(parts))
        && let Some(items) = ops::quick::items_of(value).filter(|_| !value.is(container))
    {
        return ready(list.assign_slice(bounds, items)?);
    }
    ops::set_item(container, &to_slice(parts), value)
}
