//! `SyntaxError`.

use vivarium_compiler::CompileError;
use vivarium_compiler::error::ErrorKind;

use super::{Exception, exc};
use crate::object::raise;
use crate::prelude::*;

pub(super) const MEMBERS: &[&str] =
    &["msg", "filename", "lineno", "offset", "text", "end_lineno", "end_offset", "_metadata", "print_file_and_line"];
pub(super) const MESSAGE: usize = 0;
pub(super) const FILENAME: usize = 1;
pub(super) const LINE: usize = 2;
pub(super) const OFFSET: usize = 3;
pub(super) const TEXT: usize = 4;
pub(super) const END_LINE: usize = 5;
pub(super) const END_OFFSET: usize = 6;
/// The line and column to look for a misspelt keyword from, and the whole source.
pub(super) const METADATA: usize = 7;

pub(super) fn fill(this: &Obj<Exception>, args: &[Value]) {
    this.set_member(MESSAGE, args.first());
    if let Some(details) = args.get(1).and_then(Value::downcast::<Tuple>) {
        this.set_members(FILENAME, details.items());
    }
}

/// Raises what the compiler reported. `source` supplies the error's `text`.
pub fn compile_error(error: &CompileError, source: &str, filename: &str) -> Raised {
    let class = match error.kind {
        ErrorKind::Syntax => exc::SyntaxError(),
        ErrorKind::Indentation => exc::IndentationError(),
        ErrorKind::Tab => exc::TabError(),
        ErrorKind::TooDeep => return error!(RecursionError, "{}", error.message),
    };
    let text = super::report::lines_of(source).nth(error.line.wrapping_sub(1) as usize).map(|line| format!("{line}\n"));
    // The compiler counts in unsigned numbers, but CPython's offset for "unknown" is -1.
    let [line, offset, end_line, end_offset] =
        [error.line, error.offset, error.end_line, error.end_offset].map(|number| Value::int32(number as i32));
    let details = Tuple::new(&[filename.into(), line, offset, text.into(), end_line, end_offset]);
    let exception = Exception::new(class, &[error.message.as_str().into(), details.into()]);
    exception.set_member(METADATA, Some(Tuple::new(&[0.into(), 0.into(), source.into()]).value()));
    raise(exception)
}

struct SyntaxError;

#[methods]
impl SyntaxError {
    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        this.__init__(args)?;
        if let Some(message) = args.values.first() {
            this.set_member(MESSAGE, Some(message));
        }
        let [_, details] = args.values else { return Ok(()) };
        let details = ops::collect_now(details)?;
        match details.len() {
            given @ ..=3 => bail!(TypeError, "function takes at least 4 arguments ({given} given)"),
            given @ 8.. => bail!(TypeError, "function takes at most 7 arguments ({given} given)"),
            5 => bail!(TypeError, "end_offset must be provided when end_lineno is provided"),
            _ => (FILENAME..=METADATA).for_each(|index| this.set_member(index, details.get(index - FILENAME))),
        }
        Ok(())
    }

    fn __str__(this: &Obj<Exception>) -> PyResult {
        let message = ops::str_now(&this.member(MESSAGE))?;
        let path = this.member(FILENAME).downcast::<Str>().map(Obj::to_string);
        let filename = path.as_deref().and_then(|path| path.rsplit('/').next());
        Ok(match (filename, this.member(LINE).as_small_int()) {
            (Some(filename), Some(line)) => format!("{message} ({filename}, line {line})").into(),
            (Some(filename), None) => format!("{message} ({filename})").into(),
            (None, Some(line)) => format!("{message} (line {line})").into(),
            (None, None) => message.into(),
        })
    }
}
