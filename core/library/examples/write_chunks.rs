//! Writes the library's chunks and CPython's licence to a folder, for a site to serve.
//!
//! It is an example so that the workspace has one binary, which `cargo install --git` then picks unasked.

use std::path::PathBuf;
use std::{fs, io};

fn main() -> io::Result<()> {
    let folder = std::env::args_os().nth(1).ok_or_else(|| io::Error::other("usage: write_chunks FOLDER"))?;
    let folder = PathBuf::from(folder);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("LICENSE.txt"), include_str!(concat!(env!("OUT_DIR"), "/licence.txt")))?;
    vivarium_library::CHUNKS.iter().try_for_each(|(name, content)| fs::write(folder.join(name), content))
}
