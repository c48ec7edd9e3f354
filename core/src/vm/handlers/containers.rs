//! Subscripts, displays and unpacking.

use super::{Machine, Step, calls, complete, complete_with, release};
use crate::object::{NativeDef, Shape};
use crate::ops::quick::{self, items_of, position};
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::sequence;
use crate::types::set::Set;
use crate::vm::frame::Destination;
use crate::vm::instructions::slices;
use crate::vm::op::Ins;
use crate::vm::registers::Registers;

/// Where `b[c]` is, if `b` is a dictionary that has that very key.
#[inline(always)]
fn place_in_dict(vm: &Machine) -> Option<*mut Value> {
    let key = vm.c();
    vm.b().exact::<Dict>()?.glance(&key, quick::known_hash(&key)?)?
}

/// The method, if the container is of a built-in class and the key is a small int.
#[inline(always)]
fn plain_slot(container: &Value, slot: Slot, key: &Value) -> Option<&'static NativeDef> {
    key.as_small_int().and(container.header())?.class().builtin_slot(slot)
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
    } else if let Some(place) = place_in_dict(vm) {
        // SAFETY: the place was just found.
        let value = unsafe { &*place }.clone();
        vm.consume_b();
        vm.consume_c();
        return vm.finish_released(value);
    }
    vm.out_of_line(load_item_general)
}

#[inline(never)]
fn load_item_general(registers: Registers, ins: &Ins) {
    let (container, key) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    let index_within = |length| key.as_small_int().and_then(|index| position(index, length));
    let outcome = if let Some(dict) = container.exact::<Dict>() {
        let Some(Some(place)) = dict.place_for(key) else { return registers.conclude(ins, dict.__getitem__(key)) };
        // SAFETY: the place was just found.
        let value = unsafe { &*place }.clone();
        registers.consume_b(ins);
        registers.consume_c(ins);
        return complete_with(registers, ins, value);
    } else if let Some(text) = container.exact::<Str>()
        && let Some(position) = index_within(text.len())
    {
        ready(text.char_at(position))
    } else if let Some(bytes) = container.exact::<Bytes>()
        && let Some(position) = index_within(bytes.data.len())
    {
        ready(bytes.data[position])
    } else if let Some(array) = container.exact::<ByteArray>()
        && let Some(position) = index_within(array.len())
    {
        ready(array.get(position))
    } else if let Some(tuple) = container.downcast::<Tuple>()
        && tuple.class().shares_slot(Tuple::class(), Slot::GetItem)
    {
        tuple.__getitem__(key).and_then(ready)
    } else if let Some(dict) = container.downcast::<Dict>()
        && dict.class().shares_slot(Dict::class(), Slot::GetItem)
    {
        dict.__getitem__(key)
    } else if container.kind() == Some(Kind::Instance)
        && calls::start_method(registers, container.class().slot(Slot::GetItem), ins, Destination::Register)
    {
        return registers.consume_operands(ins);
    } else if let Some(def) = plain_slot(container, Slot::GetItem, key) {
        (def.body)(Args::new(&lend([container, key])))
    } else {
        ops::get_item(container, key)
    };
    registers.conclude(ins, outcome);
}

#[inline(never)]
pub fn load_slice(registers: Registers, ins: &Ins) {
    let outcome = registers.lend(ins.operands(), |operands| slices::load_slice(registers.frame(), ins.arg, operands));
    registers.consume_all(ins.operands());
    complete(registers, ins, outcome);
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
    } else if let Some(place) = place_in_dict(vm) {
        // SAFETY: the place was just found.
        release(unsafe { place.replace(vm.registers.take_a(vm.ins())) });
        vm.consume_b();
        vm.consume_c();
        vm.next();
        return Step::Released;
    }
    vm.out_of_line(store_item_general)
}

#[inline(never)]
fn store_item_general(registers: Registers, ins: &Ins) {
    let (value, container, key) = (registers.at_hand(ins.a), registers.at_hand(ins.b), registers.at_hand(ins.c));
    let is_unchanged = |dict: &&Obj<Dict>| dict.is_exact() || dict.class().shares_slot(Dict::class(), Slot::SetItem);
    let Some(dict) = container.downcast::<Dict>().filter(is_unchanged) else {
        if let Some(array) = container.exact::<ByteArray>()
            && let Some((index, byte @ 0..256)) = key.both_small_ints(value)
            && position(index, array.len()).is_some_and(|position| array.set(position, byte as u8))
        {
            return registers.conclude_store(ins);
        }
        let outcome = match plain_slot(container, Slot::SetItem, key) {
            Some(def) => (def.body)(Args::new(&lend([container, key, value]))),
            None => ops::set_item(container, key, value),
        };
        return match outcome {
            Ok(flow) if flow.peek().is_some() => registers.conclude_store(ins),
            outcome => registers.conclude(ins, outcome),
        };
    };
    match dict.set(key, value.clone()) {
        Ok(()) => registers.conclude_store(ins),
        Err(raised) => registers.conclude(ins, Err(raised)),
    }
}

#[inline(always)]
pub fn build_tuple(vm: &mut Machine) -> Step {
    let (registers, operands) = (vm.registers, vm.ins().operands());
    // SAFETY: lowering put the shape of tuples there, and each index is below the count.
    let tuple = unsafe {
        let shape = &*(vm.ins().f.get() as usize as *const Shape);
        Tuple::from_free_cell(shape, operands.len(), |index| registers.take_operand(*operands.get_unchecked(index)))
    };
    match tuple {
        Some(tuple) => vm.finish(tuple.into()),
        None => vm.out_of_line(build_tuple_general),
    }
}

#[inline(never)]
fn build_tuple_general(registers: Registers, ins: &Ins) {
    let operands = ins.operands();
    let tuple = Tuple::from_fn(operands.len(), |index| registers.take_operand(operands[index]));
    complete_with(registers, ins, tuple.into());
}

#[inline(never)]
pub fn build_list(registers: Registers, ins: &Ins) {
    let operands = ins.operands();
    let items = sequence::vec_from_fn(operands.len(), |index| registers.take_operand(operands[index]));
    complete_with(registers, ins, List { items: RefCell::new(items) }.into_value());
}

#[inline(always)]
pub fn set_add(vm: &mut Machine) -> Step {
    if let Some(set) = vm.b().exact::<Set>()
        && let Some(hash) = quick::known_hash(&vm.c())
        && set.glance(&vm.c(), hash) == Some(true)
    {
        vm.consume_c();
        vm.next();
        return Step::Released;
    }
    vm.out_of_line(set_add_general)
}

#[inline(never)]
fn set_add_general(registers: Registers, ins: &Ins) {
    match registers.get(ins.b).exact::<Set>().map(|set| set.add(registers.at_hand(ins.c))) {
        Some(Err(raised)) => registers.conclude(ins, Err(raised)),
        _ => registers.conclude_store(ins),
    }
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
        list.grow(8);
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
