//! The `builtins` module.

mod console;
mod execution;
mod frames;
mod iterables;
mod numbers;
pub mod objects;
mod text;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::descriptors::{ClassMethod, Property, StaticMethod};
use crate::types::instance::Instance;
use crate::types::memoryview::MemoryView;
use crate::types::module::Module;
use crate::types::super_object::Super;
use crate::types::{boolean, complex, float, iterators, range, set, slice};

pub static MODULE: ModuleDef = ModuleDef {
    name: "builtins",
    doc: "The functions, classes and constants that every module can use.",
    functions: &[
        frames::FUNCTIONS,
        console::FUNCTIONS,
        execution::FUNCTIONS,
        iterables::FUNCTIONS,
        numbers::FUNCTIONS,
        objects::FUNCTIONS,
        crate::types::class::BUILD_CLASS,
        text::FUNCTIONS, //
    ],
    classes: &[
        ByteArray::class, //
        Bytes::class,
        MemoryView::class,
        Str::class,
        BigInt::class,
        boolean::bool_class,
        float::Float::class,
        complex::Complex::class,
        List::class,
        Tuple::class,
        Dict::class,
        set::Set::class,
        set::frozenset,
        range::Range::class,
        slice::Slice::class,
        iterators::Enumerate::class,
        iterators::Filter::class,
        iterators::Lockstep::class,
        iterators::map,
        iterators::Reversed::class,
        Instance::class,
        Type::class,
        Super::class,
        Property::class,
        ClassMethod::class,
        StaticMethod::class,
    ],
    populate: Some(populate),
};

state!(
    /// The module's globals. Start-up fills them.
    pub fn namespace() -> Ref<Dict> = Dict::new()
);
state!(pub fn module() -> Ref<Module> = Module::around(MODULE.name, namespace().clone()));

pub(crate) fn start() -> PyResult<()> {
    let globals = module().globals();
    globals.define("__doc__", MODULE.doc);
    MODULE.fill(&globals)
}

fn populate(globals: &Obj<Dict>) -> PyResult<()> {
    globals.define("None", Value::NONE);
    globals.define("Ellipsis", Value::ELLIPSIS);
    globals.define("NotImplemented", Value::NOT_IMPLEMENTED);
    globals.define("False", false);
    globals.define("True", true);
    globals.define("__debug__", true);
    globals.define("_IncompleteInputError", execution::incomplete_input_error());
    exc::ALL.iter().map(|class| class()).for_each(|class| globals.define(&class.name(), class));
    globals.define("EnvironmentError", exc::OSError());
    globals.define("IOError", exc::OSError());
    globals.define("open", super::io::open_function());
    console::populate(globals);
    Ok(())
}
