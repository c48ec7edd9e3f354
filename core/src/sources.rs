//! The text behind a code object's filename, for tracebacks and warnings.

use std::rc::Rc;

use crate::prelude::*;
use crate::{library, vfs};

state!(fn registered() -> RefCell<Vec<(Rc<str>, Rc<str>)>> = RefCell::default());

/// Keeps the text that was compiled, which a later change to the file does not affect.
pub fn register(filename: &str, text: &str) {
    let mut sources = registered().borrow_mut();
    sources.retain(|(name, _)| **name != *filename);
    sources.push((filename.into(), text.into()));
}

pub fn get(filename: &str) -> Option<Rc<str>> {
    if let Some((_, text)) = registered().borrow().iter().find(|(name, _)| **name == *filename) {
        return Some(text.clone());
    }
    let node = vfs::find(filename).ok().filter(|_| !filename.starts_with('<'))?;
    let text = String::from_utf8_lossy(&node.bytes().ok()?).into_owned();
    Some(crate::compile::normalize(&text).into())
}

/// The name that a program sees for its own file. Like `__file__`, it is absolute.
pub fn full_name(unit: &vivarium_compiler::CodeUnit) -> String {
    let is_file =
        !unit.filename.starts_with('<') && registered().borrow().iter().any(|(name, _)| *name == unit.filename);
    if unit.steppable && is_file && !unit.filename.starts_with('/') {
        format!("{}/{}", vfs::HOME, unit.filename)
    } else {
        unit.filename.to_string()
    }
}

/// Whether the filename is neither the library's nor one of our own modules'.
pub fn is_users(filename: &str) -> bool {
    !filename.starts_with(library::FOLDER) && !filename.starts_with("<built-in ")
}
