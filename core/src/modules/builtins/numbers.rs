//! The built-in functions on numbers.

use crate::format::number::write_int;
use crate::format::spec::Spec;
use crate::prelude::*;
use crate::types::float;

fn in_base(number: &Value, kind: char) -> PyResult<StrBuilder> {
    let mut out = StrBuilder::new();
    write_int(&mut out, &ops::index(number)?, &Spec { kind: Some(kind), alternate: true, ..Spec::NUMBER })?;
    Ok(out)
}

fn power_with_modulus(base: &Value, exponent: &Value, modulus: &Value) -> PyResult {
    let (left, right) = (base.class(), exponent.class());
    let mut attempts = [(Slot::Power, [base, exponent, modulus]), (Slot::RPower, [exponent, base, modulus])];
    if right.is_subclass_of(left) && !right.shares_slot(left, Slot::RPower) {
        attempts.reverse();
    }
    for (slot, operands) in attempts.into_iter().take(if left.is(right) { 1 } else { 2 }) {
        match ops::try_slot(slot, &lend(operands)).map(Outcome::wait).transpose()? {
            Some(result) if !result.is_not_implemented() => return Ok(result),
            _ => {}
        }
    }
    if float::as_f64(modulus).is_some() {
        bail!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    }
    bail!(TypeError, "unsupported operand type(s) for ** or pow(): '{left}', '{right}', '{}'", modulus.class())
}

struct Numbers;

#[functions]
impl Numbers {
    /// Returns the absolute value of a number.
    fn abs(x: &Value) -> Outcome {
        if let Some(magnitude) = ops::quick::abs(x) {
            return ready(magnitude);
        }
        ops::try_slot(Slot::Abs, &lend([x]))
            .unwrap_or_else(|| bail!(TypeError, "bad operand type for abs(): '{}'", x.class()))
    }

    /// Returns an integer in binary, as in '0b101'.
    fn bin(number: &Value) -> PyResult<StrBuilder> {
        in_base(number, 'b')
    }

    /// Returns an integer in octal, as in '0o17'.
    fn oct(number: &Value) -> PyResult<StrBuilder> {
        in_base(number, 'o')
    }

    /// Returns an integer in hexadecimal, as in '0xff'.
    fn hex(number: &Value) -> PyResult<StrBuilder> {
        in_base(number, 'x')
    }

    /// Returns the pair (x // y, x % y).
    fn divmod(x: &Value, y: &Value) -> Outcome {
        match x.both_small_ints(y).filter(|&(_, y)| y != 0).map(|(x, y)| ops::quick::floor_div_mod(x, y)) {
            Some((quotient, remainder)) => ready(Tuple::pair(quotient, remainder)),
            None => ops::div_mod(x, y),
        }
    }

    /// Returns base ** exp, or with three arguments, base ** exp % mod.
    #[signature("base, exp, mod=None")]
    fn pow(base: &Value, exp: &Value, modulus: Option<&Value>) -> Outcome {
        match modulus {
            Some(modulus) => ready(power_with_modulus(base, exp, modulus)?),
            None => ops::binary(BinaryOp::Power, base, exp),
        }
    }

    /// Rounds to a number of decimal places, or to an int, with ties to even.
    #[signature("number, ndigits=None")]
    fn round(number: &Value, ndigits: Option<&Value>) -> Outcome {
        if let Some(number) = number.as_float() {
            return ready(float::round(number, ndigits)?);
        }
        let arguments = lend([number, ndigits.unwrap_or(number)]);
        ops::try_special(name!("__round__"), &arguments[..1 + usize::from(ndigits.is_some())])
            .unwrap_or_else(|| bail!(TypeError, "type {} doesn't define __round__ method", number.class()))
    }
}
