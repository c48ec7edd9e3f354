//! Takes an exception to its handler, ending each frame that has none.

use super::events::{Event, report, skips_event};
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
    Arrived,
    Recorded,
    Unhandled,
}

/// `is_new` is false if the exception has been in the innermost frame before.
#[inline(never)]
pub(super) fn unwind(raised: Raised, is_new: bool) {
    let exception = raised.take();
    // The group in which `except*` gathers its results was raised by no instruction.
    let is_new = is_new || exception.traceback.get().is_none() && !exception.is_a(exc::BaseExceptionGroup());
    unwind_from(if is_new { Stage::Arrived } else { Stage::Recorded }, exception);
}

/// Raises in a generator's frame that `throw` has just resumed, which counts as a call.
pub(super) fn throw_into_resumed(mut exception: Ref<Exception>) {
    let Some(frame) = current_frame() else { return };
    if frame.routine().traced {
        exception = trace_exception(frame, Traced::Call, exception);
    }
    if frame.routine().lowering != Lowering::Fast && !skips_event() {
        report(Event::Call, move || unwind_from(Stage::Arrived, exception));
    } else {
        unwind_from(Stage::Arrived, exception);
    }
}

fn unwind_from(mut stage: Stage, mut exception: Ref<Exception>) {
    while let Some(frame) = current_frame().filter(|_| !scheduler::is_abandoned()) {
        let is_reported = || frame.routine().lowering != Lowering::Fast && !skips_event();
        match stage {
            Stage::Arrived => {
                record(frame, &exception);
                stage = Stage::Recorded;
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
                (stage, exception) = (Stage::Arrived, raised.take());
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
