//! `return`, `break` and `continue`, which must undo each block that they leave.

use ruff_python_ast::name::Name;
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::Location;
use crate::opcode::Opcode::*;

/// CPython's limit.
const MOST_BLOCKS: usize = 21;

/// A construct around the code being compiled, with what it has on the stack and the handlers that it has open.
#[derive(Clone, Copy)]
pub(super) enum Block<'a> {
    Loop {
        top: Label,
        end: Label,
        has_iterator: bool,
    },
    /// The body of `try` with `except`: one handler.
    Guarded,
    /// The body of `try` with this `finally` block: one handler.
    BeforeFinally(&'a [Stmt]),
    /// A `finally` block run for an exception: the previous exception and this one, and one handler.
    Finally,
    /// A `finally` block run for a `return`: the result.
    PendingResult,
    /// The `except` clauses of a statement. The one that runs has the state.
    Handlers,
    /// The `except*` clauses of a statement, which nothing may leave early.
    GroupHandlers,
    /// An `except` clause: the previous exception and one handler, and another if it has a name.
    Except(Option<&'a Name>),
    /// The body of `with`: the exit method and one handler.
    With {
        is_async: bool,
        at: Location,
    },
}

impl<'a> Generator<'a> {
    pub(super) fn open(&mut self, block: Block<'a>, range: TextRange) {
        // CPython counts one more for the whole body of a generator or coroutine.
        let implicit = usize::from(self.frame().is_generator || self.frame().is_coroutine);
        if self.unit.blocks.len() + implicit >= MOST_BLOCKS {
            self.fail(range, "too many statically nested blocks");
        }
        self.unit.blocks.push(block);
    }

    pub(super) fn block(&mut self, block: Block<'a>, body: &'a [Stmt], range: TextRange) {
        self.open(block, range);
        self.statements(body);
        self.unit.blocks.pop();
    }

    /// Compiles a `finally` block once more, for another way out of its `try`.
    pub(super) fn copy_finally(&mut self, body: &'a [Stmt]) {
        let (Some(first), Some(last), None) = (body.first(), body.last(), &self.error) else { return };
        let range = first.range().cover(last.range());
        match self.copy_budget.checked_sub(range.len().into()) {
            Some(left) => {
                self.copy_budget = left;
                self.statements(body);
            }
            None => self.error = Some(self.source.too_deep(range)),
        }
    }

    fn warn_if_in_finally(&mut self, keyword: &str, range: TextRange) {
        let innermost = self.unit.blocks.iter().rfind(|block| matches!(block, Block::Loop { .. } | Block::Finally));
        if matches!(innermost, Some(Block::Finally)) {
            self.warn(range, format!("'{keyword}' in a 'finally' block"));
        }
    }

    pub(super) fn return_statement(&mut self, statement: &'a ast::StmtReturn, mut at: Location) {
        let (frame, value) = (self.frame(), statement.value.as_deref());
        if !frame.kind.is_function_like() {
            self.fail(statement.range, "'return' outside function");
        } else if value.is_some() && frame.is_coroutine && frame.is_generator {
            self.fail(statement.range, "'return' with value in async generator");
        }
        self.warn_if_in_finally("return", statement.range);
        // A literal can wait until the blocks are left.
        let computed = value.filter(|value| !value.is_literal_expr());
        let value_at = value.map(|value| self.at(value.range())).filter(|value_at| value_at.line == at.line);
        match computed {
            Some(value) => self.expression(value),
            None => at = value_at.unwrap_or(at),
        }
        if computed.is_none() || value_at.is_none() {
            self.op(Nop, at);
        }
        let blamed = value.filter(|_| computed.is_none() && value_at.is_some()).map_or(statement.range, Ranged::range);
        self.leave_blocks(0, computed.is_some(), &mut at, blamed);
        if computed.is_none() {
            let constant = value.and_then(|value| self.constant(value));
            self.load_const(constant.unwrap_or(crate::Constant::None), at);
        }
        self.op(Return, at);
    }

    pub(super) fn leave_iteration(&mut self, is_break: bool, range: TextRange) {
        let mut at = self.at(range);
        self.warn_if_in_finally(if is_break { "break" } else { "continue" }, range);
        self.op(Nop, at);
        let innermost = self.unit.blocks.iter().rposition(|block| matches!(block, Block::Loop { .. }));
        self.leave_blocks(innermost.map_or(0, |index| index + usize::from(!is_break)), false, &mut at, range);
        match innermost.map(|index| self.unit.blocks[index]) {
            Some(Block::Loop { top, end, .. }) => self.jump(Jump, if is_break { end } else { top }, at),
            _ => self.fail(range, if is_break { "'break' outside loop" } else { "'continue' not properly in loop" }),
        }
    }

    /// Undoes all but the outermost `kept` blocks, under the top value if `has_result`.
    fn leave_blocks(&mut self, kept: usize, has_result: bool, at: &mut Location, range: TextRange) {
        let mut left = Vec::new();
        while self.unit.blocks.len() > kept
            && let Some(block) = self.unit.blocks.pop()
        {
            self.leave_block(block, has_result, at, range);
            left.push(block);
        }
        self.unit.blocks.extend(left.into_iter().rev());
    }

    fn leave_block(&mut self, block: Block<'a>, has_result: bool, at: &mut Location, range: TextRange) {
        let uncover = |this: &mut Self, at| {
            if has_result {
                this.emit(Swap, 2, at);
            }
        };
        match block {
            Block::Loop { has_iterator: false, .. } | Block::Handlers => {}
            Block::Loop { .. } | Block::PendingResult => {
                uncover(self, *at);
                self.op(Pop, *at);
            }
            Block::GroupHandlers => {
                self.fail(range, "'break', 'continue' and 'return' cannot appear in an except* block")
            }
            Block::Guarded => self.op(PopHandler, *at),
            Block::BeforeFinally(body) => {
                self.op(PopHandler, *at);
                let depth = self.unit.blocks.len();
                if has_result {
                    self.open(Block::PendingResult, range);
                }
                self.copy_finally(body);
                self.unit.blocks.truncate(depth);
                *at = NOWHERE;
            }
            Block::Finally => {
                uncover(self, *at);
                self.op(Pop, *at);
                self.op(PopHandler, *at);
                uncover(self, *at);
                self.op(LeaveExcept, *at);
            }
            Block::Except(name) => {
                name.iter().for_each(|_| self.op(PopHandler, *at));
                self.op(PopHandler, *at);
                uncover(self, *at);
                self.op(LeaveExcept, *at);
                name.iter().for_each(|name| self.clear_name(name, *at));
            }
            Block::With { is_async, at: with_at } => {
                self.op(PopHandler, with_at);
                uncover(self, with_at);
                self.call_exit(is_async, with_at);
                *at = NOWHERE;
            }
        }
    }
}
