//! Turns a mistake that the grammar found into a message and a place.

use ruff_python_ast::{self as ast, CmpOp, Expr, Mod};
use ruff_python_parser::{Mode, parse_unchecked};
use ruff_text_size::Ranged;

use super::matcher::{Marks, Matcher};
use crate::error::{CompileError, ErrorKind};
use crate::syntax::tokens::TokenKind;

fn describe(expression: &Expr) -> &'static str {
    match expression {
        Expr::Attribute(_) => "attribute",
        Expr::Subscript(_) => "subscript",
        Expr::Starred(_) => "starred",
        Expr::Name(_) => "name",
        Expr::List(_) => "list",
        Expr::Tuple(_) => "tuple",
        Expr::Lambda(_) => "lambda",
        Expr::Call(_) => "function call",
        Expr::Generator(_) => "generator expression",
        Expr::Yield(_) | Expr::YieldFrom(_) => "yield expression",
        Expr::Await(_) => "await expression",
        Expr::ListComp(_) => "list comprehension",
        Expr::SetComp(_) => "set comprehension",
        Expr::DictComp(_) => "dict comprehension",
        Expr::Dict(_) => "dict literal",
        Expr::Set(_) => "set display",
        Expr::FString(_) => "f-string expression",
        Expr::TString(_) => "t-string expression",
        Expr::NoneLiteral(_) => "None",
        Expr::BooleanLiteral(boolean) => ["False", "True"][usize::from(boolean.value)],
        Expr::EllipsisLiteral(_) => "ellipsis",
        Expr::StringLiteral(_) | Expr::BytesLiteral(_) | Expr::NumberLiteral(_) => "literal",
        Expr::Compare(_) => "comparison",
        Expr::If(_) => "conditional expression",
        Expr::Named(_) => "named expression",
        _ => "expression",
    }
}

/// The first part of `target` that cannot be put to the use that `template` names.
fn invalid_target<'e>(target: &'e Expr, template: &str) -> Option<&'e Expr> {
    match target {
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
            elts.iter().find_map(|item| invalid_target(item, template))
        }
        Expr::Starred(starred) if template != "$delete" => invalid_target(&starred.value, template),
        // The target of a loop was read together with `in` and the iterable.
        Expr::Compare(chain) if template == "$iterate" => {
            invalid_target(&chain.operands[0], template).filter(|_| chain.ops[0] == CmpOp::In)
        }
        Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) => None,
        _ => Some(target),
    }
}

