//! The parts of an `import` statement.

use super::errors::Situation;
use super::{import_absolute, import_module, modules};
use crate::prelude::*;
use crate::types::exception::import_error;

/// The package against which a module with these globals resolves its relative imports.
fn package_of(globals: &Value) -> PyResult<String> {
    let Some(globals) = globals.downcast::<Dict>() else { bail!(TypeError, "globals must be a dict") };
    let present = |key| globals.get_str(key).and_then(Value::unless_none);
    let text = |value: Value, what: &str| match value.downcast::<Str>() {
        Some(text) => Ok(text.to_string()),
        None => bail!(TypeError, "{what} must be a string"),
    };
    if let Some(package) = present(name!("__package__")) {
        return text(package, "package");
    } else if let Some(spec) = present(name!("__spec__")) {
        return text(ops::get_attr(&spec, name!("parent")).wait()?, "__spec__.parent");
    }
    let Some(name) = globals.get_str(name!("__name__")) else { bail!(KeyError, "'__name__' not in globals") };
    let name = text(name, "__name__")?;
    let is_package = globals.get_str(name!("__path__")).is_some();
    Ok(if is_package { name } else { name.rsplit_once('.').unwrap_or_default().0.into() })
}

fn is_in_library(globals: &Value) -> bool {
    let file =
        globals.downcast::<Dict>().and_then(|globals| globals.get_str(name!("__file__"))?.into_ref::<Str>().ok());
    file.is_some_and(|file| file.to_str().starts_with(crate::library::FOLDER))
}

fn resolve(name: &Obj<Str>, globals: &Value, level: i64) -> PyResult<Ref<Str>> {
    match level {
        ..0 => bail!(ValueError, "level must be >= 0"),
        0 if name.is_empty() => bail!(ValueError, "Empty module name"),
        // Much of the library imports `subprocess` only in case it is asked to start one.
        0 if name.equals_ascii("subprocess") && is_in_library(globals) => return Ok(Str::new("_no_subprocess")),
        0 => return Ok(name.to_ref()),
        _ => {}
    }
    let package = package_of(globals)?;
    if package.is_empty() {
        bail!(ImportError, "attempted relative import with no known parent package");
    }
    let Some(base) = (1..level).try_fold(&*package, |base, _| Some(base.rsplit_once('.')?.0)) else {
        bail!(ImportError, "attempted relative import beyond top-level package");
    };
    Ok(if name.is_empty() { Str::new(base) } else { Str::new(&format!("{base}.{name}")) })
}

/// `__import__`.
pub fn import_with(name: &Obj<Str>, globals: &Value, wanted: &Value, level: i64) -> Outcome {
    let (absolute, length) = (resolve(name, globals, level)?, name.len());
    if ops::is_true(wanted)? {
        let wanted = wanted.clone();
        return import_absolute(&absolute).then(move |module| {
            let is_package = module.header().is_some_and(|header| header.own_attribute(name!("__path__")).is_some());
            if is_package { spawn(import_submodules(module, absolute, wanted)) } else { ready(module) }
        });
    }
    match name.code_points().position(|code_point| code_point == u32::from('.')) {
        None => import_absolute(&absolute),
        Some(dot) => import_absolute(&absolute)
            .then(move |_| import_absolute(&absolute.substring(0..absolute.len().saturating_sub(length - dot)))),
    }
}

/// In `from package import name`, a name that the package lacks may be one of its modules.
async fn import_submodules(package: Value, package_name: Ref<Str>, wanted: Value) -> Outcome {
    let mut names = ops::collect_now(&wanted)?;
    let listed = names.len();
    let is_star = |name: &Value| name.downcast::<Str>().is_some_and(|name| name.equals_ascii("*"));
    if names.iter().any(is_star)
        && let Some(all) = ops::find_attr(&package, name!("__all__"))?
    {
        names.extend(ops::collect_now(&all)?);
    }
    for (index, name) in names.iter().enumerate().filter(|(_, name)| !is_star(name)) {
        let Some(name) = name.downcast::<Str>() else {
            let place = if index < listed { "``from list''".into() } else { format!("{package_name}.__all__") };
            bail!(TypeError, "Item in {place} must be str, not {}", name.class());
        };
        if !ops::get_attr_or(&package, name, Value::EMPTY)?.await?.is_empty_marker() {
            continue;
        }
        let full_name = format!("{package_name}.{name}");
        if let Err(raised) = import_module(&full_name).settled().await {
            let exception = raised.catch(exc::ModuleNotFoundError())?;
            let lacking = ops::get_attr(exception.value(), name!("name"))?.await?.into_str();
            if lacking.to_str() != full_name || modules().get_str(&lacking).is_some() {
                return Err(crate::object::reraise(exception));
            }
        }
    }
    ready(package)
}

fn name_of(module: &Value) -> PyResult<Option<Ref<Str>>> {
    Ok(ops::find_attr(module, name!("__name__"))?.and_then(|name| name.into_ref().ok()))
}

/// `from module import name`.
pub fn import_from(module: &Value, name: &Obj<Str>) -> Outcome {
    let (module, name) = (module.clone(), name.to_ref());
    ops::get_attr_or(&module, &name, Value::EMPTY)
        .then(move |value| if value.is_empty_marker() { find_unbound_submodule(&module, &name) } else { Ok(value) })
}

/// In a circular import, a module can be in `sys.modules` before it is bound in its package.
fn find_unbound_submodule(module: &Value, name: &Obj<Str>) -> PyResult {
    let known_name = name_of(module)?;
    let module_name = known_name.clone().unwrap_or_else(|| Str::new("<unknown module name>"));
    if let Some(submodule) = super::loaded(&format!("{module_name}.{name}")) {
        return Ok(submodule);
    }
    let situation = Situation::of(module, &module_name)?;
    let file = module.header().and_then(|header| header.own_attribute(name!("__file__"))?.into_ref::<Str>().ok());
    let file = situation.origin.clone().or(file.map(|file| file.to_string()));
    let source = match situation.advice() {
        Some(advice) => format!("'{module_name}' ({advice})"),
        None if situation.is_initializing => {
            let location = file.as_ref().map(|file| format!(" ({file})")).unwrap_or_default();
            format!("partially initialized module '{module_name}' (most likely due to a circular import){location}")
        }
        None => format!("'{module_name}' ({})", file.as_deref().unwrap_or("unknown location")),
    };
    let message = format!("cannot import name '{name}' from {source}");
    Err(import_error(exc::ImportError(), message, known_name.into(), file.into(), name.into()))
}

/// `from module import *`.
pub fn import_star(module: &Value, namespace: &Value) -> PyResult<()> {
    let all = ops::find_attr(module, name!("__all__"))?;
    let names = match &all {
        Some(all) => all.clone(),
        None => ops::find_attr(module, name!("__dict__"))?
            .ok_or_else(|| error!(ImportError, "from-import-* object has no __dict__ and no __all__"))?,
    };
    for key in ops::collect_now(&names)? {
        let Some(name) = key.downcast::<Str>() else {
            let (item, place) = if all.is_some() { ("Item", "__all__") } else { ("Key", "__dict__") };
            let module_name = name_of(module)?.unwrap_or_else(|| Str::new("?"));
            bail!(TypeError, "{item} in {module_name}.{place} must be str, not {}", key.class());
        };
        if all.is_some() || name.code_points().next() != Some('_'.into()) {
            ops::set_item(namespace, &key, &ops::get_attr(module, name).wait()?).wait()?;
        }
    }
    Ok(())
}
