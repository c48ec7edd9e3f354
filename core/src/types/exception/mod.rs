//! Exceptions. All classes share one payload; what a class adds, such as `errno`, is in its members.

mod base;
pub mod exc;
pub mod group;
mod members;
mod os;
mod report;
mod syntax;
mod unicode;

pub use members::{attribute_error, import_error, name_error, stop_iteration, stop_value};
pub use os::{os_error, os_error_between, strerror};
pub use report::hints::closest;
pub use report::{Summary, class_name, format_traceback, report_unraisable, source_line, summarize, write_unraisable};
pub use syntax::compile_error;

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

class! {
    Exception as Exception {
        name: "BaseException",
        doc: "The base of all exceptions.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT,
        methods: &[base::METHODS],
    }
}

impl Exception {
    /// Fills in `args` and the members that come from them, but checks nothing and runs no Python code.
    /// A class that is no exception gives a `BaseException`.
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(class: &Class, args: &[Value]) -> Ref<Exception> {
        let exception = Exception::blank(class, args);
        if class.slot_count() != 0 && !args.is_empty() {
            members::fill(&exception, args);
        }
        exception
    }

    /// As `BaseException.__new__`.
    fn blank(class: &Class, args: &[Value]) -> Ref<Exception> {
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

impl Obj<Exception> {
    pub fn is_a(&self, class: &Class) -> bool {
        self.class().is_subclass_of(class)
    }

    /// As `raise ... from cause`.
    pub fn caused_by(&self, cause: Option<Ref<Exception>>) {
        self.cause.set(cause);
        self.suppress_context.set(true);
    }

    fn member(&self, index: usize) -> Value {
        self.header().slot(index).unwrap_or_default()
    }

    fn set_member(&self, index: usize, value: Option<&Value>) {
        self.header().set_slot(index, value.cloned());
    }

    fn set_members(&self, first: usize, values: &[Value]) {
        (first..).zip(values).for_each(|(index, value)| self.set_member(index, Some(value)));
    }
}

/// The value as a class, if it is `BaseException` or a subclass.
pub fn as_exception_class(value: &Value) -> Option<&Class> {
    value.downcast::<Type>().filter(|class| class.layout().kind == Kind::Exception)
}

/// Calls an exception class, and checks that the result is an exception.
pub fn instantiate(class: &Class, args: &[Value]) -> Outcome {
    let owner = class.to_value();
    call(&class.as_value(), args).then(move |made| {
        if !made.is_a::<Exception>() {
            let (owner, found) = (ops::repr_now(&owner)?, made.class());
            bail!(TypeError, "calling {owner} should have returned an instance of BaseException, not {found}");
        }
        Ok(made)
    })
}

/// Records that `handled` was being handled when `exception` was raised, without making a cycle of contexts.
pub fn set_implicit_context(exception: &Obj<Exception>, handled: Ref<Exception>) {
    if handled.is(exception) {
        return;
    }
    // With one reference, it cannot be in the chain.
    if exception.header().count() > 1 {
        // The program may have made a cycle of its own, which `anchor` detects.
        let (mut link, mut anchor, mut steps) = (handled.clone(), handled.clone(), 0_u32);
        while let Some(next) = link.context.get().filter(|next| !next.is(&anchor)) {
            if next.is(exception) {
                link.context.set(None);
                break;
            }
            steps += 1;
            if steps.is_power_of_two() {
                anchor = next.clone();
            }
            link = next;
        }
    }
    exception.context.set(Some(handled));
}

/// Puts the exception that `replace` raises in place of the one in flight, which becomes its cause.
pub fn raise_from(cause: Raised, replace: impl FnOnce() -> Raised) -> Raised {
    let cause = cause.take();
    let exception = replace().take();
    exception.context.set(Some(cause.clone()));
    exception.caused_by(Some(cause));
    crate::object::reraise(exception)
}

pub fn key_error(key: &Value) -> Raised {
    crate::object::raise_new(exc::KeyError(), &lend([key]))
}
