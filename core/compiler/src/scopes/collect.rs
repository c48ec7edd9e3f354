//! The first pass: opens the scopes and notes what each does with its names.

use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Keyword, Pattern, Stmt};
use ruff_text_size::{Ranged, TextRange};

use super::{Binding, MODULE, NAMESPACE_CELL, Scope, ScopeId, ScopeKind, Scopes, Symbol, uses};
use crate::error::CompileError;
use crate::syntax::pattern_keywords;
use crate::syntax::{Source, Tree};
use crate::{Options, with_stack};

/// Where the walk is within the current scope.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub scope: ScopeId,
    pub in_conditional_block: bool,
    pub in_comprehension_target: bool,
    pub in_comprehension_iterable: bool,
    /// How error messages name a scope for types, or a comprehension.
    pub description: &'static str,
}

pub(super) struct Collector<'a> {
    pub tree: &'a Tree,
    pub source: &'a Source<'a>,
    pub options: Options,
    pub scopes: Scopes<'a>,
    pub context: Context,
    /// The first error. The walk goes on, but its results are dropped.
    error: Option<CompileError>,
}

impl<'a> Collector<'a> {
    pub fn new(tree: &'a Tree, source: &'a Source, options: Options) -> Self {
        let module = Scope { name: Name::new_static("<module>"), range: tree.root.range(), ..Scope::default() };
        let scopes = Scopes { all: vec![module], by_node: Default::default() };
        Collector { tree, source, options, scopes, context: Context::default(), error: None }
    }

    pub fn finish(self) -> Result<Scopes<'a>, CompileError> {
        self.error.map_or(Ok(self.scopes), Err)
    }

    pub fn fail(&mut self, range: TextRange, message: &str) {
        if self.error.is_none() {
            self.error = Some(self.source.error(range, message));
        }
    }

    pub fn scope(&mut self) -> &mut Scope<'a> {
        &mut self.scopes.all[self.context.scope]
    }

    /// Opens a scope, or opens again one with the same kind and range. Gives the context to go back to.
    pub fn enter(&mut self, kind: ScopeKind, name: &str, range: TextRange, description: &'static str) -> Context {
        let outer = self.context;
        let fresh = self.scopes.all.len();
        let scope = *self.scopes.by_node.entry((kind, range)).or_insert(fresh);
        self.context = Context {
            scope,
            description,
            in_comprehension_iterable: outer.in_comprehension_iterable,
            ..Context::default()
        };
        if scope == fresh {
            let parent = &self.scopes.all[outer.scope];
            let class = if parent.kind == ScopeKind::Class { Some(outer.scope) } else { parent.visible_class };
            let visible_class = class.filter(|_| kind.is_for_types());
            self.scopes.all.push(Scope {
                kind,
                name: Name::new(name),
                range,
                parent: Some(outer.scope),
                frame: if kind == ScopeKind::Comprehension { parent.frame } else { scope },
                is_nested: parent.is_nested || parent.kind.is_function_like(),
                visible_class,
                is_unevaluated: parent.is_unevaluated,
                private: parent.private.clone(),
                only_mangled: parent.only_mangled.clone(),
                ..Scope::default()
            });
            if visible_class.is_some() {
                self.note_hidden(NAMESPACE_CELL, uses::READ);
            }
        }
        outer
    }

    pub fn symbol(&mut self, scope: ScopeId, mangled: Name) -> &mut Symbol {
        let unused = Symbol { uses: 0, binding: Binding::Global, declaration: None };
        self.scopes.all[scope].symbols.entry(mangled).or_insert(unused)
    }

    /// Notes a name that the compiler uses, but that is not in the source.
    pub fn note_hidden(&mut self, name: &'static str, how: u16) {
        self.symbol(self.context.scope, Name::new_static(name)).uses |= how;
    }

    pub fn note(&mut self, name: &Name, mut how: u16, range: TextRange) {
        if how & uses::BOUND != 0 {
            self.check_assignable(name, range);
        }
        let in_target = self.context.in_comprehension_target;
        if in_target {
            how |= uses::ITERATION;
        }
        let mangled = self.scope().mangle(name);
        if how & uses::GLOBAL != 0 {
            self.symbol(MODULE, mangled.clone()).uses |= uses::GLOBAL;
        }
        let symbol = self.symbol(self.context.scope, mangled);
        let before = symbol.uses;
        symbol.uses |= how;
        if how & (uses::GLOBAL | uses::NONLOCAL) != 0 {
            symbol.declaration.get_or_insert(range);
        }
        let name = name.as_str();
        if before & how & uses::PARAMETER != 0 {
            self.fail(range, &format!("duplicate argument '{name}' in function definition"));
        } else if before & how & uses::TYPE_PARAMETER != 0 {
            self.fail(range, &format!("duplicate type parameter '{name}'"));
        } else if in_target && before & (uses::GLOBAL | uses::NONLOCAL) != 0 {
            self.fail(range, &format!("comprehension inner loop cannot rebind assignment expression target '{name}'"));
        }
    }

    pub fn check_assignable(&mut self, name: &str, range: TextRange) {
        if name == "__debug__" {
            self.fail(range, "cannot assign to __debug__");
        }
    }

    pub fn optional(&mut self, expression: Option<&'a Expr>) {
        if let Some(expression) = expression {
            self.visit_expr(expression);
        }
    }

    pub fn allows_top_level_await(&self) -> bool {
        self.options.allow_top_level_await && self.context.scope == MODULE
    }

    pub fn in_async_function(&mut self) -> bool {
        self.scope().kind == ScopeKind::Function && self.scope().is_coroutine
    }
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.statement(statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) => self.name(name),
            _ if expression.is_literal_expr() => {}
            _ => with_stack(|| self.expression(expression)),
        }
    }

    fn visit_keyword(&mut self, keyword: &'a Keyword) {
        if let Some(name) = &keyword.arg {
            self.check_assignable(name, keyword.range);
        }
        self.visit_expr(&keyword.value);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        with_stack(|| visitor::walk_pattern(self, pattern));
        if let Pattern::MatchClass(class) = pattern {
            pattern_keywords(class).for_each(|keyword| self.check_assignable(&keyword.attr, keyword.pattern.range()));
        } else if let Some(name) = pattern.capture_name() {
            self.note(&name.id, uses::ASSIGNED, pattern.range());
        }
    }
}
