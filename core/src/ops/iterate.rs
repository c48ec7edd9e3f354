//! The iterator protocol, and the ways in which natives consume iterables.

use std::pin::Pin;
use std::task::{Context, Poll};

use super::{call_own_slot, call_slot, enabled_slot, quick};
use crate::prelude::*;
use crate::types::generator::Generator;
use crate::types::iterators::{SequenceIterator, plain_items, quick_next};
use crate::types::sequence;
use crate::types::set::Set;
use crate::vm::Settled;

pub fn is_iterable(value: &Value) -> bool {
    match value.class().slot(Slot::Iter) {
        Some(method) => !method.is_none(),
        None => value.class().has_slot(Slot::GetItem),
    }
}

/// `iter(value)`.
pub fn iter(value: &Value) -> Outcome {
    if let Some(list) = value.exact::<List>() {
        return ready(list.__iter__());
    } else if let Some(tuple) = value.exact::<Tuple>() {
        return ready(tuple.__iter__());
    } else if value.exact::<Generator>().is_some() {
        return ready(value);
    } else if value.class().builtin_slot(Slot::Iter).is_some() {
        return call_own_slot(Slot::Iter, std::slice::from_ref(value));
    } else if let Some(method) = enabled_slot(value, Slot::Iter) {
        return call_slot(&method, &lend([value])).then(|iterator| {
            if !iterator.class().has_slot(Slot::Next) {
                bail!(TypeError, "iter() returned non-iterator of type '{}'", iterator.class());
            }
            Ok(iterator)
        });
    } else if !is_iterable(value) {
        bail!(TypeError, "'{}' object is not iterable", value.class());
    }
    ready(SequenceIterator::over(value.clone()))
}

/// Calls `__next__`. The end is either `Value::EXHAUSTED` or a `StopIteration`, so this is for returning
/// from another `__next__`; to look at the item, use [`next`].
#[inline(never)]
pub fn next_raw(iterator: &Value) -> Outcome {
    if let Some(generator) = iterator.exact::<Generator>() {
        return generator.send(Value::NONE);
    } else if let Some(item) = quick_next(iterator)
        && !item.is_exhausted()
    {
        return ready(item);
    }
    let class = iterator.class();
    if let Some(def) = class.builtin_slot(Slot::Next).filter(|_| !Nesting::is_deep()) {
        let _nesting = Nesting::enter(" while calling a Python object")?;
        return (def.body)(Args::new(std::slice::from_ref(iterator)));
    } else if !class.has_slot(Slot::Next) {
        bail!(TypeError, "'{class}' object is not an iterator");
    }
    call_own_slot(Slot::Next, std::slice::from_ref(iterator))
}

/// For handing the result of [`next_raw`] to Python.
pub fn stop_if_exhausted(outcome: Outcome) -> Outcome {
    outcome.then(
        |item| if item.is_exhausted() { Err(crate::object::raise_new(exc::StopIteration(), &[])) } else { Ok(item) },
    )
}

/// What `__next__` gave, with either kind of end as `None`.
#[inline]
pub fn item_or_end(result: PyResult) -> PyResult<Option<Value>> {
    match result {
        Ok(item) => Ok((!item.is_exhausted()).then_some(item)),
        Err(raised) => raised.catch(exc::StopIteration()).map(|_| None),
    }
}

pub struct Next(Settled);

impl Future for Next {
    type Output = PyResult<Option<Value>>;

    #[inline]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(context).map(item_or_end)
    }
}

fn polled_next(iterator: &Value) -> Outcome {
    runtime::poll()?;
    next_raw(iterator)
}

/// `next(iterator).await?` is the next item, or `None` at the end.
#[inline]
pub fn next(iterator: &Value) -> Next {
    Next(polled_next(iterator).settled())
}

/// As [`next`], but passes over the items that `absorb` takes, which is much quicker than awaiting each.
/// `absorb` must neither run Python code nor fail.
pub async fn next_refused(iterator: &Value, mut absorb: impl FnMut(&Value) -> bool) -> PyResult<Option<Value>> {
    // SAFETY: `absorb` stays in this future until the flow has settled.
    item_or_end(unsafe { crate::vm::drain(iterator, &mut absorb) }.settled().await)
}

/// [`next`], finished at once.
pub fn next_now(iterator: &Value) -> PyResult<Option<Value>> {
    item_or_end(polled_next(iterator).wait())
}

/// The items of an iterable. A list or tuple is read directly, without an iterator object.
///
/// ```text
/// let mut items = Items::of(&iterable).await?;
/// while let Some(item) = items.next().await? { ... }
///
/// for item in Items::now(&iterable)? { let item = item?; ... }    // re-enters the loop for generators
/// ```
pub struct Items {
    source: Value,
    /// `None` if the source is an iterator.
    position: Option<usize>,
}

