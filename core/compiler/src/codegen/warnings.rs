//! Warnings about code that is valid but almost surely a slip.

use ruff_python_ast::{self as ast, CmpOp, Expr, Number};
use ruff_text_size::Ranged;

use super::Generator;
use super::constants::is_constant;

/// The type of an expression's value, if its form shows it.
fn evident_type(expression: &Expr) -> Option<&'static str> {
    Some(match expression {
        Expr::Tuple(_) => "tuple",
        Expr::List(_) | Expr::ListComp(_) => "list",
        Expr::Dict(_) | Expr::DictComp(_) => "dict",
        Expr::Set(_) | Expr::SetComp(_) => "set",
        Expr::Generator(_) => "generator",
        Expr::Lambda(_) => "function",
        Expr::TString(_) => "string.templatelib.Template",
        Expr::FString(_) | Expr::StringLiteral(_) => "str",
        Expr::BytesLiteral(_) => "bytes",
        Expr::BooleanLiteral(_) => "bool",
        Expr::NoneLiteral(_) => "NoneType",
        Expr::EllipsisLiteral(_) => "ellipsis",
        Expr::NumberLiteral(number) => match number.value {
            Number::Int(_) => "int",
            Number::Float(_) => "float",
            Number::Complex { .. } => "complex",
        },
        _ => return None,
    })
}

impl Generator<'_> {
    fn missed_comma(&mut self, expression: &Expr, fault: &str) {
        self.warn(expression.range(), format!("{fault}; perhaps you missed a comma?"));
    }

    pub(super) fn check_callable(&mut self, callee: &Expr) {
        if let Some(class) = evident_type(callee).filter(|&class| class != "function") {
            self.missed_comma(callee, &format!("'{class}' object is not callable"));
        }
    }

    pub(super) fn check_subscript(&mut self, subscript: &ast::ExprSubscript) {
        let container = &*subscript.value;
        match (evident_type(container), evident_type(&subscript.slice)) {
            (None | Some("dict"), _) => {}
            (Some(class @ ("str" | "bytes" | "tuple" | "list")), key) => {
                if let Some(key) = key.filter(|key| !matches!(*key, "int" | "bool")) {
                    self.missed_comma(container, &format!("{class} indices must be integers or slices, not {key}"));
                }
            }
            (Some(class), _) => self.missed_comma(container, &format!("'{class}' object is not subscriptable")),
        }
    }

    pub(super) fn check_comparison(&mut self, chain: &ast::ExprCompare) {
        for (operator, pair) in chain.ops.iter().zip(chain.operands.windows(2)) {
            let meant = match operator {
                CmpOp::Is => "==",
                CmpOp::IsNot => "!=",
                _ => continue,
            };
            let mut literals = pair.iter().filter(|operand| is_constant(operand)).filter_map(evident_type);
            if let Some(class) = literals.find(|class| !matches!(*class, "bool" | "NoneType" | "ellipsis")) {
                let message = format!("\"{}\" with '{class}' literal. Did you mean \"{meant}\"?", operator.as_str());
                return self.warn(chain.range, message);
            }
        }
    }
}
