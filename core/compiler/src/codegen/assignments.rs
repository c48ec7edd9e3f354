//! Assignment in all its forms, and `del`.

use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::{Ranged, TextRange};

use super::Generator;
use super::expressions::binary_operator;
use crate::code::Location;
use crate::opcode::Opcode::*;
use crate::scopes::ScopeKind;
use crate::with_stack;

fn sequence_items(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::Tuple(ast::ExprTuple { elts, .. }) | Expr::List(ast::ExprList { elts, .. }) => Some(elts),
        _ => None,
    }
}

impl<'a> Generator<'a> {
    pub(super) fn assignment(&mut self, statement: &'a ast::StmtAssign, at: Location) {
        if let ([target], Expr::Tuple(values)) = (&*statement.targets, &*statement.value)
            && let Some(targets) = sequence_items(target)
            && (2..=3).contains(&targets.len())
            && targets.len() == values.len()
            && !targets.iter().chain(&values.elts).any(Expr::is_starred_expr)
        {
            values.elts.iter().for_each(|value| self.expression(value));
            self.op(Nop, self.at(values.range));
            return self.assign_several(targets, self.at(target.range()));
        }
        self.expression(&statement.value);
        for (index, target) in statement.targets.iter().enumerate() {
            if index + 1 < statement.targets.len() {
                self.emit(Copy, 1, at);
            }
            self.assign(target);
        }
    }

    /// Assigns two or three values, the last one topmost, with no tuple.
    fn assign_several(&mut self, targets: &'a [Expr], at: Location) {
        let text = |target: &'a Expr| target.as_name_expr().map(|name| &name.id);
        let order_is_unseen = at.line == at.end_line
            && targets.iter().enumerate().all(|(index, target)| {
                self.is_steady_local(target) && targets[..index].iter().all(|other| text(other) != text(target))
            });
        if order_is_unseen {
            targets.iter().rev().for_each(|target| self.assign(target));
        } else {
            self.emit(Swap, targets.len(), at);
            targets.iter().for_each(|target| self.assign(target));
        }
    }

    /// Assigns the top value.
    pub(super) fn assign(&mut self, target: &'a Expr) {
        let at = self.at(target.range());
        if sequence_items(target).is_none() {
            self.before_binding(at);
        }
        match target {
            Expr::Name(name) => self.store_name(&name.id, at),
            Expr::Attribute(attribute) => {
                self.note_static_attribute(attribute);
                self.expression(&attribute.value);
                self.named(StoreAttr, &attribute.attr.id, self.attribute_location(attribute));
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value);
                self.expression(&subscript.slice);
                self.op(StoreItem, at);
            }
            _ => match sequence_items(target) {
                Some(targets) => with_stack(|| self.unpack_into(targets, target.range())),
                None => self.fail(target.range(), "starred assignment target must be in a list or tuple"),
            },
        }
    }

    fn unpack_into(&mut self, targets: &'a [Expr], range: TextRange) {
        let star = targets.iter().position(Expr::is_starred_expr);
        if star != targets.iter().rposition(Expr::is_starred_expr) {
            self.fail(range, "multiple starred expressions in assignment");
        }
        self.unpack(targets.len(), star, range, "assignment");
        for target in targets {
            self.assign(target.as_starred_expr().map_or(target, |starred| &starred.value));
        }
    }

    pub(super) fn unpack(&mut self, count: usize, star: Option<usize>, range: TextRange, construct: &str) {
        match star {
            None => self.emit(Unpack, count, self.at(range)),
            Some(256..) => self.fail(range, &format!("too many expressions in star-unpacking {construct}")),
            Some(before) => self.emit(UnpackStar, before | (count - before - 1) << 8, self.at(range)),
        }
    }

    fn note_static_attribute(&mut self, attribute: &ast::ExprAttribute) {
        let all = &self.scopes.all;
        if attribute.value.as_name_expr().is_some_and(|name| name.id == "self")
            && let Some(class) =
                self.outer_units.iter_mut().rfind(|unit| all[all[unit.scope].frame].kind == ScopeKind::Class)
            && let Err(position) = class.static_attributes.binary_search(&attribute.attr.id)
        {
            class.static_attributes.insert(position, attribute.attr.id.clone());
        }
    }

    pub(super) fn augmented_assignment(&mut self, statement: &'a ast::StmtAugAssign, at: Location) {
        let target = &*statement.target;
        let whole = self.at(target.range());
        let (parts, target_at): (&[&'a Expr], _) = match target {
            Expr::Attribute(attribute) => (&[&attribute.value], self.attribute_location(attribute)),
            Expr::Subscript(subscript) => (&[&subscript.value, &subscript.slice], whole),
            _ => (&[], whole),
        };
        let reloads = parts.iter().all(|part| self.can_reload(part));
        parts.iter().for_each(|part| self.expression(part));
        if !reloads {
            parts.iter().for_each(|_| self.emit(Copy, parts.len(), whole));
        }
        match target {
            Expr::Name(name) => self.load_name(&name.id, whole),
            Expr::Attribute(attribute) => self.named(LoadAttr, &attribute.attr.id, target_at),
            _ => self.op(LoadItem, whole),
        }
        self.evaluated(whole);
        self.expression(&statement.value);
        self.operator(Inplace, binary_operator(statement.op), at);
        self.before_binding(at);
        if reloads {
            parts.iter().for_each(|part| self.reload(part));
        } else {
            (2..=parts.len() + 1).rev().for_each(|depth| self.emit(Swap, depth, target_at));
        }
        match target {
            Expr::Name(name) => self.store_name(&name.id, whole),
            Expr::Attribute(attribute) => self.named(StoreAttr, &attribute.attr.id, target_at),
            _ => self.op(StoreItem, whole),
        }
    }

    pub(super) fn delete(&mut self, target: &'a Expr) {
        let at = self.at(target.range());
        match target {
            Expr::Name(name) => self.delete_name(&name.id, at),
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value);
                self.named(DeleteAttr, &attribute.attr.id, self.attribute_location(attribute));
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value);
                self.expression(&subscript.slice);
                self.op(DeleteItem, at);
            }
            _ => sequence_items(target).unwrap_or_default().iter().for_each(|target| self.delete(target)),
        }
    }
}
