//! Subscripts, displays and unpacking.

use super::{Machine, Step, complete_with};
use crate::ops::quick::position;
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::vm::op::Ins;
use crate::vm::registers::Registers;

/// The items of a list or tuple. They must be read before anything else happens.
#[inline(always)]
fn items_of(sequence: &Value) -> Option<&[Value]> {
    match sequence.exact::<List>() {
        // SAFETY: natives hold no mutable borrow while the loop runs.
        Some(list) => Some(unsafe { &*list.items.as_ptr() }),
        None => sequence.exact::<Tuple>().map(|tuple| tuple.items()),
    }
}

#[inline(always)]
pub fn load_item(vm: &mut Machine) -> Step {
    let container = vm.b();
    if let Some(index) = vm.c().as_small_int()
        && let Some(items) = items_of(&container)
        && let Some(position) = position(index, items.len())
    {
        // SAFETY: the position is within the items.
        let item = unsafe { items.get_unchecked(position) }.clone();
        vm.registers.consume_b(vm.ins());
        return vm.finish_released(item);
    }
    vm.out_of_line(load_item_general)
}

#[inline(never)]
fn load_item_general(registers: Registers, ins: &Ins) {
    let (container, key) = (registers.get(ins.b), registers.get(ins.c));
    let outcome = if let Some(dict) = container.exact::<Dict>() {
        dict.get(&key).and_then(|value| value.map_or_else(|| Err(key_error(&key)), ready))
    } else if let Some(text) = container.exact::<Str>()
        && let Some(position) = key.as_small_int().and_then(|index| position(index, text.len()))
    {
        ready(text.char_at(position))
    } else {
        ops::get_item(&container, &key)
    };
    registers.conclude(ins, outcome);
}

#[inline(always)]
pub fn store_item(vm: &mut Machine) -> Step {
    let container = vm.b();
    if let Some(index) = vm.c().as_small_int()
        && let Some(list) = container.exact::<List>()
        // SAFETY: natives hold no borrow while the loop runs.
        && let items = unsafe { &mut *list.items.as_ptr() }
        && let Some(position) = position(index, items.len())
    {
        // SAFETY: the position is within the items.
        std::mem::replace(unsafe { items.get_unchecked_mut(position) }, vm.registers.take_a(vm.ins())).release();
        vm.registers.consume_b(vm.ins());
        vm.next();
        return Step::Released;
    }
    vm.out_of_line(store_item_general)
}

#[inline(never)]
fn store_item_general(registers: Registers, ins: &Ins) {
    let (value, container, key) = (registers.get(ins.a), registers.get(ins.b), registers.get(ins.c));
    let outcome = match container.exact::<Dict>() {
        Some(dict) => dict.set(&key, value.clone()).and_then(ready),
        None => ops::set_item(&container, &key, &value),
    };
    registers.conclude(ins, outcome);
}

#[inline(never)]
pub fn build_tuple(registers: Registers, ins: &Ins) {
    let operands = ins.operands();
    complete_with(
        registers,
        ins,
        Tuple::from_fn(operands.len(), |index| registers.take_operand(operands[index])).into(),
    );
}

#[inline(never)]
pub fn build_list(registers: Registers, ins: &Ins) {
    let items = ins.operands().iter().map(|&operand| registers.take_operand(operand)).collect();
    complete_with(registers, ins, List::new(items).into());
}

#[inline(always)]
pub fn list_append(vm: &mut Machine) -> Step {
    if let Some(list) = vm.b().exact::<List>() {
        list.push(vm.registers.take(vm.ins().c, vm.ins().has(crate::vm::op::flag::OWNS_C)));
    }
    vm.next()
}

/// Stores one item in each of the instruction's targets. The caller keeps the items alive.
#[inline(always)]
pub fn spread(registers: Registers, ins: &Ins, items: &[Value]) {
    ins.operands().iter().zip(items).for_each(|(target, item)| registers.set(target.register(), item.clone()));
}

#[inline(always)]
pub fn unpack(vm: &mut Machine) -> Step {
    let ins = vm.ins();
    let is_starred = ins.d.get() != 0;
    if is_starred || items_of(&vm.b()).is_none_or(|items| items.len() != ins.c.into()) {
        return vm.out_of_line(unpack_general);
    }
    let source = vm.registers.take_b(ins);
    spread(vm.registers, ins, items_of(&source).unwrap_or_default());
    source.release();
    vm.next();
    Step::Released
}

#[inline(never)]
fn unpack_general(registers: Registers, ins: &Ins) {
    let arg = ins.arg as usize;
    let (before, after) = if ins.d.get() == 0 { (arg, None) } else { (arg & 0xff, Some(arg >> 8)) };
    registers.conclude(ins, ops::unpack(&registers.get(ins.b), before, after));
}
