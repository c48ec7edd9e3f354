//! The few changes that CPython's modules need to work here. Each line keeps its number.

/// Each is a file, a text in it, and what replaces that text.
const PATCHES: &[(&str, &str, &str)] = &[
    // There is no `sys.monitoring`.
    ("pdb.py", "backend='monitoring'", "backend='settrace'"),
    // The REPL does not import `linecache` to register its entries.
    (
        "linecache.py",
        "        return entry[2]\n    return []\n\n\ndef _source_unavailable",
        "        return entry[2]\n    return __import__('_imp')._entry_source(code.co_filename).splitlines(True)\n\n\n\
         def _source_unavailable",
    ),
    // There is no `tzdata` package.
    (
        "zoneinfo/_common.py",
        "    from importlib import resources\n\n",
        "    if zone := __import__('_time_zones').open_zone(key): return zone\n    from importlib import resources\n",
    ),
    ("zoneinfo/_tzpath.py", "valid_zones = set()", "valid_zones = set(__import__('_time_zones').FILES)"),
    // The turtle draws on our stand-in for Tk.
    ("turtle.py", "import tkinter as TK\n", "import _turtle_tk as TK\n"),
    ("turtle.py", "from tkinter import simpledialog\n", "import _turtle_dialogs as simpledialog\n"),
    // These two would take longer to import than all the rest.
    ("turtle.py", "import inspect\n", "import _turtle_tuning\n"),
    ("turtle.py", "from pathlib import Path\n", "from _turtle_tuning import path as Path\n"),
    // Each move would copy the numbers of all the turtle's items for `undo`. They only ever go up.
    ("turtle.py", "self.items[:])", "range(max(self.items[-1:], default=0) + 1))"),
    (
        "turtle.py",
        "\n\n_make_global_funcs(_tg_screen",
        "\n_turtle_tuning.apply(globals())\n_make_global_funcs(_tg_screen",
    ),
];

/// Fails if a patch no longer fits its file.
pub fn apply(path: &str, mut content: Vec<u8>) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    for (_, old, new) in PATCHES.iter().filter(|(file, ..)| *file == path) {
        let text = String::from_utf8(content)?;
        if !text.contains(old) {
            return Err(format!("{path} no longer has the text {old:?}").into());
        }
        content = text.replace(old, new).into();
    }
    Ok(content)
}
