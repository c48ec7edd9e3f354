//! The compiler's listings, with columns in characters and within a budget.

use vivarium_compiler::outline as compiler;
use vivarium_compiler::{CodeUnit, Location, Options};

use super::view::{Listing, Outline, Row, Span};
use crate::{compile, sources};

const MOST_ROWS: usize = 5000;
/// A step lists the stretch of this many instructions that it is in.
const INSTRUCTIONS_IN_STEP: usize = 256;

/// The lines of a source, for turning the compiler's columns, which count bytes, into characters.
pub(super) struct Lines<'a>(Vec<&'a str>);

impl<'a> Lines<'a> {
    pub fn of(source: &'a str) -> Self {
        Lines(source.split('\n').collect())
    }

    pub fn span(&self, Location { line, end_line, column, end_column }: Location) -> Span {
        let characters = |line: u32, bytes: u32| {
            let text = self.0.get(line.saturating_sub(1) as usize).copied().unwrap_or_default();
            let inside = text.char_indices().take_while(|&(start, _)| start < bytes as usize).count();
            inside as u32 + bytes.saturating_sub(text.len() as u32)
        };
        Span { line, column: characters(line, column), end_line, end_column: characters(end_line, end_column) }
    }

    fn row(&self, compiler::Row { depth, label, detail, location, index }: compiler::Row) -> Row {
        Row { depth, label, detail, index, span: (location.line != 0).then(|| self.span(location)) }
    }

    fn listing(&self, rows: Vec<compiler::Row>) -> Listing {
        let omitted = rows.len().saturating_sub(MOST_ROWS);
        Listing { rows: rows.into_iter().take(MOST_ROWS).map(|row| self.row(row)).collect(), omitted }
    }
}

/// Compiles the source and runs none of it. It may fetch Unicode's names, which spoils a run.
#[inline(never)]
pub fn outline(source: &str) -> Outline {
    let source = compile::normalize(source);
    let options = Options { character_named: Some(compile::character_named), ..compile::users_options() };
    let (lines, stages) = (Lines::of(&source), compiler::outline(&source, options));
    Outline {
        tokens: lines.listing(stages.tokens),
        tree: lines.listing(stages.tree),
        scopes: lines.listing(stages.scopes),
        bytecode: lines.listing(stages.bytecode),
        error: stages.error.map(|error| format!("line {}: {}", error.line, error.message)),
    }
}

pub(super) fn instructions_around(unit: &CodeUnit, index: usize) -> Vec<Row> {
    let (source, start) = (sources::get(&unit.filename).unwrap_or_default(), index - index % INSTRUCTIONS_IN_STEP);
    let lines = Lines::of(&source);
    compiler::instructions(unit, start..start + INSTRUCTIONS_IN_STEP).map(|row| lines.row(row)).collect()
}
