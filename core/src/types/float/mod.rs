//! `float`. Floats are in the value itself; `Float` is the payload of instances of subclasses only.

use crate::prelude::*;

#[derive(Trace)]
pub struct Float(pub f64);

class! { Float { name: "float", flags: class_flags::SUBCLASSABLE | class_flags::MATCH_SELF } }

pub fn hash(_number: f64) -> i64 {
    todo!("data")
}

/// A subclass's number, or the result of `__float__` or `__index__`.
pub fn from_object(_value: &Value) -> PyResult<f64> {
    todo!("data")
}
