//! The standard library's source and the late-loaded tables, in chunks that are named by a hash of their content.
//!
//! [`INDEX`] has a line for each chunk: its name, then the path of each member, all separated by spaces.
//! A chunk holds those members in that order, each after a line that gives its length in bytes.
//! A module that is also shipped compiled has a second member, whose path ends in `.pyc`.

mod imports;

pub use imports::imported_by;

/// A `*` marks a module of our own.
const INDEX: &str = include_str!(concat!(env!("OUT_DIR"), "/index.txt"));
/// A line for each common module: its name, then the number of each chunk that importing it reads.
const NEEDS: &str = include_str!(concat!(env!("OUT_DIR"), "/needs.txt"));

/// A module's path, such as `json/decoder.py`, or a table's name.
#[derive(Clone, Copy)]
pub struct Member {
    pub path: &'static str,
    pub chunk: &'static str,
    /// It stands in for what CPython writes in C.
    pub is_own: bool,
    position: usize,
}

pub fn members() -> impl Iterator<Item = Member> {
    INDEX.lines().filter_map(|line| line.split_once(' ')).flat_map(|(chunk, paths)| {
        paths.split(' ').enumerate().map(move |(position, path)| Member {
            path: path.trim_start_matches('*'),
            chunk,
            is_own: path.starts_with('*'),
            position,
        })
    })
}

/// The chunks that a program's imports are likely to read, so that they can be fetched side by side.
pub fn chunks_for(source: &str) -> Vec<&'static str> {
    let mut chunks = Vec::new();
    for name in source.lines().flat_map(imported_by) {
        let numbers = NEEDS.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')).unwrap_or_default();
        for chunk in numbers.split(' ').filter_map(|number| INDEX.lines().nth(number.parse().ok()?)?.split(' ').next())
        {
            if !chunks.contains(&chunk) {
                chunks.push(chunk);
            }
        }
    }
    chunks
}

impl Member {
    /// `None` if the bytes are not a whole chunk, as when a server sends its error page.
    pub fn extract(self, mut chunk: &[u8]) -> Option<&[u8]> {
        let mut content = None;
        for _ in 0..=self.position {
            let (length, rest) = chunk.split_at(chunk.iter().position(|&byte| byte == b'\n')?);
            let (member, rest) = rest[1..].split_at_checked(str::from_utf8(length).ok()?.parse().ok()?)?;
            (content, chunk) = (Some(member), rest);
        }
        content
    }
}

/// Every chunk, by name. A browser fetches them instead.
#[cfg(not(target_arch = "wasm32"))]
pub static CHUNKS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/chunks.rs"));

#[cfg(not(target_arch = "wasm32"))]
pub fn chunk(name: &str) -> Result<Vec<u8>, String> {
    let found = CHUNKS.iter().find(|(other, _)| *other == name);
    found.map(|(_, content)| content.to_vec()).ok_or_else(|| format!("there is no chunk {name}"))
}
