//! The virtual file system. Everything lives in memory: a mount is read on demand, and is never written to.

mod descriptors;
mod node;
pub mod pipe;

use std::rc::Rc;

pub use descriptors::{OpenFile, Target, close, descriptor, flags, install, install_at, open, set_prompt};
pub use node::{Mount, Node};

use self::errno::{EBUSY, EEXIST, EINVAL, EISDIR, ENAMETOOLONG, ENOENT, ENOTDIR, ENOTEMPTY};
use crate::library;
use crate::prelude::*;

/// The error is one of [`errno`].
pub type Result<T> = std::result::Result<T, i32>;

/// Linux's error numbers.
pub mod errno {
    pub const EPERM: i32 = 1;
    pub const ENOENT: i32 = 2;
    pub const EIO: i32 = 5;
    pub const EBADF: i32 = 9;
    pub const EAGAIN: i32 = 11;
    pub const EACCES: i32 = 13;
    pub const EBUSY: i32 = 16;
    pub const EEXIST: i32 = 17;
    pub const ENOTDIR: i32 = 20;
    pub const EISDIR: i32 = 21;
    pub const EINVAL: i32 = 22;
    pub const EMFILE: i32 = 24;
    pub const EFBIG: i32 = 27;
    pub const ENOSPC: i32 = 28;
    pub const ESPIPE: i32 = 29;
    pub const EPIPE: i32 = 32;
    pub const ENAMETOOLONG: i32 = 36;
    pub const ENOTEMPTY: i32 = 39;
}

/// The folder that holds the program, and in which it starts.
pub const HOME: &str = "/home/learner";
const LONGEST_NAME: usize = 255;
/// It also bounds the depth of the tree, and so of the recursion that walks or drops it.
const LONGEST_PATH: usize = 1024;

struct FileSystem {
    root: Rc<Node>,
    home: Rc<Node>,
    current: RefCell<String>,
}

impl FileSystem {
    fn new() -> FileSystem {
        let (root, home) = (Node::folder(), Node::folder());
        let library = Node::folder();
        library.mount(&library::Files, true);
        let tree =
            [(HOME, home.clone()), ("/tmp", Node::folder()), (library::FOLDER, library), ("/dev/null", Node::null())];
        for (path, node) in tree {
            // The tree is empty and writable, so this cannot fail.
            let _ = put(root.clone(), path, node);
        }
        FileSystem { root, home, current: RefCell::new(HOME.into()) }
    }
}

state!(fn system() -> FileSystem = FileSystem::new());

/// Puts a node at a path below a folder, making the folders on the way.
fn put(mut folder: Rc<Node>, path: &str, node: Rc<Node>) -> Result<()> {
    let mut names = path.split('/').filter(|name| !matches!(*name, "" | "."));
    let last = names.next_back().ok_or(EINVAL)?;
    for name in names {
        if folder.child(name).err() == Some(ENOENT) {
            folder.insert(name, Node::folder())?;
        }
        folder = folder.child(name)?;
    }
    if folder.child(last).is_ok_and(|old| old.is_folder()) { Err(EISDIR) } else { folder.insert(last, node) }
}

/// Shows a folder of the host in [`HOME`]. What the program changes there stays in memory.
pub fn mount_home(mount: &'static dyn Mount) {
    system().home.mount(mount, false);
}

/// Adds or replaces a file beside the program. The path is relative, and may name new folders.
pub fn add_file(path: &str, content: Vec<u8>) -> Result<()> {
    if path.len() + HOME.len() >= LONGEST_PATH {
        return Err(ENAMETOOLONG);
    } else if path.starts_with('/') || path.split('/').any(|name| name == "..") {
        return Err(EINVAL);
    }
    put(system().home.clone(), path, Node::file(content))
}

/// The files in and below [`HOME`] by relative path, then any others that the program made, by absolute path.
pub fn user_files() -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    let mut folders = vec![("/".to_owned(), system().root.clone()), (String::new(), system().home.clone())];
    while let Some((prefix, folder)) = folders.pop() {
        for (name, node) in folder.entries().unwrap_or_default() {
            if node.is_read_only() || node.is_null() || Rc::ptr_eq(&node, &system().home) {
                continue;
            } else if node.is_folder() {
                folders.push((format!("{prefix}{name}/"), node));
            } else if let Ok(bytes) = node.bytes() {
                files.push((format!("{prefix}{name}"), bytes.clone()));
            }
        }
    }
    files
}

