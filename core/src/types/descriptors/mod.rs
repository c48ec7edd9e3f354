//! `property`, `classmethod`, `staticmethod` and the descriptors of built-in attributes.

mod fields;
mod property;
mod wrappers;

pub use property::{Property, missing_accessor};
pub use wrappers::{ClassMethod, StaticMethod};

use crate::prelude::*;

/// Makes sense of the arguments of `__get__`: the instance, if there is one, and the owner.
pub fn get_arguments<'a>(instance: &'a Value, owner: Option<&'a Value>) -> PyResult<(Option<&'a Value>, Value)> {
    match owner.filter(|owner| !owner.is_none()) {
        Some(owner) => Ok((Some(instance).filter(|instance| !instance.is_none()), owner.clone())),
        None if instance.is_none() => bail!(TypeError, "__get__(None, None) is invalid"),
        None => Ok((Some(instance), instance.class().into())),
    }
}

/// Whether `abstractmethod` has marked the object.
pub fn is_abstract(value: &Value) -> PyResult<bool> {
    ops::find_attr(value, name!("__isabstractmethod__"))?.map_or(Ok(false), |mark| ops::is_true(&mark))
}

/// What `__reduce__` gives for something that is found as an attribute of its owner.
pub fn reduce_to_attribute(owner: &Value, name: Value) -> PyResult<Ref<Tuple>> {
    Ok(Tuple::pair(crate::import::attribute("builtins", "getattr").wait()?, Tuple::pair(owner, name)))
}
