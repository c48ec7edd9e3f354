//! `Future`.

use super::task::TaskState;
use super::{Loops, call_in_context, library_error, raise};
use crate::modules::contextvars::copy_of_current;
use crate::prelude::*;
use crate::types::exception::{Exception, as_exception_class, instantiate, stop_iteration};
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::set::{self, Set};
use crate::types::traceback::Traceback;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Pending,
    Cancelled,
    Finished,
}

#[derive(Default, Trace)]
pub struct Future {
    pub state: Cell<State>,
    pub event_loop: Var,
    result: Var,
    pub exception: Var<Option<Ref<Exception>>>,
    traceback: Var<Option<Ref<Traceback>>>,
    /// Each with its context.
    callbacks: RefCell<Vec<(Value, Value)>>,
    pub cancel_message: Var,
    /// What a task's coroutine ended with, if it was cancelled.
    pub cancelled_error: Var<Option<Value>>,
    source_traceback: Var,
    /// Nearly always there is one waiter at most, which needs no set.
    waiter: Var<Option<Value>>,
    more_waiters: Var<Option<Ref<Set>>>,
    /// It has been yielded by `await`, and no task has noticed yet.
    pub is_blocking: Cell<bool>,
    pub is_unretrieved: Cell<bool>,
    pub task: TaskState,
}

class! {
    Future {
        name: "Future",
        module: "_asyncio",
        doc: "A result that will be there later. Awaiting it waits for that.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS, CLASS_GETITEM],
        needs_finalizer: Some(needs_report),
    }
}

pub fn needs_report(object: &heap::Header) -> bool {
    object.downcast::<Future>().is_some_and(|it| it.is_unretrieved.get() || !it.done() && it.task.reports_loss.get())
}

fn invalid_state(message: &str) -> Raised {
    library_error("InvalidStateError", &[message.into()]).map_or_else(|raised| raised, raise)
}

impl Obj<Future> {
    pub fn add_waiter(&self, waiter: &Value) -> PyResult<()> {
        match self.waiter.get() {
            None => self.waiter.set(Some(waiter.clone())),
            Some(first) if first.is(waiter) => {}
            Some(_) => {
                let more = self.more_waiters.get().unwrap_or_else(Set::new);
                more.add(waiter)?;
                self.more_waiters.set(Some(more));
            }
        }
        Ok(())
    }

    pub fn remove_waiter(&self, waiter: &Value) -> PyResult<()> {
        self.waiter.set(self.waiter.take().filter(|first| !first.is(waiter)));
        self.more_waiters.get().map_or(Ok(()), |more| more.discard(waiter).map(drop))
    }

    fn settle(&self, state: State) -> PyResult<()> {
        self.state.set(state);
        self.callbacks.take().into_iter().try_for_each(|(callback, context)| self.call_back(&callback, &context))
    }

    fn call_back(&self, callback: &Value, context: &Value) -> PyResult<()> {
        call_in_context(&self.event_loop.get(), name!("call_soon"), &lend([callback, &self.as_value(), context]))
    }

    fn require_pending(&self) -> PyResult<()> {
        self.get_loop()?;
        if self.done() { Err(invalid_state("invalid state")) } else { Ok(()) }
    }

    fn retrieve(&self, complaint: &str) -> PyResult<Option<Ref<Exception>>> {
        match self.state.get() {
            State::Pending => Err(invalid_state(complaint)),
            State::Cancelled => Err(raise(self._make_cancelled_error()?)),
            State::Finished => {
                self.is_unretrieved.set(false);
                Ok(self.exception.get())
            }
        }
    }
}

