//! Source files and strings to code objects, with the compiler's errors and warnings as Python's.

use std::borrow::Cow;

use vivarium_compiler::error::ErrorKind;
use vivarium_compiler::{CompileError, CompileWarning};
pub use vivarium_compiler::{Mode, Options};

use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::exception::{Exception, compile_error};
use crate::vm::Code;
use crate::{library, warnings};

const BYTE_ORDER_MARK: &str = "\u{feff}";

state!(
    /// Why the table of names could not be loaded. The compiler's callback has no way to say.
    fn names_failure() -> Var<Option<Ref<Exception>>> = Var::default()
);

pub(crate) fn character_named(name: &str) -> Option<char> {
    library::character_named(name).unwrap_or_else(|raised| {
        names_failure().set(Some(raised.take()));
        None
    })
}

/// Without a byte order mark, and with `\n` for every kind of line end.
pub fn normalize(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// An error in the text, not yet raised.
pub type Attempt<T> = Result<T, CompileError>;

/// Runs part of the compiler, with the table of names at hand, and issues its warnings.
pub fn stage<T>(
    filename: &str,
    options: Options,
    run: &dyn Fn(Options) -> Attempt<(T, Vec<CompileWarning>)>,
) -> PyResult<Attempt<T>> {
    let result = run(Options { character_named: Some(character_named), ..options });
    if let Some(failure) = names_failure().take() {
        return Err(crate::object::reraise(failure));
    }
    for warning in result.iter().flat_map(|(_, warnings)| warnings) {
        if let Err(raised) = warnings::warn_at(exc::SyntaxWarning(), &warning.message, filename, warning.line) {
            // A filter has made it an error.
            raised.catch(exc::SyntaxWarning())?;
            let (kind, message, line) = (ErrorKind::Syntax, warning.message.clone(), warning.line);
            let (offset, end_line, end_offset) = (1, line, 0);
            return Ok(Err(CompileError { kind, message, line, offset, end_line, end_offset, incomplete: false }));
        }
    }
    Ok(result.map(|(product, _)| product))
}

/// As [`source`], but an error in the text is handed back unraised.
pub fn attempt(text: &str, filename: &str, options: Options) -> PyResult<Attempt<Ref<Code>>> {
    stage(filename, options, &|options| {
        vivarium_compiler::compile(text, filename, options).map(|it| (Code::new(it.code), it.warnings))
    })
}

pub fn source(text: &str, filename: &str, options: Options) -> PyResult<Ref<Code>> {
    let text = normalize(text);
    attempt(&text, filename, options)?.map_err(|error| compile_error(&error, &text, filename))
}

/// One of the user's files: it can be stepped, and tracebacks quote this text.
pub fn users_file(text: &str, filename: &str) -> PyResult<Ref<Code>> {
    crate::sources::register(filename, &normalize(text));
    source(text, filename, users_options())
}

pub fn users_options() -> Options {
    Options { steppable: true, rules: crate::lab::rules(), ..Options::default() }
}

/// The encoding that a comment in the first two lines names.
fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii);
    lines.take_while(|line| line.first().is_none_or(|&first| first == b'#')).find_map(|line| {
        let start = line.windows(7).position(|word| word == b"coding:" || word == b"coding=")?;
        let rest = line[start + 7..].trim_ascii_start().iter();
        let name = rest.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte));
        Some(name.map(|&byte| char::from(byte)).collect::<String>()).filter(|name| !name.is_empty())
    })
}

/// The text of a source file, by its byte order mark and its coding line.
pub fn decode<'a>(bytes: &'a [u8], filename: &str) -> PyResult<Cow<'a, str>> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        bail!(SyntaxError, "the file {filename} is encoded as UTF-16; save it as UTF-8");
    }
    let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes());
    let bytes = unmarked.unwrap_or(bytes);
    let is_utf8 = |name: &String| {
        let name = name.to_ascii_lowercase().replace('_', "-");
        name == "utf-8" || name == "utf8" || name.starts_with("utf-8-")
    };
    if let Some(encoding) = declared_encoding(bytes).filter(|name| !is_utf8(name)) {
        if unmarked.is_some() {
            bail!(SyntaxError, "encoding problem: {encoding} with BOM");
        }
        return match call_method(Bytes::new(bytes.to_vec()).value(), name!("decode"), &[encoding.into()]).wait() {
            Ok(text) => Ok(text.into_str().to_string().into()),
            Err(raised) if raised.matches(exc::LookupError()) || raised.matches(exc::UnicodeError()) => {
                bail!(SyntaxError, "{}", ops::str_now(raised.take().value())?)
            }
            Err(raised) => Err(raised),
        };
    }
    str::from_utf8(bytes).map(Cow::from).map_err(|error| {
        let (before, after) = bytes.split_at(error.valid_up_to());
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        error!(
            SyntaxError,
            "Non-UTF-8 code starting with '\\x{:02x}' in file {filename} on line {line}, but no encoding declared; \
             see https://peps.python.org/pep-0263/ for details",
            after.first().unwrap_or(&0)
        )
    })
}
