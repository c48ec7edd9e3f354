//! Comprehensions, which run in the frame around them, and generator expressions, which have their own.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::unit::Label;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::{self, *};
use crate::scopes::{Binding, ScopeId, ScopeKind};

/// One `for` clause, while the code inside it is compiled.
struct Level {
    /// The top and the end of the loop. `for x in [value]` needs none.
    repeat: Option<(Label, Label)>,
    next_item: Label,
    is_async: bool,
}

/// The only item of a list or tuple display.
fn sole_item(iterable: &Expr) -> Option<&Expr> {
    match iterable {
        Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) if elts.len() == 1 => {
            Some(&elts[0]).filter(|item| !item.is_starred_expr())
        }
        _ => None,
    }
}

impl<'a> Generator<'a> {
    pub(super) fn comprehension(&mut self, whole: &'a Expr, at: Location) {
        let (build, add, clauses, key, value): (_, _, &[_], _, _) = match whole {
            Expr::ListComp(list) => (BuildList, ListAppend, &list.generators, None, &list.elt),
            Expr::SetComp(set) => (BuildSet, SetAdd, &set.generators, None, &set.elt),
            Expr::DictComp(dict) => (BuildDict, DictAdd, &dict.generators, dict.key.as_deref(), &dict.value),
            _ => return,
        };
        let scope =
            self.scopes.find(ScopeKind::Comprehension, whole.range()).expect("the symbol table has every scope");
        // The first line visited is that of the iterable.
        let start = self.at(clauses[0].iter.range());
        self.op(build, start);
        self.iterator(&clauses[0]);
        let cleanup = self.jump_ahead(SetupWith, at);
        self.op(Nop, at);
        for cell in &self.scopes.all[scope].cells {
            self.variable(MakeCell, cell, scope, at);
        }
        let outer = std::mem::replace(&mut self.unit.scope, scope);
        self.loops(clauses, key, value, Some(add), at);
        self.unit.scope = outer;
        self.op(PopHandler, NOWHERE);
        self.clear_variables(scope, at);
        let end = self.jump_ahead(Jump, at);
        self.place(cleanup);
        self.clear_variables(scope, NOWHERE);
        self.op(Reraise, at);
        self.place(end);
    }

    fn clear_variables(&mut self, scope: ScopeId, at: Location) {
        for (name, symbol) in &self.scopes.all[scope].symbols {
            if matches!(symbol.binding, Binding::Local | Binding::Cell) {
                self.variable(ClearLocal, name, scope, at);
            }
        }
    }

    pub(super) fn generator_expression(&mut self, generator: &'a ast::ExprGenerator, at: Location) {
        self.enter_unit(ScopeKind::Generator, generator.range, at.line);
        self.load_hidden(".0", at);
        self.loops(&generator.generators, None, &generator.elt, None, at);
        self.return_none();
        self.make_function(0, at);
        self.iterator(&generator.generators[0]);
        self.emit(Call, 1, at);
    }

    /// Calls what is under a generator expression. As in CPython, `any`, `all` and `tuple` become a loop in this
    /// frame, which visits the line again for each item.
    pub(super) fn consume(&mut self, callee: &Expr, at: Location) {
        let name = callee.as_name_expr().map(|name| &name.id);
        let Some(name) = name.filter(|name| matches!(name.as_str(), "any" | "all" | "tuple")) else {
            return self.emit(Call, 1, at);
        };
        let (inner, done, end) = (self.at(callee.range()), self.label(), self.label());
        self.named(IsBuiltin, name, inner);
        let other = self.jump_ahead(JumpIfFalse, inner);
        if name == "tuple" {
            self.op(BuildList, inner);
            self.emit(Swap, 2, inner);
            let top = self.label_here();
            self.jump(ForIter, done, inner);
            self.emit(ListAppend, 2, inner);
            self.jump(Jump, top, inner);
            self.place(done);
            self.op(ListToTuple, inner);
            self.emit(Swap, 2, inner);
            self.op(Pop, inner);
        } else {
            let top = self.label_here();
            self.jump(ForIter, done, inner);
            let decided = self.jump_ahead(if name == "any" { JumpIfTrue } else { JumpIfFalse }, inner);
            self.jump(Jump, top, inner);
            self.place(decided);
            self.op(Pop, inner);
            self.op(Pop, inner);
            self.load_const(Constant::Bool(name == "any"), inner);
            self.jump(Jump, end, inner);
            self.place(done);
            self.op(Pop, inner);
            self.load_const(Constant::Bool(name == "all"), inner);
        }
        self.jump(Jump, end, inner);
        self.place(other);
        self.emit(Call, 1, at);
        self.place(end);
    }

    fn iterator(&mut self, clause: &'a ast::Comprehension) {
        self.iterable(&clause.iter);
        self.op(if clause.is_async { GetAsyncIter } else { GetIter }, self.at(clause.iter.range()));
    }

    /// Runs the clauses, given the first one's iterator. Each element goes to `add`, or else is yielded.
    fn loops(
        &mut self,
        clauses: &'a [ast::Comprehension],
        key: Option<&'a Expr>,
        value: &'a Expr,
        add: Option<Opcode>,
        at: Location,
    ) {
        let mut levels = Vec::with_capacity(clauses.len());
        for (index, clause) in clauses.iter().enumerate() {
            let mut level = Level { repeat: None, next_item: self.label(), is_async: clause.is_async };
            if let Some(item) = sole_item(&clause.iter).filter(|_| index > 0 && !clause.is_async) {
                self.expression(item);
            } else {
                if index > 0 {
                    self.iterator(clause);
                }
                let top = self.label_here();
                let end = if clause.is_async {
                    self.next_async_item(at)
                } else {
                    self.jump_ahead(ForIter, self.at(clause.iter.range()))
                };
                level.repeat = Some((top, end));
            }
            self.assign(&clause.target);
            clause.ifs.iter().for_each(|test| self.branch(test, false, level.next_item));
            levels.push(level);
        }

        key.iter().for_each(|key| self.expression(key));
        self.expression(value);
        let element = self.at(key.map_or(value.range(), |key| key.range().cover(value.range())));
        if let Some(add) = add {
            self.emit(add, 1 + levels.iter().filter(|level| level.repeat.is_some()).count(), element);
        } else {
            self.yield_top(element);
            self.op(Pop, element);
        }

        for level in levels.iter().rev() {
            self.place(level.next_item);
            if let Some((top, end)) = level.repeat {
                self.jump(Jump, top, element);
                self.place(end);
                if level.is_async {
                    self.op(EndAsyncFor, at);
                }
            }
        }
    }
}
