//! Finding and loading modules. `importlib` works on top of this, and is loaded only for a finder of the program's.

mod errors;
pub mod finder;
pub mod importer;
mod lock;
pub mod stand_ins;
mod statement;

pub use errors::{STANDARD_MODULES, Situation};
pub use statement::{import_from, import_star, import_with};

use self::errors::not_found;
use self::importer::importer;
use crate::modules::sys;
use crate::object::reraise;
use crate::prelude::*;

state!(
    /// `sys.modules`.
    pub fn modules() -> Ref<Dict> = Dict::new()
);

/// The module, if it has been imported.
pub fn loaded(name: &str) -> Option<Value> {
    modules().get_str(&Str::new(name))?.unless_none()
}

/// As `importlib.import_module`, for an absolute name.
pub fn import_module(name: &str) -> Outcome {
    import_absolute(&Str::new(name))
}

/// As `from module import name`.
pub fn attribute(module: &str, name: &str) -> Outcome {
    attribute_named(&Str::new(module), Str::intern(name))
}

/// [`attribute`] for callers that come often.
pub fn attribute_named(module: &Obj<Str>, name: &'static Obj<Str>) -> Outcome {
    import_absolute(module).then(move |module| ops::get_attr(&module, name))
}

pub(crate) fn import_absolute(name: &Obj<Str>) -> Outcome {
    if let Some(waiting) = lock::wait_for(name) {
        let name = name.to_ref();
        return waiting.then(move |_| import_absolute(&name));
    }
    match modules().get_str(name) {
        Some(module) if module.is_none() => {
            Err(errors::missing(name, format!("import of {name} halted; None in sys.modules")))
        }
        Some(module) => ready(module),
        None => {
            let _nesting = Nesting::enter(" while importing a module")?;
            spawn(find_and_load(name.to_ref()))
        }
    }
}

async fn find_and_load(name: Ref<Str>) -> Outcome {
    let text = name.to_string();
    let Some((parent_name, child)) = text.rsplit_once('.').filter(|(parent, _)| !parent.is_empty()) else {
        return find_spec(name.clone(), Value::NONE).then(move |spec| load(name, spec));
    };
    let parent = import_module(parent_name)?.await?;
    if modules().get_str(&name).is_some() {
        return import_absolute(&name);
    }
    let Some(folders) = ops::find_attr(&parent, name!("__path__"))? else {
        return Err(errors::missing(&name, format!("No module named '{name}'; '{parent_name}' is not a package")));
    };
    let spec = find_spec(name.clone(), folders)?.await?;
    let child = Str::new(child).interned();
    let loading = errors::loading_submodules(&parent)?;
    loading.push(child.to_value());
    let module = load(name, spec).settled().await;
    loading.items.borrow_mut().retain(|other| !other.is(child.value()));
    let module = module?;
    ops::set_attr(&parent, &child, Some(&module)).then(|_| module)
}

/// Asks each finder in `sys.meta_path`. Gives `None` if none knows the module.
fn find_spec(name: Ref<Str>, folders: Value) -> Outcome {
    spawn(async move {
        let finders = sys::get_if_set("meta_path").unwrap_or_else(|| Tuple::new(&[importer().into()]).into());
        for finder in ops::collect_now(&finders)? {
            let spec = if finder.is(&importer().as_value()) {
                finder::find_spec(&name, &folders)?.into()
            } else if let Some(method) = ops::find_attr(&finder, name!("find_spec"))? {
                call(&method, &lend([name.value(), &folders, &Value::NONE]))?.await?
            } else {
                Value::NONE
            };
            if !spec.is_none() {
                return ready(spec);
            }
        }
        ready(())
    })
}

fn mark_initializing(spec: &Value, running: bool) -> PyResult {
    ops::set_attr(spec, name!("_initializing"), Some(&running.into())).wait()
}

fn load(name: Ref<Str>, spec: Value) -> Outcome {
    if spec.is_none() {
        return Err(not_found(&name));
    } else if !ops::get_attr(&spec, name!("loader")).wait()?.is(&importer().as_value()) {
        return attribute("importlib._bootstrap", "_load_unlocked").then(move |load| call(&load, &[spec]));
    }
    let (module, loading) = (importer::create_module(&spec)?, lock::Loading::begin(&name));
    mark_initializing(&spec, true)?;
    modules().set_str(&name, module.to_value());
    importer::execute(&module, &spec).after(move |result| {
        drop(loading);
        let result = result.map_err(Raised::take);
        if name.equals_ascii("importlib._bootstrap") {
            // So that `importlib` shares the statement's lock and its errors.
            module.globals().define("_find_and_load", crate::modules::imp::find_and_load());
        }
        // A module may replace itself. Either way it moves to the end, after the modules that it imported.
        let module = modules().remove_str(&name);
        mark_initializing(&spec, false)?;
        result.map_err(reraise)?;
        let module = module.ok_or_else(|| crate::types::exception::key_error(name.value()))?;
        modules().set_str(&name, module.clone());
        Ok(module)
    })
}
