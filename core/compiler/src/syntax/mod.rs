//! Source to syntax tree. Ruff's parser builds the tree; this layer bounds its work and words its errors.

mod explain;
pub mod export;
mod future;
pub mod literals;
mod nesting;
pub(crate) mod pieces;
mod source;
pub mod tokens;
pub mod unparse;

pub use future::is_future_import;
pub use ruff_python_ast as ast;
use ruff_python_ast::{Expr, Mod, PythonVersion, Stmt};
use ruff_python_parser::ParseOptions;
use ruff_text_size::{Ranged, TextRange, TextSize};
pub use source::Source;

use crate::error::{CompileError, CompileWarning};
use crate::{Mode, Options};

/// Compiling cannot be interrupted, and this much takes about a second.
const LONGEST_SOURCE: usize = 2 << 20;

pub struct Tree {
    pub root: Mod,
    /// `from __future__ import annotations` holds, by a statement or by inheritance.
    pub future_annotations: bool,
    /// Where the leading `__future__` imports end.
    pub future_end: TextSize,
    pub warnings: Vec<CompileWarning>,
}

pub fn parse(source: &Source, options: Options) -> Result<Tree, CompileError> {
    if source.text().len() > LONGEST_SOURCE {
        return Err(source.error(TextRange::default(), "source code is too long: the limit is 2 MB"));
    }
    unicode_names2::set_lookup(options.character_named);
    let scanned = tokens::tokenize(source);
    nesting::check(&scanned.tokens, source)?;
    let explain = || explain::explain(source, &scanned, options.mode);
    if let Some(fault) = &scanned.fault {
        return Err(explain().unwrap_or_else(|| fault.error.clone()));
    }
    let mode = if options.mode == Mode::Eval {
        ruff_python_parser::Mode::Expression
    } else {
        ruff_python_parser::Mode::Module
    };
    let parsed = ruff_python_parser::parse_unchecked(
        source.text(),
        ParseOptions::from(mode).with_target_version(PythonVersion::PY314),
    );
    let first_error = parsed.errors().first().map(|error| error.location);
    if let Some(range) = first_error.or(parsed.unsupported_syntax_errors().first().map(|error| error.range)) {
        return Err(explain().unwrap_or_else(|| source.error(range, "invalid syntax")));
    }
    if may_break_mode(parsed.syntax(), options.mode)
        && let Some(error) = explain()
    {
        return Err(error);
    }
    let mut tree = Tree {
        root: parsed.into_syntax(),
        future_annotations: options.future_annotations,
        future_end: TextSize::default(),
        warnings: scanned.warnings,
    };
    future::read_imports(&mut tree, source)?;
    Ok(tree)
}

/// The parser knows nothing of `Single`, and takes more for an expression than `Eval` allows.
fn may_break_mode(root: &Mod, mode: Mode) -> bool {
    match root {
        Mod::Module(module) => mode == Mode::Single && module.body.len() != 1,
        Mod::Expression(root) => match &*root.body {
            Expr::Tuple(tuple) => !tuple.parenthesized && tuple.elts.iter().any(Expr::is_starred_expr),
            other => matches!(other, Expr::Starred(_) | Expr::Yield(_) | Expr::YieldFrom(_)),
        },
    }
}

pub fn docstring(body: &[Stmt]) -> Option<&Expr> {
    match body.first()? {
        Stmt::Expr(statement) if statement.value.is_string_literal_expr() => Some(&statement.value),
        _ => None,
    }
}

/// The range of a `def` or `class` statement without its decorators, which is how CPython locates it.
pub fn definition_range(source: &Source, whole: TextRange, decorators: &[ast::Decorator]) -> TextRange {
    let Some(last) = decorators.last() else { return whole };
    let mut rest = &source.text()[TextRange::new(last.end(), whole.end())];
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\x0c', '\\']);
        match rest.split_once('\n') {
            Some((_, after)) if rest.starts_with('#') => rest = after,
            _ => return TextRange::new(whole.end() - TextSize::of(rest), whole.end()),
        }
    }
}

/// The operations of `a + b + c ...` from the outermost in. Walking these in a loop keeps long sums off the stack.
pub(crate) fn left_spine(outermost: &ast::ExprBinOp) -> Vec<&ast::ExprBinOp> {
    std::iter::successors(Some(outermost), |operation| operation.left.as_bin_op_expr()).collect()
}

/// The `name=pattern` parts of a class pattern.
pub(crate) fn pattern_keywords(class: &ast::PatternMatchClass) -> impl Iterator<Item = &ast::PatternKeyword> {
    class.arguments.items.iter().filter_map(|item| match item {
        ast::PatternOrKeyword::Keyword(keyword) => Some(keyword),
        ast::PatternOrKeyword::Pattern(_) => None,
    })
}
