//! `object`.

use crate::prelude::*;

/// A plain instance has nothing but its fields.
#[derive(Trace)]
pub struct Instance;

class! { Instance as Instance { name: "object", flags: class_flags::SUBCLASSABLE } }

/// Checks an argument that names an attribute.
pub fn attribute_name(name: &Value) -> PyResult<&Obj<Str>> {
    name.downcast().ok_or_else(|| error!(TypeError, "attribute name must be string, not '{}'", name.class()))
}

pub fn dict_descriptor(_owner: &Class) -> Value {
    todo!("classes")
}
