//! `_vfs`: the virtual file system as `core/python/posix.py` needs it.

use std::rc::Rc;

use super::io::{file_system_path, path_text};
use super::{ModuleDef, time};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;
use crate::types::exception::{os_error, os_error_between, strerror};
use crate::vfs::{self, Node, OpenFile, Target, pipe};
use crate::{struct_sequence, world};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_vfs",
    doc: "The virtual file system.",
    functions: &[FUNCTIONS],
    classes: &[terminal_size, times_result, uname_result],
    populate: None,
};

struct_sequence! { fn terminal_size = "os" "terminal_size", ["columns", "lines"] }
struct_sequence! {
    fn times_result = "posix" "times_result", ["user", "system", "children_user", "children_system", "elapsed"]
}
struct_sequence! { fn uname_result = "posix" "uname_result", ["sysname", "nodename", "release", "version", "machine"] }

fn plain<T>(result: vfs::Result<T>) -> PyResult<T> {
    result.map_err(|errno| os_error(errno, None))
}

fn named<T>(path: &Value, result: vfs::Result<T>) -> PyResult<T> {
    result.map_err(|errno| os_error(errno, Some(path)))
}

fn narrow(number: i64) -> i32 {
    number.try_into().unwrap_or(-1)
}

fn file(number: i64) -> PyResult<Rc<OpenFile>> {
    plain(vfs::descriptor(narrow(number)))
}

/// By path or by descriptor. A pipe or a standard stream has no node.
fn node(place: &Value) -> PyResult<Rc<Node>> {
    match place.as_small_int() {
        Some(number) => match &file(number)?.target {
            Target::Node(node) => Ok(node.clone()),
            _ => Ok(Node::stream()),
        },
        None => named(place, vfs::find(&path_text(place)?)),
    }
}

struct Vfs;

#[functions]
impl Vfs {
    /// Returns the str or bytes that a path-like object stands for.
    #[signature("path")]
    fn fspath(path: &Value) -> PyResult {
        file_system_path(path)
    }

    /// Returns the current folder.
    fn getcwd() -> String {
        vfs::current_folder()
    }

    /// Returns the message for an error number.
    fn strerror(code: i64) -> String {
        strerror(code)
    }

    /// Returns bytes that look random. They follow from the run's seed, so they are no secret.
    fn urandom(size: i64) -> PyResult<Ref<Bytes>> {
        let Ok(size) = size.try_into() else { bail!(ValueError, "negative argument not allowed") };
        let mut bytes = vec![0; heap::reserve(size)?];
        world::fill_entropy(&mut bytes);
        Ok(Bytes::new(bytes))
    }

    /// Reads at most this many bytes from a descriptor.
    fn read(number: i64, length: i64) -> Outcome {
        let length = plain(u64::try_from(length).map_err(|_| vfs::errno::EINVAL))?;
        file(number)?.read(length.try_into().unwrap_or(usize::MAX))
    }

    /// Writes bytes to a descriptor, and returns how many.
    fn write(number: i64, data: &Value) -> PyResult<usize> {
        let data = Buffer::of(data)?;
        plain(file(number)?.write(&data.bytes()).map(|()| data.len()))
    }

    /// Moves a descriptor's position, and returns it.
    fn lseek(number: i64, position: i64, whence: i64) -> PyResult<u64> {
        plain(file(number)?.seek(position, whence))
    }

    /// Closes a descriptor.
    #[signature("fd")]
    fn close(number: i64) -> PyResult<()> {
        plain(vfs::close(narrow(number)))
    }

    /// Returns a descriptor to read from, and one that writes to it.
    fn pipe() -> PyResult<Ref<Tuple>> {
        let (reader, writer) = pipe::ends();
        Ok(Tuple::pair(plain(vfs::install(reader))?, plain(vfs::install(writer))?))
    }

    /// Returns whether reading a descriptor waits for data.
    fn get_blocking(number: i64) -> PyResult<bool> {
        Ok(file(number)?.blocks.get())
    }

