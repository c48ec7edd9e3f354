//! `Task`: a future that runs a coroutine.

use std::rc::Rc;

use super::future::{Future, State, needs_report};
use super::{Loops, call_in_context};
use crate::heap::weak::WeakPointer;
use crate::import;
use crate::modules::contextvars::copy_of_current;
use crate::object::reraise;
use crate::prelude::*;
use crate::types::exception::{Exception, stop_value};
use crate::types::generator::{Generator, coroutine};

/// Unused in a plain future.
#[derive(Default, Trace)]
pub struct TaskState {
    coroutine: Var,
    context: Var,
    /// A string, or the number that the default name ends with.
    name: Var,
    awaited: Var<Option<Value>>,
    must_cancel: Cell<bool>,
    cancel_requests: Cell<u32>,
    pub reports_loss: Cell<bool>,
}

class! {
    pub fn task_class for Future {
        name: "Task",
        module: "_asyncio",
        doc: "A coroutine that an event loop runs.",
        base: Some(Future::class),
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS],
        needs_finalizer: Some(needs_report),
    }
}

#[derive(Default)]
struct Tasks {
    named: Cell<i64>,
    /// Those that have ended are dropped when the list is full.
    known: RefCell<Vec<Rc<WeakPointer>>>,
    /// Each loop that is running a task, with the task.
    running: RefCell<Vec<(Value, Value)>>,
}

state!(fn tasks() -> Tasks = Tasks::default());

fn pending(pointer: &WeakPointer) -> Option<Ref<Future>> {
    pointer.target()?.into_ref::<Future>().ok().filter(|task| !task.done())
}

fn register(task: &Obj<Future>) {
    let mut known = tasks().known.borrow_mut();
    if known.len() == known.capacity() {
        known.retain(|pointer| pending(pointer).is_some());
        let length = known.len();
        known.reserve(length + 16);
    }
    known.push(WeakPointer::new(task.header()));
}

struct Registry;

#[functions]
impl Registry {
    /// Returns the task that the loop is running, or None.
    #[signature("loop=None")]
    fn current_task(event_loop: Option<Value>) -> PyResult<Option<Value>> {
        let event_loop = event_loop.map_or_else(Loops::get_running_loop, Ok)?;
        Ok(tasks().running.borrow().iter().find(|(other, _)| other.is(&event_loop)).map(|(_, task)| task.clone()))
    }

    /// Makes a task, or None, the one that the loop is running, and returns the one before.
    #[signature("loop, task")]
    fn _swap_current_task(event_loop: &Value, task: Value) -> Option<Value> {
        let mut running = tasks().running.borrow_mut();
        let previous = running.iter().position(|(other, _)| other.is(event_loop)).map(|at| running.swap_remove(at).1);
        running.extend(task.unless_none().map(|task| (event_loop.clone(), task)));
        previous
    }

    /// Says that the loop is now running the task.
    #[signature("loop, task")]
    fn _enter_task(event_loop: &Value, task: &Value) -> PyResult<()> {
        let Some(other) = Registry::_swap_current_task(event_loop, task.clone()) else { return Ok(()) };
        Registry::_swap_current_task(event_loop, other.clone());
        let (task, other) = (ops::repr_now(task)?, ops::repr_now(&other)?);
        bail!(RuntimeError, "Cannot enter into task {task} while another task {other} is being executed.")
    }

    fn pending_tasks() -> Ref<List> {
        let mut known = tasks().known.borrow_mut();
        known.retain(|pointer| pending(pointer).is_some());
        List::new(known.iter().filter_map(|pointer| pending(pointer)).map(Value::from).collect())
    }
}

fn is_cancellation(exception: &Value) -> PyResult<bool> {
    let class = import::attribute("asyncio.exceptions", "CancelledError").wait()?;
    Ok(class.downcast().is_some_and(|class| exception.is_instance_of(class)))
}

fn cancel_awaited(awaited: &Value, message: Value) -> PyResult<bool> {
    ops::is_true(&call_method(awaited, name!("cancel"), &[message]).wait()?)
}

impl Obj<Future> {
    fn method(&self, name: &Obj<Str>) -> PyResult {
        crate::object::descriptor::get(
            &task_class().lookup(name).unwrap_or_default(),
            Some(&self.as_value()),
            self.class(),
        )
        .wait()
    }

