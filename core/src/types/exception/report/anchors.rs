//! Reads a failed expression again, to find the part that deserves `^` among the `~`.

use std::ops::Range;

use ruff_python_ast::{Expr, ModModule, Stmt};
use ruff_python_parser::{Parsed, parse_unchecked_source};
use ruff_text_size::Ranged;
use vivarium_compiler::error::ErrorKind;

/// `None` if the text is nested too deeply for the parser, which only the compiler checks.
pub fn parse(text: &str) -> Option<Parsed<ModModule>> {
    let compiled = vivarium_compiler::compile(text, "", Default::default());
    (!compiled.is_err_and(|error| error.kind == ErrorKind::TooDeep))
        .then(|| parse_unchecked_source(text, Default::default()))
}

fn only_statement(text: &str) -> Option<Stmt> {
    parse(text).filter(Parsed::has_valid_syntax)?.into_syntax().body.into_iter().next()
}

/// The bytes of an operator, or of the brackets of a call or subscript.
pub fn find(expression: &str) -> Option<Range<usize>> {
    // Brackets let the expression span lines.
    let text = format!("({expression}\n)");
    let Stmt::Expr(statement) = only_statement(&text)? else { return None };
    let (operand, operator_length) = match &*statement.value {
        Expr::BinOp(operation) => (&operation.left, Some(operation.op.as_str().len())),
        Expr::Subscript(subscript) => (&subscript.value, None),
        Expr::Call(call) => (&call.func, None),
        _ => return None,
    };
    let mut rest = text.get(operand.end().to_usize()..)?;
    loop {
        rest = rest.trim_start_matches(|character: char| character.is_whitespace() || matches!(character, ')' | '\\'));
        if !rest.starts_with('#') {
            break;
        }
        rest = rest.split_once('\n')?.1;
    }
    let start = text.len() - rest.len();
    let end = match operator_length {
        // CPython also marks a bracket that touches a one-character operator.
        Some(1) if rest.get(1..2) == Some("(") && !starts_operand(&statement.value, start + 1) => start + 2,
        Some(length) => start + length,
        None => statement.value.end().to_usize(),
    };
    Some(start - 1..end - 1)
}

fn starts_operand(operation: &Expr, at: usize) -> bool {
    matches!(operation, Expr::BinOp(operation) if operation.right.start().to_usize() == at)
}

/// Whether the text is just `return f(...)` or `name = ...(...)` with the call at `range`.
pub fn is_plain_call(text: &str, range: Range<usize>) -> bool {
    let call = match only_statement(text) {
        Some(Stmt::Return(statement)) => {
            statement.value.filter(|value| value.as_call_expr().is_some_and(|call| call.func.is_name_expr()))
        }
        Some(Stmt::Assign(statement)) if matches!(statement.targets[..], [Expr::Name(_)]) => {
            Some(statement.value).filter(|value| value.is_call_expr())
        }
        _ => None,
    };
    call.is_some_and(|call| (call.start().to_usize()..call.end().to_usize()) == range)
}
