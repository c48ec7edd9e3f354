//! `_sre`: runs the regular expressions that `re` compiles.

mod found;
mod matcher;
mod pattern;
mod program;
mod subject;

use pattern::Pattern;
use program::{Program, ascii_lower, unicode_lower, unicode_upper};

use super::ModuleDef;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_sre",
    doc: "The engine under the re module.",
    functions: &[FUNCTIONS],
    populate: Some(|globals| {
        globals.define("MAGIC", 20_230_612);
        globals.define("CODESIZE", 4);
        globals.define("MAXREPEAT", u32::MAX);
        globals.define("MAXGROUPS", i32::MAX / 2);
        Ok(())
    }),
    ..ModuleDef::DEFAULT
};

struct Functions;

#[functions]
impl Functions {
    fn compile(
        source: Value,
        flags: i64,
        code: &Obj<List>,
        groups: i64,
        numbers: Ref<Dict>,
        names: Ref<Tuple>,
    ) -> PyResult {
        let word = |word: &Value| {
            u32::try_from(ops::to_clamped_i64(word)?)
                .map_err(|_| error!(OverflowError, "regular expression code size limit exceeded"))
        };
        let program = Program::new(code.to_vec().iter().map(word).collect::<PyResult<_>>()?);
        if !source.is_none() {
            subject::Subject::of(&source)?;
        }
        let groups = heap::reserve_items::<u64>(groups as u64)?;
        Ok(Pattern { source, flags, program, groups, numbers, names }.into_value())
    }

    /// Checks a replacement, in which literals alternate with group numbers.
    fn template(_pattern: &Value, items: &Obj<List>) -> PyResult<Ref<Tuple>> {
        let items = items.to_vec();
        for number in items.iter().skip(1).step_by(2) {
            if !crate::types::int::is_int(number) {
                bail!(TypeError, "an integer is required");
            } else if ops::to_clamped_i64(number)? < 0 {
                bail!(TypeError, "invalid template");
            }
        }
        Ok(Tuple::from_vec(items))
    }

    fn getcodesize() -> i32 {
        4
    }

    fn ascii_iscased(character: i64) -> bool {
        u8::try_from(character).is_ok_and(|byte| byte.is_ascii_alphabetic())
    }

    fn unicode_iscased(character: i64) -> bool {
        let character = character as u32;
        character != unicode_lower(character) || character != unicode_upper(character)
    }

    fn ascii_tolower(character: i64) -> u32 {
        ascii_lower(character as u32)
    }

    fn unicode_tolower(character: i64) -> u32 {
        unicode_lower(character as u32)
    }
}
