//! The iterators that are not tied to one container, and the loops that containers are filled by.

mod adapters;
mod indexing;
mod lockstep;
mod quick;

pub use adapters::{CallableIterator, Enumerate, Filter, exactly};
pub use indexing::{Reversed, SequenceIterator};
pub use lockstep::{Lockstep, map};
pub(crate) use quick::{quick_next, quick_pair};

pub use crate::ops::{item_or_end, next_raw as advance};

use super::dict::{Part, View};
use super::range::Range;
use super::sequence;
use super::set::Set;
use crate::prelude::*;

struct AnyIterator;

/// List this table among the methods of an iterator's class.
#[methods(SELF_ITERABLE)]
impl AnyIterator {
    fn __iter__(this: Value) -> Value {
        this
    }
}

/// All the items of a built-in container, if getting them runs no code.
pub fn plain_items(source: &Value) -> PyResult<Option<Vec<Value>>> {
    Ok(Some(if let Some(items) = ops::quick::items_of(source) {
        sequence::copied(items)
    } else if let Some(text) = source.exact::<Str>() {
        (0..heap::reserve_items::<Value>(text.len() as u64)?).map(|index| text.char_at(index).into()).collect()
    } else if let Some(range) = source.exact::<Range>() {
        let length = heap::reserve_items::<Value>(ops::to_i64(&range.length)? as u64)?;
        let Some((start, step, _)) = range.small() else { return Ok(None) };
        sequence::vec_from_fn(length, |index| (start + index as i64 * step).into())
    } else if let Some(dict) = source.exact::<Dict>() {
        dict.parts(Part::Keys)
    } else if let Some(set) = source.exact::<Set>() {
        let mut items = set.iter();
        sequence::vec_from_fn(set.len(), |_| items.next().unwrap_or_default())
    } else if let Some(tuple) =
        source.downcast::<Tuple>().filter(|it| it.class().shares_slot(Tuple::class(), Slot::Iter))
    {
        sequence::copied(tuple.items())
    } else if let Some(view) = source.downcast::<View>() {
        view.dict.parts(view.part)
    } else {
        return Ok(None);
    }))
}

pub type Test = Box<dyn FnMut(Value) -> PyResult<bool>>;

/// Hands each item to `test` until it says no. Gives whether it never did.
pub fn all(source: &Value, mut test: Test) -> Outcome {
    if let Some(list) = source.exact::<List>() {
        let mut items = (0..).map_while(|index| list.get(index));
        return ready(loop {
            runtime::poll()?;
            match items.next().map(&mut test).transpose()? {
                Some(true) => {}
                verdict => break verdict.is_none(),
            }
        });
    }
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
    all(source, Box::new(move |item| step(item).map(|()| true))).then(drop)
}

/// As [`for_each`]. `absorb` is asked first, as for `ops::next_refused`, and `step` gets what it refuses.
pub fn fill<T: 'static>(
    source: &Value,
    target: Ref<T>,
    absorb: impl Fn(&Obj<T>, &Value) -> bool + 'static,
    step: fn(&Obj<T>, &Value) -> PyResult<()>,
) -> Outcome {
    let source = source.clone();
    spawn(async move {
        let iterator = ops::iter(&source)?.await?;
        while let Some(item) = ops::next_refused(&iterator, |item| absorb(&target, item)).await? {
            step(&target, &item)?;
        }
        ready(())
    })
}

/// A source that says it is too long for memory is refused at once.
pub fn check_size(source: &Value) -> PyResult<()> {
    if source.class().is_heap_type() && ops::is_iterable(source) || source.is_a::<Reversed>() {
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
