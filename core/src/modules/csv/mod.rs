//! `_csv_rows`: splits and joins the rows of CSV files. `_csv.py` has the dialects.

mod reader;
mod writer;

use super::ModuleDef;
use crate::object::raise_message;
use crate::prelude::*;
use crate::types::exception::Exception;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_csv_rows",
    doc: "Splits and joins the rows of CSV files.",
    functions: &[reader::FUNCTIONS, writer::FUNCTIONS],
    classes: &[csv_error, reader::Reader::class, writer::Writer::class],
    ..ModuleDef::DEFAULT
};

class! {
    fn csv_error for Exception { name: "Error", module: "_csv", base: Some(exc::Exception), flags: class_flags::SUBCLASSABLE }
}

fn fail(message: std::fmt::Arguments) -> Raised {
    raise_message(csv_error, message)
}

/// In the order of the `QUOTE_` constants.
#[derive(Clone, Copy, PartialEq)]
enum Quoting {
    Minimal,
    All,
    NonNumeric,
    Never,
    Strings,
    NotNull,
}

/// What a `_csv.Dialect` says.
#[derive(Trace)]
struct Dialect {
    object: Value,
    delimiter: Option<u32>,
    quote: Option<u32>,
    escape: Option<u32>,
    terminator: Ref<Str>,
    #[untraced]
    quoting: Quoting,
    doubles_quotes: bool,
    skips_space: bool,
    is_strict: bool,
}

impl Dialect {
    fn of(object: &Value) -> PyResult<Dialect> {
        use Quoting::*;
        let option = |name| ops::get_attr(object, Str::intern(name)).wait();
        let character = |name| PyResult::Ok(option(name)?.into_str().code_points().next());
        let flag = |name| ops::is_true(&option(name)?);
        Ok(Dialect {
            object: object.clone(),
            delimiter: character("delimiter")?,
            quote: character("quotechar")?,
            escape: character("escapechar")?,
            terminator: option("lineterminator")?.into_str(),
            quoting: [Minimal, All, NonNumeric, Never, Strings, NotNull]
                [ops::to_i64(&option("quoting")?)?.clamp(0, 5) as usize],
            doubles_quotes: flag("doublequote")?,
            skips_space: flag("skipinitialspace")?,
            is_strict: flag("strict")?,
        })
    }
}
