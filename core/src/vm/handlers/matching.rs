//! The commonest tests of `match` and `except`. Whatever is unusual goes to the instruction's general handler.

use super::control::general;
use super::{Machine, Step, release};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::class::is_instance_at_a_glance;
use crate::types::exception::Exception;

#[inline(always)]
pub fn length(vm: &mut Machine) -> Step {
    let [subject] = vm.listed();
    match quick::length(&vm.operand(subject)) {
        Some(length) => vm.finish(Value::int32(length as i32)),
        None => vm.out_of_line(general),
    }
}

#[inline(always)]
pub fn match_sequence(vm: &mut Machine) -> Step {
    let [subject] = vm.listed();
    vm.finish(Value::bool(vm.operand(subject).header().is_some_and(|it| it.class().has(class_flags::SEQUENCE))))
}

/// Most cases do not match.
#[inline(always)]
pub fn match_class(vm: &mut Machine) -> Step {
    let operands @ [subject, class, _] = vm.listed();
    match vm.operand(subject).header().and_then(|it| is_instance_at_a_glance(it.class(), &vm.operand(class))) {
        Some(false) => {
            operands.into_iter().for_each(|operand| vm.consume_operand(operand));
            vm.finish_released(Value::NONE)
        }
        _ => vm.out_of_line(general),
    }
}

#[inline(always)]
pub fn match_exception(vm: &mut Machine) -> Step {
    let [exception, class] = vm.listed();
    if !vm.operand(exception).header().is_some_and(|it| it.class().as_value().is(&vm.operand(class))) {
        return vm.out_of_line(general);
    }
    vm.consume_operand(class);
    vm.finish_released(Value::TRUE)
}

/// Makes the value the frame's handled exception, or there none if it is `None`. Gives the earlier one likewise.
#[inline(always)]
fn handle(vm: &Machine, value: Value) -> Value {
    let exception = value.into_ref::<Exception>().map_err(release).ok();
    vm.frame().handled.replace(exception).map_or(Value::NONE, Value::from)
}

/// Lowering puts the result below the new exception.
#[inline(always)]
pub fn enter_except(vm: &mut Machine) -> Step {
    let [exception] = vm.listed();
    vm.finish_released(handle(vm, vm.operand(exception).clone()))
}

#[inline(always)]
pub fn leave_except(vm: &mut Machine) -> Step {
    let [earlier] = vm.listed();
    release(handle(vm, vm.registers.take_operand(earlier)));
    vm.next();
    Step::Released
}
