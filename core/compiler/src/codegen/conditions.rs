//! Conditions as jumps, and the expressions that may skip a part: `and`, `or`, `if`-`else` and comparison chains.

use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::unit::{Label, UNPLACED};
use super::{Generator, NOWHERE};
use crate::code::{Location, ShortCircuit};
use crate::opcode::CompareOp;
use crate::opcode::Opcode::*;
use crate::with_stack;

/// The range from the first of the expressions to the last.
fn span(expressions: &[Expr]) -> TextRange {
    expressions[0].range().cover(expressions[expressions.len() - 1].range())
}

impl<'a> Generator<'a> {
    /// Goes to `target` if the truth of `test` is `when`. Leaves nothing on the stack.
    pub(super) fn branch(&mut self, test: &'a Expr, when: bool, target: Label) {
        let at = self.at(test.range());
        if let Some(constant) = self.constant(test) {
            return if self.is_true(&constant) == when { self.jump(Jump, target, at) } else { self.op(Nop, at) };
        }
        with_stack(|| match test {
            Expr::UnaryOp(unary) if unary.op == ast::UnaryOp::Not => self.branch(&unary.operand, !when, target),
            Expr::BoolOp(operation) if !self.is_eager() => self.branch_on_operands(operation, when, target, false),
            Expr::Compare(chain) if chain.ops.len() > 1 => self.branch_on_chain(chain, when, target, at),
            Expr::If(choice) => {
                let otherwise = self.choose(choice);
                self.branch(&choice.body, when, target);
                let end = self.jump_ahead(Jump, NOWHERE);
                self.place(otherwise);
                self.branch(&choice.orelse, when, target);
                self.place(end);
            }
            _ => {
                self.expression(test);
                self.jump_when(when, target, at);
            }
        });
    }

    /// As `branch`, but the value goes along to `target`. Each operand's truth is asked for only once.
    fn branch_with_value(&mut self, operand: &'a Expr, when: bool, target: Label, at: Location) {
        if let Expr::BoolOp(operation) = operand {
            return with_stack(|| self.branch_on_operands(operation, when, target, true));
        }
        self.expression(operand);
        self.emit(Copy, 1, at);
        self.jump_when(when, target, at);
        self.op(Pop, at);
    }

    fn branch_on_operands(&mut self, operation: &'a ast::ExprBoolOp, when: bool, target: Label, with_value: bool) {
        let at = self.at(operation.range);
        let decisive = operation.op == BoolOp::Or;
        let past = self.label();
        for (index, operand) in operation.values.iter().enumerate() {
            let (start, rest) = (self.here(), &operation.values[index + 1..]);
            let (when, exit) = if rest.is_empty() || decisive == when { (when, target) } else { (decisive, past) };
            if with_value && exit == target {
                self.branch_with_value(operand, when, exit, at);
            } else if with_value && !operand.is_bool_op_expr() {
                self.expression(operand);
                self.jump_when(when, exit, at);
            } else {
                self.branch(operand, when, exit);
            }
            self.note_skips(start, Some(exit), rest);
        }
        self.place(past);
    }

    pub(super) fn boolean_value(&mut self, operation: &'a ast::ExprBoolOp) {
        let at = self.at(operation.range);
        let end = self.label();
        for (index, operand) in operation.values.iter().enumerate() {
            let (start, rest) = (self.here(), &operation.values[index + 1..]);
            if rest.is_empty() {
                self.expression(operand);
            } else {
                self.branch_with_value(operand, operation.op == BoolOp::Or, end, at);
                self.note_skips(start, Some(end), rest);
            }
        }
        self.place(end);
    }

    /// Whether a way out of a conditional jump does nothing but tidy the stack until it reaches `exit`, which is
    /// not placed yet, or else the next instruction to be emitted.
    fn leads_to(&self, jump: usize, mut is_taken: bool, exit: Option<Label>) -> bool {
        let instructions = &self.unit.code.instructions;
        let mut index = jump;
        loop {
            let label = Label(instructions[index].arg);
            index = match is_taken.then(|| self.unit.labels[label.0 as usize]) {
                Some(UNPLACED) => return exit == Some(label),
                Some(target) => target as usize,
                None => index + 1,
            };
            match instructions.get(index).map(|instruction| instruction.opcode) {
                Some(opcode @ (Pop | Jump)) => is_taken = opcode == Jump,
                next => return next.is_none() && exit.is_none(),
            }
        }
    }

