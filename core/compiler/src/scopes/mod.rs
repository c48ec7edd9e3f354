//! The symbol table: which scopes a program has, and which variable each name in them means.

mod collect;
mod expressions;
mod lab;
mod resolve;
mod statements;

use indexmap::IndexMap;
use ruff_python_ast::name::Name;
use ruff_python_ast::{Mod, StmtAnnAssign};
use ruff_text_size::TextRange;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Options;
use crate::error::CompileError;
use crate::syntax::{Source, Tree};

/// An index into [`Scopes::all`].
pub type ScopeId = usize;

pub const MODULE: ScopeId = 0;

// Cells that a class body shares with the code inside it.
pub(crate) const CLASS_CELL: &str = "__class__";
pub(crate) const NAMESPACE_CELL: &str = "__classdict__";
pub(crate) const CONDITIONAL_ANNOTATIONS: &str = "__conditional_annotations__";

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub enum ScopeKind {
    #[default]
    Module,
    Class,
    Function,
    Lambda,
    Generator,
    /// A list, set or dict comprehension. It runs in the frame of the scope around it.
    Comprehension,
    /// The annotations of a function, or of a class or module's variables.
    Annotations,
    TypeParameters,
    /// The bound, constraints or default of a type parameter.
    TypeVariable,
    TypeAlias,
}

impl ScopeKind {
    /// Its variables live in slots, not in a dictionary.
    pub fn is_function_like(self) -> bool {
        !matches!(self, ScopeKind::Module | ScopeKind::Class)
    }

    pub fn is_comprehension(self) -> bool {
        matches!(self, ScopeKind::Generator | ScopeKind::Comprehension)
    }

    pub fn is_for_types(self) -> bool {
        matches!(self, Self::Annotations | Self::TypeParameters | Self::TypeVariable | Self::TypeAlias)
    }
}

/// What a scope does with a name: the bits of [`Symbol::uses`].
pub mod uses {
    pub const READ: u16 = 1;
    pub const ASSIGNED: u16 = 1 << 1;
    pub const PARAMETER: u16 = 1 << 2;
    pub const IMPORTED: u16 = 1 << 3;
    pub const GLOBAL: u16 = 1 << 4;
    pub const NONLOCAL: u16 = 1 << 5;
    pub const ANNOTATED: u16 = 1 << 6;
    pub const TYPE_PARAMETER: u16 = 1 << 7;
    /// The target of a comprehension's `for`.
    pub const ITERATION: u16 = 1 << 8;
    /// The target of `:=`, so it can change in the middle of an expression.
    pub const WALRUS: u16 = 1 << 9;
    /// Under the lab's rules: it is looked up in the callers.
    pub const DYNAMIC: u16 = 1 << 10;
    /// Under the lab's rules: it is `nonlocal`, but its variable may have become a global.
    pub const OUTWARD: u16 = 1 << 11;
    pub const BOUND: u16 = ASSIGNED | PARAMETER | IMPORTED;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Local,
    /// A local that an inner function shares.
    Cell,
    /// A variable of that enclosing scope.
    Enclosing(ScopeId),
    /// Named in a `global` statement.
    DeclaredGlobal,
    /// No function around binds it: a global or a built-in.
    Global,
}

#[derive(Clone, Copy, Debug)]
pub struct Symbol {
    pub uses: u16,
    pub binding: Binding,
    /// The first `global` or `nonlocal` statement that names it.
    pub declaration: Option<TextRange>,
}

/// An annotated variable of a class or module.
#[derive(Clone, Copy)]
pub struct Annotation<'a> {
    pub statement: &'a StmtAnnAssign,
    /// It counts only if the statement ran.
    pub is_conditional: bool,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub kind: ScopeKind,
    pub name: Name,
    pub range: TextRange,
    pub parent: Option<ScopeId>,
    /// The scope whose frame it runs in: itself, unless it is a [`ScopeKind::Comprehension`].
    pub frame: ScopeId,
    /// By mangled name. The parameters come first, in slot order.
    pub symbols: IndexMap<Name, Symbol, FxBuildHasher>,
    /// Its variables that inner functions share, sorted.
    pub cells: Vec<Name>,
    /// Its closure, sorted: each variable with the scope that owns it.
    pub free: Vec<(Name, ScopeId)>,
    pub is_generator: bool,
    pub is_coroutine: bool,
    /// Some function is around it.
    pub is_nested: bool,
    /// A scope for types reads the variables of the class that it is written in.
    pub visible_class: Option<ScopeId>,
    /// An annotation that never runs. Its names are not resolved.
    pub is_unevaluated: bool,
    /// Its first annotated assignment.
    pub first_annotation: Option<TextRange>,
    pub has_conditional_annotations: bool,
    /// In source order.
    pub annotations: Vec<Annotation<'a>>,
    /// The class whose name mangles `__private` names.
    private: Option<Name>,
    /// Between a generic class's brackets and its body, only these names are mangled.
    only_mangled: Option<Vec<Name>>,
}

impl Scope<'_> {
    pub fn mangle(&self, name: &Name) -> Name {
        if let Some(class) = &self.private
            && self.only_mangled.as_ref().is_none_or(|names| names.contains(name))
            && let Some(private) = private_name(class, name)
        {
            return Name::new(private);
        }
        name.clone()
    }

    pub fn uses(&self, mangled: &str) -> u16 {
        self.symbols.get(mangled).map_or(0, |symbol| symbol.uses)
    }

    pub fn binding(&self, mangled: &str) -> Binding {
        self.symbols.get(mangled).map_or(Binding::Global, |symbol| symbol.binding)
    }

    pub fn has_cell(&self, name: &str) -> bool {
        self.cells.binary_search_by(|cell| cell.as_str().cmp(name)).is_ok()
    }
}

pub struct Scopes<'a> {
    /// Each scope comes after its parent.
    pub all: Vec<Scope<'a>>,
    by_node: FxHashMap<(ScopeKind, TextRange), ScopeId>,
}

impl Scopes<'_> {
    /// The scope of that kind which the node at `range` opens.
    pub fn find(&self, kind: ScopeKind, range: TextRange) -> Option<ScopeId> {
        self.by_node.get(&(kind, range)).copied()
    }
}

pub fn analyse<'a>(tree: &'a Tree, source: &'a Source, options: Options) -> Result<Scopes<'a>, CompileError> {
    use ruff_python_ast::visitor::Visitor;

    let mut collector = collect::Collector::new(tree, source, options);
    match &tree.root {
        Mod::Module(module) => collector.visit_body(&module.body),
        Mod::Expression(expression) => collector.visit_expr(&expression.body),
    }
    let mut scopes = collector.finish()?;
    lab::apply(&mut scopes.all, options.rules);
    resolve::resolve(&mut scopes.all, source)?;
    Ok(scopes)
}

/// What a name such as `__total` becomes inside a class.
pub fn private_name(class: &str, name: &str) -> Option<String> {
    let class = class.trim_start_matches('_');
    let is_private = name.starts_with("__") && !(class.is_empty() || name.ends_with("__") || name.contains('.'));
    is_private.then(|| format!("_{class}{name}"))
}
