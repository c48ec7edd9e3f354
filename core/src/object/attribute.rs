//! Reading and writing attributes. The `find_in_*` functions give `Value::EMPTY` for a missing attribute,
//! which spares `hasattr` and `__getattr__` an exception.

use super::{Native, descriptor};
use crate::prelude::*;
use crate::types::exception::attribute_error;
use crate::types::instance::Instance;
use crate::types::module::{self, Module};
use crate::why::{self, Place};

/// Whose `__getattribute__` or `__setattr__` a class uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Instance,
    Class,
    Module,
    Custom,
}

#[inline(always)]
pub fn style(class: &Class, slot: Slot) -> Style {
    if class.shares_slot(Instance::class(), slot) { Style::Instance } else { rarer_style(class, slot) }
}

fn rarer_style(class: &Class, slot: Slot) -> Style {
    let method = class.slot(slot);
    match method.as_ref().and_then(Value::downcast::<Native>).and_then(|native| native.owner) {
        Some(owner) if owner.is(Instance::class()) => Style::Instance,
        Some(owner) if owner.is(Type::class()) && class.layout().kind == Kind::Type => Style::Class,
        Some(owner) if owner.is(Module::class()) && class.layout().kind == Kind::Module => Style::Module,
        _ => Style::Custom,
    }
}

/// `object.__getattribute__`: a data descriptor, then the instance's own attribute, then the class's.
pub fn find_in_instance(instance: &Value, name: &Obj<Str>) -> Outcome {
    let class = instance.class();
    let inherited = class.lookup(name);
    let (is_data, is_asked) = (inherited.as_ref().is_some_and(is_readable_data), why::is_asked(instance));
    if is_asked {
        why::note(Place::DataDescriptor, &class.name(), is_data);
    }
    if !is_data && let Some(header) = instance.header() {
        let own = match header.downcast::<Type>() {
            Some(class) => class.get_own(name),
            None => header.own_attribute(name),
        };
        if is_asked && header.takes_attributes() {
            why::note(Place::Instance, &class.name(), own.is_some());
        }
        if let Some(own) = own {
            return ready(own);
        }
    }
    if is_asked {
        why::note_classes(class, name);
    }
    match inherited {
        Some(attribute) => descriptor::get(&attribute, Some(instance), class),
        None => ready(Value::EMPTY),
    }
}

pub(crate) fn is_readable_data(attribute: &Value) -> bool {
    descriptor::is_data(attribute) && attribute.class().has_slot(Slot::Get)
}

/// `type.__getattribute__`: as for an instance, but the class's bases count as its own.
pub fn find_in_class(class: &Class, name: &Obj<Str>) -> Outcome {
    let metaclass = class.class();
    let inherited = metaclass.lookup(name);
    let (is_data, is_asked) = (inherited.as_ref().is_some_and(is_readable_data), why::is_asked(&class.as_value()));
    if is_asked {
        why::note(Place::DataDescriptor, &metaclass.name(), is_data);
    }
    if !is_data {
        if is_asked {
            why::note_classes(class, name);
        }
        if let Some(attribute) = class.lookup(name) {
            return descriptor::get(&attribute, None, class);
        }
    }
    if is_asked {
        why::note_classes(metaclass, name);
    }
    match inherited {
        Some(attribute) => descriptor::get(&attribute, Some(&class.as_value()), metaclass),
        None => ready(Value::EMPTY),
    }
}

/// `ModuleType.__getattribute__`: as for an instance, then the module's own `__getattr__`.
pub fn find_in_module(module: &Value, name: &Obj<Str>) -> Outcome {
    let outcome = find_in_instance(module, name);
    match module.header().and_then(|header| header.own_attribute(name!("__getattr__"))) {
        Some(hook) if !is_found(&outcome) => {
            let (name, is_asked) = (name.to_value(), why::is_asked(module));
            or_else(outcome, move || {
                if is_asked {
                    why::note(Place::Method, "__getattr__", true);
                }
                call(&hook, &[name])
            })
        }
        _ => outcome,
    }
}

fn is_found(outcome: &Outcome) -> bool {
    matches!(outcome, Ok(flow) if flow.peek().is_some_and(|value| !value.is_empty_marker()))
}

/// Runs `fallback` if the attribute turns out to be missing.
fn or_else(outcome: Outcome, fallback: impl FnOnce() -> Outcome + 'static) -> Outcome {
    outcome.after(|result| match result {
        Ok(value) if !value.is_empty_marker() => ready(value),
        Ok(_) => fallback(),
        Err(raised) => raised.catch(exc::AttributeError()).map(drop).and_then(|()| fallback()),
    })
}

fn call_hook(slot: Slot, hook: &Value, args: &[Value]) -> Outcome {
    if why::is_asked(&args[0]) {
        why::note_method(args[0].class(), slot);
    }
    ops::call_slot(hook, args)
}

/// The attribute, if it is an ordinary instance's own, and its class has none of that name.
#[inline(always)]
fn plain_attribute(object: &Value, name: &Obj<Str>) -> Option<Value> {
    let instance = object.header().filter(|it| it.kind() == Kind::Instance && !why::is_asked(object))?;
    let class = instance.class();
    let is_plain = class.shares_slot(Instance::class(), Slot::GetAttribute) && class.lookup_place(name).is_none();
    if is_plain { instance.own_attribute(name) } else { None }
}

