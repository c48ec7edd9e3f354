//! Calls to built-ins. A site that calls one gets an instruction for it, and the commonest run in the loop.

use super::calls::{arguments, call_other};
use super::{Machine, Step, complete, complete_with, containers, following, generators, release};
use crate::object::{Native, NativeDef, Role};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::class::is_instance_at_a_glance;
use crate::types::instance::Instance;
use crate::types::range::{Range, RangeIterator};
use crate::types::str::Units;
use crate::vm::Generator;
use crate::vm::op::{Ins, Op, Operand, flag};
use crate::vm::registers::Registers;

/// The native that does all the work of a call, and whether it takes the callee as its first argument.
#[inline(always)]
fn native_behind(callee: &Value) -> Option<(&'static NativeDef, bool)> {
    match callee.downcast::<Native>() {
        Some(native) => Some((native.def, false)),
        None => Some((callee.exact::<Type>()?.builtin_slot(Slot::New)?, true)),
    }
}

fn op_for_native(native: &Native, ins: &Ins, count: usize) -> Option<Op> {
    let has_all_operands = count == ins.c.into();
    if native.def.role == Role::Function && native.receiver.is_none() {
        let module = native.module.as_ref().and_then(|module| module.as_ascii()).filter(|_| has_all_operands);
        return Some(match (module, native.def.name, count) {
            (Some("builtins"), "len", 1) => Op::CallLen,
            (Some("builtins"), "next", 1) => Op::CallNext,
            (Some("builtins"), "abs", 1) => Op::CallAbs,
            (Some("builtins"), "ord", 1) => Op::CallOrd,
            (Some("builtins"), "min", 2) => Op::CallMin,
            (Some("builtins"), "max", 2) => Op::CallMax,
            (Some("builtins"), "isinstance", 2) => Op::CallIsInstance,
            _ => Op::CallNative,
        });
    }
    let is_method = native.def.role == Role::Method && native.receiver.is_none();
    let owner = native.owner.filter(|_| is_method && ins.has(flag::METHOD) && has_all_operands)?;
    Some(match (owner.layout().kind, native.def.name, count) {
        (Kind::List, "append", 2) => Op::CallAppend,
        (Kind::List, "pop", 1) => Op::CallPop,
        (Kind::Dict, "get", _) => Op::CallGet,
        _ => Op::CallNative,
    })
}

fn op_for_class(class: &Class, ins: &Ins, count: usize) -> Option<Op> {
    let next = following(ins);
    if class.is(Type::class()) {
        (count == 1 && !ins.has(flag::METHOD)).then_some(Op::CallType)
    } else if class.is(Range::class()) && next.op.get() == Op::GetIter && next.b == ins.a && next.has(flag::OWNS_B) {
        Some(Op::CallRange)
    } else {
        let only_allocates =
            class.shares_slot(Instance::class(), Slot::Init) && !class.shares_slot(Instance::class(), Slot::New);
        (only_allocates && !class.is_heap_type()).then_some(Op::CallNative)
    }
}

/// Gives a site that calls a built-in an instruction for that built-in. Returns whether it did.
pub(super) fn specialize(ins: &Ins, callee: &Value, count: usize) -> bool {
    let op = native_behind(callee)
        .filter(|&(def, takes_callee)| count <= Registers::FEW && def.takes_as_is(count + usize::from(takes_callee)))
        .and_then(|_| match callee.downcast::<Native>() {
            Some(native) => op_for_native(native, ins, count),
            None => op_for_class(callee.exact()?, ins, count),
        });
    let Some(op) = op else { return false };
    ins.op.set(op);
    ins.d.set(count as u32);
    // Never released, so that no other object can get its address.
    ins.f.set(callee.clone().into_bits());
    true
}

#[inline(never)]
pub fn call_native(registers: Registers, ins: &Ins) {
    let (callee, operands) = (registers.at_hand(ins.b), arguments(registers, ins));
    let is_expected = callee.bits() == ins.f.get() && operands.len() == ins.d.get() as usize;
    let Some((def, takes_callee)) = native_behind(callee).filter(|_| is_expected) else {
        return call_other(registers, ins);
    };
    // SAFETY: `specialize` takes no call with more operands.
    let outcome =
        unsafe { registers.consume_few(ins.b, takes_callee, operands, |values| (def.body)(Args::new(values))) };
    registers.consume_b(ins);
    complete(registers, ins, outcome);
}