#[methods]
impl Obj<Future> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Future>> {
        Future::default().into_instance_of(class)
    }

    #[signature("*, loop=None")]
    pub fn __init__(&self, event_loop: Option<Value>) -> PyResult<()> {
        let event_loop = event_loop.map_or_else(|| Loops::get_event_loop().wait(), Ok)?;
        self.event_loop.set(event_loop.clone());
        if ops::is_true(&call_method(&event_loop, name!("get_debug"), &[]).wait()?)? {
            self.source_traceback
                .set(call(&crate::import::attribute("traceback", "extract_stack").wait()?, &[]).wait()?);
        }
        Ok(())
    }

    fn __del__(&self) -> Outcome {
        if needs_report(self.header()) { call_method(&self.as_value(), name!("_report_loss"), &[]) } else { ready(()) }
    }

    fn __await__(&self) -> Value {
        Awaiting(Var::new(Some(self.to_ref()))).into_value()
    }

    fn __iter__(&self) -> Value {
        self.__await__()
    }

    /// Returns the event loop that the future belongs to.
    pub fn get_loop(&self) -> PyResult {
        self.event_loop.get().unless_none().ok_or_else(|| error!(RuntimeError, "Future object is not initialized."))
    }

    /// Whether it has a result or an exception, or was cancelled.
    pub fn done(&self) -> bool {
        self.state.get() != State::Pending
    }

    /// Whether it was cancelled.
    fn cancelled(&self) -> bool {
        self.state.get() == State::Cancelled
    }

    /// Returns the result, or raises the exception.
    fn result(&self) -> PyResult {
        let Some(exception) = self.retrieve("Result is not set.")? else { return Ok(self.result.get()) };
        exception.traceback.set(self.traceback.get());
        Err(raise(exception.into()))
    }

    /// Returns the exception, or None.
    fn exception(&self) -> PyResult<Option<Ref<Exception>>> {
        self.retrieve("Exception is not set.")
    }

    /// Finishes the future with a result.
    pub fn set_result(&self, result: Value) -> PyResult<()> {
        self.require_pending()?;
        self.result.set(result);
        self.settle(State::Finished)
    }

    /// Finishes the future with an exception.
    pub fn set_exception(&self, exception: Value) -> PyResult<()> {
        self.require_pending()?;
        let instance = as_exception_class(&exception).map(|class| instantiate(class, &[]).wait()).transpose()?;
        let Ok(mut exception) = instance.unwrap_or(exception).into_ref::<Exception>() else {
            bail!(TypeError, "invalid exception object");
        };
        if exception.is_a(exc::StopIteration()) {
            let message = "StopIteration interacts badly with generators and cannot be raised into a Future";
            let cause = std::mem::replace(&mut exception, Exception::new(exc::RuntimeError(), &[message.into()]));
            exception.context.set(Some(cause.clone()));
            exception.caused_by(Some(cause));
        }
        self.traceback.set(exception.traceback.get());
        self.exception.set(Some(exception));
        self.settle(State::Finished).map(|()| self.is_unretrieved.set(true))
    }

    /// Cancels the future, unless it is done. Tells whether it did.
    #[signature("msg=None")]
    pub fn cancel(&self, msg: Option<Value>) -> PyResult<bool> {
        self.is_unretrieved.set(false);
        if self.done() {
            return Ok(false);
        }
        self.cancel_message.set(msg.into());
        self.settle(State::Cancelled).map(|()| true)
    }

    /// Has the loop call a function with the future, once that is done.
    #[signature("fn, /, *, context=None")]
    pub fn add_done_callback(&self, callback: Value, context: Option<Value>) -> PyResult<()> {
        let context = context.unwrap_or_else(copy_of_current);
        if self.done() {
            return self.call_back(&callback, &context);
        }
        self.callbacks.borrow_mut().push((callback, context));
        Ok(())
    }

    /// Takes a function off the callbacks, and tells how often it was there.
    fn remove_done_callback(&self, callback: &Value) -> PyResult<usize> {
        let (all, mut kept) = (self.callbacks.borrow().clone(), Vec::new());
        for entry in &all {
            kept.extend((!ops::equal(&entry.0, callback)?).then(|| entry.clone()));
        }
        let removed = all.len() - kept.len();
        self.callbacks.replace(kept);
        Ok(removed)
    }

    pub fn _make_cancelled_error(&self) -> PyResult {
        let fresh = || library_error("CancelledError", self.cancel_message.get().unless_none().as_slice());
        self.cancelled_error.take().map_or_else(fresh, Ok)
    }

    #[getter]
    fn _state(&self) -> &'static Obj<Str> {
        [name!("PENDING"), name!("CANCELLED"), name!("FINISHED")][self.state.get() as usize]
    }

    #[getter]
    fn _loop(&self) -> Value {
        self.event_loop.get()
    }

    #[getter]
    fn _result(&self) -> Value {
        self.result.get()
    }

    #[getter]
    fn _exception(&self) -> Option<Ref<Exception>> {
        self.exception.get()
    }

    #[getter]
    fn _source_traceback(&self) -> Value {
        self.source_traceback.get()
    }

    #[getter]
    fn _callbacks(&self) -> Option<Ref<List>> {
        let pairs =
            self.callbacks.borrow().iter().map(|(callback, context)| Tuple::pair(callback, context).into()).collect();
        Some(List::new(pairs)).filter(|pairs| !pairs.is_empty())
    }

    #[getter]
    fn _asyncio_awaited_by(&self) -> PyResult<Option<Value>> {
        let mut waiters: Vec<Value> = self.waiter.get().into_iter().collect();
        waiters.extend(self.more_waiters.get().iter().flat_map(|more| more.iter()));
        (!waiters.is_empty()).then(|| set::frozen(&waiters)).transpose()
    }

    #[getter]
    fn _cancel_message(&self) -> Value {
        self.cancel_message.get()
    }

    #[setter]
    fn set__cancel_message(&self, message: Value) {
        self.cancel_message.set(message);
    }

    #[getter]
    fn _asyncio_future_blocking(&self) -> bool {
        self.is_blocking.get()
    }

    #[setter]
    fn set__asyncio_future_blocking(&self, is_blocking: bool) {
        self.is_blocking.set(is_blocking);
    }

    #[getter]
    fn _log_traceback(&self) -> bool {
        self.is_unretrieved.get()
    }

    #[setter]
    fn set__log_traceback(&self, logs: bool) -> PyResult<()> {
        if logs {
            bail!(ValueError, "_log_traceback can only be set to False");
        }
        self.is_unretrieved.set(false);
        Ok(())
    }
}

/// What `await future` delegates to.
#[derive(Trace)]
struct Awaiting(Var<Option<Ref<Future>>>);

class! { Awaiting { name: "FutureIter", module: "_asyncio", methods: &[AWAITING, SELF_ITERABLE] } }

#[methods(AWAITING)]
impl Obj<Awaiting> {
    fn __next__(&self) -> PyResult<Option<Ref<Future>>> {
        match self.0.get() {
            Some(future) if future.done() => {
                future.result()?.unless_none().map_or(Ok(None), |it| Err(stop_iteration(it)))
            }
            Some(future) if future.is_blocking.replace(true) => bail!(RuntimeError, "await wasn't used with future"),
            future => Ok(future),
        }
    }

    /// The same as next: the value is ignored.
    fn send(&self, _value: &Value) -> PyResult<Ref<Future>> {
        self.__next__()?.ok_or_else(|| stop_iteration(Value::NONE))
    }

    /// Stops waiting, and raises the exception.
    fn throw(&self, exception: &Value, details: &[Value]) -> PyResult<()> {
        self.close();
        Err(raise(details.first().filter(|it| it.is_a::<Exception>()).unwrap_or(exception).clone()))
    }

    /// Stops waiting.
    fn close(&self) {
        self.0.set(None);
    }
}
