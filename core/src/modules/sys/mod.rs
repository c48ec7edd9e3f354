//! `sys`. It is filled when it is first imported, because most programs need only its streams.

mod async_hooks;
mod facts;
mod functions;

use super::{ModuleDef, io};
use crate::prelude::*;
use crate::types::module::Module;
use crate::world::{self, Stream};
use crate::{import, library, vfs};

pub static MODULE: ModuleDef = ModuleDef {
    name: "sys",
    doc: "The interpreter's own state and settings.",
    functions: &[functions::FUNCTIONS, async_hooks::FUNCTIONS],
    classes: &[],
    populate: Some(populate),
};

state!(
    /// The module's globals. Read them with [`get`], because they may not be complete yet.
    pub fn namespace() -> Ref<Dict> = Dict::new()
);
state!(fn is_filled() -> Cell<bool> = Cell::new(false));
state!(pub fn module() -> Ref<Module> = create());

fn create() -> Ref<Module> {
    is_filled().set(true);
    let module = Module::around(MODULE.name, namespace().clone());
    namespace().define("__doc__", MODULE.doc);
    heap::uncounted(|| MODULE.fill(namespace())).unwrap_or_else(Raised::discard);
    module
}

/// Defines what a program can use without importing `sys`.
pub(crate) fn start() -> PyResult<()> {
    let globals = namespace();
    globals.define("argv", List::new(vec!["".into()]));
    globals.define("path", List::new(vec![vfs::HOME.into(), library::FOLDER.into()]));
    for (number, name) in (0..).zip(["stdin", "stdout", "stderr"]) {
        let stream = io::standard_stream(number, name)?;
        globals.define(&format!("__{name}__"), &stream);
        globals.define(name, stream);
    }
    Ok(())
}

fn populate(globals: &Obj<Dict>) -> PyResult<()> {
    globals.define("modules", import::modules().clone());
    globals.define("meta_path", List::new(vec![import::importer::importer().into()]));
    globals.define("path_importer_cache", Dict::new());
    globals.define("path_hooks", List::new(vec![super::imp::path_hook()]));
    for name in ["warnoptions", "orig_argv"] {
        globals.define(name, List::new(Vec::new()));
    }
    for name in ["displayhook", "excepthook", "unraisablehook", "breakpointhook"] {
        globals.define(&format!("__{name}__"), globals.get_str(Str::intern(name)));
    }
    facts::populate(globals)
}

/// An attribute, if the module has it already. Use it where a missing one means the default behaviour.
pub fn get_if_set(name: &str) -> Option<Value> {
    namespace().get_str(Str::intern(name))
}

pub fn get(name: &str) -> Option<Value> {
    get_if_set(name).or_else(|| if is_filled().get() { None } else { module().globals().get_str(Str::intern(name)) })
}

pub fn require(name: &str) -> PyResult {
    get(name).ok_or_else(|| error!(RuntimeError, "lost sys.{name}"))
}

pub(crate) fn search_path() -> Value {
    get_if_set("path").unwrap_or_else(|| Tuple::empty().into())
}

/// Writes to `sys.stderr`, or to the real stream if that fails. An exception in flight must be taken first.
pub fn write_stderr(text: &str) {
    let written = match get_if_set("stderr") {
        Some(file) if file.is_none() => true,
        Some(file) => io::write_text(&file, &Str::new(text)).wait().map_err(Raised::discard).is_ok(),
        None => false,
    };
    if !written {
        world::write(Stream::Stderr, text.as_bytes());
    }
}
