//! `tuple`.

mod storage;

pub use storage::Tuple;

use crate::prelude::*;

class! {
    Tuple as Tuple {
        name: "tuple",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::SEQUENCE | class_flags::MATCH_SELF,
    }
}

#[derive(Trace)]
pub struct TupleIterator {
    /// `None` once exhausted.
    pub tuple: Var<Option<Ref<Tuple>>>,
    pub position: Cell<usize>,
}

class! { TupleIterator as TupleIterator { name: "tuple_iterator" } }
