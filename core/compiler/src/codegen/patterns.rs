//! The `match` statement.
//!
//! A pattern binds nothing unless all of it matches. So each case first reserves a place on the stack for
//! every name that it captures, fills the places as it goes, and stores them at the end.

use indexmap::IndexSet;
use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, Expr, Pattern, Singleton};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::constants::{Pooled, names_tuple};
use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::opcode::{BinaryOp, CompareOp};
use crate::syntax::pattern_keywords;
use crate::syntax::unparse::write_constant;
use crate::with_stack;

type Names = IndexSet<Name, FxBuildHasher>;

/// One try at a pattern: a case, or an alternative of an or-pattern.
struct Attempt<'n> {
    /// The case's names. The first has the top place.
    names: &'n Names,
    /// How many of the case's values stay on the stack when the attempt fails.
    base: usize,
    /// Where to go on failure, by the number of values to drop.
    failures: Vec<Label>,
}

fn is_wildcard(pattern: &Pattern) -> bool {
    matches!(
        pattern,
        Pattern::MatchAs(ast::PatternMatchAs { name: None, .. })
            | Pattern::MatchStar(ast::PatternMatchStar { name: None, .. })
    )
}

impl<'a> Generator<'a> {
    pub(super) fn match_statement(&mut self, statement: &'a ast::StmtMatch) {
        self.expression(&statement.subject);
        let end = self.label();
        for (index, case) in statement.cases.iter().enumerate() {
            let at = self.at(case.pattern.range());
            let is_last = index + 1 == statement.cases.len();
            let mut names = Names::default();
            self.check_pattern(&case.pattern, is_last || case.guard.is_some(), &mut names);
            if self.error.is_some() {
                return;
            }
            let mut attempt = Attempt { names: &names, base: 0, failures: Vec::new() };
            if is_wildcard(&case.pattern) {
                self.op(Nop, at);
            } else {
                names.iter().for_each(|_| self.load_const(Constant::None, at));
                self.emit(Copy, names.len() + 1, at);
                self.pattern(&case.pattern, names.len() + 1, &mut attempt);
                for name in &names {
                    self.before_binding(at);
                    self.store_name(name, at);
                }
            }
            if let Some(guard) = &case.guard {
                let failure = self.failure(0, &mut attempt);
                self.branch(guard, false, failure);
            }
            self.op(Pop, NOWHERE);
            self.statements(&case.body);
            self.jump(Jump, end, NOWHERE);
            self.place_failures(attempt, at);
            if is_last {
                self.op(Pop, NOWHERE);
            }
        }
        self.place(end);
    }

    /// Reports what is wrong with a pattern, and adds the names that it captures.
    fn check_pattern(&mut self, pattern: &Pattern, may_always_match: bool, names: &mut Names) {
        let range = pattern.range();
        let mut check_inner = |this: &mut Self, inner: &Pattern| with_stack(|| this.check_pattern(inner, true, names));
        match pattern {
            Pattern::MatchValue(value) => {
                if matches!(*value.value, Expr::FString(_) | Expr::TString(_)) {
                    self.fail(range, "patterns may only match literals and attribute lookups");
                }
            }
            Pattern::MatchSingleton(_) | Pattern::MatchStar(_) => {}
            Pattern::MatchSequence(sequence) => {
                if sequence.patterns.iter().filter(|inner| inner.is_match_star()).count() > 1 {
                    self.fail(range, "multiple starred names in sequence pattern");
                }
                sequence.patterns.iter().for_each(|inner| check_inner(self, inner));
            }
            Pattern::MatchMapping(mapping) => {
                self.check_keys(mapping);
                mapping.key_pattern_pairs().for_each(|(_, inner)| check_inner(self, inner));
            }
            Pattern::MatchClass(class) => {
                class.arguments.iter_positionals().for_each(|inner| check_inner(self, inner));
                let mut seen = FxHashSet::default();
                for keyword in pattern_keywords(class) {
                    if !seen.insert(keyword.attr.as_str()) {
                        let message = format!("attribute name repeated in class pattern: {}", keyword.attr.as_str());
                        self.fail(keyword.pattern.range(), &message);
                    }
                    check_inner(self, &keyword.pattern);
                }
            }
            Pattern::MatchAs(capture) => match (&capture.pattern, &capture.name) {
                (Some(inner), _) => self.check_pattern(inner, may_always_match, names),
                _ if may_always_match => {}
                (_, Some(name)) => {
                    self.fail(range, &format!("name capture '{}' makes remaining patterns unreachable", name.as_str()));
                }
                _ => self.fail(range, "wildcard makes remaining patterns unreachable"),
            },
            Pattern::MatchOr(choice) => {
                let mut first = None;
                for (index, alternative) in choice.patterns.iter().enumerate() {
                    let mut own = Names::default();
                    self.check_pattern(alternative, may_always_match && index + 1 == choice.patterns.len(), &mut own);
                    if *first.get_or_insert_with(|| own.clone()) != own {
                        self.fail(range, "alternative patterns bind different names");
                    }
                }
                first.iter().flatten().for_each(|name| self.add_capture(name, range, names));
            }
        }
        pattern.capture_name().iter().for_each(|name| self.add_capture(&name.id, range, names));
    }

