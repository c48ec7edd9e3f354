//! Operators under `typing`, `division` and `integers`, which act in that order: on the operands, on the
//! operation, and on the result.

use vivarium_compiler::rules::{Division, Integers, Rules, Typing};

use super::helper;
use crate::prelude::*;
use crate::vm::{Frame, constant_value};

/// Any longer shift of a whole number leaves the range of a float.
const LONGEST_SHIFT: i64 = 1024;

/// An instance of a subclass is none, because it may have operators of its own.
fn integer(value: &Value) -> Option<IBig> {
    let small = value.as_small_int().or(value.as_bool().map(i64::from));
    small.map(IBig::from).or_else(|| value.exact::<BigInt>().map(|big| big.0.clone()))
}

fn is_number(value: &Value) -> bool {
    value.as_float().is_some() || integer(value).is_some()
}

type Operation = Box<dyn Fn(&[Value]) -> Outcome>;

/// Converts the operands as the other language would, and then goes on.
fn converted(rules: Rules, symbol: &str, operands: &[Value], go_on: Operation) -> Outcome {
    let language = match rules.typing {
        Typing::Strong => return go_on(operands),
        Typing::JavaScript => "javascript",
        Typing::Perl => "perl",
    };
    let is_on_bits = ["&", "|", "^", "~", "<<", ">>"].contains(&symbol);
    let needs_conversion =
        |value: &Value| value.is_none() || value.exact::<Str>().is_some() || is_on_bits && value.as_float().is_some();
    let is_convertible = operands.iter().all(|value| needs_conversion(value) || is_number(value));
    if symbol == "@" || !is_convertible || !operands.iter().any(needs_conversion) {
        return go_on(operands);
    }
    helper(language, &[symbol.into(), Tuple::from_vec(operands.to_vec()).into()])
        .then(move |converted| go_on(converted.downcast::<Tuple>().map_or(&[], |operands| operands.items())))
}

fn fitted(rules: Rules, result: Outcome) -> Outcome {
    result.then(move |value| match integer(&value).filter(|_| value.as_bool().is_none()) {
        Some(number) if rules.integers != Integers::Big => constant_value(&rules.integers.fit(number)),
        _ => value,
    })
}

fn altered_helper() -> Outcome {
    bail!(SystemError, "the _rules module gave the wrong number of operands")
}

pub fn unary(frame: &Obj<Frame>, op: u32, operands: &[Value]) -> Outcome {
    let (rules, op) = (frame.code().unit.rules, UnaryOp::ALL[op as usize]);
    let apply = move |operands: &[Value]| match operands {
        [operand] => fitted(rules, ops::unary(op, operand)),
        _ => altered_helper(),
    };
    converted(rules, op.symbol(), operands, Box::new(apply))
}

pub fn compare(frame: &Obj<Frame>, op: u32, operands: &[Value]) -> Outcome {
    let op = CompareOp::ALL[op as usize];
    let apply = move |operands: &[Value]| match operands {
        [left, right] => ops::compare(op, left, right),
        _ => altered_helper(),
    };
    converted(frame.code().unit.rules, op.symbol(), operands, Box::new(apply))
}

pub fn binary(frame: &Obj<Frame>, op: u32, operands: &[Value], inplace: bool) -> Outcome {
    let (rules, op) = (frame.code().unit.rules, BinaryOp::ALL[op as usize]);
    let apply = move |operands: &[Value]| {
        let [left, right] = operands else { return altered_helper() };
        let usual = || if inplace { ops::inplace(op, left, right) } else { ops::binary(op, left, right) };
        fitted(rules, unusual(rules, op, left, right).unwrap_or_else(usual))
    };
    converted(rules, op.symbol(), operands, Box::new(apply))
}

/// A division that is not Python's, or a power or shift whose exact result is too large to be worth finding.
fn unusual(rules: Rules, op: BinaryOp, left: &Value, right: &Value) -> Option<Outcome> {
    let float = |value: &Value| value.as_float().or_else(|| Some(integer(value)?.to_f64().value()));
    match (op, rules.integers) {
        (BinaryOp::TrueDivide, _) => {
            let (dividend, divisor) = (integer(left)?, integer(right).filter(|divisor| !divisor.is_zero())?);
            match rules.division {
                Division::True => None,
                Division::Floor => Some(ops::binary(BinaryOp::FloorDivide, left, right)),
                Division::Truncate => Some(ready(dividend / divisor)),
            }
        }
        (BinaryOp::Power, Integers::Wrap32) => {
            let base = constant_value(&rules.integers.fit(integer(left)?)).as_small_int()? as i32;
            Some(ready(base.wrapping_pow(integer(right)?.try_into().ok()?)))
        }
        (BinaryOp::Power, Integers::Float) => {
            let estimate = libm::pow(float(left).filter(|&base| base != 0.0)?, float(right)?);
            estimate.is_infinite().then(|| ready(Value::float(estimate)))
        }
        (BinaryOp::LeftShift, Integers::Wrap32 | Integers::Float) => {
            let is_long = integer(left).is_some() && integer(right)? > LONGEST_SHIFT.into();
            is_long.then(|| ops::binary(op, left, &LONGEST_SHIFT.into()))
        }
        _ => None,
    }
}
