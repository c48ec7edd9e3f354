//! `sys.settrace` and `sys.setprofile`. While a hook is set, code is lowered with `Trace` instructions, and is
//! otherwise the same, so a frame can move to the traced form in mid-run.

use super::frame::Destination;
use super::op::{Ins, Op};
use super::routine::set_traced;
use super::{Frame, FrameState, scheduler, threads};
use crate::object::reraise;
use crate::prelude::*;
use crate::types::exception::Exception;

#[derive(Clone, Copy)]
pub enum Hook {
    Trace,
    Profile,
}

impl Hook {
    fn key(self) -> &'static Obj<Str> {
        match self {
            Hook::Trace => name!("trace function"),
            Hook::Profile => name!("profile function"),
        }
    }

    /// The running thread's.
    pub fn get(self) -> Option<Value> {
        threads::current().locals.get_str(self.key())?.unless_none()
    }

    /// `None` removes it.
    pub fn set(self, function: Value) {
        self.set_for(&[threads::current()], &function);
    }

    pub fn set_for(self, chosen: &[std::rc::Rc<threads::Thread>], function: &Value) {
        chosen.iter().for_each(|thread| thread.locals.set_str(self.key(), function.clone()));
        let is_set =
            |thread: &threads::Thread, hook: Hook| thread.locals.get_str(hook.key()).is_some_and(|it| !it.is_none());
        let any = threads::all().iter().any(|thread| is_set(thread, Hook::Trace) || is_set(thread, Hook::Profile));
        if set_traced(any) && any {
            scheduler::defer(|| scheduler::interject(convert_frames));
        }
    }
}

/// Lets the hooks see a call that one of them makes.
pub fn call_traced(function: &Value, args: &[Value]) -> Outcome {
    let (thread, busy) = (threads::current(), name!("in a hook"));
    let was_busy = thread.locals.remove_str(busy);
    call(function, args).after(move |result| {
        was_busy.into_iter().for_each(|mark| thread.locals.set_str(busy, mark));
        result
    })
}

fn convert_frames() -> Outcome {
    let mut frames = Vec::new();
    heap::for_each_container(|header| {
        frames.extend(header.downcast::<Frame>().filter(|it| !it.is_spare()).map(Obj::to_ref))
    });
    // The caller of a re-entered loop is in the middle of an instruction, which Rust is holding on to.
    let reentered = frames.iter().filter(|frame| frame.destination.get() == Destination::Host);
    let pinned: Vec<_> = reentered.filter_map(|frame| frame.running_caller()).collect();
    for frame in frames.iter().filter(|frame| frame.state() != FrameState::Finished) {
        let old = frame.routine();
        if !old.traced && !frame.code().is_hidden() && !pinned.iter().any(|caller| caller.is(frame)) {
            let new = frame.code().lowered(old.lowering, true)?;
            let position = old.instructions().iter().take_while(|&ins| !std::ptr::eq(ins, frame.ins())).count();
            if let Some(ins) = new.instructions().iter().filter(|ins| ins.op.get() != Op::Trace).nth(position) {
                frame.move_to(new, ins);
                frame.traced_line.set(frame.line());
            }
        }
    }
    ready(())
}

/// What a `Trace` instruction's `c` holds.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub(super) enum Traced {
    Call,
    Line,
    Return,
    Opcode,
    Exception,
}

pub(super) fn trace_instruction(frame: &Obj<Frame>, ins: &Ins) -> Outcome {
    match [Traced::Call, Traced::Line, Traced::Return, Traced::Opcode][usize::from(ins.c)] {
        Traced::Opcode if !frame.f_trace_opcodes() => ready(()),
        Traced::Line if frame.traced_line.replace(ins.arg) == ins.arg => ready(()),
        Traced::Return => notify(frame, Traced::Return, frame.registers().get(ins.b).clone()),
        event => {
            if event == Traced::Call && ins.arg == super::op::Marker::Start as u32 {
                frame.traced_line.set(0);
            }
            notify(frame, event, Value::NONE)
        }
    }
}

/// For unwinding. An error in the hook takes the place of the exception.
#[cold]
pub(super) fn trace_exception(frame: &Obj<Frame>, event: Traced, exception: Ref<Exception>) -> Ref<Exception> {
    let details = || Tuple::new(&[exception.class().into(), exception.to_value(), exception.traceback.get().into()]);
    let argument = (event == Traced::Exception).then(details).into();
    notify(frame, event, argument).wait().map_or_else(Raised::take, |_| exception)
}

/// A trace function hears of the `StopIteration` that ends a loop or a `yield from`. It is not a step.
#[inline]
pub(super) fn trace_stop(frame: &Obj<Frame>, stop: impl FnOnce() -> Ref<Exception>) -> PyResult<()> {
    if !frame.routine().traced {
        return Ok(());
    }
    let stop = stop();
    let left = trace_exception(frame, Traced::Exception, stop.clone());
    if left.is(&stop) { Ok(()) } else { Err(reraise(left)) }
}

fn notify(frame: &Obj<Frame>, event: Traced, argument: Value) -> Outcome {
    let (thread, busy) = (threads::current(), name!("in a hook"));
    if thread.locals.get_str(busy).is_some() {
        return ready(());
    }
    let tracer = Hook::Trace.get().and_then(|global| match event {
        Traced::Call => Some(global),
        _ => frame.local_trace_function(event == Traced::Line),
    });
    let profiler = Hook::Profile.get().filter(|_| matches!(event, Traced::Call | Traced::Return));
    if tracer.is_none() && profiler.is_none() {
        return ready(());
    }
    let args = [frame.to_value(), ["call", "line", "return", "opcode", "exception"][event as usize].into(), argument];
    let frame = frame.to_ref();
    spawn(async move {
        for (hook, function) in [(Hook::Trace, tracer), (Hook::Profile, profiler)] {
            let Some(function) = function else { continue };
            thread.locals.set_str(busy, Value::TRUE);
            let result = call(&function, &args).settled().await.map_err(Raised::take);
            thread.locals.remove_str(busy);
            match (result, hook) {
                (Ok(next), Hook::Trace) if !next.is_none() => frame.set_local_trace_function(next),
                (Ok(_), _) => {}
                (Err(exception), _) => {
                    hook.set(Value::NONE);
                    frame.set_local_trace_function(Value::NONE);
                    return Err(reraise(exception));
                }
            }
        }
        ready(())
    })
}
