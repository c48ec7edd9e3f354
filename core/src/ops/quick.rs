//! Operations on unboxed numbers and other common operands, which run no Python code and cannot fail.
//! Each gives `None` where the general operation is needed. The VM inlines them with a constant operator.

use super::ordering_satisfies;
use crate::prelude::*;

/// A float, or a small int as one: 50 bits convert exactly.
#[inline(always)]
pub fn real(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| value.as_small_int().map(|number| number as f64))
}

/// Python's `//` and `%` for a divisor that is not zero, and operands that cannot overflow.
#[inline(always)]
pub fn floor_div_mod(left: i64, right: i64) -> (i64, i64) {
    // 32-bit division is several times faster on many processors.
    if (left | right) as u64 >> 32 == 0 {
        return ((left as u32 / right as u32).into(), (left as u32 % right as u32).into());
    }
    let quotient = left.wrapping_div(right);
    let remainder = left.wrapping_sub(quotient.wrapping_mul(right));
    if remainder != 0 && (remainder ^ right) < 0 { (quotient - 1, remainder + right) } else { (quotient, remainder) }
}

#[inline(always)]
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Option<Value> {
    if let Some((left, right)) = left.both_small_ints(right) {
        return Value::small_int(match op {
            BinaryOp::Add => left + right,
            BinaryOp::Subtract => left - right,
            BinaryOp::Multiply => small_product(left, right)?,
            BinaryOp::FloorDivide if right != 0 => floor_div_mod(left, right).0,
            BinaryOp::Remainder if right != 0 => floor_div_mod(left, right).1,
            BinaryOp::TrueDivide if right != 0 => return Some(computed(left as f64 / right as f64)),
            BinaryOp::Power if right == 2 => small_product(left, left)?,
            BinaryOp::LeftShift if (0..50).contains(&right) && left << right >> right == left => left << right,
            BinaryOp::RightShift if right >= 0 => left >> right.min(63),
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            BinaryOp::Xor => left ^ right,
            _ => return None,
        });
    }
    use BinaryOp::{Add, Multiply, Power, Subtract, TrueDivide};
    if !matches!(op, Add | Subtract | Multiply | TrueDivide | Power) {
        return None;
    }
    let (left, right) = (real(left)?, real(right)?);
    Some(computed(match op {
        Add => left + right,
        Subtract => left - right,
        Multiply => left * right,
        TrueDivide if right != 0.0 => left / right,
        Power if right == 2.0 && left.abs() < 1e150 => left * left,
        _ => return None,
    }))
}

/// The product of two small ints, if it fits 63 bits. Wasm has no overflow flag, so floats estimate it.
#[inline(always)]
pub fn small_product(left: i64, right: i64) -> Option<i64> {
    let narrow = ((left + (1 << 31)) | (right + (1 << 31))) as u64 >> 32 == 0;
    (narrow || (left as f64 * right as f64).abs() < 9e18).then(|| left.wrapping_mul(right))
}

#[inline(always)]
fn computed(number: f64) -> Value {
    // SAFETY: only arithmetic on unboxed numbers comes here.
    unsafe { Value::computed_float(number) }
}

#[inline(always)]
fn holds<T: PartialOrd>(op: CompareOp, left: T, right: T) -> bool {
    match op {
        CompareOp::Less => left < right,
        CompareOp::LessEqual => left <= right,
        CompareOp::Equal => left == right,
        CompareOp::NotEqual => left != right,
        CompareOp::Greater => left > right,
        CompareOp::GreaterEqual => left >= right,
    }
}

#[inline(always)]
pub fn compare_numbers(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    if left.both_small_ints(right).is_some() {
        return Some(holds(op, left.bits(), right.bits()));
    }
    Some(holds(op, real(left)?, real(right)?))
}

/// Numbers, strings, `None` and tuples of them.
#[inline]
pub fn compare(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    compare_numbers(op, left, right).or_else(|| compare_objects(op, left, right, 0))
}

/// `left == right` for the keys of a table, which are not identical but have the same hash.
#[inline(never)]
pub fn equal_keys(left: &Value, right: &Value) -> Option<bool> {
    if let (Some(left), Some(right)) = (left.exact::<Str>(), right.exact::<Str>()) {
        return Some(left.equals(right));
    }
    if let (Some(left), Some(right)) = (left.exact::<Tuple>(), right.exact::<Tuple>())
        && left.len() == right.len()
        && left.items().iter().zip(right.items()).all(|(left, right)| left.is(right))
    {
        return Some(true);
    }
    compare(CompareOp::Equal, left, right)
}

fn compare_objects(op: CompareOp, left: &Value, right: &Value, depth: u32) -> Option<bool> {
    let is_equality = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
    if let (Some(left), Some(right)) = (left.exact::<Str>(), right.exact::<Str>()) {
        let equal = || left.equals(right) == (op == CompareOp::Equal);
        return Some(if is_equality { equal() } else { ordering_satisfies(left.compare(right), op) });
    }
    if let (Some(left), Some(right), 0..4) = (left.exact::<Tuple>(), right.exact::<Tuple>(), depth) {
        let items =
            |op, left, right| compare_numbers(op, left, right).or_else(|| compare_objects(op, left, right, depth + 1));
        for (left, right) in left.items().iter().zip(right.items()) {
            if !left.is(right) && !items(CompareOp::Equal, left, right)? {
                return if is_equality { Some(op == CompareOp::NotEqual) } else { items(op, left, right) };
            }
        }
        return Some(holds(op, left.len(), right.len()));
    }
    let is_atom = |value: &Value| value.is_none() || value.as_small_int().is_some() || value.exact::<Str>().is_some();
    (is_equality && is_atom(left) && is_atom(right)).then(|| left.is(right) == (op == CompareOp::Equal))
}

#[inline(always)]
pub fn unboxed_truth(value: &Value) -> Option<bool> {
    if let Some(truth) = value.as_bool() {
        Some(truth)
    } else if let Some(number) = value.as_small_int() {
        Some(number != 0)
    } else if value.is_none() {
        Some(false)
    } else {
        value.as_float().map(|number| number != 0.0)
    }
}

#[inline]
pub fn truth(value: &Value) -> Option<bool> {
    let Some(header) = value.header() else { return unboxed_truth(value) };
    match length(value) {
        Some(length) => Some(length != 0),
        None => (!header.class().has_slot(Slot::Bool) && !header.class().has_slot(Slot::Len)).then_some(true),
    }
}

#[inline(always)]
pub fn length(value: &Value) -> Option<usize> {
    if let Some(list) = value.exact::<List>() {
        Some(list.len())
    } else if let Some(text) = value.exact::<Str>() {
        Some(text.len())
    } else if let Some(tuple) = value.exact::<Tuple>() {
        Some(tuple.len())
    } else {
        Some(value.exact::<Dict>()?.len())
    }
}

/// The position that an index stands for, counting from the end if it is negative.
#[inline(always)]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index };
    ((position as u64) < length as u64).then_some(position as usize)
}
