//! `bytes` and `bytearray`.

mod storage;

pub use storage::{ByteArray, Bytes};

use crate::prelude::*;

class! {
    Bytes as Bytes {
        name: "bytes",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::MATCH_SELF,
    }
}

class! {
    ByteArray as ByteArray {
        name: "bytearray",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::UNHASHABLE | class_flags::MATCH_SELF,
    }
}
