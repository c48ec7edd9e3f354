//! The parser calls `unicode_names2::character` for `\N{name}`. The real crate's table is over twice the size
//! of the parser, so this one forwards to a function that can load the table when it is first needed.

use std::cell::Cell;

pub type Lookup = fn(&str) -> Option<char>;

thread_local! {
    static LOOKUP: Cell<Option<Lookup>> = const { Cell::new(None) };
}

pub fn set_lookup(lookup: Option<Lookup>) {
    LOOKUP.set(lookup);
}

pub fn character(name: &str) -> Option<char> {
    LOOKUP.get()?(name)
}
