//! Reading, binding and unbinding a name, by where its variable lives.

use ruff_python_ast::Expr;
use ruff_python_ast::name::Name;

use super::constants::is_constant;
use super::{Generator, NOWHERE};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::scopes::{Binding, NAMESPACE_CELL, ScopeId, ScopeKind, uses};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Load,
    Store,
    Delete,
}

#[derive(Clone, Copy)]
enum Home {
    Slot(ScopeId),
    Cell(ScopeId),
    Globals,
    /// The namespace of a module or class body.
    Namespace,
}

impl Generator<'_> {
    fn home(&self, mangled: &str) -> Home {
        let (id, scope) = (self.unit.scope, self.scope());
        match scope.binding(mangled) {
            Binding::Local if scope.kind.is_function_like() => Home::Slot(id),
            Binding::Local => Home::Namespace,
            Binding::Cell => Home::Cell(id),
            Binding::Enclosing(owner) if self.scopes.all[owner].has_cell(mangled) => Home::Cell(owner),
            Binding::Enclosing(owner) => Home::Slot(owner),
            Binding::Global if scope.kind == ScopeKind::Class || self.frame().kind == ScopeKind::Module => {
                Home::Namespace
            }
            Binding::Global | Binding::DeclaredGlobal => Home::Globals,
        }
    }

    fn access(&mut self, name: &Name, access: Access, at: Location) {
        let scope = self.scope();
        let mangled = scope.mangle(name);
        if scope.uses(&mangled) & uses::DYNAMIC != 0 {
            return self.named(LabLoadDynamic, name, at);
        }
        let home = self.home(&mangled);
        let through_class = access == Access::Load
            && match (home, scope.binding(&mangled), scope.visible_class) {
                (Home::Cell(_), Binding::Enclosing(_), _) if scope.kind == ScopeKind::Class => {
                    self.op(LoadNamespace, at);
                    true
                }
                (_, Binding::Enclosing(_) | Binding::Global, Some(class)) => {
                    self.variable(LoadCell, &Name::new_static(NAMESPACE_CELL), class, at);
                    true
                }
                _ => false,
            };
        let access = access as usize;
        match home {
            Home::Cell(owner) if through_class => self.variable(LoadFromMappingOrCell, &mangled, owner, at),
            Home::Globals if through_class => self.named(LoadFromMappingOrGlobal, name, at),
            Home::Slot(owner) => self.variable([LoadLocal, StoreLocal, DeleteLocal][access], &mangled, owner, at),
            Home::Cell(owner) => self.variable([LoadCell, StoreCell, DeleteCell][access], &mangled, owner, at),
            Home::Globals => self.named([LoadGlobal, StoreGlobal, DeleteGlobal][access], name, at),
            Home::Namespace => self.named([LoadName, StoreName, DeleteName][access], name, at),
        }
    }

    pub(super) fn load_name(&mut self, name: &Name, at: Location) {
        self.access(name, Access::Load, at);
    }

    pub(super) fn load_hidden(&mut self, name: &'static str, at: Location) {
        self.load_name(&Name::new_static(name), at);
    }

    pub(super) fn store_name(&mut self, name: &Name, at: Location) {
        self.access(name, Access::Store, at);
    }

    pub(super) fn delete_name(&mut self, name: &Name, at: Location) {
        self.access(name, Access::Delete, at);
    }

    /// Unbinds the name of an `except` clause, which the clause may have deleted itself.
    pub(super) fn clear_name(&mut self, name: &Name, at: Location) {
        let mangled = self.scope().mangle(name);
        if let Home::Slot(owner) = self.home(&mangled) {
            return self.variable(ClearLocal, &mangled, owner, at);
        }
        self.load_const(Constant::None, at);
        self.store_name(name, at);
        self.delete_name(name, at);
    }

    /// A local that nothing can change before the end of the expression that it is in.
    pub(super) fn is_steady_local(&self, expression: &Expr) -> bool {
        let Expr::Name(name) = expression else { return false };
        let mangled = self.scope().mangle(&name.id);
        matches!(self.home(&mangled), Home::Slot(owner) if self.scopes.all[owner].uses(&mangled) & uses::WALRUS == 0)
    }

    /// Loading it again gives the same value, and is cheaper than keeping a copy on the stack.
    pub(super) fn can_reload(&self, expression: &Expr) -> bool {
        is_constant(expression) || self.is_steady_local(expression)
    }

    pub(super) fn reload(&mut self, expression: &Expr) {
        match (self.constant(expression), expression) {
            (Some(constant), _) => self.load_const(constant, NOWHERE),
            (_, Expr::Name(name)) => self.load_name(&name.id, NOWHERE),
            _ => {}
        }
    }
}
