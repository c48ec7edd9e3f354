//! Refuses, from the tokens alone, source whose tree would be too deep to build, walk or drop.

use ruff_text_size::TextRange;

use super::Source;
use super::tokens::{Token, TokenKind};
use crate::error::CompileError;

// Costs follow the stack that a level of each construct needs. A long sum costs one for each term.
const BUDGET: u32 = 3000;
const TRAILER: u32 = 3;
const PREFIX: u32 = 6;
const BRACKET: u32 = 8;

/// The depth of the expression being read at one level of brackets, in parts that end at different tokens.
#[derive(Default)]
struct Level {
    /// Signs, powers, calls, subscripts and attributes since the last binary operator.
    operand: u32,
    /// The deepest bracket in that operand.
    inner: u32,
    deepest_operand: u32,
    /// Binary operators and `not` since the last `and` or `or`.
    operators: u32,
    deepest_term: u32,
    /// Lambdas and conditional expressions since the last comma.
    clauses: u32,
    /// Lambdas whose parameters have not ended. Their commas end nothing.
    open_lambdas: u32,
    deepest: u32,
}

impl Level {
    fn end_operand(&mut self) {
        self.deepest_operand = self.deepest_operand.max(self.operand + self.inner);
        (self.operand, self.inner) = (0, 0);
    }

    fn end_term(&mut self) {
        self.end_operand();
        self.deepest_term = self.deepest_term.max(self.deepest_operand + self.operators);
        (self.deepest_operand, self.operators) = (0, 0);
    }

    fn end_expression(&mut self) {
        self.end_term();
        *self = Level { deepest: self.deepest.max(self.deepest_term + self.clauses), ..Level::default() };
    }
}

pub(super) fn check(tokens: &[Token], source: &Source) -> Result<(), CompileError> {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let mut after_operand = false;
    for token in tokens {
        let is_word = matches!(token.kind, TokenKind::Name | TokenKind::Operator);
        let text = if is_word { token.text(source).as_bytes() } else { b"" };
        let mut ends_operand = false;
        match text {
            b"(" | b"[" | b"{" => {
                level.operand += if after_operand && text != b"{" { TRAILER } else { 0 };
                outer.push(std::mem::take(&mut level));
            }
            b")" | b"]" | b"}" => {
                level.end_expression();
                let inside = level.deepest + BRACKET;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(inside);
                ends_operand = true;
            }
            b"," | b";" if level.open_lambdas == 0 => level.end_expression(),
            b":" => level.open_lambdas = level.open_lambdas.saturating_sub(1),
            b"." => level.operand += TRAILER,
            b"**" | b"await" => level.operand += PREFIX,
            b"not" => level.operators += PREFIX,
            b"and" | b"or" => level.end_term(),
            b"lambda" | b"if" | b"yield" | b":=" | b"async" | b"as" => {
                level.clauses += PREFIX;
                level.open_lambdas += u32::from(text == b"lambda");
            }
            _ => match token.kind {
                TokenKind::Newline => level.end_expression(),
                TokenKind::Operator if after_operand => {
                    level.end_operand();
                    level.operators += 1;
                }
                TokenKind::Operator => level.operand += PREFIX,
                _ => ends_operand = true,
            },
        }
        after_operand = ends_operand;
        if level.deepest.max(level.inner) > BUDGET {
            return Err(source.too_deep(TextRange::new(token.start.into(), token.end.into())));
        }
    }
    Ok(())
}
