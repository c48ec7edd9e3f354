//! Which modules an import goes on to load.

use std::collections::BTreeSet;

use crate::Members;

#[path = "../src/imports.rs"]
mod imports;

/// The imports that are sure to run: those outside any block, and those that open a `try`.
fn imports_of(source: &str) -> impl Iterator<Item = &str> {
    let pairs = [""].into_iter().chain(source.lines()).zip(source.lines());
    let certain = pairs.filter(|(before, line)| *before == "try:" || !line.starts_with(' '));
    certain.flat_map(|(_, line)| imports::imported_by(line))
}

/// The path of a top-level module.
pub fn path_of<'a>(name: &str, members: &'a Members) -> Option<&'a str> {
    let paths = [format!("{name}.py"), format!("{name}/__init__.py")];
    paths.iter().find_map(|path| Some(members.get_key_value(path)?.0.as_str()))
}

/// The module, those of its package that it names, and all that these import in turn.
pub fn loaded_by<'a>(path: &'a str, members: &'a Members) -> BTreeSet<&'a str> {
    let (mut loaded, mut waiting) = (BTreeSet::new(), vec![path]);
    while let Some(path) = waiting.pop() {
        if !loaded.insert(path) {
            continue;
        }
        let member = &members[path];
        let source = str::from_utf8(&member.content).unwrap_or_default();
        waiting.extend(imports_of(source).filter_map(|name| path_of(name, members)));
        if let Some((package, _)) = path.rsplit_once('/') {
            let siblings = source.lines().filter_map(|line| line.strip_prefix("from .")?.split(' ').next());
            waiting.extend(siblings.filter_map(|name| path_of(&format!("{package}/{name}"), members)));
        }
    }
    loaded
}
