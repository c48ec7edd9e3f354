//! `type(name, bases, namespace)`.

use std::rc::Rc;

use super::{layout, mro};
use crate::object::descriptor::Member;
use crate::object::{ClassPlan, OwnedArgs, reraise};
use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::types::descriptors::{ClassMethod, StaticMethod};
use crate::types::instance::{self, Instance};
use crate::types::super_object;
use crate::vm::{Function, current_frame};

/// Makes a mutable class, as a `class` statement would.
pub fn new_class(name: &str, bases: &[Value], namespace: Ref<Dict>) -> PyResult<Ref<Type>> {
    let class = create(Type::class(), Args::new(&[name.into(), Tuple::new(bases).into(), namespace.into()])).wait()?;
    class.into_ref().map_err(|_| error!(TypeError, "the metaclass of {name} did not make a class"))
}

/// The most derived of the metaclass and those of the bases.
pub(super) fn winning_metaclass(metaclass: &Class, bases: &[Value]) -> PyResult<Ref<Type>> {
    let mut winner = metaclass;
    for candidate in bases.iter().map(Value::class) {
        if candidate.is_subclass_of(winner) {
            winner = candidate;
        } else if !winner.is_subclass_of(candidate) {
            bail!(
                TypeError,
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the \
                 metaclasses of all its bases"
            );
        }
    }
    Ok(winner.to_ref())
}

pub(super) fn class_name(name: &Obj<Str>) -> PyResult<Rc<str>> {
    if name.as_ascii().is_none() {
        // Refuses lone surrogates.
        call_method(name.to_exact().value(), name!("encode"), &[]).wait()?;
    }
    if name.code_points().any(|code_point| code_point == 0) {
        bail!(ValueError, "type name must not contain null characters");
    }
    Ok(name.to_str().into())
}

