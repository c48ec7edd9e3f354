//! The `from __future__` imports at the top of a module.

use ruff_python_ast::{Mod, Stmt, StmtImportFrom};

use super::{Source, Tree, docstring};
use crate::error::CompileError;

/// Features that change nothing in this version.
const SETTLED: &str = "nested_scopes generators division absolute_import with_statement print_function \
                       unicode_literals barry_as_FLUFL generator_stop";

pub fn is_future_import(import: &StmtImportFrom) -> bool {
    import.level == 0 && import.module.as_ref().is_some_and(|module| module.as_str() == "__future__")
}

pub(super) fn read_imports(tree: &mut Tree, source: &Source) -> Result<(), CompileError> {
    let Mod::Module(module) = &tree.root else { return Ok(()) };
    for statement in &module.body[usize::from(docstring(&module.body).is_some())..] {
        let Stmt::ImportFrom(import) = statement else { break };
        if !is_future_import(import) {
            break;
        }
        for alias in &import.names {
            match alias.name.as_str() {
                "annotations" => tree.future_annotations = true,
                "braces" => return Err(source.error(alias.range, "not a chance")),
                name if SETTLED.split(' ').any(|feature| feature == name) => {}
                name => return Err(source.error(alias.range, &format!("future feature {name} is not defined"))),
            }
        }
        tree.future_end = import.range.end();
    }
    Ok(())
}
