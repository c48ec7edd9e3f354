//! `TextIOWrapper`. What is written goes straight to the binary stream, which does the buffering.

use std::rc::Rc;

use super::base::{UNPICKLABLE_METHODS, next_line, text_base};
use super::buffered::Buffered;
use super::newlines::{LineEnds, Newline};
use super::{CLASS_FLAGS, asks, built_in, check_open, describe_attribute, flush_and_close, limit_of, unsupported};
use super::{newlines, text_position};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;
use crate::types::codecs::{Decoder, Encoder};
use crate::types::exception::os_error;

const CHUNK_SIZE: usize = 8192;
const EAGAIN: i32 = 11;

/// A stream that cannot be read has no decoder, and one that cannot be written has no encoder.
#[derive(Default)]
pub(super) struct Coding {
    encoding: String,
    errors: String,
    pub decoder: Option<Decoder>,
    pub encoder: Option<Encoder>,
}

#[derive(Default, Trace)]
pub struct TextIo {
    /// `None` before `__init__` and after `detach`.
    pub(super) buffer: Var<Option<Value>>,
    #[untraced]
    pub(super) coding: Var<Rc<Coding>>,
    pub(super) newline: Cell<Newline>,
    pub(super) ends: LineEnds,
    flushes_lines: Cell<bool>,
    writes_through: Cell<bool>,
    /// The last chunk that was decoded. The program has had the first `used` characters.
    pub(super) decoded: Var<Option<Ref<Str>>>,
    pub(super) used: Cell<usize>,
    /// The bytes of that chunk, and the decoder's flags before it. `tell` decodes them again.
    pub(super) chunk: RefCell<Vec<u8>>,
    pub(super) chunk_flags: Cell<i64>,
    pub(super) is_iterating: Cell<bool>,
}

class! {
    TextIo {
        name: "TextIOWrapper", module: "_io", base: Some(text_base), flags: CLASS_FLAGS,
        doc: "A text stream over a binary stream.",
        methods: &[METHODS, text_position::METHODS, UNPICKLABLE_METHODS],
    }
}

fn encoding_name(encoding: Option<&Obj<Str>>) -> String {
    encoding.filter(|name| !name.equals_ascii("locale")).map_or("UTF-8".into(), Obj::to_string)
}

impl TextIo {
    pub(super) fn set_coding(&self, encoding: String, errors: String, reads: bool, writes: bool) -> PyResult<()> {
        let decoder = reads.then(|| Decoder::new(&encoding, &errors)).transpose()?;
        let encoder = writes.then(|| Encoder::new(&encoding, &errors)).transpose()?;
        self.coding.set(Rc::new(Coding { encoding, errors, decoder, encoder }));
        Ok(())
    }

    pub(super) fn attached(&self) -> PyResult {
        self.buffer.get().ok_or_else(|| error!(ValueError, "underlying buffer has been detached"))
    }

    pub(super) fn open_buffer(&self) -> PyResult {
        let buffer = self.attached()?;
        check_open(&buffer).map(|()| buffer)
    }

    fn readable_buffer(&self) -> PyResult {
        let buffer = self.open_buffer()?;
        if self.coding.get().decoder.is_some() { Ok(buffer) } else { Err(unsupported("not readable")) }
    }

    fn forward(&self, method: &Obj<Str>) -> Outcome {
        call_method(&self.attached()?, method, &[])
    }

