//! The classes of functions and methods that are written in Rust.

use super::descriptors::{get_arguments, reduce_to_attribute};
use super::instance::{Address, equality};
use crate::object::{Native, Role};
use crate::prelude::*;

class! {
    Native as Native {
        name: "builtin_function_or_method",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[SHARED, BOUND, FUNCTION],
    }
}
class! { pub fn method_descriptor for Native { name: "method_descriptor", methods: &[SHARED, UNBOUND, OWNED] } }
class! {
    pub fn class_method_descriptor for Native { name: "classmethod_descriptor", methods: &[SHARED, UNBOUND, OWNED] }
}
class! { pub fn wrapper_descriptor for Native { name: "wrapper_descriptor", methods: &[SHARED, UNBOUND, OWNED] } }
class! { pub fn method_wrapper for Native { name: "method-wrapper", methods: &[SHARED, BOUND, OWNED] } }

impl Obj<Native> {
    /// What a method is bound to or was found in.
    fn holder(&self) -> Option<Value> {
        self.receiver.clone().or_else(|| self.owner.map(Value::from))
    }
}

#[methods(SHARED)]
impl Obj<Native> {
    fn __call__(&self, args: Args) -> Outcome {
        self.call(args)
    }

    fn __repr__(&self) -> String {
        let (name, class) = (self.def.name, self.class());
        let Some(holder) = self.holder() else { return format!("<built-in function {name}>") };
        if class.is(Native::class()) {
            format!("<built-in method {name} of {} object at {}>", holder.class(), Address(&holder))
        } else if class.is(method_wrapper()) {
            format!("<method-wrapper '{name}' of {} object at {}>", holder.class(), Address(&holder))
        } else {
            let kind = if class.is(wrapper_descriptor()) { "slot wrapper" } else { "method" };
            format!("<{kind} '{name}' of '{}' objects>", self.owner.unwrap_or(class))
        }
    }

    /// Tells pickle where to find it.
    fn __reduce__(&self) -> PyResult {
        match self.holder() {
            Some(holder) => reduce_to_attribute(&holder, self.__name__()).map(Value::from),
            None => Ok(self.__name__()),
        }
    }

    #[getter]
    fn __name__(&self) -> Value {
        self.def.name.into()
    }

    #[getter]
    fn __qualname__(&self) -> Value {
        let receiver = self.receiver.as_ref().filter(|_| self.is_exact());
        match receiver.map(|it| it.downcast().unwrap_or(it.class())).or(self.owner) {
            Some(class) => format!("{}.{}", class.qualified_name.borrow(), self.def.name).into(),
            None => self.__name__(),
        }
    }

    #[getter]
    fn __doc__(&self) -> Value {
        match self.def.doc() {
            "" if Slot::is_wrapped(self.def.name) => format!("The special method {}.", self.def.name).into(),
            doc => Some(doc).filter(|doc| !doc.is_empty()).into(),
        }
    }

    #[getter]
    fn __text_signature__(&self) -> String {
        let receiver = match self.def.role {
            Role::Function if self.owner.is_some() => return format!("({})", self.def.signature()),
            Role::New => return "($type, *args, **kwargs)".into(),
            Role::Function => "$module",
            Role::ClassMethod => "$type",
            _ => "$self",
        };
        match self.def.signature() {
            "" => format!("({receiver}, /)"),
            rest if rest.split(", ").any(|part| part == "/") => format!("({receiver}, {rest})"),
            rest => format!("({receiver}, /, {rest})"),
        }
    }
}

#[methods(BOUND)]
impl Obj<Native> {
    fn __eq__(&self, value: &Value) -> PyResult {
        let holder = |native: &Obj<Native>| native.holder().map(|holder| holder.bits());
        equality::<Native>(value, |other| {
            Ok(std::ptr::eq(self.def, other.def) && self.class().is(other.class()) && holder(self) == holder(other))
        })
    }

    fn __hash__(&self) -> i64 {
        ops::hash_identity(&self.holder().into()) ^ Str::intern(self.def.name).hash()
    }

    #[getter]
    fn __self__(&self) -> Outcome {
        match &self.module {
            Some(module) => crate::import::import_module(&module.to_str()),
            None => ready(self.holder().filter(|_| self.def.role != Role::Function)),
        }
    }
}

#[methods(FUNCTION)]
impl Obj<Native> {
    #[getter]
    fn __module__(&self) -> Option<Ref<Str>> {
        self.module.clone()
    }
}

#[methods(OWNED)]
impl Obj<Native> {
    #[getter]
    fn __objclass__(&self) -> Value {
        self.owner.into()
    }
}

#[methods(UNBOUND)]
impl Obj<Native> {
    fn __get__(&self, instance: &Value, owner: Option<&Value>) -> PyResult {
        match get_arguments(instance, owner)? {
            (_, owner) if self.def.role == Role::ClassMethod => self.bind(&owner),
            (Some(instance), _) => self.bind(instance),
            (None, _) => Ok(self.into()),
        }
    }
}
