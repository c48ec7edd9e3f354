//! The exception classes that add only a member or two.

use super::{Exception, exc, os, syntax, unicode};
use crate::object::raise;
use crate::prelude::*;

/// Of `NameError` and `AttributeError`.
pub(super) const NAME: usize = 0;
pub(super) const OBJECT: usize = 1;

pub(super) const IMPORT_MEMBERS: &[&str] = &["msg", "name", "path", "name_from"];
pub(super) const MODULE_NAME: usize = 1;
pub(super) const IMPORTED_NAME: usize = 3;

/// Sets the members that the class's `__init__` would, from arguments that are known to be right.
pub(super) fn fill(exception: &Obj<Exception>, args: &[Value]) {
    if exception.is_a(exc::StopIteration()) || exception.is_a(exc::ImportError()) {
        exception.set_member(0, args.first());
    } else if exception.is_a(exc::SystemExit()) {
        fill_exit_code(exception, args);
    } else if exception.is_a(exc::OSError()) {
        os::fill(exception, args);
    } else if exception.is_a(exc::SyntaxError()) {
        syntax::fill(exception, args);
    } else if exception.is_a(exc::UnicodeError()) {
        unicode::fill(exception, args);
    }
}

fn fill_exit_code(exception: &Obj<Exception>, args: &[Value]) {
    match args {
        [] => {}
        [code] => exception.set_member(0, Some(code)),
        _ => exception.set_member(0, Some(exception.args.get().value())),
    }
}

/// Raises an `AttributeError` that has `name` and `obj`.
pub fn attribute_error(message: String, object: &Value, name: &Obj<Str>) -> Raised {
    let exception = Exception::blank(exc::AttributeError(), &[message.into()]);
    exception.set_members(NAME, &lend([&name.as_value(), object]));
    raise(exception)
}

/// Raises a `NameError` that has `name`.
pub fn name_error(message: String, name: &Obj<Str>) -> Raised {
    let exception = Exception::blank(exc::NameError(), &[message.into()]);
    exception.set_member(NAME, Some(&name.as_value()));
    raise(exception)
}

/// Raises an `ImportError` or `ModuleNotFoundError`. Any of the last three may be `None`.
pub fn import_error(class: &Class, message: String, name: Value, path: Value, name_from: Value) -> Raised {
    let exception = Exception::new(class, &[message.into()]);
    exception.set_members(MODULE_NAME, &[name, path, name_from]);
    raise(exception)
}

/// Raises the `StopIteration` with which a generator returns a value.
pub fn stop_iteration(value: Value) -> Raised {
    match value.unless_none() {
        // As in CPython, one with a value has no context.
        Some(value) => crate::object::reraise(Exception::new(exc::StopIteration(), &[value])),
        None => raise(Exception::new(exc::StopIteration(), &[])),
    }
}

/// A `StopIteration`'s `value`.
pub fn stop_value(exception: &Obj<Exception>) -> Value {
    exception.member(0)
}

/// An `__init__` whose keyword arguments set the members from `first` on.
fn init_with_keywords(this: &Obj<Exception>, args: Args, class: &str, first: usize, names: &[&str]) -> PyResult<()> {
    this.__init__(Args::new(args.positional()))?;
    if let Some((key, _)) = args.keywords().find(|(key, _)| !names.iter().any(|name| key.equals_ascii(name))) {
        bail!(TypeError, "{class}() got an unexpected keyword argument '{key}'");
    }
    for (index, name) in (first..).zip(names) {
        this.set_member(index, args.keywords().find(|(key, _)| key.equals_ascii(name)).map(|(_, value)| value));
    }
    Ok(())
}

/// A copy of `__dict__`, with those of the members from `first` on that are set.
fn state_with(this: &Obj<Exception>, first: usize, names: &[&str]) -> Ref<Dict> {
    let state = this.header().dict().map_or_else(Dict::new, |dict| dict.duplicate().into_object());
    for (index, name) in (first..).zip(names) {
        if let Some(value) = this.header().slot(index) {
            state.define(name, value);
        }
    }
    state
}

struct StopIteration;

#[methods(STOP_ITERATION)]
impl StopIteration {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        this.__init__(args).map(|()| this.set_member(0, args.values.first()))
    }
}

struct SystemExit;

#[methods(SYSTEM_EXIT)]
impl SystemExit {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        this.__init__(args).map(|()| fill_exit_code(this, args.values))
    }
}

struct KeyError;

#[methods(KEY_ERROR)]
impl KeyError {
    fn __str__(this: &Obj<Exception>) -> Outcome {
        if let [key] = this.args.get().items() { ops::repr(key) } else { this.__str__() }
    }
}

struct NameError;

#[methods(NAME_ERROR)]
impl NameError {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        init_with_keywords(this, args, "NameError", NAME, &["name"])
    }
}

struct AttributeError;

#[methods(ATTRIBUTE_ERROR)]
impl AttributeError {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        init_with_keywords(this, args, "AttributeError", NAME, &["name", "obj"])
    }

    // `obj` is left out, because it often cannot be pickled.
    fn __getstate__(this: &Obj<Exception>) -> Ref<Dict> {
        let state = state_with(this, NAME, &["name"]);
        state.define("args", this.args.get());
        state
    }

    fn __reduce__(this: &Obj<Exception>) -> Ref<Tuple> {
        this.reduced(this.args.get(), Some(Self::__getstate__(this)))
    }
}

struct ImportError;

#[methods(IMPORT_ERROR)]
impl ImportError {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        init_with_keywords(this, args, "ImportError", MODULE_NAME, &IMPORT_MEMBERS[MODULE_NAME..])?;
        this.set_member(0, args.positional().first().filter(|_| args.positional().len() == 1));
        Ok(())
    }

    fn __str__(this: &Obj<Exception>) -> Outcome {
        this.member(0).exact::<Str>().map_or_else(|| this.__str__(), ready)
    }

    fn __reduce__(this: &Obj<Exception>) -> Ref<Tuple> {
        this.reduced(this.args.get(), Some(state_with(this, MODULE_NAME, &IMPORT_MEMBERS[MODULE_NAME..])))
    }
}
