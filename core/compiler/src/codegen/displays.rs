//! Tuple, list, set and dictionary displays.

use ruff_python_ast::{DictItem, Expr};
use ruff_text_size::Ranged;

use super::{Generator, STACK_LIMIT};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collection {
    Tuple,
    List,
    Set,
}

impl<'a> Generator<'a> {
    pub(super) fn collection(&mut self, kind: Collection, items: &'a [Expr], at: Location) {
        if items.len() > 2
            && kind != Collection::Tuple
            && let Some(constants) = self.constants(items)
        {
            // A set takes the order of the frozen one, which can differ from adding the items in turn.
            let (build, constant, extend) = match kind {
                Collection::Set => (BuildSet, Constant::FrozenSet(constants), SetUpdate),
                _ => (BuildList, Constant::Tuple(constants), ListExtend),
            };
            self.op(build, at);
            self.load_const(constant, at);
            return self.op(extend, at);
        }
        self.gather(kind, 0, items, at);
    }

    /// Builds a collection of the `pushed` values already on the stack, and then `items`.
    pub(super) fn gather(&mut self, kind: Collection, pushed: usize, items: &'a [Expr], at: Location) {
        let is_long = pushed + items.len() > STACK_LIMIT;
        if is_long
            && pushed == 0
            && kind == Collection::Tuple
            && let Some(constants) = self.constants(items)
        {
            return self.load_const(Constant::Tuple(constants), at);
        }
        let direct = if is_long { 0 } else { items.iter().take_while(|item| !item.is_starred_expr()).count() };
        items[..direct].iter().for_each(|item| self.expression(item));
        let (build, add, extend) = match kind {
            Collection::Tuple if direct == items.len() => return self.emit(BuildTuple, pushed + direct, at),
            Collection::Set => (BuildSet, SetAdd, SetUpdate),
            _ => (BuildList, ListAppend, ListExtend),
        };
        self.emit(build, pushed + direct, at);
        for item in &items[direct..] {
            if let Expr::Starred(starred) = item {
                self.expression(&starred.value);
                self.op(extend, at);
            } else {
                self.expression(item);
                self.emit(add, 1, at);
            }
        }
        if kind == Collection::Tuple {
            self.op(ListToTuple, at);
        }
    }

    /// An operand of `in` or `for`. Nothing can change it, so a display can be made of an immutable kind.
    pub(super) fn iterable(&mut self, iterable: &'a Expr) {
        let constant = match iterable {
            Expr::List(list) => self.constants(&list.elts).map(Constant::Tuple),
            Expr::Set(set) => self.constants(&set.elts).map(Constant::FrozenSet),
            _ => None,
        };
        match constant {
            Some(constant) => self.load_const(constant, self.at(iterable.range())),
            None => self.expression(iterable),
        }
    }

    pub(super) fn dictionary(&mut self, items: &'a [DictItem], at: Location) {
        let pairs = items.iter().take_while(|item| item.key.is_some()).count();
        let direct = if pairs * 2 > STACK_LIMIT { 0 } else { pairs };
        items[..direct].iter().for_each(|item| self.dictionary_item(item));
        self.emit(BuildDict, direct, at);
        for item in &items[direct..] {
            self.dictionary_item(item);
            if item.key.is_some() { self.emit(DictAdd, 1, at) } else { self.op(DictUpdate, at) }
        }
    }

    fn dictionary_item(&mut self, item: &'a DictItem) {
        item.key.iter().for_each(|key| self.expression(key));
        self.expression(&item.value);
    }

    /// Starts a dictionary of `count` pairs. Call `end_pair` after pushing each, and then `end_pairs`.
    pub(super) fn begin_pairs(&mut self, count: usize, at: Location) {
        if count * 2 > STACK_LIMIT {
            self.op(BuildDict, at);
        }
    }

    pub(super) fn end_pair(&mut self, count: usize) {
        if count * 2 > STACK_LIMIT {
            self.emit(DictAdd, 1, super::NOWHERE);
        }
    }

    pub(super) fn end_pairs(&mut self, count: usize, at: Location) {
        if count * 2 <= STACK_LIMIT {
            self.emit(BuildDict, count, at);
        }
    }
}
