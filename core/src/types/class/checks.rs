//! `isinstance` and `issubclass`.

use crate::object::attribute::{Style, style};
use crate::object::descriptor::GetSet;
use crate::prelude::*;
use crate::types::union::Union;

/// Anything with a tuple of `__bases__` may stand in for a class.
fn claimed_bases(class: &Value) -> PyResult<Option<Ref<Tuple>>> {
    Ok(ops::find_attr(class, name!("__bases__"))?.and_then(|bases| bases.into_ref().ok()))
}

fn require_class(class: &Value, complaint: &str) -> PyResult<()> {
    claimed_bases(class)?.map(drop).ok_or_else(|| error!(TypeError, "{complaint}"))
}

fn claims_to_derive(class: &Value, ancestor: &Value) -> PyResult<bool> {
    let _nesting = Nesting::enter(" in __issubclass__")?;
    if class.is(ancestor) {
        return Ok(true);
    }
    for base in claimed_bases(class)?.iter().flat_map(|bases| bases.items()) {
        if claims_to_derive(base, ancestor)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `__class__` is sure to give the true class of the instances.
fn is_honest(class: &Class) -> bool {
    let is_honest = class.honest_version.get() == class.version.get()
        || style(class, Slot::GetAttribute) != Style::Custom
            && (!class.is_heap_type() || class.lookup(name!("__class__")).is_some_and(|it| it.is_a::<GetSet>()));
    if is_honest {
        class.honest_version.set(class.version.get());
    }
    is_honest
}

/// `isinstance` for an object of class `actual`, if no hook has a say.
#[inline(always)]
pub fn is_instance_at_a_glance(actual: &Class, class: &Value) -> Option<bool> {
    if let Some(class) = class.exact::<Type>() {
        let is_derived = actual.has_in_mro(class);
        (is_derived || actual.honest_version.get() == actual.version.get()).then_some(is_derived)
    } else {
        actual.as_value().is(class).then_some(true)
    }
}

/// `type.__instancecheck__`.
pub fn plain_is_instance(value: &Value, class: &Value) -> PyResult<bool> {
    let real_class = class.downcast::<Type>();
    match real_class {
        Some(class) if value.is_instance_of(class) => return Ok(true),
        Some(_) if is_honest(value.class()) => return Ok(false),
        Some(_) => {}
        None => require_class(class, "isinstance() arg 2 must be a type, a tuple of types, or a union")?,
    }
    match (ops::find_attr(value, name!("__class__"))?, real_class) {
        (Some(claimed), Some(class)) => Ok(claimed.downcast::<Type>().is_some_and(|it| it.is_subclass_of(class))),
        (Some(claimed), None) => claims_to_derive(&claimed, class),
        (None, _) => Ok(false),
    }
}

/// `type.__subclasscheck__`.
pub fn plain_is_subclass(class: &Value, ancestor: &Value) -> PyResult<bool> {
    if let (Some(class), Some(ancestor)) = (class.downcast::<Type>(), ancestor.downcast()) {
        return Ok(class.is_subclass_of(ancestor));
    }
    require_class(class, "issubclass() arg 1 must be a class")?;
    require_class(ancestor, "issubclass() arg 2 must be a class, a tuple of classes, or a union")?;
    claims_to_derive(class, ancestor)
}

type Check = fn(&Value, &Value) -> Outcome;

fn check_each(check: Check, subject: &Value, classes: &Obj<Tuple>, first: usize) -> Outcome {
    for (index, class) in classes.items().iter().enumerate().skip(first) {
        match check(subject, class)?.into_ready() {
            Ok(found) if found.as_bool() == Some(false) => {}
            Ok(found) => return ready(found),
            Err(pending) => {
                let (subject, classes) = (subject.clone(), classes.to_ref());
                return Ok(pending).then(move |found| match found.as_bool() {
                    Some(false) => check_each(check, &subject, &classes, index + 1),
                    _ => ready(found),
                });
            }
        }
    }
    ready(false)
}

/// Handles tuples, unions and a metaclass's hook. `None` if none of them applies.
fn delegate(check: Check, hook: &Obj<Str>, subject: &Value, classes: &Value) -> PyResult<Option<Flow>> {
    let _nesting = Nesting::enter(" in __instancecheck__ or __subclasscheck__")?;
    match classes.downcast::<Tuple>().or_else(|| Some(&classes.downcast::<Union>()?.members)) {
        Some(classes) => check_each(check, subject, classes, 0).map(Some),
        None => ops::try_special(hook, &lend([classes, subject])).map(|it| it.then(|it| ops::truth(&it))).transpose(),
    }
}

/// The built-in `isinstance`.
pub fn is_instance(value: &Value, classes: &Value) -> Outcome {
    if let Some(truth) = is_instance_at_a_glance(value.class(), classes) {
        return ready(truth);
    } else if classes.exact::<Type>().is_none()
        && let Some(flow) = delegate(is_instance, name!("__instancecheck__"), value, classes)?
    {
        return Ok(flow);
    }
    ready(plain_is_instance(value, classes)?)
}

/// The built-in `issubclass`.
pub fn is_subclass(class: &Value, classes: &Value) -> Outcome {
    if classes.exact::<Type>().is_none()
        && let Some(flow) = delegate(is_subclass, name!("__subclasscheck__"), class, classes)?
    {
        return Ok(flow);
    }
    ready(plain_is_subclass(class, classes)?)
}
