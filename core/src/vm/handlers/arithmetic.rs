//! Operators.

use super::variables::globals_match;
use super::{Machine, Step, cached, calls, complete_with, following};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::types::{float, int};
use crate::value::Lent;
use crate::vm::frame::Destination;
use crate::vm::op::{Ins, Op, flag};
use crate::vm::registers::Registers;

#[inline(always)]
pub fn binary(vm: &mut Machine, op: BinaryOp) -> Step {
    match quick::binary(op, &vm.b(), &vm.c()) {
        Some(result) => vm.finish(result),
        None if vm.b().both_small_ints(&vm.c()).is_some() => vm.out_of_line(on_small_ints),
        None => vm.out_of_line(binary_general),
    }
}

#[inline(never)]
fn on_small_ints(registers: Registers, ins: &Ins) {
    if !beyond_the_box(registers, ins) {
        binary_general(registers, ins);
    }
}

#[inline(never)]
fn binary_general(registers: Registers, ins: &Ins) {
    let (op, left, right) = (BinaryOp::ALL[ins.arg as usize], registers.at_hand(ins.b), registers.at_hand(ins.c));
    let is_int = |value: &Value| value.as_small_int().is_some() || value.exact::<BigInt>().is_some();
    let is_bool = |value: &Value| value.as_bool().is_some();
    let are_ints = is_int(left) && (is_int(right) || is_bool(right)) || is_bool(left) && is_int(right);
    let outcome = match (op, left.exact::<Str>(), right.exact::<Str>()) {
        (BinaryOp::Add, Some(head), Some(tail)) => concatenate(registers, ins, head, tail).and_then(ready),
        (BinaryOp::Add, ..) if let (Some(head), Some(_)) = (left.exact::<Tuple>(), right.exact::<Tuple>()) => {
            head.__add__(right).and_then(ready)
        }
        _ if are_ints && beyond_the_box(registers, ins) => return,
        _ if are_ints && op != BinaryOp::MatrixMultiply => int::binary(op, left, right),
        (BinaryOp::Power, ..) if let (Some(base), Some(exponent)) = (left.as_float(), quick::real(right)) => {
            float::power(base, exponent).and_then(ready)
        }
        _ if left.kind() == Some(Kind::Instance) && start_operator(registers, ins) => return,
        _ => ops::operate(op, ins.has(flag::INPLACE), left, right),
    };
    registers.conclude(ins, outcome);
}

/// Pushes the frame of the left operand's method, if that is a function that can start at once.
fn start_operator(registers: Registers, ins: &Ins) -> bool {
    let (left, right) = (registers.at_hand(ins.b).class(), registers.at_hand(ins.c).class());
    let method = ops::first_method(BinaryOp::ALL[ins.arg as usize], ins.has(flag::INPLACE), left, right);
    calls::start_method(registers, method, ins, Destination::Operator)
}

/// As [`start_operator`].
pub(super) fn start_comparison(registers: Registers, ins: &Ins, destination: Destination) -> bool {
    let (left, right) = (registers.at_hand(ins.b), registers.at_hand(ins.c));
    left.kind() == Some(Kind::Instance)
        && calls::start_method(
            registers,
            ops::first_comparison(ins.comparison(), left.class(), right.class()),
            ins,
            destination,
        )
}

/// Takes the result of the frame that [`start_operator`] or [`start_comparison`] pushed.
pub fn resume_operator(registers: Registers, ins: &Ins, result: Value) {
    let (left, right, decides_jump) =
        (registers.at_hand(ins.b), registers.at_hand(ins.c), ins.has(flag::INDIRECT_RESULT));
    let outcome = if !result.is_not_implemented() {
        ready(result)
    } else if decides_jump || ins.op.get() == Op::Compare {
        ops::after_first_comparison(ins.comparison(), left, right)
    } else {
        ops::after_first_method(BinaryOp::ALL[ins.arg as usize], ins.has(flag::INPLACE), left, right)
    };
    registers.conclude(ins, if decides_jump { outcome.then(|result| ops::truth(&result)) } else { outcome });
}

#[inline(always)]
pub fn compare(vm: &mut Machine) -> Step {
    let ordering = if let Some((left, right)) = vm.b().both_small_ints(&vm.c()) {
        u32::from(left >= right) + u32::from(left > right)
    } else if let (Some(left), Some(right)) = (quick::real(&vm.b()), quick::real(&vm.c()))
        && left.partial_cmp(&right).is_some()
    {
        u32::from(left >= right) + u32::from(left > right)
    } else {
        return vm.out_of_line(compare_general);
    };
    // An octal digit for each operator, whose bits say whether it holds for less, equal and greater.
    const HOLDS: u32 = 0o645_231;
    vm.finish(Value::bool(HOLDS >> (3 * vm.ins().arg + ordering) & 1 == 1))
}

