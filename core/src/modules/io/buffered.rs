//! `BufferedReader`, `BufferedWriter` and `BufferedRandom`, which share a payload.

use super::base::{UNPICKLABLE_METHODS, buffered_base, expect_bytes, read_by_readinto, require};
use super::file::FileIo;
use super::{CLASS_FLAGS, DEFAULT_BUFFER_SIZE, built_in, describe_attribute, flush_and_close, is_closed, limit_of};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;
use crate::types::exception::os_error;

const EAGAIN: i32 = 11;

#[derive(Default, Trace)]
pub struct Buffered {
    /// `None` before `__init__` and after `detach`.
    pub(super) raw: Var<Option<Value>>,
    /// Zero for the standard output streams, which the host buffers.
    pub(super) size: Cell<usize>,
    /// Read from the raw stream. The program has had the bytes before `start`.
    ahead: RefCell<Vec<u8>>,
    start: Cell<usize>,
    /// Not yet written to the raw stream.
    unwritten: RefCell<Vec<u8>>,
}

class! {
    Buffered {
        name: "BufferedReader", module: "_io", base: Some(buffered_base), flags: CLASS_FLAGS,
        doc: "A buffer in front of a readable raw stream.",
        methods: &[METHODS, READING_METHODS, UNPICKLABLE_METHODS],
    }
}

class! {
    pub fn writer_class for Buffered {
        name: "BufferedWriter", module: "_io", base: Some(buffered_base), flags: CLASS_FLAGS,
        doc: "A buffer in front of a writable raw stream.",
        methods: &[METHODS, WRITING_METHODS, UNPICKLABLE_METHODS],
    }
}

class! {
    pub fn random_class for Buffered {
        name: "BufferedRandom", module: "_io", base: Some(buffered_base), flags: CLASS_FLAGS,
        doc: "A buffer in front of a raw stream that can be read, written and moved in.",
        methods: &[METHODS, READING_METHODS, WRITING_METHODS, UNPICKLABLE_METHODS],
    }
}

state!(fn has_held_back() -> Cell<bool> = Cell::new(false));

/// Writes out what open files still hold, at the end of a program.
pub fn flush_files() {
    let mut files = Vec::new();
    if has_held_back().get() {
        heap::for_each_container(|object| files.extend(object.downcast::<Buffered>().map(Obj::to_ref)));
    }
    for file in files {
        file.drain().wait().map_or_else(Raised::discard, drop);
    }
}

impl Buffered {
    /// The caller knows that the raw stream suits the class.
    pub(super) fn over(class: &Class, raw: Value, size: usize) -> PyResult<Ref<Buffered>> {
        Buffered { raw: Var::new(Some(raw)), size: Cell::new(size), ..Buffered::default() }.into_instance_of(class)
    }

    fn attached(&self) -> PyResult {
        self.raw.get().ok_or_else(|| error!(ValueError, "raw stream has been detached"))
    }

    fn open_raw(&self, action: &str) -> PyResult {
        let raw = self.attached()?;
        if is_closed(&raw)? { bail!(ValueError, "{action} closed file") } else { Ok(raw) }
    }

    fn forward(&self, method: &Obj<Str>) -> Outcome {
        call_method(&self.attached()?, method, &[])
    }

    fn available(&self) -> usize {
        self.ahead.borrow().len() - self.start.get()
    }

    fn take(&self, limit: usize) -> Ref<Bytes> {
        let (start, count) = (self.start.get(), limit.min(self.available()));
        self.start.set(start + count);
        Bytes::from_slice(&self.ahead.borrow()[start..start + count])
    }

    /// Forgets what was read ahead, and gives its length.
    fn forget(&self) -> i64 {
        (self.ahead.take().len() - self.start.take()) as i64
    }

    /// Puts the raw stream back where the program believes it to be.
    fn rewind(&self, raw: &Value) -> PyResult<()> {
        if self.available() > 0 {
            call_method(raw, name!("seek"), &[(-self.forget()).into(), 1.into()]).wait()?;
        }
        Ok(())
    }

    /// Adds what a read of the raw stream gave. Gives the count, or `None` if the read would have blocked.
    fn store(&self, data: Value) -> PyResult<Option<usize>> {
        let Some(data) = data.unless_none() else { return Ok(None) };
        let data = expect_bytes(data, "read")?;
        heap::reserve((self.available() + data.data.len()) as u64)?;
        let mut ahead = self.ahead.borrow_mut();
        ahead.drain(..self.start.take());
        ahead.extend_from_slice(&data.data);
        Ok(Some(data.data.len()))
    }
}

