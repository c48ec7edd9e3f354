//! `FileIO`: an unbuffered file descriptor.

use std::rc::Rc;

use super::base::{UNPICKLABLE_METHODS, raw_base, read_into};
use super::{CLASS_FLAGS, DEFAULT_BUFFER_SIZE, describe_attribute, limit_of, path_text, unsupported};
use crate::prelude::*;
use crate::types::buffer::{Buffer, WritableBuffer};
use crate::types::exception::os_error;
use crate::vfs::{self, OpenFile, errno, flags};

const LONG_WRITE: usize = 4096;

#[derive(Default, Trace)]
pub struct FileIo {
    /// `None` once closed.
    number: Cell<Option<i32>>,
    flags: Cell<u32>,
    owns_number: Cell<bool>,
}

class! {
    FileIo {
        name: "FileIO",
        module: "_io",
        doc: "An unbuffered binary file.",
        base: Some(raw_base),
        flags: CLASS_FLAGS,
        methods: &[METHODS, UNPICKLABLE_METHODS],
        // Closing only on drop lets a buffer in the same garbage cycle flush first.
        needs_finalizer: Some(|_| false),
    }
}

impl Drop for FileIo {
    fn drop(&mut self) {
        let _ = self.release();
    }
}

fn failure(errno: i32) -> Raised {
    os_error(errno, None)
}

fn parse_mode(mode: &str) -> PyResult<u32> {
    if mode.contains(|letter| !"rwxab+".contains(letter)) {
        bail!(ValueError, "invalid mode: {mode}");
    }
    let creating = flags::WRITE_ONLY | flags::CREATE;
    let mut kinds = mode.chars().filter_map(|letter| match letter {
        'r' => Some(flags::READ_ONLY),
        'w' => Some(creating | flags::TRUNCATE),
        'x' => Some(creating | flags::EXCLUSIVE),
        'a' => Some(creating | flags::APPEND),
        _ => None,
    });
    match (kinds.next(), kinds.next(), mode.matches('+').count()) {
        (Some(kind), None, 0) => Ok(kind),
        (Some(kind), None, 1) => Ok(kind & !flags::WRITE_ONLY | flags::READ_WRITE),
        _ => bail!(ValueError, "Must have exactly one of create/read/write/append mode and at most one plus"),
    }
}

fn descriptor_number(value: &Value) -> PyResult<i32> {
    i32::try_from(ops::to_clamped_i64(value)?).map_err(|_| failure(errno::EBADF))
}

impl FileIo {
    /// Descriptor 0, 1 or 2, which stays open.
    pub fn standard(number: i32) -> FileIo {
        let access = if number == 0 { flags::READ_ONLY } else { flags::WRITE_ONLY };
        FileIo { number: Cell::new(Some(number)), flags: Cell::new(access), owns_number: Cell::new(false) }
    }

    pub fn is_closed(&self) -> bool {
        self.number.get().is_none()
    }

    fn release(&self) -> vfs::Result<()> {
        self.number.take().filter(|_| self.owns_number.get()).map_or(Ok(()), vfs::close)
    }

    pub fn can_read(&self) -> bool {
        self.flags.get() & flags::WRITE_ONLY == 0
    }

    pub fn can_write(&self) -> bool {
        self.flags.get() & (flags::WRITE_ONLY | flags::READ_WRITE) != 0
    }

    fn open_number(&self) -> PyResult<i32> {
        self.number.get().ok_or_else(|| error!(ValueError, "I/O operation on closed file"))
    }

    fn file(&self) -> PyResult<Rc<OpenFile>> {
        vfs::descriptor(self.open_number()?).map_err(failure)
    }

    fn file_for(&self, is_allowed: bool, purpose: &str) -> PyResult<Rc<OpenFile>> {
        let file = self.file()?;
        if is_allowed { Ok(file) } else { Err(unsupported(&format!("File not open for {purpose}"))) }
    }

    pub fn read_some(&self, limit: usize) -> Outcome {
        self.file_for(self.can_read(), "reading")?.read(limit)
    }

    pub fn write_all(&self, data: &[u8]) -> PyResult<()> {
        // The host may be slow to take output, so a long write counts as many rounds of work.
        if data.len() >= LONG_WRITE { crate::vm::poll_now() } else { crate::runtime::poll() }?;
        self.file_for(self.can_write(), "writing")?.write(data).map_err(failure)
    }
}

