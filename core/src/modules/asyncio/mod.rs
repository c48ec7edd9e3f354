//! The core of `_asyncio`: futures, tasks and the running loop. `core/python/_asyncio.py` adds the reports.
//!
//! An event loop's own methods are brief library code, so they are waited for. Coroutines run as flows.

mod future;
mod task;

use self::future::Future;
use super::{ModuleDef, extension};
use crate::import;
use crate::prelude::*;
use crate::types::exception::instantiate;
use crate::vm::threads;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_asyncio_core",
    doc: "The part of asyncio that is written in Rust.",
    functions: &[FUNCTIONS, task::FUNCTIONS, extension::FUNCTIONS],
    classes: &[Future::class, task::task_class],
    ..ModuleDef::DEFAULT
};

fn library_error(name: &str, arguments: &[Value]) -> PyResult {
    call(&import::attribute("asyncio.exceptions", name).wait()?, arguments).wait()
}

fn raise(exception: Value) -> Raised {
    let instance = match exception.downcast::<Type>() {
        Some(class) => instantiate(class, &[]).wait(),
        None => Ok(exception),
    };
    match instance.map(Value::into_ref) {
        Ok(Ok(exception)) => crate::object::raise(exception),
        Ok(Err(_)) => error!(TypeError, "exceptions must derive from BaseException"),
        Err(raised) => raised,
    }
}

/// `object.method(*arguments, context=context)`, where the context is the last of the values.
fn call_in_context(object: &Value, method: &Obj<Str>, values: &[Value]) -> PyResult<()> {
    let args = Args { values, names: &[name!("context").to_ref()] };
    match crate::object::attribute::find_method(object, method) {
        Some(method) => args.with_first(object, |args| call_with(&method, args)),
        None => call_with(&ops::get_attr(object, method).wait()?, args),
    }
    .wait()
    .map(drop)
}

struct Loops;

#[functions]
impl Loops {
    /// Returns the loop that this thread is running, or None.
    fn _get_running_loop() -> Option<Value> {
        threads::current().locals.get_str(name!("loop")).and_then(Value::unless_none)
    }

    /// Says which loop this thread is running.
    fn _set_running_loop(event_loop: Value) {
        threads::current().locals.set_str(name!("loop"), event_loop);
    }

    /// Returns the loop that this thread is running.
    fn get_running_loop() -> PyResult {
        Loops::_get_running_loop().ok_or_else(|| error!(RuntimeError, "no running event loop"))
    }

    /// Returns the running loop, or else the one that has been set for this thread.
    fn get_event_loop() -> Outcome {
        if let Some(running) = Loops::_get_running_loop() {
            return ready(running);
        }
        call(&import::attribute("asyncio.events", "_get_event_loop_policy").wait()?, &[])
            .then(|policy| call_method(&policy, name!("get_event_loop"), &[]))
    }

    /// Notes, for the call graph, that one future waits for another.
    fn future_add_to_awaited_by(future: &Value, waiter: &Value) -> PyResult<()> {
        let Some(future) = future.downcast::<Future>().filter(|_| waiter.is_a::<Future>()) else { return Ok(()) };
        future.add_waiter(waiter)
    }

    /// Notes that one future no longer waits for another.
    fn future_discard_from_awaited_by(future: &Value, waiter: &Value) -> PyResult<()> {
        let Some(future) = future.downcast::<Future>().filter(|_| waiter.is_a::<Future>()) else { return Ok(()) };
        future.remove_waiter(waiter)
    }
}
