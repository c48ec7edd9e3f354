//! The few pieces of interpreter-wide state that hot paths read. Other state lives with its user, in `state!`.

use std::cell::Cell;

use crate::heap::{Obj, Ref, Var};
use crate::object::PyResult;
use crate::types::exception::Exception;
use crate::value::Value;
use crate::vm::{Frame, Outcome, OutcomeExt};

/// How much native stack nested calls may use, in units of at most 600 bytes, as measured in V8's unoptimised
/// code. Workers have half a megabyte.
const NESTING_BUDGET: u32 = 800;
/// Past this, work that can be resumed carries on from the heap: see [`Nesting::afresh`].
const SHALLOW_NESTING: u32 = 100;
/// How many units may wait on the heap.
const HEAP_NESTING_BUDGET: u32 = 30_000;
const POLL_INTERVAL: u32 = 4096;

pub struct Runtime {
    /// The innermost frame of the running thread, or null.
    pub(crate) frame: Cell<*const Obj<Frame>>,
    /// Ticks left until the scheduler is next asked what to do.
    pub(crate) fuel: Cell<i32>,
    /// The loop must see the scheduler before its next instruction.
    pub(crate) attention: Cell<bool>,
    /// Events left until the observer is next called.
    pub(crate) events_to_skip: Cell<i64>,
    pub(crate) exception: Var<Option<Ref<Exception>>>,
    /// What a native awaitable has just returned to a `Send`, in place of a `StopIteration`.
    pub(crate) returned: Var<Option<Value>>,
    pub recursion_limit: Cell<u32>,
    nesting: Cell<u32>,
    until_poll: Cell<u32>,
}

fixed_state!(pub fn rt() -> Runtime = Runtime {
    frame: Cell::new(std::ptr::null()),
    fuel: Cell::new(0),
    attention: Cell::new(false),
    events_to_skip: Cell::new(0),
    exception: Var::new(None),
    returned: Var::new(None),
    recursion_limit: Cell::new(1000),
    nesting: Cell::new(0),
    until_poll: Cell::new(POLL_INTERVAL),
});

/// Counts recursion in Rust, so that it ends in `RecursionError` before the native stack does.
/// Calls through `ops` and `call` count themselves.
pub struct Nesting(u32);

impl Nesting {
    /// `context` ends the error message, as in " in comparison".
    #[inline(always)]
    pub fn enter(context: &'static str) -> PyResult<Nesting> {
        Nesting::with_weight(1, context)
    }

    #[inline(always)]
    pub(crate) fn with_weight(weight: u32, context: &'static str) -> PyResult<Nesting> {
        let nesting = rt().nesting.get() + weight;
        if nesting > NESTING_BUDGET {
            return Err(too_deep(context));
        }
        rt().nesting.set(nesting);
        Ok(Nesting(weight))
    }

    /// Whether recursion should go on through [`Nesting::afresh`].
    #[inline(always)]
    pub fn is_deep() -> bool {
        rt().nesting.get() >= SHALLOW_NESTING
    }

    /// Does the work on an empty native stack. It gives a pending flow, which makes every caller move what it
    /// has left to do to the heap. So structures can nest far deeper than the stack allows.
    #[cold]
    pub fn afresh(work: Box<dyn FnOnce() -> Outcome>) -> Outcome {
        let depth = rt().nesting.get();
        crate::vm::idle().then(move |_| {
            let moved = MovedNesting::enter(depth.saturating_sub(rt().nesting.get()).max(1))?;
            work().after(move |result| {
                drop(moved);
                result
            })
        })
    }
}

struct MovedNesting(u32);

state!(fn moved_nesting() -> Cell<u32> = Cell::new(0));

impl MovedNesting {
    fn enter(units: u32) -> PyResult<MovedNesting> {
        if moved_nesting().get() + units > HEAP_NESTING_BUDGET {
            return Err(too_deep(" in a nested object"));
        }
        moved_nesting().update(|moved| moved + units);
        Ok(MovedNesting(units))
    }
}

impl Drop for MovedNesting {
    fn drop(&mut self) {
        moved_nesting().update(|moved| moved - self.0);
    }
}

#[cold]
pub(crate) fn too_deep(context: &str) -> crate::object::Raised {
    error!(RecursionError, "maximum recursion depth exceeded{context}")
}

impl Drop for Nesting {
    #[inline(always)]
    fn drop(&mut self) {
        rt().nesting.set(rt().nesting.get() - self.0);
    }
}

/// Call once for each round of native work that the program can make endless. It fails on Stop, and when
/// memory has grown past its limit. `ops::next` and `Items` call it.
#[inline(always)]
pub fn poll() -> PyResult<()> {
    let left = rt().until_poll.get() - 1;
    rt().until_poll.set(if left == 0 { POLL_INTERVAL } else { left });
    if left == 0 { crate::vm::poll_now() } else { Ok(()) }
}

/// As [`poll`], for work that takes as long as many rounds.
#[inline]
pub fn charge(rounds: u64) -> PyResult<()> {
    note_work(rounds);
    poll()
}

/// Brings the next poll closer, for work that cannot fail.
#[inline]
pub(crate) fn note_work(rounds: u64) {
    rt().until_poll.update(|left| u64::from(left).saturating_sub(rounds).max(1) as u32);
}
