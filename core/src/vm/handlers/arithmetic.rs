//! Operators.

use super::variables::globals_match;
use super::{Machine, Step, cached, calls};
use crate::ops::quick;
use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::types::int;
use crate::vm::current_frame;
use crate::vm::frame::Destination;
use crate::vm::op::{Ins, Op, flag};
use crate::vm::registers::Registers;

#[inline(always)]
pub fn binary(vm: &mut Machine, op: BinaryOp) -> Step {
    match quick::binary(op, &vm.b(), &vm.c()) {
        Some(result) => vm.finish(result),
        None if op == BinaryOp::Multiply => vm.out_of_line(multiply),
        None => vm.out_of_line(binary_general),
    }
}

#[inline(never)]
fn binary_general(registers: Registers, ins: &Ins) {
    let (op, left, right) = (BinaryOp::ALL[ins.arg as usize], registers.at_hand(ins.b), registers.at_hand(ins.c));
    let is_int = |value: &Value| value.as_small_int().is_some() || value.exact::<BigInt>().is_some();
    let outcome = match (op, left.exact::<Str>(), right.exact::<Str>()) {
        (BinaryOp::Add, Some(head), Some(tail)) => concatenate(registers, ins, head, tail).and_then(ready),
        _ if is_int(left) && is_int(right) && op != BinaryOp::MatrixMultiply => int::binary(op, left, right),
        _ if left.kind() == Some(Kind::Instance) && start_method(op, ins, left, right) => return,
        _ if ins.has(flag::INPLACE) => ops::inplace(op, left, right),
        _ => ops::binary(op, left, right),
    };
    registers.conclude(ins, outcome);
}

/// Pushes the frame of the left operand's method, if that is a function that can start at once.
fn start_method(op: BinaryOp, ins: &Ins, left: &Value, right: &Value) -> bool {
    let Some(method) = ops::first_method(op, ins.has(flag::INPLACE), left.class(), right.class()) else { return false };
    let Some(caller) = current_frame() else { return false };
    let Some(routine) = calls::plain_routine(caller, &method, 2) else { return false };
    let callee = calls::push_plain(caller, routine, method, Destination::Operator);
    callee.init(Registers::at(0), left.clone());
    callee.init(Registers::at(1), right.clone());
    callee.frame().ip.set(routine.entry);
    true
}

/// Takes the result of the frame that [`start_method`] pushed.
pub fn resume_operator(registers: Registers, ins: &Ins, result: Value) {
    let (op, left, right) = (BinaryOp::ALL[ins.arg as usize], registers.at_hand(ins.b), registers.at_hand(ins.c));
    let outcome = if result.is_not_implemented() {
        ops::after_first_method(op, ins.has(flag::INPLACE), left, right)
    } else {
        ready(result)
    };
    registers.conclude(ins, outcome);
}

#[inline(always)]
pub fn compare(vm: &mut Machine) -> Step {
    let Some((left, right)) = vm.b().both_small_ints(&vm.c()) else { return vm.out_of_line(compare_general) };
    // An octal digit for each operator, whose bits say whether it holds for less, equal and greater.
    const HOLDS: u32 = 0o645_231;
    let ordering = u32::from(left >= right) + u32::from(left > right);
    vm.finish(Value::bool(HOLDS >> (3 * vm.ins().arg + ordering) & 1 == 1))
}

#[inline(never)]
fn compare_general(registers: Registers, ins: &Ins) {
    registers.conclude(
        ins,
        ops::compare(CompareOp::ALL[ins.arg as usize], registers.at_hand(ins.b), registers.at_hand(ins.c)),
    );
}

fn following(ins: &Ins) -> &Ins {
    // SAFETY: an operator or a load is never the last instruction.
    unsafe { &*ins.next() }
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

/// In `x * y % m`, the product often leaves the box although the result does not.
#[inline(never)]
fn multiply(registers: Registers, ins: &Ins) {
    let reduce = || {
        let (left, right) = registers.at_hand(ins.b).both_small_ints(registers.at_hand(ins.c))?;
        let mut next = following(ins);
        let mut modulus = None;
        if next.op.get() == Op::LoadGlobal && globals_match(registers, next) {
            modulus = Some((next.a, cached(next)));
            next = following(next);
        }
        let takes_product = next.op.get() == Op::Remainder && next.b == ins.a && next.has(flag::OWNS_B);
        let modulus = match modulus.filter(|_| takes_product) {
            Some((register, modulus)) if register == next.c && next.has(flag::OWNS_C) => modulus,
            None if takes_product && std::ptr::eq(next, ins.next()) => registers.get(next.c),
            _ => return None,
        };
        let modulus = modulus.as_small_int().filter(|&modulus| modulus > 0)?;
        let remainder = match quick::small_product(left, right) {
            Some(product) => product.rem_euclid(modulus),
            None => (i128::from(left) * i128::from(right)).rem_euclid(modulus.into()) as i64,
        };
        Some((next, remainder))
    };
    match reduce() {
        Some((last, remainder)) => super::complete_with(registers, last, remainder.into()),
        None => binary_general(registers, ins),
    }
}

#[inline(always)]
pub fn negate(vm: &mut Machine) -> Step {
    let operand = vm.b();
    let result = match operand.as_small_int() {
        Some(number) => Value::small_int(-number),
        None => operand.as_float().map(|number| Value::float(-number)),
    };
    match result {
        Some(result) => vm.finish(result),
        None => vm.out_of_line(negate_general),
    }
}

#[inline(never)]
fn negate_general(registers: Registers, ins: &Ins) {
    registers.conclude(ins, ops::unary(UnaryOp::Negative, registers.at_hand(ins.b)));
}