/// How much a read wants.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Want {
    /// The whole limit, unless the stream ends.
    All,
    Line,
    /// Whatever is there, or else what one read gives.
    Any,
    /// As `Any`, but the bytes stay.
    Peek,
}

impl Obj<Buffered> {
    /// Writes out what is held back.
    fn drain(&self) -> Outcome {
        if self.unwritten.borrow().is_empty() {
            return ready(());
        }
        let raw = self.attached()?;
        if let Some(file) = built_in::<FileIo>(&raw) {
            return ready(file.write_all(&self.unwritten.take())?);
        }
        let (this, data) = (self.to_ref(), Bytes::new(self.unwritten.take()));
        call_method(&raw, name!("write"), &[data.to_value()]).after(move |count| {
            let count = count.and_then(|count| count.unless_none().map(|count| ops::to_i64(&count)).transpose());
            let taken = count.as_ref().ok().and_then(|count| data.data.get(usize::try_from((*count)?).ok()?..));
            let later = this.unwritten.replace(taken.unwrap_or(&data.data).to_vec());
            this.unwritten.borrow_mut().extend_from_slice(&later);
            match (count?, taken) {
                (None, _) => Err(os_error(EAGAIN, None)),
                (Some(count), None) => bail!(OSError, "raw write() returned invalid length {count}"),
                _ => Nesting::enter("").and_then(|_nesting| this.drain()),
            }
        })
    }

    /// `write`, without its result.
    pub(super) fn put(&self, data: &[u8]) -> Outcome {
        let raw = self.attached()?;
        match built_in::<FileIo>(&raw) {
            Some(file) if self.size.get() == 0 && !file.is_closed() => return ready(file.write_all(data)?),
            _ if is_closed(&raw)? => bail!(ValueError, "write to closed file"),
            _ => self.rewind(&raw)?,
        }
        has_held_back().set(true);
        self.unwritten.borrow_mut().extend_from_slice(data);
        if self.unwritten.borrow().len() > self.size.get() { self.drain() } else { ready(()) }
    }

    /// How many of the available bytes satisfy the read. The first `searched` hold no newline.
    fn satisfying(&self, want: Want, limit: usize, searched: usize) -> Option<usize> {
        let (ahead, available) = (self.ahead.borrow(), self.available());
        let rest = &ahead[self.start.get()..][..available.min(limit)];
        let early = match want {
            Want::All => None,
            Want::Line => memchr::memchr(b'\n', rest.get(searched..).unwrap_or_default()).map(|at| searched + at + 1),
            Want::Any | Want::Peek => (available > 0).then_some(limit),
        };
        early.or((available >= limit).then_some(limit))
    }

    fn deliver(&self, want: Want, count: usize) -> Outcome {
        let start = self.start.get();
        let bytes = self.take(count);
        if want == Want::Peek {
            self.start.set(start);
        }
        ready(bytes)
    }

    fn get(&self, want: Want, limit: usize, action: &str) -> Outcome {
        let raw = self.open_raw(action)?;
        if let Some(count) = self.satisfying(want, limit, 0) {
            return self.deliver(want, count);
        }
        let this = self.to_ref();
        spawn(async move {
            this.drain()?.await?;
            loop {
                let (searched, size) = (this.available(), this.size.get().max(1));
                let reading = match built_in::<FileIo>(&raw) {
                    Some(file) => file.read_some(if want == Want::All { size.max(limit) } else { size }),
                    None => read_by_readinto(&raw, size, true),
                };
                match (this.store(reading?.await?)?, this.satisfying(want, limit, searched)) {
                    (_, Some(count)) => return this.deliver(want, count),
                    (None, _) if want == Want::All && searched == 0 => return ready(()),
                    (None | Some(0), _) => return this.deliver(want, limit),
                    _ => runtime::poll()?,
                }
            }
        })
    }
}

