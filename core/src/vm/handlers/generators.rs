//! Pausing and resuming generators' frames, and `yield from`.

use vivarium_compiler::code::flags;

use super::{Machine, Step, complete, complete_with, release};
use crate::object::reraise;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::exception::Exception;
use crate::vm::frame::Destination;
use crate::vm::instructions::asynchronous::get_awaitable;
use crate::vm::op::{Ins, Op};
use crate::vm::registers::Registers;
use crate::vm::{Frame, FrameState, Generator, current_frame, results};

/// Whether it can be sent `None` at once.
#[inline(always)]
pub(super) fn can_advance(vm: &Machine, generator: &Obj<Generator>) -> bool {
    matches!(generator.state(), FrameState::Suspended | FrameState::Created)
        && vm.frame().depth.get() < rt().recursion_limit.get()
}

/// What the generator yields goes to the instruction's register.
#[inline(always)]
pub(super) fn resume(vm: &mut Machine, generator: &Obj<Generator>, sent: Value) -> Step {
    let frame = &*generator.frame;
    generator.push_onto(vm.frame(), vm.frame().depth.get() + 1, Destination::Register);
    frame.registers().init(frame.ins().a, sent);
    vm.enter(frame, frame.ins().next())
}

#[inline(always)]
pub fn yield_value(vm: &mut Machine) -> Step {
    let frame = vm.frame();
    if frame.destination.get() != Destination::Register {
        return vm.out_of_line(yield_general);
    }
    vm.save();
    let value = vm.registers.take_b(vm.ins());
    // SAFETY: a frame with that destination has a caller.
    let caller = unsafe { &*frame.back.get() };
    if let Some(generator) = frame.pause(FrameState::Suspended) {
        release(generator);
    }
    vm.leave_to(caller, value)
}

#[inline(never)]
fn yield_general(registers: Registers, ins: &Ins) {
    let (frame, value) = (registers.frame(), registers.take_b(ins));
    // SAFETY: absorbing runs no Python code.
    if unsafe { frame.owner.peek() }.as_ref().is_some_and(|generator| frame.waiters.absorb(generator, &value)) {
        // It counts as resumed, which is a tick.
        rt().fuel.set(rt().fuel.get() - 1);
        return complete_with(registers, ins, Value::NONE);
    }
    let (waiters, destination) = (frame.waiters.take(), frame.destination.get());
    drop(frame.pause(FrameState::Suspended));
    results::pass_on(waiters, destination, Ok(value));
}

#[inline(never)]
pub fn return_generator(registers: Registers, _: &Ins) {
    let frame = registers.frame();
    let (waiters, destination) = (frame.waiters.take(), frame.destination.get());
    let instance = frame.pause(FrameState::Created);
    // SAFETY: the generator takes over the stack's reference.
    let generator = Generator::owning(unsafe { Ref::from_value(Value::from_bits(frame.as_value().bits())) });
    match current_frame() {
        Some(caller) if destination == Destination::Register => {
            complete_with(caller.registers(), caller.ins(), generator)
        }
        _ => results::pass_on(waiters, destination, results::checked(Ok(generator), instance)),
    }
}

#[inline(never)]
pub fn return_from_generator(registers: Registers, ins: &Ins) {
    let (frame, result) = (registers.frame(), registers.take_b(ins));
    let is_direct = frame.destination.get() == Destination::Register;
    match frame.running_caller().filter(|caller| is_direct && matches!(caller.ins().op.get(), Op::ForIter | Op::Send)) {
        Some(caller) => {
            frame.end_generator();
            results::end_iteration(caller.registers(), caller.ins(), result);
        }
        None => results::end_frame(frame, Ok(result)),
    }
}

#[inline(always)]
pub fn awaitable(vm: &mut Machine) -> Step {
    match vm.b().downcast::<Generator>() {
        Some(it) if it.state() == FrameState::Created && it.frame.code().has(flags::COROUTINE) => {
            vm.finish(vm.registers.take_b(vm.ins()))
        }
        _ => vm.out_of_line(awaitable_general),
    }
}

#[inline(never)]
fn awaitable_general(registers: Registers, ins: &Ins) {
    registers.conclude(ins, get_awaitable(registers.at_hand(ins.b), ins.arg));
}

#[inline(always)]
pub fn send(vm: &mut Machine) -> Step {
    match vm.b().downcast::<Generator>() {
        Some(generator)
            if can_advance(vm, generator)
                && (generator.state() == FrameState::Suspended || vm.registers.get(vm.ins().a).is_none()) =>
        {
            resume(vm, generator, vm.registers.take(vm.ins().a, true))
        }
        _ => vm.out_of_line(send_general),
    }
}

#[inline(never)]
fn send_general(registers: Registers, ins: &Ins) {
    let (delegate, value) = (registers.get(ins.b), registers.take(ins.a, true));
    let outcome = match delegate.downcast::<Generator>() {
        Some(generator) => generator.send(value),
        None if value.is_none() && delegate.class().has_slot(Slot::Next) => ops::next_raw(&delegate),
        None => call_method(&delegate, name!("send"), &[value]),
    };
    complete(registers, ins, outcome);
}

#[inline(never)]
pub fn throw(registers: Registers, ins: &Ins) {
    // SAFETY: lowering made `arg` lead to the `Send`.
    let send = unsafe { &*ins.target() };
    registers.frame().ip.set(send);
    match registers.take(ins.a, true).into_ref() {
        Ok(exception) => match throw_into(registers.frame(), &registers.get(ins.b), exception) {
            Thrown::Passed(outcome) => complete(registers, send, outcome),
            Thrown::Here(raised) => crate::vm::unwind::unwind(raised, true),
        },
        Err(_) => complete(registers, send, Err(error!(SystemError, "nothing to throw"))),
    }
}

enum Thrown {
    Passed(Outcome),
    Here(Raised),
}

fn throw_into(frame: &Obj<Frame>, delegate: &Value, exception: Ref<Exception>) -> Thrown {
    // An async generator may await while it closes, so what it awaits is thrown into, not closed.
    let closes = exception.class().is_subclass_of(exc::GeneratorExit()) && !frame.code().has(flags::ASYNC_GENERATOR);
    let generator = delegate.downcast::<Generator>();
    let method = match (generator, closes) {
        (Some(generator), false) => return Thrown::Passed(generator.throw(exception)),
        (_, true) => ops::find_attr(delegate, name!("close")),
        (None, false) => ops::find_attr(delegate, name!("throw")),
    };
    match method {
        Ok(Some(close)) if closes => {
            Thrown::Passed(call(&close, &[]).then(|_| -> PyResult { Err(reraise(exception)) }))
        }
        Ok(Some(throw)) => Thrown::Passed(call(&throw, &[exception.into()])),
        // It reads as the delegate's own end.
        Ok(None) if exception.is_a(exc::StopIteration()) => Thrown::Passed(Err(reraise(exception))),
        Ok(None) => Thrown::Here(reraise(exception)),
        Err(raised) => Thrown::Here(raised),
    }
}