    fn add_capture(&mut self, name: &Name, range: TextRange, names: &mut Names) {
        if !names.insert(name.clone()) {
            self.fail(range, &format!("multiple assignments to name '{}' in pattern", name.as_str()));
        }
    }

    fn check_keys(&mut self, mapping: &ast::PatternMatchMapping) {
        let range = mapping.range;
        let mut seen = IndexSet::<Pooled, FxBuildHasher>::default();
        for (key, _) in mapping.key_pattern_pairs() {
            if matches!(key, Expr::FString(_) | Expr::TString(_)) {
                self.fail(range, "mapping pattern keys may only match literals and attribute lookups");
            }
            let Some(constant) = self.constant(key) else { continue };
            let comparable = match constant {
                Constant::Bool(value) => Constant::Int(u8::from(value).into()),
                Constant::Float(value) | Constant::Complex(value, 0.0) if value as i64 as f64 == value => {
                    Constant::Int((value as i64).into())
                }
                _ => constant.clone(),
            };
            if !seen.insert(Pooled(comparable)) {
                let mut message = "mapping pattern checks duplicate key (".into();
                write_constant(&mut message, &constant);
                self.fail(range, &(message + ")"));
            }
        }
    }

    /// Where to go when the attempt fails with `height` of the case's values on the stack.
    fn failure(&mut self, height: usize, attempt: &mut Attempt) -> Label {
        while attempt.failures.len() <= height - attempt.base {
            attempt.failures.push(self.label());
        }
        attempt.failures[height - attempt.base]
    }

    fn fail_unless(&mut self, height: usize, attempt: &mut Attempt, at: Location) {
        let failure = self.failure(height, attempt);
        self.jump(JumpIfFalse, failure, at);
    }

    fn place_failures(&mut self, attempt: Attempt, at: Location) {
        for (count, &label) in attempt.failures.iter().enumerate().rev() {
            self.place(label);
            if count > 0 {
                self.op(Pop, at);
            }
        }
    }

    /// Moves the top value to the place for the name, or drops it.
    fn capture(&mut self, name: Option<&ast::Identifier>, height: usize, attempt: &Attempt, at: Location) {
        if let Some(index) = name.and_then(|name| attempt.names.get_index_of(&name.id)) {
            self.emit(Swap, height - attempt.names.len() + index + 1, at);
        }
        self.op(Pop, at);
    }

    /// Matches and consumes the top value. With it, the case has `height` values on the stack.
    fn pattern(&mut self, pattern: &'a Pattern, height: usize, attempt: &mut Attempt) {
        let at = self.at(pattern.range());
        with_stack(|| match pattern {
            Pattern::MatchValue(value) => {
                self.expression(&value.value);
                self.emit(Compare, CompareOp::Equal as usize, at);
                self.fail_unless(height - 1, attempt, at);
            }
            Pattern::MatchSingleton(singleton) => {
                let constant = match singleton.value {
                    Singleton::None => Constant::None,
                    value => Constant::Bool(value == Singleton::True),
                };
                self.load_const(constant, at);
                self.op(Is, at);
                self.fail_unless(height - 1, attempt, at);
            }
            Pattern::MatchStar(star) => self.capture(star.name.as_ref(), height, attempt, at),
            Pattern::MatchAs(capture) => {
                if let Some(inner) = &capture.pattern {
                    self.emit(Copy, 1, at);
                    self.pattern(inner, height + 1, attempt);
                }
                self.capture(capture.name.as_ref(), height, attempt, at);
            }
            Pattern::MatchOr(choice) => {
                let matched = self.label();
                for alternative in &choice.patterns {
                    let at = self.at(alternative.range());
                    let mut inner = Attempt { names: attempt.names, base: height, failures: Vec::new() };
                    self.emit(Copy, 1, at);
                    self.pattern(alternative, height + 1, &mut inner);
                    self.jump(Jump, matched, at);
                    self.place_failures(inner, at);
                }
                let failure = self.failure(height, attempt);
                self.jump(Jump, failure, at);
                self.place(matched);
                self.op(Pop, at);
            }
            Pattern::MatchSequence(sequence) => self.sequence_pattern(sequence, height, attempt, at),
            Pattern::MatchMapping(mapping) => self.mapping_pattern(mapping, height, attempt, at),
            Pattern::MatchClass(class) => {
                self.expression(&class.cls);
                self.load_const(names_tuple(pattern_keywords(class).map(|keyword| keyword.attr.as_str())), at);
                self.emit(MatchClass, class.arguments.iter_positionals().count(), at);
                let inner: Vec<_> = class.arguments.items.iter().map(ast::PatternOrKeyword::pattern).collect();
                self.match_found(&inner, height, attempt, at);
            }
        });
    }

