//! Runs the VM in slices, and does what is due between two instructions: finalisers, collections, interrupts
//! and pauses. All but finalisers happen at fixed ticks, so every lowering sees them at the same places.

use std::rc::Rc;

use vivarium_compiler::{CodeUnit, Constant, Instruction, Location, Opcode};

use super::events::observer_wants_pause;
use super::execute::execute;
use super::frame::Destination;
use super::unwind::{drop_frames_above, unwind};
use super::{Code, Function, current_frame, run_finalizers, threads};
use crate::object::{raise_new, reraise};
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::exception::Exception;

const TICKS_BETWEEN_CHECKS: u64 = 1024;
/// A re-entered loop takes this many times the native stack of a plain native call.
const LOOP_WEIGHT: u32 = 3;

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

type Action = Box<dyn FnOnce()>;

#[derive(Default)]
struct Scheduler {
    /// The tick at which the fuel falls below zero.
    next_check: Cell<u64>,
    /// The checks that the program can notice come at fixed ticks, whatever other checks fall between.
    next_regular_check: Cell<u64>,
    slice_end: Cell<u64>,
    interrupt: Cell<Option<u64>>,
    /// Set to make the innermost loop return.
    exit: Cell<Option<Exit>>,
    abandoned: Cell<bool>,
    /// The running thread's turn is over, and ends at the first tick where it may.
    owes_turn: Cell<bool>,
    /// Re-entered loops and polling natives that are under way.
    pinned: Cell<u32>,
    /// What must be done before the next instruction.
    deferred: Cell<Option<Action>>,
    /// What the next `run` does first.
    resumption: Cell<Option<Action>>,
}

state!(fn scheduler() -> Scheduler = Scheduler { next_check: Cell::new(1), next_regular_check: Cell::new(TICKS_BETWEEN_CHECKS), ..Scheduler::default() });

/// Frames pushed or resumed, and backward jumps taken. The same in every lowering.
pub fn ticks() -> u64 {
    scheduler().next_check.get().wrapping_add_signed(-1 - i64::from(rt().fuel.get()))
}

fn check_at(tick: u64) {
    let now = ticks();
    let tick = tick.max(now + 1);
    scheduler().next_check.set(tick);
    rt().fuel.set((tick - now - 1) as i32);
}

/// Raises `KeyboardInterrupt` when the tick count reaches this, or at the next tick if it has.
pub fn interrupt_at(tick: u64) {
    scheduler().interrupt.set(Some(tick));
    check_by(tick);
}

fn check_by(tick: u64) {
    if rt().fuel.get() >= 0 {
        check_at(tick.min(scheduler().next_check.get()));
    }
}

pub(super) fn leave_loop(exit: Exit) {
    scheduler().exit.set(Some(exit));
    rt().attention.set(true);
}

/// The frame that the innermost loop was started for has ended.
pub(super) fn finish(result: PyResult) {
    threads::park(Exit::Finished(result.map_err(Raised::take))).into_iter().for_each(leave_loop);
}

/// Raises in the frame that was just pushed, once the natives that wait for it are attached.
fn raise_on_resuming(exception: Ref<Exception>) {
    defer(|| unwind(reraise(exception), true));
}

/// Does something just before the next instruction.
pub(super) fn defer(action: impl FnOnce() + 'static) {
    scheduler().deferred.set(Some(Box::new(action)));
    rt().attention.set(true);
}

pub(super) fn pause_then(go_on: Action) {
    scheduler().resumption.set(Some(go_on));
    pause_or_abandon();
}

fn pause_or_abandon() {
    if can_pause() { leave_loop(Exit::Paused) } else { abandon().discard() }
}

/// Begins a job, such as `|| spawn(async { ... })`. Nothing runs until [`run`]. If a paused job is on the
/// stack, the new one runs on top of it, and the paused one cannot be resumed afterwards.
pub fn start(job: impl FnOnce() -> Outcome + 'static) {
    scheduler().resumption.set(Some(Box::new(|| match job().map(Flow::into_ready) {
        Ok(Err(_pending)) => send_result_to(Destination::Host),
        Ok(Ok(value)) => finish(Ok(value)),
        Err(raised) => finish(Err(raised)),
    })));
}

fn send_result_to(destination: Destination) {
    current_frame().into_iter().for_each(|frame| frame.destination.set(destination));
}

/// Runs for about this many ticks.
pub fn run(ticks: u32) -> Exit {
    scheduler().slice_end.set(self::ticks() + u64::from(ticks));
    check_by(scheduler().slice_end.get());
    scheduler().resumption.take().into_iter().for_each(|resume| resume());
    rt().attention.set(true);
    execute();
    let exit = scheduler().exit.take();
    if is_abandoned() { Exit::Abandoned } else { exit.unwrap_or(Exit::Finished(Ok(Value::NONE))) }
}

/// Re-enters the loop until the frame that was just pushed has ended.
#[inline(never)]
pub(crate) fn run_nested() -> PyResult {
    let scheduler = scheduler();
    let caller = current_frame().map_or(std::ptr::null(), |frame| frame.back.get());
    send_result_to(Destination::Host);
    let nesting = Nesting::with_weight(LOOP_WEIGHT, "").map_err(|raised| raise_on_resuming(raised.take()));
    if let Some(Exit::Paused) = scheduler.exit.take() {
        // The frame that was pushed is the one that waits for the outside world.
        abandon().discard();
    }
    pinned(|| threads::with_own_loop(execute));
    drop(nesting);
    // Finalisers may be waiting for the outer loop.
    rt().attention.set(true);
    match scheduler.exit.take() {
        Some(Exit::Finished(result)) if !is_abandoned() => result.map_err(reraise),
        _ => {
            drop_frames_above(caller);
            Err(abandon())
        }
    }
}

