//! `set` and `frozenset`, which share a payload.

mod algebra;
mod iterator;
mod methods;
mod table;

pub use algebra::update;
pub use iterator::SetIterator;
pub use table::Set;

use super::dict::hash_as;
use super::generic_alias::CLASS_GETITEM;
use crate::prelude::*;

const FLAGS: u32 = class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE | class_flags::MATCH_SELF;

class! {
    Set as Set {
        name: "set",
        doc: "A collection of distinct items, in no particular order.",
        flags: FLAGS | class_flags::UNHASHABLE,
        methods: &[methods::SHARED, methods::MUTATING, methods::OPERATORS, methods::COMPARISONS, CLASS_GETITEM],
    }
}

class! {
    pub fn frozenset for Set {
        name: "frozenset",
        doc: "A set that cannot change, and so can be hashed.",
        flags: FLAGS,
        methods: &[methods::SHARED, methods::FROZEN, methods::OPERATORS, methods::COMPARISONS, CLASS_GETITEM],
    }
}

#[inline]
fn hash_item(item: &Value) -> PyResult<i64> {
    hash_as("set element", item)
}

/// A set is looked up as the frozenset with the same items.
#[inline]
fn hash_to_look_up(item: &Value) -> PyResult<i64> {
    match item.downcast::<Set>() {
        Some(set) if set.class().shares_slot(Set::class(), Slot::Hash) => Ok(set.content_hash()),
        _ => hash_item(item),
    }
}

/// A frozenset of the items.
pub fn frozen(items: &[Value]) -> PyResult {
    let set = Set::default().into_instance_of(frozenset())?;
    items.iter().try_for_each(|item| set.add(item))?;
    Ok(set.into())
}

impl Set {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new() -> Ref<Set> {
        Set::default().into_object()
    }

    #[inline]
    pub fn add(&self, item: &Value) -> PyResult<()> {
        if self.add_plainly(item) { Ok(()) } else { self.add_hashed(item, hash_item(item)?) }
    }

    pub fn contains(&self, item: &Value) -> PyResult<bool> {
        self.contains_hashed(item, hash_to_look_up(item)?)
    }

    /// Tells whether it was there.
    pub fn discard(&self, item: &Value) -> PyResult<bool> {
        self.discard_hashed(item, hash_to_look_up(item)?)
    }

    /// The items in the order of iteration. Safe while the set changes.
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.entries().map(|(item, _)| item)
    }
}
