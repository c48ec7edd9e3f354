//! The classes of `None`, `NotImplemented` and `Ellipsis`.

use crate::prelude::*;

/// The objects are unboxed, so nothing has this payload.
#[derive(Trace)]
pub struct Singleton;

class! { Singleton { name: "NoneType" } }
class! { fn not_implemented_class for Singleton { name: "NotImplementedType" } }
class! { fn ellipsis_class for Singleton { name: "ellipsis" } }

pub fn class_of(value: &Value) -> &'static Class {
    if value.is_not_implemented() {
        not_implemented_class()
    } else if value.is(&Value::ELLIPSIS) {
        ellipsis_class()
    } else {
        Singleton::class()
    }
}
