//! Where results go: from a frame that ends, through the natives that wait for it, to the instruction that
//! started it all.

use vivarium_compiler::code::flags;

use super::call::check_init;
use super::flow::Waiters;
use super::frame::Destination;
use super::handlers::arithmetic::resume_operator;
use super::handlers::containers::spread;
use super::op::{Ins, Op, flag};
use super::registers::Registers;
use super::tracing::trace_stop;
use super::unwind::unwind;
use super::{Frame, current_frame, scheduler, threads};
use crate::object::raise;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::exception::{Exception, stop_iteration, stop_value};

/// Finishes an instruction that has a plain result register.
#[inline(always)]
pub(super) fn complete_with(registers: Registers, ins: &Ins, result: Value) {
    registers.set(ins.a, result);
    registers.frame().ip.set(ins.next());
}

/// Finishes an instruction whose operands have been consumed, unless it now waits for a frame.
#[inline(always)]
pub(super) fn complete(registers: Registers, ins: &Ins, outcome: Outcome) {
    match outcome.map(Flow::into_ready) {
        Ok(Ok(result)) => accept(registers, ins, result),
        Ok(Err(pending)) => {
            std::mem::forget(pending);
            shorten_return(ins);
        }
        Err(raised) => fail(registers, ins, raised),
    }
}

/// Lets the frame that was just pushed return straight to the instruction's register, if it can.
#[inline(never)]
fn shorten_return(ins: &Ins) {
    if let Some(frame) = current_frame().filter(|frame| has_plain_result(ins) && frame.waiters.is_empty())
        && frame.destination.get() == Destination::Instruction
    {
        frame.destination.set(Destination::Register);
    }
}

#[inline(always)]
fn has_plain_result(ins: &Ins) -> bool {
    !ins.has(flag::NO_RESULT | flag::INDIRECT_RESULT)
}

#[inline(always)]
fn accept(registers: Registers, ins: &Ins, result: Value) {
    if has_plain_result(ins) && !result.is_exhausted() {
        complete_with(registers, ins, result);
    } else {
        accept_unusual(registers, ins, result);
    }
}

#[inline(never)]
fn accept_unusual(registers: Registers, ins: &Ins, result: Value) {
    registers.frame().ip.set(match ins.op.get() {
        _ if ins.has(flag::NO_RESULT) => ins.next(),
        Op::Unpack => {
            spread(registers, ins, result.exact::<Tuple>().map_or(&[], |items| items.items()), Value::release);
            ins.next()
        }
        Op::ForIter | Op::Send => return end_iteration(registers, ins, rt().returned.take().unwrap_or_default()),
        _ if result.is_exhausted() => return unwind(stop_iteration(Value::NONE), true),
        _ => ins.branch(result.as_bool() == Some(true)),
    });
    result.release();
}

/// Ends a native iterator with a value. If an `await` of that iterator gets the result, no exception is made.
pub fn return_from(iterator: &Value, returned: Value) -> PyResult {
    let is_awaiting = |frame: &Obj<Frame>| {
        frame.ins().op.get() == Op::Send && frame.registers().get(frame.ins().b).is(iterator) && !frame.routine().traced
    };
    if !current_frame().is_some_and(is_awaiting) {
        return Err(stop_iteration(returned));
    }
    rt().returned.set(Some(returned));
    Ok(Value::EXHAUSTED)
}

/// For `ForIter` and `Send`: the iterator has returned.
pub(super) fn end_iteration(registers: Registers, ins: &Ins, returned: Value) {
    registers.set(ins.b, if ins.op.get() == Op::Send { returned } else { Value::EMPTY });
    registers.frame().ip.set(ins.target());
}

#[inline(never)]
fn fail(registers: Registers, ins: &Ins, raised: Raised) {
    if let Err(raised) = catch_end(registers, ins, raised) {
        unwind(raised, !ins.has(flag::RERAISES));
    }
}

/// A `StopIteration` is the normal end of `ForIter` and `Send`.
fn catch_end(registers: Registers, ins: &Ins, raised: Raised) -> PyResult<()> {
    if !matches!(ins.op.get(), Op::ForIter | Op::Send) {
        return Err(raised);
    }
    let stop = raised.catch(exc::StopIteration())?;
    trace_stop(registers.frame(), || stop.clone())?;
    end_iteration(registers, ins, stop_value(&stop));
    Ok(())
}

