//! Calls and returns.

use super::{Machine, Step, complete, containers, generators, release};
use crate::object::{Native, NativeDef, Role};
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
use crate::vm::{Frame, Function, Generator, results};

/// A call's arguments. The `self` that `LoadMethod` left out is skipped.
#[inline(always)]
fn arguments(registers: Registers, ins: &Ins) -> &[Operand] {
    match ins.operands() {
        [receiver, rest @ ..] if ins.has(flag::METHOD) && registers.get(receiver.register()).is_empty_marker() => rest,
        all => all,
    }
}

/// The routine, if the callee is a function that has one and can start at once.
#[inline(always)]
fn ready_routine(caller: &Obj<Frame>, callee: &Value) -> Option<&'static Routine> {
    // SAFETY: the function keeps its code alive, and the code its routines.
    let routine = unsafe { callee.exact::<Function>()?.code.peek().routines.current.get().as_ref() }?;
    (!routine.spare_frames.get().is_null() && caller.depth.get() < rt().recursion_limit.get()).then_some(routine)
}

/// As [`ready_routine`], if the function also takes exactly this many arguments.
#[inline(always)]
pub(super) fn plain_routine(caller: &Obj<Frame>, callee: &Value, count: usize) -> Option<&'static Routine> {
    let routine = ready_routine(caller, callee)?;
    (routine.plain_parameters as usize == count).then_some(routine)
}

/// Pushes a frame for what [`ready_routine`] accepted. The caller fills in the arguments and the `ip`.
#[inline(always)]
pub(super) fn push_plain(
    caller: &Obj<Frame>,
    routine: &Routine,
    function: Value,
    destination: Destination,
) -> Registers {
    // SAFETY: `ready_routine` checked that it is a function with a spare frame.
    let frame = std::mem::ManuallyDrop::new(unsafe { routine.spare_frame_for(Ref::from_value(function)) });
    frame.push_onto(caller, caller.depth.get() + 1, destination);
    frame.registers()
}

#[inline(always)]
fn move_arguments(caller: Registers, arguments: &[Operand], callee: Registers, mut register: u16) -> u16 {
    for &argument in arguments {
        callee.init(register, caller.take_operand(argument));
        register += 8;
    }
    register
}

#[inline(always)]
pub fn call(vm: &mut Machine) -> Step {
    let (registers, ins) = (vm.registers, vm.ins());
    let arguments = arguments(registers, ins);
    let (Some(routine), false) = (plain_routine(vm.frame(), &vm.b(), arguments.len()), ins.has(flag::KEYWORDS)) else {
        return vm.out_of_line(call_other);
    };
    let callee = push_plain(vm.frame(), routine, registers.take_b(ins), Destination::Register);
    move_arguments(registers, arguments, callee, Registers::at(0));
    vm.enter(callee.frame(), routine.entry)
}

