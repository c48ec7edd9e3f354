//! `property`, `classmethod`, `staticmethod` and the descriptors of built-in attributes.

use crate::object::descriptor::{GetSet, Member};
use crate::prelude::*;

/// An absent part is `None`.
#[derive(Default, Trace)]
pub struct Property {
    pub getter: Var,
    pub setter: Var,
    pub deleter: Var,
}

#[derive(Default, Trace)]
pub struct ClassMethod {
    pub function: Var,
}

#[derive(Default, Trace)]
pub struct StaticMethod {
    pub function: Var,
}

class! { Property { name: "property", flags: class_flags::SUBCLASSABLE } }
class! { ClassMethod { name: "classmethod", flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT } }
class! { StaticMethod { name: "staticmethod", flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT } }
class! { GetSet { name: "getset_descriptor" } }
class! { Member { name: "member_descriptor" } }

/// `role` is "getter", "setter" or "deleter".
pub fn missing_accessor(_property: &Property, _instance: &Value, _role: &str) -> Raised {
    todo!("classes")
}