impl Items {
    fn direct(iterable: &Value) -> Option<Items> {
        let is_direct = iterable.exact::<List>().is_some() || iterable.exact::<Tuple>().is_some();
        is_direct.then(|| Items { source: iterable.clone(), position: Some(0) })
    }

    pub async fn of(iterable: &Value) -> PyResult<Items> {
        match Items::direct(iterable) {
            Some(items) => Ok(items),
            None => Ok(Items { source: iter(iterable)?.await?, position: None }),
        }
    }

    pub fn now(iterable: &Value) -> PyResult<impl Iterator<Item = PyResult> + use<>> {
        let mut items = match Items::direct(iterable) {
            Some(items) => items,
            None => Items { source: iter(iterable).wait()?, position: None },
        };
        Ok(std::iter::from_fn(move || item_or_end(items.advance().wait()).transpose()))
    }

    #[inline]
    fn advance(&mut self) -> Outcome {
        let Some(position) = &mut self.position else { return polled_next(&self.source) };
        let item = match self.source.exact::<List>() {
            Some(list) => list.get(*position),
            None => self.source.exact::<Tuple>().and_then(|tuple| tuple.items().get(*position).cloned()),
        };
        *position += 1;
        ready(item.unwrap_or(Value::EXHAUSTED))
    }

    #[inline]
    #[allow(clippy::should_implement_trait)] // It gives a future.
    pub fn next(&mut self) -> Next {
        Next(self.advance().settled())
    }
}

/// All the items of an iterable.
pub async fn collect(iterable: &Value) -> PyResult<Vec<Value>> {
    if let Some(items) = plain_items(iterable)? {
        return Ok(items);
    }
    let (iterator, mut items) = (iter(iterable)?.await?, Vec::new());
    next_refused(&iterator, |item| {
        items.push(item.clone());
        true
    })
    .await?;
    Ok(items)
}

/// [`collect`], finished at once.
pub fn collect_now(iterable: &Value) -> PyResult<Vec<Value>> {
    plain_items(iterable)?.map_or_else(|| Items::now(iterable)?.collect(), Ok)
}

/// Splits an iterable for an assignment to `before` targets, and if `after` is given, to a starred target
/// and that many more. The result is a tuple with a value for each target.
pub fn unpack(iterable: &Value, before: usize, after: Option<usize>) -> Outcome {
    if !is_iterable(iterable) && !iterable.class().has_slot(Slot::Iter) {
        bail!(TypeError, "cannot unpack non-iterable {} object", iterable.class());
    }
    let inherited = iterable.downcast::<Tuple>().filter(|it| it.class().shares_slot(Tuple::class(), Slot::Iter));
    match (quick::items_of(iterable).or(inherited.map(Obj::items)), after) {
        (Some(items), Some(after)) if items.len() >= before + after => {
            return ready(with_starred(items, before, after));
        }
        (Some(items), None) if items.len() == before => return ready(Tuple::new(items)),
        _ => {}
    }
    let iterable = iterable.clone();
    spawn(async move {
        let (mut source, mut items) = (Items::of(&iterable).await?, Vec::new());
        while (after.is_some() || items.len() <= before)
            && let Some(item) = source.next().await?
        {
            items.push(item);
        }
        let (count, needed) = (items.len(), before + after.unwrap_or(0));
        match after {
            Some(_) if count < needed => {
                bail!(ValueError, "not enough values to unpack (expected at least {needed}, got {count})")
            }
            Some(after) => return ready(with_starred(&items, before, after)),
            None if count < needed => bail!(ValueError, "not enough values to unpack (expected {needed}, got {count})"),
            None if count > needed => {
                match quick::length(&iterable).filter(|_| !iterable.is_a::<Str>() && !iterable.is_a::<Set>()) {
                    Some(length) => bail!(ValueError, "too many values to unpack (expected {needed}, got {length})"),
                    None => bail!(ValueError, "too many values to unpack (expected {needed})"),
                }
            }
            None => {}
        }
        ready(Tuple::from_vec(items))
    })
}

fn with_starred(items: &[Value], before: usize, after: usize) -> Ref<Tuple> {
    let end = items.len() - after;
    let starred = List::new(sequence::copied(&items[before..end]));
    Tuple::from_fn(before + 1 + after, |index| match index.checked_sub(before) {
        None => items[index].clone(),
        Some(0) => starred.to_value(),
        Some(further) => items[end + further - 1].clone(),
    })
}
