//! The names in expressions, the scopes of lambdas and comprehensions, and where `:=`, `yield` and `await` may be.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext};
use ruff_text_size::{Ranged, TextRange};

use super::collect::Collector;
use super::{CLASS_CELL, ScopeKind, uses};
use crate::syntax::left_spine;

impl<'a> Collector<'a> {
    pub(super) fn name(&mut self, name: &ast::ExprName) {
        if name.ctx == ExprContext::Load {
            self.note(&name.id, uses::READ, name.range);
            if name.id == "super" && self.scope().kind.is_function_like() {
                self.note_hidden(CLASS_CELL, uses::READ);
            }
        } else {
            self.check_target(&name.id, name.ctx, name.range);
            self.note(&name.id, uses::ASSIGNED, name.range);
        }
    }

    fn check_target(&mut self, name: &str, context: ExprContext, range: TextRange) {
        match context {
            ExprContext::Del if name == "__debug__" => self.fail(range, "cannot delete __debug__"),
            ExprContext::Store => self.check_assignable(name, range),
            _ => {}
        }
    }

    pub(super) fn expression(&mut self, expression: &'a Expr) {
        let range = expression.range();
        match expression {
            Expr::BinOp(operation) if operation.left.is_bin_op_expr() => {
                let spine = left_spine(operation);
                self.visit_expr(&spine[spine.len() - 1].left);
                spine.iter().rev().for_each(|operation| self.visit_expr(&operation.right));
            }
            Expr::Attribute(attribute) => {
                self.check_target(&attribute.attr, attribute.ctx, range);
                self.visit_expr(&attribute.value);
            }
            Expr::Named(named) => self.walrus(named),
            Expr::Lambda(lambda) => {
                lambda.parameters.iter().for_each(|parameters| self.defaults(parameters));
                let outer = self.enter(ScopeKind::Lambda, "<lambda>", range, "");
                lambda.parameters.iter().for_each(|parameters| self.parameters(parameters));
                self.visit_expr(&lambda.body);
                self.context = outer;
            }
            Expr::Generator(inner) => self.comprehension(expression, &inner.generators, &inner.elt, None),
            Expr::ListComp(inner) => self.comprehension(expression, &inner.generators, &inner.elt, None),
            Expr::SetComp(inner) => self.comprehension(expression, &inner.generators, &inner.elt, None),
            Expr::DictComp(inner) => {
                self.comprehension(expression, &inner.generators, &inner.value, inner.key.as_deref())
            }
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                self.refuse_in_types("yield expression", range);
                visitor::walk_expr(self, expression);
                self.scope().is_generator = true;
                if self.scope().kind.is_comprehension() {
                    self.fail(range, &format!("'yield' inside {}", self.context.description));
                }
            }
            Expr::Await(wait) => {
                self.refuse_in_types("await expression", range);
                let kind = self.scope().kind;
                if !(self.allows_top_level_await() || self.in_async_function() || kind.is_comprehension()) {
                    let function = if kind.is_function_like() { "async function" } else { "function" };
                    self.fail(range, &format!("'await' outside {function}"));
                }
                self.visit_expr(&wait.value);
                self.scope().is_coroutine = true;
            }
            _ => visitor::walk_expr(self, expression),
        }
    }

    fn refuse_in_types(&mut self, what: &str, range: TextRange) {
        if self.scope().kind.is_for_types() {
            self.fail(range, &format!("{what} cannot be used within {}", self.context.description));
        }
    }

    fn comprehension(
        &mut self,
        whole: &Expr,
        clauses: &'a [ast::Comprehension],
        value: &'a Expr,
        key: Option<&'a Expr>,
    ) {
        let (kind, name, description) = match whole {
            Expr::Generator(_) => (ScopeKind::Generator, "<genexpr>", "generator expression"),
            Expr::ListComp(_) => (ScopeKind::Comprehension, "<listcomp>", "list comprehension"),
            Expr::SetComp(_) => (ScopeKind::Comprehension, "<setcomp>", "set comprehension"),
            _ => (ScopeKind::Comprehension, "<dictcomp>", "dict comprehension"),
        };
        let Some(first) = clauses.first() else { return };
        self.iterable(&first.iter);
        let outer = self.enter(kind, name, whole.range(), description);
        if kind == ScopeKind::Generator {
            self.note_hidden(".0", uses::PARAMETER);
            self.scope().is_generator = true;
        }
        for (index, clause) in clauses.iter().enumerate() {
            self.context.in_comprehension_target = true;
            self.visit_expr(&clause.target);
            self.context.in_comprehension_target = false;
            if index > 0 {
                self.iterable(&clause.iter);
            }
            clause.ifs.iter().for_each(|test| self.visit_expr(test));
            self.scope().is_coroutine |= clause.is_async;
        }
        self.visit_expr(value);
        self.optional(key);
        let awaits = kind == ScopeKind::Comprehension && self.scope().is_coroutine;
        self.context = outer;
        if awaits {
            if !(self.in_async_function() || self.scope().kind.is_comprehension() || self.allows_top_level_await()) {
                self.fail(whole.range(), "asynchronous comprehension outside of an asynchronous function");
            }
            self.scope().is_coroutine = true;
        }
    }

    fn iterable(&mut self, iterable: &'a Expr) {
        let before = std::mem::replace(&mut self.context.in_comprehension_iterable, true);
        self.visit_expr(iterable);
        self.context.in_comprehension_iterable = before;
    }

    fn walrus(&mut self, named: &'a ast::ExprNamed) {
        self.refuse_in_types("named expression", named.range);
        if self.context.in_comprehension_iterable {
            self.fail(named.range, "assignment expression cannot be used in a comprehension iterable expression");
        }
        let Expr::Name(target) = &*named.target else { return };
        if self.scope().kind.is_comprehension() {
            self.bind_outside_comprehensions(target);
        }
        self.visit_expr(&named.value);
        self.note(&target.id, uses::ASSIGNED | uses::WALRUS, target.range);
    }

    fn bind_outside_comprehensions(&mut self, target: &ast::ExprName) {
        let mangled = self.scope().mangle(&target.id);
        let mut owner = self.context.scope;
        let place = loop {
            let scope = &self.scopes.all[owner];
            let before = scope.uses(&mangled);
            match scope.kind {
                ScopeKind::Module => return self.note(&target.id, uses::GLOBAL, target.range),
                ScopeKind::Function | ScopeKind::Lambda => {
                    let how = if before & uses::GLOBAL != 0 { uses::GLOBAL } else { uses::NONLOCAL };
                    self.symbol(owner, mangled).uses |= uses::ASSIGNED | uses::WALRUS;
                    return self.note(&target.id, how, target.range);
                }
                ScopeKind::Class => break "in a class body",
                ScopeKind::TypeParameters => break "within the definition of a generic",
                ScopeKind::TypeAlias => break "in a type alias",
                ScopeKind::TypeVariable => break "in a TypeVar bound",
                _ if before & uses::ITERATION != 0 && before & uses::ASSIGNED != 0 => {
                    let name = target.id.as_str();
                    let message =
                        format!("assignment expression cannot rebind comprehension iteration variable '{name}'");
                    return self.fail(target.range, &message);
                }
                _ => owner = scope.parent.unwrap_or_default(),
            }
        };
        self.fail(target.range, &format!("assignment expression within a comprehension cannot be used {place}"));
    }
}
