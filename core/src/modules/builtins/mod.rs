//! The `builtins` module.

mod text;

use super::ModuleDef;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "builtins",
    doc: "The functions, classes and constants that every module can use.",
    functions: &[
        text::FUNCTIONS, //
    ],
    classes: &[],
    populate: None,
};

state!(
    /// The module's globals. Start-up fills them.
    pub fn namespace() -> Ref<Dict> = Dict::new()
);
