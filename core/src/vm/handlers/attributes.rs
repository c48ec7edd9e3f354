//! Attribute loads and stores, through the inline caches that `vm::caches` fills.

use super::{Machine, Step, cached, calls, complete, release};
use crate::heap::Header;
use crate::object::{NativeDef, Shape, attribute};
use crate::prelude::*;
use crate::types::super_object::Super;
use crate::vm::caches::{self, Access, refill};
use crate::vm::frame::Destination;
use crate::vm::instructions::classes;
use crate::vm::op::{Ins, flag};
use crate::vm::registers::Registers;

/// The object `b`, if the cache is for its shape.
#[inline(always)]
fn matching(vm: &Machine) -> Option<&'static Header> {
    // SAFETY: the register keeps the object alive while the instruction runs.
    let header = unsafe { &*std::ptr::from_ref(vm.b().header()?) };
    (header.shape().version.get() == vm.ins().d.get()).then_some(header)
}

#[inline(always)]
fn field(object: &Header, ins: &Ins) -> *mut Value {
    std::ptr::from_ref(object).cast_mut().wrapping_byte_add(ins.e.get() as usize).cast()
}

#[inline(always)]
fn finish_load(vm: &mut Machine, value: &Value) -> Step {
    let value = value.clone();
    vm.consume_b();
    vm.registers.init(vm.ins().c, Value::EMPTY);
    vm.finish_released(value)
}

#[inline(always)]
pub fn load_field(vm: &mut Machine) -> Step {
    // SAFETY: objects of this shape have the field.
    match matching(vm).and_then(|object| unsafe { &*field(object, vm.ins()) }.present()) {
        Some(value) => finish_load(vm, value),
        None => Step::Missed,
    }
}

#[inline(always)]
pub fn load_shared(vm: &mut Machine) -> Step {
    if matching(vm).is_some() { finish_load(vm, &cached(vm.ins())) } else { Step::Missed }
}

#[inline(always)]
pub fn load_method(vm: &mut Machine) -> Step {
    if matching(vm).is_none() {
        return Step::Missed;
    }
    let ins = vm.ins();
    vm.registers.init(ins.c, vm.registers.take_b(ins));
    vm.registers.init(ins.a, cached(ins).clone());
    vm.next()
}

#[inline(always)]
pub fn load_property(vm: &mut Machine) -> Step {
    if matching(vm).is_some()
        && let getter = cached(vm.ins())
        && let Some(routine) = calls::plain_routine(vm.frame(), &getter, 1)
    {
        let callee = calls::push_plain(vm.frame(), routine, getter.clone(), Destination::Register);
        callee.init(Registers::at(0), vm.registers.take_b(vm.ins()));
        vm.registers.init(vm.ins().c, Value::EMPTY);
        return vm.enter(callee.frame(), routine.entry);
    }
    Step::Missed
}

#[inline(always)]
pub fn load_from_module(vm: &mut Machine) -> Step {
    match matching(vm).and_then(Header::dict_field) {
        Some(globals) if globals.keys_version() == vm.ins().e.get() => finish_load(vm, &cached(vm.ins())),
        _ => Step::Missed,
    }
}

#[inline(always)]
pub fn load_from_class(vm: &mut Machine) -> Step {
    match matching(vm).and_then(Header::downcast::<Type>) {
        Some(class) if class.version.get() == vm.ins().e.get() => finish_load(vm, &cached(vm.ins())),
        _ => Step::Missed,
    }
}

#[inline(always)]
pub fn load_class_method(vm: &mut Machine) -> Step {
    let Some(object) = matching(vm) else { return Step::Missed };
    let (ins, class) = match object.downcast::<Type>() {
        Some(class) if class.version.get() != vm.ins().e.get() => return Step::Missed,
        class => (vm.ins(), class.unwrap_or(object.class()).to_value()),
    };
    let function = cached(ins).clone();
    vm.consume_b();
    vm.registers.init(ins.c, class);
    vm.finish_released(function)
}

