//! `range`.

use crate::prelude::*;

/// Iterates over a range whose items are all small ints.
#[derive(Trace)]
pub struct RangeIterator {
    pub next: Cell<i64>,
    pub step: i64,
    pub remaining: Cell<i64>,
}

class! { RangeIterator as RangeIterator { name: "range_iterator" } }
