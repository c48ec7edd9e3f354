//! Module objects. A module's globals are its `__dict__`.

use crate::prelude::*;

#[derive(Trace)]
pub struct Module;

class! {
    Module as Module {
        name: "module",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
    }
}

pub fn missing_attribute(_module: &Obj<Module>, _name: &Obj<Str>) -> Raised {
    todo!("system")
}
