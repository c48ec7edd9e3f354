//! Says why source is invalid, in CPython's words and at its place.
//!
//! As in CPython, a first pass finds how far the tokens make sense, and a second looks for a known mistake.

mod grammar;
mod matcher;
mod wording;

use grammar::Grammar;
use matcher::{Matcher, Stop};

use super::Source;
use super::tokens::{TokenKind, Tokens, never_closed};
use crate::Mode;
use crate::error::{CompileError, ErrorKind};

thread_local! {
    static GRAMMAR: Grammar = Grammar::read();
}

/// Gives nothing if the grammar finds no fault, or if the source is too tangled to search quickly.
#[inline(never)]
pub(super) fn explain(source: &Source, scanned: &Tokens, mode: Mode) -> Option<CompileError> {
    GRAMMAR.with(|grammar| search(&mut Matcher::new(grammar, source, &scanned.tokens), scanned, mode))
}

fn search(matcher: &mut Matcher, scanned: &Tokens, mode: Mode) -> Option<CompileError> {
    let start = match mode {
        Mode::Eval => "eval",
        Mode::Single => "single",
        Mode::Exec | Mode::Entry => "file",
    };
    let first_pass = matcher.run(start, false);
    if matches!(first_pass, Ok(Some(_)))
        || matches!(&first_pass, Err(stop) if matches!(**stop, Stop::Fault | Stop::GaveUp))
    {
        return None;
    }
    let stuck = matcher.furthest;
    let token = matcher.tokens[stuck];
    let incomplete = token.kind != TokenKind::Newline && token.start as usize == matcher.source.text().len();
    let error = match first_pass.and_then(|_| matcher.run(start, true)).map_err(|stop| *stop) {
        Err(Stop::Mistake { template, marks, next }) => matcher.word(template, marks, next),
        Err(Stop::Missing(text, at)) => matcher.error_at_token(at, &format!("expected '{text}'")),
        Err(Stop::Fault) => {
            return scanned.fault.as_ref().map(|fault| CompileError { incomplete, ..fault.error.clone() });
        }
        _ if matches!(token.kind, TokenKind::Indent | TokenKind::Dedent) => {
            let message = if token.kind == TokenKind::Indent { "unexpected indent" } else { "unexpected unindent" };
            return Some(CompileError {
                kind: ErrorKind::Indentation,
                incomplete,
                ..matcher.error_at_token(matcher.furthest, message)
            });
        }
        _ if token.kind == TokenKind::End => {
            CompileError { offset: 0, ..matcher.error_at_token(stuck, "invalid syntax") }
        }
        _ => matcher.error_at_token(stuck, "invalid syntax"),
    };
    // A fault further on may be the true cause.
    let line = |offset: u32| matcher.source.position(offset).0;
    let error = match scanned.fault.as_deref().map(|fault| (fault, fault.open_bracket)) {
        Some((fault, _)) if fault.overrides => fault.error.clone(),
        Some((_, Some(bracket))) if line(matcher.tokens[matcher.furthest].start) > line(bracket as u32) => {
            never_closed(matcher.source, bracket)
        }
        _ => error,
    };
    Some(CompileError { incomplete, ..error })
}