/// What goes in front of a function's arguments.
#[derive(Clone, Copy)]
enum Receiver<'a> {
    Nothing,
    Bound(&'a Value),
    NewInstanceOf(&'a Class),
}

/// Starts a function with defaults, a bound method or a constructor without collecting the arguments first.
#[inline(never)]
fn call_other(registers: Registers, ins: &Ins) {
    let (callee, arguments) = (registers.at_hand(ins.b), arguments(registers, ins));
    let (Some((function, receiver)), false) = (function_behind(callee), ins.has(flag::KEYWORDS)) else {
        return call_general(registers, ins);
    };
    let given = arguments.len() + usize::from(!matches!(receiver, Receiver::Nothing));
    // SAFETY: no Python code runs meanwhile.
    let defaults = unsafe { function.defaults.peek() }.as_ref().map_or(&[][..], |defaults| defaults.items());
    let Some(routine) = ready_routine(registers.frame(), &function.as_value()) else {
        return call_general(registers, ins);
    };
    let Some(unused) =
        (given + defaults.len()).checked_sub(routine.plain_parameters as usize).and_then(|n| defaults.get(n..))
    else {
        return call_general(registers, ins);
    };
    let frame = push_plain(registers.frame(), routine, function.to_value(), Destination::Register);
    frame.frame().ip.set(routine.entry);
    match receiver {
        Receiver::Nothing => {}
        Receiver::Bound(receiver) => frame.init(Registers::at(0), receiver.clone()),
        Receiver::NewInstanceOf(class) => {
            // SAFETY: `has_plain_constructor` checked the layout.
            let instance: Value = unsafe { Ref::allocate(Instance, class.instance_shape(), 0) }.into();
            frame.init(Registers::at(0), instance.clone());
            frame.frame().destination.set(Destination::Instance);
            std::mem::forget(frame.frame().owner.replace(Some(instance)));
        }
    }
    let mut register = move_arguments(registers, arguments, frame, Registers::at((given - arguments.len()) as u16));
    for default in unused {
        frame.init(register, default.clone());
        register += 8;
    }
    registers.consume_b(ins);
}

#[inline(always)]
fn function_behind(callee: &Value) -> Option<(&Obj<Function>, Receiver<'_>)> {
    if let Some(function) = callee.exact() {
        Some((function, Receiver::Nothing))
    } else if let Some(method) = callee.exact::<BoundMethod>() {
        Some((method.function.exact()?, Receiver::Bound(&method.receiver)))
    } else {
        let class = callee.downcast::<Type>()?;
        if !has_plain_constructor(class) {
            return None;
        }
        // SAFETY: the class keeps its `__init__` alive until it changes, which takes Python code.
        let init = unsafe { &*std::ptr::from_ref(Lent::from_bits(class.slot_bits(Slot::Init)?).exact::<Function>()?) };
        Some((init, Receiver::NewInstanceOf(class)))
    }
}

/// Whether calling the class does nothing but allocate and run `__init__`.
#[inline(always)]
fn has_plain_constructor(class: &Class) -> bool {
    class.layout().kind == Kind::Instance
        && !class.has(class_flags::ABSTRACT)
        && class.shares_slot(Instance::class(), Slot::New)
        && (class.is_exact() || class.class().shares_slot(Type::class(), Slot::Call))
}

#[inline(never)]
fn call_general(registers: Registers, ins: &Ins) {
    let (callee, operands) = (registers.at_hand(ins.b), arguments(registers, ins));
    let mut names: &[Ref<Str>] = &[];
    if ins.has(flag::KEYWORDS) {
        // SAFETY: lowering put a tuple of strings there, and the routine keeps it alive.
        names = unsafe {
            let names = (*(ins.f.get() as usize as *const Obj<Tuple>)).items();
            std::slice::from_raw_parts(names.as_ptr().cast(), names.len())
        };
    } else if ins.op.get() == Op::Call && specialize(ins, callee, operands.len()) {
        return;
    }
    let outcome = registers.lend(operands, |values| call_object(callee, Args { values, names }));
    registers.consume_all(operands);
    registers.consume_b(ins);
    complete(registers, ins, outcome);
}

/// As `call_with`, but no native needs to wait for an `__init__`.
#[inline(always)]
fn call_object(callee: &Value, args: Args) -> Outcome {
    match function_behind(callee) {
        None => return call_with(callee, args),
        Some((function, Receiver::Nothing)) => push_function(function, None, args)?,
        Some((function, Receiver::Bound(receiver))) => push_function(function, Some(receiver), args)?,
        Some((init, Receiver::NewInstanceOf(class))) => {
            let instance = Instance.into_instance_of(class)?.into();
            let frame = push_function(init, Some(&instance), args)?;
            frame.destination.set(Destination::Instance);
            frame.owner.set(Some(instance));
            frame
        }
    };
    Ok(Flow::PENDING)
}

/// The native that does all the work of a call, and whether it takes the callee as its first argument.
#[inline(always)]
fn native_behind(callee: &Value) -> Option<(&'static NativeDef, bool)> {
    match callee.downcast::<Native>() {
        Some(native) => Some((native.def, false)),
        None => Some((callee.exact::<Type>()?.builtin_slot(Slot::New)?, true)),
    }
}

/// Gives a site that calls a built-in an instruction for that built-in. Returns whether it did.
fn specialize(ins: &Ins, callee: &Value, count: usize) -> bool {
    let Some((def, takes_callee)) = native_behind(callee) else { return false };
    let has_receiver = ins.has(flag::METHOD) && count == ins.c.into();
    let only_allocates = |class: &Class| {
        class.shares_slot(Instance::class(), Slot::Init) && !class.shares_slot(Instance::class(), Slot::New)
    };
    let op = match (callee.downcast::<Native>(), callee.exact::<Type>()) {
        _ if count > 3 || !def.takes_as_is(count + usize::from(takes_callee)) => return false,
        (Some(native), _) if def.role == Role::Function => {
            let is_builtin =
                count == ins.c.into() && native.module.as_ref().is_some_and(|it| it.equals_ascii("builtins"));
            match (def.name, count) {
                ("len", 1) if is_builtin => Op::CallLen,
                ("next", 1) if is_builtin => Op::CallNext,
                _ => Op::CallNative,
            }
        }
        (Some(native), _) if def.role == Role::Method && native.receiver.is_none() && has_receiver => {
            let is_append = def.name == "append" && native.owner.is_some_and(|owner| owner.is(List::class()));
            if is_append { Op::CallAppend } else { Op::CallNative }
        }
        (_, Some(class)) if only_allocates(class) && !class.is(Type::class()) => Op::CallNative,
        _ => return false,
    };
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
    // Straight-line code for the few operands that nearly every call has. The callee fills the gaps.
    let unowned_callee = Operand::new(ins.b, false);
    let operand = |index: usize| operands.get(index).copied().unwrap_or(unowned_callee);
    let [first, second, third] = [operand(0), operand(1), operand(2)];
    let value = |operand: Operand| registers.get(operand.register());
    let values = [value(unowned_callee), value(first), value(second), value(third)];
    // SAFETY: `specialize` takes no call with more operands.
    let values = unsafe { values.get_unchecked(usize::from(!takes_callee)..=operands.len()) };
    let outcome = (def.body)(Args::new(Lent::as_values(values)));
    registers.consume(first.register(), first.is_owned());
    registers.consume(second.register(), second.is_owned());
    registers.consume(third.register(), third.is_owned());
    registers.consume_b(ins);
    complete(registers, ins, outcome);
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
        vm.consume_operand(sized);
        vm.consume_b();
        return vm.finish_released(Value::int32(length as i32));
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_append(vm: &mut Machine) -> Step {
    if let Some([receiver, item]) = expected_call(vm)
        && let Some(list) = vm.registers.get(receiver.register()).downcast::<List>()
        && containers::try_append(list, || vm.registers.take_operand(item))
    {
        vm.consume_operand(receiver);
        vm.consume_b();
        return vm.finish_released(Value::NONE);
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn call_next(vm: &mut Machine) -> Step {
    if let Some([iterator]) = expected_call(vm)
        && !iterator.is_owned()
        && let Some(generator) = vm.registers.get(iterator.register()).exact::<Generator>()
        && generators::can_resume(vm, generator)
    {
        vm.consume_b();
        return generators::resume(vm, generator, Value::NONE);
    }
    vm.out_of_line(call_native)
}

#[inline(always)]
pub fn return_value(vm: &mut Machine) -> Step {
    let frame = vm.frame();
    let destination = frame.destination.get();
    let result = match destination {
        _ if !frame.is_private() => return vm.out_of_line(return_general),
        Destination::Register => vm.registers.take_b(vm.ins()),
        Destination::Operator if !vm.b().is_not_implemented() => vm.registers.take_b(vm.ins()),
        // SAFETY: a frame with this destination has an owner.
        Destination::Instance if vm.b().is_none() => unsafe { frame.owner.replace(None).unwrap_unchecked() },
        _ => return vm.out_of_line(return_general),
    };
    // SAFETY: a frame with one of those destinations has a caller.
    let caller = unsafe { &*frame.back.get() };
    rt().frame.set(caller);
    frame.recycle(release);
    *vm = Machine::resume(caller);
    if destination == Destination::Operator {
        vm.consume_b();
        vm.consume_c();
    }
    vm.finish_released(result)
}

#[inline(never)]
fn return_general(registers: Registers, ins: &Ins) {
    results::end_frame(registers.frame(), Ok(registers.take_b(ins)));
}
