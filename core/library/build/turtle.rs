//! CPython's `turtle.py` draws on our stand-in for Tk. Each line keeps its number.

const CHANGES: [(&str, &str); 6] = [
    ("import tkinter as TK\n", "import _turtle_tk as TK\n"),
    ("from tkinter import simpledialog\n", "import _turtle_dialogs as simpledialog\n"),
    // These two would take longer to import than all the rest.
    ("import inspect\n", "import _turtle_tuning\n"),
    ("from pathlib import Path\n", "from _turtle_tuning import path as Path\n"),
    // Each move would copy the numbers of all the turtle's items for `undo`. They only ever go up.
    ("self.items[:])", "range(max(self.items[-1:], default=0) + 1))"),
    ("\n\n_make_global_funcs(_tg_screen", "\n_turtle_tuning.apply(globals())\n_make_global_funcs(_tg_screen"),
];

pub fn adapt(source: &str) -> Result<String, String> {
    CHANGES.iter().try_fold(source.to_owned(), |source, (old, new)| match source.contains(old) {
        true => Ok(source.replacen(old, new, 1)),
        false => Err(format!("turtle.py no longer has {old:?}")),
    })
}
