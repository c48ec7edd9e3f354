//! `try` and `with`.

use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, ExceptHandler};
use ruff_text_size::Ranged;

use super::blocks::Block;
use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;

impl<'a> Generator<'a> {
    /// Starts handling the exception on the stack. Gives the label for `restore_and_reraise`.
    fn enter_handler(&mut self, handler: Label, at: Location) -> Label {
        self.place(handler);
        self.op(EnterExcept, at);
        self.jump_ahead(SetupWith, at)
    }

    /// Where an exception goes that leaves a handler: the previous exception is under it.
    fn restore_and_reraise(&mut self, cleanup: Label) {
        self.place(cleanup);
        self.emit(Swap, 2, NOWHERE);
        self.op(LeaveExcept, NOWHERE);
        self.emit(Reraise, 1, NOWHERE);
    }

    pub(super) fn try_statement(&mut self, attempt: &'a ast::StmtTry, at: Location) {
        if attempt.finalbody.is_empty() {
            return self.try_except(attempt, at);
        }
        let handler = self.jump_ahead(SetupHandler, at);
        self.open(Block::BeforeFinally(&attempt.finalbody), attempt.range);
        if attempt.handlers.is_empty() {
            self.statements(&attempt.body)
        } else {
            self.try_except(attempt, at)
        }
        self.unit.blocks.pop();
        self.op(PopHandler, NOWHERE);
        self.copy_finally(&attempt.finalbody);
        let end = self.jump_ahead(Jump, NOWHERE);

        let cleanup = self.enter_handler(handler, NOWHERE);
        self.block(Block::Finally, &attempt.finalbody, attempt.range);
        self.op(Reraise, NOWHERE);
        self.restore_and_reraise(cleanup);
        self.place(end);
    }

    fn try_except(&mut self, attempt: &'a ast::StmtTry, at: Location) {
        let handler = self.jump_ahead(SetupHandler, at);
        self.block(Block::Guarded, &attempt.body, attempt.range);
        self.op(PopHandler, NOWHERE);
        self.statements(&attempt.orelse);
        let end = self.jump_ahead(Jump, NOWHERE);

        let cleanup = self.enter_handler(handler, NOWHERE);
        self.open(if attempt.is_star { Block::GroupHandlers } else { Block::Handlers }, attempt.range);
        for (index, ExceptHandler::ExceptHandler(clause)) in attempt.handlers.iter().enumerate() {
            if clause.type_.is_none() && index + 1 < attempt.handlers.len() {
                self.fail(clause.range, "default 'except:' must be last");
            }
            if attempt.is_star { self.group_clause(clause, index == 0) } else { self.except_clause(clause, end) }
        }
        self.unit.blocks.pop();
        if attempt.is_star {
            self.emit(ListAppend, 1, NOWHERE);
            self.op(MergeGroup, NOWHERE);
            let unhandled = self.jump_on_none(JumpIfFalse, NOWHERE);
            self.op(Pop, NOWHERE);
            self.op(PopHandler, NOWHERE);
            self.op(LeaveExcept, NOWHERE);
            self.jump(Jump, end, NOWHERE);
            self.place(unhandled);
        }
        self.op(Reraise, NOWHERE);
        self.restore_and_reraise(cleanup);
        self.place(end);
    }

    /// Jumps on whether the top value is `None`, and leaves it there.
    fn jump_on_none(&mut self, jump: crate::Opcode, at: Location) -> Label {
        self.emit(Copy, 1, at);
        self.load_const(Constant::None, at);
        self.op(Is, at);
        self.jump_ahead(jump, at)
    }