pub(super) fn create(metaclass: &Class, args: Args) -> Outcome {
    let [name, bases, namespace] = args.positional() else {
        bail!(TypeError, "type.__new__() takes exactly 3 arguments ({} given)", args.positional().len());
    };
    let wrong = |position: u8, expected: &str, found: &Value| {
        let found = if found.is_none() { "None".into() } else { found.class().to_string() };
        error!(TypeError, "type.__new__() argument {position} must be {expected}, not {found}")
    };
    let name = name.downcast::<Str>().ok_or_else(|| wrong(1, "str", name))?;
    let bases = bases.downcast::<Tuple>().ok_or_else(|| wrong(2, "tuple", bases))?.items();
    let namespace = namespace.downcast::<Dict>().ok_or_else(|| wrong(3, "dict", namespace))?;
    for base in bases.iter().filter(|base| !base.is_a::<Type>()) {
        if ops::find_attr(base, name!("__mro_entries__"))?.is_some() {
            bail!(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()");
        }
    }
    let winner = winning_metaclass(metaclass, bases)?;
    if !winner.is(metaclass) && !winner.shares_slot(Type::class(), Slot::New) {
        let new = ops::get_attr(winner.value(), name!("__new__")).wait()?;
        return args.with_first(winner.value(), |args| call_with(&new, args));
    }
    let class = assemble(&winner, class_name(name)?, bases, copy_of(namespace)?)?;
    announce(class, args.skip(3).to_owned())
}

fn copy_of(namespace: &Obj<Dict>) -> PyResult<Ref<Dict>> {
    if namespace.class().shares_slot(Dict::class(), Slot::Iter) {
        return Ok(namespace.duplicate().into_object());
    }
    let copy = Dict::new();
    call_method(copy.value(), name!("update"), &[namespace.into()]).wait()?;
    Ok(copy)
}

/// How many attributes the methods of the class and its ancestors assign to `self`.
fn expected_attributes(namespace: &Obj<Dict>, bases: &[Ref<Type>]) -> usize {
    let ancestors = bases.iter().flat_map(|base| base.mro()).filter(|class| class.is_heap_type());
    let distinct = Dict::new();
    for namespace in ancestors.map(|class| class.namespace()).chain([namespace.to_ref()]) {
        let names = namespace.get_str(name!("__static_attributes__")).unwrap_or_default();
        for name in names.downcast::<Tuple>().iter().flat_map(|names| names.items()).filter_map(Value::downcast) {
            distinct.set_str(name, Value::NONE);
        }
    }
    distinct.len()
}

fn take_cell(namespace: &Obj<Dict>, name: &Obj<Str>) -> PyResult<Option<Ref<ClosureCell>>> {
    match namespace.remove_str(name).map(Value::into_ref) {
        Some(Err(other)) => {
            bail!(TypeError, "{name} must be a nonlocal cell, not {}", ops::repr_now(&other.class().into())?)
        }
        cell => Ok(cell.and_then(Result::ok)),
    }
}

fn assemble(metaclass: &Class, name: Rc<str>, bases: &[Value], namespace: Ref<Dict>) -> PyResult<Ref<Type>> {
    let base = layout::best_base(bases)?;
    let mut bases: Vec<Ref<Type>> = bases.iter().filter_map(Value::downcast).map(Obj::to_ref).collect();
    if bases.is_empty() {
        bases.push(Instance::class().to_ref());
    }
    let added = layout::additions(&name, &base, &bases, &namespace)?;
    let qualified_name = match namespace.remove_str(name!("__qualname__")).map(Value::into_ref::<Str>) {
        Some(Ok(text)) => text.to_str().into(),
        Some(Err(other)) => bail!(TypeError, "type __qualname__ must be a str, not {}", other.class()),
        None => name.clone(),
    };
    let class_cell = take_cell(&namespace, name!("__classcell__"))?;
    let namespace_cell = take_cell(&namespace, name!("__classdictcell__"))?;
    wrap_implicit_methods(&namespace);

    let collection = class_flags::SEQUENCE | class_flags::MAPPING;
    let class = Type::create(ClassPlan {
        metaclass,
        name,
        qualified_name,
        base: &base,
        expected_attributes: expected_attributes(&namespace, &bases),
        bases,
        namespace: namespace.clone(),
        flags: base.flags.get() & class_flags::INHERITED & !collection | added.flags | class_flags::SUBCLASSABLE,
        new_slots: added.slots.len().try_into().unwrap_or(u16::MAX),
    })?;

    let default = |name: &Obj<Str>, value: Value| {
        if namespace.get_str(name).is_none() {
            namespace.set_str(name, value);
        }
    };
    if let Some(module) = current_frame().and_then(|frame| frame.globals().get_str(name!("__name__"))) {
        default(name!("__module__"), module);
    }
    for (index, name) in (base.slot_count()..).zip(&added.slots) {
        default(name, Member { name: name.clone(), owner: class.clone(), index, defaults_to_none: false }.into_value());
    }
    if added.flags & class_flags::HAS_DICT != 0 {
        default(name!("__dict__"), instance::dict_descriptor(&class));
    }
    if added.flags & class_flags::WEAK_REFERABLE != 0 {
        default(name!("__weakref__"), instance::weak_reference_descriptor(&class));
    }
    default(name!("__doc__"), Value::NONE);
    if namespace.get_str(name!("__eq__")).is_some() {
        default(name!("__hash__"), Value::NONE);
    }
    class.invalidate();

    if let Some(cell) = class_cell {
        cell.0.set(Some(class.to_value()));
    }
    if let Some(cell) = namespace_cell {
        cell.0.set(Some(class.namespace_view()));
    }
    // A class that fails here must not linger among its bases' subclasses.
    mro::update(&class).inspect_err(|_| class.set_bases(Vec::new()))?;
    let inherited = class.mro().iter().map(|ancestor| ancestor.flags.get() & collection).find(|&flags| flags != 0);
    class.flags.set(class.flags.get() | inherited.unwrap_or(0));
    if namespace.iter().any(|(key, _)| !key.is_a::<Str>()) {
        crate::warnings::warn(exc::RuntimeWarning(), &format!("non-string key in the __dict__ of class {class}"), 1)?;
    }
    Ok(class)
}

fn wrap_implicit_methods(namespace: &Obj<Dict>) {
    let wrap = |name: &Obj<Str>, wrapper: fn(Var) -> Value| {
        if let Some(function) = namespace.get_str(name).filter(Value::is_a::<Function>) {
            namespace.set_str(name, wrapper(Var::new(function)));
        }
    };
    wrap(name!("__new__"), |function| StaticMethod { function }.into_value());
    for name in [name!("__init_subclass__"), name!("__class_getitem__")] {
        wrap(name, |function| ClassMethod { function }.into_value());
    }
}

#[cold]
fn blame_set_name(raised: Raised, class: &Class, name: &Value, attribute: &Value) -> PyResult<()> {
    let exception = raised.take();
    let (kind, name) = (attribute.class(), ops::repr_now(name)?);
    let note = format!("Error calling __set_name__ on '{kind}' instance {name} in '{class}'");
    call_method(exception.value(), name!("add_note"), &[note.into()]).wait()?;
    Err(reraise(exception))
}

/// Calls `__set_name__` and `__init_subclass__`.
fn announce(class: Ref<Type>, keywords: OwnedArgs) -> Outcome {
    spawn(async move {
        for (name, attribute) in class.namespace().iter().collect::<Vec<_>>() {
            let hook = ops::try_special(name!("__set_name__"), &lend([&attribute, class.value(), &name]));
            if let Some(outcome) = hook
                && let Err(raised) = outcome.settled().await
            {
                blame_set_name(raised, &class, &name, &attribute)?;
            }
        }
        let hook = super_object::get_attr(&class, class.value(), name!("__init_subclass__"))?.await?;
        call_with(&hook, keywords.as_args())?.await?;
        ready(class)
    })
}
