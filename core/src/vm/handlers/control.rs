//! Tests, jumps, step markers, and instructions without a register form.

use super::arithmetic::start_comparison;
use super::{Machine, Step, complete};
use crate::ops::quick;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::set::Set;
use crate::vm::events::{Event, report};
use crate::vm::frame::Destination;
use crate::vm::instructions::{Handler, inverted_if};
use crate::vm::op::{Ins, Marker, Op};
use crate::vm::registers::Registers;

#[inline(always)]
pub fn jump_if_ordered(vm: &mut Machine, op: CompareOp) -> Step {
    if let Some(truth) = quick::compare_numbers(op, &vm.b(), &vm.c()) {
        return vm.go_to(vm.ins().branch(truth));
    } else if matches!(op, CompareOp::Equal | CompareOp::NotEqual)
        && let Some(equal) = quick::equal_at_a_glance(&vm.b(), &vm.c())
    {
        return vm.branch_released(equal == (op == CompareOp::Equal));
    }
    vm.out_of_line(compare_objects)
}

impl Machine {
    #[inline(always)]
    fn branch_released(&mut self, truth: bool) -> Step {
        self.consume_b();
        self.consume_c();
        self.go_to(self.ins().branch(truth));
        Step::Released
    }
}

#[inline(always)]
fn branch(registers: Registers, ins: &Ins, truth: bool) {
    registers.consume_b(ins);
    registers.consume_c(ins);
    registers.frame().ip.set(ins.branch(truth));
}

#[inline(never)]
fn compare_objects(registers: Registers, ins: &Ins) {
    let op = ins.comparison();
    let (left, right) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    if let (CompareOp::Equal | CompareOp::NotEqual, Some(left), Some(right)) = (op, left.exact::<Str>(), right.exact())
    {
        return branch(registers, ins, left.equals(right) == (op == CompareOp::Equal));
    }
    match quick::compare(op, left, right) {
        Some(truth) => branch(registers, ins, truth),
        None if start_comparison(registers, ins, Destination::Test) => {}
        None => registers.conclude(ins, ops::compare(op, left, right).then(|result| ops::truth(&result))),
    }
}

#[inline(always)]
pub fn jump_if_is(vm: &mut Machine) -> Step {
    vm.branch_released(vm.b().is(&vm.c()))
}

#[inline(always)]
pub fn is(vm: &mut Machine) -> Step {
    let truth = vm.b().is(&vm.c()) == (vm.ins().arg == 0);
    vm.consume_b();
    vm.consume_c();
    vm.finish_released(Value::bool(truth))
}

#[inline(always)]
pub fn jump_if_in(vm: &mut Machine) -> Step {
    match quick::contains(&vm.c(), &vm.b()) {
        Some(is_there) => vm.branch_released(is_there),
        None => vm.out_of_line(contains_general),
    }
}

#[inline(never)]
fn contains_general(registers: Registers, ins: &Ins) {
    let (item, container) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    let is_unchanged = |class: &Class| class.shares_slot(Dict::class(), Slot::Contains);
    let found = if let Some(dict) = container.downcast::<Dict>().filter(|it| it.is_exact() || is_unchanged(it.class()))
    {
        dict.contains(item)
    } else if let Some(set) = container.downcast::<Set>().filter(|it| !it.class().is_heap_type()) {
        match quick::hash(item) {
            Some(hash) => set.contains_hashed(item, hash),
            None => set.contains(item),
        }
    } else if let (Some(text), Some(part)) = (container.exact::<Str>(), item.exact()) {
        Ok(text.find_text(part).is_some())
    } else {
        return registers.conclude(ins, ops::contains(container, item));
    };
    match found {
        Ok(truth) => branch(registers, ins, truth),
        Err(raised) => registers.conclude(ins, Err(raised)),
    }
}

/// The truth of the object `b`, if it is a built-in container, or the cache says that it is always true.
#[inline(always)]
fn object_truth(vm: &Machine) -> Option<bool> {
    let object = vm.b();
    if object.header()?.shape().version.get() == vm.ins().d.get() {
        Some(true)
    } else {
        Some(quick::length(&object)? != 0)
    }
}

