//! `_imp`: what `importlib` needs from the interpreter. There are no frozen or extension modules.

use super::ModuleDef;
use crate::import::{self, finder, importer};
use crate::object::Native;
use crate::prelude::*;
use crate::types::module::Module;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_imp",
    doc: "The low-level parts of importing.",
    functions: &[FUNCTIONS],
    classes: &[importer::importer],
    populate: Some(|globals| {
        globals.define("check_hash_based_pycs", "default");
        // No bytecode is ever written, so the number only has to differ from CPython's.
        globals.define("pyc_magic_number_token", 0x0A0D_5656);
        Ok(())
    }),
};

state!(fn lock_depth() -> Cell<u32> = Cell::new(0));

pub fn find_and_load() -> Value {
    Native::function(&HOOKS[0], name!("_imp"))
}

pub fn path_hook() -> Value {
    Native::function(&HOOKS[1], name!("_imp"))
}

struct Imp;

#[functions(HOOKS)]
impl Imp {
    fn _find_and_load(name: &Obj<Str>, _import: &Value) -> Outcome {
        import::import_absolute(name)
    }

    /// Returns importlib's finder for a folder. The import statement does not need one.
    async fn path_hook(folder: &Value) -> Outcome {
        let machinery = import::import_module("importlib.machinery")?.await?;
        let loader = ops::get_attr(&machinery, name!("SourceFileLoader"))?.await?;
        let finder = ops::get_attr(&machinery, name!("FileFinder"))?.await?;
        let sources = Tuple::pair(loader, List::new(vec![".py".into()]));
        let hook = call_method(&finder, name!("path_hook"), &[sources.into()])?.await?;
        call(&hook, std::slice::from_ref(folder))
    }
}

#[functions]
impl Imp {
    /// Takes the import lock.
    fn acquire_lock() {
        lock_depth().set(lock_depth().get().saturating_add(1));
    }

    /// Releases the import lock.
    fn release_lock() -> PyResult<()> {
        let depth = lock_depth().get().checked_sub(1);
        depth.map(|depth| lock_depth().set(depth)).ok_or_else(|| error!(RuntimeError, "not holding the import lock"))
    }

    /// Returns whether the import lock is held.
    fn lock_held() -> bool {
        lock_depth().get() > 0
    }

    /// Returns 1 if the module is built in, and else 0.
    fn is_builtin(name: &Obj<Str>) -> i32 {
        (finder::native(&name.to_str()).is_some() || crate::library::own_modules().any(|own| name.equals_ascii(own)))
            .into()
    }

    /// Makes a built-in module from its spec.
    fn create_builtin(spec: &Value) -> PyResult<Ref<Module>> {
        importer::create_module(spec)
    }

    /// Fills a built-in module.
    fn exec_builtin(module: &Obj<Module>) -> Outcome {
        importer::execute(module, &module.globals().get_str(name!("__spec__")).unwrap_or_default()).then(|_| 0)
    }

    /// Returns False, because no module is frozen.
    fn is_frozen(_name: &Obj<Str>) -> bool {
        false
    }

    /// Returns None, because no module is frozen.
    #[signature("name, /, *, withdata=False")]
    fn find_frozen(_name: &Obj<Str>, _with_data: Option<bool>) {}

    /// Returns one of the library's tables that hold text.
    fn _table(name: &Obj<Str>) -> PyResult<Ref<Str>> {
        crate::library::data(&name.to_str()).map(|bytes| Str::new(&String::from_utf8_lossy(bytes)))
    }

    /// Returns the text of the REPL entry that has this filename, or an empty string.
    fn _entry_source(filename: &Obj<Str>) -> Ref<Str> {
        let filename = filename.to_str();
        Str::new(&filename.starts_with('<').then(|| crate::sources::get(&filename)).flatten().unwrap_or_default())
    }

    /// Returns an empty list, because extension modules cannot be loaded.
    fn extension_suffixes() -> Ref<List> {
        List::new(Vec::new())
    }
}