impl Matcher<'_> {
    fn span(&self, (first, end): (usize, usize)) -> (usize, usize) {
        (self.tokens[first].start as usize, self.tokens[end.max(first + 1) - 1].end as usize)
    }

    fn text(&self, mark: (usize, usize)) -> &str {
        let (start, end) = self.span(mark);
        &self.source.text()[start..end]
    }

    /// The marked tokens as a tree, whose offsets count from the first of them.
    fn expression(&self, mark: (usize, usize)) -> Option<Box<Expr>> {
        match parse_unchecked(self.text(mark), Mode::ParenthesizedExpression.into()).into_syntax() {
            Mod::Expression(root) => Some(root.body),
            Mod::Module(_) => None,
        }
    }

    fn span_within(&self, mark: (usize, usize), part: &Expr) -> (usize, usize) {
        let start = self.span(mark).0;
        (start + part.start().to_usize(), start + part.end().to_usize())
    }

    /// An expression is located without the brackets around it.
    fn bare_span(&self, mark: (usize, usize)) -> (usize, usize) {
        let (first, end) = mark;
        let is_bracketed = end > first + 2
            && self.text(mark).starts_with('(')
            && self.tokens[first..end - 1].iter().all(|token| token.depth >= self.tokens[first].depth);
        let inner = is_bracketed.then(|| self.expression(mark)).flatten();
        inner.map_or(self.span(mark), |inner| self.span_within(mark, &inner))
    }

    /// Some mistakes take a closer look than the grammar can give.
    pub(super) fn applies(&self, template: &str, [a, b]: Marks) -> bool {
        match template {
            "$assign" | "$delete" | "$iterate" => {
                self.expression(a).is_some_and(|a| invalid_target(&a, template).is_some())
            }
            "$legacy" => matches!(self.text(a), "print" | "exec"),
            "$conversion" => self.span(a).1 != self.span(b).0 || !matches!(self.text(b), "s" | "r" | "a"),
            _ => true,
        }
    }

    /// "f-string" or "t-string": the innermost one that is open before the token.
    fn string_kind(&self, next: usize) -> &'static str {
        let mut closed = 0;
        for token in self.tokens[..next].iter().rev() {
            match token.kind {
                TokenKind::StringEnd => closed += 1,
                TokenKind::FormatStart | TokenKind::TemplateStart if closed > 0 => closed -= 1,
                TokenKind::FormatStart => break,
                TokenKind::TemplateStart => return "t-string",
                _ => {}
            }
        }
        "f-string"
    }

    pub(super) fn error_at_token(&self, index: usize, message: &str) -> CompileError {
        let token = self.tokens[index];
        let (start, text) = (token.start as usize, self.source.text());
        let error = self.source.error_between(start, token.end as usize, message);
        match token.kind {
            TokenKind::Newline => CompileError { end_offset: error.end_offset + 1, ..error },
            TokenKind::Indent | TokenKind::Dedent | TokenKind::End if start == text.len() => {
                let last = start - usize::from(text.ends_with('\n'));
                CompileError { end_offset: 0, ..self.source.error_between(last, last, message) }
            }
            TokenKind::Indent | TokenKind::Dedent => CompileError { offset: error.offset - 1, end_offset: 0, ..error },
            _ => error,
        }
    }

    pub(super) fn word(&self, template: &str, [a, b]: Marks, next: usize) -> CompileError {
        let between = |(start, end), message: &str| self.source.error_between(start, end, message);
        let template = match template {
            "$legacy" => "Missing parentheses in call to '$text'. Did you mean $text(...)?@a-b",
            "$conversion" if self.span(a).1 != self.span(b).0 => {
                "$string: conversion type must come right after the exclamation mark@a-b"
            }
            "$conversion" => {
                let (string, letter) = (self.string_kind(b.0), self.text(b));
                return between(
                    self.span(b),
                    &format!("{string}: invalid conversion character '{letter}': expected 's', 'r', or 'a'"),
                );
            }
            _ => template,
        };
        if matches!(template, "$assign" | "$delete" | "$iterate")
            && let Some(whole) = self.expression(a)
            && let Some(part) = invalid_target(&whole, template)
        {
            let verb = if template == "$delete" { "delete" } else { "assign to" };
            return between(self.span_within(a, part), &format!("cannot {verb} {}", describe(part)));
        }
        let (text, place) = template.rsplit_once('@').unwrap_or((template, ""));
        let kind = if text.starts_with('>') { ErrorKind::Indentation } else { ErrorKind::Syntax };
        let mut message = text.trim_start_matches('>').to_string();
        for (name, value) in [
            ("$block", "expected an indented block after"),
            ("$string", self.string_kind(next)),
            ("$kind", self.expression(a).as_deref().map_or("", describe)),
            ("$line", &self.source.position(self.tokens[a.0].start).0.to_string()),
            ("$text", self.text(a)),
        ] {
            message = message.replace(name, value);
        }
        let error = match place {
            "a" if a.1 == a.0 + 1 => self.error_at_token(a.0, &message),
            "a" => between(self.bare_span(a), &message),
            "a-b" => between((self.bare_span(a).0, self.bare_span(b).1), &message),
            "a-" => {
                let last = self.error_at_token(self.furthest, "");
                CompileError {
                    end_line: last.end_line,
                    end_offset: last.end_offset.saturating_sub(1),
                    ..between(self.span(a), &message)
                }
            }
            "$" => {
                let error = between(self.bare_span(a), &message);
                CompileError { offset: error.end_offset - 1, end_offset: 0, ..error }
            }
            ">" => self.error_at_token(next.min(self.furthest), &message),
            _ => self.error_at_token(self.furthest, &message),
        };
        CompileError { kind, ..error }
    }
}