#[inline(never)]
fn compare_general(registers: Registers, ins: &Ins) {
    if !start_comparison(registers, ins, Destination::Operator) {
        registers.conclude(ins, ops::compare(ins.comparison(), registers.at_hand(ins.b), registers.at_hand(ins.c)));
    }
}

/// A string that is about to be replaced by the result, and has no other name, grows in place.
fn concatenate(registers: Registers, ins: &Ins, head: &Obj<Str>, tail: &Obj<Str>) -> PyResult<Ref<Str>> {
    let next = following(ins);
    let is_overwritten_next = || {
        let target = match next.op.get() {
            Op::StoreGlobal if globals_match(registers, next) => Some(cached(next).clone()),
            Op::StoreCell => registers.get(next.c).exact::<ClosureCell>().and_then(|cell| cell.0.get()),
            _ => None,
        };
        next.b == ins.a && target.is_some_and(|target| target.is(&head.as_value()))
    };
    let dying_references = match ins.has(flag::OWNS_B) {
        true => 1 + u32::from(is_overwritten_next()),
        false => u32::from(ins.a == ins.b),
    };
    if head.header().count() != dying_references {
        Str::concat([head, tail].into_iter())
    // SAFETY: the references were just counted.
    } else if unsafe { head.try_append(tail) } {
        Ok(head.to_ref())
    } else {
        head.extended(tail)
    }
}

/// The operator after `last` and its right operand, if it takes the result of `last` as its left one.
#[inline(always)]
fn continuation(registers: Registers, last: &Ins) -> Option<(&Ins, Lent<'static>)> {
    let (mut next, mut global) = (following(last), None);
    if next.op.get() == Op::LoadGlobal && globals_match(registers, next) {
        global = Some((next.a, cached(next)));
        next = following(next);
    }
    let is_operator = (Op::Add as u8..=Op::Xor as u8).contains(&(next.op.get() as u8));
    match global {
        _ if !(is_operator && next.b == last.a && next.has(flag::OWNS_B)) => None,
        Some((register, value)) => (register == next.c && next.has(flag::OWNS_C)).then_some((next, value)),
        None => (!next.has(flag::OWNS_C)).then(|| (next, registers.get(next.c))),
    }
}

/// In `(x * y + z) % m`, the parts often leave the box although the result does not. So the operators that
/// follow are done here too, for as long as 128 bits will do, or a mask makes up for the bits that are lost.
/// Returns false if it did nothing.
#[inline(always)]
fn beyond_the_box(registers: Registers, ins: &Ins) -> bool {
    let Some(mut total) = int::as_i128(&registers.get(ins.b)) else { return false };
    let (mut done, mut next, mut is_exact) = (None, Some((ins, registers.get(ins.c))), true);
    while let Some((operator, operand)) = next
        && !operand.header().is_some_and(|it| it.is_derived())
        && let Some(operand) = int::as_i128(&operand)
        && let op = BinaryOp::ALL[operator.arg as usize]
        && let exact = if is_exact { int::in_machine_words(op, total, operand) } else { None }
        && let Some(result) = exact.map(|it| (it, true)).or_else(|| int::on_low_bits(op, total, operand))
    {
        (total, is_exact) = result;
        done = if is_exact { Some((operator, total)) } else { done };
        let is_boxed = is_exact && (Value::SMALL_INT_MIN.into()..=Value::SMALL_INT_MAX.into()).contains(&total);
        next = if is_boxed { None } else { continuation(registers, operator) };
    }
    let Some((last, total)) = done else { return false };
    registers.consume_b(ins);
    registers.consume_c(ins);
    complete_with(registers, last, total.into());
    true
}

#[inline(always)]
pub fn unary(vm: &mut Machine) -> Step {
    let (operand, op) = (vm.b(), vm.ins().arg);
    let result = match operand.as_small_int() {
        Some(number) if op == UnaryOp::Negative as u32 => Value::small_int(-number),
        Some(number) if op == UnaryOp::Invert as u32 => Value::small_int(!number),
        None if op == UnaryOp::Negative as u32 => operand.as_float().map(|number| Value::float(-number)),
        _ => None,
    };
    match result {
        Some(result) => vm.finish(result),
        None => vm.out_of_line(unary_general),
    }
}

#[inline(never)]
fn unary_general(registers: Registers, ins: &Ins) {
    registers.conclude(ins, ops::unary(UnaryOp::ALL[ins.arg as usize], registers.at_hand(ins.b)));
}
