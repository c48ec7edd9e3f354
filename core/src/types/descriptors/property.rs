//! `property`.

use super::{get_arguments, is_abstract};
use crate::prelude::*;

/// An absent part is `None`.
#[derive(Default, Trace)]
pub struct Property {
    pub getter: Var,
    pub setter: Var,
    pub deleter: Var,
    doc: Var,
    /// A copy with another getter then takes that one's docstring.
    doc_is_getters: Cell<bool>,
    name: Var<Option<Value>>,
}

class! {
    Property {
        name: "property",
        doc: "An attribute that calls functions when it is read, set or deleted.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS],
    }
}

/// `role` is "getter", "setter" or "deleter".
#[cold]
pub fn missing_accessor(property: &Property, instance: &Value, role: &str) -> Raised {
    let name = match property.name().and_then(|name| name.as_ref().map(ops::repr_now).transpose()) {
        Ok(name) => name.map_or(String::new(), |name| format!(" {name}")),
        Err(raised) => return raised,
    };
    let class = instance.class().qualified_name.borrow().clone();
    error!(AttributeError, "property{name} of '{class}' object has no {role}")
}

impl Property {
    fn name(&self) -> PyResult<Option<Value>> {
        self.name.get().map_or_else(|| ops::find_attr(&self.getter.get(), name!("__name__")), |name| Ok(Some(name)))
    }
}

impl Obj<Property> {
    fn copy_with(&self, part: usize, function: &Value) -> Outcome {
        let mut parts = [&self.getter, &self.setter, &self.deleter, &self.doc].map(Var::get);
        if !function.is_none() {
            parts[part] = function.clone();
        }
        if self.doc_is_getters.get() && !parts[0].is_none() {
            parts[3] = Value::NONE;
        }
        let name = self.name.get();
        call(&self.class().as_value(), &parts).then(move |copy| {
            if let Some(copy) = copy.downcast::<Property>() {
                copy.name.set(name);
            }
            copy
        })
    }
}

#[methods]
impl Obj<Property> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Property>> {
        Property::default().into_instance_of(class)
    }

    #[signature("fget=None, fset=None, fdel=None, doc=None")]
    fn __init__(&self, get: Option<Value>, set: Option<Value>, delete: Option<Value>, doc: Option<Value>) -> Outcome {
        let inherited = match &get {
            Some(getter) if doc.is_none() => ops::find_attr(getter, name!("__doc__"))?.and_then(Value::unless_none),
            _ => None,
        };
        self.getter.set(get.into());
        self.setter.set(set.into());
        self.deleter.set(delete.into());
        self.name.set(None);
        self.doc_is_getters.set(inherited.is_some());
        let doc = doc.or(inherited).into();
        if self.is_exact() {
            self.doc.set(doc);
            return ready(());
        }
        // The subclass's own `__doc__` hides this class's, so it goes in the instance if it can.
        match ops::set_attr(&self.as_value(), name!("__doc__"), Some(&doc)).wait() {
            Err(raised) if self.doc_is_getters.get() => return Err(raised),
            Err(raised) => drop(raised.catch(exc::AttributeError())?),
            Ok(_) => {}
        }
        ready(())
    }

    fn __get__(&self, instance: &Value, owner: Option<&Value>) -> Outcome {
        get_arguments(instance, owner)?.0.map_or_else(|| ready(self), |instance| self.get(instance))
    }

    fn __set__(&self, instance: &Value, value: &Value) -> Outcome {
        self.set(instance, Some(value)).then(drop)
    }

    fn __delete__(&self, instance: &Value) -> Outcome {
        self.set(instance, None).then(drop)
    }

    /// A copy of the property with another getter.
    #[name("getter")]
    fn with_getter(&self, function: &Value) -> Outcome {
        self.copy_with(0, function)
    }

    /// A copy of the property with another setter.
    #[name("setter")]
    fn with_setter(&self, function: &Value) -> Outcome {
        self.copy_with(1, function)
    }

    /// A copy of the property with another deleter.
    #[name("deleter")]
    fn with_deleter(&self, function: &Value) -> Outcome {
        self.copy_with(2, function)
    }

    /// Tells the property its name.
    fn __set_name__(&self, arguments: &[Value]) -> PyResult<()> {
        let [_, name] = arguments else {
            bail!(TypeError, "__set_name__() takes 2 positional arguments but {} were given", arguments.len());
        };
        self.name.set(Some(name.clone()));
        Ok(())
    }

    #[getter]
    fn fget(&self) -> Value {
        self.getter.get()
    }

    #[getter]
    fn fset(&self) -> Value {
        self.setter.get()
    }

    #[getter]
    fn fdel(&self) -> Value {
        self.deleter.get()
    }

    #[getter]
    fn __doc__(&self) -> Value {
        self.doc.get()
    }

    #[setter]
    fn set___doc__(&self, doc: Option<Value>) {
        self.doc.set(doc.into());
    }

    #[getter]
    fn __name__(&self) -> PyResult {
        self.name()?.ok_or_else(|| error!(AttributeError, "'property' object has no attribute '__name__'"))
    }

    #[setter]
    fn set___name__(&self, name: Option<Value>) {
        self.name.set(name);
    }

    #[getter]
    fn __isabstractmethod__(&self) -> PyResult<bool> {
        Ok(is_abstract(&self.getter.get())? || is_abstract(&self.setter.get())? || is_abstract(&self.deleter.get())?)
    }
}
