//! `str`. What it shares with `bytes` is in `types::text`.

mod builder;
mod iterator;
mod methods;
pub mod quote;
mod storage;
pub(crate) mod translate;
pub mod unicode;

pub use builder::StrBuilder;
pub use iterator::StrIterator;
pub use storage::{Str, Unit, Units, hash_bytes};

use crate::prelude::*;
use crate::types::text;

class! {
    Str as Str {
        name: "str",
        doc: "Text: an immutable sequence of Unicode characters.",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::MATCH_SELF,
        methods: &[
            methods::METHODS,
            text::SEQUENCE_METHODS,
            text::SEARCH_METHODS,
            text::SPLIT_METHODS,
            text::EDIT_METHODS,
            text::CASE_METHODS,
            text::PAD_METHODS,
        ],
    }
}
