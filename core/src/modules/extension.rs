//! Lets a module of `core/python` supply the rarely used methods of a class that is written in Rust.

use crate::object::descriptor::GetSet;
use crate::prelude::*;

struct Functions;

#[functions]
impl Functions {
    /// Gives a class of asyncio, datetime or decimal the methods and attributes of the other class.
    fn extend(class: &Class, source: &Class) -> PyResult<()> {
        if !matches!(class.builtin_module(), Some("_asyncio" | "datetime" | "decimal")) {
            bail!(TypeError, "cannot extend '{class}'");
        }
        for (name, method) in source.namespace().iter() {
            let name = name.into_str();
            let is_bookkeeping = !method.class().has_slot(Slot::Get) || method.is_a::<GetSet>();
            if !(name.is_dunder() && is_bookkeeping) {
                class.set_own(&name, method);
            }
        }
        Ok(())
    }
}
