//! Exceptions. All classes share one payload; what a class adds, such as `errno`, is in its members.

pub mod exc;

use crate::prelude::*;
use crate::types::traceback::Traceback;

#[derive(Trace)]
pub struct Exception {
    pub args: Var<Ref<Tuple>>,
    pub traceback: Var<Option<Ref<Traceback>>>,
    pub cause: Var<Option<Ref<Exception>>>,
    pub context: Var<Option<Ref<Exception>>>,
    pub suppress_context: Cell<bool>,
}

class! { Exception as Exception { name: "BaseException", flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT } }

impl Exception {
    /// Runs no Python code. A class that is no exception gives a `BaseException`.
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(class: &Class, args: &[Value]) -> Ref<Exception> {
        let payload = Exception {
            args: Var::new(Tuple::new(args)),
            traceback: Var::default(),
            cause: Var::default(),
            context: Var::default(),
            suppress_context: Cell::new(false),
        };
        let shape =
            if class.layout().kind == Kind::Exception { class.instance_shape() } else { Exception::root_shape() };
        // SAFETY: the shape has this payload.
        unsafe { Ref::allocate(payload, shape, 0) }
    }
}

/// Records that `handled` was being handled when `exception` was raised, without making a cycle of contexts.
pub fn set_implicit_context(_exception: &Obj<Exception>, _handled: Ref<Exception>) {
    todo!("errors")
}

/// Raises an `AttributeError` that has `name` and `obj`.
pub fn attribute_error(_message: String, _object: &Value, _name: &Obj<Str>) -> Raised {
    todo!("errors")
}

/// Raises a `NameError` that has `name`.
pub fn name_error(_message: String, _name: &Obj<Str>) -> Raised {
    todo!("errors")
}

pub fn key_error(key: &Value) -> Raised {
    crate::object::raise_new(exc::KeyError(), &lend([key]))
}

/// Raises the `StopIteration` with which a generator returns a value.
pub fn stop_iteration(_value: Value) -> Raised {
    todo!("errors")
}

/// A `StopIteration`'s `value`.
pub fn stop_value(_exception: &Obj<Exception>) -> Value {
    todo!("errors")
}

/// Raises the `OSError` subclass for a Linux error number, with its standard message.
pub fn os_error(_errno: i32, _filename: Option<&Value>) -> Raised {
    todo!("errors")
}

/// Raises what the compiler reported. `source` supplies the error's `text`.
pub fn compile_error(_error: &vivarium_compiler::CompileError, _source: &str, _filename: &str) -> Raised {
    todo!("errors")
}

/// The text that CPython prints for an uncaught exception, with its chain, notes, carets and hints.
pub fn format_traceback(_exception: &Obj<Exception>) -> String {
    todo!("errors")
}

/// Reports an exception that has nowhere to go, through `sys.unraisablehook`. The heading is as CPython's
/// "Exception ignored while calling deallocator", and is followed by the object's repr.
pub fn report_unraisable(_exception: Ref<Exception>, _heading: &str, _object: Option<&Value>) {
    todo!("errors")
}
