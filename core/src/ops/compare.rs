//! Rich comparisons.

use std::cmp::Ordering;

use super::{call_slot, quick, truth};
use crate::prelude::*;
use crate::why;

/// The operator that means the same with the operands exchanged.
pub fn swapped(op: CompareOp) -> CompareOp {
    match op {
        CompareOp::Less => CompareOp::Greater,
        CompareOp::LessEqual => CompareOp::GreaterEqual,
        CompareOp::Greater => CompareOp::Less,
        CompareOp::GreaterEqual => CompareOp::LessEqual,
        symmetric => symmetric,
    }
}

#[inline]
pub fn ordering_satisfies(ordering: Ordering, op: CompareOp) -> bool {
    match op {
        CompareOp::Less => ordering.is_lt(),
        CompareOp::LessEqual => ordering.is_le(),
        CompareOp::Equal => ordering.is_eq(),
        CompareOp::NotEqual => ordering.is_ne(),
        CompareOp::Greater => ordering.is_gt(),
        CompareOp::GreaterEqual => ordering.is_ge(),
    }
}

/// `left op right`. The result can be any object.
pub fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    if let Some(result) = quick::compare(op, left, right).filter(|_| !why::is_asked(left)) {
        return ready(result);
    }
    let _nesting = Nesting::enter(" in comparison")?;
    let right_first = !right.class().is(left.class()) && right.is_instance_of(left.class());
    attempt(op, left, right, if right_first { &[true, false] } else { &[false, true] })
}

/// The left operand's method, if it is the first to be tried.
#[inline(always)]
pub(crate) fn first_comparison(op: CompareOp, left: &Class, right: &Class) -> Option<Value> {
    if right.is(left) || !right.is_subclass_of(left) { left.slot(Slot::Less.after(op as usize)) } else { None }
}

/// The rest of the comparison, after [`first_comparison`] gave `NotImplemented`.
pub(crate) fn after_first_comparison(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    attempt(op, left, right, &[true])
}

/// `sides` says, for each attempt that is left, whether the right operand is asked.
fn attempt(op: CompareOp, left: &Value, right: &Value, sides: &'static [bool]) -> Outcome {
    let Some((&reflected, sides)) = sides.split_first() else {
        return match op {
            CompareOp::Equal | CompareOp::NotEqual => ready(left.is(right) == (op == CompareOp::Equal)),
            _ => {
                let (symbol, left, right) = (op.symbol(), left.class(), right.class());
                bail!(TypeError, "'{symbol}' not supported between instances of '{left}' and '{right}'")
            }
        };
    };
    let (asked, operands) = if reflected { (swapped(op), [right, left]) } else { (op, [left, right]) };
    let slot = Slot::Less.after(asked as usize);
    if why::is_asked(left) {
        why::note_method(operands[0].class(), slot);
    }
    let Some(method) = operands[0].class().slot(slot) else {
        return attempt(op, left, right, sides);
    };
    let flow = match method.kind() {
        Some(Kind::Function | Kind::Native) => call_slot(&method, &lend(operands)),
        _ => call_through_descriptor(&method, operands),
    }?;
    if flow.peek().is_some_and(|result| !result.is_not_implemented()) {
        return Ok(flow);
    }
    let (left, right) = (left.clone(), right.clone());
    Ok(flow).then(move |result| {
        if !result.is_not_implemented() {
            return ready(result);
        }
        why::note_refusal(&left);
        attempt(op, &left, &right, sides)
    })
}

/// A descriptor that raises `AttributeError` counts as a missing method.
#[cold]
fn call_through_descriptor(method: &Value, [asked, other]: [&Value; 2]) -> Outcome {
    let other = other.clone();
    crate::object::descriptor::get(method, Some(asked), asked.class()).after(move |bound| match bound {
        Ok(bound) => call(&bound, &[other]),
        Err(raised) => raised.catch(exc::AttributeError()).and_then(|_| ready(Value::NOT_IMPLEMENTED)),
    })
}

/// `bool(left op right)`, as containers and sorting use it: for `==` and `!=`, identity decides first.
#[inline]
pub fn compare_truth(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    if left.is(right) && matches!(op, CompareOp::Equal | CompareOp::NotEqual) {
        return ready(op == CompareOp::Equal);
    }
    match quick::compare_numbers(op, left, right) {
        Some(result) => ready(result),
        None => compare_objects_truth(op, left, right),
    }
}

fn compare_objects_truth(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    compare(op, left, right).then(|result| truth(&result))
}

/// [`compare_truth`], finished at once.
#[inline]
pub fn is_ordered(op: CompareOp, left: &Value, right: &Value) -> PyResult<bool> {
    Ok(compare_truth(op, left, right).wait()?.into_bits() == Value::TRUE.into_bits())
}

/// `left is right or left == right`, finished at once.
#[inline]
pub fn equal(left: &Value, right: &Value) -> PyResult<bool> {
    is_ordered(CompareOp::Equal, left, right)
}
