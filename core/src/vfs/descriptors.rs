//! Open files and their numbers.

use std::rc::Rc;

use super::errno::{EACCES, EAGAIN, EBADF, EEXIST, EINVAL, EISDIR, EMFILE, ENOENT, ESPIPE};
use super::{Node, Result, pipe};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::exception::os_error;
use crate::vm::threads::{self, Wait};
use crate::world::{self, Stream};

const MOST_OPEN_FILES: usize = 1024;
const CATCH_UP_NANOSECONDS: u64 = 20_000_000;

/// Linux's flags for `open`.
pub mod flags {
    pub const READ_ONLY: u32 = 0;
    pub const WRITE_ONLY: u32 = 1;
    pub const READ_WRITE: u32 = 2;
    pub const CREATE: u32 = 0o100;
    pub const EXCLUSIVE: u32 = 0o200;
    pub const TRUNCATE: u32 = 0o1000;
    pub const APPEND: u32 = 0o2000;
    pub const CLOSE_ON_EXEC: u32 = 0o2_000_000;
}

pub enum Target {
    Node(Rc<Node>),
    /// The host's input, with what is left of its last line.
    Input(RefCell<Vec<u8>>),
    Output(Stream),
    Pipe(pipe::End),
}

pub struct OpenFile {
    pub target: Target,
    pub flags: u32,
    /// Whether a read waits for a pipe's writer.
    pub blocks: Cell<bool>,
    position: Cell<u64>,
}

fn standard_streams() -> Vec<Option<Rc<OpenFile>>> {
    let output = |stream| Some(OpenFile::new(Target::Output(stream), flags::WRITE_ONLY));
    let input = OpenFile::new(Target::Input(RefCell::default()), flags::READ_ONLY);
    vec![Some(input), output(Stream::Stdout), output(Stream::Stderr)]
}

state!(fn table() -> RefCell<Vec<Option<Rc<OpenFile>>>> = RefCell::new(standard_streams()));
state!(fn prompt() -> RefCell<String> = RefCell::default());

/// The prompt that goes with the next request for a line.
pub fn set_prompt(text: String) {
    prompt().replace(text);
}

/// Gives the file the lowest free number.
pub fn install(file: Rc<OpenFile>) -> Result<i32> {
    let mut table = table().borrow_mut();
    let number = table.iter().position(Option::is_none).unwrap_or(table.len());
    match table.get_mut(number) {
        Some(free) => *free = Some(file),
        None if number >= MOST_OPEN_FILES => return Err(EMFILE),
        None => table.push(Some(file)),
    }
    Ok(number as i32)
}

/// Gives the file this number, closing any that has it.
pub fn install_at(number: i32, file: Rc<OpenFile>) -> Result<i32> {
    let index = usize::try_from(number).ok().filter(|&index| index < MOST_OPEN_FILES).ok_or(EBADF)?;
    let mut table = table().borrow_mut();
    let length = table.len().max(index + 1);
    table.resize(length, None);
    table[index] = Some(file);
    Ok(number)
}

pub fn open(path: &str, open_flags: u32) -> Result<i32> {
    let has = |flag| open_flags & flag == flag;
    let node = match super::find(path) {
        Ok(_) if has(flags::CREATE | flags::EXCLUSIVE) => return Err(EEXIST),
        Err(ENOENT) if has(flags::CREATE) && path.ends_with('/') => return Err(EISDIR),
        Err(ENOENT) if has(flags::CREATE) => {
            let node = Node::file(Vec::new());
            super::link(path, node.clone()).map(|()| node)?
        }
        found => found?,
    };
    let file = OpenFile::new(Target::Node(node.clone()), open_flags);
    if file.is_writable() && node.is_folder() {
        return Err(EISDIR);
    } else if file.is_writable() && !node.is_writable() || file.is_readable() && node.mode.get() & 0o400 == 0 {
        return Err(EACCES);
    }
    let truncates = file.is_writable() && has(flags::TRUNCATE);
    let number = install(file)?;
    if truncates {
        node.resize(0)?;
    }
    Ok(number)
}

pub fn descriptor(number: i32) -> Result<Rc<OpenFile>> {
    table().borrow().get(number as usize).cloned().flatten().ok_or(EBADF)
}

