//! The descriptor protocol, and the payloads of the built-in descriptors that it knows by sight.
//! Their Python methods are in `types::descriptors`.

use super::{Native, NativeDef, Role};
use crate::prelude::*;
use crate::types::descriptors::{ClassMethod, Property, StaticMethod, missing_accessor};
use crate::types::method::BoundMethod;

/// A built-in class's `#[getter]`, with its `#[setter]` if it has one.
#[derive(Trace)]
pub struct GetSet {
    #[untraced]
    pub getter: &'static NativeDef,
    #[untraced]
    pub setter: Option<&'static NativeDef>,
    pub owner: Ref<Type>,
}

/// One of `__slots__`, or of a built-in class's members.
#[derive(Trace)]
pub struct Member {
    pub name: Ref<Str>,
    pub owner: Ref<Type>,
    pub index: u16,
    pub defaults_to_none: bool,
}

fn check_applies(name: &dyn std::fmt::Display, owner: &Class, instance: &Value) -> PyResult<()> {
    if !instance.is_instance_of(owner) {
        let class = instance.class();
        bail!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object");
    }
    Ok(())
}

/// CPython keeps these as plain fields, and so refuses assignment in other words.
const PLAIN_FIELDS: &str = "__args__ __base__ __builtins__ __closure__ __func__ __globals__ __objclass__ __origin__ \
    __self__ __wrapped__ co_argcount co_consts co_filename co_flags co_name fdel fget fset start step stop";

impl GetSet {
    pub fn get(&self, instance: &Value) -> Outcome {
        check_applies(&self.getter.name, &self.owner, instance)?;
        (self.getter.body)(Args::new(&lend([instance])))
    }

    pub fn set(&self, instance: &Value, value: Option<&Value>) -> Outcome {
        let (name, owner) = (self.getter.name, &self.owner);
        check_applies(&name, owner, instance)?;
        match (self.setter, value) {
            (None, _) if PLAIN_FIELDS.split(' ').any(|field| field == name) => {
                bail!(AttributeError, "readonly attribute")
            }
            (None, _) => bail!(AttributeError, "attribute '{name}' of '{owner}' objects is not writable"),
            (Some(setter), Some(value)) => (setter.body)(Args::new(&lend([instance, value]))),
            (Some(setter), None) if setter.takes_as_is(1) => (setter.body)(Args::new(&lend([instance]))),
            (Some(_), None) => bail!(TypeError, "cannot delete '{name}' attribute"),
        }
    }
}

impl Member {
    pub fn get(&self, instance: &Value) -> PyResult {
        check_applies(&self.name, &self.owner, instance)?;
        match instance.header().and_then(|header| header.slot(self.index.into())) {
            Some(value) => Ok(value),
            None if self.defaults_to_none => Ok(Value::NONE),
            None => Err(super::attribute::empty_slot(instance, &self.name)),
        }
    }

    pub fn set(&self, instance: &Value, value: Option<&Value>) -> PyResult<()> {
        check_applies(&self.name, &self.owner, instance)?;
        let old = instance.header().and_then(|header| header.set_slot(self.index.into(), value.cloned()));
        if old.is_none() && value.is_none() && !self.defaults_to_none {
            bail!(AttributeError, "{}", self.name);
        }
        Ok(())
    }
}

impl Property {
    pub fn get(&self, instance: &Value) -> Outcome {
        match self.getter.get().unless_none() {
            Some(getter) => call(&getter, &lend([instance])),
            None => Err(missing_accessor(self, instance, "getter")),
        }
    }

    pub fn set(&self, instance: &Value, value: Option<&Value>) -> Outcome {
        let (accessor, role) = if value.is_some() { (&self.setter, "setter") } else { (&self.deleter, "deleter") };
        match (accessor.get().unless_none(), value) {
            (Some(setter), Some(value)) => call(&setter, &lend([instance, value])),
            (Some(deleter), None) => call(&deleter, &lend([instance])),
            (None, _) => Err(missing_accessor(self, instance, role)),
        }
    }
}

/// Whether a class attribute takes precedence over an instance's own.
#[inline]
pub fn is_data(attribute: &Value) -> bool {
    attribute.header().is_some_and(|header| {
        header.kind() != Kind::Function && (header.class().has_slot(Slot::Set) || header.class().has_slot(Slot::Delete))
    })
}

/// Whether calling it with the instance in front is the same as binding it and calling the result.
#[inline]
pub fn is_plain_method(attribute: &Value) -> bool {
    attribute.kind() == Some(Kind::Function) || attribute.downcast::<Native>().is_some_and(|it| it.is_unbound_method())
}

/// Applies `__get__`, if the attribute has one. `instance` is `None` for access through the class.
pub fn get(attribute: &Value, instance: Option<&Value>, class: &Class) -> Outcome {
    let Some(header) = attribute.header() else { return ready(attribute) };
    match (header.kind(), instance) {
        (Kind::Function, Some(instance)) => return ready(BoundMethod::new(attribute.clone(), instance.clone())),
        (Kind::Function, None) => return ready(attribute),
        _ => {}
    }
    if let Some(native) = header.downcast::<Native>() {
        return match instance {
            _ if native.def.role == Role::ClassMethod && native.receiver.is_none() => {
                ready(native.bind(&class.as_value())?)
            }
            Some(instance) if native.is_unbound_method() => ready(native.bind(instance)?),
            _ => ready(attribute),
        };
    }
    let Some(getter) = header.class().slot(Slot::Get) else { return ready(attribute) };
    if let Some(instance) = instance {
        if let Some(property) = header.exact::<Property>() {
            return property.get(instance);
        } else if let Some(get_set) = header.exact::<GetSet>() {
            return get_set.get(instance);
        } else if let Some(member) = header.exact::<Member>() {
            return ready(member.get(instance)?);
        }
    }
    if let Some(method) = header.exact::<StaticMethod>() {
        return ready(method.function.get());
    } else if let Some(method) = header.exact::<ClassMethod>() {
        return ready(BoundMethod::new(method.function.get(), class.into()));
    }
    let _nesting = Nesting::enter("")?;
    call(&getter, &lend([attribute, instance.unwrap_or(&Value::NONE), &class.as_value()]))
}

/// Applies a data descriptor's `__set__`, or its `__delete__` if there is no value.
pub fn set(attribute: &Value, instance: &Value, value: Option<&Value>) -> Outcome {
    if let Some(property) = attribute.exact::<Property>() {
        return property.set(instance, value);
    }
    let slot = if value.is_some() { Slot::Set } else { Slot::Delete };
    match (attribute.class().slot(slot), value) {
        (Some(method), Some(value)) => ops::call_slot(&method, &lend([attribute, instance, value])),
        (Some(method), None) => ops::call_slot(&method, &lend([attribute, instance])),
        (None, _) => bail!(AttributeError, "{}", slot.name()),
    }
}
