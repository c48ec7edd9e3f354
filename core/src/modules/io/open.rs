//! `open`, which stacks a file, a buffer and a text layer.

use super::DEFAULT_BUFFER_SIZE;
use super::buffered::{Buffered, random_class, writer_class};
use super::file::FileIo;
use super::newlines::Newline;
use super::text::TextIo;
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::warnings;

/// `os.fspath`: the result is a `str` or `bytes`.
pub fn file_system_path(path: &Value) -> PyResult {
    let is_plain = |path: &Value| path.is_a::<Str>() || path.is_a::<Bytes>();
    if is_plain(path) {
        return Ok(path.clone());
    }
    let Some(result) = ops::try_special(name!("__fspath__"), &lend([path])) else {
        bail!(TypeError, "expected str, bytes or os.PathLike object, not {}", path.class());
    };
    match result.wait()? {
        plain if is_plain(&plain) => Ok(plain),
        other => {
            bail!(TypeError, "expected {}.__fspath__() to return str or bytes, not {}", path.class(), other.class())
        }
    }
}

/// A path-like object as the virtual file system takes it.
pub fn path_text(path: &Value) -> PyResult<String> {
    let path = file_system_path(path)?;
    let text = match path.downcast::<Bytes>() {
        Some(bytes) => String::from_utf8_lossy(&bytes.data).into_owned(),
        None => path.into_str().to_string(),
    };
    if text.contains('\0') { bail!(ValueError, "embedded null byte") } else { Ok(text) }
}

/// Descriptor 0, 1 or 2 as a text stream.
pub fn standard_stream(number: i32, name: &str) -> PyResult {
    let (is_input, raw, text) = (number == 0, FileIo::standard(number).into_object(), TextIo::default().into_object());
    raw.header().set_own_attribute(name!("name"), format!("<{name}>").into());
    let (class, size) = if is_input { (Buffered::class(), DEFAULT_BUFFER_SIZE) } else { (writer_class(), 0) };
    text.buffer.set(Some(Buffered::over(class, raw.into(), size)?.into()));
    text.set_coding(
        "utf-8".into(),
        if number == 2 { "backslashreplace" } else { "strict" }.into(),
        is_input,
        !is_input,
    )?;
    // Typed or pasted input may have any line ends.
    text.newline.set(if is_input { Newline::Translated } else { Newline::Lf });
    text.header().set_own_attribute(name!("mode"), if is_input { "r" } else { "w" }.into());
    Ok(text.into())
}

fn check_mode(mode: &str) -> PyResult<()> {
    if mode.contains(|letter| !"rwxabt+".contains(letter) || mode.matches(letter).count() > 1) {
        bail!(ValueError, "invalid mode: '{mode}'");
    } else if mode.contains('t') && mode.contains('b') {
        bail!(ValueError, "can't have text and binary mode at once");
    } else if mode.matches(['r', 'w', 'x', 'a']).count() > 1 {
        bail!(ValueError, "must have exactly one of create/read/write/append mode");
    }
    Ok(())
}

struct Open;

#[functions(BUILTIN_FUNCTIONS)]
impl Open {
    /// Opens a file, and returns a stream.
    #[signature("file, mode='r', buffering=-1, encoding=None, errors=None, newline=None, closefd=True, opener=None")]
    fn open(
        file: &Value,
        mode: Option<&Obj<Str>>,
        buffering: Option<i64>,
        encoding: Option<&Obj<Str>>,
        errors: Option<&Obj<Str>>,
        newline: Option<&Obj<Str>>,
        owns_number: Option<bool>,
        opener: Option<&Value>,
    ) -> PyResult {
        let file = if ops::has_index(file) { file.clone() } else { file_system_path(file)? };
        let (mode, buffering) = (mode.map_or("r".into(), Obj::to_string), buffering.unwrap_or(-1));
        check_mode(&mode)?;
        let is_binary = mode.contains('b');
        for (argument, name) in [(encoding, "an encoding"), (errors, "an errors"), (newline, "a newline")] {
            if is_binary && argument.is_some() {
                bail!(ValueError, "binary mode doesn't take {name} argument");
            }
        }
        if is_binary && buffering == 1 {
            let message =
                "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used";
            warnings::warn(exc::RuntimeWarning(), message, 1)?;
        }
        let raw = FileIo::default().into_object();
        raw.__init__(&file, Some(&Str::new(&mode.replace('t', ""))), owns_number, opener)?;
        let size = match buffering {
            0 if is_binary => return Ok(raw.into()),
            0 => bail!(ValueError, "can't have unbuffered text I/O"),
            ..=1 => DEFAULT_BUFFER_SIZE,
            size => heap::reserve(size as u64)?,
        };
        let class = match (raw.can_read(), raw.can_write()) {
            (true, true) => random_class(),
            (true, false) => Buffered::class(),
            _ => writer_class(),
        };
        let buffer = Buffered::over(class, raw.into(), size)?.into();
        if is_binary {
            return Ok(buffer);
        }
        let text = TextIo::default().into_object();
        text.__init__(buffer, encoding, errors, newline.map(Obj::to_value).as_ref(), Some(buffering == 1), None)?;
        text.header().set_own_attribute(name!("mode"), mode.into());
        Ok(text.into())
    }
}

#[functions]
impl Open {
    /// Opens a file of code, for reading bytes.
    #[signature("path")]
    fn open_code(path: &Obj<Str>) -> PyResult {
        Open::open(&path.as_value(), Some(name!("rb")), None, None, None, None, None, None)
    }

    /// Returns the encoding, or "locale" for None.
    fn text_encoding(encoding: Value, _stacklevel: Option<i64>) -> Value {
        encoding.unless_none().unwrap_or_else(|| "locale".into())
    }
}
