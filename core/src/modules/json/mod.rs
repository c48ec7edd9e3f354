//! `_json`: the quick reader and writer under the `json` package.

mod reader;
mod writer;

use super::ModuleDef;
use crate::prelude::*;

/// How far arrays and objects can nest.
const DEEPEST: usize = 10_000;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_json",
    doc: "Speeds up the json package.",
    functions: &[reader::FUNCTIONS, writer::FUNCTIONS],
    populate: Some(|globals| {
        globals.define("make_scanner", reader::Scanner::class());
        globals.define("make_encoder", writer::Encoder::class());
        Ok(())
    }),
    ..ModuleDef::DEFAULT
};

/// Each letter that may follow a backslash, and what it stands for.
const ESCAPES: [(u8, u8); 7] =
    [(b'"', b'"'), (b'\\', b'\\'), (b'n', b'\n'), (b'r', b'\r'), (b't', b'\t'), (b'b', 8), (b'f', 12)];

fn text_argument(value: &Value) -> PyResult<&Obj<Str>> {
    value.downcast().ok_or_else(|| error!(TypeError, "first argument must be a string, not {}", value.class()))
}