    /// Records that each way to `exit` from a conditional jump since `start` passes over `skipped`.
    fn note_skips(&mut self, start: usize, exit: Option<Label>, skipped: &[Expr]) {
        if !self.options.steppable || skipped.is_empty() {
            return;
        }
        let skipped = self.at(span(skipped));
        for jump in start..self.here() {
            if matches!(self.unit.code.instructions[jump].opcode, JumpIfFalse | JumpIfTrue) {
                for when_taken in [true, false] {
                    if self.leads_to(jump, when_taken, exit) {
                        self.unit.code.short_circuits.push(ShortCircuit { jump: jump as u32, when_taken, skipped });
                    }
                }
            }
        }
    }

    /// Compiles the test of a conditional expression. Gives the label for its `else` part.
    fn choose(&mut self, choice: &'a ast::ExprIf) -> Label {
        let (start, otherwise) = (self.here(), self.label());
        self.branch(&choice.test, false, otherwise);
        self.note_skips(start, Some(otherwise), std::slice::from_ref(&choice.body));
        self.note_skips(start, None, std::slice::from_ref(&choice.orelse));
        otherwise
    }

    pub(super) fn conditional_value(&mut self, choice: &'a ast::ExprIf) {
        let otherwise = self.choose(choice);
        self.expression(&choice.body);
        let end = self.jump_ahead(Jump, NOWHERE);
        self.place(otherwise);
        self.expression(&choice.orelse);
        self.place(end);
    }

    fn compare(&mut self, operator: CmpOp, at: Location) {
        let (opcode, arg) = match operator {
            CmpOp::Lt => (Compare, CompareOp::Less as usize),
            CmpOp::LtE => (Compare, CompareOp::LessEqual as usize),
            CmpOp::Eq => (Compare, CompareOp::Equal as usize),
            CmpOp::NotEq => (Compare, CompareOp::NotEqual as usize),
            CmpOp::Gt => (Compare, CompareOp::Greater as usize),
            CmpOp::GtE => (Compare, CompareOp::GreaterEqual as usize),
            CmpOp::Is => (Is, 0),
            CmpOp::IsNot => (Is, 1),
            CmpOp::In => (Contains, 0),
            CmpOp::NotIn => (Contains, 1),
        };
        self.operator(opcode, arg, at);
    }

    /// Compiles a chain down to the result of its last comparison. An earlier one that is false goes to
    /// `failed`, with its right operand on the stack if `copies`, and then its result if `with_value`.
    fn chain(&mut self, chain: &'a ast::ExprCompare, failed: Label, copies: bool, with_value: bool, at: Location) {
        self.check_comparison(chain);
        self.expression(&chain.operands[0]);
        for (index, &operator) in chain.ops.iter().enumerate() {
            let (operand, rest) = (&chain.operands[index + 1], &chain.operands[index + 2..]);
            if rest.is_empty() {
                if matches!(operator, CmpOp::In | CmpOp::NotIn) {
                    self.iterable(operand);
                } else {
                    self.expression(operand);
                }
                return self.compare(operator, at);
            }
            self.expression(operand);
            if copies {
                self.emit(Swap, 2, at);
                self.emit(Copy, 2, at);
            }
            self.compare(operator, at);
            let start = self.here();
            if with_value {
                self.emit(Copy, 1, at);
            }
            self.jump_when(false, failed, at);
            self.note_skips(start, Some(failed), rest);
            if with_value {
                self.op(Pop, at);
            }
            if !copies {
                self.reload(operand);
            }
        }
    }

    fn needs_copies(&self, chain: &ast::ExprCompare) -> bool {
        !chain.operands[1..chain.ops.len()].iter().all(|middle| self.can_reload(middle))
    }

    pub(super) fn comparison_value(&mut self, chain: &'a ast::ExprCompare, at: Location) {
        let (failed, copies) = (self.label(), self.needs_copies(chain));
        self.chain(chain, failed, copies, true, at);
        if copies {
            let end = self.jump_ahead(Jump, NOWHERE);
            self.place(failed);
            self.emit(Swap, 2, at);
            self.op(Pop, at);
            self.place(end);
        } else if chain.ops.len() > 1 {
            self.place(failed);
        }
    }

    fn branch_on_chain(&mut self, chain: &'a ast::ExprCompare, when: bool, target: Label, at: Location) {
        let copies = self.needs_copies(chain);
        let failed = if copies || when { self.label() } else { target };
        self.chain(chain, failed, copies, false, at);
        self.evaluated(at);
        self.jump_when(when, target, at);
        if copies {
            let end = self.jump_ahead(Jump, NOWHERE);
            self.place(failed);
            self.op(Pop, at);
            if !when {
                self.jump(Jump, target, NOWHERE);
            }
            self.place(end);
        } else if when {
            self.place(failed);
        }
    }
}
