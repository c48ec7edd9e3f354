//! Joining and replacing.

use super::{Search, Text};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::str::Units;

pub(crate) fn replace(text: &Text, old: Units, new: Units, limit: Option<i64>) -> PyResult {
    let (units, mut result) = (text.units(), StrBuilder::new());
    let limit = limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX);
    if let (Units::One(bytes), Units::One(&[old]), Units::One(&[new]), usize::MAX) = (units, old, new, limit) {
        if memchr::memchr(old, bytes).is_none() {
            return Ok(text.whole());
        }
        let bytes: Vec<u8> = bytes.iter().map(|&byte| if byte == old { new } else { byte }).collect();
        return Ok(text.make(Units::One(&bytes)));
    }
    let search = Search::new(units, old);
    let growth = new.len().saturating_sub(old.len()) as u64;
    if growth * units.len() as u64 > 1 << 22 {
        text.reserve(growth * search.count(0..units.len(), limit) as u64)?;
    }
    let (mut copied, mut from, mut count) = (0, 0, 0);
    while count < limit
        && let Some(at) = search.first(from..units.len())
    {
        result.push_units(units.slice(copied..at));
        result.push_units(new);
        (copied, from, count) = (at + old.len(), at + old.len().max(1), count + 1);
    }
    if count == 0 {
        return Ok(text.whole());
    }
    result.push_units(units.slice(copied..units.len()));
    Ok(text.make(result.units()))
}

fn join_strings(separator: &Obj<Str>, items: &[Value]) -> PyResult {
    if let [only] = items
        && only.exact::<Str>().is_some()
    {
        return Ok(only.clone());
    }
    (Str::join(separator, items)?.map(Value::from)).map_err(|index| {
        error!(TypeError, "sequence item {index}: expected str instance, {} found", items[index].class())
    })
}

fn join_bytes(this: &Value, items: &[Value]) -> PyResult {
    let separator = Buffer::of(this)?;
    let mut parts = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let Some(part) = Buffer::if_available(item)? else {
            bail!(TypeError, "sequence item {index}: expected a bytes-like object, {} found", item.class());
        };
        parts.push(part);
    }
    let text = Text::of(this);
    let length = parts.iter().map(|part| part.len() as u64 + separator.len() as u64).sum();
    let mut result = Vec::with_capacity(text.reserve(length)?);
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            result.extend_from_slice(text.units().as_bytes());
        }
        result.extend_from_slice(&part.bytes());
    }
    Ok(text.make(Units::One(&result)))
}

struct Editing;

#[methods]
impl Editing {
    /// Puts the items one after another, with this between them.
    fn join(this: &Value, iterable: &Value) -> Outcome {
        if let (Some(separator), Some(list)) = (this.downcast(), iterable.exact::<List>()) {
            return ready(join_strings(separator, &list.items.borrow())?);
        } else if !ops::is_iterable(iterable) {
            bail!(TypeError, "can only join an iterable");
        }
        let (this, iterable) = (this.clone(), iterable.clone());
        spawn(async move {
            let items = ops::collect(&iterable).await?;
            ready(this.downcast().map_or_else(|| join_bytes(&this, &items), |this| join_strings(this, &items))?)
        })
    }
}
