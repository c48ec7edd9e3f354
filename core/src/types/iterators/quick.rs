//! Stepping the commonest iterators. Nothing here makes a call, so the VM's loop can inline it. Whatever is
//! unusual gives `None` and changes nothing, and is left to the iterator's `__next__`.

use super::{Enumerate, Lockstep};
use crate::prelude::*;
use crate::types::bytes::BytesIterator;
use crate::types::dict::{DictIterator, Part};
use crate::types::list::{ListIterator, ReverseIterator};
use crate::types::range::RangeIterator;
use crate::types::set::SetIterator;
use crate::types::str::StrIterator;
use crate::types::tuple::TupleIterator;
use crate::value::Lent;

/// What an iterator over a list, tuple or string would give next.
struct Upcoming<'a> {
    /// `None` at the end.
    item: Option<Lent<'a>>,
    position: &'a Cell<usize>,
}

impl Upcoming<'_> {
    #[inline(always)]
    fn of(iterator: &Value) -> Option<Upcoming<'_>> {
        // SAFETY, for each block: nothing is replaced or borrowed meanwhile.
        let (items, position) = if let Some(iterator) = iterator.exact::<ListIterator>() {
            (unsafe { &*iterator.list.peek().as_ref()?.items.as_ptr() }.as_slice(), &iterator.position)
        } else if let Some(iterator) = iterator.exact::<TupleIterator>() {
            (unsafe { iterator.tuple.peek() }.as_ref()?.items(), &iterator.position)
        } else {
            let StrIterator { text, position } = &**iterator.downcast::<StrIterator>()?;
            let item =
                if position.get() < text.len() { Some(text.known_char_at(position.get())?.as_value()) } else { None };
            return Some(Upcoming { item, position });
        };
        Some(Upcoming { item: items.get(position.get()).map(Lent::from), position })
    }

    #[inline(always)]
    fn take(self) -> Value {
        let Some(item) = self.item else { return Value::EXHAUSTED };
        self.position.set(self.position.get() + 1);
        item.clone()
    }
}

/// The next item. At the end it gives `Value::EXHAUSTED`, but the iterator has yet to hear of that.
#[inline(always)]
pub fn quick_next(iterator: &Value) -> Option<Value> {
    match iterator.kind()? {
        Kind::RangeIterator => match iterator.downcast::<RangeIterator>()?.__next__() {
            None => Some(Value::EXHAUSTED),
            item => item,
        },
        Kind::ListIterator | Kind::TupleIterator | Kind::StrIterator => Some(Upcoming::of(iterator)?.take()),
        Kind::SetIterator => iterator.downcast::<SetIterator>()?.quick_next(),
        Kind::BytesIterator => Some(iterator.downcast::<BytesIterator>()?.next_byte()?.into()),
        Kind::DictIterator => {
            let entries = iterator.downcast::<DictIterator>().filter(|entries| entries.part != Part::Items)?;
            let Some((key, value)) = entries.quick_entry()? else { return Some(Value::EXHAUSTED) };
            Some(if entries.part == Part::Keys { key } else { value }.clone())
        }
        Kind::ReverseIterator => {
            let ReverseIterator { list, remaining } = &**iterator.downcast::<ReverseIterator>()?;
            // SAFETY: nothing is replaced or borrowed meanwhile.
            let items = unsafe { &*list.peek().as_ref()?.items.as_ptr() };
            let Some(item) = items.get(remaining.get().wrapping_sub(1)) else { return Some(Value::EXHAUSTED) };
            remaining.set(remaining.get() - 1);
            Some(item.clone())
        }
        _ => None,
    }
}

/// For `for a, b in ...`, without the tuple between. At the end it gives `Some(None)`, and changes nothing.
#[inline(always)]
pub fn quick_pair(iterator: &Value) -> Option<Option<(Value, Value)>> {
    if let Some(enumerate) = iterator.exact::<Enumerate>() {
        // SAFETY: nothing is replaced meanwhile.
        let next_count =
            std::mem::ManuallyDrop::new(Value::small_int(unsafe { enumerate.count.peek() }.as_small_int()? + 1)?);
        let upcoming = Upcoming::of(&enumerate.iterator)?;
        if upcoming.item.is_none() {
            return is_private(&enumerate.iterator).then_some(None);
        }
        Some(Some((enumerate.count.replace(std::mem::ManuallyDrop::into_inner(next_count)), upcoming.take())))
    } else if let Some(zip) = iterator.exact::<Lockstep>() {
        let [left, right] = zip.zipped_pair().filter(|[left, right]| !left.is(right))?;
        let (first, second) = (Upcoming::of(left)?, Upcoming::of(right)?);
        match (first.item.is_some(), second.item.is_some()) {
            (true, true) => Some(Some((first.take(), second.take()))),
            (false, false) => (is_private(left) && is_private(right)).then_some(None),
            _ => None,
        }
    } else {
        let entries = iterator.downcast::<DictIterator>().filter(|entries| entries.part == Part::Items)?;
        let Some((key, value)) = entries.quick_entry()? else { return Some(None) };
        Some(Some((key.clone(), value.clone())))
    }
}

/// No one else could notice that it has not heard of its end.
#[inline(always)]
fn is_private(iterator: &Value) -> bool {
    iterator.header().is_some_and(|header| header.count() == 1)
}
