//! The built-in functions that look into objects.

use crate::prelude::*;
use crate::types::instance::attribute_name;
use crate::types::{class, frame};

fn sorted(names: Outcome) -> Outcome {
    names.then(|names| {
        let names = List::new(ops::collect_now(&names)?);
        call_method(names.value(), name!("sort"), &[]).then(|_| names)
    })
}

/// `dir(object)`.
pub fn names_in(object: &Value) -> Outcome {
    let names = ops::try_special(name!("__dir__"), &lend([object]));
    sorted(names.unwrap_or_else(|| bail!(TypeError, "object does not provide __dir__")))
}

fn locals() -> PyResult {
    let Some(running) = crate::vm::current_frame() else { bail!(SystemError, "frame does not exist") };
    frame::locals(running)
}

struct Objects;

#[functions]
impl Objects {
    /// Whether the object can be called.
    fn callable(obj: &Value) -> bool {
        ops::is_callable(obj)
    }

    /// Deletes the attribute with this name.
    fn delattr(obj: &Value, name: &Value) -> Outcome {
        ops::set_attr(obj, attribute_name(name)?, None).then(drop)
    }

    /// The sorted names of an object's attributes, or of the local variables.
    fn dir(object: Option<&Value>) -> Outcome {
        object.map_or_else(|| sorted(call_method(&locals()?, name!("keys"), &[])), names_in)
    }

    /// Reads the attribute with this name. If it is missing, gives the default if there is one.
    fn getattr(object: &Value, name: &Value, default: Option<Value>) -> Outcome {
        match default {
            Some(default) => ops::get_attr_or(object, attribute_name(name)?, default),
            None => ops::get_attr(object, attribute_name(name)?),
        }
    }

    /// Whether the object has an attribute with this name.
    fn hasattr(obj: &Value, name: &Value) -> Outcome {
        ops::get_attr_or(obj, attribute_name(name)?, Value::EMPTY).then(|found| !found.is_empty_marker())
    }

    /// The number that dictionaries and sets file the object under. Equal objects have equal hashes.
    fn hash(obj: &Value) -> Outcome {
        if obj.is_heap() && !obj.is_a::<Str>() { ops::hash_flow(obj) } else { ready(ops::hash(obj)?) }
    }

    /// A number that no other object has while this one lives.
    fn id(obj: &Value) -> u64 {
        heap::identity(obj)
    }

    /// Whether the object is an instance of the class, or of one of several classes.
    fn isinstance(obj: &Value, class_or_tuple: &Value) -> Outcome {
        class::is_instance(obj, class_or_tuple)
    }

    /// Whether the first class derives from the second, or from one of several classes.
    fn issubclass(cls: &Value, class_or_tuple: &Value) -> Outcome {
        class::is_subclass(cls, class_or_tuple)
    }

    /// Sets the attribute with this name.
    fn setattr(obj: &Value, name: &Value, value: &Value) -> Outcome {
        ops::set_attr(obj, attribute_name(name)?, Some(value)).then(drop)
    }

    /// An object's __dict__, or the local variables.
    fn vars(object: Option<&Value>) -> PyResult {
        let Some(object) = object else { return locals() };
        let attributes = ops::find_attr(object, name!("__dict__"))?;
        attributes.ok_or_else(|| error!(TypeError, "vars() argument must have __dict__ attribute"))
    }
}
