//! The iterators that are not tied to one container, and the loops that containers are filled by.

mod adapters;
mod indexing;
mod lockstep;

pub use adapters::{CallableIterator, Enumerate, Filter, exactly};
pub use indexing::{Reversed, SequenceIterator};
pub use lockstep::{Lockstep, map};

use super::dict::View;
use super::list::ListIterator;
use super::range::{Range, RangeIterator};
use super::set::Set;
use super::str::StrIterator;
use super::tuple::TupleIterator;
use crate::prelude::*;

struct AnyIterator;

/// List this table among the methods of an iterator's class.
#[methods(SELF_ITERABLE)]
impl AnyIterator {
    fn __iter__(this: Value) -> Value {
        this
    }
}

/// Whether [`plain_next`] can step it.
#[inline(always)]
fn is_plain(iterator: &Value) -> bool {
    matches!(iterator.kind(), Some(Kind::ListIterator | Kind::RangeIterator | Kind::TupleIterator | Kind::StrIterator))
}

/// The next item or the end, for the commonest iterators, which run no code and cannot fail.
#[inline]
pub fn plain_next(iterator: &Value) -> Option<Option<Value>> {
    Some(if let Some(iterator) = iterator.downcast::<ListIterator>() {
        iterator.__next__()
    } else if let Some(iterator) = iterator.downcast::<RangeIterator>() {
        iterator.__next__().map(Value::from)
    } else if let Some(iterator) = iterator.downcast::<TupleIterator>() {
        iterator.__next__()
    } else {
        iterator.downcast::<StrIterator>()?.__next__().map(Value::from)
    })
}

/// As `ops::next_raw`, without a call through the slot for the commonest iterators.
pub fn advance(iterator: &Value) -> Outcome {
    match plain_next(iterator) {
        Some(item) => ready(item.unwrap_or(Value::EXHAUSTED)),
        None => ops::next_raw(iterator),
    }
}

/// What `__next__` gave, with either kind of end as `None`.
#[inline]
pub fn item_or_end(result: PyResult) -> PyResult<Option<Value>> {
    match result {
        Ok(item) => Ok((!item.is_exhausted()).then_some(item)),
        Err(raised) => raised.catch(exc::StopIteration()).map(|_| None),
    }
}

/// All the items of a built-in container, if getting them runs no code.
pub fn plain_items(source: &Value) -> PyResult<Option<Vec<Value>>> {
    Ok(Some(if let Some(list) = source.exact::<List>() {
        list.to_vec()
    } else if let Some(tuple) = source.exact::<Tuple>() {
        tuple.items().to_vec()
    } else if let Some(text) = source.exact::<Str>() {
        (0..heap::reserve_items::<Value>(text.len() as u64)?).map(|index| text.char_at(index).into()).collect()
    } else if let Some(range) = source.exact::<Range>() {
        let length = heap::reserve_items::<Value>(ops::to_i64(&range.length)? as u64)?;
        let Some((start, step, _)) = range.small() else { return Ok(None) };
        (0..length).map(|index| (start + index as i64 * step).into()).collect()
    } else if let Some(dict) = source.exact::<Dict>() {
        dict.iter().map(|(key, _)| key).collect()
    } else if let Some(set) = source.exact::<Set>() {
        set.iter().collect()
    } else if let Some(view) = source.downcast::<View>() {
        view.to_vec()
    } else {
        return Ok(None);
    }))
}

pub type Test = Box<dyn FnMut(Value) -> PyResult<bool>>;

/// Hands each item to `test` until it says no. Gives whether it never did.
pub fn all(source: &Value, mut test: Test) -> Outcome {
    ops::iter(source).then(|iterator| {
        spawn(async move {
            while let Some(item) = item_or_end(advance(&iterator).settled().await)? {
                runtime::poll()?;
                if !test(item)? {
                    return ready(false);
                }
            }
            ready(true)
        })
    })
}

/// Hands each item to `step`, and gives `None`.
pub fn for_each(source: &Value, mut step: impl FnMut(Value) -> PyResult<()> + 'static) -> Outcome {
    until_end(source, Box::new(move |item| step(item).map(|()| true)))
}

fn until_end(source: &Value, step: Test) -> Outcome {
    all(source, step).then(drop)
}

/// As [`for_each`], for keeping every item. A source that says it is too long for memory is refused at once.
pub fn for_each_sized(source: &Value, mut keep: impl FnMut(Value) + 'static) -> Outcome {
    check_size(source)?;
    until_end(
        source,
        Box::new(move |item| {
            keep(item);
            Ok(true)
        }),
    )
}

fn check_size(source: &Value) -> PyResult<()> {
    if source.class().is_heap_type() && ops::is_iterable(source) {
        // A hint this large is taken to be wrong, as in CPython.
        let hint = ops::length_hint(source, 0)?;
        heap::reserve_items::<Value>(if hint == i64::MAX { 0 } else { hint as u64 })?;
    }
    Ok(())
}

/// Carries on with all the items.
pub fn collect(source: &Value, next: impl FnOnce(Vec<Value>) -> Outcome + 'static) -> Outcome {
    if let Some(items) = plain_items(source)? {
        return next(items);
    }
    let list = List::new(Vec::new());
    super::list::extend(&list, source).then(move |_| next(list.items.take()))
}
