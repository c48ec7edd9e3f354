//! Packs CPython's `Lib`, our own modules and the large tables into chunks. The formats are in `src/lib.rs`.

mod groups;
mod needs;
mod patches;
mod precompile;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const OWN_MODULES: &str = "../python";

#[derive(Clone)]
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
            let content = patches::apply(&path, fs::read(entry.path())?)?;
            members.insert(path, Member { content, is_own });
        }
    }
    Ok(())
}

/// The members of each chunk, by the name of its group. Compiled modules have chunks of their own.
fn arrange(modules: &Members) -> BTreeMap<String, Members> {
    let mut chunks = BTreeMap::<String, Members>::new();
    for (path, module) in modules {
        let group = groups::group_of(path);
        if (module.is_own || groups::is_common(path))
            && let Some(content) = precompile::precompile(module)
        {
            let compiled = chunks.entry(format!("{group} compiled")).or_default();
            compiled.insert(format!("{path}c"), Member { content, is_own: false });
        }
        chunks.entry(group).or_default().insert(path.clone(), module.clone());
    }
    for (name, content) in tables::all() {
        chunks.entry(name.into()).or_default().insert(name.into(), Member { content, is_own: false });
    }
    chunks
}

fn list_needs(modules: &Members, chunks: &BTreeMap<String, Members>) -> String {
    let holder = |path: &str| chunks.values().position(|members| members.contains_key(path));
    let lines = modules.keys().filter_map(|path| {
        let name = path.trim_end_matches(".py").trim_end_matches("/__init__");
        if name.contains('/') || name.starts_with('_') || !(modules[path].is_own || groups::is_common(path)) {
            return None;
        }
        let loaded = needs::loaded_by(path, modules).into_iter();
        let numbers: BTreeSet<_> = loaded.filter_map(|path| holder(&format!("{path}c")).or(holder(path))).collect();
        Some(numbers.iter().fold(name.to_string(), |line, number| format!("{line} {number}")) + "\n")
    });
    lines.collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={OWN_MODULES}");
    let mut modules = Members::new();
    add_modules(&mut modules, rustpython_pylib::LIB_PATH, false)?;
    add_modules(&mut modules, OWN_MODULES, true)?;
    let chunks = arrange(&modules);

    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    // The site's build copies this folder whole.
    let folder = out.join("library");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let (mut index, mut embedded) = (String::new(), String::new());
    for members in chunks.values() {
        let (mut chunk, mut listing) = (Vec::new(), String::new());
        for (path, member) in members {
            chunk.extend(format!("{}\n", member.content.len()).bytes());
            chunk.extend(&member.content);
            write!(listing, " {}{path}", if member.is_own { "*" } else { "" })?;
        }
        // Static hosts compress what they know to be text.
        let extension = if str::from_utf8(&chunk).is_ok() { "txt" } else { "bin" };
        let name = format!("{:010x}.{extension}", xxhash_rust::xxh64::xxh64(&chunk, 0) >> 24);
        let file = folder.join(&name);
        fs::write(&file, chunk)?;
        writeln!(index, "{name}{listing}")?;
        writeln!(embedded, "({name:?}, include_bytes!({file:?})),")?;
    }
    fs::write(out.join("index.txt"), index)?;
    fs::write(out.join("needs.txt"), list_needs(&modules, &chunks))?;
    fs::write(out.join("chunks.rs"), format!("&[{embedded}]"))?;
    fs::write(folder.join("LICENSE.txt"), fs::read(Path::new(rustpython_pylib::LIB_PATH).join("PSF-LICENSE"))?)?;
    Ok(())
}
