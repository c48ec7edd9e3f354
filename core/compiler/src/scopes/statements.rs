//! The names that statements bind and declare, and the scopes that definitions open.

use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, ExceptHandler, Expr, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::collect::{Collector, Context};
use super::{Annotation, CONDITIONAL_ANNOTATIONS, MODULE, NAMESPACE_CELL, ScopeKind, uses};
use crate::syntax::{definition_range, is_future_import};
use crate::with_stack;

impl<'a> Collector<'a> {
    pub(super) fn statement(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => with_stack(|| self.function(function)),
            Stmt::ClassDef(class) => with_stack(|| self.class(class)),
            Stmt::TypeAlias(alias) => self.type_alias(alias),
            Stmt::AnnAssign(assignment) => self.annotated_assignment(assignment),
            Stmt::Assign(assignment) => {
                assignment.targets.iter().for_each(|target| self.visit_expr(target));
                self.visit_expr(&assignment.value);
            }
            Stmt::Global(global) => self.declare(&global.names, uses::GLOBAL, "global", global.range),
            Stmt::Nonlocal(nonlocal) => self.declare(&nonlocal.names, uses::NONLOCAL, "nonlocal", nonlocal.range),
            Stmt::Import(import) => self.import(&import.names),
            Stmt::ImportFrom(import) => {
                self.import(&import.names);
                if is_future_import(import) && import.start() >= self.tree.future_end {
                    self.fail(import.range, "from __future__ imports must occur at the beginning of the file");
                }
            }
            Stmt::For(_) | Stmt::While(_) | Stmt::If(_) | Stmt::With(_) | Stmt::Match(_) | Stmt::Try(_) => {
                let before = std::mem::replace(&mut self.context.in_conditional_block, true);
                with_stack(|| self.compound(statement));
                self.context.in_conditional_block = before;
            }
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn compound(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::For(ast::StmtFor { is_async: true, range, .. }) => self.async_statement("for", *range),
            Stmt::With(ast::StmtWith { is_async: true, range, .. }) => self.async_statement("with", *range),
            Stmt::If(choice) => {
                self.visit_expr(&choice.test);
                self.visit_body(&choice.body);
                for clause in &choice.elif_else_clauses {
                    self.optional(clause.test.as_ref());
                    self.visit_body(&clause.body);
                }
                return;
            }
            Stmt::Try(attempt) => {
                self.visit_body(&attempt.body);
                for ExceptHandler::ExceptHandler(handler) in &attempt.handlers {
                    self.optional(handler.type_.as_deref());
                    if let Some(name) = &handler.name {
                        self.note(&name.id, uses::ASSIGNED, handler.range);
                    }
                    self.visit_body(&handler.body);
                }
                self.visit_body(&attempt.orelse);
                return self.visit_body(&attempt.finalbody);
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn async_statement(&mut self, keyword: &str, range: TextRange) {
        if self.allows_top_level_await() {
            self.scope().is_coroutine = true;
        } else if !self.in_async_function() {
            self.fail(range, &format!("'async {keyword}' outside async function"));
        }
    }

    fn declare(&mut self, names: &[ast::Identifier], how: u16, keyword: &str, range: TextRange) {
        for identifier in names {
            let mangled = self.scope().mangle(&identifier.id);
            let (before, name) = (self.scope().uses(&mangled), identifier.as_str());
            if before & uses::PARAMETER != 0 {
                self.fail(range, &format!("name '{name}' is parameter and {keyword}"));
            } else if before & uses::READ != 0 {
                self.fail(range, &format!("name '{name}' is used prior to {keyword} declaration"));
            } else if before & uses::ANNOTATED != 0 {
                self.fail(range, &format!("annotated name '{name}' can't be {keyword}"));
            } else if before & uses::ASSIGNED != 0 {
                self.fail(range, &format!("name '{name}' is assigned to before {keyword} declaration"));
            }
            self.note(&identifier.id, how, range);
        }
    }

    fn import(&mut self, aliases: &[ast::Alias]) {
        for alias in aliases {
            let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
            if name != "*" {
                self.note(&Name::new(name.split('.').next().unwrap_or(name)), uses::IMPORTED, alias.range);
            } else if self.context.scope != MODULE {
                self.fail(alias.range, "import * only allowed at module level");
            }
        }
    }

    fn annotated_assignment(&mut self, statement: &'a ast::StmtAnnAssign) {
        let kind = self.scope().kind;
        if let Expr::Name(target) = &*statement.target {
            self.check_assignable(&target.id, target.range);
            let mangled = self.scope().mangle(&target.id);
            let declared = self.scope().uses(&mangled) & (uses::GLOBAL | uses::NONLOCAL);
            if declared != 0 && statement.simple && kind != ScopeKind::Module {
                let keyword = if declared & uses::GLOBAL != 0 { "global" } else { "nonlocal" };
                self.fail(statement.range, &format!("annotated name '{}' can't be {keyword}", target.id.as_str()));
            }
            if statement.simple || statement.value.is_some() {
                let how = if statement.simple { uses::ANNOTATED | uses::ASSIGNED } else { uses::ASSIGNED };
                self.note(&target.id, how, target.range);
            }
        } else {
            self.visit_expr(&statement.target);
        }

        let is_conditional = kind == ScopeKind::Module || kind == ScopeKind::Class && self.context.in_conditional_block;
        let is_unevaluated = kind.is_function_like() || self.tree.future_annotations;
        let scope = self.scope();
        scope.has_conditional_annotations |= is_conditional;
        if is_conditional && kind == ScopeKind::Class {
            scope.cells.push(Name::new_static(CONDITIONAL_ANNOTATIONS));
        }
        if statement.simple && !is_unevaluated {
            scope.annotations.push(Annotation { statement, is_conditional });
        }
        // All the variables of a scope share one scope for annotations, which goes by the first of them.
        let first = *scope.first_annotation.get_or_insert(statement.range);
        let outer = self.enter_annotations(first, is_unevaluated);
        if is_conditional && kind == ScopeKind::Class {
            self.note_hidden(CONDITIONAL_ANNOTATIONS, uses::READ);
        }
        self.visit_expr(&statement.annotation);
        self.context = outer;
        self.optional(statement.value.as_deref());
    }

    fn enter_annotations(&mut self, owner: TextRange, is_unevaluated: bool) -> Context {
        let outer = self.enter(ScopeKind::Annotations, "__annotate__", owner, "an annotation");
        self.scope().is_unevaluated |= is_unevaluated;
        self.note_hidden(".format", uses::PARAMETER);
        outer
    }

    pub(super) fn defaults(&mut self, parameters: &'a ast::Parameters) {
        parameters.iter_non_variadic_params().for_each(|parameter| self.optional(parameter.default()));
    }

    pub(super) fn parameters(&mut self, parameters: &'a ast::Parameters) {
        let named = parameters.iter_non_variadic_params().map(|parameter| &parameter.parameter);
        for parameter in named.chain(parameters.vararg.as_deref()).chain(parameters.kwarg.as_deref()) {
            self.note(&parameter.name.id, uses::PARAMETER, TextRange::new(parameter.name.start(), parameter.end()));
        }
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        let range = definition_range(self.source, function.range, &function.decorator_list);
        let parameters = &*function.parameters;
        self.note(&function.name.id, uses::ASSIGNED, range);
        self.defaults(parameters);
        function.decorator_list.iter().for_each(|decorator| self.visit_expr(&decorator.expression));
        let outer = self.context;
        if let Some(type_parameters) = &function.type_params {
            self.enter_type_parameters(&function.name, type_parameters);
            if parameters.posonlyargs.iter().chain(&parameters.args).any(|parameter| parameter.default.is_some()) {
                self.note_hidden(".defaults", uses::PARAMETER);
            }
            if parameters.kwonlyargs.iter().any(|parameter| parameter.default.is_some()) {
                self.note_hidden(".kwdefaults", uses::PARAMETER);
            }
            self.type_parameters(type_parameters);
        }
        if function.returns.is_some() || parameters.iter().any(|parameter| parameter.annotation().is_some()) {
            let around = self.enter_annotations(parameters.range, self.tree.future_annotations);
            parameters.iter().for_each(|parameter| self.optional(parameter.annotation()));
            self.optional(function.returns.as_deref());
            self.context = around;
        } else if self.scope().kind == ScopeKind::Class && !self.tree.future_annotations {
            // A metaclass sees `__classdictcell__` for any class with a method, annotated or not.
            self.scope().cells.push(Name::new_static(NAMESPACE_CELL));
        }
        self.enter(ScopeKind::Function, &function.name, function.range, "");
        self.scope().is_coroutine = function.is_async;
        self.parameters(parameters);
        self.visit_body(&function.body);
        self.context = outer;
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) {
        self.note(&class.name.id, uses::ASSIGNED, definition_range(self.source, class.range, &class.decorator_list));
        class.decorator_list.iter().for_each(|decorator| self.visit_expr(&decorator.expression));
        let outer = self.context;
        if let Some(type_parameters) = &class.type_params {
            self.enter_type_parameters(&class.name, type_parameters);
            self.scope().private = Some(class.name.id.clone());
            self.scope().only_mangled =
                Some(type_parameters.iter().map(|parameter| parameter.name().id.clone()).collect());
            self.note_hidden(".type_params", uses::ASSIGNED);
            self.type_parameters(type_parameters);
        }
        if let Some(arguments) = &class.arguments {
            self.visit_arguments(arguments);
        }
        self.enter(ScopeKind::Class, &class.name, class.range, "");
        self.scope().private = Some(class.name.id.clone());
        self.scope().only_mangled = None;
        if class.type_params.is_some() {
            self.note_hidden("__type_params__", uses::ASSIGNED);
            self.note_hidden(".type_params", uses::READ);
        }
        self.visit_body(&class.body);
        self.context = outer;
    }

    fn type_alias(&mut self, alias: &'a ast::StmtTypeAlias) {
        self.visit_expr(&alias.name);
        let name = alias.name.as_name_expr().map_or("", |name| &name.id);
        let outer = self.context;
        if let Some(type_parameters) = &alias.type_params {
            self.enter_type_parameters(name, type_parameters);
            self.type_parameters(type_parameters);
        }
        self.lazy_value(ScopeKind::TypeAlias, name, Some(&alias.value), "a type alias");
        self.context = outer;
    }

    fn enter_type_parameters(&mut self, owner: &str, parameters: &ast::TypeParams) {
        let name = format!("<generic parameters of {owner}>");
        self.enter(ScopeKind::TypeParameters, &name, parameters.range, "the definition of a generic");
    }

    fn type_parameters(&mut self, parameters: &'a ast::TypeParams) {
        for parameter in parameters.iter() {
            let name = &parameter.name().id;
            self.note(name, uses::ASSIGNED | uses::TYPE_PARAMETER, parameter.range());
            if name == NAMESPACE_CELL {
                self.fail(parameter.range(), "reserved name '__classdict__' cannot be used for type parameter");
            }
            let description = match parameter {
                TypeParam::TypeVar(variable) => {
                    let bound = variable.bound.as_deref();
                    let is_tuple = bound.is_some_and(Expr::is_tuple_expr);
                    let description = if is_tuple { "a TypeVar constraint" } else { "a TypeVar bound" };
                    self.lazy_value(ScopeKind::TypeVariable, name, bound, description);
                    "a TypeVar default"
                }
                TypeParam::TypeVarTuple(_) => "a TypeVarTuple default",
                TypeParam::ParamSpec(_) => "a ParamSpec default",
            };
            self.lazy_value(ScopeKind::TypeVariable, name, parameter.default(), description);
        }
    }

    /// An expression that becomes a function, to be evaluated on request.
    fn lazy_value(&mut self, kind: ScopeKind, name: &str, value: Option<&'a Expr>, description: &'static str) {
        let Some(value) = value else { return };
        let outer = self.enter(kind, name, value.range(), description);
        self.note_hidden(".format", uses::PARAMETER);
        self.visit_expr(value);
        self.context = outer;
    }
}
