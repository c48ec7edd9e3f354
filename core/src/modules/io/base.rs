//! The abstract base classes. Their methods work through whatever the subclass provides.

use super::{CLASS_FLAGS, asks, check_open, is_closed, limit_of, unsupported};
use crate::prelude::*;
use crate::types::buffer::{Buffer, WritableBuffer};
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::instance::Instance;

macro_rules! base_class {
    ($function:ident, $name:literal, $base:expr, $methods:ident, $doc:literal) => {
        class! {
            pub fn $function for Instance {
                name: $name, module: "_io", doc: $doc, base: $base, flags: CLASS_FLAGS, methods: &[$methods],
            }
        }
    };
}

base_class!(io_base, "_IOBase", None, METHODS, "The base of all streams.");
base_class!(raw_base, "_RawIOBase", Some(io_base), RAW_METHODS, "The base of unbuffered binary streams.");
base_class!(buffered_base, "_BufferedIOBase", Some(io_base), BUFFERED_METHODS, "The base of buffered binary streams.");
base_class!(text_base, "_TextIOBase", Some(io_base), TEXT_METHODS, "The base of text streams.");

fn is_marked_closed(file: &Value) -> bool {
    file.header().is_some_and(|header| header.own_attribute(name!("__IOBase_closed")).is_some())
}

pub fn require(file: &Value, ability: &Obj<Str>) -> PyResult<bool> {
    if asks(file, ability)? { Ok(true) } else { Err(unsupported(&format!("File or stream is not {ability}."))) }
}

/// What a stream's `method` gave, which must be `bytes`.
pub fn expect_bytes(data: Value, method: &str) -> PyResult<Ref<Bytes>> {
    data.into_ref().map_err(|other| error!(TypeError, "{method}() should return bytes, not '{}'", other.class()))
}

/// Reads through the stream's `readinto`. Gives `bytes`, or `None` if it would block.
pub fn read_by_readinto(raw: &Value, size: usize, as_view: bool) -> Outcome {
    let array = ByteArray::new(vec![0; heap::reserve(size as u64)?]);
    let target = if as_view {
        crate::types::memoryview::MemoryView::export(array.value(), &array, b'B').into()
    } else {
        array.to_value()
    };
    call_method(raw, name!("readinto"), &[target]).then(move |count| {
        let Some(count) = count.unless_none().map(|count| ops::to_i64(&count)).transpose()? else { return Ok(None) };
        match usize::try_from(count).ok().filter(|&count| count <= array.len()) {
            Some(count) => Ok(Some(Bytes::from_slice(&array.read()[..count]))),
            None => {
                bail!(OSError, "raw readinto() returned invalid length {count} (should have been between 0 and {size})")
            }
        }
    })
}

/// Copies what a read gives into the target, and gives the count.
pub fn read_into(reading: Outcome, target: WritableBuffer) -> Outcome {
    reading.then(move |data| {
        let Some(data) = data.unless_none() else { return Ok(None) };
        let data = expect_bytes(data, "read")?;
        match target.bytes_mut().get_mut(..data.data.len()) {
            Some(start) => start.copy_from_slice(&data.data),
            None => bail!(ValueError, "read() returned too much data"),
        }
        Ok(Some(data.data.len()))
    })
}

/// Turns an empty line into the end of an iteration.
pub fn next_line(file: &Value) -> Outcome {
    call_method(file, name!("readline"), &[])
        .then(|line| Ok(if ops::length(&line)? == 0 { Value::EXHAUSTED } else { line }))
}

struct Base;

#[methods]
impl Base {
    /// Moves to a position, and returns it.
    fn seek(_file: &Value, _offset: &Value, _whence: Option<&Value>) -> PyResult {
        Err(unsupported("seek"))
    }

    /// Returns the current position.
    fn tell(file: &Value) -> Outcome {
        call_method(file, name!("seek"), &[0.into(), 1.into()])
    }

    /// Cuts the stream to a size, and returns the size.
    fn truncate(_file: &Value, _size: Option<&Value>) -> PyResult {
        Err(unsupported("truncate"))
    }

