//! Expressions: each leaves its value on the stack.

use ruff_python_ast::{self as ast, Expr, Operator};
use ruff_text_size::Ranged;

use super::Generator;
use super::displays::Collection;
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::opcode::{BinaryOp, UnaryOp};
use crate::syntax::left_spine;
use crate::with_stack;

pub(crate) fn binary_operator(operator: Operator) -> usize {
    (match operator {
        Operator::Add => BinaryOp::Add,
        Operator::Sub => BinaryOp::Subtract,
        Operator::Mult => BinaryOp::Multiply,
        Operator::MatMult => BinaryOp::MatrixMultiply,
        Operator::Div => BinaryOp::TrueDivide,
        Operator::Mod => BinaryOp::Remainder,
        Operator::Pow => BinaryOp::Power,
        Operator::LShift => BinaryOp::LeftShift,
        Operator::RShift => BinaryOp::RightShift,
        Operator::BitOr => BinaryOp::Or,
        Operator::BitXor => BinaryOp::Xor,
        Operator::BitAnd => BinaryOp::And,
        Operator::FloorDiv => BinaryOp::FloorDivide,
    }) as usize
}

/// In a chain of attributes over several lines, each step is located on the line of its own name.
pub(super) fn from_attribute_line(whole: Location, attribute: Location, name: &str) -> Location {
    if whole.line == attribute.end_line {
        return whole;
    }
    Location { line: attribute.end_line, column: attribute.end_column.saturating_sub(name.len() as u32), ..whole }
}

/// Sums and products of number literals, or string literals that are added up.
fn is_safe_arithmetic(expression: &Expr) -> bool {
    let (mut waiting, mut numbers, mut strings) = (vec![expression], true, true);
    while let Some(part) = waiting.pop().filter(|_| numbers || strings) {
        if let Expr::BinOp(it) = part {
            numbers &= matches!(it.op, Operator::Add | Operator::Sub | Operator::Mult);
            strings &= it.op == Operator::Add;
            waiting.extend([&*it.left, &*it.right]);
        } else {
            numbers &= part.is_number_literal_expr();
            strings &= part.is_string_literal_expr();
        }
    }
    numbers || strings
}

impl<'a> Generator<'a> {
    pub(super) fn expression(&mut self, expression: &'a Expr) {
        let at = self.at(expression.range());
        if let Some(constant) = self.constant(expression) {
            return self.load_const(constant, at);
        }
        let start = self.unit.code.instructions.len();
        match expression {
            Expr::Name(name) => self.load_name(&name.id, at),
            _ => with_stack(|| self.compound_expression(expression, at)),
        }
        // CPython works these out as it compiles, so it visits only their first line.
        if at.line != at.end_line && is_safe_arithmetic(expression) {
            self.unit.code.instructions[start..].iter_mut().for_each(|it| it.location = at);
        }
        self.evaluated(at);
    }

