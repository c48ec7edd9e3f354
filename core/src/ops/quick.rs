//! Operations on unboxed numbers and other common operands, which run no Python code and cannot fail.
//! Each gives `None` where the general operation is needed. The VM inlines them with a constant operator.

use super::ordering_satisfies;
use crate::prelude::*;
use crate::types::instance::Instance;
use crate::types::set::Set;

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

#[inline(always)]
pub fn abs(number: &Value) -> Option<Value> {
    match number.as_small_int() {
        Some(number) => Value::small_int(number.abs()),
        None => Some(computed(number.as_float()?.abs())),
    }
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

/// `left == right`, for strings, ints, bools and `None`, if that takes no loop.
#[inline(always)]
pub fn equal_at_a_glance(left: &Value, right: &Value) -> Option<bool> {
    let is_plain = |value: &Value| value.is_none() || value.as_small_int().is_some();
    match (left.exact::<Str>(), right.exact::<Str>()) {
        (Some(left), Some(right)) if left.is(right) => Some(true),
        (Some(left), Some(right)) => {
            (left.len() != right.len() || left.is_interned() && right.is_interned()).then_some(false)
        }
        (Some(_), None) => (!right.is_heap()).then_some(false),
        (None, Some(_)) => (!left.is_heap()).then_some(false),
        (None, None) => {
            let are_alike = is_plain(left) && is_plain(right) || left.as_bool().is_some() && right.as_bool().is_some();
            are_alike.then_some(left.is(right))
        }
    }
}

#[inline(always)]
pub fn atom_hash(value: &Value) -> Option<i64> {
    match value.as_small_int() {
        Some(number) => Some(super::hash_small_int(number)),
        None => Some(value.exact::<Str>()?.hash()),
    }
}

/// As [`atom_hash`], if it need not be computed.
#[inline(always)]
pub fn known_hash(value: &Value) -> Option<i64> {
    match value.as_small_int() {
        Some(number) => Some(super::hash_small_int(number)),
        None => value.exact::<Str>()?.known_hash(),
    }
}

/// The hash of a small int, a string, or a tuple of those.
#[inline(always)]
pub fn hash(value: &Value) -> Option<i64> {
    match value.exact::<Tuple>() {
        Some(tuple) => tuple.plain_hash(),
        None => atom_hash(value),
    }
}

/// `item in container`, for a dictionary or a set, if no keys need comparing.
#[inline(always)]
pub fn contains(container: &Value, item: &Value) -> Option<bool> {
    let hash = known_hash(item)?;
    match container.exact::<Dict>() {
        Some(dict) => Some(dict.glance(item, hash)?.is_some()),
        None => container.exact::<Set>()?.glance(item, hash),
    }
}

/// The items of a list or tuple. They must be read before anything else happens.
#[inline(always)]
pub(crate) fn items_of(sequence: &Value) -> Option<&[Value]> {
    match sequence.exact::<List>() {
        // SAFETY: no mutable borrow is held across an operation on other values.
        Some(list) => Some(unsafe { &*list.items.as_ptr() }),
        None => Some(sequence.exact::<Tuple>()?.items()),
    }
}

/// Numbers, strings, `None`, instances that are equal only to themselves, and tuples and lists of them.
#[inline]
pub fn compare(op: CompareOp, left: &Value, right: &Value) -> Option<bool> {
    compare_numbers(op, left, right).or_else(|| compare_objects(op, left, right, 0))
}

/// As [`compare`]. Tuples that begin with different numbers, as in a priority queue, take no call.
#[inline(always)]
pub fn is_less(left: &Value, right: &Value) -> Option<bool> {
    let first = |tuple: &Value| real(tuple.exact::<Tuple>()?.items().first()?);
    match (first(left), first(right)) {
        (Some(left), Some(right)) if left < right => Some(true),
        (Some(left), Some(right)) if left > right => Some(false),
        _ => compare(CompareOp::Less, left, right),
    }
}

/// `left == right` for the keys of a table, which are not identical but have the same hash.
#[inline(always)]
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
    equal_values(left, right)
}

#[inline(never)]
fn equal_values(left: &Value, right: &Value) -> Option<bool> {
    compare(CompareOp::Equal, left, right)
}

