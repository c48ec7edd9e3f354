//! `types.SimpleNamespace`.

use crate::prelude::*;

#[derive(Trace)]
pub struct Namespace;

class! { Namespace { name: "SimpleNamespace", module: "types", flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT } }

pub fn new(attributes: &[(&str, Value)]) -> Value {
    let namespace = Namespace.into_object();
    for (name, value) in attributes {
        namespace.header().set_own_attribute(Str::intern(name), value.clone());
    }
    namespace.into()
}