fn search(object: &Value, name: &Obj<Str>) -> Outcome {
    if let Some(value) = plain_attribute(object, name) {
        return ready(value);
    }
    let class = object.class().to_ref();
    let outcome = match (style(&class, Slot::GetAttribute), object.downcast()) {
        (Style::Class, Some(class)) => find_in_class(class, name),
        (Style::Instance, _) => find_in_instance(object, name),
        (Style::Module, _) => find_in_module(object, name),
        _ => match class.slot(Slot::GetAttribute) {
            Some(method) => call_hook(Slot::GetAttribute, &method, &lend([object, &name.as_value()])),
            None => find_in_instance(object, name),
        },
    };
    match class.slot(Slot::GetAttr) {
        Some(hook) if !is_found(&outcome) => {
            let args = [object.clone(), name.into()];
            or_else(outcome, move || call_hook(Slot::GetAttr, &hook, &args))
        }
        _ => outcome,
    }
}

/// Turns the `Value::EMPTY` of a `find_in_*` function into an `AttributeError`.
pub fn required(outcome: Outcome, object: &Value, name: &Obj<Str>) -> Outcome {
    match outcome? {
        flow if flow.peek().is_some_and(Value::is_empty_marker) => Err(missing(object, name)),
        flow => Ok(flow),
    }
}

/// `object.name`.
pub fn get_attr(object: &Value, name: &Obj<Str>) -> Outcome {
    required(search(object, name), object, name)
}

/// `getattr(object, name, default)`.
pub fn get_attr_or(object: &Value, name: &Obj<Str>, default: Value) -> Outcome {
    or_else(search(object, name), || ready(default))
}

/// The attribute, or `None` if it is missing. Python code that this needs runs in a re-entered loop.
pub fn find_attr(object: &Value, name: &Obj<Str>) -> PyResult<Option<Value>> {
    let outcome = search(object, name);
    let found = if is_found(&outcome) { outcome } else { or_else(outcome, || ready(Value::EMPTY)) }.wait()?;
    Ok((!found.is_empty_marker()).then_some(found))
}

/// The attribute as a method, if it can be called with the object in front without being bound first.
pub fn find_method(object: &Value, name: &Obj<Str>) -> Option<Value> {
    let class = object.class();
    let method = class.lookup(name).filter(descriptor::is_plain_method)?;
    let shadowed = || object.header().is_some_and(|header| header.own_attribute(name).is_some());
    (style(class, Slot::GetAttribute) == Style::Instance && !shadowed()).then_some(method)
}

#[cold]
pub fn missing(object: &Value, name: &Obj<Str>) -> Raised {
    if why::is_asked(object) && !object.class().has_slot(Slot::GetAttr) {
        why::note_method(object.class(), Slot::GetAttr);
    }
    if let Some(module) = object.downcast::<Module>() {
        return module::missing_attribute(module, name);
    }
    let message = match object.downcast::<Type>() {
        Some(class) => format!("type object '{class}' has no attribute '{name}'"),
        None => format!("'{}' object has no attribute '{name}'", object.class()),
    };
    attribute_error(message, object, name)
}

/// For one of `__slots__` that holds nothing. Here CPython names the class in full.
#[cold]
pub(super) fn empty_slot(object: &Value, name: &Obj<Str>) -> Raised {
    attribute_error(format!("'{}' object has no attribute '{name}'", object.class().full_name()), object, name)
}

/// `object.name = value`, or `del object.name` if there is no value.
pub fn set_attr(object: &Value, name: &Obj<Str>, value: Option<&Value>) -> Outcome {
    let slot = if value.is_some() { Slot::SetAttr } else { Slot::DelAttr };
    let class = object.class();
    match (style(class, slot), object.downcast(), class.slot(slot), value) {
        (Style::Class, Some(class), ..) => set_in_class(class, name, value),
        (Style::Custom, _, Some(method), Some(value)) => {
            ops::call_slot(&method, &lend([object, &name.as_value(), value]))
        }
        (Style::Custom, _, Some(method), None) => ops::call_slot(&method, &lend([object, &name.as_value()])),
        _ => set_in_instance(object, name, value),
    }
}

/// `object.__setattr__` and `object.__delattr__`.
pub fn set_in_instance(instance: &Value, name: &Obj<Str>, value: Option<&Value>) -> Outcome {
    let class = instance.class();
    let inherited = class.lookup(name);
    if let Some(attribute) = inherited.as_ref().filter(|attribute| descriptor::is_data(attribute)) {
        return descriptor::set(attribute, instance, value);
    }
    let Some(header) = instance.header().filter(|header| header.takes_attributes()) else {
        let message = if inherited.is_some() {
            format!("'{class}' object attribute '{name}' is read-only")
        } else if style(class, Slot::SetAttr) == Style::Instance {
            format!("'{class}' object has no attribute '{name}' and no __dict__ for setting new attributes")
        } else {
            format!("'{class}' object has no attribute '{name}'")
        };
        return Err(attribute_error(message, instance, name));
    };
    let done = match value {
        Some(value) => header.set_own_attribute(&name.interned(), value.clone()),
        None => header.remove_own_attribute(name).is_some(),
    };
    if done {
        ready(())
    } else {
        Err(attribute_error(format!("'{class}' object has no attribute '{name}'"), instance, name))
    }
}

/// `type.__setattr__` and `type.__delattr__`.
pub fn set_in_class(class: &Class, name: &Obj<Str>, value: Option<&Value>) -> Outcome {
    if !class.is_heap_type() || class.has(class_flags::SEALED) {
        bail!(TypeError, "cannot set '{name}' attribute of immutable type '{class}'");
    }
    match (class.class().lookup(name).filter(descriptor::is_data), value) {
        (Some(attribute), _) => descriptor::set(&attribute, &class.as_value(), value),
        (None, Some(value)) => {
            class.set_own(name, value.clone());
            ready(())
        }
        (None, None) => class.remove_own(name).map_or_else(|| Err(missing(&class.as_value(), name)), |_| ready(())),
    }
}
