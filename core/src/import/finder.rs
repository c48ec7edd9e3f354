//! Where a module comes from, and the spec that says so.

use super::importer::importer;
use crate::modules::{NATIVE_MODULES, NativeModule, sys};
use crate::prelude::*;
use crate::types::instance::Instance;
use crate::{library, vfs};

pub const BUILT_IN: &str = "built-in";

class! {
    /// It has the attributes of `importlib`'s class, which is used instead once that has been imported.
    fn spec_class for Instance {
        name: "ModuleSpec",
        module: "_frozen_importlib",
        doc: "Says where a module comes from.",
        flags: class_flags::HAS_DICT,
        methods: &[METHODS],
    }
}

struct Spec;

#[methods]
impl Spec {
    fn __repr__(spec: &Value) -> PyResult<String> {
        let mut parts = Vec::new();
        for key in ["name", "loader", "origin", "submodule_search_locations"] {
            if let Some(value) = ops::find_attr(spec, Str::intern(key))?.and_then(Value::unless_none) {
                parts.push(format!("{key}={}", ops::repr_now(&value)?));
            }
        }
        Ok(format!("ModuleSpec({})", parts.join(", ")))
    }
}

/// `origin` is a file or [`BUILT_IN`]. Only a package has `folders`.
fn new_spec(name: &str, origin: Option<&str>, folders: Option<Vec<Value>>) -> PyResult {
    let parent = if folders.is_some() { name } else { name.rsplit_once('.').unwrap_or_default().0 };
    let common = [
        ("origin", origin.into()),
        ("submodule_search_locations", folders.map(List::new).into()),
        ("has_location", origin.is_some_and(|origin| origin != BUILT_IN).into()),
        ("cached", Value::NONE),
    ];
    let bootstrap = super::loaded("importlib._bootstrap");
    let spec = match bootstrap.and_then(|module| module.header()?.own_attribute(name!("ModuleSpec"))) {
        Some(class) => call(&class, &[name.into(), importer().into()]).wait()?,
        None => {
            let (spec, attributes) = (Instance.into_instance_of(spec_class())?, Dict::new());
            attributes.define("name", name);
            attributes.define("loader", importer());
            attributes.define("parent", parent);
            attributes.define("loader_state", ());
            attributes.define("_uninitialized_submodules", List::new(Vec::new()));
            spec.header().replace_dict(attributes);
            spec.into()
        }
    };
    for (key, value) in common {
        ops::set_attr(&spec, Str::intern(key), Some(&value)).wait()?;
    }
    Ok(spec)
}

pub fn native(name: &str) -> Option<&'static NativeModule> {
    NATIVE_MODULES.iter().find(|module| module.name == name)
}

fn is_file(path: &str) -> bool {
    vfs::find(path).is_ok_and(|node| !node.is_folder())
}

/// `folders` is the parent package's `__path__`, or `None` for `sys.path`.
pub fn find_spec(name: &Obj<Str>, folders: &Value) -> PyResult<Option<Value>> {
    let name = &*name.to_str();
    let last = name.rsplit('.').next().unwrap_or(name);
    if native(name).is_some() {
        return new_spec(name, Some(BUILT_IN), None).map(Some);
    } else if last.is_empty() || last.contains('/') {
        return Ok(None);
    }
    let mut folders = ops::collect_now(&if folders.is_none() { sys::search_path() } else { folders.clone() })?;
    // What CPython builds in can be neither shadowed nor lost with `sys.path`.
    const FROZEN: &str = "_collections_abc _sitebuiltins abc codecs encodings genericpath io ntpath os posixpath runpy \
        site stat zipimport";
    // `picture` is no part of CPython, so a program may well have its own.
    let is_built_in = !name.contains('.') && name != "picture" && library::own_module(name).is_some();
    if is_built_in || FROZEN.split(' ').any(|frozen| frozen == name) {
        folders.insert(0, library::FOLDER.into());
    }
    let mut portions = Vec::new();
    for folder in folders.iter().filter_map(Value::downcast::<Str>) {
        let stem = vfs::absolute(&format!("{}/{last}", if folder.is_empty() { ".".into() } else { folder.to_str() }));
        let (package, module) = (format!("{stem}/__init__.py"), format!("{stem}.py"));
        if is_file(&package) {
            return new_spec(name, Some(&package), Some(vec![stem.into()])).map(Some);
        } else if is_file(&module) {
            return new_spec(name, Some(&module), None).map(Some);
        } else if vfs::find(&stem).is_ok_and(|node| node.is_folder()) {
            portions.push(stem.into());
        }
    }
    if portions.is_empty() { Ok(None) } else { new_spec(name, None, Some(portions)).map(Some) }
}
