//! `types.GenericAlias`, as in `list[int]`.

use crate::prelude::*;

pub fn new(_origin: &Value, _arguments: &Value) -> PyResult {
    todo!("classes")
}

struct Subscriptable;

/// List this table among the methods of a built-in class to make it generic.
#[methods(CLASS_GETITEM)]
impl Subscriptable {
    /// Makes a generic alias such as list[int].
    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value) -> PyResult {
        new(class, arguments)
    }
}
