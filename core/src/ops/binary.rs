//! Arithmetic operators: which special methods are tried, and in what order.

use super::{call_slot, quick, try_slot};
use crate::object::Native;
use crate::prelude::*;
use crate::why;

#[derive(Clone, Copy)]
struct Operator {
    forward: Slot,
    reflected: Slot,
    inplace: Option<Slot>,
    op: Option<BinaryOp>,
}

/// One special method to try. Those of sequences come after the numeric ones.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    Inplace,
    /// The right operand goes first if it is of a subclass that overrides the method.
    Overriding,
    Forward,
    Reflected,
    SequenceInplace,
    SequenceForward,
    SequenceReflected,
}

const ATTEMPTS: [Attempt; 7] = {
    use Attempt::*;
    [Inplace, Overriding, Forward, Reflected, SequenceInplace, SequenceForward, SequenceReflected]
};

impl Operator {
    #[inline]
    fn new(op: BinaryOp, inplace: bool) -> Operator {
        let slot = |first: Slot| first.after(op as usize);
        let inplace = inplace.then(|| slot(Slot::IAdd));
        Operator { forward: slot(Slot::Add), reflected: slot(Slot::RAdd), inplace, op: Some(op) }
    }

    fn is_of_sequence(self, method: &Value) -> bool {
        matches!(self.op, Some(BinaryOp::Add | BinaryOp::Multiply))
            && (method.downcast::<Native>().and_then(|native| native.owner))
                .is_some_and(|owner| owner.has(class_flags::CONCATENATES))
    }

    /// The method for this attempt, and whether its operands are swapped.
    #[inline]
    fn method(self, attempt: Attempt, left: &Class, right: &Class) -> Option<(Value, bool)> {
        let overrides = || right.is_subclass_of(left) && !right.shares_slot(left, self.reflected);
        let (method, swapped) = match attempt {
            Attempt::Inplace | Attempt::SequenceInplace => (left.slot(self.inplace?)?, false),
            Attempt::Forward | Attempt::SequenceForward => (left.slot(self.forward)?, false),
            Attempt::Overriding if left.is(right) || !right.instance_shape().derived || !overrides() => return None,
            Attempt::Reflected if left.is(right) || right.instance_shape().derived && overrides() => return None,
            _ => (right.slot(self.reflected)?, true),
        };
        let wants_sequence = attempt as u8 >= Attempt::SequenceInplace as u8;
        (self.is_of_sequence(&method) == wants_sequence).then_some((method, swapped))
    }

    /// Unless the right operand is of a subclass, a built-in on the left nearly always has the last word.
    #[inline(always)]
    fn try_builtin(self, left: &Value, right: &Value) -> PyResult<Option<Flow>> {
        let class = left.class();
        let def = match self.inplace.and_then(|slot| class.builtin_slot(slot)) {
            None => class.builtin_slot(self.forward),
            inplace => inplace,
        };
        let is_subclass = right.header().is_some_and(|it| it.is_derived() && !it.class().is(class));
        let Some(def) = def.filter(|def| def.takes_as_is(2) && !is_subclass) else { return Ok(None) };
        let _nesting = Nesting::enter("")?;
        let flow = (def.body)(Args::new(&lend([left, right])))?;
        Ok((!flow.peek().is_some_and(Value::is_not_implemented)).then_some(flow))
    }

    fn apply(self, left: &Value, right: &Value) -> Outcome {
        let is_asked = why::is_asked(left);
        if !is_asked && let Some(result) = self.op.and_then(|op| quick::binary(op, left, right)) {
            return ready(result);
        }
        if !is_asked && let Some(flow) = self.try_builtin(left, right)? {
            return Ok(flow);
        }
        self.try_all(left, right, 0)
    }

