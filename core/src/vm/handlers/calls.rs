//! Calls and returns.

use super::{Machine, Step, complete, generators};
use crate::object::{Native, Role};
use crate::ops::quick;
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::instance::Instance;
use crate::types::method::BoundMethod;
use crate::value::Lent;
use crate::vm::bind::push_function;
use crate::vm::frame::Destination;
use crate::vm::op::{Ins, Op, Operand, flag};
use crate::vm::registers::Registers;
use crate::vm::routine::Routine;
use crate::vm::{Function, Generator, results};

/// A call's arguments. The `self` that `LoadMethod` left out is skipped.
#[inline(always)]
fn arguments(registers: Registers, ins: &Ins) -> &[Operand] {
    match ins.operands() {
        [receiver, rest @ ..] if ins.has(flag::METHOD) && registers.get(receiver.register()).is_empty_marker() => rest,
        all => all,
    }
}

/// The routine, if the callee is a function that takes exactly these arguments and can start at once.
#[inline(always)]
pub(super) fn plain_routine(vm: &Machine, callee: &Value, count: usize) -> Option<&'static Routine> {
    // SAFETY: the function keeps its code alive, and the code its routines.
    let routine = unsafe { callee.exact::<Function>()?.code.peek().routines.current.get().as_ref() }?;
    let is_ready = routine.plain_parameters as usize == count
        && !routine.spare_frames.get().is_null()
        && vm.frame().depth.get() < rt().recursion_limit.get();
    is_ready.then_some(routine)
}

/// Pushes a frame for what [`plain_routine`] accepted. The caller fills in the arguments.
#[inline(always)]
pub(super) fn push_plain(vm: &Machine, routine: &Routine, function: Value) -> Registers {
    // SAFETY: `plain_routine` checked that it is a function.
    let frame = std::mem::ManuallyDrop::new(routine.frame_for(unsafe { Ref::from_value(function) }));
    frame.push_onto(vm.frame(), vm.frame().depth.get() + 1, Destination::Register);
    frame.registers()
}

#[inline(always)]
pub fn call(vm: &mut Machine) -> Step {
    let (registers, ins) = (vm.registers, vm.ins());
    let arguments = arguments(registers, ins);
    let Some(routine) = plain_routine(vm, &vm.b(), arguments.len()).filter(|_| !ins.has(flag::KEYWORDS)) else {
        return vm.out_of_line(call_general);
    };
    let callee = push_plain(vm, routine, registers.take_b(ins));
    for (index, &argument) in (0..).zip(arguments) {
        callee.init(Registers::at(index), registers.take_operand(argument));
    }
    vm.enter(callee.frame(), routine.entry)
}

#[inline(never)]
fn call_general(registers: Registers, ins: &Ins) {
    let (callee, operands) = (registers.get(ins.b), arguments(registers, ins));
    // SAFETY: lowering put a tuple of strings there, and the routine keeps it alive.
    let names = ins.has(flag::KEYWORDS).then(|| unsafe { Lent::from_bits(ins.f.get()) });
    let names = names.as_ref().and_then(|names| names.exact::<Tuple>()).map_or(&[][..], |names| names.items());
    // SAFETY: as above, and `Ref` is a transparent wrapper.
    let names = unsafe { std::slice::from_raw_parts(names.as_ptr().cast(), names.len()) };
    let has_receiver = ins.has(flag::METHOD) && operands.len() == ins.c.into();
    let outcome = registers.lend(operands, |values| {
        let args = Args { values, names };
        match callee.downcast::<Native>() {
            Some(native) if native.def.role == Role::Function || has_receiver && native.def.role == Role::Method => {
                if ins.d.replace(1) == 0 {
                    specialize(ins, native, values.len());
                }
                native.def.invoke(args, native.owner)
            }
            _ => call_object(&callee, args),
        }
    });
    registers.consume_all(operands);
    registers.consume_b(ins);
    complete(registers, ins, outcome);
}