#[methods]
impl Obj<FileIo> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<FileIo>> {
        FileIo::default().into_instance_of(class)
    }

    #[signature("file, mode='r', closefd=True, opener=None")]
    pub(super) fn __init__(
        &self,
        file: &Value,
        mode: Option<&Obj<Str>>,
        owns_number: Option<bool>,
        opener: Option<&Value>,
    ) -> PyResult<()> {
        self.release().map_err(failure)?;
        let (open_flags, owns_number) =
            (parse_mode(&mode.map_or("r".into(), |mode| mode.to_str()))?, owns_number != Some(false));
        let is_number = ops::has_index(file);
        let number = if is_number {
            match descriptor_number(file)? {
                ..0 => bail!(ValueError, "negative file descriptor"),
                number => number,
            }
        } else {
            let path = path_text(file)?;
            match opener {
                _ if !owns_number => bail!(ValueError, "Cannot use closefd=False with file name"),
                None => vfs::open(&path, open_flags).map_err(|errno| os_error(errno, Some(file)))?,
                Some(opener) => {
                    let number = call(opener, &[file.clone(), (open_flags | flags::CLOSE_ON_EXEC).into()]).wait()?;
                    match number.as_small_int() {
                        Some(0..) => descriptor_number(&number)?,
                        Some(negative) => bail!(ValueError, "opener returned {negative}"),
                        None => bail!(TypeError, "expected integer from opener"),
                    }
                }
            }
        };
        let opened = vfs::descriptor(number).map_err(failure)?;
        if opened.node().is_ok_and(vfs::Node::is_folder) {
            if !is_number {
                vfs::close(number).map_err(failure)?;
            }
            return Err(os_error(errno::EISDIR, Some(file)));
        }
        self.number.set(Some(number));
        self.flags.set(open_flags);
        self.owns_number.set(owns_number);
        if open_flags & flags::APPEND != 0 && opened.node().is_ok() {
            opened.seek(0, 2).map_err(failure)?;
        }
        ops::set_attr(&self.as_value(), name!("name"), Some(file)).wait().map(drop)
    }

    /// Reads up to size bytes, or everything.
    fn read(&self, size: Option<&Value>) -> Outcome {
        match limit_of(size)? {
            usize::MAX => self.readall(),
            limit => self.read_some(limit),
        }
    }

    /// Reads to the end.
    fn readall(&self) -> Outcome {
        if self.file()?.node().is_ok() {
            return self.read_some(usize::MAX);
        }
        let general = raw_base().lookup(name!("readall")).unwrap_or_default();
        call(&general, &lend([&self.as_value()]))
    }

    /// Reads into a buffer, and returns the count.
    fn readinto(&self, buffer: WritableBuffer) -> Outcome {
        read_into(self.read_some(buffer.len()), buffer)
    }

    /// Writes bytes, and returns their count.
    fn write(&self, data: Buffer) -> PyResult<usize> {
        self.write_all(&data.bytes()).map(|()| data.len())
    }

    /// Moves to a position, and returns it.
    fn seek(&self, offset: i64, whence: Option<i64>) -> PyResult<u64> {
        self.file()?.seek(offset, whence.unwrap_or(0)).map_err(failure)
    }

    /// Returns the current position.
    fn tell(&self) -> PyResult<u64> {
        self.seek(0, Some(1))
    }

    /// Cuts the file to a size, or at the current position.
    #[signature("size=None, /")]
    fn truncate(&self, size: Option<i64>) -> PyResult<u64> {
        let file = self.file_for(self.can_write(), "writing")?;
        let size = size.map_or_else(|| self.tell(), |size| size.try_into().map_err(|_| failure(errno::EINVAL)))?;
        let node = file.node().ok().filter(|_| file.is_writable()).ok_or(errno::EINVAL);
        node.and_then(|node| node.resize(size)).map(|()| size).map_err(failure)
    }

    /// Does nothing, because nothing is held back.
    fn flush(&self) -> PyResult<()> {
        if matches!(self.number.get(), Some(1 | 2)) {
            crate::world::flush();
        }
        super::check_open(&self.as_value())
    }

    /// Closes the file.
    fn close(&self) -> PyResult<()> {
        self.release().map_err(failure)
    }

    /// Returns whether the file can seek.
    fn seekable(&self) -> PyResult<bool> {
        Ok(self.file()?.node().is_ok())
    }

    /// Returns whether the file was opened for reading.
    fn readable(&self) -> PyResult<bool> {
        self.open_number().map(|_| self.can_read())
    }

    /// Returns whether the file was opened for writing.
    fn writable(&self) -> PyResult<bool> {
        self.open_number().map(|_| self.can_write())
    }

    /// Returns the file descriptor.
    fn fileno(&self) -> PyResult<i32> {
        self.open_number()
    }

    #[getter]
    fn closed(&self) -> bool {
        self.is_closed()
    }

    #[getter]
    pub(super) fn closefd(&self) -> bool {
        self.owns_number.get()
    }

    #[getter]
    fn _blksize(&self) -> usize {
        DEFAULT_BUFFER_SIZE
    }

    #[getter]
    fn mode(&self) -> String {
        let kind = match self.flags.get() {
            bits if bits & flags::EXCLUSIVE != 0 => 'x',
            bits if bits & flags::APPEND != 0 => 'a',
            _ if self.can_read() => 'r',
            _ => 'w',
        };
        format!("{kind}b{}", if self.can_read() && self.can_write() { "+" } else { "" })
    }

    fn __repr__(&self) -> PyResult<String> {
        if self.is_closed() {
            return Ok(format!("<{} [closed]>", self.class()));
        }
        let (name, owns) = (describe_attribute(&self.as_value(), name!("name"))?, self.owns_number.get());
        Ok(format!("<{}{name} mode='{}' closefd={}>", self.class(), self.mode(), if owns { "True" } else { "False" }))
    }
}