    fn step_soon(&self, exception: Option<Value>) -> PyResult<()> {
        let values = [Some(self.method(name!("_step"))?), exception, Some(self.task.context.get())];
        let values: smallvec::SmallVec<Value, 3> = values.into_iter().flatten().collect();
        call_in_context(&self.event_loop.get(), name!("call_soon"), &values)
    }

    /// Runs the coroutine until it waits or ends. Afterwards `previous` is the running task again.
    fn resume(&self, exception: Option<Value>, previous: Value) -> Outcome {
        let (coroutine, this) = (self.task.coroutine.get(), self.to_ref());
        match (exception, coroutine.downcast::<Generator>()) {
            (None, Some(coroutine)) => coroutine.send(Value::NONE),
            (None, None) => call_method(&coroutine, name!("send"), &[Value::NONE]),
            (Some(exception), _) => call_method(&coroutine, name!("throw"), &[exception]),
        }
        .after(move |result| {
            let handled = match result {
                Ok(yielded) if yielded.is_exhausted() => this.finish(Value::NONE),
                Ok(yielded) => this.wait_for(yielded),
                Err(raised) => this.end_with(raised.take()),
            };
            Registry::_swap_current_task(&this.event_loop.get(), previous);
            handled
        })
    }

    fn finish(&self, result: Value) -> PyResult<()> {
        match self.task.must_cancel.replace(false) {
            true => self.cancel(self.cancel_message.get().unless_none()).map(drop),
            false => self.set_result(result),
        }
    }

    fn end_with(&self, exception: Ref<Exception>) -> PyResult<()> {
        if exception.is_a(exc::StopIteration()) {
            return self.finish(stop_value(&exception));
        } else if is_cancellation(exception.value())? {
            self.cancelled_error.set(Some(exception.into()));
            return self.cancel(None).map(drop);
        }
        self.set_exception(exception.to_value())?;
        let stops_loop = exception.is_a(exc::KeyboardInterrupt()) || exception.is_a(exc::SystemExit());
        if stops_loop { Err(reraise(exception)) } else { Ok(()) }
    }

    fn wait_for(&self, yielded: Value) -> PyResult<()> {
        if yielded.is_none() {
            return self.step_soon(None);
        }
        let (wake, context) = (self.method(name!("task_wakeup"))?, self.task.context.get());
        let is_usual =
            |it: &&Obj<Future>| it.is_blocking.get() && !it.is(self) && it.event_loop.get().is(&self.event_loop.get());
        let usual = yielded.downcast::<Future>().filter(is_usual);
        if let Some(future) = usual {
            future.is_blocking.set(false);
            future.add_waiter(&self.as_value())?;
        } else if let Some(error) =
            call_method(&self.as_value(), name!("_vet"), &lend([&yielded])).wait()?.unless_none()
        {
            return self.step_soon(Some(error));
        }
        match usual.filter(|future| !future.class().is_heap_type()) {
            Some(future) => future.add_done_callback(wake, Some(context))?,
            None => call_in_context(&yielded, name!("add_done_callback"), &[wake, context])?,
        }
        self.task.awaited.set(Some(yielded.clone()));
        if self.task.must_cancel.get() && cancel_awaited(&yielded, self.cancel_message.get())? {
            self.task.must_cancel.set(false);
        }
        Ok(())
    }
}

struct Task;

#[methods]
impl Task {
    #[signature("coro, *, loop=None, name=None, context=None, eager_start=False")]
    fn __init__(
        this: &Obj<Future>,
        coro: &Value,
        event_loop: Option<Value>,
        name: Option<&Value>,
        context: Option<Value>,
        eager_start: Option<bool>,
    ) -> Outcome {
        this.__init__(event_loop)?;
        let is_coroutine =
            || call(&import::attribute("asyncio.coroutines", "iscoroutine").wait()?, &lend([coro])).wait();
        if !coro.class().is(coroutine()) && !ops::is_true(&is_coroutine()?)? {
            bail!(TypeError, "a coroutine was expected, got {}", ops::repr_now(coro)?);
        }
        tasks().named.set(tasks().named.get() + i64::from(name.is_none()));
        this.task.name.set(name.map_or_else(|| Ok(tasks().named.get().into()), |name| ops::str(name).wait())?);
        this.task.coroutine.set(coro.clone());
        this.task.context.set(context.unwrap_or_else(copy_of_current));
        this.task.reports_loss.set(true);
        register(this);
        if eager_start != Some(true)
            || !ops::is_true(&call_method(&this.get_loop()?, name!("is_running"), &[]).wait()?)?
        {
            return ready(this.step_soon(None)?);
        }
        let (start, this) = (this.method(name!("_start_eagerly"))?, this.to_ref());
        call_method(&this.task.context.get(), name!("run"), &[start]).then(move |_| {
            if this.done() {
                this.task.coroutine.set(Value::NONE);
            }
        })
    }

