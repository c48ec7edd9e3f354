//! Moves, cells and globals.

use vivarium_compiler::Opcode;

use super::{Machine, Step, cached};
use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::value::Lent;
use crate::vm::instructions::names;
use crate::vm::op::{Ins, Op};
use crate::vm::registers::Registers;

#[inline(always)]
pub fn copy(vm: &mut Machine) -> Step {
    vm.finish(vm.b().clone())
}

#[inline(always)]
pub fn move_owned(vm: &mut Machine) -> Step {
    vm.finish(vm.registers.take(vm.ins().b, true))
}

#[inline(always)]
pub fn constant(vm: &mut Machine) -> Step {
    // SAFETY: the code keeps its constants alive.
    vm.finish(unsafe { Lent::from_bits(vm.ins().f.get()) }.clone())
}

#[inline(always)]
pub fn swap(vm: &mut Machine) -> Step {
    let (registers, ins) = (vm.registers, vm.ins());
    registers.init(ins.a, registers.replace(ins.b, registers.take(ins.a, true)));
    vm.next()
}

#[inline(always)]
pub fn check_bound(vm: &mut Machine) -> Step {
    if vm.b().is_empty_marker() { vm.out_of_line(unbound) } else { vm.next() }
}

#[cold]
fn unbound(registers: Registers, ins: &Ins) {
    registers.conclude(ins, Err(names::unbound_variable(registers.frame(), ins.arg)));
}

#[inline(always)]
pub fn copy_closure(vm: &mut Machine) -> Step {
    if let Some(closure) = &vm.frame().function().closure {
        for (index, cell) in (0..vm.ins().c).zip(closure.items()) {
            vm.registers.init(vm.ins().b + index * 8, cell.clone());
        }
    }
    vm.next()
}

#[inline(always)]
pub fn load_cell(vm: &mut Machine) -> Step {
    // SAFETY: nothing is replaced meanwhile.
    match vm.b().exact::<ClosureCell>().and_then(|cell| unsafe { cell.0.peek() }.as_ref()) {
        Some(value) => vm.finish(value.clone()),
        None => vm.out_of_line(unbound),
    }
}

#[inline(always)]
pub fn store_cell(vm: &mut Machine) -> Step {
    let cell = vm.c();
    let Some(cell) = cell.exact::<ClosureCell>() else { return vm.out_of_line(unbound) };
    match cell.0.replace(Some(vm.registers.take_b(vm.ins()))) {
        Some(old) => vm.next_releasing(old),
        None => vm.next(),
    }
}

/// Whether the instruction's cache is good for the frame's globals.
#[inline(always)]
pub(super) fn globals_match(registers: Registers, ins: &Ins) -> bool {
    // SAFETY: the frame's function keeps its globals alive.
    unsafe { &*registers.frame().scope.get() }.keys_version() == ins.d.get()
}

#[inline(always)]
pub fn load_global(vm: &mut Machine) -> Step {
    if globals_match(vm.registers, vm.ins()) {
        vm.finish(cached(vm.ins()).clone())
    } else {
        vm.out_of_line(find_global)
    }
}

#[inline(always)]
pub fn load_builtin(vm: &mut Machine) -> Step {
    if globals_match(vm.registers, vm.ins()) && vm.frame().function().builtins.keys_version() == vm.ins().e.get() {
        vm.finish(cached(vm.ins()).clone())
    } else {
        vm.out_of_line(find_global)
    }
}

/// Points the cache at the name's value in this table, unless the frame has a namespace of its own.
fn cache(registers: Registers, ins: &Ins, op: Op, table: &Obj<Dict>) -> bool {
    let frame = registers.frame();
    let place = table.place_of(&frame.code().names()[ins.arg as usize]);
    let is_plain = frame.namespace.get().is_none() && frame.globals().is_exact() && table.is_exact();
    let Some(place) = place.filter(|_| is_plain) else { return false };
    ins.op.set(op);
    ins.d.set(frame.globals().watch_keys());
    ins.e.set(table.watch_keys());
    ins.f.set(place.as_ptr() as usize as u64);
    true
}

fn is_by_name(registers: Registers, ins: &Ins) -> bool {
    matches!(
        registers.frame().code().unit.instructions[ins.source as usize].opcode,
        Opcode::LoadName | Opcode::StoreName
    )
}

#[inline(never)]
fn find_global(registers: Registers, ins: &Ins) {
    let (frame, function) = (registers.frame(), registers.frame().function());
    if !cache(registers, ins, Op::LoadGlobal, &function.globals)
        && !cache(registers, ins, Op::LoadBuiltin, &function.builtins)
    {
        let load = if is_by_name(registers, ins) { names::load_name } else { names::load_global };
        registers.conclude(ins, load(frame, ins.arg, &[]));
    }
}

#[inline(always)]
pub fn store_global(vm: &mut Machine) -> Step {
    if !globals_match(vm.registers, vm.ins()) {
        return vm.out_of_line(bind_global);
    }
    // SAFETY: the version was just checked.
    let old = unsafe { (vm.ins().f.get() as usize as *mut Value).replace(vm.registers.take_b(vm.ins())) };
    vm.next_releasing(old)
}

#[inline(never)]
fn bind_global(registers: Registers, ins: &Ins) {
    if !cache(registers, ins, Op::StoreGlobal, registers.frame().globals()) {
        let store = if is_by_name(registers, ins) { names::store_name } else { names::store_global };
        registers.conclude(ins, store(registers.frame(), ins.arg, &lend([&registers.get(ins.b)])));
    }
}