pub fn close(number: i32) -> Result<()> {
    table().borrow_mut().get_mut(number as usize).and_then(Option::take).map(drop).ok_or(EBADF)
}

impl OpenFile {
    pub fn new(target: Target, flags: u32) -> Rc<OpenFile> {
        Rc::new(OpenFile { target, flags, blocks: Cell::new(true), position: Cell::new(0) })
    }

    pub fn is_readable(&self) -> bool {
        self.flags & flags::WRITE_ONLY == 0
    }

    pub fn is_writable(&self) -> bool {
        self.flags & (flags::WRITE_ONLY | flags::READ_WRITE) != 0
    }

    pub fn node(&self) -> Result<&Node> {
        if let Target::Node(node) = &self.target { Ok(node) } else { Err(ESPIPE) }
    }

    fn take(&self, limit: usize) -> Result<Vec<u8>> {
        match &self.target {
            Target::Node(node) if self.is_readable() => {
                let bytes = node.bytes()?;
                let rest = &bytes[self.position.get().min(bytes.len() as u64) as usize..];
                let taken = &rest[..limit.min(rest.len())];
                self.position.set(self.position.get() + taken.len() as u64);
                Ok(taken.to_vec())
            }
            Target::Pipe(end) if self.is_readable() && end.is_dry() && limit > 0 => Err(EAGAIN),
            Target::Pipe(end) if self.is_readable() => Ok(end.take(limit)),
            Target::Input(left) => {
                let mut left = left.borrow_mut();
                let count = limit.min(left.len());
                Ok(left.drain(..count).collect())
            }
            _ => Err(EBADF),
        }
    }

    /// Gives up to `limit` `bytes`, and none only at the end. It may wait for a line of input.
    pub fn read(self: Rc<Self>, limit: usize) -> Outcome {
        let finish = move |file: &OpenFile| file.take(limit).map(Bytes::new).map_err(|errno| os_error(errno, None));
        let is_dry = matches!(&self.target, Target::Pipe(end) if end.is_dry());
        if is_dry && self.is_readable() && self.blocks.get() && limit > 0 {
            return pipe::await_change(None, "data from a pipe".into()).then(move |_| self.read(limit));
        } else if !matches!(&self.target, Target::Input(left) if left.borrow().is_empty() && limit > 0) {
            return ready(finish(&self)?);
        }
        let prompt = prompt().take();
        let_others_catch_up().then(move |_| world::read_line(&prompt)).then(move |line| {
            if let (Target::Input(left), Some(line)) = (&self.target, line.downcast::<Bytes>()) {
                left.borrow_mut().extend_from_slice(&line.data);
            }
            finish(&self)
        })
    }

    /// Writes all of it, or nothing.
    pub fn write(&self, data: &[u8]) -> Result<()> {
        match &self.target {
            Target::Output(stream) => world::write(*stream, data),
            Target::Pipe(end) if self.is_writable() => end.put(data)?,
            Target::Node(node) if self.is_writable() => {
                let start = if self.flags & flags::APPEND == 0 { self.position.get() } else { self.seek(0, 2)? };
                node.write_at(start, data)?;
                self.position.set(start + data.len() as u64);
            }
            _ => return Err(EBADF),
        }
        Ok(())
    }

    /// `whence` is 0 for the start, 1 for the current position and 2 for the end.
    pub fn seek(&self, offset: i64, whence: i64) -> Result<u64> {
        let node = self.node()?;
        let base = match whence {
            0 => 0,
            1 => self.position.get() as i64,
            2 => node.bytes()?.len() as i64,
            _ => return Err(EINVAL),
        };
        self.position.set(base.checked_add(offset).and_then(|position| position.try_into().ok()).ok_or(EINVAL)?);
        Ok(self.position.get())
    }
}

/// Every thread stands still while a line is awaited. So the others first get a moment to finish what they can, such
/// as showing a server's reply to the last line.
fn let_others_catch_up() -> Outcome {
    if threads::count() == 1 {
        return ready(());
    }
    let deadline = Some(world::monotonic_clock() + CATCH_UP_NANOSECONDS);
    threads::block(Wait { attempt: Box::new(|| false), deadline, object: Value::NONE, describe: |_| "input".into() })
}
