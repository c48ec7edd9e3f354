//! `set` and `frozenset`, which share a payload.

use crate::prelude::*;

#[derive(Default, Trace)]
pub struct Set;

class! { Set as Set { name: "set" } }
class! { pub fn frozenset for Set { name: "frozenset" } }

impl Set {
    pub fn add(&self, _item: &Value) -> PyResult<()> {
        todo!("data")
    }

    pub fn contains(&self, _item: &Value) -> PyResult<bool> {
        todo!("data")
    }

    pub fn len(&self) -> usize {
        todo!("data")
    }

    /// The items in the order of iteration. Safe while the set changes.
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        std::iter::from_fn(|| todo!("data"))
    }
}
pub fn update(_set: &Obj<Set>, _source: &Value) -> Outcome {
    todo!("data")
}
pub fn frozen(_items: &[Value]) -> PyResult {
    todo!("data")
}
impl Set {
    pub fn new() -> Ref<Set> {
        todo!("data")
    }
}
