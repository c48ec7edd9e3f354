//! Bound methods.

use super::descriptors::reduce_to_attribute;
use super::instance::{attribute_name, equality};
use crate::object::descriptor;
use crate::prelude::*;

#[derive(Trace)]
pub struct BoundMethod {
    pub function: Value,
    pub receiver: Value,
}

class! {
    BoundMethod as BoundMethod {
        name: "method",
        doc: "A function together with the object that it gets as its first argument.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

impl BoundMethod {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(function: Value, receiver: Value) -> Ref<BoundMethod> {
        BoundMethod { function, receiver }.into_object()
    }
}

#[methods]
impl Obj<BoundMethod> {
    fn __new__(_class: &Value, function: Value, instance: Value) -> PyResult<Ref<BoundMethod>> {
        if !ops::is_callable(&function) {
            bail!(TypeError, "first argument must be callable");
        } else if instance.is_none() {
            bail!(TypeError, "instance must not be None");
        }
        Ok(BoundMethod::new(function, instance))
    }

    fn __call__(&self, args: Args) -> Outcome {
        call_with(&self.as_value(), args)
    }

    fn __get__(&self, _instance: &Value, _owner: Option<&Value>) -> Value {
        self.into()
    }

    /// What the method lacks comes from its function.
    fn __getattribute__(&self, name: &Value) -> Outcome {
        let name = attribute_name(name)?;
        match self.class().lookup(name) {
            Some(attribute) => descriptor::get(&attribute, Some(&self.as_value()), self.class()),
            None => ops::get_attr(&self.function, name),
        }
    }

    fn __repr__(&self) -> Outcome {
        let name = match ops::find_attr(&self.function, name!("__qualname__"))? {
            None => ops::find_attr(&self.function, name!("__name__"))?,
            found => found,
        };
        let name = name.and_then(|name| name.into_ref().ok()).unwrap_or_else(|| Str::new("?"));
        ops::repr(&self.receiver).then(move |receiver| format!("<bound method {name} of {}>", receiver.into_str()))
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        equality::<BoundMethod>(value, |it| {
            Ok(ops::equal(&self.function, &it.function)? && self.receiver.is(&it.receiver))
        })
    }

    fn __hash__(&self) -> PyResult<i64> {
        Ok(ops::hash_identity(&self.receiver) ^ ops::hash(&self.function)?)
    }

    /// Tells pickle where to find the method.
    fn __reduce__(&self) -> PyResult<Ref<Tuple>> {
        reduce_to_attribute(&self.receiver, ops::get_attr(&self.function, name!("__name__")).wait()?)
    }

    /// The function that the method calls.
    #[getter]
    fn __func__(&self) -> Value {
        self.function.clone()
    }

    /// The object that the method is bound to.
    #[getter]
    fn __self__(&self) -> Value {
        self.receiver.clone()
    }

    #[getter]
    fn __doc__(&self) -> Outcome {
        ops::get_attr(&self.function, name!("__doc__"))
    }
}
