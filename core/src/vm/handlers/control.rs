//! Jumps, loops, step markers, and instructions without a register form.

use super::{Machine, Step, complete, generators};
use crate::ops::quick;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::dict::{DictIterator, Part};
use crate::types::iterators::{Enumerate, Lockstep, plain_next};
use crate::types::list::ListIterator;
use crate::types::range::RangeIterator;
use crate::types::set::Set;
use crate::types::str::StrIterator;
use crate::types::tuple::TupleIterator;
use crate::vm::Generator;
use crate::vm::events::{Event, report};
use crate::vm::instructions::Handler;
use crate::vm::op::{Ins, Marker, Op, flag};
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
    let (left, right) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    if let (CompareOp::Equal | CompareOp::NotEqual, Some(left), Some(right)) = (op, left.exact::<Str>(), right.exact())
    {
        return branch(registers, ins, left.equals(right) == (op == CompareOp::Equal));
    }
    match quick::compare(op, left, right) {
        Some(truth) => branch(registers, ins, truth),
        None => registers.conclude(ins, ops::compare(op, left, right).then(|result| ops::truth(&result))),
    }
}

#[inline(always)]
pub fn jump_if_is(vm: &mut Machine) -> Step {
    let (ins, truth) = (vm.ins(), vm.b().is(&vm.c()));
    vm.consume_b();
    vm.consume_c();
    vm.go_to(ins.branch(truth));
    Step::Released
}

#[inline(never)]
pub fn jump_if_in(registers: Registers, ins: &Ins) {
    let (item, container) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    let found = if let Some(dict) = container.exact::<Dict>() {
        dict.contains(item)
    } else if let Some(set) = container.exact::<Set>().filter(|_| !item.is_a::<Set>()) {
        set.contains(item)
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

#[inline(always)]
pub fn jump_if_true(vm: &mut Machine) -> Step {
    match quick::unboxed_truth(&vm.b()) {
        Some(truth) => vm.go_to(vm.ins().branch(truth)),
        None => vm.out_of_line(test_object),
    }
}

#[inline(never)]
fn test_object(registers: Registers, ins: &Ins) {
    match quick::truth(registers.at_hand(ins.b)) {
        Some(truth) => branch(registers, ins, truth),
        None => registers.conclude(ins, ops::truth(registers.at_hand(ins.b))),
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
pub fn get_iter(registers: Registers, ins: &Ins) {
    let iterable = registers.at_hand(ins.b);
    let outcome = match iterable.exact::<List>() {
        Some(list) => ready(list.__iter__()),
        None => ops::iter(iterable),
    };
    registers.conclude(ins, outcome);
}

/// The next item of a list or tuple.
#[inline(always)]
fn step_through(vm: &mut Machine, items: &[Value], position: &Cell<usize>) -> Step {
    match items.get(position.get()) {
        Some(item) => {
            position.set(position.get() + 1);
            vm.finish(item.clone())
        }
        None => leave_loop(vm),
    }
}

/// An iterator that others know of must hear that it is exhausted.
#[inline(always)]
fn leave_loop(vm: &mut Machine) -> Step {
    if vm.b().header().is_some_and(|iterator| iterator.count() > 1) {
        return vm.out_of_line(next_general);
    }
    vm.consume(vm.ins().b, true);
    vm.go_to(vm.ins().target());
    Step::Released
}

#[inline(always)]
pub fn for_iter(vm: &mut Machine) -> Step {
    let iterator = vm.b();
    // SAFETY, for each block: nothing is replaced or borrowed meanwhile.
    if let Some(range) = iterator.exact::<RangeIterator>() {
        if range.remaining.get() <= 0 {
            return leave_loop(vm);
        } else if let Some(item) = Value::small_int(range.next.get()) {
            range.remaining.set(range.remaining.get() - 1);
            range.next.set(range.next.get().wrapping_add(range.step));
            return vm.finish(item);
        }
    } else if let Some(items) = iterator.exact::<ListIterator>() {
        if let Some(list) = unsafe { items.list.peek() } {
            return step_through(vm, unsafe { &*list.items.as_ptr() }, &items.position);
        }
    } else if let Some(generator) = iterator.exact::<Generator>() {
        if generators::can_resume(vm, generator) {
            return generators::resume(vm, generator, Value::NONE);
        }
    } else if let Some(items) = iterator.exact::<TupleIterator>() {
        if let Some(tuple) = unsafe { items.tuple.peek() } {
            return step_through(vm, tuple.items(), &items.position);
        }
    } else if let Some(characters) = iterator.downcast::<StrIterator>()
        && let Some(character) = characters.text.known_char_at(characters.position.get())
    {
        characters.position.set(characters.position.get() + 1);
        return vm.finish(character.to_value());
    }
    vm.out_of_line(next_general)
}

#[inline(never)]
fn next_general(registers: Registers, ins: &Ins) {
    let iterator = registers.at_hand(ins.b);
    // SAFETY: a `ForIter` is never the last instruction.
    let unpack = unsafe { &*ins.next() };
    if unpack.op.get() == Op::Unpack
        && (unpack.b, unpack.c, unpack.d.get()) == (ins.a, 2, 0)
        && unpack.has(flag::OWNS_B)
        && let Some(pair) = next_pair(iterator)
    {
        return match pair {
            Ok(Some((first, second))) => {
                registers.set(unpack.operands()[0].register(), first);
                registers.set(unpack.operands()[1].register(), second);
                registers.frame().ip.set(unpack.next());
            }
            end => complete(registers, ins, end.and_then(|_| ready(Value::EXHAUSTED))),
        };
    }
    complete(registers, ins, ops::next_raw(iterator));
}

/// For `for a, b in ...`, without the tuple between. `None` if the iterator cannot do that.
#[inline(always)]
fn next_pair(iterator: &Value) -> Option<PyResult<Option<(Value, Value)>>> {
    if let Some(enumerate) = iterator.exact::<Enumerate>() {
        let item = plain_next(&enumerate.iterator)?;
        Some(Ok(item.map(|item| (enumerate.take_count(), item))))
    } else if let Some(zip) = iterator.exact::<Lockstep>() {
        zip.plain_pair().map(Ok)
    } else {
        let entries = iterator.downcast::<DictIterator>()?;
        matches!(entries.part, Part::Items).then(|| entries.next_entry())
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
