//! Calls, and the attribute look-ups that may start them.

use ruff_python_ast::{self as ast, Expr, Keyword};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use super::constants::names_tuple;
use super::displays::Collection;
use super::expressions::from_attribute_line;
use super::{Generator, STACK_LIMIT};
use crate::code::Location;
use crate::opcode::Opcode::*;
use crate::scopes::{Binding, CLASS_CELL, MODULE, ScopeKind, uses};

/// All the arguments can go on the stack as they are.
pub(super) fn is_simple(arguments: &[Expr], keywords: &[Keyword]) -> bool {
    arguments.len() + keywords.len() * 2 <= STACK_LIMIT
        && !arguments.iter().any(Expr::is_starred_expr)
        && keywords.iter().all(|keyword| keyword.arg.is_some())
}

impl<'a> Generator<'a> {
    pub(super) fn attribute(&mut self, attribute: &'a ast::ExprAttribute, for_call: bool) {
        let at = self.attribute_location(attribute);
        if self.push_super_arguments(attribute) {
            let opcode = if for_call { LoadSuperMethod } else { LoadSuperAttr };
            self.named(opcode, &attribute.attr.id, self.at(attribute.range));
            self.op(Nop, at);
        } else {
            self.expression(&attribute.value);
            self.named(if for_call { LoadMethod } else { LoadAttr }, &attribute.attr.id, at);
        }
    }

    /// For `super().name` in a method, pushes `super`, the class and the first argument.
    fn push_super_arguments(&mut self, attribute: &ast::ExprAttribute) -> bool {
        let Expr::Call(call) = &*attribute.value else { return false };
        let Expr::Name(callee) = &*call.func else { return false };
        let (scope, frame) = (self.scope(), self.frame());
        let applies = callee.id == "super"
            && call.arguments.is_empty()
            && attribute.attr.as_str() != CLASS_CELL
            && scope.binding("super") == Binding::Global
            && self.scopes.all[MODULE].uses("super") & uses::BOUND == 0
            && matches!(frame.kind, ScopeKind::Function | ScopeKind::Lambda)
            && self.unit.code.arg_count > 0;
        let (true, Binding::Enclosing(class), Some((first, _))) =
            (applies, scope.binding(CLASS_CELL), frame.symbols.first())
        else {
            return false;
        };
        if self.scopes.all[class].frame == scope.frame {
            return false;
        }
        let at = self.at(call.range());
        self.load_name(&callee.id, self.at(callee.range));
        self.load_hidden(CLASS_CELL, at);
        self.variable(if frame.has_cell(first) { LoadCell } else { LoadLocal }, first, scope.frame, at);
        true
    }

    pub(super) fn call(&mut self, call: &'a ast::ExprCall, mut at: Location) {
        let (arguments, keywords) = (&*call.arguments.args, &*call.arguments.keywords);
        self.check_keywords(keywords);
        self.check_callable(&call.func);
        let method = call.func.as_attribute_expr().filter(|_| is_simple(arguments, keywords));
        if let Some(attribute) = method {
            self.attribute(attribute, true);
            let module = &self.scopes.all[MODULE];
            if attribute.value.as_name_expr().is_none_or(|name| module.uses(&name.id) & uses::IMPORTED == 0) {
                at = from_attribute_line(at, self.at(attribute.range), &attribute.attr);
            }
        } else {
            self.expression(&call.func);
            // CPython visits the callee's first line again here.
            self.op(Nop, self.at(call.func.range()));
        }
        match (arguments, keywords) {
            // A generator expression that shares the call's brackets is located with them.
            ([Expr::Generator(generator)], []) if !generator.parenthesized => {
                let inner = self.at(call.arguments.range());
                self.generator_expression(generator, inner);
                self.evaluated(inner);
                if method.is_some() { self.emit(CallMethod, 1, at) } else { self.consume(&call.func, at) }
            }
            _ if self.goes_backwards(call) => self.call_backwards(method.is_some(), call, at),
            _ if method.is_some() => {
                arguments.iter().for_each(|argument| self.expression(argument));
                self.finish_simple_call(true, arguments.len(), keywords, at);
            }
            _ => self.call_with(0, arguments, keywords, false, at),
        }
    }

    pub(super) fn check_keywords(&mut self, keywords: &[Keyword]) {
        if keywords.len() < 2 {
            return;
        }
        let mut seen = FxHashSet::default();
        for keyword in keywords {
            if let Some(name) = &keyword.arg
                && !seen.insert(name.as_str())
            {
                self.fail(keyword.range, &format!("keyword argument repeated: {}", name.as_str()));
            }
        }
    }

    /// Calls what is on the stack under `pushed` arguments. A generic class gets one more base at the end.
    pub(super) fn call_with(
        &mut self,
        pushed: usize,
        arguments: &'a [Expr],
        keywords: &'a [Keyword],
        generic_base: bool,
        at: Location,
    ) {
        if is_simple(arguments, keywords) {
            arguments.iter().for_each(|argument| self.expression(argument));
            if generic_base {
                self.generic_base(at);
            }
            return self.finish_simple_call(false, pushed + arguments.len() + usize::from(generic_base), keywords, at);
        }
        match arguments {
            [Expr::Starred(only)] if pushed == 0 => self.expression(&only.value),
            _ if generic_base => {
                self.gather(Collection::List, pushed, arguments, at);
                self.generic_base(at);
                self.emit(ListAppend, 1, at);
            }
            _ => self.gather(Collection::Tuple, pushed, arguments, at),
        }
        // Named arguments in a row make one dictionary, and each `**mapping` is merged on its own.
        for (index, run) in keywords.chunk_by(|a, b| a.arg.is_some() && b.arg.is_some()).enumerate() {
            if run[0].arg.is_none() {
                if index == 0 {
                    self.op(BuildDict, at);
                }
                self.expression(&run[0].value);
            } else {
                self.begin_pairs(run.len(), at);
                for keyword in run {
                    self.load_str(keyword.arg.as_ref().map_or("", |name| name.as_str()), at);
                    self.expression(&keyword.value);
                    self.end_pair(run.len());
                }
                self.end_pairs(run.len(), at);
            }
            if index > 0 || run[0].arg.is_none() {
                self.op(DictMerge, at);
            }
        }
        self.emit(CallUnpacked, usize::from(!keywords.is_empty()), at);
    }

    fn generic_base(&mut self, at: Location) {
        self.load_hidden(".type_params", at);
        self.op(SubscriptGeneric, at);
    }

    fn finish_simple_call(&mut self, is_method: bool, positional: usize, keywords: &'a [Keyword], at: Location) {
        if keywords.is_empty() {
            return self.emit(if is_method { CallMethod } else { Call }, positional, at);
        }
        keywords.iter().for_each(|keyword| self.expression(&keyword.value));
        self.load_const(names_tuple(keywords.iter().filter_map(|keyword| keyword.arg.as_deref())), at);
        self.emit(if is_method { CallMethodKw } else { CallKw }, positional + keywords.len(), at);
    }
}
