//! A guess at what some source imports, from its lines alone. It only decides what is loaded early.

/// The first part of each module's name that the line imports. A relative import gives an empty name.
pub fn imported_by(line: &str) -> impl Iterator<Item = &str> {
    let (names, most) = match line.trim_start().split_once(' ') {
        Some(("import", names)) => (names, usize::MAX),
        Some(("from", name)) if name.contains(" import") => (name, 1),
        _ => ("", 0),
    };
    names.split(',').take(most).filter_map(|name| name.trim_start().split([' ', '.', ';', '#']).next())
}