#[methods]
impl Obj<Buffered> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Buffered>> {
        Buffered::default().into_instance_of(class)
    }

    #[signature("raw, buffer_size=131072")]
    pub(super) fn __init__(&self, raw: Value, size: Option<i64>) -> PyResult<()> {
        let is = |class| self.class().is_subclass_of(class);
        let is_random = is(random_class());
        for (ability, is_needed) in [
            (name!("seekable"), is_random),
            (name!("readable"), is_random || is(Buffered::class())),
            (name!("writable"), is_random || is(writer_class())),
        ] {
            if is_needed {
                require(&raw, ability)?;
            }
        }
        let size @ 1.. = size.unwrap_or(DEFAULT_BUFFER_SIZE as i64) else {
            bail!(ValueError, "buffer size must be strictly positive");
        };
        self.size.set(heap::reserve(size as u64)?);
        self.raw.set(Some(raw));
        self.forget();
        self.unwritten.take();
        Ok(())
    }

    /// Writes out what is held back.
    fn flush(&self) -> Outcome {
        let raw = self.open_raw("flush of")?;
        if self.size.get() == 0 || self.class().is_subclass_of(Buffered::class()) {
            return self.forward(name!("flush"));
        }
        self.rewind(&raw)?;
        self.drain()
    }

    /// Flushes and closes the stream.
    fn close(&self) -> Outcome {
        let this = self.to_ref();
        flush_and_close(&self.as_value(), self.attached()?).after(move |result| {
            this.forget();
            this.unwritten.take();
            result
        })
    }

    /// Gives up the raw stream, and returns it.
    fn detach(&self) -> PyResult {
        call_method(&self.as_value(), name!("flush"), &[]).wait()?;
        Ok(self.raw.take().into())
    }

    /// Moves to a position, and returns it.
    fn seek(&self, offset: i64, whence: Option<i64>) -> PyResult {
        let whence @ 0..=2 = whence.unwrap_or(0) else {
            bail!(ValueError, "whence value {} unsupported", whence.unwrap_or(0));
        };
        let raw = self.open_raw("seek of")?;
        require(&raw, name!("seekable"))?;
        self.drain().wait()?;
        let offset = if whence == 1 { offset.saturating_sub(self.available() as i64) } else { offset };
        let position = call_method(&raw, name!("seek"), &[offset.into(), whence.into()]).wait()?;
        self.forget();
        Ok(position)
    }

    /// Returns the current position.
    fn tell(&self) -> PyResult<i64> {
        let position = ops::to_i64(&self.forward(name!("tell")).wait()?)?;
        Ok(position.saturating_add(self.unwritten.borrow().len() as i64 - self.available() as i64).max(0))
    }

    /// Cuts the stream to a size, or at the current position.
    fn truncate(&self, size: Option<Value>) -> Outcome {
        let raw = self.open_raw("truncate of")?;
        if self.class().is_subclass_of(Buffered::class()) {
            return Err(super::unsupported("truncate"));
        }
        self.flush().wait()?;
        call_method(&raw, name!("truncate"), &[size.into()])
    }

    /// Returns whether the raw stream can seek.
    fn seekable(&self) -> Outcome {
        self.forward(name!("seekable"))
    }

    /// Returns the raw stream's file descriptor.
    fn fileno(&self) -> Outcome {
        self.forward(name!("fileno"))
    }

    /// Returns whether the raw stream is a terminal.
    fn isatty(&self) -> Outcome {
        self.forward(name!("isatty"))
    }

    #[getter]
    #[name("raw")]
    fn raw_stream(&self) -> Option<Value> {
        self.raw.get()
    }

    #[getter]
    fn closed(&self) -> PyResult<bool> {
        is_closed(&self.attached()?)
    }

    #[getter]
    fn name(&self) -> Outcome {
        super::inner_attribute(&self.attached()?, name!("name"))
    }

    #[getter]
    fn mode(&self) -> Outcome {
        super::inner_attribute(&self.attached()?, name!("mode"))
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<{}{}>", self.class(), describe_attribute(&self.as_value(), name!("name"))?))
    }
}

#[methods(READING_METHODS)]
impl Obj<Buffered> {
    /// Returns whether the raw stream can be read.
    fn readable(&self) -> Outcome {
        self.forward(name!("readable"))
    }

    /// Reads size bytes, or everything.
    fn read(&self, size: Option<&Value>) -> Outcome {
        if size.and_then(Value::as_small_int).is_some_and(|size| size < -1) {
            bail!(ValueError, "read length must be non-negative or -1");
        }
        self.get(Want::All, limit_of(size)?, "read of")
    }

    /// Reads up to size bytes, with at most one read of the raw stream.
    fn read1(&self, size: Option<&Value>) -> Outcome {
        self.get(Want::Any, limit_of(size)?, "read of")
    }

    /// Reads up to the end of a line, or up to size bytes.
    fn readline(&self, size: Option<&Value>) -> Outcome {
        self.get(Want::Line, limit_of(size)?, "readline of")
    }

    /// Returns some of the next bytes without moving past them.
    fn peek(&self, _size: Option<i64>) -> Outcome {
        self.get(Want::Peek, usize::MAX, "peek of")
    }
}

#[methods(WRITING_METHODS)]
impl Obj<Buffered> {
    /// Returns whether the raw stream can be written to.
    fn writable(&self) -> Outcome {
        self.forward(name!("writable"))
    }

    /// Writes bytes, and returns their count.
    fn write(&self, data: Buffer) -> Outcome {
        let count = data.len();
        self.put(&data.frozen().data).then(move |_| count)
    }
}
