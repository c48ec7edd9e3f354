//! Bound methods.

use crate::prelude::*;

#[derive(Trace)]
pub struct BoundMethod {
    pub function: Value,
    pub receiver: Value,
}

class! { BoundMethod as BoundMethod { name: "method", flags: class_flags::WEAK_REFERABLE } }

impl BoundMethod {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(function: Value, receiver: Value) -> Ref<BoundMethod> {
        BoundMethod { function, receiver }.into_object()
    }
}
