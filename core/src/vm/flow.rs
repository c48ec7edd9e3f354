//! Resumable natives. An operation that needs Python code does not run it: it pushes one frame and gives a
//! pending [`Flow`]. Whoever gets that must do one of these at once, before any other call:
//!
//! - return it, so that the frame's result becomes theirs;
//! - `.then(...)` or `.after(...)`, to carry on in a closure when the frame ends;
//! - `?.await` inside [`spawn`] or an `async` native, which is the same with loops allowed;
//! - `.wait()`, which re-enters the VM's loop. Steps, input and thread switches are costly in there, so use
//!   it only for rare hooks (`__index__`, `__hash__`), never for code that learners step through.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::current_frame;
use crate::object::IntoOutcome;
use crate::prelude::*;

/// A value, or the promise of one from the frame that was just pushed.
#[must_use]
#[repr(transparent)]
pub struct Flow(pub(crate) Value);

pub type Outcome = PyResult<Flow>;

#[inline(always)]
pub fn ready(value: impl Into<Value>) -> Outcome {
    Ok(Flow(value.into()))
}

impl Flow {
    pub(crate) const PENDING: Flow = Flow(Value::PENDING);

    /// The value, if it is there already.
    #[inline(always)]
    pub fn peek(&self) -> Option<&Value> {
        (!self.0.is_pending()).then_some(&self.0)
    }

    /// The value if it is there already, and else the flow again.
    #[inline(always)]
    pub fn into_ready(self) -> Result<Value, Flow> {
        if self.0.is_pending() { Err(self) } else { Ok(self.0) }
    }
}

pub trait OutcomeExt {
    /// Carries on with the result or the error.
    fn after<T: IntoOutcome>(self, next: impl FnOnce(PyResult) -> T + 'static) -> Outcome;

    /// Carries on with the result. An error flies past.
    fn then<T: IntoOutcome>(self, next: impl FnOnce(Value) -> T + 'static) -> Outcome;

    /// Gets the result now, by re-entering the VM's loop if need be.
    fn wait(self) -> PyResult;

    /// For `.settled().await`, where an error is to be caught: `?.await` would pass an early one on.
    fn settled(self) -> Settled;
}

impl OutcomeExt for Outcome {
    #[inline]
    fn after<T: IntoOutcome>(self, next: impl FnOnce(PyResult) -> T + 'static) -> Outcome {
        let result = match self {
            Ok(flow) if flow.0.is_pending() => return Ok(attach_step(Once(Some(next)))),
            other => other.map(|flow| flow.0),
        };
        next(result).into_outcome()
    }

    #[inline]
    fn then<T: IntoOutcome>(self, next: impl FnOnce(Value) -> T + 'static) -> Outcome {
        self.after(|result| result.map(next))
    }

    #[inline]
    fn wait(self) -> PyResult {
        self?.into_ready().or_else(|_| super::run_nested())
    }

    #[inline]
    fn settled(self) -> Settled {
        Settled(self.map_or(State::Failed, |flow| State::Fresh(flow.0)))
    }
}

/// What is left of a native, waiting for a frame to end.
pub(super) trait Step {
    /// `None` if it now waits for another frame.
    fn advance(&mut self, result: PyResult) -> Option<Outcome>;

    /// Takes what the generator yields, if all that it would do next is resume that generator.
    fn absorbs(&mut self, _generator: &Value, _item: &Value) -> bool {
        false
    }
}

struct Link<S: ?Sized> {
    next: Option<Box<Link<dyn Step>>>,
    step: S,
}

/// The natives that wait for one frame, innermost first.
#[derive(Default)]
pub(crate) struct Waiters(Cell<Option<Box<Link<dyn Step>>>>);

/// One by one, because the list can be as long as a structure is deep.
impl Drop for Waiters {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.is_empty() {
            drop_links(self.0.take());
        }
    }
}

#[cold]
#[inline(never)]
fn drop_links(mut links: Option<Box<Link<dyn Step>>>) {
    while let Some(mut link) = links {
        links = link.next.take();
    }
}

struct Once<F>(Option<F>);

impl<T: IntoOutcome, F: FnOnce(PyResult) -> T> Step for Once<F> {
    fn advance(&mut self, result: PyResult) -> Option<Outcome> {
        self.0.take().map(|next| next(result).into_outcome())
    }
}

struct Task<F>(F);

thread_local! {
    /// The bits of the result that a task is being resumed with, or 0 for an error.
    static RESUMED_WITH: Cell<u64> = const { Cell::new(0) };
}

impl<F: Future<Output = Outcome>> Step for Task<F> {
    fn advance(&mut self, result: PyResult) -> Option<Outcome> {
        RESUMED_WITH.set(result.map_or(0, Value::into_bits));
        // SAFETY: the task is in a box, and never moves out of it.
        match unsafe { Pin::new_unchecked(&mut self.0) }.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(outcome) => Some(outcome),
            Poll::Pending => None,
        }
    }
}

