//! `id()`. Addresses differ between lowerings, so an object gets a number when it is first asked for one.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Header, flags};
use crate::value::Value;

/// Identities look like the addresses that CPython prints.
const FIRST: u64 = 0x7f00_0000_1000;
const SPACING: u64 = 16;

#[derive(Default)]
struct Identities {
    /// By the value's bits.
    numbers: FxHashMap<u64, u64>,
    issued: u64,
}

state!(fn identities() -> RefCell<Identities> = RefCell::default());

/// Two values have the same identity exactly when one `is` the other.
pub fn identity(value: &Value) -> u64 {
    let Some(header) = value.header() else { return value.bits() };
    let Identities { numbers, issued } = &mut *identities().borrow_mut();
    if let Some(&number) = numbers.get(&value.bits()) {
        return number;
    }
    header.set_flag(flags::HAS_IDENTITY, true);
    *issued += 1;
    numbers.insert(value.bits(), FIRST + *issued * SPACING);
    FIRST + *issued * SPACING
}

pub(super) fn forget(header: &Header) {
    identities().borrow_mut().numbers.remove(&header.as_value().bits());
}
