//! Calling any object.

use super::{Code, Function, call_function};
use crate::object::{Native, attribute, descriptor};
use crate::prelude::*;
use crate::types::instance::Instance;
use crate::types::method::BoundMethod;
use crate::types::set::{self, Set};
use crate::types::super_object::Super;
use crate::types::{dict, list};

/// `callable(*positional)`.
#[inline]
pub fn call(callable: &Value, positional: &[Value]) -> Outcome {
    match callable.exact::<Function>() {
        Some(function) => call_function(function, Args::new(positional)),
        None => call_with(callable, Args::new(positional)),
    }
}

pub fn call_with(callable: &Value, args: Args) -> Outcome {
    if let Some(function) = callable.downcast::<Function>() {
        return call_function(function, args);
    } else if let Some(native) = callable.downcast::<Native>() {
        return native.call(args);
    }
    let _nesting = Nesting::enter(" while calling a Python object")?;
    if let Some(method) = callable.downcast::<BoundMethod>() {
        return args.with_first(&method.receiver, |args| call_with(&method.function, args));
    } else if let Some(class) = callable.exact::<Type>() {
        return construct(class, args);
    }
    match callable.class().slot(Slot::Call) {
        Some(method) => args.with_first(callable, |args| ops::call_slot_with(&method, args)),
        None => bail!(TypeError, "'{}' object is not callable", callable.class()),
    }
}

/// `object.name(*positional)`.
pub fn call_method(object: &Value, name: &Obj<Str>, positional: &[Value]) -> Outcome {
    if let Some(method) = attribute::find_method(object, name) {
        return Args::new(positional).with_first(object, |args| call_with(&method, args));
    }
    let args = Args::new(positional).to_owned();
    ops::get_attr(object, name).then(move |callable| call_with(&callable, args.as_args()))
}

/// `type.__call__`: `__new__`, and then `__init__` if that gave an instance of the class.
pub fn construct(class: &Class, args: Args) -> Outcome {
    if class.is(Type::class()) {
        match args.positional() {
            [value] => return args.no_keywords("type").and_then(|_| ready(value.class())),
            [_, _, _] => {}
            _ => bail!(TypeError, "type() takes 1 or 3 arguments"),
        }
    }
    if let ([start, receiver], []) = (args.values, args.names)
        && let Some(start) = start.downcast().filter(|_| class.is(Super::class()))
    {
        return ready(Super::new(start, receiver)?);
    }
    if let Some(outcome) = construct_container(class, args) {
        return outcome;
    }
    let inherits_new = class.shares_slot(Instance::class(), Slot::New);
    let Some(new) = class.slot(Slot::New).filter(|_| !inherits_new || class.layout().kind == Kind::Instance) else {
        bail!(TypeError, "cannot create '{class}' instances");
    };
    let new = if new.is_a::<Native>() { new } else { descriptor::get(&new, None, class).wait()? };
    let made = args.with_first(&class.as_value(), |args| match new.downcast::<Native>() {
        Some(native) if !class.is_heap_type() => native.def.invoke(args, native.owner),
        _ => call_with(&new, args),
    });
    match made?.into_ready() {
        Ok(instance) => initialize(instance, class, args),
        Err(pending) if !class.is_heap_type() && class.shares_slot(Instance::class(), Slot::Init) => Ok(pending),
        Err(pending) => {
            let (class, args) = (class.to_ref(), args.to_owned());
            Ok(pending).then(move |instance| initialize(instance, &class, args.as_args()))
        }
    }
}

/// `list`, `set` and `dict` with at most one argument, without the two calls through their slots.
#[inline(always)]
fn construct_container(class: &Class, args: Args) -> Option<Outcome> {
    if class.instance_shape().derived || args.values.len() > 1 || !args.names.is_empty() {
        return None;
    }
    let source = args.values.first();
    let (filled, container): (_, Value) = match class.layout().kind {
        Kind::List => {
            let list = List::new(Vec::new());
            (source.map(|source| list::extend(&list, source)), list.into())
        }
        Kind::Set => {
            let set = Set::new();
            (source.map(|source| set::update(&set, source)), set.into())
        }
        Kind::Dict => {
            let dict = Dict::new();
            (source.map(|source| dict::update(&dict, source)), dict.into())
        }
        _ => return None,
    };
    Some(filled.unwrap_or(ready(())).then(|_| container))
}

fn initialize(instance: Value, class: &Class, args: Args) -> Outcome {
    let actual = instance.class();
    // `object.__init__` only complains of arguments, and `object.__new__` has done so already.
    let needed = !actual.shares_slot(Instance::class(), Slot::Init) && actual.is_subclass_of(class);
    let Some(init) = actual.slot(Slot::Init).filter(|_| needed) else { return ready(instance) };
    args.with_first(&instance, |args| ops::call_slot_with(&init, args))
        .then(|result| check_init(result).map(|()| instance))
}

pub(super) fn check_init(result: Value) -> PyResult<()> {
    if result.is_none() { Ok(()) } else { bail!(TypeError, "__init__() should return None, not '{}'", result.class()) }
}

/// Pushes a frame for a module, a class body or `exec`. `namespace` is any mapping, or `None` for the globals.
pub fn run_code(
    code: &Obj<Code>,
    globals: &Obj<Dict>,
    namespace: Option<Value>,
    closure: Option<Ref<Tuple>>,
) -> Outcome {
    let flow = call_function(&Function::new(code.to_ref(), globals.to_ref(), closure), Args::default())?;
    if let Some(frame) = super::current_frame() {
        frame.reported_line.set(0);
        namespace
            .filter(|namespace| !namespace.is(&globals.as_value()))
            .into_iter()
            .for_each(|it| frame.set_namespace(it));
    }
    Ok(flow)
}