    /// Passes on what has been written.
    fn flush(file: &Value) -> PyResult<()> {
        if is_marked_closed(file) { bail!(ValueError, "I/O operation on closed file.") } else { Ok(()) }
    }

    /// Flushes and closes the stream.
    fn close(file: Value) -> Outcome {
        if is_marked_closed(&file) {
            return ready(());
        }
        call_method(&file, name!("flush"), &[]).after(move |flushed| {
            file.header().map(|header| header.set_own_attribute(name!("__IOBase_closed"), Value::TRUE));
            flushed.map(drop)
        })
    }

    #[getter]
    fn closed(file: &Value) -> bool {
        is_marked_closed(file)
    }

    /// Returns whether the stream can seek.
    fn seekable(_file: &Value) -> bool {
        false
    }

    /// Returns whether the stream can be read.
    fn readable(_file: &Value) -> bool {
        false
    }

    /// Returns whether the stream can be written to.
    fn writable(_file: &Value) -> bool {
        false
    }

    fn _checkClosed(file: &Value) -> PyResult<()> {
        check_open(file)
    }

    fn _checkSeekable(file: &Value) -> PyResult<bool> {
        require(file, name!("seekable"))
    }

    fn _checkReadable(file: &Value) -> PyResult<bool> {
        require(file, name!("readable"))
    }

    fn _checkWritable(file: &Value) -> PyResult<bool> {
        require(file, name!("writable"))
    }

    /// Returns the stream's file descriptor.
    fn fileno(_file: &Value) -> PyResult {
        Err(unsupported("fileno"))
    }

    /// Returns whether the stream is a terminal.
    fn isatty(file: &Value) -> PyResult<bool> {
        check_open(file).map(|()| false)
    }

    fn __enter__(file: Value) -> PyResult {
        check_open(&file).map(|()| file)
    }

    fn __exit__(file: &Value, _details: &[Value]) -> Outcome {
        call_method(file, name!("close"), &[])
    }

    fn __iter__(file: Value) -> PyResult {
        check_open(&file).map(|()| file)
    }

    fn __next__(file: &Value) -> Outcome {
        next_line(file)
    }

    fn __del__(file: &Value) -> Outcome {
        // A stream that cannot say was never set up, or has been detached.
        if is_closed(file).map_err(Raised::discard).unwrap_or(true) {
            return ready(());
        }
        // By default the warning is ignored, and only `warnings` can change that.
        if crate::import::loaded("warnings").is_some() && super::owns_descriptor(file) {
            let message = format!("unclosed file {}", ops::repr_now(file)?);
            let warned = crate::warnings::warn_about(file, exc::ResourceWarning(), &message).map_err(Raised::take);
            return call_method(file, name!("close"), &[]).then(|_| warned.map_err(crate::object::reraise));
        }
        call_method(file, name!("close"), &[])
    }

    /// Reads up to the end of a line, or up to size bytes.
    async fn readline(file: &Value, size: Option<&Value>) -> PyResult<Ref<Bytes>> {
        let (limit, mut line) = (limit_of(size)?, Vec::new());
        while line.len() < limit && line.last() != Some(&b'\n') {
            let byte = expect_bytes(call_method(file, name!("read"), &[1.into()])?.await?, "read")?;
            if byte.data.is_empty() {
                break;
            }
            line.extend_from_slice(&byte.data);
            runtime::poll()?;
        }
        Ok(Bytes::new(line))
    }

    /// Returns a list of the lines, stopping once their total size passes the hint.
    async fn readlines(file: &Value, hint: Option<&Value>) -> PyResult<Ref<List>> {
        let mut left = Some(limit_of(hint)?).filter(|&hint| hint != 0 && hint != usize::MAX);
        let (mut items, lines) = (Items::of(file).await?, List::new(Vec::new()));
        while let Some(line) = items.next().await? {
            lines.push(line.clone());
            if let Some(left) = &mut left {
                let Some(rest) = left.checked_sub(ops::length(&line)? as usize) else { break };
                *left = rest;
            }
        }
        Ok(lines)
    }

