//! The standard library's files and the large tables. A chunk is fetched when one of its members is first read.

use vivarium_library::Member;
pub use vivarium_library::chunks_for;

use crate::prelude::*;
use crate::vfs::{self, Mount};
use crate::world;

/// Where the library appears in the virtual file system.
pub const FOLDER: &str = "/usr/lib/python3.14";

state!(fn members() -> Vec<Member> = vivarium_library::members().collect());
state!(fn fetched() -> RefCell<Vec<(&'static str, &'static [u8])>> = RefCell::default());

fn find(path: &str) -> Option<Member> {
    members().iter().find(|member| member.path == path).copied()
}

/// The module that has this absolute path.
pub fn module_at(path: &str) -> Option<Member> {
    find(path.strip_prefix(FOLDER)?.strip_prefix('/')?)
}

/// The member that holds a module's code, if it is shipped compiled.
pub fn compiled(module: Member) -> Option<Member> {
    find(&format!("{}c", module.path))
}

/// One of our own modules, by its dotted name.
pub fn own_module(name: &str) -> Option<Member> {
    let stem = name.replace('.', "/");
    find(&format!("{stem}.py")).or_else(|| find(&format!("{stem}/__init__.py"))).filter(|member| member.is_own)
}

/// Our own top-level modules. Like the native ones, they count as built in.
pub fn own_modules() -> impl Iterator<Item = &'static str> {
    let own = members().iter().filter(|member| member.is_own && !member.path.contains('/'));
    own.filter_map(|member| member.path.strip_suffix(".py"))
}

fn load(member: Member) -> Result<&'static [u8], String> {
    let known = fetched().borrow().iter().find(|(name, _)| *name == member.chunk).map(|&(_, chunk)| chunk);
    let chunk = match known {
        Some(chunk) => chunk,
        None => {
            let chunk = world::fetch(member.chunk)?;
            // A bad download is not kept, so that the next import tries again.
            let last = members().iter().rfind(|other| other.chunk == member.chunk);
            last.and_then(|last| last.extract(&chunk)).ok_or("the download is damaged")?;
            let chunk = &*chunk.leak();
            fetched().borrow_mut().push((member.chunk, chunk));
            chunk
        }
    };
    Ok(member.extract(chunk).unwrap_or_default())
}

pub fn read(member: Member) -> PyResult<&'static [u8]> {
    load(member).map_err(|reason| error!(ImportError, "could not load {} from the library: {reason}", member.path))
}

/// One of the tables that `core/library/build/tables.rs` makes.
pub fn data(name: &str) -> PyResult<&'static [u8]> {
    read(find(name).ok_or_else(|| error!(SystemError, "the library has no table '{name}'"))?)
}

/// The character with this Unicode name or alias, in any case.
pub fn character_named(name: &str) -> PyResult<Option<char>> {
    let name = name.to_ascii_uppercase();
    let from_hex = |digits: &str| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
    if let Some(digits) = name.strip_prefix("CJK UNIFIED IDEOGRAPH-") {
        return Ok(from_hex(digits).filter(|&character| {
            let in_block = matches!(character as u32, 0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0x20000..0x2F800 | 0x30000..);
            in_block && character.is_alphabetic() && digits.len() <= 5
        }));
    }
    let table = str::from_utf8(data("unicode_names")?).unwrap_or_default();
    let mut candidates = table.match_indices(&format!("{name}\n")).map(|(at, _)| at).collect::<Vec<_>>().into_iter();
    let before = candidates.find_map(|at| table[..at].strip_suffix([';', '=']));
    Ok(before.and_then(|before| from_hex(before.rsplit('\n').next()?)))
}

/// The Unicode name of a code point, if it has one.
pub fn character_name(code_point: u32) -> PyResult<Option<String>> {
    let ideograph = format!("CJK UNIFIED IDEOGRAPH-{code_point:X}");
    let mut lines = data("unicode_names")?;
    // A binary search over whole lines. The aliases, which have no `;`, come last.
    while !lines.is_empty() {
        let start = lines[..lines.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let line = lines[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
        let (digits, name) = str::from_utf8(line).unwrap_or_default().split_once(';').unwrap_or_default();
        lines = match u32::from_str_radix(digits, 16) {
            Ok(found) if found == code_point => return Ok(Some(name.into())),
            Ok(found) if found < code_point => lines.get(start + line.len() + 1..).unwrap_or_default(),
            _ => &lines[..start],
        };
    }
    Ok(character_named(&ideograph)?.map(|_| ideograph))
}

pub(crate) struct Files;

impl Mount for Files {
    fn list(&self, folder: &str) -> Vec<(String, bool)> {
        let modules = members().iter().filter(|member| member.path.ends_with(".py"));
        let inside = modules.filter_map(|member| member.path.strip_prefix(folder));
        inside.map(|path| path.split_once('/').map_or((path.into(), false), |(name, _)| (name.into(), true))).collect()
    }

    fn read(&self, path: &str) -> vfs::Result<Vec<u8>> {
        load(find(path).ok_or(vfs::errno::ENOENT)?).map(Vec::from).map_err(|_| vfs::errno::EIO)
    }
}
