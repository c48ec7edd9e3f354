//! The codecs and error handlers that Python code registers.

use super::handlers::{self, Handler};
use crate::object::{Native, reraise};
use crate::prelude::*;

struct Registry {
    has_started: Cell<bool>,
    searchers: Ref<List>,
    cache: Ref<Dict>,
    handlers: Ref<Dict>,
}

state!(fn registry() -> Registry = heap::uncounted(|| {
    let handlers = Dict::new();
    for ((name, _), def) in handlers::STANDARD.iter().zip(handlers::FUNCTIONS) {
        handlers.define(name, Native::function(def, name!("builtins")));
    }
    Registry { has_started: Cell::new(false), searchers: List::new(Vec::new()), cache: Dict::new(), handlers }
}));

/// The `encodings` package registers the first search function. It is imported only when needed.
fn searchers() -> PyResult<&'static Obj<List>> {
    if !registry().has_started.replace(true) {
        crate::import::import_module("encodings").wait().inspect_err(|_| registry().has_started.set(false))?;
    }
    Ok(&registry().searchers)
}

pub fn register(searcher: &Value) -> PyResult<()> {
    if !ops::is_callable(searcher) {
        bail!(TypeError, "argument must be callable");
    }
    searchers().map(|searchers| searchers.push(searcher.clone()))
}

pub fn unregister(searcher: &Value) {
    let mut searchers = registry().searchers.items.borrow_mut();
    if let Some(index) = searchers.iter().position(|known| known.is(searcher)) {
        searchers.remove(index);
        registry().cache.clear();
    }
}

/// The `CodecInfo`, or any tuple of four.
pub fn lookup(encoding: &str) -> PyResult<Ref<Tuple>> {
    let name = Str::new(&encoding.to_ascii_lowercase().replace(' ', "-"));
    if let Some(codec) = registry().cache.get_str(&name).and_then(|codec| codec.into_ref().ok()) {
        return Ok(codec);
    }
    for searcher in searchers()?.to_vec() {
        let Some(found) = call(&searcher, &lend([name.value()])).wait()?.unless_none() else { continue };
        let Some(codec) = found.downcast::<Tuple>().filter(|codec| codec.len() == 4) else {
            bail!(TypeError, "codec search functions must return 4-tuples");
        };
        registry().cache.set_str(&name, found.clone());
        return Ok(codec.to_ref());
    }
    bail!(LookupError, "unknown encoding: {encoding}")
}

/// A codec between text and bytes. `alternative` is what the message recommends for any other.
pub(super) fn text_codec(encoding: &str, alternative: Option<&str>) -> PyResult<Ref<Tuple>> {
    let codec = lookup(encoding)?;
    if let Some(is_text) = ops::find_attr(codec.value(), name!("_is_text_encoding"))?
        && !ops::is_true(&is_text)?
    {
        let advice = alternative.map(|function| format!("; use {function} to handle arbitrary codecs"));
        bail!(LookupError, "'{encoding}' is not a text encoding{}", advice.unwrap_or_default());
    }
    Ok(codec)
}

/// Runs a codec's encoder or decoder on any object.
pub fn apply(codec: &Obj<Tuple>, encodes: bool, object: &Value, encoding: &str, errors: Option<&str>) -> Outcome {
    let arguments = [object.clone(), errors.into()];
    let note = format!("{} with '{encoding}' codec failed", if encodes { "encoding" } else { "decoding" });
    call(&codec.items()[usize::from(!encodes)], &arguments[..1 + usize::from(errors.is_some())]).after(move |result| {
        let result = result.or_else(|raised| {
            let exception = raised.take();
            call_method(exception.value(), name!("add_note"), &[note.into()]).wait()?;
            Err(reraise(exception))
        })?;
        match result.downcast::<Tuple>().map(Obj::<Tuple>::items) {
            Some([converted, _]) => Ok(converted.clone()),
            _ if encodes => bail!(TypeError, "encoder must return a tuple (object, integer)"),
            _ => bail!(TypeError, "decoder must return a tuple (object,integer)"),
        }
    })
}

pub fn handler(name: &str) -> PyResult {
    let handler = registry().handlers.get_str(&Str::new(name));
    handler.ok_or_else(|| error!(LookupError, "unknown error handler name '{name}'"))
}

pub fn register_handler(name: &str, handler: &Value) -> PyResult<()> {
    if !ops::is_callable(handler) {
        bail!(TypeError, "handler must be callable");
    }
    registry().handlers.define(name, handler);
    Ok(())
}

pub fn unregister_handler(name: &str) -> PyResult<bool> {
    if Handler::named(name).is_some() {
        bail!(ValueError, "cannot un-register built-in error handler '{name}'");
    }
    Ok(registry().handlers.remove_str(&Str::new(name)).is_some())
}
