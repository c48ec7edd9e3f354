//! `object`.

mod pickling;

pub use pickling::get_state;

use crate::object::attribute::{self, find_in_instance, required};
use crate::object::descriptor::GetSet;
use crate::object::{Attributes, Native};
use crate::prelude::*;
use crate::types::class::{layout, members_of};

/// A plain instance has nothing but its fields.
#[derive(Trace)]
pub struct Instance;

class! {
    Instance as Instance {
        name: "object",
        doc: "The base of every class.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS, pickling::METHODS],
    }
}

/// Checks an argument that names an attribute.
#[inline]
pub fn attribute_name(name: &Value) -> PyResult<&Obj<Str>> {
    name.downcast().ok_or_else(|| error!(TypeError, "attribute name must be string, not '{}'", name.class()))
}

/// An object's identity as a repr shows it.
pub struct Address<'a>(pub &'a Value);

impl std::fmt::Display for Address<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:#x}", heap::identity(self.0))
    }
}

fn inherits(class: &Class, slot: Slot) -> bool {
    class.shares_slot(Instance::class(), slot)
}

#[cold]
fn refuse_abstract(class: &Class) -> PyResult<()> {
    let names = List::new(ops::collect_now(&class.get_own(name!("__abstractmethods__")).unwrap_or_default())?);
    call_method(names.value(), name!("sort"), &[]).wait()?;
    let joined = call_method(&"', '".into(), name!("join"), &[names.to_value()]).wait()?.into_str();
    let plural = if names.len() > 1 { "s" } else { "" };
    bail!(
        TypeError,
        "Can't instantiate abstract class {class} without an implementation for abstract method{plural} '{joined}'"
    )
}

/// A class's attributes must change through `type`, which keeps the caches true.
fn set_attribute(object: &Value, name: &Value, value: Option<&Value>) -> Outcome {
    if object.is_a::<Type>() {
        let method = if value.is_some() { "__setattr__" } else { "__delattr__" };
        bail!(TypeError, "can't apply this {method} to {} object", object.class());
    }
    attribute::set_in_instance(object, attribute_name(name)?, value)
}

#[methods]
impl Instance {
    fn __new__(class: &Class, args: Args) -> PyResult<Ref<Instance>> {
        if !args.is_empty() {
            if !inherits(class, Slot::New) {
                bail!(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)");
            } else if inherits(class, Slot::Init) {
                bail!(TypeError, "{class}() takes no arguments");
            }
        }
        if class.has(class_flags::ABSTRACT) {
            refuse_abstract(class)?;
        }
        Instance.into_instance_of(class)
    }

    fn __init__(object: &Value, args: Args) -> PyResult<()> {
        let class = match object.class() {
            _ if args.is_empty() => return Ok(()),
            class if !inherits(class, Slot::Init) => Instance::class(),
            class if inherits(class, Slot::New) => class,
            _ => return Ok(()),
        };
        bail!(TypeError, "{class}.__init__() takes exactly one argument (the instance to initialize)")
    }

    fn __repr__(object: &Value) -> String {
        format!("<{} object at {}>", object.class().repr_name(), Address(object))
    }

    fn __str__(object: &Value) -> Outcome {
        ops::try_slot(Slot::Repr, &lend([object])).unwrap_or_else(|| ready(Instance::__repr__(object)))
    }

    /// Gives str(self). The format specification must be empty.
    fn __format__(object: &Value, format_spec: &Obj<Str>) -> Outcome {
        if !format_spec.is_empty() {
            bail!(TypeError, "unsupported format string passed to {}.__format__", object.class());
        }
        ops::str(object)
    }

    fn __hash__(object: &Value) -> i64 {
        ops::hash_identity(object)
    }

    fn __eq__(object: &Value, value: &Value) -> Value {
        if object.is(value) { Value::TRUE } else { Value::NOT_IMPLEMENTED }
    }

    fn __ne__(object: &Value, value: &Value) -> Outcome {
        let equal = ops::try_slot(Slot::Equal, &lend([object, value])).unwrap_or(ready(Value::NOT_IMPLEMENTED));
        equal.then(|equal| if equal.is_not_implemented() { Ok(equal) } else { Ok((!ops::is_true(&equal)?).into()) })
    }

    fn __lt__(_object: &Value, _value: &Value) -> Value {
        Value::NOT_IMPLEMENTED
    }

    fn __le__(_object: &Value, _value: &Value) -> Value {
        Value::NOT_IMPLEMENTED
    }

    fn __gt__(_object: &Value, _value: &Value) -> Value {
        Value::NOT_IMPLEMENTED
    }

    fn __ge__(_object: &Value, _value: &Value) -> Value {
        Value::NOT_IMPLEMENTED
    }

    fn __getattribute__(object: &Value, name: &Value) -> Outcome {
        let name = attribute_name(name)?;
        required(find_in_instance(object, name), object, name)
    }

    fn __setattr__(object: &Value, name: &Value, value: &Value) -> Outcome {
        set_attribute(object, name, Some(value))
    }

    fn __delattr__(object: &Value, name: &Value) -> Outcome {
        set_attribute(object, name, None)
    }