fn compare_objects(op: CompareOp, left: &Value, right: &Value, depth: u32) -> Option<bool> {
    let is_equality = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
    if let (Some(left), Some(right)) = (left.exact::<Str>(), right.exact::<Str>()) {
        let equal = || left.equals(right) == (op == CompareOp::Equal);
        return Some(if is_equality { equal() } else { ordering_satisfies(left.compare(right), op) });
    }
    if let (Some(left), Some(right)) = (left.exact::<BigInt>(), right.exact::<BigInt>()) {
        return Some(ordering_satisfies(left.0.cmp(&right.0), op));
    }
    let kind = left.kind();
    let deepest = if kind == Some(Kind::List) { 0 } else { 3 };
    if kind == right.kind()
        && depth <= deepest
        && let (Some(left), Some(right)) = (comparable_items(op, left), comparable_items(op, right))
    {
        if is_equality && kind == Some(Kind::List) && left.len() != right.len() {
            return Some(op == CompareOp::NotEqual);
        }
        for (left, right) in left.iter().zip(right) {
            if left.is(right) {
                continue;
            } else if left.both_small_ints(right).is_some() {
                return Some(ordering_satisfies(left.bits().cmp(&right.bits()), op));
            } else if !compare_items(CompareOp::Equal, left, right, depth)? {
                return if is_equality {
                    Some(op == CompareOp::NotEqual)
                } else {
                    compare_items(op, left, right, depth)
                };
            }
        }
        return Some(holds(op, left.len(), right.len()));
    }
    let by_identity = |value: &Value| {
        value.is_none()
            || matches!(value.kind(), Some(Kind::Instance | Kind::Type | Kind::Function))
                && value.class().shares_slot(Instance::class(), Slot::Equal)
                && value.class().shares_slot(Instance::class(), Slot::NotEqual)
    };
    let equal = match is_equality.then(|| equal_at_a_glance(left, right))? {
        Some(equal) => equal,
        None => (by_identity(left) && by_identity(right)).then(|| left.is(right))?,
    };
    Some(equal == (op == CompareOp::Equal))
}

/// As [`items_of`], and also for a named tuple or the like.
#[inline(always)]
fn comparable_items(op: CompareOp, sequence: &Value) -> Option<&[Value]> {
    items_of(sequence).or_else(|| {
        let inherits = |op: CompareOp| sequence.class().shares_slot(Tuple::class(), Slot::Less.after(op as usize));
        sequence.downcast::<Tuple>().filter(|_| inherits(op) && inherits(super::swapped(op))).map(Obj::items)
    })
}

#[inline(always)]
fn compare_items(op: CompareOp, left: &Value, right: &Value, depth: u32) -> Option<bool> {
    compare_numbers(op, left, right).or_else(|| compare_objects(op, left, right, depth + 1))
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
        None if header.class().has_slot(Slot::Bool) => None,
        None if header.class().has_slot(Slot::Len) => inherited_length(value).map(|length| length != 0),
        None => Some(true),
    }
}

#[inline(always)]
pub fn is_always_true(class: &Class) -> bool {
    !class.has_slot(Slot::Bool) && !class.has_slot(Slot::Len)
}

#[inline(always)]
pub fn length(value: &Value) -> Option<usize> {
    if let Some(list) = value.exact::<List>() {
        Some(list.len())
    } else if let Some(text) = value.exact::<Str>() {
        Some(text.len())
    } else if let Some(tuple) = value.exact::<Tuple>() {
        Some(tuple.len())
    } else if let Some(dict) = value.exact::<Dict>() {
        Some(dict.len())
    } else {
        Some(value.exact::<Set>()?.len())
    }
}

/// For a frozenset, or an instance of a subclass that leaves `__len__` alone.
pub fn inherited_length(value: &Value) -> Option<usize> {
    let (base, length) = match value.kind()? {
        Kind::List => (List::class(), value.downcast::<List>()?.len()),
        Kind::Tuple => (Tuple::class(), value.downcast::<Tuple>()?.len()),
        Kind::Dict => (Dict::class(), value.downcast::<Dict>()?.len()),
        Kind::Set if !value.class().is_heap_type() => (value.class(), value.downcast::<Set>()?.len()),
        _ => return None,
    };
    value.class().shares_slot(base, Slot::Len).then_some(length)
}

/// The position that an index stands for, counting from the end if it is negative.
#[inline(always)]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index };
    ((position as u64) < length as u64).then_some(position as usize)
}
