//! Warnings issued from Rust. Until a program imports `warnings`, the filters are the default ones, which are
//! applied here so that nothing has to be loaded.

use rustc_hash::FxHashSet;

use crate::modules::sys::write_stderr;
use crate::prelude::*;
use crate::types::exception::source_line;
use crate::types::frame::visible_frames;

state!(fn shown() -> RefCell<FxHashSet<String>> = RefCell::default());

/// A function of the `warnings` module, if that has been imported.
fn library_function(name: &Obj<Str>) -> Option<Value> {
    crate::import::loaded("warnings")?.header()?.own_attribute(name)
}

/// As `warnings.warn`: level 1 blames the running frame. It fails if a filter turns the warning into an error.
pub fn warn(category: &Class, message: &str, stack_level: usize) -> PyResult<()> {
    issue(category, message, stack_level, &Value::NONE)
}

/// As [`warn`], about an object that is being finalised.
pub fn warn_about(source: &Value, category: &Class, message: &str) -> PyResult<()> {
    issue(category, message, 1, source)
}

/// As `warnings.warn_explicit`, for what the compiler reports.
pub fn warn_at(category: &Class, message: &str, filename: &str, line: u32) -> PyResult<()> {
    if let Some(function) = library_function(name!("warn_explicit")) {
        return call(&function, &[message.into(), category.into(), filename.into(), line.into()]).wait().map(drop);
    } else if !is_ignored(category, false) {
        write_stderr(&describe(category, message, filename, line));
    }
    Ok(())
}

fn issue(category: &Class, message: &str, stack_level: usize, source: &Value) -> PyResult<()> {
    if let Some(function) = library_function(name!("warn")) {
        return call(&function, &[message.into(), category.into(), stack_level.into(), source.clone()])
            .wait()
            .map(drop);
    }
    let frame = visible_frames().nth(stack_level.saturating_sub(1));
    let module = frame.and_then(|frame| frame.globals().get_str(name!("__name__"))).unwrap_or_default();
    if is_ignored(category, module.downcast::<Str>().is_some_and(|name| name.equals_ascii("__main__"))) {
        return Ok(());
    }
    let (filename, line) = frame.map_or(("<sys>", 0), |frame| (&frame.code().unit.filename, frame.line()));
    if shown().borrow_mut().insert(format!("{filename}:{line}:{category}:{message}")) {
        let advice =
            if source.is_none() { "" } else { ": Enable tracemalloc to get the object allocation traceback\n" };
        let speaker = if source.is_none() { "".into() } else { category.name() };
        write_stderr(&(describe(category, message, filename, line) + &speaker + advice));
    }
    Ok(())
}

fn is_ignored(category: &Class, in_main: bool) -> bool {
    let quiet = [exc::PendingDeprecationWarning(), exc::ImportWarning(), exc::ResourceWarning()];
    quiet.iter().any(|class| category.is_subclass_of(class))
        || !in_main && category.is_subclass_of(exc::DeprecationWarning())
}

fn describe(category: &Class, message: &str, filename: &str, line: u32) -> String {
    let source = source_line(filename, line).map(|text| format!("  {}\n", text.trim())).unwrap_or_default();
    format!("{filename}:{line}: {}: {message}\n{source}", category.name())
}
