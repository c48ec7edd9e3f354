//! Exception groups, and the ways to take one apart.

use rustc_hash::FxHashSet;

use super::{Exception, as_exception_class, exc};
use crate::prelude::*;

const MESSAGE: usize = 0;
const EXCEPTIONS: usize = 1;

fn is_sequence(value: &Value) -> bool {
    value.class().has_slot(Slot::GetItem) && !value.is_a::<Dict>()
}

/// The exceptions directly inside, if it is a group.
pub fn children(exception: &Obj<Exception>) -> Option<Vec<Ref<Exception>>> {
    let tuple = exception.is_a(exc::BaseExceptionGroup()).then(|| exception.member(EXCEPTIONS))?;
    Some(tuple.downcast::<Tuple>()?.items().iter().filter_map(|item| item.downcast().map(Obj::to_ref)).collect())
}

/// As `BaseExceptionGroup(message, exceptions)`.
pub fn new(message: Value, exceptions: Value) -> PyResult<Ref<Exception>> {
    Group::__new__(exc::BaseExceptionGroup(), Args::new(&[message, exceptions]))
}

/// The classes that an `except` clause or a condition names, if that is all that it names.
pub fn exception_classes(value: &Value) -> Option<Vec<&Class>> {
    let items = value.downcast::<Tuple>().map_or(std::slice::from_ref(value), |tuple| tuple.items());
    items.iter().map(as_exception_class).collect()
}

type Condition<'a> = &'a dyn Fn(&Obj<Exception>) -> PyResult<bool>;

/// What matches, and if `with_rest`, what does not.
fn partition(exception: &Obj<Exception>, matches: Condition, with_rest: bool) -> PyResult<[Option<Value>; 2]> {
    if matches(exception)? {
        return Ok([Some(exception.into()), None]);
    }
    let Some(children) = children(exception) else { return Ok([None, with_rest.then(|| exception.into())]) };
    let _nesting = Nesting::with_weight(2, " in exceptiongroup_split_recursive")?;
    let (mut matching, mut rest) = (Vec::new(), Vec::new());
    for child in children {
        runtime::poll()?;
        let [inside, outside] = partition(&child, matches, with_rest)?;
        matching.extend(inside);
        rest.extend(outside);
    }
    Ok([subset(exception, matching)?, subset(exception, rest)?])
}

/// A group like the original, but with these exceptions.
fn subset(original: &Obj<Exception>, exceptions: Vec<Value>) -> PyResult<Option<Value>> {
    if exceptions.is_empty() {
        return Ok(None);
    }
    let derived = call_method(&original.as_value(), name!("derive"), &[List::new(exceptions).into()]).wait()?;
    let Some(group) = derived.downcast::<Exception>().filter(|group| group.is_a(exc::BaseExceptionGroup())) else {
        bail!(TypeError, "derive must return an instance of BaseExceptionGroup");
    };
    if let Some(traceback) = original.traceback.get() {
        group.traceback.set(Some(traceback));
    }
    group.context.set(original.context.get());
    group.caused_by(original.cause.get());
    if let Some(notes) = ops::find_attr(&original.as_value(), name!("__notes__"))?.filter(is_sequence) {
        ops::set_attr(&derived, name!("__notes__"), Some(List::new(ops::collect_now(&notes)?).value())).wait()?;
    }
    Ok(Some(derived))
}

fn partition_by(group: &Obj<Exception>, condition: &Value, with_rest: bool) -> PyResult<[Option<Value>; 2]> {
    if let Some(classes) = exception_classes(condition) {
        partition(group, &|exception| Ok(classes.iter().any(|class| exception.is_a(class))), with_rest)
    } else if ops::is_callable(condition) && !condition.is_a::<Type>() {
        partition(group, &|exception| ops::is_true(&call(condition, &[exception.into()]).wait()?), with_rest)
    } else {
        bail!(TypeError, "expected an exception type, a tuple of exception types, or a callable (other than a class)")
    }
}

