//! Syntax tree to stack bytecode. Evaluation order, locations and the lines visited follow CPython's.

mod annotations;
mod assignments;
mod blocks;
mod calls;
mod comprehensions;
mod conditions;
mod constants;
mod definitions;
mod displays;
mod exceptions;
mod expressions;
mod lab;
mod names;
mod patterns;
mod statements;
mod strings;
mod tidy;
mod unit;
mod warnings;

pub(crate) use expressions::binary_operator;
use std::rc::Rc;

use ruff_python_ast::{Mod, Stmt};
use ruff_text_size::{Ranged, TextRange};
use unit::Unit;

use crate::code::{Constant, Location};
use crate::error::{CompileError, CompileWarning};
use crate::opcode::Opcode::*;
use crate::scopes::{MODULE, Scope, Scopes};
use crate::syntax::{Source, Tree};
use crate::{Compiled, Mode, Options};

/// For an instruction that takes the location of the one before it, if only one can come before.
const NOWHERE: Location = Location { line: 0, end_line: 0, column: 0, end_column: 0 };

/// More values than this are gathered one by one, not all on the stack.
const STACK_LIMIT: usize = 30;

struct Generator<'a> {
    tree: &'a Tree,
    scopes: &'a Scopes<'a>,
    source: &'a Source<'a>,
    filename: Rc<str>,
    options: Options,
    unit: Unit<'a>,
    /// The units being compiled around `unit`, outermost first.
    outer_units: Vec<Unit<'a>>,
    /// Source bytes that may still be compiled again as copies of `finally` blocks, whose number can double
    /// with each level of nesting.
    copy_budget: usize,
    warnings: Vec<(TextRange, CompileWarning)>,
    /// The first error. Generation goes on, but its results are dropped.
    error: Option<CompileError>,
}

pub fn generate(
    tree: &Tree,
    scopes: &Scopes,
    source: &Source,
    filename: &str,
    options: Options,
) -> Result<Compiled, CompileError> {
    let mut generator = Generator {
        tree,
        scopes,
        source,
        filename: filename.into(),
        options,
        unit: Unit::default(),
        outer_units: Vec::new(),
        copy_budget: (1 << 22) + source.text().len() * 4,
        warnings: Vec::new(),
        error: None,
    };
    generator.begin_unit(MODULE, "<module>".into(), 1);
    match &tree.root {
        Mod::Expression(root) => {
            generator.expression(&root.body);
            generator.op(Return, NOWHERE);
        }
        Mod::Module(module) => generator.module(&module.body),
    }
    let code = generator.finish_unit();
    let mut warnings = generator.warnings;
    let mut seen = rustc_hash::FxHashSet::default();
    warnings.retain(|(range, warning)| seen.insert((*range, warning.message.len())));
    let warnings = warnings.into_iter().map(|(_, warning)| warning).collect();
    generator.error.map_or(Ok(Compiled { code, warnings }), Err)
}

impl<'a> Generator<'a> {
    fn module(&mut self, body: &'a [Stmt]) {
        let start = body.first().map_or(NOWHERE, |first| self.at(first.range()));
        self.annotate_variables(start);
        self.prepare_annotations(start);
        match (self.options.mode, body) {
            (Mode::Entry, [before @ .., Stmt::Expr(last)]) => {
                self.namespace_body(before);
                self.expression(&last.value);
                return self.op(Return, NOWHERE);
            }
            (Mode::Single, _) => self.statements(body),
            _ => self.namespace_body(body),
        }
        self.return_none();
    }

    fn return_none(&mut self) {
        self.load_const(Constant::None, NOWHERE);
        self.op(Return, NOWHERE);
    }

    fn at(&self, range: TextRange) -> Location {
        self.source.location(range)
    }

    /// The scope of the names being compiled, which may be an inlined comprehension.
    fn scope(&self) -> &'a Scope<'a> {
        &self.scopes.all[self.unit.scope]
    }

    /// The scope of the unit being compiled.
    fn frame(&self) -> &'a Scope<'a> {
        &self.scopes.all[self.scope().frame]
    }

    fn fail(&mut self, range: TextRange, message: &str) {
        if self.error.is_none() {
            self.error = Some(self.source.error(range, message));
        }
    }

    fn warn(&mut self, range: TextRange, message: String) {
        self.warnings.push((range, self.source.warning(range.start().into(), message)));
    }
}