    pub(super) fn expression_or_none(&mut self, expression: Option<&'a Expr>, at: Location) {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.load_const(Constant::None, at),
        }
    }

    fn compound_expression(&mut self, expression: &'a Expr, at: Location) {
        match expression {
            Expr::BinOp(operation) => self.binary(operation, at),
            Expr::UnaryOp(unary) => {
                self.expression(&unary.operand);
                match unary.op {
                    ast::UnaryOp::Not => {
                        self.before_test(at);
                        self.op(Not, at);
                    }
                    ast::UnaryOp::USub => self.operator(Unary, UnaryOp::Negative as usize, at),
                    ast::UnaryOp::UAdd => self.operator(Unary, UnaryOp::Positive as usize, at),
                    ast::UnaryOp::Invert => self.operator(Unary, UnaryOp::Invert as usize, at),
                }
            }
            Expr::BoolOp(operation) if self.is_eager() => self.eager_value(operation, at),
            Expr::BoolOp(operation) => self.boolean_value(operation),
            Expr::Compare(comparison) => self.comparison_value(comparison, at),
            Expr::If(choice) => self.conditional_value(choice),
            Expr::Named(named) => {
                self.expression(&named.value);
                self.emit(Copy, 1, at);
                self.assign(&named.target);
            }
            Expr::Call(call) => self.call(call, at),
            Expr::Attribute(attribute) => self.attribute(attribute, false),
            Expr::Subscript(subscript) => self.subscript(subscript, at),
            Expr::Slice(slice) => {
                self.slice_bounds(slice, at);
                slice.step.iter().for_each(|step| self.expression(step));
                self.emit(BuildSlice, 2 + usize::from(slice.step.is_some()), at);
            }
            Expr::Tuple(tuple) => self.collection(Collection::Tuple, &tuple.elts, at),
            Expr::List(list) => self.collection(Collection::List, &list.elts, at),
            Expr::Set(set) => self.collection(Collection::Set, &set.elts, at),
            Expr::Dict(dict) => self.dictionary(&dict.items, at),
            Expr::ListComp(_) | Expr::SetComp(_) | Expr::DictComp(_) => self.comprehension(expression, at),
            Expr::Generator(generator) => self.generator_expression(generator, at),
            Expr::Lambda(lambda) => self.lambda(lambda, at),
            Expr::FString(string) => self.formatted_string(string, at),
            Expr::TString(string) => self.template_string(string, at),
            Expr::Await(wait) => {
                self.expression(&wait.value);
                self.await_top(0, at);
            }
            Expr::Yield(give) => {
                if !self.frame().kind.is_function_like() {
                    self.fail(give.range, "'yield' outside function");
                }
                self.expression_or_none(give.value.as_deref(), at);
                self.yield_top(at);
            }
            Expr::YieldFrom(give) => {
                if !self.frame().kind.is_function_like() {
                    self.fail(give.range, "'yield from' outside function");
                } else if self.frame().is_coroutine {
                    self.fail(give.range, "'yield from' inside async function");
                }
                self.expression(&give.value);
                self.op(GetYieldFromIter, at);
                self.op(YieldFrom, at);
            }
            Expr::Starred(_) => self.fail(expression.range(), "can't use starred expression here"),
            _ => self.fail(expression.range(), "invalid syntax"),
        }
    }

    fn binary(&mut self, outermost: &'a ast::ExprBinOp, at: Location) {
        if let Expr::BinOp(left) = &*outermost.left {
            let spine = left_spine(left);
            self.expression(&spine[spine.len() - 1].left);
            for operation in spine.into_iter().rev() {
                let at = self.at(operation.range);
                self.expression(&operation.right);
                self.operator(Binary, binary_operator(operation.op), at);
                self.evaluated(at);
            }
        } else {
            self.expression(&outermost.left);
        }
        self.expression(&outermost.right);
        self.operator(Binary, binary_operator(outermost.op), at);
    }

    pub(super) fn attribute_location(&self, attribute: &ast::ExprAttribute) -> Location {
        let at = self.at(attribute.range);
        from_attribute_line(at, at, &attribute.attr)
    }

    fn subscript(&mut self, subscript: &'a ast::ExprSubscript, at: Location) {
        self.check_subscript(subscript);
        self.expression(&subscript.value);
        match &*subscript.slice {
            Expr::Slice(slice) if slice.step.is_none() => {
                self.slice_bounds(slice, self.at(slice.range));
                self.op(LoadSlice, at);
            }
            key => {
                self.expression(key);
                self.op(LoadItem, at);
            }
        }
    }

    fn slice_bounds(&mut self, slice: &'a ast::ExprSlice, at: Location) {
        self.expression_or_none(slice.lower.as_deref(), at);
        self.expression_or_none(slice.upper.as_deref(), at);
    }

    /// `origin` is the argument of `GetAwaitable`.
    pub(super) fn await_top(&mut self, origin: usize, at: Location) {
        self.emit(GetAwaitable, origin, at);
        self.op(YieldFrom, at);
    }

    pub(super) fn yield_top(&mut self, at: Location) {
        if self.frame().is_coroutine {
            self.op(WrapAsyncYield, at);
        }
        self.op(Yield, at);
    }
}
