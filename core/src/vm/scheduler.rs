//! Running the VM in slices.

use super::Lowering;
use crate::prelude::*;
use crate::types::exception::Exception;

/// Why [`run`] returned.
pub enum Exit {
    /// The slice is used up.
    Slice,
    /// The observer asked to pause, or a native called [`pause`].
    Paused,
    /// The job that [`start`] began has ended.
    Finished(Result<Value, Ref<Exception>>),
    /// A pause was needed inside a re-entered loop, or [`abandon`] was called. The interpreter's state is
    /// spoilt: restore a checkpoint.
    Abandoned,
}

/// What the running frame has reached.
pub enum Event<'a> {
    /// It has just started or been resumed.
    Call,
    Line,
    Return(&'a Value),
    Yield(&'a Value),
    /// The exception was raised in it, or has arrived from a frame above.
    Exception(&'a Obj<Exception>),
    /// It is about to end because of an exception.
    Unwind,
    /// An `Evaluated` instruction. The value is on top of the stack.
    Expression,
    Instruction,
}

pub trait Observer {
    /// Called for an event in steppable code, once [`skip_events`] has run out. Returns true to pause before
    /// the frame goes on. If [`can_pause`] is false, pausing abandons the run, so take the snapshot here.
    fn event(&self, event: Event) -> bool;

    /// Called about every thousand ticks, inside re-entered loops too, and during long native work.
    /// Returns true to pause there, which abandons the run unless [`can_pause`].
    fn should_pause(&self) -> bool;
}

pub fn set_observer(_observer: &'static dyn Observer) {
    todo!("lead")
}

/// Applies to frames that start afterwards.
pub fn set_lowering(_lowering: Lowering) {
    todo!("lead")
}

/// Lets this many events go by without calling the observer. They are still counted.
pub fn skip_events(_count: u64) {
    todo!("lead")
}

/// How many events there have been, the one being observed included.
pub fn events() -> u64 {
    todo!("lead")
}

/// Frames pushed or resumed, and backward jumps taken. The same in every lowering.
pub fn ticks() -> u64 {
    todo!("lead")
}

/// Raises `KeyboardInterrupt` when the tick count reaches this, or at the next tick if it has.
pub fn interrupt_at(_tick: u64) {
    todo!("lead")
}

/// Begins a job, such as `|| spawn(async { ... })`, on the empty stack. Nothing runs until [`run`].
pub fn start(_job: impl FnOnce() -> Outcome + 'static) {
    todo!("lead")
}

/// Runs for about this many ticks.
pub fn run(_ticks: u32) -> Exit {
    todo!("lead")
}

/// Whether [`run`] can return and be called again: no re-entered loop or native work is under way.
pub fn can_pause() -> bool {
    todo!("lead")
}

/// For a native that waits for the outside world: [`run`] returns `Paused`, and the flow gives `None` when it
/// is called again. Abandons the run unless [`can_pause`].
pub fn pause() -> Outcome {
    todo!("lead")
}

/// Unwinds everything without running any more Python code.
pub fn abandon() -> Raised {
    todo!("lead")
}

pub(crate) fn run_nested() -> PyResult {
    todo!("lead")
}

pub(crate) fn poll_now() -> PyResult<()> {
    todo!("lead")
}
