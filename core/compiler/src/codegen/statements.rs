//! Simple statements, `if` and the loops.

use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, Expr, Stmt};
use ruff_text_size::Ranged;

use super::blocks::Block;
use super::constants::names_tuple;
use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::scopes::MODULE;
use crate::syntax::{docstring, literals};
use crate::{Mode, with_stack};

impl<'a> Generator<'a> {
    pub(super) fn statements(&mut self, body: &'a [Stmt]) {
        with_stack(|| body.iter().for_each(|statement| self.statement(statement)));
    }

    /// The body of a module or class, whose docstring becomes `__doc__`.
    pub(super) fn namespace_body(&mut self, body: &'a [Stmt]) {
        let docstring = docstring(body);
        if let Some(docstring) = docstring.filter(|_| self.options.optimize < 2) {
            self.load_const(literals::docstring_value(self.source, docstring), self.at(docstring.range()));
            self.special(StoreName, "__doc__", NOWHERE);
        }
        self.statements(&body[usize::from(docstring.is_some())..]);
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let range = statement.range();
        let at = self.at(range);
        match statement {
            Stmt::Expr(statement) => self.expression_statement(&statement.value, at),
            Stmt::Assign(assignment) => self.assignment(assignment, at),
            Stmt::AugAssign(assignment) => self.augmented_assignment(assignment, at),
            Stmt::AnnAssign(assignment) => self.annotated_assignment(assignment, at),
            Stmt::Delete(delete) => delete.targets.iter().for_each(|target| self.delete(target)),
            Stmt::If(choice) => self.if_statement(choice),
            Stmt::While(repeat) => self.while_loop(repeat),
            Stmt::For(repeat) => self.for_loop(repeat, at),
            Stmt::Return(leave) => self.return_statement(leave, at),
            Stmt::Break(_) => self.leave_iteration(true, range),
            Stmt::Continue(_) => self.leave_iteration(false, range),
            Stmt::Try(attempt) => self.try_statement(attempt, at),
            Stmt::With(with) => self.with_statement(with, 0),
            Stmt::Match(choice) => self.match_statement(choice),
            Stmt::Raise(raise) => {
                let parts = raise.exc.iter().chain(&raise.cause);
                parts.clone().for_each(|part| self.expression(part));
                self.emit(Raise, parts.count(), at);
            }
            Stmt::Assert(assert) => self.assert_statement(assert, at),
            Stmt::Import(import) => import.names.iter().for_each(|alias| self.import(alias, at)),
            Stmt::ImportFrom(import) => self.import_from(import, at),
            Stmt::FunctionDef(function) => self.function_definition(function),
            Stmt::ClassDef(class) => self.class_definition(class),
            Stmt::TypeAlias(alias) => self.type_alias(alias, at),
            Stmt::Pass(_) => self.op(Nop, at),
            Stmt::Global(_) | Stmt::Nonlocal(_) | Stmt::IpyEscapeCommand(_) => {}
        }
    }

    fn expression_statement(&mut self, value: &'a Expr, at: Location) {
        if self.options.mode == Mode::Single && self.unit.scope == MODULE {
            self.expression(value);
            self.op(Display, at);
        } else if value.is_literal_expr() {
            self.op(Nop, at);
        } else {
            self.expression(value);
            self.op(Pop, NOWHERE);
        }
    }

    fn if_statement(&mut self, choice: &'a ast::StmtIf) {
        let end = self.label();
        let others = choice.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        for (index, (test, body)) in std::iter::once((Some(&*choice.test), &choice.body)).chain(others).enumerate() {
            let next = self.label();
            test.iter().for_each(|test| self.branch(test, false, next));
            self.statements(body);
            if index < choice.elif_else_clauses.len() {
                self.jump(Jump, end, NOWHERE);
            }
            self.place(next);
        }
        self.place(end);
    }

    fn while_loop(&mut self, repeat: &'a ast::StmtWhile) {
        let (top, finished, end) = (self.label_here(), self.label(), self.label());
        self.branch(&repeat.test, false, finished);
        self.block(Block::Loop { top, end, has_iterator: false }, &repeat.body, repeat.range);
        self.jump(Jump, top, NOWHERE);
        self.place(finished);
        self.statements(&repeat.orelse);
        self.place(end);
    }

    fn for_loop(&mut self, repeat: &'a ast::StmtFor, at: Location) {
        let iterable_at = self.at(repeat.iter.range());
        self.iterable(&repeat.iter);
        self.op(if repeat.is_async { GetAsyncIter } else { GetIter }, iterable_at);
        let (top, end) = (self.label_here(), self.label());
        let finished = if repeat.is_async { self.next_async_item(at) } else { self.jump_ahead(ForIter, iterable_at) };
        self.op(Nop, self.at(repeat.target.range()));
        self.assign(&repeat.target);
        self.block(Block::Loop { top, end, has_iterator: true }, &repeat.body, repeat.range);
        self.jump(Jump, top, NOWHERE);
        self.place(finished);
        if repeat.is_async {
            self.op(EndAsyncFor, iterable_at);
        }
        self.statements(&repeat.orelse);
        self.place(end);
    }

    /// Awaits the next item. Gives the label for the loop's `EndAsyncFor`.
    pub(super) fn next_async_item(&mut self, at: Location) -> Label {
        let finished = self.jump_ahead(SetupHandler, at);
        self.op(GetAsyncNext, at);
        self.op(YieldFrom, at);
        self.op(PopHandler, at);
        finished
    }

    fn assert_statement(&mut self, assert: &'a ast::StmtAssert, at: Location) {
        if assert.test.as_tuple_expr().is_some_and(|tuple| !tuple.is_empty()) {
            self.warn(assert.range, "assertion is always true, perhaps remove parentheses?".into());
        }
        if self.options.optimize > 0 {
            return;
        }
        let end = self.label();
        self.branch(&assert.test, true, end);
        self.emit(LoadCommon, 0, at);
        if let Some(message) = &assert.msg {
            self.expression(message);
            self.emit(Call, 1, at);
        }
        self.emit(Raise, 1, self.at(assert.test.range()));
        self.place(end);
    }

    fn import(&mut self, alias: &ast::Alias, at: Location) {
        self.load_int(0, at);
        self.load_const(Constant::None, at);
        self.named(ImportName, &alias.name.id, at);
        let mut path = alias.name.split('.').map(Name::new);
        let top = path.next().unwrap_or_default();
        let Some(name) = &alias.asname else { return self.store_name(&top, at) };
        for part in path {
            self.named(ImportFrom, &part, at);
            self.emit(Swap, 2, at);
            self.op(Pop, at);
        }
        self.store_name(&name.id, at);
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom, at: Location) {
        self.load_int(import.level as usize, at);
        self.load_const(names_tuple(import.names.iter().map(|alias| alias.name.as_str())), at);
        self.named(ImportName, &import.module.as_ref().map(|module| module.id.clone()).unwrap_or_default(), at);
        for alias in &import.names {
            if alias.name.as_str() == "*" {
                return self.op(ImportStar, at);
            }
            self.named(ImportFrom, &alias.name.id, at);
            self.store_name(&alias.asname.as_ref().unwrap_or(&alias.name).id, at);
        }
        self.op(Pop, at);
    }
}
