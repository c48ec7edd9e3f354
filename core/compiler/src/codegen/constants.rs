//! Expressions whose value is known, and the pool that keeps each constant once.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use ruff_python_ast::{Expr, UnaryOp};

use super::Generator;
use crate::code::Constant;
use crate::syntax::literals;

/// Equal only to a constant that a program could not tell from it: `0.0` is not `-0.0`, and `1` is not `True`.
pub(super) struct Pooled(pub Constant);

fn identical(left: &Constant, right: &Constant) -> bool {
    match (left, right) {
        (Constant::Float(a), Constant::Float(b)) => a.to_bits() == b.to_bits(),
        (Constant::Complex(a, i), Constant::Complex(b, j)) => (a.to_bits(), i.to_bits()) == (b.to_bits(), j.to_bits()),
        (Constant::Tuple(a), Constant::Tuple(b)) | (Constant::FrozenSet(a), Constant::FrozenSet(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| identical(a, b))
        }
        (Constant::Code(a), Constant::Code(b)) => Rc::ptr_eq(a, b),
        _ => left == right,
    }
}

fn feed<H: Hasher>(constant: &Constant, state: &mut H) {
    std::mem::discriminant(constant).hash(state);
    match constant {
        Constant::None | Constant::Ellipsis => {}
        Constant::Bool(value) => value.hash(state),
        Constant::Int(value) => value.hash(state),
        Constant::Float(value) | Constant::Complex(_, value) => value.to_bits().hash(state),
        Constant::Str(text) => text.hash(state),
        Constant::CodePoints(points) => points.hash(state),
        Constant::Bytes(bytes) => bytes.hash(state),
        Constant::Tuple(items) | Constant::FrozenSet(items) => items.iter().for_each(|item| feed(item, state)),
        Constant::Code(code) => Rc::as_ptr(code).hash(state),
    }
}

impl PartialEq for Pooled {
    fn eq(&self, other: &Self) -> bool {
        identical(&self.0, &other.0)
    }
}

impl Eq for Pooled {}

impl Hash for Pooled {
    fn hash<H: Hasher>(&self, state: &mut H) {
        feed(&self.0, state);
    }
}

pub(super) fn is_constant(expression: &Expr) -> bool {
    match expression {
        Expr::Tuple(tuple) => tuple.elts.iter().all(is_constant),
        Expr::UnaryOp(unary) => unary.op == UnaryOp::USub && unary.operand.is_number_literal_expr(),
        Expr::Name(name) => name.id == "__debug__",
        _ => expression.is_literal_expr(),
    }
}

pub(super) fn truth(constant: &Constant) -> bool {
    match constant {
        Constant::None => false,
        Constant::Bool(value) => *value,
        Constant::Int(value) => !value.is_zero(),
        Constant::Float(value) => *value != 0.0,
        Constant::Complex(real, imaginary) => *real != 0.0 || *imaginary != 0.0,
        Constant::Str(text) => !text.is_empty(),
        Constant::Bytes(bytes) => !bytes.is_empty(),
        Constant::Tuple(items) | Constant::FrozenSet(items) => !items.is_empty(),
        Constant::Ellipsis | Constant::CodePoints(_) | Constant::Code(_) => true,
    }
}

pub(super) fn names_tuple<'n>(names: impl Iterator<Item = &'n str>) -> Constant {
    Constant::Tuple(names.map(|name| Constant::Str(name.into())).collect())
}

impl Generator<'_> {
    pub(super) fn constant(&self, expression: &Expr) -> Option<Constant> {
        is_constant(expression).then(|| self.fold(expression))
    }

    pub(super) fn constants(&self, items: &[Expr]) -> Option<Vec<Constant>> {
        items.iter().all(is_constant).then(|| items.iter().map(|item| self.fold(item)).collect())
    }

    fn fold(&self, expression: &Expr) -> Constant {
        self.fit(match expression {
            Expr::Tuple(tuple) => Constant::Tuple(tuple.elts.iter().map(|item| self.fold(item)).collect()),
            Expr::UnaryOp(negation) => match self.fold(&negation.operand) {
                Constant::Int(value) => Constant::Int(-value),
                Constant::Float(value) => Constant::Float(-value),
                Constant::Complex(real, imaginary) => Constant::Complex(-real, -imaginary),
                other => other,
            },
            Expr::Name(_) => Constant::Bool(self.options.optimize == 0),
            _ => literals::value(self.source, expression).unwrap_or(Constant::None),
        })
    }
}
