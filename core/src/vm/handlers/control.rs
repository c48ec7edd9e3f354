//! Jumps, loops, step markers, and instructions without a register form.

use super::{Machine, Step, complete, generators};
use crate::heap::Header;
use crate::ops::quick;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::list::ListIterator;
use crate::types::range::RangeIterator;
use crate::types::set::Set;
use crate::types::str::StrIterator;
use crate::types::tuple::TupleIterator;
use crate::vm::Generator;
use crate::vm::events::{Event, report};
use crate::vm::instructions::Handler;
use crate::vm::op::{Ins, Marker, Op};
use crate::vm::registers::Registers;

#[inline(always)]
pub fn jump_if_ordered(vm: &mut Machine, op: CompareOp) -> Step {
    match quick::compare_numbers(op, &vm.b(), &vm.c()) {
        Some(truth) => vm.go_to(vm.ins().branch(truth)),
        None => vm.out_of_line(compare_objects),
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
    let op = CompareOp::ALL[ins.op.get() as usize - Op::JumpIfLess as usize];
    let (left, right) = (registers.get(ins.b), registers.get(ins.c));
    match quick::compare(op, &left, &right) {
        Some(truth) => branch(registers, ins, truth),
        None => registers.conclude(ins, ops::compare(op, &left, &right).then(|result| ops::truth(&result))),
    }
}

#[inline(always)]
pub fn jump_if_is(vm: &mut Machine) -> Step {
    let (ins, truth) = (vm.ins(), vm.b().is(&vm.c()));
    vm.registers.consume_b(ins);
    vm.registers.consume_c(ins);
    vm.go_to(ins.branch(truth));
    Step::Released
}

#[inline(never)]
pub fn jump_if_in(registers: Registers, ins: &Ins) {
    let (item, container) = (registers.get(ins.b), registers.get(ins.c));
    let found = if let Some(dict) = container.exact::<Dict>() {
        dict.contains(&item)
    } else if let Some(set) = container.exact::<Set>().filter(|_| !item.is_a::<Set>()) {
        set.contains(&item)
    } else {
        return registers.conclude(ins, ops::contains(&container, &item));
    };
    match found {
        Ok(truth) => branch(registers, ins, truth),
        Err(raised) => registers.conclude(ins, Err(raised)),
    }
}

#[inline(always)]
pub fn jump_if_true(vm: &mut Machine) -> Step {
    match quick::unboxed_truth(&vm.b()) {
        Some(truth) => vm.go_to(vm.ins().branch(truth)),
        None => vm.out_of_line(test_object),
    }
}

#[inline(never)]
fn test_object(registers: Registers, ins: &Ins) {
    match quick::truth(&registers.get(ins.b)) {
        Some(truth) => branch(registers, ins, truth),
        None => registers.conclude(ins, ops::truth(&registers.get(ins.b))),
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

#[inline(always)]
pub fn for_iter(vm: &mut Machine) -> Step {
    let iterator = vm.b();
    if let Some(range) = iterator.exact::<RangeIterator>() {
        if range.remaining.get() > 0
            && let Some(item) = Value::small_int(range.next.get())
        {
            range.remaining.set(range.remaining.get() - 1);
            range.next.set(range.next.get().wrapping_add(range.step));
            return vm.finish(item);
        }
    } else if let Some(items) = iterator.exact::<ListIterator>() {
        // SAFETY: nothing is replaced meanwhile.
        if let Some(item) = unsafe { items.list.peek() }.as_ref().and_then(|list| list.get(items.position.get())) {
            items.position.set(items.position.get() + 1);
            return vm.finish(item);
        }
    } else if let Some(generator) = iterator.exact::<Generator>()
        && generators::can_resume(vm, generator)
    {
        return generators::resume(vm, generator, Value::NONE);
    }
    vm.out_of_line(next_general)
}

fn next_of_sequence(iterator: &Header) -> Option<Value> {
    let (position, item) = match (iterator.downcast::<StrIterator>(), iterator.exact::<TupleIterator>()) {
        (Some(chars), _) if chars.position.get() < chars.text.len() => {
            (&chars.position, chars.text.char_at(chars.position.get()).into())
        }
        // SAFETY: nothing is replaced meanwhile.
        (_, Some(items)) => {
            (&items.position, unsafe { items.tuple.peek() }.as_ref()?.items().get(items.position.get())?.clone())
        }
        _ => return None,
    };
    position.set(position.get() + 1);
    Some(item)
}

#[inline(never)]
fn next_general(registers: Registers, ins: &Ins) {
    let iterator = registers.get(ins.b);
    match iterator.header().and_then(next_of_sequence) {
        Some(item) => super::complete_with(registers, ins, item),
        None => complete(registers, ins, ops::next_raw(&iterator)),
    }
}

#[inline(never)]
pub fn general(registers: Registers, ins: &Ins) {
    // SAFETY: lowering put a handler there.
    let handler = unsafe { std::mem::transmute::<usize, Handler>(ins.f.get() as usize) };
    let outcome = registers.lend(ins.operands(), |operands| handler(registers.frame(), ins.arg, operands));
    registers.consume_all(ins.operands());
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
