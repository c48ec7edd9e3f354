//! Takes an exception to its handler, ending each frame that has none.

use super::events::{Event, report, skips_event};
use super::op::{Ins, Op};
use super::registers::Registers;
use super::results::try_end_frame;
use super::tracing::{Traced, trace_exception};
use super::{Frame, FrameState, Lowering, current_frame, scheduler};
use crate::object::reraise;
use crate::prelude::*;
use crate::types::exception::Exception;
use crate::types::traceback::Traceback;

/// How far the innermost frame has got with the exception. Stepping can pause between any two stages.
#[derive(Clone, Copy)]
enum Stage {
    /// `throw` has woken the frame, which counts as a call.
    Thrown,
    Arrived,
    /// It comes out of a `yield from` that was thrown into, whose line is visited again.
    Relayed,
    Recorded,
    Unhandled,
}

/// `is_new` is false if the exception has been in the innermost frame before.
#[inline(never)]
pub(super) fn unwind(raised: Raised, is_new: bool) {
    let exception = raised.take();
    // The group in which `except*` gathers its results was raised by no instruction.
    let is_new = is_new || exception.traceback.get().is_none() && !exception.is_a(exc::BaseExceptionGroup());
    unwind_from(if is_new { arrival() } else { Stage::Recorded }, exception);
}

/// Whether the frame waits for what it delegates to, having passed it an exception.
fn is_relaying(frame: &Obj<Frame>) -> bool {
    let ins = frame.ins();
    ins.op.get() == Op::Send && ins.c == Ins::AFTER_THROW
}

fn arrival() -> Stage {
    if current_frame().is_some_and(is_relaying) { Stage::Thrown } else { Stage::Arrived }
}

/// Raises in a generator's frame that `throw` has just resumed.
pub(super) fn throw_into_resumed(exception: Ref<Exception>) {
    unwind_from(Stage::Thrown, exception);
}

fn unwind_from(mut stage: Stage, mut exception: Ref<Exception>) {
    while let Some(frame) = current_frame().filter(|_| !scheduler::is_abandoned()) {
        let is_reported = || frame.routine().lowering != Lowering::Fast && !skips_event();
        match stage {
            Stage::Thrown | Stage::Relayed => {
                let (traced, event);
                (traced, event, stage) = match stage {
                    Stage::Thrown => (Traced::Call, Event::Call, Stage::Arrived),
                    _ => (Traced::Line, Event::Line, Stage::Recorded),
                };
                if frame.routine().traced {
                    exception = trace_exception(frame, traced, exception);
                }
                if is_reported() {
                    return report(event, move || unwind_from(stage, exception));
                }
            }
            Stage::Arrived => {
                record(frame, &exception);
                stage = if is_relaying(frame) { Stage::Relayed } else { Stage::Recorded };
                if frame.routine().traced {
                    exception = trace_exception(frame, Traced::Exception, exception);
                }
                if is_reported() {
                    return report(Event::Exception(&exception.clone()), move || unwind_from(stage, exception));
                }
            }
            Stage::Recorded => {
                let Err(unhandled) = enter_handler(frame, exception) else { return };
                (stage, exception) = (Stage::Unhandled, unhandled);
                if frame.routine().traced {
                    exception = trace_exception(frame, Traced::Return, exception);
                }
                if !frame.code().is_module() && is_reported() {
                    return report(Event::Unwind, move || unwind_from(stage, exception));
                }
            }
            Stage::Unhandled => {
                frame.handled.set(None);
                let Err(raised) = try_end_frame(frame, Err(reraise(exception))) else { return };
                (stage, exception) = (arrival(), raised.take());
            }
        }
    }
}

fn record(frame: &Obj<Frame>, exception: &Obj<Exception>) {
    if !frame.code().is_hidden() {
        let next = Var::new(exception.traceback.take());
        let link = Traceback { next, frame: frame.to_ref(), instruction: frame.instruction(), line: None };
        exception.traceback.set(Some(link.into_object()));
    }
}

/// Cuts the value stack, and gives the exception back if the frame has no handler for it.
fn enter_handler(frame: &Obj<Frame>, exception: Ref<Exception>) -> Result<(), Ref<Exception>> {
    let routine = frame.routine();
    let handler = routine.point(frame.ins()).and_then(|point| point.handler);
    let kept = routine.variables + handler.map_or(0, |handler| handler.depth as u16);
    (kept..routine.variables + routine.temporaries)
        .rev()
        .for_each(|index| frame.registers().clear(Registers::at(index)));
    let Some(handler) = handler else { return Err(exception) };
    frame.registers().init(Registers::at(kept), exception.into());
    frame.raised_at.set(frame.blamed_instruction());
    if routine.lowering != Lowering::Fast || routine.traced {
        // The handler's first line is an event unless the exception comes straight from that line.
        let has_line = frame.code().unit.instructions[handler.target as usize].location.line != 0;
        let last = if has_line { frame.line_at(frame.raised_at.get()) } else { 0 };
        frame.reported_line.set(last);
        frame.traced_line.set(last);
    }
    frame.ip.set(routine.start_of(handler.target));
    Ok(())
}

/// Pops frames without running their handlers, or the natives that wait for them.
pub(super) fn drop_frames_above(kept: *const Obj<Frame>) {
    while let Some(frame) = current_frame().filter(|&frame| !std::ptr::eq(frame, kept)) {
        let _waiters = frame.waiters.take();
        let is_generator = frame.generator().is_some();
        let _owner = frame.pause(FrameState::Finished);
        frame.clear();
        if !is_generator {
            // SAFETY: the stack owned a reference.
            unsafe { heap::release(frame.header()) }
        }
    }
}
