//! A folder on the real disk, as the program sees it.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use vivarium_core::vfs::{self, Mount, errno};

/// A file is read whole, so a larger one could not fit in a program's memory.
const LARGEST_FILE: u64 = 256 << 20;

pub struct Folder {
    /// Canonical.
    pub top: PathBuf,
}

impl Folder {
    /// Links are followed, but not out of the folder. Devices and pipes are left out.
    fn resolve(&self, path: &str) -> Option<PathBuf> {
        let real = self.top.join(path).canonicalize().ok()?;
        (real.starts_with(&self.top) && (real.is_file() || real.is_dir())).then_some(real)
    }
}

impl Mount for Folder {
    fn list(&self, folder: &str) -> Vec<(String, bool)> {
        let Some(here) = self.resolve(folder) else { return Vec::new() };
        let describe = |entry: fs::DirEntry| {
            let (name, kind) = (entry.file_name().into_string().ok()?, entry.file_type().ok()?);
            if kind.is_file() || kind.is_dir() {
                return Some((name, kind.is_dir()));
            }
            // A link to a folder could make the tree endless.
            self.resolve(&format!("{folder}{name}")).filter(|target| target.is_file()).map(|_| (name, false))
        };
        fs::read_dir(here).into_iter().flatten().flatten().filter_map(describe).collect()
    }

    fn read(&self, path: &str) -> vfs::Result<Vec<u8>> {
        let real = self.resolve(path).ok_or(errno::ENOENT)?;
        if real.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_FILE) {
            return Err(errno::EFBIG);
        }
        fs::read(real).map_err(|error| match error.kind() {
            ErrorKind::PermissionDenied => errno::EACCES,
            _ => errno::EIO,
        })
    }
}