/// Makes the iterator that the next instruction would ask for, without the range between.
#[inline(never)]
pub fn call_range(registers: Registers, ins: &Ins) {
    let number = |operand: &Operand| registers.get(operand.register()).as_small_int();
    let (start, stop, step) = match arguments(registers, ins) {
        _ if registers.get(ins.b).bits() != ins.f.get() => (None, None, None),
        [stop] => (Some(0), number(stop), Some(1)),
        [start, stop] => (number(start), number(stop), Some(1)),
        [start, stop, step] => (number(start), number(stop), number(step)),
        _ => (None, None, None),
    };
    let (Some(start), Some(stop), Some(step), false) = (start, stop, step, step == Some(0)) else {
        return call_native(registers, ins);
    };
    registers.consume_b(ins);
    complete_with(registers, following(ins), RangeIterator::over(start, stop, step));
}

/// The operands, if the callee is still the built-in that the instruction is for.
#[inline(always)]
fn expected_call<const N: usize>(vm: &Machine) -> Option<[Operand; N]> {
    (vm.b().bits() == vm.ins().f.get()).then(|| vm.listed())
}

impl Machine {
    #[inline(always)]
    fn finish_call(&mut self, first: Operand, result: Value) -> Step {
        self.consume_operand(first);
        self.consume_b();
        self.finish_released(result)
    }
}

#[inline(always)]
pub fn call_len(vm: &mut Machine) -> Step {
    if let Some([sized]) = expected_call(vm)
        && let Some(length) = quick::length(&vm.operand(sized))
    {
        return vm.finish_call(sized, Value::int32(length as i32));
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_abs(vm: &mut Machine) -> Step {
    if let Some([number]) = expected_call(vm)
        && let Some(magnitude) = quick::abs(&vm.operand(number))
    {
        vm.consume_b();
        return vm.finish_released(magnitude);
    }
    vm.out_of_line(call_native)
}

/// `min` and `max`: the second number wins only if it `beats` the first.
#[inline(always)]
pub fn call_extreme(vm: &mut Machine, beats: CompareOp) -> Step {
    if let Some([first, second]) = expected_call(vm)
        && let Some(is_beaten) = quick::compare_numbers(beats, &vm.operand(second), &vm.operand(first))
    {
        vm.consume_b();
        return vm.finish_released(vm.operand(if is_beaten { second } else { first }).clone());
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_is_instance(vm: &mut Machine) -> Step {
    if let Some([object, class]) = expected_call(vm)
        && let Some(header) = vm.operand(object).header()
        && let Some(truth) = is_instance_at_a_glance(header.class(), &vm.operand(class))
    {
        vm.consume_operand(class);
        return vm.finish_call(object, Value::bool(truth));
    }
    vm.out_of_line(call_native)
}

#[inline(never)]
pub fn call_type(registers: Registers, ins: &Ins) {
    let (&[object], true) = (ins.operands(), registers.get(ins.b).bits() == ins.f.get()) else {
        return call_other(registers, ins);
    };
    let class = registers.get(object.register()).class().to_value();
    registers.consume(object.register(), object.is_owned());
    registers.consume_b(ins);
    complete_with(registers, ins, class);
}

#[inline(always)]
pub fn call_append(vm: &mut Machine) -> Step {
    if let Some([receiver, item]) = expected_call(vm)
        && let Some(list) = vm.operand(receiver).downcast::<List>()
        && containers::try_append(list, || vm.registers.take_operand(item))
    {
        return vm.finish_call(receiver, Value::NONE);
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_pop(vm: &mut Machine) -> Step {
    if let Some([receiver]) = expected_call(vm)
        && let Some(list) = vm.operand(receiver).downcast::<List>()
        // SAFETY: natives hold no borrow while the loop runs.
        && let Some(item) = unsafe { &mut *list.items.as_ptr() }.pop()
    {
        return vm.finish_call(receiver, item);
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_get(vm: &mut Machine) -> Step {
    if let Some([receiver, key]) = expected_call(vm)
        && let Some(dict) = vm.operand(receiver).downcast::<Dict>()
        && let Some(hash) = quick::known_hash(&vm.operand(key))
        && let Some(place) = dict.glance(&vm.operand(key), hash)
    {
        let default = match vm.ins().operands().get(2) {
            Some(&default) => vm.registers.take_operand(default),
            None => Value::NONE,
        };
        let result = match place {
            Some(place) => {
                release(default);
                // SAFETY: the place was just found.
                unsafe { &*place }.clone()
            }
            None => default,
        };
        vm.consume_operand(key);
        return vm.finish_call(receiver, result);
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_ord(vm: &mut Machine) -> Step {
    if let Some([character]) = expected_call(vm)
        && let Some(Units::One(&[byte])) = vm.operand(character).exact::<Str>().map(Obj::units)
    {
        return vm.finish_call(character, byte.into());
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_next(vm: &mut Machine) -> Step {
    if let Some([iterator]) = expected_call(vm)
        && !iterator.is_owned()
        && let Some(generator) = vm.operand(iterator).exact::<Generator>()
        && generators::can_advance(vm, generator)
    {
        vm.consume_b();
        return generators::resume(vm, generator, Value::NONE);
    }
    vm.out_of_line(call_native)
}