#[inline(always)]
pub fn load_tuple_field(vm: &mut Machine) -> Step {
    match matching(vm)
        .and_then(Header::downcast::<Tuple>)
        .and_then(|tuple| tuple.items().get(vm.ins().e.get() as usize))
    {
        Some(item) => finish_load(vm, item),
        None => Step::Missed,
    }
}

#[inline(always)]
pub fn load_by_getter(vm: &mut Machine) -> Step {
    if matching(vm).is_some() { vm.out_of_line(call_getter) } else { Step::Missed }
}

#[inline(never)]
fn call_getter(registers: Registers, ins: &Ins) {
    // SAFETY: the cache holds a getter that suits objects of this shape.
    let getter = unsafe { &*(ins.f.get() as usize as *const NativeDef) };
    let outcome = (getter.body)(Args::new(&lend([&registers.get(ins.b)])));
    registers.consume_b(ins);
    registers.init(ins.c, Value::EMPTY);
    complete(registers, ins, outcome);
}

/// Gives the instruction the cache that it had for `b`'s shape before, if any.
#[inline(always)]
pub fn switch_shape(vm: &Machine) -> bool {
    vm.b().header().is_some_and(|object| caches::switch(vm.ins(), object.shape().version.get()))
}

#[inline(never)]
pub fn access_general(registers: Registers, ins: &Ins) {
    if ins.has(flag::NO_RESULT) { store_general(registers, ins) } else { load_general(registers, ins) }
}

fn name_of(registers: Registers, ins: &Ins) -> &'static Obj<Str> {
    &registers.frame().code().names()[ins.arg as usize]
}

#[inline(always)]
fn load_general(registers: Registers, ins: &Ins) {
    let (object, name) = (registers.at_hand(ins.b), name_of(registers, ins));
    let for_call = ins.has(flag::METHOD);
    if refill(ins, object, name, if for_call { Access::Method } else { Access::Load }) {
        return;
    }
    let (outcome, receiver) = match if for_call { attribute::find_method(object, name) } else { None } {
        Some(method) => (ready(method), object.clone()),
        None => (ops::get_attr(object, name), Value::EMPTY),
    };
    registers.consume_b(ins);
    registers.init(ins.c, receiver);
    complete(registers, ins, outcome);
}

#[inline(never)]
pub fn load_super_method(registers: Registers, ins: &Ins) {
    let (outcome, receiver) = registers.lend(ins.operands(), |operands| match super_method(registers, ins, operands) {
        Some(method) => (ready(method), operands[2].clone()),
        None => (classes::load_super_attr(registers.frame(), ins.arg, operands), Value::EMPTY),
    });
    registers.consume_all(ins.operands());
    registers.init(ins.b, receiver);
    complete(registers, ins, outcome);
}

fn super_method(registers: Registers, ins: &Ins, operands: &[Value]) -> Option<Value> {
    let [builtin, class, receiver] = operands else { return None };
    let class = class.downcast::<Type>().filter(|_| builtin.is(&Super::class().as_value()))?;
    caches::super_method(class, receiver, name_of(registers, ins))
}

#[inline(always)]
pub fn store_field(vm: &mut Machine) -> Step {
    let Some(object) = matching(vm) else { return Step::Missed };
    // SAFETY: objects of this shape have the field.
    release(unsafe { field(object, vm.ins()).replace(vm.registers.take_a(vm.ins())) });
    vm.consume_b();
    vm.next();
    Step::Released
}

#[inline(always)]
pub fn add_field(vm: &mut Machine) -> Step {
    let Some(object) = matching(vm) else { return Step::Missed };
    // SAFETY: objects of this shape have room for the field, and `f` is the shape that uses it.
    unsafe {
        field(object, vm.ins()).write(vm.registers.take_a(vm.ins()));
        object.set_shape(&*(vm.ins().f.get() as usize as *const Shape));
    }
    vm.consume_b();
    vm.next();
    Step::Released
}

#[inline(always)]
fn store_general(registers: Registers, ins: &Ins) {
    let (object, name) = (registers.at_hand(ins.b), name_of(registers, ins));
    if !refill(ins, object, name, Access::Store) {
        registers.conclude(ins, ops::set_attr(object, name, Some(registers.at_hand(ins.a))));
    }
}
