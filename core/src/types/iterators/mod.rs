//! The iterators that are not tied to one container.

use crate::prelude::*;

/// Iterates by `__getitem__`.
pub struct SequenceIterator;

impl SequenceIterator {
    pub fn over(_sequence: Value) -> Value {
        todo!("data")
    }
}
