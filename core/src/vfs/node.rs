//! Files and folders.

use std::cell::{Ref, RefMut};
use std::rc::Rc;

use super::Result;
use super::errno::{EACCES, EISDIR, ENOENT, ENOSPC, ENOTDIR};
use crate::prelude::{Cell, RefCell, heap};

/// A tree of files outside the interpreter. A path is relative to its top; a folder's is empty or ends in `/`.
pub trait Mount {
    /// Each name, and whether it is a folder.
    fn list(&self, folder: &str) -> Vec<(String, bool)>;

    fn read(&self, path: &str) -> Result<Vec<u8>>;
}

const FOLDER: u32 = 0o040_000;
const FILE: u32 = 0o100_000;
const DEVICE: u32 = 0o020_000;
const STREAM: u32 = 0o010_000;
const KIND_BITS: u32 = 0o170_000;

type Entries = Vec<(Rc<str>, Rc<Node>)>;

#[derive(Default)]
pub struct Node {
    /// As `st_mode`: the kind and the permissions.
    pub mode: Cell<u32>,
    pub inode: u32,
    /// In nanoseconds. A change unsets it, so that the clock is read only when someone asks.
    pub modified: Cell<Option<u64>>,
    read_only: Cell<bool>,
    bytes: RefCell<Vec<u8>>,
    /// Sorted by name.
    entries: RefCell<Entries>,
    /// Where the content comes from, until it has been read.
    unread: RefCell<Option<(&'static dyn Mount, String)>>,
}

state!(fn inodes() -> Cell<u32> = Cell::new(0));

fn position(entries: &Entries, name: &str) -> std::result::Result<usize, usize> {
    entries.binary_search_by(|(other, _)| (**other).cmp(name))
}

impl Node {
    fn with_mode(mode: u32) -> Rc<Node> {
        inodes().set(inodes().get().wrapping_add(1));
        Rc::new(Node { mode: Cell::new(mode), inode: inodes().get(), ..Node::default() })
    }

    pub fn folder() -> Rc<Node> {
        Node::with_mode(FOLDER | 0o755)
    }

    pub fn file(content: Vec<u8>) -> Rc<Node> {
        let node = Node::with_mode(FILE | 0o644);
        node.bytes.replace(content);
        node
    }

    /// `/dev/null`.
    pub(super) fn null() -> Rc<Node> {
        Node::with_mode(DEVICE | 0o666)
    }

    /// What a pipe or a standard stream shows to `stat`.
    pub fn stream() -> Rc<Node> {
        Rc::new(Node { mode: Cell::new(STREAM | 0o600), ..Node::default() })
    }

    pub(super) fn mount(&self, mount: &'static dyn Mount, read_only: bool) {
        self.unread.replace(Some((mount, String::new())));
        self.read_only.set(read_only);
    }

    pub fn is_folder(&self) -> bool {
        self.mode.get() & KIND_BITS == FOLDER
    }

    pub fn is_null(&self) -> bool {
        self.mode.get() & KIND_BITS == DEVICE
    }

    pub fn is_read_only(&self) -> bool {
        self.read_only.get()
    }

    pub fn is_writable(&self) -> bool {
        !self.is_read_only() && self.mode.get() & 0o200 != 0
    }

    fn loaded_entries(&self) -> Result<RefMut<'_, Entries>> {
        if !self.is_folder() {
            return Err(ENOTDIR);
        }
        let mut entries = self.entries.borrow_mut();
        if let Some((mount, prefix)) = self.unread.take() {
            for (name, is_folder) in mount.list(&prefix) {
                let Err(index) = position(&entries, &name) else { continue };
                let node = if is_folder { Node::folder() } else { Node::file(Vec::new()) };
                node.unread.replace(Some((mount, [&*prefix, &*name, if is_folder { "/" } else { "" }].concat())));
                node.read_only.set(self.is_read_only());
                entries.insert(index, (name.into(), node));
            }
        }
        Ok(entries)
    }

    pub fn entries(&self) -> Result<Entries> {
        Ok(self.loaded_entries()?.clone())
    }

    pub fn child(&self, name: &str) -> Result<Rc<Node>> {
        let entries = self.loaded_entries()?;
        position(&entries, name).map(|index| entries[index].1.clone()).map_err(|_| ENOENT)
    }

    /// The length of the longest path below it, as far as it has been read.
    pub(super) fn longest_path(&self) -> usize {
        self.entries.borrow().iter().map(|(name, node)| name.len() + 1 + node.longest_path()).max().unwrap_or(0)
    }

    fn changing_entries(&self) -> Result<RefMut<'_, Entries>> {
        let entries = self.loaded_entries()?;
        self.modified.set(None);
        if self.is_writable() { Ok(entries) } else { Err(EACCES) }
    }

    pub(super) fn insert(&self, name: &str, node: Rc<Node>) -> Result<()> {
        let mut entries = self.changing_entries()?;
        match position(&entries, name) {
            Ok(index) => entries[index].1 = node,
            Err(index) => entries.insert(index, (name.into(), node)),
        }
        Ok(())
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let mut entries = self.changing_entries()?;
        let index = position(&entries, name).map_err(|_| ENOENT)?;
        entries.remove(index);
        Ok(())
    }

    pub fn bytes(&self) -> Result<Ref<'_, Vec<u8>>> {
        if self.is_folder() {
            return Err(EISDIR);
        }
        let unread = self.unread.borrow().clone();
        if let Some((mount, path)) = unread {
            self.bytes.replace(mount.read(&path)?);
            self.unread.take();
        }
        Ok(self.bytes.borrow())
    }

    /// Cuts the file, or pads it with zeros. Files count towards the program's memory.
    pub fn resize(&self, size: u64) -> Result<()> {
        if size == 0 {
            self.unread.take();
            self.bytes.take();
        }
        let growth = size.saturating_sub(self.bytes()?.len() as u64);
        if size > self.bytes.borrow().capacity() as u64 {
            heap::reserve(size.saturating_add(growth)).map_err(|raised| (raised.discard(), ENOSPC).1)?;
        }
        self.modified.set(None);
        self.bytes.borrow_mut().resize(if self.is_null() { 0 } else { size as usize }, 0);
        Ok(())
    }

    pub fn write_at(&self, offset: u64, data: &[u8]) -> Result<()> {
        if self.is_null() || data.is_empty() {
            return Ok(());
        }
        let size = self.bytes()?.len() as u64;
        self.resize(size.max(offset.saturating_add(data.len() as u64)))?;
        self.bytes.borrow_mut()[offset as usize..][..data.len()].copy_from_slice(data);
        Ok(())
    }
}