#[inline(always)]
pub fn jump_if_true(vm: &mut Machine) -> Step {
    if let Some(truth) = quick::unboxed_truth(&vm.b()) {
        return vm.go_to(vm.ins().branch(truth));
    }
    match object_truth(vm) {
        Some(truth) => vm.branch_released(truth),
        None => vm.out_of_line(test_object),
    }
}

#[inline(always)]
pub fn not(vm: &mut Machine) -> Step {
    let truth = if vm.b().is_heap() { object_truth(vm) } else { quick::unboxed_truth(&vm.b()) };
    let Some(truth) = truth else { return vm.out_of_line(test_object) };
    vm.consume_b();
    vm.finish_released(Value::bool(!truth))
}

#[inline(never)]
fn test_object(registers: Registers, ins: &Ins) {
    let object = registers.at_hand(ins.b);
    if let Some(header) = object.header().filter(|header| quick::is_always_true(header.class())) {
        return ins.d.set(header.shape().version.get());
    }
    match ops::truth(object) {
        Ok(flow)
            if ins.op.get() != Op::Not
                && let Some(truth) = flow.peek().and_then(Value::as_bool) =>
        {
            branch(registers, ins, truth);
        }
        outcome => registers.conclude(ins, inverted_if(ins.op.get() == Op::Not, outcome)),
    }
}

#[inline(always)]
pub fn jump_back(vm: &mut Machine) -> Step {
    // Each round of a loop reports its line afresh.
    vm.frame().reported_line.set(0);
    vm.frame().traced_line.set(0);
    vm.go_to(vm.ins().target());
    let fuel = rt().fuel.get() - 1;
    rt().fuel.set(fuel);
    if fuel < 0 { Step::Attend } else { Step::Next }
}

#[inline(never)]
pub fn general(registers: Registers, ins: &Ins) {
    // SAFETY: lowering put a handler there.
    let handler = unsafe { std::mem::transmute::<usize, Handler>(ins.f.get() as usize) };
    let body = |operands: &[Value]| handler(registers.frame(), ins.arg, operands);
    let outcome = if ins.operands().len() <= Registers::FEW {
        // SAFETY: just checked.
        unsafe { registers.consume_few(ins.a, false, ins.operands(), body) }
    } else {
        let outcome = registers.lend(ins.operands(), body);
        registers.consume_all(ins.operands());
        outcome
    };
    complete(registers, ins, outcome);
}

#[inline(always)]
pub fn line(vm: &mut Machine) -> Step {
    if vm.frame().reported_line.replace(vm.ins().arg) == vm.ins().arg { vm.next() } else { count_event(vm) }
}

#[inline(always)]
pub fn event(vm: &mut Machine) -> Step {
    if vm.ins().arg == Marker::Start as u32 {
        vm.frame().reported_line.set(0);
    }
    count_event(vm)
}

#[inline(always)]
fn count_event(vm: &mut Machine) -> Step {
    if crate::vm::events::skips_event() { vm.next() } else { vm.out_of_line(report_marker) }
}

#[inline(never)]
fn report_marker(registers: Registers, ins: &Ins) {
    let value = registers.get(if ins.op.get() == Op::Line { Registers::at(0) } else { ins.b });
    let event = match Marker::ALL.get(ins.arg as usize).filter(|_| ins.op.get() == Op::Event) {
        None => Event::Line,
        Some(Marker::Start | Marker::Resume) => Event::Call,
        Some(Marker::Return) => Event::Return(&value),
        Some(Marker::Yield) => Event::Yield(&value),
        Some(Marker::Expression) => Event::Expression,
        Some(Marker::Instruction) => Event::Instruction,
    };
    let (frame, next) = (registers.frame(), ins.next());
    report(event, move || frame.ip.set(next));
}

#[inline(never)]
pub fn trace(registers: Registers, ins: &Ins) {
    complete(registers, ins, crate::vm::tracing::trace_instruction(registers.frame(), ins));
}
