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
        self.receiver.clone().filter(|_| self.module.is_none()).or_else(|| self.owner.map(Value::from))
    }
}

/// `help()` shows these for the methods of a program's own classes, so they are worded as programs print them.
fn describe_special(name: &str) -> String {
    let bare = name.trim_matches('_');
    let comparison = ["lt", "le", "eq", "ne", "gt", "ge"].iter().position(|&other| other == bare);
    match (bare, comparison) {
        (_, Some(index)) => format!("Return self{}value.", CompareOp::ALL[index].symbol()),
        ("init", _) => "Initialize self.  See help(type(self)) for accurate signature.".into(),
        ("call", _) => "Call self as a function.".into(),
        ("getitem", _) => "Return self[key].".into(),
        ("repr" | "str" | "hash" | "len", _) => format!("Return {bare}(self)."),
        ("iter" | "next", _) => format!("Implement {bare}(self)."),
        _ => format!("The special method {name}."),
    }
}

#[methods(SHARED)]
impl Obj<Native> {
    fn __call__(&self, args: Args) -> Outcome {
        self.call(args)
    }

    fn __repr__(&self) -> String {
        let (name, class) = (self.__name__(), self.class());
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
            Some(holder) => reduce_to_attribute(&holder, self.__name__().into()).map(Value::from),
            None => Ok(self.__name__().into()),
        }
    }

    #[getter]
    pub fn __name__(&self) -> Ref<Str> {
        self.stand_in().map_or_else(|| Str::new(self.def.name), |function| function.name())
    }

    #[getter]
    fn __qualname__(&self) -> Value {
        let receiver = self.receiver.as_ref().filter(|_| self.is_exact() && self.module.is_none());
        match receiver.map(|it| it.downcast().unwrap_or(it.class())).or(self.owner) {
            Some(class) => format!("{}.{}", class.qualified_name.borrow(), self.def.name).into(),
            None => self.__name__().into(),
        }
    }

    #[getter]
    fn __doc__(&self) -> Outcome {
        match (self.stand_in(), self.def.doc()) {
            (Some(function), _) => ops::get_attr(&function.as_value(), name!("__doc__")),
            (_, "") if Slot::is_wrapped(self.def.name) => ready(describe_special(self.def.name)),
            (_, doc) => ready(Some(doc).filter(|doc| !doc.is_empty())),
        }
    }

    #[getter]
    fn __text_signature__(&self) -> PyResult<String> {
        if let Some(function) = self.stand_in() {
            return crate::import::stand_ins::text_signature(function);
        }
        let receiver = match self.def.role {
            Role::Function if self.owner.is_some() => return Ok(format!("({})", self.def.signature())),
            Role::New => return Ok("($type, *args, **kwargs)".into()),
            Role::Function => "$module",
            Role::ClassMethod => "$type",
            _ => "$self",
        };
        Ok(match self.def.signature() {
            "" => format!("({receiver}, /)"),
            rest if rest.split(", ").any(|part| part == "/") => format!("({receiver}, {rest})"),
            rest => format!("({receiver}, /, {rest})"),
        })
    }
}

#[methods(BOUND)]
impl Obj<Native> {
    fn __eq__(&self, value: &Value) -> PyResult {
        let holder = |native: &Obj<Native>| native.holder().or_else(|| native.receiver.clone()).map(|it| it.bits());
        equality::<Native>(value, |other| {
            Ok(std::ptr::eq(self.def, other.def) && self.class().is(other.class()) && holder(self) == holder(other))
        })
    }

    fn __hash__(&self) -> i64 {
        ops::hash_identity(&self.holder().into()) ^ self.__name__().hash()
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