/// An `__init__` gives its instance instead of its result.
pub(super) fn checked(result: PyResult, instance: Option<Value>) -> PyResult {
    match instance {
        Some(instance) => check_init(result?).map(|()| instance),
        None => result,
    }
}

/// Pops the innermost frame, whose temporaries are dead, and passes its result on.
#[inline]
pub(super) fn end_frame(frame: &Obj<Frame>, result: PyResult) {
    if let Err(raised) = try_end_frame(frame, result) {
        unwind(raised, true);
    }
}

/// As [`end_frame`], but an exception that reaches the caller's instruction is left for the caller to unwind.
pub(super) fn try_end_frame(frame: &Obj<Frame>, result: PyResult) -> PyResult<()> {
    let (waiters, destination) = (frame.waiters.take(), frame.destination.get());
    if destination == Destination::Instance || frame.owner.get().is_none() {
        let instance = frame.owner.take();
        rt().frame.set(frame.back.get());
        frame.retire();
        return try_pass_on(waiters, destination, checked(result, instance));
    }
    let result = result.map_err(|raised| contain_stop(frame, raised));
    frame.end_generator();
    let is_direct = waiters.is_empty() && matches!(destination, Destination::Register | Destination::Instruction);
    match (result, current_frame().filter(|caller| is_direct && caller.ins().op.get() == Op::Send)) {
        (Ok(returned), Some(caller)) => {
            trace_stop(caller, || stop_iteration(returned.clone()).take())?;
            end_iteration(caller.registers(), caller.ins(), returned);
            Ok(())
        }
        (result, _) => {
            let end =
                |returned: Value| if returned.is_none() { Ok(Value::EXHAUSTED) } else { Err(stop_iteration(returned)) };
            try_pass_on(waiters, destination, result.and_then(end))
        }
    }
}

/// A `StopIteration` that leaves a generator would look like its end.
#[cold]
fn contain_stop(frame: &Obj<Frame>, raised: Raised) -> Raised {
    let name = match raised {
        _ if raised.matches(exc::StopIteration()) => "StopIteration",
        _ if frame.code().has(flags::ASYNC_GENERATOR) && raised.matches(exc::StopAsyncIteration()) => {
            "StopAsyncIteration"
        }
        _ => return raised,
    };
    let stop = raised.take();
    let error = Exception::new(exc::RuntimeError(), &[format!("{} raised {name}", frame.generator_kind()).into()]);
    let raised = raise(error.clone());
    error.context.set(Some(stop.clone()));
    error.cause.set(Some(stop));
    error.suppress_context.set(true);
    raised
}

/// Passes on the result of a frame that has been popped.
#[inline]
pub(super) fn pass_on(waiters: Waiters, destination: Destination, result: PyResult) {
    if let Err(raised) = try_pass_on(waiters, destination, result) {
        unwind(raised, true);
    }
}

#[inline(never)]
fn try_pass_on(waiters: Waiters, destination: Destination, result: PyResult) -> PyResult<()> {
    let result = match waiters.resume(result).map(Flow::into_ready) {
        Ok(Err(_pending)) => {
            // The natives have pushed another frame, which takes the first one's place.
            current_frame().into_iter().for_each(|next| next.destination.set(destination));
            return Ok(());
        }
        Ok(Ok(value)) => Ok(value),
        Err(raised) => Err(raised),
    };
    match (destination, current_frame()) {
        (Destination::ThreadEnd, _) => {
            result.map_err(Raised::discard).ok();
            threads::end_current();
        }
        (Destination::Host, _) | (_, None) => scheduler::finish(result),
        (Destination::Nowhere, Some(caller)) => {
            result?;
            caller.ip.set(caller.ins().next());
        }
        (Destination::Operator | Destination::Test, Some(caller)) => {
            resume_operator(caller.registers(), caller.ins(), result?);
        }
        (_, Some(caller)) => match result {
            Ok(value) => accept(caller.registers(), caller.ins(), value),
            Err(raised) => catch_end(caller.registers(), caller.ins(), raised)?,
        },
    }
    Ok(())
}
