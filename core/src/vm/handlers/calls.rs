//! Calls.

use super::builtins::specialize;
use super::{Machine, Step, complete};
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
use crate::vm::{Frame, Function};

/// A call's arguments. The `self` that `LoadMethod` left out is skipped.
#[inline(always)]
pub(super) fn arguments(registers: Registers, ins: &Ins) -> &[Operand] {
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

/// Pushes the frame of a special method, if it is a function that can start at once. The operands stay.
#[inline(always)]
pub(super) fn start_method(caller: Registers, method: Option<Value>, ins: &Ins, destination: Destination) -> bool {
    let Some(method) = method else { return false };
    let Some(routine) = plain_routine(caller.frame(), &method, 2) else { return false };
    let callee = push_plain(caller.frame(), routine, method, destination);
    callee.init(Registers::at(0), caller.get(ins.b).clone());
    callee.init(Registers::at(1), caller.get(ins.c).clone());
    callee.frame().ip.set(routine.entry);
    true
}

#[inline(always)]
pub fn call(vm: &mut Machine) -> Step {
    let (registers, ins) = (vm.registers, vm.ins());
    let arguments = arguments(registers, ins);
    let Some(routine) = plain_routine(vm.frame(), &vm.b(), arguments.len()) else { return vm.out_of_line(call_other) };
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
pub(super) fn call_other(registers: Registers, ins: &Ins) {
    let (callee, arguments) = (registers.at_hand(ins.b), arguments(registers, ins));
    let Some((function, receiver)) = function_behind(callee) else { return call_general(registers, ins) };
    // SAFETY: the function keeps its code alive, and the code its routines.
    if let Some(routine) = unsafe { function.code.peek().routines.current.get().as_ref() }
        && routine.spare_frames.get().is_null()
    {
        routine.add_spare_frame();
    }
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
pub fn call_general(registers: Registers, ins: &Ins) {
    let (callee, operands) = (registers.at_hand(ins.b), arguments(registers, ins));
    let mut names: &[Ref<Str>] = &[];
    if ins.has(flag::KEYWORDS) {
        // SAFETY: lowering put a tuple of strings there, and the routine keeps it alive.
        names = unsafe {
            let names = (*(ins.f.get() as usize as *const Obj<Tuple>)).items();
            std::slice::from_raw_parts(names.as_ptr().cast(), names.len())
        };
    } else if callee.is_a::<Function>() || callee.is_a::<BoundMethod>() {
        if ins.op.get() == Op::CallGeneral {
            ins.op.set(Op::Call);
        }
    } else if ins.op.get() == Op::Call && function_behind(callee).is_none() {
        if specialize(ins, callee, operands.len()) {
            return;
        }
        ins.op.set(Op::CallGeneral);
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
