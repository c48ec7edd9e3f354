//! The one finder and loader, which serves native modules and source files alike.

use vivarium_compiler::packed;

use super::finder::{self, BUILT_IN};
use super::stand_ins;
use crate::compile::{self, Options};
use crate::modules::{builtins, sys};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::exception::os_error;
use crate::types::instance::Instance;
use crate::types::module::Module;
use crate::vm::{self, Code};
use crate::{library, vfs};

class! {
    pub fn importer for Instance {
        name: "Importer",
        module: "_imp",
        doc: "Finds and loads built-in modules and source files.",
        methods: &[METHODS],
    }
}

fn field(spec: &Value, key: &Obj<Str>) -> PyResult {
    ops::get_attr(spec, key).wait()
}

/// The spec's source file. A native module or a namespace package has none.
fn file_of(spec: &Value) -> PyResult<Option<String>> {
    let origin = ops::find_attr(spec, name!("origin"))?.and_then(|origin| origin.into_ref::<Str>().ok());
    Ok(origin.map(|origin| origin.to_string()).filter(|origin| origin != BUILT_IN))
}

pub fn create_module(spec: &Value) -> PyResult<Ref<Module>> {
    let name = field(spec, name!("name"))?.into_str().to_string();
    let module = match &*name {
        "sys" => sys::module().clone(),
        "builtins" => builtins::module().clone(),
        _ => Module::create(&name),
    };
    let globals = module.globals();
    globals.define("__package__", field(spec, name!("parent"))?);
    globals.define("__loader__", importer());
    globals.define("__spec__", spec);
    let (folders, file) = (field(spec, name!("submodule_search_locations"))?.unless_none(), file_of(spec)?);
    if let Some(folders) = &folders {
        globals.define("__path__", folders);
    }
    if file.is_some() || folders.is_some() {
        globals.define("__file__", file.as_deref());
    }
    if file.is_some() {
        globals.define("__cached__", ());
    }
    Ok(module)
}

fn read(path: &str) -> PyResult<Vec<u8>> {
    vfs::find(path).and_then(|node| Ok(node.bytes()?.clone())).map_err(|errno| os_error(errno, Some(&path.into())))
}

fn compile_file(path: &str, name: &str) -> PyResult<Ref<Code>> {
    if let Some(member) = library::module_at(path) {
        let filename = if member.is_own { format!("<built-in {name}>") } else { path.into() };
        return match library::compiled(member) {
            Some(compiled) => {
                let text = str::from_utf8(library::read(compiled)?).ok();
                let unit = text.and_then(|text| packed::unpack(text, &filename));
                unit.map(Code::new).ok_or_else(|| error!(ImportError, "the library's copy of {name} is damaged"))
            }
            None => {
                // Our annotations use names that only the type checker imports.
                let options = Options { future_annotations: member.is_own, ..Options::default() };
                compile::source(&compile::decode(library::read(member)?, path)?, &filename, options)
            }
        };
    }
    // The user knows their files by these names.
    let filename = path.strip_prefix(vfs::HOME).and_then(|rest| rest.strip_prefix('/')).unwrap_or(path);
    compile::users_file(&compile::decode(&read(path)?, filename)?, filename)
}

/// Fills a module, by running its body if it has one.
pub fn execute(module: &Obj<Module>, spec: &Value) -> Outcome {
    let (name, globals) = (field(spec, name!("name"))?.into_str().to_string(), module.globals());
    let own_file = || library::own_module(&name).map(|member| format!("{}/{}", library::FOLDER, member.path));
    match (file_of(spec)?.or_else(own_file), finder::native(&name)) {
        (Some(path), _) => {
            let code = compile_file(&path, &name)?;
            globals.set_str(name!("__builtins__"), builtins::namespace().to_value());
            let running = vm::run_code(&code, &globals, None, None);
            if code.is_hidden() { running.then(move |_| stand_ins::disguise(&name, &globals)) } else { running }
        }
        (None, Some(native)) if !globals.is(builtins::namespace()) && !globals.is(sys::namespace()) => {
            let def = (native.definition)();
            globals.define("__doc__", def.doc);
            ready(def.fill(&globals)?)
        }
        _ => ready(()),
    }
}

fn spec_named(name: &Obj<Str>) -> PyResult {
    let known = super::loaded(&name.to_str()).and_then(|module| module.header()?.own_attribute(name!("__spec__")));
    if let Some(spec) = known.and_then(Value::unless_none) {
        return Ok(spec);
    }
    let folders = match name.to_str().rsplit_once('.') {
        Some((parent, _)) => super::attribute(parent, "__path__").wait()?,
        None => Value::NONE,
    };
    finder::find_spec(name, &folders)?.ok_or_else(|| super::not_found(name))
}

/// `__main__` has a file but no spec.
fn file_named(name: &Obj<Str>) -> PyResult<Option<String>> {
    match super::loaded("__main__").and_then(|main| main.into_ref::<Module>().ok()) {
        Some(main) if name.equals_ascii("__main__") => Ok(main.text(name!("__file__")).map(|file| file.to_string())),
        _ => file_of(&spec_named(name)?),
    }
}

struct Importer;

#[methods]
impl Importer {
    /// Returns the module's spec, or None.
    #[staticmethod]
    #[signature("fullname, path=None, target=None")]
    fn find_spec(name: &Obj<Str>, path: Option<Value>, _target: Option<&Value>) -> PyResult<Option<Value>> {
        finder::find_spec(name, &path.into())
    }

    /// Makes the module that a spec describes, without running it.
    #[staticmethod]
    fn create_module(spec: &Value) -> PyResult<Ref<Module>> {
        create_module(spec)
    }

    /// Runs the module's body.
    #[staticmethod]
    fn exec_module(module: &Obj<Module>) -> Outcome {
        execute(module, &field(&module.as_value(), name!("__spec__"))?)
    }

    /// Returns the module's code, or None.
    #[staticmethod]
    fn get_code(name: &Obj<Str>) -> PyResult<Option<Ref<Code>>> {
        file_named(name)?.map(|path| compile_file(&path, &name.to_str())).transpose()
    }

    /// Returns the module's source, or None.
    #[staticmethod]
    fn get_source(name: &Obj<Str>) -> PyResult<Option<String>> {
        let Some(path) = file_named(name)? else { return Ok(None) };
        Ok(Some(compile::normalize(&compile::decode(&read(&path)?, &path)?).into_owned()))
    }

    /// Returns the bytes of a file.
    #[staticmethod]
    fn get_data(path: &Obj<Str>) -> PyResult<Ref<Bytes>> {
        read(&path.to_str()).map(Bytes::new)
    }

    /// Returns whether the module is a package.
    #[staticmethod]
    fn is_package(name: &Obj<Str>) -> PyResult<bool> {
        Ok(!field(&spec_named(name)?, name!("submodule_search_locations"))?.is_none())
    }

    /// Returns the path of the module's file.
    #[staticmethod]
    fn get_filename(name: &Obj<Str>) -> PyResult<String> {
        file_named(name)?.ok_or_else(|| error!(ImportError, "module '{name}' has no file"))
    }

    /// Returns what importlib.resources reads a package's files with.
    #[staticmethod]
    async fn get_resource_reader(name: &Obj<Str>) -> Outcome {
        let Some(path) = file_named(name)? else { return ready(()) };
        let loader = crate::types::namespace::new(&[("path", path.into())]);
        call(&super::attribute("importlib.readers", "FileReader")?.await?, &[loader])
    }

    /// Does nothing, because nothing is cached.
    #[staticmethod]
    fn invalidate_caches() {}
}
