//! `dict`.

mod table;

pub use table::{Dict, Found};

use crate::prelude::*;

class! {
    Dict as Dict {
        name: "dict",
        flags: class_flags::SUBCLASSABLE | class_flags::UNHASHABLE | class_flags::MAPPING | class_flags::MATCH_SELF,
    }
}

/// Reports an unhashable key as 3.14 does: "cannot use 'list' as a dict key (unhashable type: 'list')".
#[inline]
pub fn hash_as(role: &'static str, key: &Value) -> PyResult<i64> {
    ops::hash(key).map_err(|raised| explain_unhashable(raised, role, key))
}

#[cold]
fn explain_unhashable(raised: Raised, role: &str, key: &Value) -> Raised {
    let exception = raised.take();
    if !exception.class().is(exc::TypeError()) {
        return crate::object::reraise(exception);
    }
    match ops::str_now(exception.value()) {
        Ok(reason) => error!(TypeError, "cannot use '{}' as a {role} ({reason})", key.class()),
        Err(raised) => raised,
    }
}
pub fn merge(_target: &Obj<Dict>, _source: &Value, _on_repeat: Option<&dyn Fn(&Value) -> Raised>) -> PyResult<()> {
    todo!("data")
}
pub fn update(_target: &Obj<Dict>, _source: &Value) -> Outcome {
    todo!("data")
}