    fn _start_eagerly(this: &Obj<Future>) -> Outcome {
        this.resume(None, Registry::_swap_current_task(&this.event_loop.get(), this.into()).into())
    }

    fn _step(this: &Obj<Future>, mut exception: Option<Value>) -> Outcome {
        if this.task.must_cancel.replace(false) && !exception.as_ref().map_or(Ok(false), is_cancellation)? {
            exception = Some(this._make_cancelled_error()?);
        }
        this.task.awaited.set(None);
        Registry::_enter_task(&this.event_loop.get(), &this.as_value())?;
        this.resume(exception, Value::NONE)
    }

    fn task_wakeup(this: &Obj<Future>, future: &Value) -> Outcome {
        Loops::future_discard_from_awaited_by(future, &this.as_value())?;
        let has_result = |it: &Obj<Future>| it.state.get() == State::Finished && it.exception.get().is_none();
        if future.downcast().is_some_and(has_result) {
            return Task::_step(this, None);
        }
        Task::_step(this, call_method(future, name!("result"), &[]).wait().err().map(|raised| raised.take().into()))
    }

    /// Has CancelledError raised in the coroutine, unless the task is done. Tells whether it will be.
    #[signature("msg=None")]
    fn cancel(this: &Obj<Future>, msg: Option<Value>) -> PyResult<bool> {
        this.is_unretrieved.set(false);
        if this.done() {
            return Ok(false);
        }
        this.task.cancel_requests.set(this.task.cancel_requests.get().saturating_add(1));
        let _nesting = Nesting::enter(" while cancelling a task")?;
        if !this.task.awaited.get().map_or(Ok(false), |awaited| cancel_awaited(&awaited, msg.clone().into()))? {
            this.task.must_cancel.set(true);
            this.cancel_message.set(msg.into());
        }
        Ok(true)
    }

    /// Returns how many requests to cancel the task stand.
    fn cancelling(this: &Obj<Future>) -> u32 {
        this.task.cancel_requests.get()
    }

    /// Takes back one request to cancel the task, and returns how many stand.
    fn uncancel(this: &Obj<Future>) -> u32 {
        if this.task.cancel_requests.replace(Task::cancelling(this).saturating_sub(1)) == 1 {
            this.task.must_cancel.set(false);
        }
        Task::cancelling(this)
    }

    /// Returns the coroutine.
    fn get_coro(this: &Obj<Future>) -> Value {
        this.task.coroutine.get()
    }

    /// Returns the context that the coroutine runs in.
    fn get_context(this: &Obj<Future>) -> Value {
        this.task.context.get()
    }

    /// Returns the name.
    fn get_name(this: &Obj<Future>) -> Value {
        let name = this.task.name.get();
        name.as_small_int().map_or(name, |number| format!("Task-{number}").into())
    }

    /// Changes the name.
    fn set_name(this: &Obj<Future>, value: &Value) -> PyResult<()> {
        ops::str(value).wait().map(|name| this.task.name.set(name))
    }

    #[getter]
    fn _fut_waiter(this: &Obj<Future>) -> Option<Value> {
        this.task.awaited.get()
    }

    #[getter]
    fn _must_cancel(this: &Obj<Future>) -> bool {
        this.task.must_cancel.get()
    }

    #[getter]
    fn _log_destroy_pending(this: &Obj<Future>) -> bool {
        this.task.reports_loss.get()
    }

    #[setter]
    fn set__log_destroy_pending(this: &Obj<Future>, reports: bool) {
        this.task.reports_loss.set(reports);
    }
}
