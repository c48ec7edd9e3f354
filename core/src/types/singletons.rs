//! The classes of `None`, `NotImplemented` and `Ellipsis`.

use crate::prelude::*;

/// The objects are unboxed, so nothing has this payload.
#[derive(Trace)]
pub struct Singleton;

class! { Singleton { name: "NoneType", doc: "The class of None.", methods: &[SHARED, NONE] } }
class! {
    fn not_implemented_class for Singleton {
        name: "NotImplementedType",
        doc: "The class of NotImplemented.",
        methods: &[SHARED, NAMED, NOT_IMPLEMENTED],
    }
}
class! { fn ellipsis_class for Singleton { name: "ellipsis", doc: "The class of Ellipsis.", methods: &[SHARED, NAMED] } }

pub fn class_of(value: &Value) -> &'static Class {
    if value.is_not_implemented() {
        not_implemented_class()
    } else if value.is(&Value::ELLIPSIS) {
        ellipsis_class()
    } else {
        Singleton::class()
    }
}

#[methods(SHARED)]
impl Singleton {
    fn __new__(class: &Class, args: Args) -> PyResult {
        if !args.is_empty() {
            let name = if class.is(ellipsis_class()) { "EllipsisType".into() } else { class.name() };
            bail!(TypeError, "{name} takes no arguments");
        }
        Ok([Value::NOT_IMPLEMENTED, Value::ELLIPSIS].into_iter().find(|it| it.class().is(class)).unwrap_or_default())
    }

    fn __repr__(value: &Value) -> &'static str {
        match value {
            _ if value.is_none() => "None",
            _ if value.is_not_implemented() => "NotImplemented",
            _ => "Ellipsis",
        }
    }
}

#[methods(NAMED)]
impl Singleton {
    /// The name by which pickle finds it.
    fn __reduce__(value: &Value) -> &'static str {
        Singleton::__repr__(value)
    }
}

#[methods(NONE)]
impl Singleton {
    fn __bool__(_none: &Value) -> bool {
        false
    }

    fn __hash__(_none: &Value) -> i64 {
        0xfca8_6420
    }
}

#[methods(NOT_IMPLEMENTED)]
impl Singleton {
    #[name("__bool__")]
    fn refuse_truth(_value: &Value) -> PyResult<bool> {
        bail!(TypeError, "NotImplemented should not be used in a boolean context")
    }
}
