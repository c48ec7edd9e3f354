//! `bytes`.

use crate::prelude::*;

#[derive(Trace)]
pub struct Bytes {
    pub data: Box<[u8]>,
}

class! {
    Bytes as Bytes {
        name: "bytes",
        flags: class_flags::SUBCLASSABLE | class_flags::CONCATENATES | class_flags::MATCH_SELF,
    }
}

impl Bytes {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(data: Vec<u8>) -> Ref<Bytes> {
        Bytes { data: data.into() }.into_object()
    }
}
