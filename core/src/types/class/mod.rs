//! `type`.

use crate::prelude::*;

class! { Type as Type { name: "type", flags: class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE } }

/// The built-in `isinstance`.
pub fn is_instance(_value: &Value, _classes: &Value) -> Outcome {
    todo!("classes")
}

/// The built-in `issubclass`.
pub fn is_subclass(_class: &Value, _classes: &Value) -> Outcome {
    todo!("classes")
}
