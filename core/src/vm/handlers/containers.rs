//! Subscripts, displays and unpacking.

use super::{Machine, Step, complete_with, release};
use crate::ops::quick::position;
use crate::prelude::*;
use crate::types::bytes::Bytes;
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
        vm.consume_b();
        return vm.finish_released(item);
    } else if let Some(index) = vm.c().as_small_int()
        && let Some(text) = container.exact::<Str>()
        && let Some(position) = position(index, text.len())
        && let Some(character) = text.known_char_at(position)
    {
        vm.consume_b();
        return vm.finish_released(character.to_value());
    }
    vm.out_of_line(load_item_general)
}

#[inline(never)]
fn load_item_general(registers: Registers, ins: &Ins) {
    let (container, key) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    let outcome = if let Some(dict) = container.exact::<Dict>() {
        dict.get(key).and_then(|value| value.map_or_else(|| Err(key_error(key)), ready))
    } else if let Some(text) = container.exact::<Str>()
        && let Some(position) = key.as_small_int().and_then(|index| position(index, text.len()))
    {
        ready(text.char_at(position))
    } else if let Some(bytes) = container.exact::<Bytes>()
        && let Some(position) = key.as_small_int().and_then(|index| position(index, bytes.data.len()))
    {
        ready(bytes.data[position])
    } else {
        ops::get_item(container, key)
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
        release(std::mem::replace(unsafe { items.get_unchecked_mut(position) }, vm.registers.take_a(vm.ins())));
        vm.consume_b();
        vm.next();
        return Step::Released;
    }
    vm.out_of_line(store_item_general)
}

#[inline(never)]
fn store_item_general(registers: Registers, ins: &Ins) {
    let (value, container, key) = (registers.at_hand(ins.a), registers.at_hand(ins.b), registers.at_hand(ins.c));
    let Some(dict) = container.exact::<Dict>() else {
        return registers.conclude(ins, ops::set_item(container, key, value));
    };
    match dict.set(key, value.clone()) {
        Ok(()) => registers.conclude_store(ins),
        Err(raised) => registers.conclude(ins, Err(raised)),
    }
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

/// Appends the item, unless the list would have to grow.
#[inline(always)]
pub(super) fn try_append(list: &List, item: impl FnOnce() -> Value) -> bool {
    // SAFETY: natives hold no borrow while the loop runs, and the item goes into spare capacity.
    unsafe {
        let items = &mut *list.items.as_ptr();
        let has_room = items.len() < items.capacity();
        if has_room {
            items.as_mut_ptr().add(items.len()).write(item());
            items.set_len(items.len() + 1);
        }
        has_room
    }
}

#[inline(always)]
pub fn list_append(vm: &mut Machine) -> Step {
    match vm.b().exact::<List>() {
        Some(list) if try_append(list, || vm.registers.take_c(vm.ins())) => vm.next(),
        _ => vm.out_of_line(grow_and_append),
    }
}

#[inline(never)]
fn grow_and_append(registers: Registers, ins: &Ins) {
    if let Some(list) = registers.get(ins.b).exact::<List>() {
        // A comprehension seldom stops at four items.
        list.items.borrow_mut().reserve(8);
        list.push(registers.take_c(ins));
    }
    registers.frame().ip.set(ins.next());
}

/// Stores one item in each of the instruction's targets. The caller keeps the items alive.
#[inline(always)]
pub fn spread(registers: Registers, ins: &Ins, items: &[Value], release: impl Fn(Value)) {
    for (target, item) in ins.operands().iter().zip(items) {
        release(registers.replace(target.register(), item.clone()));
    }
}

#[inline(always)]
pub fn unpack(vm: &mut Machine) -> Step {
    let ins = vm.ins();
    let is_starred = ins.d.get() != 0;
    if is_starred || items_of(&vm.b()).is_none_or(|items| items.len() != ins.c.into()) {
        return vm.out_of_line(unpack_general);
    }
    let source = vm.registers.take_b(ins);
    spread(vm.registers, ins, items_of(&source).unwrap_or_default(), release);
    release(source);
    vm.next();
    Step::Released
}

#[inline(never)]
fn unpack_general(registers: Registers, ins: &Ins) {
    let arg = ins.arg as usize;
    let (before, after) = if ins.d.get() == 0 { (arg, None) } else { (arg & 0xff, Some(arg >> 8)) };
    registers.conclude(ins, ops::unpack(registers.at_hand(ins.b), before, after));
}