    /// Makes the attempts in turn, from the one with the index `first`.
    fn try_all(self, left: &Value, right: &Value, first: usize) -> Outcome {
        let is_asked = why::is_asked(left);
        for (index, &attempt) in ATTEMPTS.iter().enumerate().skip(first) {
            let method = self.method(attempt, left.class(), right.class());
            if is_asked {
                self.tell(attempt, method.as_ref().map(|method| method.1), left.class(), right.class());
            }
            let Some((method, swapped)) = method else { continue };
            let flow = call_slot(&method, &lend(if swapped { [right, left] } else { [left, right] }))?;
            match flow.peek() {
                Some(result) if result.is_not_implemented() => why::note_refusal(left),
                Some(_) => return Ok(flow),
                None => {
                    let (left, right) = (left.clone(), right.clone());
                    return Ok(flow).then(move |result| {
                        if !result.is_not_implemented() {
                            return ready(result);
                        }
                        why::note_refusal(&left);
                        self.try_all(&left, &right, index + 1)
                    });
                }
            }
        }
        Err(self.unsupported(left, right))
    }

    /// `swapped` is absent if the attempt calls nothing, which is worth telling only if a method is missing.
    #[cold]
    fn tell(self, attempt: Attempt, swapped: Option<bool>, left: &Class, right: &Class) {
        let (class, slot) = match (swapped, attempt) {
            (Some(false), Attempt::Inplace | Attempt::SequenceInplace) | (None, Attempt::Inplace) => {
                let Some(slot) = self.inplace else { return };
                (left, slot)
            }
            (Some(false), _) | (None, Attempt::Forward) => (left, self.forward),
            (Some(true), _) => (right, self.reflected),
            (None, Attempt::Reflected) if !left.is(right) => (right, self.reflected),
            _ => return,
        };
        if swapped.is_some() || !class.has_slot(slot) {
            why::note_method(class, slot);
        }
    }

    #[cold]
    fn unsupported(self, left: &Value, right: &Value) -> Raised {
        let (symbol, suffix) = match self.op {
            None => ("divmod()", ""),
            Some(op) if self.inplace.is_some() => (op.symbol(), "="),
            Some(BinaryOp::Power) => ("** or pow()", ""),
            Some(op) => (op.symbol(), ""),
        };
        let (left, right) = (left.class(), right.class());
        error!(TypeError, "unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'")
    }
}

/// `left op right`.
pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    Operator::new(op, false).apply(left, right)
}

/// [`binary`] or [`inplace`], for the VM, which has tried `quick` already.
#[inline(always)]
pub(crate) fn operate(op: BinaryOp, inplace: bool, left: &Value, right: &Value) -> Outcome {
    let operator = Operator::new(op, inplace);
    operator.try_builtin(left, right)?.map_or_else(|| operator.try_all(left, right, 0), Ok)
}

/// `left op= right`, but for the assignment.
pub fn inplace(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    Operator::new(op, true).apply(left, right)
}

/// The left operand's method, if it is the first to be tried and no other attempt comes before the right's.
#[inline(always)]
pub(crate) fn first_method(op: BinaryOp, inplace: bool, left: &Class, right: &Class) -> Option<Value> {
    let operator = Operator::new(op, inplace);
    let is_first =
        operator.inplace.is_none_or(|slot| !left.has_slot(slot)) && (left.is(right) || !right.is_heap_type());
    if is_first { left.slot(operator.forward) } else { None }
}

/// The rest of the operation, after [`first_method`] gave `NotImplemented`.
pub(crate) fn after_first_method(op: BinaryOp, inplace: bool, left: &Value, right: &Value) -> Outcome {
    Operator::new(op, inplace).try_all(left, right, Attempt::Reflected as usize)
}

pub fn div_mod(left: &Value, right: &Value) -> Outcome {
    Operator { forward: Slot::DivMod, reflected: Slot::RDivMod, inplace: None, op: None }.apply(left, right)
}

pub fn unary(op: UnaryOp, operand: &Value) -> Outcome {
    try_slot(Slot::Negative.after(op as usize), &lend([operand]))
        .unwrap_or_else(|| bail!(TypeError, "bad operand type for unary {}: '{}'", op.symbol(), operand.class()))
}
