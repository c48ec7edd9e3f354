//! What steppable code reports as it runs, and to whom.

use super::scheduler;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::exception::Exception;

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
    /// the frame goes on. If `can_pause` is false, pausing abandons the run, so take the snapshot here.
    fn event(&self, event: Event) -> bool;

    /// Called about every thousand ticks, inside re-entered loops too, and during long native work.
    /// Returns true to pause there, which abandons the run unless `can_pause`.
    fn should_pause(&self) -> bool;
}

thread_local! {
    static OBSERVER: Cell<Option<&'static dyn Observer>> = const { Cell::new(None) };
    /// The number of events there will have been when none is left to skip.
    static EVENTS_AT_ZERO: Cell<i64> = const { Cell::new(0) };
}

pub fn set_observer(observer: &'static dyn Observer) {
    OBSERVER.set(Some(observer));
}

/// Lets this many events go by without calling the observer. They are still counted.
pub fn skip_events(count: u64) {
    let count = count.min(1 << 60) as i64;
    EVENTS_AT_ZERO.set(events() as i64 + count);
    rt().events_to_skip.set(count);
}

/// How many events there have been, the one being observed included.
pub fn events() -> u64 {
    (EVENTS_AT_ZERO.get() - rt().events_to_skip.get()) as u64
}

/// Counts an event. Returns false if it must be reported.
#[inline(always)]
pub(super) fn skips_event() -> bool {
    let left = rt().events_to_skip.get() - 1;
    rt().events_to_skip.set(left);
    left >= 0
}

/// Tells the observer, and then runs `go_on`: at once, or when the run is resumed if the observer pauses it.
pub(super) fn report(event: Event, go_on: impl FnOnce() + 'static) {
    if OBSERVER.get().is_some_and(|observer| observer.event(event)) {
        scheduler::pause_then(Box::new(go_on));
    } else {
        go_on();
    }
}

pub(super) fn observer_wants_pause() -> bool {
    OBSERVER.get().is_some_and(|observer| observer.should_pause())
}
