//! `bytes` and `bytearray`. What they share with `str` is in `types::text`.

mod array;
mod convert;
pub mod hex;
mod iterator;
mod methods;
mod storage;

pub use convert::{from_object, from_special_method, to_byte};
pub use iterator::BytesIterator;
pub use storage::{ByteArray, Bytes};

use crate::prelude::*;
use crate::types::text;

macro_rules! with_shared_methods {
    ($own:path) => {
        &[
            $own,
            methods::SHARED_METHODS,
            text::SEQUENCE_METHODS,
            text::SEARCH_METHODS,
            text::SPLIT_METHODS,
            text::EDIT_METHODS,
            text::CASE_METHODS,
            text::PAD_METHODS,
        ]
    };
}

class! {
    Bytes as Bytes {
        name: "bytes",
        doc: "An immutable sequence of integers from 0 to 255.",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::MATCH_SELF,
        methods: with_shared_methods!(methods::METHODS),
    }
}

class! {
    ByteArray as ByteArray {
        name: "bytearray",
        doc: "A mutable sequence of integers from 0 to 255.",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::UNHASHABLE | class_flags::MATCH_SELF,
        methods: with_shared_methods!(array::METHODS),
    }
}
