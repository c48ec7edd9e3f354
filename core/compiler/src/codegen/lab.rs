//! What the lab's rules change in the code. Under Python's rules, nothing here adds or alters an instruction.

use ruff_python_ast::{self as ast, BoolOp, Expr, Keyword};

use super::constants::{names_tuple, truth};
use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::{self, *};
use crate::rules::{Division, Integers, Logic, Order, Passing, TailCalls, Truth, Typing};
use crate::scopes::{ScopeKind, uses};

impl<'a> Generator<'a> {
    /// Emits an operator that the program wrote.
    pub(super) fn operator(&mut self, opcode: Opcode, arg: usize, at: Location) {
        let rules = self.options.rules;
        let is_weak = rules.typing != Typing::Strong;
        let is_changed = is_weak || rules.integers != Integers::Big || rules.division != Division::True;
        let opcode = match opcode {
            Unary if is_changed => LabUnary,
            Binary if is_changed => LabBinary,
            Inplace if is_changed => LabInplace,
            Compare if is_weak => LabCompare,
            _ => opcode,
        };
        self.emit(opcode, arg, at);
    }

    pub(super) fn fit(&self, constant: Constant) -> Constant {
        match constant {
            Constant::Int(number) => self.options.rules.integers.fit(number),
            other => other,
        }
    }

    pub(super) fn is_true(&self, constant: &Constant) -> bool {
        match self.options.rules.truth {
            Truth::Python => truth(constant),
            Truth::Ruby => !matches!(constant, Constant::None | Constant::Bool(false)),
        }
    }

    /// Comes before an instruction that asks for the truth of the top value.
    pub(super) fn before_test(&mut self, at: Location) {
        if self.options.rules.truth == Truth::Ruby {
            self.op(LabTruth, at);
        }
    }

    /// Pops a value, and goes to `target` if its truth is `when`.
    pub(super) fn jump_when(&mut self, when: bool, target: Label, at: Location) {
        self.before_test(at);
        self.jump(if when { JumpIfTrue } else { JumpIfFalse }, target, at);
    }

    /// Comes before an assignment of the top value.
    pub(super) fn before_binding(&mut self, at: Location) {
        if self.options.rules.binding == Passing::Copy {
            self.op(LabCopy, at);
        }
    }

    /// The start of a unit. It comes before the call's own step, which therefore shows the outcome.
    pub(super) fn prologue(&mut self) {
        let (id, scope, rules) = (self.unit.scope, self.scope(), self.options.rules);
        if !matches!(scope.kind, ScopeKind::Function | ScopeKind::Lambda) {
            return;
        }
        if rules.tail_calls == TailCalls::Eliminate && !scope.is_generator && !scope.is_coroutine {
            self.op(LabReplaceCaller, NOWHERE);
        }
        if rules.binding == Passing::Copy {
            for (name, _) in scope.symbols.iter().filter(|(_, symbol)| symbol.uses & uses::PARAMETER != 0) {
                self.variable(LoadLocal, name, id, NOWHERE);
                self.op(LabCopy, NOWHERE);
                self.variable(StoreLocal, name, id, NOWHERE);
            }
        }
    }

    pub(super) fn is_eager(&self) -> bool {
        self.options.rules.logic == Logic::Eager
    }

    /// Evaluates both sides of each `and` or `or`, and then keeps the one that Python would give.
    pub(super) fn eager_value(&mut self, operation: &'a ast::ExprBoolOp, at: Location) {
        self.expression(&operation.values[0]);
        for operand in &operation.values[1..] {
            let chosen = self.label();
            self.expression(operand);
            self.emit(Copy, 2, at);
            self.jump_when(operation.op == BoolOp::Or, chosen, at);
            self.emit(Swap, 2, at);
            self.place(chosen);
            self.op(Pop, at);
        }
    }

    pub(super) fn goes_backwards(&self, call: &ast::ExprCall) -> bool {
        self.options.rules.arguments == Order::RightToLeft && call.arguments.len() > 1
    }

    /// Evaluates the arguments from the last to the first, and calls what is under them.
    pub(super) fn call_backwards(&mut self, is_method: bool, call: &'a ast::ExprCall, at: Location) {
        let (arguments, keywords) = (&*call.arguments.args, &*call.arguments.keywords);
        keywords.iter().rev().for_each(|keyword| self.expression(&keyword.value));
        for argument in arguments.iter().rev() {
            self.expression(argument.as_starred_expr().map_or(argument, |starred| &starred.value));
        }
        if !super::calls::is_simple(arguments, keywords) {
            return self.gather_and_call(arguments, keywords, at);
        }
        let count = call.arguments.len();
        self.emit(Swap, count, at);
        for near in 2..=count / 2 {
            [near, count + 1 - near, near].into_iter().for_each(|depth| self.emit(Swap, depth, at));
        }
        if keywords.is_empty() {
            return self.emit(if is_method { CallMethod } else { Call }, count, at);
        }
        self.load_const(names_tuple(keywords.iter().filter_map(|keyword| keyword.arg.as_deref())), at);
        self.emit(if is_method { CallMethodKw } else { CallKw }, count, at);
    }

    /// The values of the arguments are on the stack, the first one topmost.
    fn gather_and_call(&mut self, arguments: &[Expr], keywords: &[Keyword], at: Location) {
        self.op(BuildList, at);
        for argument in arguments {
            self.emit(Swap, 2, at);
            if argument.is_starred_expr() { self.op(ListExtend, at) } else { self.emit(ListAppend, 1, at) }
        }
        self.op(ListToTuple, at);
        if keywords.is_empty() {
            return self.op(CallUnpacked, at);
        }
        // `DictMerge` wants the callable, the tuple and the dictionary side by side, above the keywords' values.
        self.emit(Copy, keywords.len() + 2, at);
        self.emit(Swap, 2, at);
        self.op(BuildDict, at);
        for (index, keyword) in keywords.iter().enumerate() {
            if let Some(name) = &keyword.arg {
                self.load_str(name, at);
                self.emit(Copy, index + 5, at);
                self.emit(BuildDict, 1, at);
            } else {
                self.emit(Copy, index + 4, at);
            }
            self.op(DictMerge, at);
        }
        self.emit(CallUnpacked, 1, at);
        for _ in 0..=keywords.len() {
            self.emit(Swap, 2, at);
            self.op(Pop, at);
        }
    }
}