    /// The top value is `None`, or a tuple with a value for each pattern.
    fn match_found(&mut self, patterns: &[&'a Pattern], height: usize, attempt: &mut Attempt, at: Location) {
        self.emit(Copy, 1, at);
        self.load_const(Constant::None, at);
        self.emit(Is, 1, at);
        self.fail_unless(height, attempt, at);
        if patterns.is_empty() {
            self.op(Pop, at)
        } else {
            self.emit(Unpack, patterns.len(), at)
        }
        for (index, pattern) in patterns.iter().enumerate() {
            self.pattern(pattern, height - 1 + patterns.len() - index, attempt);
        }
    }

    fn require_length(
        &mut self,
        operator: CompareOp,
        length: usize,
        height: usize,
        attempt: &mut Attempt,
        at: Location,
    ) {
        if length > 0 || operator == CompareOp::Equal {
            self.op(Length, at);
            self.load_int(length, at);
            self.emit(Compare, operator as usize, at);
            self.fail_unless(height, attempt, at);
        }
    }

    fn sequence_pattern(
        &mut self,
        sequence: &'a ast::PatternMatchSequence,
        height: usize,
        attempt: &mut Attempt,
        at: Location,
    ) {
        let (patterns, count) = (&sequence.patterns, sequence.patterns.len());
        let star = patterns.iter().position(Pattern::is_match_star);
        self.op(MatchSequence, at);
        self.fail_unless(height, attempt, at);
        match star {
            None => self.require_length(CompareOp::Equal, count, height, attempt, at),
            Some(_) => self.require_length(CompareOp::GreaterEqual, count - 1, height, attempt, at),
        }
        if !patterns.iter().all(is_wildcard) && !star.is_some_and(|star| is_wildcard(&patterns[star])) {
            self.unpack(count, star, sequence.range, "sequence pattern");
            for (index, pattern) in patterns.iter().enumerate() {
                self.pattern(pattern, height - 1 + count - index, attempt);
            }
            return;
        }
        // With `*_`, only the items that are asked for are read.
        for (index, pattern) in patterns.iter().enumerate().filter(|(_, pattern)| !is_wildcard(pattern)) {
            self.emit(Copy, 1, at);
            if Some(index) < star {
                self.load_int(index, at);
            } else {
                self.op(Length, at);
                self.load_int(count - index, at);
                self.emit(Binary, BinaryOp::Subtract as usize, at);
            }
            self.op(LoadItem, at);
            self.pattern(pattern, height + 1, attempt);
        }
        self.op(Pop, at);
    }

    fn mapping_pattern(
        &mut self,
        mapping: &'a ast::PatternMatchMapping,
        height: usize,
        attempt: &mut Attempt,
        at: Location,
    ) {
        let (keys, patterns): (Vec<_>, Vec<_>) = mapping.key_pattern_pairs().unzip();
        let count = keys.len();
        self.op(MatchMapping, at);
        self.fail_unless(height, attempt, at);
        if count == 0 && mapping.rest().is_none() {
            return self.op(Pop, at);
        }
        self.require_length(CompareOp::GreaterEqual, count, height, attempt, at);
        match keys.iter().map(|key| self.constants(std::slice::from_ref(key))?.pop()).collect() {
            Some(keys) => self.load_const(Constant::Tuple(keys), at),
            None => {
                keys.iter().for_each(|key| self.expression(key));
                self.emit(BuildTuple, count, at);
            }
        }
        self.op(MatchKeys, at);
        self.match_found(&patterns, height + 2, attempt, at);
        if mapping.rest().is_some() {
            // The rest is a copy of the subject without the keys.
            self.op(BuildDict, at);
            self.emit(Copy, 3, at);
            self.op(DictUpdate, at);
            self.emit(Swap, 2, at);
            self.emit(Unpack, count, at);
            for left in (1..=count).rev() {
                self.emit(Copy, left + 1, at);
                self.emit(Swap, 2, at);
                self.op(DeleteItem, at);
            }
        }
        self.capture(mapping.rest(), height + 1, attempt, at);
        self.op(Pop, at);
    }
}