/// The part of the group whose leaves are also leaves of `kept`.
pub fn project(group: &Obj<Exception>, mut kept: Vec<Ref<Exception>>) -> PyResult<Option<Value>> {
    let mut leaves = FxHashSet::default();
    while let Some(exception) = kept.pop() {
        runtime::poll()?;
        match children(&exception) {
            Some(children) => kept.extend(children),
            None => drop(leaves.insert(exception.value().bits())),
        }
    }
    let [matching, _] = partition(group, &|exception| Ok(leaves.contains(&exception.as_value().bits())), false)?;
    Ok(matching)
}

struct Group;

#[methods]
impl Group {
    fn __new__(class: &Class, args: Args) -> PyResult<Ref<Exception>> {
        let [message, sequence] = args.positional() else {
            let given = args.positional().len();
            bail!(TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments ({given} given)");
        };
        if !message.is_a::<Str>() {
            let found = if message.is_none() { "None".into() } else { message.class().to_string() };
            bail!(TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not {found}");
        } else if !is_sequence(sequence) {
            bail!(TypeError, "second argument (exceptions) must be a sequence");
        }
        let exceptions = ops::collect_now(sequence)?;
        if exceptions.is_empty() {
            bail!(ValueError, "second argument (exceptions) must be a non-empty sequence");
        } else if let Some(index) = exceptions.iter().position(|item| !item.is_a::<Exception>()) {
            bail!(ValueError, "Item {index} of second argument (exceptions) is not an exception");
        }
        let all_ordinary = exceptions.iter().all(|item| item.is_instance_of(exc::Exception()));
        if !all_ordinary && class.is(exc::ExceptionGroup()) {
            bail!(TypeError, "Cannot nest BaseExceptions in an ExceptionGroup");
        } else if !all_ordinary && class.is_subclass_of(exc::Exception()) {
            bail!(TypeError, "Cannot nest BaseExceptions in '{class}'");
        }
        let class = if all_ordinary && class.is(exc::BaseExceptionGroup()) { exc::ExceptionGroup() } else { class };
        let group = Exception::blank(class, args.positional());
        group.set_members(MESSAGE, &[message.clone(), Tuple::from_vec(exceptions).into()]);
        Ok(group)
    }

    fn __str__(this: &Obj<Exception>) -> PyResult<String> {
        let count = this.member(EXCEPTIONS).downcast::<Tuple>().map_or(0, |tuple| tuple.len());
        let plural = if count == 1 { "" } else { "s" };
        Ok(format!("{} ({count} sub-exception{plural})", ops::str_now(&this.member(MESSAGE))?))
    }

    // The sequence in `args` may have changed since, so it decides only the kind of bracket.
    fn __repr__(this: &Obj<Exception>) -> PyResult<String> {
        let mut exceptions = this.member(EXCEPTIONS);
        match this.args.get().items() {
            [_, given] if given.is_a::<List>() => exceptions = List::new(ops::collect_now(&exceptions)?).into(),
            [_, given] if !given.is_a::<Tuple>() && is_sequence(given) => exceptions = given.clone(),
            _ => {}
        }
        let (message, exceptions) = (ops::repr_now(&this.member(MESSAGE))?, ops::repr_now(&exceptions)?);
        Ok(format!("{}({message}, {exceptions})", this.class().name()))
    }

    #[getter]
    fn message(this: &Obj<Exception>) -> Value {
        this.member(MESSAGE)
    }

    #[getter]
    fn exceptions(this: &Obj<Exception>) -> Value {
        this.member(EXCEPTIONS)
    }

    /// Makes a group with the same message and other exceptions.
    fn derive(this: &Obj<Exception>, excs: Value) -> PyResult<Ref<Exception>> {
        new(this.member(MESSAGE), excs)
    }

    /// Returns the part that matches and the rest, either of which may be None.
    fn split(this: &Obj<Exception>, matcher_value: &Value) -> PyResult<Ref<Tuple>> {
        partition_by(this, matcher_value, true).map(|[matching, rest]| Tuple::pair(matching, rest))
    }

    /// Returns the part that matches, or None.
    fn subgroup(this: &Obj<Exception>, matcher_value: &Value) -> PyResult<Option<Value>> {
        partition_by(this, matcher_value, false).map(|[matching, _]| matching)
    }
}