    fn bind_exception(&mut self, clause: &'a ast::ExceptHandlerExceptHandler, at: Location) -> Option<&'a Name> {
        let name = clause.name.as_ref().map(|name| &name.id);
        match name {
            Some(name) => self.store_name(name, at),
            None => self.op(Pop, at),
        }
        name
    }

    fn except_clause(&mut self, clause: &'a ast::ExceptHandlerExceptHandler, end: Label) {
        let (at, next) = (self.at(clause.range), self.label());
        if let Some(classes) = &clause.type_ {
            self.expression(classes);
            self.op(MatchException, at);
            self.jump(JumpIfFalse, next, at);
        }
        let name = self.bind_exception(clause, at);
        let unbind = name.map(|_| self.jump_ahead(SetupHandler, at));
        self.block(Block::Except(name), &clause.body, clause.range);
        name.iter().for_each(|_| self.op(PopHandler, NOWHERE));
        self.op(PopHandler, NOWHERE);
        self.op(LeaveExcept, NOWHERE);
        name.iter().for_each(|name| self.clear_name(name, NOWHERE));
        self.jump(Jump, end, NOWHERE);
        if let (Some(name), Some(unbind)) = (name, unbind) {
            self.place(unbind);
            self.clear_name(name, NOWHERE);
            self.emit(Reraise, 1, NOWHERE);
        }
        self.place(next);
    }

    /// Between clauses the stack holds the original exception, a list of those raised since, and what is left.
    fn group_clause(&mut self, clause: &'a ast::ExceptHandlerExceptHandler, is_first: bool) {
        let at = self.at(clause.range);
        if is_first {
            self.op(BuildList, at);
            self.emit(Copy, 2, at);
        }
        self.expression_or_none(clause.type_.as_deref(), at);
        self.op(SplitGroup, at);
        self.emit(Unpack, 2, at);
        let no_match = self.jump_on_none(JumpIfTrue, at);
        let name = self.bind_exception(clause, at);
        let raised = self.jump_ahead(SetupHandler, at);
        self.block(Block::Except(name), &clause.body, clause.range);
        self.op(PopHandler, NOWHERE);
        name.iter().for_each(|name| self.clear_name(name, NOWHERE));
        let next = self.jump_ahead(Jump, NOWHERE);

        self.place(raised);
        name.iter().for_each(|name| self.clear_name(name, NOWHERE));
        self.emit(ListAppend, 2, NOWHERE);
        self.jump(Jump, next, NOWHERE);

        self.place(no_match);
        self.op(Pop, at);
        self.place(next);
    }

    /// Compiles the statement from its item at `index` on.
    pub(super) fn with_statement(&mut self, with: &'a ast::StmtWith, index: usize) {
        let Some(item) = with.items.get(index).filter(|_| self.error.is_none()) else {
            return self.statements(&with.body);
        };
        let (at, is_async) = (self.at(item.context_expr.range()), with.is_async);
        let enter = if is_async { 2 } else { 0 };
        self.expression(&item.context_expr);
        self.emit(Copy, 1, at);
        self.emit(LoadSpecial, enter + 1, at);
        self.emit(Swap, 2, at);
        self.emit(LoadSpecial, enter, at);
        self.op(Call, at);
        if is_async {
            self.await_top(1, at);
        }
        let handler = self.jump_ahead(SetupWith, at);
        self.open(Block::With { is_async, at }, item.context_expr.range());
        match &item.optional_vars {
            Some(target) => self.assign(target),
            None => self.op(Pop, at),
        }
        self.with_statement(with, index + 1);
        self.unit.blocks.pop();
        self.op(PopHandler, NOWHERE);
        self.call_exit(is_async, at);
        let end = self.jump_ahead(Jump, at);

        let cleanup = self.enter_handler(handler, at);
        self.op(ExitWithException, at);
        if is_async {
            self.await_top(2, at);
        }
        let suppressed = self.jump_ahead(JumpIfTrue, at);
        self.emit(Reraise, 1, at);
        self.place(suppressed);
        for opcode in [Pop, PopHandler, LeaveExcept, Pop] {
            self.op(opcode, at);
        }
        self.jump(Jump, end, at);
        self.restore_and_reraise(cleanup);
        self.place(end);
    }

    /// Calls the exit method on top of the stack, with no exception.
    pub(super) fn call_exit(&mut self, is_async: bool, at: Location) {
        (0..3).for_each(|_| self.load_const(Constant::None, at));
        self.emit(Call, 3, at);
        if is_async {
            self.await_top(2, at);
        }
        self.op(Pop, at);
    }
}
