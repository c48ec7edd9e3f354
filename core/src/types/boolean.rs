//! `bool`.

use super::int;
use super::operators::operator_methods;
use crate::prelude::*;

class! {
    pub fn bool_class for BigInt {
        name: "bool",
        doc: "True or False. bool(x) tells whether x counts as true.",
        base: Some(BigInt::class),
        methods: &[METHODS, OPERATORS],
    }
}

operator_methods!(OPERATORS for Operators by logical: And __and__ __rand__ Or __or__ __ror__ Xor __xor__ __rxor__);

fn logical(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let (Some(left), Some(right)) = (left.as_bool(), right.as_bool()) else { return int::binary(op, left, right) };
    ready(match op {
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        _ => left ^ right,
    })
}

struct Bool;

#[methods]
impl Bool {
    fn __new__(_class: &Class, object: Option<&Value>) -> Outcome {
        object.map_or_else(|| ready(false), ops::truth)
    }

    fn __repr__(this: bool) -> Value {
        if this { name!("True") } else { name!("False") }.into()
    }

    fn __invert__(this: bool) -> PyResult<i32> {
        let message = "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. This returns \
            the bitwise inversion of the underlying int object and is usually not what you expect from negating a \
            bool. Use the 'not' operator for boolean negation or ~int(x) if you really want the bitwise inversion \
            of the underlying int.";
        crate::warnings::warn(exc::DeprecationWarning(), message, 1)?;
        Ok(!i32::from(this))
    }
}
