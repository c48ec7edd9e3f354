//! `str`.

mod builder;
mod storage;

pub use builder::StrBuilder;
pub use storage::{Str, Unit, Units, hash_bytes};

use crate::prelude::*;

class! { Str as Str { name: "str", flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::MATCH_SELF } }

#[derive(Trace)]
pub struct StrIterator {
    pub text: Ref<Str>,
    pub position: Cell<usize>,
}

class! { StrIterator as StrIterator { name: "str_iterator" } }
