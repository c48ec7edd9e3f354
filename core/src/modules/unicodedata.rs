//! `_unicodedata`: hands the late tables to `unicodedata.py`.

use super::ModuleDef;
use crate::library;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_unicodedata",
    doc: "The tables under unicodedata.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

struct Functions;

#[functions]
impl Functions {
    /// Returns the properties of all characters, as of now or as of Unicode 3.2.
    fn properties(is_current: bool) -> PyResult<Ref<Str>> {
        library::data(if is_current { "unicode_properties" } else { "unicode_3_2" }).map(Str::from_units)
    }

    fn name(code_point: i64) -> PyResult<Option<String>> {
        library::character_name(code_point as u32)
    }

    fn lookup(name: &Obj<Str>) -> PyResult<Option<u32>> {
        Ok(library::character_named(&name.to_str())?.map(u32::from))
    }
}
