//! `for` loops.

use super::{Machine, Step, complete, complete_with, following, generators, release};
use crate::prelude::*;
use crate::types::iterators::{Enumerate, quick_next, quick_pair};
use crate::types::list::ListIterator;
use crate::types::range::RangeIterator;
use crate::vm::Generator;
use crate::vm::op::{Ins, Operand};
use crate::vm::registers::Registers;

#[inline(never)]
pub fn get_iter(registers: Registers, ins: &Ins) {
    let iterable = registers.at_hand(ins.b);
    let Some(list) = iterable.exact::<List>() else { return registers.conclude(ins, ops::iter(iterable)) };
    let iterator = list.__iter__();
    registers.consume_b(ins);
    complete_with(registers, ins, iterator);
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

/// Where the two parts of each item go, if the next instruction only unpacks it.
#[inline(always)]
fn pair_targets(ins: &Ins) -> Option<[Operand; 2]> {
    // SAFETY: lowering sets `c` only before an `Unpack` with two targets.
    (ins.c != 0).then(|| unsafe { following(ins).operands().as_ptr().cast::<[Operand; 2]>().read() })
}

#[inline(always)]
pub fn for_iter(vm: &mut Machine) -> Step {
    let iterator = vm.b();
    // The commonest come first, ahead of the jump on the kind.
    if let Some(range) = iterator.exact::<RangeIterator>() {
        return match range.__next__() {
            Some(item) => vm.finish(item),
            None => leave_loop(vm),
        };
    } else if let Some(items) = iterator.exact::<ListIterator>()
        && let Some(item) = items.quick_item()
    {
        return vm.finish(item);
    } else if let Some(generator) = iterator.exact::<Generator>() {
        if generators::can_advance(vm, generator) {
            return generators::resume(vm, generator, Value::NONE);
        }
    } else if let Some(item) = quick_next(&iterator) {
        if !item.is_exhausted() {
            return vm.finish(item);
        }
        std::mem::forget(item);
        return leave_loop(vm);
    } else if let Some([left, right]) = pair_targets(vm.ins())
        && let Some(pair) = quick_pair(&iterator)
    {
        let Some((first, second)) = pair else { return leave_loop(vm) };
        release(vm.registers.replace(left.register(), first));
        release(vm.registers.replace(right.register(), second));
        vm.go_to(following(vm.ins()).next());
        return Step::Released;
    }
    vm.out_of_line(next_general)
}

#[inline(never)]
fn next_general(registers: Registers, ins: &Ins) {
    let iterator = registers.at_hand(ins.b);
    if let Some([left, right]) = pair_targets(ins)
        && let Some(enumerate) = iterator.exact::<Enumerate>()
        && let Some(item) = quick_next(&enumerate.iterator).filter(|item| !item.is_exhausted())
    {
        registers.set(left.register(), enumerate.take_count());
        registers.set(right.register(), item);
        return registers.frame().ip.set(following(ins).next());
    }
    complete(registers, ins, ops::next_raw(iterator));
}
