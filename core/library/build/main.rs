//! Packs CPython's `Lib`, our own modules and the large tables into chunks. The formats are in `src/lib.rs`.

mod groups;
mod tables;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const OWN_MODULES: &str = "../python";

struct Member {
    content: Vec<u8>,
    is_own: bool,
}

type Members = BTreeMap<String, Member>;

fn add_modules(members: &mut Members, folder: &str, is_own: bool) -> Result<(), Box<dyn Error>> {
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
        if path.ends_with(".py") && (is_own || groups::is_shipped(&path)) {
            members.insert(path, Member { content: fs::read(entry.path())?, is_own });
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={OWN_MODULES}");
    let mut members = Members::new();
    add_modules(&mut members, rustpython_pylib::LIB_PATH, false)?;
    add_modules(&mut members, OWN_MODULES, true)?;

    let mut chunks = BTreeMap::<String, Members>::new();
    for (path, member) in members {
        chunks.entry(groups::group_of(&path)).or_default().insert(path, member);
    }
    for (name, content) in tables::all() {
        chunks.entry(name.into()).or_default().insert(name.into(), Member { content, is_own: false });
    }

    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let (mut index, mut embedded) = (String::new(), String::new());
    for (number, members) in chunks.values().enumerate() {
        let (mut chunk, mut listing) = (Vec::new(), String::new());
        for (path, member) in members {
            chunk.extend(format!("{}\n", member.content.len()).bytes());
            chunk.extend(&member.content);
            write!(listing, " {}{path}", if member.is_own { "*" } else { "" })?;
        }
        // Static hosts compress what they know to be text.
        let extension = if str::from_utf8(&chunk).is_ok() { "txt" } else { "bin" };
        let name = format!("{:010x}.{extension}", xxhash_rust::xxh64::xxh64(&chunk, 0) >> 24);
        let file = out.join(format!("chunk-{number}"));
        fs::write(&file, chunk)?;
        writeln!(index, "{name}{listing}")?;
        writeln!(embedded, "({name:?}, include_bytes!({file:?})),")?;
    }
    fs::write(out.join("index.txt"), index)?;
    fs::write(out.join("chunks.rs"), format!("&[{embedded}]"))?;
    fs::write(out.join("licence.txt"), fs::read(Path::new(rustpython_pylib::LIB_PATH).join("PSF-LICENSE"))?)?;
    Ok(())
}
