//! `classmethod` and `staticmethod`.

use super::{get_arguments, is_abstract};
use crate::object::attribute::missing;
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::method::BoundMethod;

#[derive(Default, Trace)]
pub struct ClassMethod {
    pub function: Var,
}

#[derive(Default, Trace)]
pub struct StaticMethod {
    pub function: Var,
}

class! {
    ClassMethod {
        name: "classmethod",
        doc: "Makes a function a method that gets the class, not the instance, as its first argument.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT,
        methods: &[CLASS_METHOD, SHARED, CLASS_GETITEM],
    }
}

class! {
    StaticMethod {
        name: "staticmethod",
        doc: "Makes a function a method that gets no implicit first argument.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT,
        methods: &[STATIC_METHOD, SHARED, CLASS_GETITEM],
    }
}

#[methods(CLASS_METHOD)]
impl Obj<ClassMethod> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<ClassMethod>> {
        ClassMethod::default().into_instance_of(class)
    }

    fn __get__(&self, instance: &Value, owner: Option<&Value>) -> PyResult<Ref<BoundMethod>> {
        Ok(BoundMethod::new(self.function.get(), get_arguments(instance, owner)?.1))
    }
}

#[methods(STATIC_METHOD)]
impl Obj<StaticMethod> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<StaticMethod>> {
        StaticMethod::default().into_instance_of(class)
    }

    fn __get__(&self, instance: &Value, owner: Option<&Value>) -> PyResult {
        get_arguments(instance, owner).map(|_| self.function.get())
    }

    fn __call__(&self, args: Args) -> Outcome {
        call_with(&self.function.get(), args)
    }
}

fn wrapped(wrapper: &Value) -> Value {
    match wrapper.downcast::<ClassMethod>() {
        Some(method) => method.function.get(),
        None => wrapper.downcast::<StaticMethod>().map(|method| method.function.get()).into(),
    }
}

/// An attribute that is copied from the function only when it is first read, because that may evaluate it.
fn deferred(wrapper: &Value, name: &Obj<Str>) -> PyResult {
    if let Some(own) = wrapper.header().and_then(|header| header.own_attribute(name)) {
        return Ok(own);
    }
    let value = ops::get_attr(&wrapped(wrapper), name).wait()?;
    assign(wrapper, name, Some(&value)).map(|()| value)
}

fn assign(wrapper: &Value, name: &Obj<Str>, value: Option<&Value>) -> PyResult<()> {
    let done = wrapper.header().is_some_and(|header| match value {
        Some(value) => header.set_own_attribute(name, value.clone()),
        None => header.remove_own_attribute(name).is_some(),
    });
    if done { Ok(()) } else { Err(missing(wrapper, name)) }
}

struct Wrapper;

#[methods(SHARED)]
impl Wrapper {
    fn __init__(wrapper: &Value, function: &Value) -> PyResult<()> {
        let place = wrapper.downcast::<ClassMethod>().map(|method| &method.function);
        if let Some(place) = place.or_else(|| Some(&wrapper.downcast::<StaticMethod>()?.function)) {
            place.set(function.clone());
        }
        for name in ["__module__", "__name__", "__qualname__", "__doc__"].map(Str::intern) {
            if let Some(value) = ops::find_attr(function, name)? {
                ops::set_attr(wrapper, name, Some(&value)).wait()?;
            }
        }
        Ok(())
    }

    fn __repr__(wrapper: &Value) -> PyResult<String> {
        let kind = if wrapper.is_a::<ClassMethod>() { "class" } else { "static" };
        Ok(format!("<{kind}method({})>", ops::repr_now(&wrapped(wrapper))?))
    }

    #[getter]
    fn __func__(wrapper: &Value) -> Value {
        wrapped(wrapper)
    }

    #[getter]
    fn __wrapped__(wrapper: &Value) -> Value {
        wrapped(wrapper)
    }

    #[getter]
    fn __isabstractmethod__(wrapper: &Value) -> PyResult<bool> {
        is_abstract(&wrapped(wrapper))
    }

    #[getter]
    fn __annotations__(wrapper: &Value) -> PyResult {
        deferred(wrapper, name!("__annotations__"))
    }

    #[setter]
    fn set___annotations__(wrapper: &Value, value: Option<&Value>) -> PyResult<()> {
        assign(wrapper, name!("__annotations__"), value)
    }

    #[getter]
    fn __annotate__(wrapper: &Value) -> PyResult {
        deferred(wrapper, name!("__annotate__"))
    }

    #[setter]
    fn set___annotate__(wrapper: &Value, value: Option<&Value>) -> PyResult<()> {
        assign(wrapper, name!("__annotate__"), value)
    }
}
