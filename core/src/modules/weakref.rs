//! The `_weakref` module.

use super::ModuleDef;
use crate::prelude::*;
use crate::types::weak_reference::{self, WeakReference, callable_proxy, references_to};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_weakref",
    doc: "References that do not keep their object alive.",
    functions: &[FUNCTIONS],
    classes: &[WeakReference::class, weak_reference::proxy, callable_proxy],
    populate: Some(|globals| {
        globals.define("ref", WeakReference::class());
        Ok(())
    }),
};

struct Functions;

#[functions]
impl Functions {
    /// Returns a stand-in for the object that does not keep it alive.
    fn proxy(object: &Value, callback: Option<Value>) -> PyResult {
        let class = if ops::is_callable(object) { callable_proxy() } else { weak_reference::proxy() };
        WeakReference::create(class, object, callback)
    }

    /// Returns the weak references and proxies to the object.
    fn getweakrefs(object: &Value) -> Ref<List> {
        List::new(references_to(object))
    }

    /// Returns how many weak references and proxies to the object there are.
    fn getweakrefcount(object: &Value) -> usize {
        references_to(object).len()
    }

    /// Removes the key if its value is a dead weak reference.
    fn _remove_dead_weakref(dct: &Obj<Dict>, key: &Value) -> PyResult<()> {
        let Some(value) = dct.get(key)? else { return Ok(()) };
        let Some(reference) = value.downcast::<WeakReference>() else { bail!(TypeError, "not a weakref") };
        if reference.target().is_none() {
            dct.remove(key)?;
        }
        Ok(())
    }
}