/// Runs an `async` block that awaits flows. The collector cannot see inside, so what it holds stays alive.
#[inline]
pub fn spawn(task: impl Future<Output = Outcome> + 'static) -> Outcome {
    begin(Box::new(Link { next: None, step: Task(task) }))
}

#[inline(never)]
fn begin(task: Box<Link<dyn Step>>) -> Outcome {
    let _nesting = Nesting::enter("")?;
    resume(Some(task), Ok(Value::NONE))
}

#[inline(always)]
fn append(links: Box<Link<dyn Step>>) -> Flow {
    if let Some(frame) = current_frame() {
        // SAFETY: nothing else touches the list meanwhile.
        let mut end = unsafe { &mut *frame.waiters.0.as_ptr() };
        while let Some(link) = end {
            end = &mut link.next;
        }
        std::mem::forget(end.replace(links));
    }
    Flow::PENDING
}

#[inline(always)]
pub(super) fn attach_step(step: impl Step + 'static) -> Flow {
    attach(Box::new(Link { next: None, step }))
}

#[inline(never)]
fn attach(links: Box<Link<dyn Step>>) -> Flow {
    append(links)
}

#[inline(never)]
fn resume(mut links: Option<Box<Link<dyn Step>>>, mut result: PyResult) -> Outcome {
    while let Some(mut link) = links {
        let Some(outcome) = link.step.advance(result) else { return Ok(append(link)) };
        links = link.next.take();
        result = match outcome {
            Ok(flow) if flow.0.is_pending() => return Ok(links.map_or(flow, attach)),
            other => other.map(|flow| flow.0),
        };
    }
    result.map(Flow)
}

impl Waiters {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        // SAFETY: the list is not changed meanwhile.
        unsafe { &*self.0.as_ptr() }.is_none()
    }

    #[inline(always)]
    pub(crate) fn take(&self) -> Waiters {
        Waiters(Cell::new(self.0.take()))
    }

    #[inline(always)]
    pub(super) fn absorb(&self, generator: &Value, item: &Value) -> bool {
        // SAFETY: absorbing runs no Python code, so the list is not changed meanwhile.
        unsafe { &mut *self.0.as_ptr() }.as_mut().is_some_and(|first| first.step.absorbs(generator, item))
    }

    pub(crate) fn swap(&self, other: &Waiters) {
        self.0.swap(&other.0);
    }

    /// Gives them the result of their frame, which has been popped. Any of them may push another.
    #[inline(always)]
    pub(crate) fn resume(self, result: PyResult) -> Outcome {
        match std::mem::ManuallyDrop::new(self).0.take() {
            None => result.map(Flow),
            links => resume(links, result),
        }
    }
}

enum State {
    Fresh(Value),
    Waiting,
    Failed,
}

pub struct Settled(State);

impl Future for Settled {
    type Output = PyResult;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<PyResult> {
        Poll::Ready(match std::mem::replace(&mut self.0, State::Waiting) {
            State::Fresh(value) if value.is_pending() => {
                std::mem::forget(value);
                return Poll::Pending;
            }
            State::Fresh(value) => Ok(value),
            State::Failed => Err(Raised::in_flight()),
            State::Waiting => match RESUMED_WITH.replace(0) {
                0 => Err(Raised::in_flight()),
                // SAFETY: `advance` put an owned value there.
                bits => Ok(unsafe { Value::from_bits(bits) }),
            },
        })
    }
}

impl IntoFuture for Flow {
    type Output = PyResult;
    type IntoFuture = Settled;

    #[inline]
    fn into_future(self) -> Settled {
        Settled(State::Fresh(self.0))
    }
}
