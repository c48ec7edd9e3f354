//! Returns.

use super::{Machine, Step, release};
use crate::prelude::*;
use crate::runtime::rt;
use crate::vm::frame::Destination;
use crate::vm::op::Ins;
use crate::vm::registers::Registers;
use crate::vm::results;

#[inline(always)]
pub fn return_value(vm: &mut Machine) -> Step {
    let frame = vm.frame();
    let destination = frame.destination.get();
    let result = match destination {
        _ if !frame.is_private() => return vm.out_of_line(return_general),
        Destination::Register => vm.registers.take_b(vm.ins()),
        Destination::Operator if !vm.b().is_not_implemented() => vm.registers.take_b(vm.ins()),
        Destination::Test if vm.b().as_bool().is_some() => vm.registers.take_b(vm.ins()),
        // SAFETY: a frame with this destination has an owner.
        Destination::Instance if vm.b().is_none() => unsafe { frame.owner.replace(None).unwrap_unchecked() },
        _ => return vm.out_of_line(return_general),
    };
    // SAFETY: a frame with one of those destinations has a caller.
    let caller = unsafe { &*frame.back.get() };
    rt().frame.set(caller);
    frame.recycle(release);
    *vm = Machine::resume(caller);
    if matches!(destination, Destination::Operator | Destination::Test) {
        vm.consume_b();
        vm.consume_c();
        if destination == Destination::Test {
            vm.go_to(vm.ins().branch(result.into_bits() == Value::TRUE.into_bits()));
            return Step::Released;
        }
    }
    vm.finish_released(result)
}

#[inline(never)]
fn return_general(registers: Registers, ins: &Ins) {
    let (frame, result) = (registers.frame(), Ok(registers.take_b(ins)));
    let destination = frame.destination.get();
    if destination == Destination::Instance || !frame.is_private() {
        return results::end_frame(frame, result);
    }
    let waiters = frame.waiters.take();
    rt().frame.set(frame.back.get());
    frame.recycle(Value::release);
    results::pass_on(waiters, destination, result);
}