pub fn current_folder() -> String {
    system().current.borrow().clone()
}

pub fn change_folder(path: &str) -> Result<()> {
    if !find(path)?.is_folder() {
        return Err(ENOTDIR);
    }
    system().current.replace(absolute(path));
    Ok(())
}

fn joined(path: &str) -> String {
    if path.starts_with('/') { path.into() } else { format!("{}/{path}", system().current.borrow()) }
}

/// From the root, with no `.` or `..`.
pub fn absolute(path: &str) -> String {
    let mut result = String::new();
    for name in joined(path).split('/') {
        match name {
            "" | "." => {}
            ".." => result.truncate(result.rfind('/').unwrap_or(0)),
            _ => result.extend(["/", name]),
        }
    }
    if result.is_empty() { "/".into() } else { result }
}

pub fn find(path: &str) -> Result<Rc<Node>> {
    if path.is_empty() {
        return Err(ENOENT);
    }
    let (mut node, mut parents) = (system().root.clone(), Vec::new());
    for name in joined(path).split('/') {
        match name {
            _ if !node.is_folder() => return Err(ENOTDIR),
            _ if name.len() > LONGEST_NAME => return Err(ENAMETOOLONG),
            "" | "." => {}
            ".." => node = parents.pop().unwrap_or(node),
            _ => {
                let child = node.child(name)?;
                parents.push(std::mem::replace(&mut node, child));
            }
        }
    }
    Ok(node)
}

/// The folder that holds the path's last name, and that name.
fn locate(path: &str) -> Result<(Rc<Node>, &str)> {
    let trimmed = path.trim_end_matches('/');
    let (folder, name) = trimmed.rfind('/').map_or((".", trimmed), |slash| trimmed.split_at(slash + 1));
    match name {
        _ if path.is_empty() => Err(ENOENT),
        _ if name.len() > LONGEST_NAME || absolute(path).len() > LONGEST_PATH => Err(ENAMETOOLONG),
        "" | "." | ".." => Err(EBUSY),
        _ => Ok((find(folder)?, name)),
    }
}

/// Gives a node a name that must be new.
pub fn link(path: &str, node: Rc<Node>) -> Result<()> {
    if find(path).is_ok() {
        return Err(EEXIST);
    }
    let (folder, name) = locate(path)?;
    folder.insert(name, node)
}

/// Gives a file a second name.
pub fn add_name(path: &str, new_path: &str) -> Result<()> {
    let node = find(path)?;
    if node.is_folder() { Err(errno::EPERM) } else { link(new_path, node) }
}

pub fn make_folder(path: &str) -> Result<()> {
    link(path, Node::folder())
}

/// Whether a node may be removed, or replaced by one of the given kind.
fn check_removal(node: &Node, as_folder: bool) -> Result<()> {
    match (node.is_folder(), as_folder) {
        (true, false) => Err(EISDIR),
        (false, true) => Err(ENOTDIR),
        (true, true) if !node.entries()?.is_empty() => Err(ENOTEMPTY),
        _ if std::ptr::eq(node, &*system().home) => Err(EBUSY),
        _ => Ok(()),
    }
}

/// Removes a file, or with `as_folder` an empty folder.
pub fn remove(path: &str, as_folder: bool) -> Result<()> {
    check_removal(&*find(path)?, as_folder)?;
    let (folder, name) = locate(path)?;
    folder.remove(name)
}

pub fn rename(from: &str, to: &str) -> Result<()> {
    let node = find(from)?;
    let ((old_folder, old_name), (new_folder, new_name)) = (locate(from)?, locate(to)?);
    match new_folder.child(new_name) {
        Ok(replaced) if Rc::ptr_eq(&replaced, &node) => return Ok(()),
        Ok(replaced) => check_removal(&replaced, node.is_folder())?,
        Err(_) => {}
    }
    let (from, to) = (absolute(from) + "/", absolute(to));
    if to.starts_with(&from) {
        return Err(EINVAL);
    } else if old_folder.is_read_only() || node.is_read_only() || format!("{HOME}/").starts_with(&from) {
        return Err(errno::EACCES);
    } else if to.len() >= from.len() && to.len() + node.longest_path() > LONGEST_PATH {
        return Err(ENAMETOOLONG);
    }
    new_folder.insert(new_name, node)?;
    old_folder.remove(old_name)
}
