//! The Python face of functions. The payload is in `vm::function`.

use vivarium_compiler::code::flags;

use super::cell::ClosureCell;
use super::descriptors::get_arguments;
use super::instance::Address;
use super::method::BoundMethod;
use crate::prelude::*;
pub use crate::vm::Function;
use crate::vm::{Code, call_function};

class! {
    Function as Function {
        name: "function",
        doc: "A function that was written in Python: code, with the globals and the closure that it runs in.",
        flags: class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

/// Checks an assignment to `__annotate__`. The result is `None` for Python's `None`.
pub fn check_annotate(value: Option<&Value>) -> PyResult<Option<Value>> {
    match value {
        None => bail!(TypeError, "__annotate__ cannot be deleted"),
        Some(value) if value.is_none() || ops::is_callable(value) => Ok(value.clone().unless_none()),
        Some(_) => bail!(TypeError, "__annotate__ must be callable or None"),
    }
}

/// The dictionary that an `__annotate__` function gives, or an empty one if it is not callable.
pub fn evaluate_annotations(annotate: &Value) -> Outcome {
    if !ops::is_callable(annotate) {
        return ready(Dict::new());
    }
    call(annotate, &[Value::int32(1)]).then(|annotations| {
        if !annotations.is_a::<Dict>() {
            bail!(TypeError, "__annotate__ returned non-dict of type '{}'", annotations.class());
        }
        Ok(annotations)
    })
}

/// An argument or attribute that is a `T`, or else is `None` or absent.
fn optional<T: Payload>(value: Option<&Value>, complaint: &str) -> PyResult<Option<Ref<T>>> {
    value.filter(|value| !value.is_none()).map(|value| required(Some(value), complaint)).transpose()
}

fn required<T: Payload>(value: Option<&Value>, complaint: &str) -> PyResult<Ref<T>> {
    value.and_then(Value::downcast).map(Obj::to_ref).ok_or_else(|| error!(TypeError, "{complaint}"))
}

#[methods]
impl Obj<Function> {
    #[signature("code, globals, name=None, argdefs=None, closure=None, kwdefaults=None")]
    fn __new__(
        _class: &Value,
        code: Ref<Code>,
        globals: Ref<Dict>,
        name: Option<&Value>,
        defaults: Option<&Value>,
        closure: Option<&Value>,
        keyword_defaults: Option<&Value>,
    ) -> PyResult<Ref<Function>> {
        let name = optional(name, "arg 3 (name) must be None or string")?;
        let defaults = optional(defaults, "arg 4 (defaults) must be None or tuple")?;
        let (closure, needed) =
            (optional::<Tuple>(closure, "arg 5 (closure) must be None or tuple")?, code.free_count());
        if closure.is_none() && needed != 0 {
            bail!(TypeError, "arg 5 (closure) must be tuple");
        }
        let keyword_defaults = optional(keyword_defaults, "arg 6 (kwdefaults) must be None or dict")?;
        let cells = closure.as_ref().map_or(&[][..], |closure| closure.items());
        if cells.len() != needed {
            bail!(ValueError, "{} requires closure of length {needed}, not {}", code.unit.name, cells.len());
        } else if let Some(other) = cells.iter().find(|cell| !cell.is_a::<ClosureCell>()) {
            bail!(TypeError, "arg 5 (closure) expected cell, found {}", other.class());
        }
        let function = Function::new(code, globals, closure);
        function.name.set(name);
        function.defaults.set(defaults);
        function.keyword_defaults.set(keyword_defaults);
        Ok(function)
    }

    fn __call__(&self, args: Args) -> Outcome {
        call_function(self, args)
    }

    fn __get__(&self, instance: &Value, owner: Option<&Value>) -> PyResult {
        let instance = get_arguments(instance, owner)?.0;
        Ok(instance.map_or(self.into(), |instance| BoundMethod::new(self.into(), instance.clone()).into()))
    }

    fn __repr__(&self) -> String {
        format!("<function {} at {}>", self.qualified_name(), Address(&self.as_value()))
    }

    #[getter]
    fn __closure__(&self) -> Option<Ref<Tuple>> {
        self.closure.clone()
    }

    #[getter]
    fn __globals__(&self) -> Ref<Dict> {
        self.globals.clone()
    }

    #[getter]
    fn __builtins__(&self) -> Ref<Dict> {
        self.builtins.clone()
    }

    #[getter]
    fn __code__(&self) -> Ref<Code> {
        self.code()
    }

    #[setter]
    fn set___code__(&self, value: Option<&Value>) -> PyResult<()> {
        let code = required::<Code>(value, "__code__ must be set to a code object")?;
        let (needed, found) = (self.closure.as_ref().map_or(0, |closure| closure.len()), code.free_count());
        if needed != found {
            bail!(ValueError, "{}() requires a code object with {needed} free vars, not {found}", self.name());
        }
        if (code.unit.flags ^ self.code().unit.flags) & super::code::RESUMABLE != 0 {
            let message = "Assigning a code object of non-matching type is deprecated \
                           (e.g., from a generator to a plain function)";
            crate::warnings::warn(exc::DeprecationWarning(), message, 1)?;
        }
        self.doc.set(Some(self.__doc__()));
        self.set_code(code);
        Ok(())
    }

    #[getter]
    fn __defaults__(&self) -> Option<Ref<Tuple>> {
        self.defaults.get()
    }

    #[setter]
    fn set___defaults__(&self, value: Option<&Value>) -> PyResult<()> {
        optional(value, "__defaults__ must be set to a tuple object").map(|defaults| self.defaults.set(defaults))
    }

    #[getter]
    fn __kwdefaults__(&self) -> Option<Ref<Dict>> {
        self.keyword_defaults.get()
    }

    #[setter]
    fn set___kwdefaults__(&self, value: Option<&Value>) -> PyResult<()> {
        optional(value, "__kwdefaults__ must be set to a dict object").map(|it| self.keyword_defaults.set(it))
    }

    #[getter]
    fn __name__(&self) -> Ref<Str> {
        self.name()
    }

    #[setter]
    fn set___name__(&self, value: Option<&Value>) -> PyResult<()> {
        required(value, "__name__ must be set to a string object").map(|name| self.name.set(Some(name)))
    }

    #[getter]
    fn __qualname__(&self) -> Ref<Str> {
        let name = self.qualified_name();
        self.qualified_name.set(Some(name.clone()));
        name
    }

    #[setter]
    fn set___qualname__(&self, value: Option<&Value>) -> PyResult<()> {
        required(value, "__qualname__ must be set to a string object").map(|name| self.qualified_name.set(Some(name)))
    }

    #[getter]
    fn __doc__(&self) -> Value {
        let code = self.code();
        self.doc.get().or_else(|| code.has(flags::HAS_DOCSTRING).then(|| code.constants().first().cloned())?).into()
    }

    #[setter]
    fn set___doc__(&self, value: Option<Value>) {
        self.doc.set(Some(value.into()));
    }

    #[getter]
    fn __module__(&self) -> Value {
        self.module.get()
    }

    #[setter]
    fn set___module__(&self, value: Option<Value>) {
        self.module.set(value.into());
    }

    #[getter]
    fn __annotate__(&self) -> Option<Value> {
        self.annotate.get()
    }

    #[setter]
    fn set___annotate__(&self, value: Option<&Value>) -> PyResult<()> {
        let annotate = check_annotate(value)?;
        if annotate.is_some() {
            self.annotations.set(None);
        }
        self.annotate.set(annotate);
        Ok(())
    }

    #[getter]
    fn __annotations__(&self) -> Outcome {
        if let Some(annotations) = self.annotations.get() {
            return ready(annotations);
        }
        let function = self.to_ref();
        evaluate_annotations(&self.annotate.get().into()).then(move |annotations| {
            function.annotations.set(Some(annotations.clone()));
            annotations
        })
    }

    #[setter]
    fn set___annotations__(&self, value: Option<&Value>) -> PyResult<()> {
        self.annotations.set(optional::<Dict>(value, "__annotations__ must be set to a dict object")?.map(Value::from));
        self.annotate.set(None);
        Ok(())
    }

    #[getter]
    fn __type_params__(&self) -> Value {
        self.type_params.get().unwrap_or_else(|| Tuple::empty().into())
    }

    #[setter]
    fn set___type_params__(&self, value: Option<&Value>) -> PyResult<()> {
        self.type_params.set(Some(required::<Tuple>(value, "__type_params__ must be set to a tuple")?.into()));
        Ok(())
    }
}