    /// Writes each item. It adds no newlines.
    async fn writelines(file: &Value, lines: &Value) -> PyResult<()> {
        check_open(file)?;
        let mut items = Items::of(lines).await?;
        while let Some(line) = items.next().await? {
            call_method(file, name!("write"), &[line])?.await?;
        }
        Ok(())
    }
}

struct RawBase;

#[methods(RAW_METHODS)]
impl RawBase {
    /// Reads up to size bytes, or everything.
    fn read(file: &Value, size: Option<&Value>) -> Outcome {
        match limit_of(size)? {
            usize::MAX => call_method(file, name!("readall"), &[]),
            size => read_by_readinto(file, size, false),
        }
    }

    /// Reads to the end.
    async fn readall(file: &Value) -> PyResult<Option<Ref<Bytes>>> {
        let mut all = Vec::new();
        loop {
            let data = call_method(file, name!("read"), &[super::DEFAULT_BUFFER_SIZE.into()])?.await?;
            match data.unless_none().map(|data| expect_bytes(data, "read")).transpose()? {
                Some(data) if !data.data.is_empty() => all.extend_from_slice(&data.data),
                None if all.is_empty() => return Ok(None),
                _ => return Ok(Some(Bytes::new(all))),
            }
            heap::reserve(all.len() as u64)?;
        }
    }

    /// Reads into a buffer, and returns the count.
    fn readinto(_file: &Value, _buffer: &Value) -> PyResult {
        Err(crate::object::raise_new(exc::NotImplementedError(), &[]))
    }

    /// Writes bytes, and returns how many were taken.
    fn write(_file: &Value, _data: &Value) -> PyResult {
        Err(crate::object::raise_new(exc::NotImplementedError(), &[]))
    }
}

struct BufferedBase;

#[methods(BUFFERED_METHODS)]
impl BufferedBase {
    /// Gives up the raw stream, and returns it.
    fn detach(_file: &Value) -> PyResult {
        Err(unsupported("detach"))
    }

    /// Reads up to size bytes, or everything.
    fn read(_file: &Value, _size: Option<&Value>) -> PyResult {
        Err(unsupported("read"))
    }

    /// Reads up to size bytes, with at most one read of the raw stream.
    fn read1(_file: &Value, _size: Option<&Value>) -> PyResult {
        Err(unsupported("read1"))
    }

    /// Writes bytes, and returns their count.
    fn write(_file: &Value, _data: Buffer) -> PyResult {
        Err(unsupported("write"))
    }

    /// Reads into a buffer, and returns the count.
    fn readinto(file: &Value, buffer: WritableBuffer) -> Outcome {
        read_into(call_method(file, name!("read"), &[buffer.len().into()]), buffer)
    }

    /// As readinto, with at most one read of the raw stream.
    fn readinto1(file: &Value, buffer: WritableBuffer) -> Outcome {
        read_into(call_method(file, name!("read1"), &[buffer.len().into()]), buffer)
    }
}

struct TextBase;

#[methods(TEXT_METHODS)]
impl TextBase {
    /// Gives up the binary stream, and returns it.
    fn detach(_file: &Value) -> PyResult {
        Err(unsupported("detach"))
    }

    /// Reads up to size characters, or everything.
    fn read(_file: &Value, _size: Option<&Value>) -> PyResult {
        Err(unsupported("read"))
    }

    /// Reads up to the end of a line, or up to size characters.
    fn readline(_file: &Value, _size: Option<&Value>) -> PyResult {
        Err(unsupported("readline"))
    }

    /// Writes a string, and returns its length.
    fn write(_file: &Value, _text: &Obj<Str>) -> PyResult {
        Err(unsupported("write"))
    }

    #[getter]
    fn encoding(_file: &Value) {}

    #[getter]
    fn newlines(_file: &Value) {}

    #[getter]
    fn errors(_file: &Value) {}
}

struct Unpicklable;

#[methods(UNPICKLABLE_METHODS)]
impl Unpicklable {
    fn __getstate__(file: &Value) -> PyResult {
        bail!(TypeError, "cannot pickle '{}' instances", file.class().name())
    }
}