    /// Sets whether reading a descriptor waits for data.
    fn set_blocking(number: i64, blocking: bool) -> PyResult<()> {
        file(number).map(|file| file.blocks.set(blocking))
    }

    fn open(path: &Value, flags: i64) -> PyResult<i32> {
        named(path, vfs::open(&path_text(path)?, flags as u32))
    }

    fn duplicate(number: i64, onto: Option<i64>) -> PyResult<i32> {
        let file = file(number)?;
        plain(match onto {
            Some(onto) => vfs::install_at(narrow(onto), file),
            None => vfs::install(file),
        })
    }

    /// Whether a read, and whether a write, would go through at once.
    fn readiness(number: i64) -> PyResult<Ref<Tuple>> {
        let file = file(number)?;
        let is_dry = matches!(&file.target, Target::Pipe(end) if end.is_dry());
        Ok(Tuple::pair(file.is_readable() && !is_dry, file.is_writable()))
    }

    /// The mode, inode, size and time of change.
    fn status(place: &Value) -> PyResult<Ref<Tuple>> {
        let node = node(place)?;
        let size = if node.is_folder() { 4096 } else { named(place, node.bytes())?.len() };
        let modified = node.modified.get().unwrap_or_else(world::wall_clock);
        node.modified.set(Some(modified));
        Ok(Tuple::new(&[node.mode.get().into(), node.inode.into(), size.into(), modified.into()]))
    }

    /// The mode, without the write bits if nothing can change it. It reads neither the file nor the clock.
    fn mode(place: &Value) -> PyResult<u32> {
        node(place).map(|node| node.mode.get() & if node.is_read_only() { !0o222 } else { !0 })
    }

    fn set_mode(place: &Value, mode: i64) -> PyResult<()> {
        node(place).map(|node| node.mode.update(|old| old & !0o7777 | mode as u32 & 0o7777))
    }

    fn set_modified(place: &Value, nanoseconds: i64) -> PyResult<()> {
        node(place).map(|node| node.modified.set(Some(nanoseconds.max(0) as u64)))
    }

    fn resize(number: i64, size: i64) -> PyResult<()> {
        let file = file(number)?;
        let size = u64::try_from(size).ok().filter(|_| file.is_writable()).ok_or(vfs::errno::EINVAL);
        plain(size.and_then(|size| file.node()?.resize(size)))
    }

    fn names(place: &Value) -> PyResult<Ref<List>> {
        Ok(List::new(named(place, node(place)?.entries())?.iter().map(|(name, _)| (&**name).into()).collect()))
    }

    fn change_folder(path: &Value) -> PyResult<()> {
        named(path, vfs::change_folder(&path_text(path)?))
    }

    fn make_folder(path: &Value) -> PyResult<()> {
        named(path, vfs::make_folder(&path_text(path)?))
    }

    fn remove(path: &Value, as_folder: bool) -> PyResult<()> {
        named(path, vfs::remove(&path_text(path)?, as_folder))
    }

    /// With `keep`, a file gains a second name.
    fn rename(source: &Value, target: &Value, keep: bool) -> PyResult<()> {
        let (from, to) = (path_text(source)?, path_text(target)?);
        let result = if keep { vfs::add_name(&from, &to) } else { vfs::rename(&from, &to) };
        result.map_err(|errno| os_error_between(errno, source, target))
    }

    /// Says that a socket has changed.
    fn announce() {
        pipe::announce();
    }

    /// Waits until a pipe or socket changes, which gives `True`, or the seconds pass. `what` is for a deadlock.
    fn await_change(seconds: &Value, what: Value) -> Outcome {
        let length = seconds.clone().unless_none().map(|seconds| time::duration(&seconds)).transpose()?;
        pipe::await_change(length.map(|length| world::monotonic_clock().saturating_add_signed(length)), what)
    }
}