    /// Called when the class is subclassed. This one does nothing.
    #[classmethod]
    #[signature("")]
    fn __init_subclass__(class: &Class, args: Args) -> PyResult<()> {
        let name = class.qualified_name.borrow().clone();
        match args.no_keywords(&format!("{name}.__init_subclass__"))?.len() {
            0 => Ok(()),
            given => bail!(TypeError, "{name}.__init_subclass__() takes no arguments ({given} given)"),
        }
    }

    /// Lets an abstract class decide issubclass(). This one leaves it undecided.
    #[classmethod]
    fn __subclasshook__(_class: &Value, _subclass: &Value) -> Value {
        Value::NOT_IMPLEMENTED
    }

    /// The size in bytes that the object would have in 64-bit CPython.
    fn __sizeof__(object: &Value) -> i64 {
        layout::basic_size(object.class())
    }

    /// The names of the object's attributes and of its class's.
    fn __dir__(object: &Value) -> PyResult {
        let names = Dict::new();
        let plain = inherits(object.class(), Slot::GetAttribute)
            && object.class().lookup(name!("__dict__")).is_some_and(|descriptor| descriptor.is_a::<GetSet>());
        // Listing the names must not move the attributes into a dictionary.
        match object.header().filter(|_| plain).map(heap::Header::attributes) {
            Some(Attributes::Inline(pairs)) => pairs.iter().for_each(|(name, _)| names.set_str(name, Value::NONE)),
            _ => {
                let own = ops::find_attr(object, name!("__dict__"))?;
                for (name, _) in own.iter().filter_map(Value::downcast::<Dict>).flat_map(|own| own.iter()) {
                    names.set(&name, Value::NONE)?;
                }
            }
        }
        members_of(ops::find_attr(object, name!("__class__"))?.as_ref(), &names)
    }

    /// The object's class.
    #[getter]
    fn __class__(object: &Value) -> Value {
        object.class().into()
    }

    #[setter]
    fn set___class__(object: &Value, class: Option<&Value>) -> PyResult<()> {
        let Some(class) = class else { bail!(TypeError, "can't delete __class__ attribute") };
        let Some(new) = class.downcast::<Type>() else {
            bail!(TypeError, "__class__ must be set to a class, not '{}' object", class.class());
        };
        let old = object.class().to_ref();
        let is_mutable = |class: &Class| class.is_heap_type() || class.layout().kind == Kind::Module;
        if !is_mutable(&old) || !is_mutable(new) {
            bail!(TypeError, "__class__ assignment only supported for mutable types or ModuleType subclasses");
        }
        layout::check_alike(&old, new, "__class__")?;
        if !object.header().is_some_and(|header| header.set_class(new)) {
            bail!(TypeError, "__class__ assignment: '{new}' object layout differs from '{old}'");
        }
        if let Some(class) = object.downcast::<Type>() {
            class.invalidate();
        }
        Ok(())
    }
}

struct Extras;

#[methods(EXTRAS)]
impl Extras {
    /// dictionary for instance variables
    #[getter]
    fn __dict__(object: &Value) -> PyResult {
        if let Some(class) = object.downcast::<Type>() {
            return Ok(class.namespace_view());
        }
        let dict = object.header().and_then(heap::Header::dict);
        dict.map(Value::from).ok_or_else(|| error!(AttributeError, "This object has no __dict__"))
    }

    #[setter]
    fn set___dict__(object: &Value, dict: Option<&Value>) -> PyResult<()> {
        let header = object.header().filter(|header| !matches!(header.kind(), Kind::Type | Kind::Module));
        let Some(header) = header else { bail!(AttributeError, "readonly attribute") };
        match dict.map(|dict| dict.clone().into_ref()) {
            Some(Ok(dict)) => header.replace_dict(dict),
            Some(Err(other)) => bail!(TypeError, "__dict__ must be set to a dictionary, not a '{}'", other.class()),
            None if object.class().is_heap_type() => header.replace_dict(Dict::new()),
            None => bail!(TypeError, "cannot delete __dict__"),
        }
        Ok(())
    }

    /// list of weak references to the object
    #[getter]
    fn __weakref__(object: &Value) -> Option<Value> {
        heap::weak::pointers_to(object.header()?).iter().find_map(|pointer| pointer.owner())
    }
}

pub fn dict_descriptor(owner: &Class) -> Value {
    GetSet { getter: &EXTRAS[0], setter: Some(&EXTRAS[1]), owner: owner.to_ref() }.into_value()
}

pub fn weak_reference_descriptor(owner: &Class) -> Value {
    GetSet { getter: &EXTRAS[2], setter: None, owner: owner.to_ref() }.into_value()
}

/// Whether an attribute is one of `object`'s own methods, bound or not.
pub fn is_default_method(attribute: &Value) -> bool {
    attribute.downcast::<Native>().and_then(|native| native.owner).is_some_and(|owner| owner.is(Instance::class()))
}

/// The result of `==` for a class whose instances equal only those of their own payload.
pub fn equality<T: Payload>(other: &Value, test: impl FnOnce(&Obj<T>) -> PyResult<bool>) -> PyResult {
    other.downcast().map_or(Ok(Value::NOT_IMPLEMENTED), |other| test(other).map(Value::bool))
}