fn pinned<T>(work: impl FnOnce() -> T) -> T {
    scheduler().pinned.update(|count| count + 1);
    let result = work();
    scheduler().pinned.update(|count| count - 1);
    result
}

/// Whether [`run`] can return and be called again: no re-entered loop or native work is under way.
pub fn can_pause() -> bool {
    scheduler().pinned.get() == 0
}

/// Unwinds everything without running any more Python code.
pub fn abandon() -> Raised {
    scheduler().abandoned.set(true);
    rt().attention.set(true);
    raise_new(exc::KeyboardInterrupt(), &[])
}

/// Drops the job and all its frames without running Python code, so that another can start on the same globals.
pub fn discard() {
    threads::activate_main();
    threads::stop_others();
    drop_frames_above(std::ptr::null());
    let scheduler = scheduler();
    scheduler.abandoned.set(false);
    scheduler.exit.set(None);
    scheduler.deferred.set(None);
    scheduler.resumption.set(None);
    scheduler.interrupt.set(None);
}

pub fn is_abandoned() -> bool {
    scheduler().abandoned.get()
}

/// For a native that waits for the outside world: [`run`] returns `Paused`, and the flow gives `None` when it
/// is called again. Abandons the run unless [`can_pause`].
pub fn pause() -> Outcome {
    if !can_pause() {
        return Err(abandon());
    }
    let flow = idle()?;
    leave_loop(Exit::Paused);
    Ok(flow)
}

/// Pushes a hidden frame that only returns `None`. It is no tick, because a replay may not need it.
pub(crate) fn idle() -> Outcome {
    state!(fn function() -> Ref<Function> = heap::uncounted(|| {
        let instruction = |opcode| Instruction { opcode, arg: 0, location: Location::default() };
        let code = Code::new(Rc::new(CodeUnit {
            filename: "<built-in wait>".into(),
            constants: vec![Constant::None],
            instructions: vec![instruction(Opcode::LoadConst), instruction(Opcode::Return)],
            ..CodeUnit::default()
        }));
        Function::new(code, Dict::new(), None)
    }));
    let limit = rt().recursion_limit.replace(u32::MAX);
    let flow = super::call_function(function(), Args::default());
    rt().recursion_limit.set(limit);
    rt().fuel.update(|fuel| fuel + 1);
    flow
}

/// From long native work.
#[cold]
pub(crate) fn poll_now() -> PyResult<()> {
    if is_abandoned() || pinned(observer_wants_pause) {
        return Err(abandon());
    }
    check_memory()
}

fn check_memory() -> PyResult<()> {
    if heap::take_over_limit() { Err(raise_new(exc::MemoryError(), &[])) } else { Ok(()) }
}

/// Does all that is due before the next instruction. Returns false if the loop must return.
#[inline(never)]
pub(super) fn attend() -> bool {
    let scheduler = scheduler();
    loop {
        let exit = scheduler.exit.take();
        if exit.is_some() || is_abandoned() {
            scheduler.exit.set(exit);
            return false;
        } else if let Some(action) = scheduler.deferred.take() {
            action();
        } else if threads::switch_if_due() {
            continue;
        } else if rt().fuel.get() < 0 && current_frame().is_some() {
            at_check();
        } else if !rt().attention.replace(false) {
            return true;
        } else if heap::has_finalizers() {
            interject(run_finalizers);
        }
    }
}

fn at_check() {
    let (scheduler, now) = (scheduler(), ticks());
    let is_regular = now >= scheduler.next_regular_check.get();
    scheduler.next_regular_check.set((now + 1).next_multiple_of(TICKS_BETWEEN_CHECKS));
    let interrupt = scheduler.interrupt.get();
    let to_come = interrupt.into_iter().chain([scheduler.slice_end.get()]).filter(|&tick| tick > now);
    check_at(to_come.fold(scheduler.next_regular_check.get(), u64::min));
    let end_slice = || {
        if now >= scheduler.slice_end.get() && can_pause() {
            leave_loop(Exit::Slice);
        }
    };
    if interrupt.is_some_and(|tick| tick <= now) {
        scheduler.interrupt.set(None);
        threads::activate_main();
        return unwind(raise_new(exc::KeyboardInterrupt(), &[]), true);
    }
    if (is_regular || scheduler.owes_turn.get()) && threads::turn_is_over() && !threads::preempt() {
        scheduler.owes_turn.set(true);
        check_at(now + 1);
    } else {
        scheduler.owes_turn.set(false);
    }
    if !is_regular {
        return end_slice();
    }
    heap::collector::collect_if_due();
    if let Err(raised) = check_memory() {
        unwind(raised, true);
    } else if observer_wants_pause() {
        pause_or_abandon();
    } else {
        end_slice();
    }
}

/// Runs work between two of the innermost frame's instructions. An error is raised in that frame.
pub(crate) fn interject(work: impl FnOnce() -> Outcome) {
    let Some(frame) = current_frame() else { return };
    frame.ip.update(|next| next.wrapping_sub(1));
    match work().map(Flow::into_ready) {
        Ok(Err(_pending)) => send_result_to(Destination::Nowhere),
        Ok(Ok(_)) => frame.ip.set(frame.ins().next()),
        Err(raised) => {
            frame.ip.set(frame.ins().next());
            unwind(raised, true);
        }
    }
}