    /// A byte order mark belongs only at the start of the file.
    fn place_encoder(&self, buffer: &Value) -> PyResult<()> {
        match &self.coding.get().encoder {
            Some(encoder) if !encoder.keeps_ascii() && asks(buffer, name!("seekable"))? => {
                encoder.reset(!ops::is_true(&call_method(buffer, name!("tell"), &[]).wait()?)?)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn decode(&self, decoder: &Decoder, bytes: &[u8], is_final: bool) -> PyResult<Ref<Str>> {
        let (text, newline) = (decoder.decode(bytes, is_final)?, self.newline.get());
        Ok(if newline.is_universal() { self.ends.pass(text, newline == Newline::Translated, is_final) } else { text })
    }

    /// Decodes what a read gave, in place of the last chunk. Gives whether there may be more.
    fn store(&self, data: Value, is_all: bool) -> PyResult<bool> {
        let coding = self.coding.get();
        let (Some(decoder), Some(data)) = (&coding.decoder, data.unless_none()) else {
            return Err(os_error(EAGAIN, None));
        };
        let data = Buffer::of(&data)?.frozen();
        let (is_final, (mut chunk, flags)) = (is_all || data.data.is_empty(), self.decoder_state(decoder)?);
        self.decoded.set(Some(self.decode(decoder, &data.data, is_final)?));
        self.used.set(0);
        chunk.extend_from_slice(&data.data);
        self.chunk.replace(chunk);
        self.chunk_flags.set(flags);
        Ok(!is_final)
    }

    /// Takes up to `limit` characters of the chunk, or up to the end of a line. Gives whether that is enough.
    fn take(&self, limit: usize, by_line: bool) -> (Ref<Str>, bool) {
        let Some(decoded) = self.decoded.get() else { return (Str::new(""), limit == 0) };
        let start = self.used.get().min(decoded.len());
        let rest = decoded.units().slice(start..start + limit.min(decoded.len() - start));
        let line = by_line.then(|| self.newline.get().line_length(rest)).flatten();
        let count = line.unwrap_or(rest.len());
        self.used.set(start + count);
        (decoded.substring(start..start + count), line.is_some() || count == limit)
    }
}

impl Obj<TextIo> {
    pub(super) fn get(&self, mut limit: usize, by_line: bool) -> Outcome {
        let buffer = self.readable_buffer()?;
        let (mut piece, is_enough) = self.take(limit, by_line);
        if is_enough {
            return ready(piece);
        }
        let (this, is_all) = (self.to_ref(), limit == usize::MAX && !by_line);
        spawn(async move {
            let has_read1 = !is_all && ops::find_attr(&buffer, name!("read1"))?.is_some();
            let (method, size) = (if has_read1 { name!("read1") } else { name!("read") }, [CHUNK_SIZE.into()]);
            let (mut pieces, mut is_done) = (Vec::<Ref<Str>>::new(), false);
            while !is_done {
                let data = call_method(&buffer, method, if is_all { &[] } else { &size })?.await?;
                let has_more = this.store(data, is_all)?;
                limit -= piece.len();
                let splits_pair = by_line
                    && this.newline.get() == Newline::CrLf
                    && pieces.iter().chain([&piece]).rev().find_map(|it| it.code_points().next_back())
                        == Some('\r'.into())
                    && this.decoded.get().is_some_and(|next| next.code_points().next() == Some('\n'.into()));
                pieces.push(piece);
                (piece, is_done) = this.take(if splits_pair { 1 } else { limit }, by_line);
                is_done |= !has_more;
                runtime::poll()?;
            }
            pieces.retain(|piece| !piece.is_empty());
            if pieces.is_empty() {
                return ready(piece);
            }
            pieces.push(piece);
            ready(Str::concat(pieces.iter().map(|piece| &**piece))?)
        })
    }

    /// `write`, without its result.
    pub(super) fn put(&self, text: &Obj<Str>) -> Outcome {
        let (buffer, coding) = (self.open_buffer()?, self.coding.get());
        let Some(encoder) = &coding.encoder else { return Err(unsupported("not writable")) };
        let expanded = self.newline.get().expand(text);
        let text = expanded.as_deref().unwrap_or(text);
        let encoded;
        let bytes = match text.as_ascii().filter(|_| encoder.keeps_ascii()) {
            Some(ascii) => ascii.as_bytes(),
            None => {
                encoded = encoder.encode(text)?;
                &encoded
            }
        };
        if let (Some(decoder), Some(_)) = (&coding.decoder, self.decoded.take()) {
            self.restart(decoder, None)?;
        }
        let written = match built_in::<Buffered>(&buffer) {
            Some(buffered) => buffered.put(bytes),
            None => call_method(&buffer, name!("write"), &[Bytes::from_slice(bytes).into()]),
        };
        if self.flushes_lines.get()
            && ['\n', '\r'].into_iter().any(|end| newlines::find(text.units(), end.into()).is_some())
        {
            return written.then(move |_| call_method(&buffer, name!("flush"), &[]));
        }
        written
    }
}

#[methods]
impl Obj<TextIo> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<TextIo>> {
        TextIo::default().into_instance_of(class)
    }

    #[signature("buffer, encoding=None, errors=None, newline=None, line_buffering=False, write_through=False")]
    pub(super) fn __init__(
        &self,
        buffer: Value,
        encoding: Option<&Obj<Str>>,
        errors: Option<&Obj<Str>>,
        newline: Option<&Value>,
        line_buffering: Option<bool>,
        write_through: Option<bool>,
    ) -> PyResult<()> {
        self.buffer.take();
        self.newline.set(Newline::parse(newline)?);
        let (reads, writes) = (asks(&buffer, name!("readable"))?, asks(&buffer, name!("writable"))?);
        self.set_coding(encoding_name(encoding), errors.map_or("strict".into(), Obj::to_string), reads, writes)?;
        self.place_encoder(&buffer)?;
        self.flushes_lines.set(line_buffering == Some(true));
        self.writes_through.set(write_through == Some(true));
        self.decoded.take();
        self.buffer.set(Some(buffer));
        Ok(())
    }

    /// Changes the stream's settings.
    #[signature("*, encoding=None, errors=None, newline=..., line_buffering=None, write_through=None")]
    fn reconfigure(
        &self,
        encoding: Option<&Obj<Str>>,
        errors: Option<&Obj<Str>>,
        newline: Option<&Value>,
        line_buffering: Option<bool>,
        write_through: Option<bool>,
    ) -> PyResult<()> {
        let recodes = encoding.is_some() || errors.is_some();
        if (recodes || newline.is_some()) && self.decoded.get().is_some() {
            return Err(unsupported(
                "It is not possible to set the encoding or newline of stream after the first read",
            ));
        }
        let newline = if newline.is_some() { Newline::parse(newline)? } else { self.newline.get() };
        self.flush().wait()?;
        if recodes {
            let old = self.coding.get();
            let errors = errors.map_or("strict".into(), Obj::to_string);
            let encoding = if encoding.is_some() { encoding_name(encoding) } else { old.encoding.clone() };
            self.set_coding(encoding, errors, old.decoder.is_some(), old.encoder.is_some())?;
            self.place_encoder(&self.attached()?)?;
        }
        self.newline.set(newline);
        self.flushes_lines.set(line_buffering.unwrap_or(self.flushes_lines.get()));
        self.writes_through.set(write_through.unwrap_or(self.writes_through.get()));
        Ok(())
    }

    /// Writes a string, and returns its length.
    fn write(&self, text: &Obj<Str>) -> Outcome {
        let length = text.len();
        self.put(text).then(move |_| length)
    }

    /// Reads up to size characters, or everything.
    fn read(&self, size: Option<&Value>) -> Outcome {
        self.get(limit_of(size)?, false)
    }

    /// Reads up to the end of a line, or up to size characters.
    fn readline(&self, size: Option<i64>) -> Outcome {
        self.get(size.and_then(|size| size.try_into().ok()).unwrap_or(usize::MAX), true)
    }

    fn __next__(&self) -> Outcome {
        if !self.is_exact() {
            return next_line(&self.as_value());
        }
        let this = self.to_ref();
        self.get(usize::MAX, true).then(move |line| {
            let has_ended = line.downcast::<Str>().is_some_and(|line| line.is_empty());
            this.is_iterating.set(!has_ended);
            if has_ended { Value::EXHAUSTED } else { line }
        })
    }

    /// Passes on what has been written.
    pub(super) fn flush(&self) -> Outcome {
        self.is_iterating.set(false);
        call_method(&self.open_buffer()?, name!("flush"), &[])
    }

    /// Flushes and closes the stream.
    fn close(&self) -> Outcome {
        flush_and_close(&self.as_value(), self.attached()?)
    }

    /// Gives up the binary stream, and returns it.
    fn detach(&self) -> PyResult {
        self.flush().wait()?;
        Ok(self.buffer.take().into())
    }

    /// Returns the binary stream's file descriptor.
    fn fileno(&self) -> Outcome {
        self.forward(name!("fileno"))
    }

    /// Returns whether the stream can seek.
    fn seekable(&self) -> Outcome {
        self.forward(name!("seekable"))
    }

    /// Returns whether the stream can be read.
    fn readable(&self) -> Outcome {
        self.forward(name!("readable"))
    }

    /// Returns whether the stream can be written to.
    fn writable(&self) -> Outcome {
        self.forward(name!("writable"))
    }

    /// Returns whether the stream is a terminal.
    fn isatty(&self) -> Outcome {
        self.forward(name!("isatty"))
    }

    #[getter]
    #[name("buffer")]
    fn binary_stream(&self) -> Option<Value> {
        self.buffer.get()
    }

    #[getter]
    fn name(&self) -> Outcome {
        super::inner_attribute(&self.attached()?, name!("name"))
    }

    #[getter]
    fn closed(&self) -> PyResult<bool> {
        super::is_closed(&self.attached()?)
    }

    #[getter]
    fn encoding(&self) -> String {
        self.coding.get().encoding.clone()
    }

    #[getter]
    fn errors(&self) -> String {
        self.coding.get().errors.clone()
    }

    #[getter]
    fn newlines(&self) -> Value {
        self.ends.describe()
    }

    #[getter]
    fn line_buffering(&self) -> bool {
        self.flushes_lines.get()
    }

    #[getter]
    fn write_through(&self) -> bool {
        self.writes_through.get()
    }

    fn __repr__(&self) -> PyResult<String> {
        let [name, mode] = [name!("name"), name!("mode")];
        let (name, mode) = (describe_attribute(&self.as_value(), name)?, describe_attribute(&self.as_value(), mode)?);
        Ok(format!("<{}{name}{mode} encoding='{}'>", self.class(), self.encoding()))
    }
}