/// As `call_with`, but the result of a frame can go straight to the instruction's register.
fn call_object(callee: &Value, args: Args) -> Outcome {
    let start = |function, first, destination| {
        let frame = push_function(function, first, args)?;
        frame.destination.set(destination);
        Ok(frame)
    };
    if let Some(function) = callee.exact::<Function>() {
        start(function, None, Destination::Register)?;
    } else if let Some(method) = callee.exact::<BoundMethod>()
        && let Some(function) = method.function.exact()
    {
        start(function, Some(&method.receiver), Destination::Register)?;
    } else if let Some(class) = callee.downcast::<Type>().filter(|class| has_plain_constructor(class))
        && let Some(init) = class.slot(Slot::Init)
        && let Some(init) = init.exact()
    {
        let instance = Instance.into_instance_of(class)?.into();
        let frame = push_function(init, Some(&instance), args)?;
        frame.destination.set(Destination::Instance);
        frame.owner.set(Some(instance));
    } else {
        return call_with(callee, args);
    }
    Ok(Flow::PENDING)
}

/// Whether calling the class does nothing but allocate and run `__init__`.
#[inline]
fn has_plain_constructor(class: &Class) -> bool {
    class.layout().kind == Kind::Instance
        && !class.has(class_flags::ABSTRACT)
        && class.shares_slot(Instance::class(), Slot::New)
        && (class.is_exact() || class.class().shares_slot(Type::class(), Slot::Call))
}

/// Gives a site whose first callee is one of the commonest built-ins an instruction of its own.
#[cold]
fn specialize(ins: &Ins, native: &Obj<Native>, count: usize) {
    let in_builtins = native.module.as_ref().is_some_and(|module| module.equals_ascii("builtins"));
    let in_list = native.owner.is_some_and(|owner| owner.is(List::class()));
    let op = match (native.def.name, count) {
        _ if ins.has(flag::KEYWORDS) || count != ins.c.into() => return,
        ("len", 1) if in_builtins => Op::CallLen,
        ("next", 1) if in_builtins => Op::CallNext,
        ("append", 2) if in_list => Op::CallAppend,
        _ => return,
    };
    ins.op.set(op);
    ins.f.set(native.leak().as_value().bits());
}

/// The operands, if the callee is still the built-in that the instruction is for.
#[inline(always)]
fn expected_call<const N: usize>(vm: &Machine) -> Option<[Operand; N]> {
    // SAFETY: `specialize` checked the number of operands.
    (vm.b().bits() == vm.ins().f.get()).then(|| unsafe { vm.ins().operands().as_ptr().cast::<[Operand; N]>().read() })
}

#[inline(always)]
pub fn call_len(vm: &mut Machine) -> Step {
    if let Some([sized]) = expected_call(vm)
        && let Some(length) = quick::length(&vm.registers.get(sized.register()))
    {
        vm.registers.consume_all(&[sized]);
        vm.registers.consume_b(vm.ins());
        return vm.finish_released(Value::int32(length as i32));
    }
    vm.out_of_line(call_general)
}

#[inline(always)]
pub fn call_append(vm: &mut Machine) -> Step {
    if let Some([receiver, item]) = expected_call(vm)
        && let Some(list) = vm.registers.get(receiver.register()).downcast::<List>()
    {
        list.push(vm.registers.take_operand(item));
        vm.registers.consume_all(&[receiver]);
        vm.registers.consume_b(vm.ins());
        return vm.finish_released(Value::NONE);
    }
    vm.out_of_line(call_general)
}

#[inline(always)]
pub fn call_next(vm: &mut Machine) -> Step {
    if let Some([iterator]) = expected_call(vm)
        && !iterator.is_owned()
        && let Some(generator) = vm.registers.get(iterator.register()).exact::<Generator>()
        && generators::can_resume(vm, generator)
    {
        vm.registers.consume_b(vm.ins());
        return generators::resume(vm, generator, Value::NONE);
    }
    vm.out_of_line(call_general)
}

#[inline(always)]
pub fn return_value(vm: &mut Machine) -> Step {
    let frame = vm.frame();
    let result = match frame.destination.get() {
        _ if !frame.is_private() => None,
        Destination::Register => Some(vm.registers.take_b(vm.ins())),
        Destination::Instance if vm.b().is_none() => frame.owner.take(),
        _ => None,
    };
    let Some(result) = result else { return vm.out_of_line(return_general) };
    // SAFETY: a frame with one of those destinations has a caller.
    let caller = unsafe { &*frame.back.get() };
    rt().frame.set(caller);
    frame.recycle();
    vm.leave_to(caller, result)
}

#[inline(never)]
fn return_general(registers: Registers, ins: &Ins) {
    results::end_frame(registers.frame(), Ok(registers.take_b(ins)));
}
