//! The modules that are written in Rust.

pub mod abc;
pub mod array;
pub mod asyncio;
pub mod atexit;
pub mod binascii;
pub mod bisect;
pub mod builtins;
pub mod canvas;
pub mod codecs;
pub mod collections;
pub mod compiler;
pub mod contextvars;
pub mod csv;
pub mod datetime;
pub mod decimal;
pub mod deflate;
pub mod digests;
mod extension;
pub mod functools;
pub mod gc;
pub mod heapq;
pub mod imp;
pub mod io;
pub mod itertools;
pub mod json;
pub mod math;
pub mod operator;
pub mod pickle;
pub mod random;
pub mod sre;
pub mod string;
pub mod structs;
pub mod sys;
pub mod thread;
pub mod time;
pub mod types;
pub mod unicodedata;
pub mod vfs;
pub mod weakref;

use crate::object::{Native, NativeDef};
use crate::prelude::*;

type Populate = fn(&Obj<Dict>) -> PyResult<()>;

pub struct ModuleDef {
    pub name: &'static str,
    pub doc: &'static str,
    pub functions: &'static [&'static [NativeDef]],
    /// Each is bound to its own name.
    pub classes: &'static [fn() -> &'static Class],
    /// Adds anything else to the module's globals.
    pub populate: Option<Populate>,
}

impl ModuleDef {
    pub const DEFAULT: ModuleDef = ModuleDef { name: "", doc: "", functions: &[], classes: &[], populate: None };

    pub fn fill(&self, globals: &Obj<Dict>) -> PyResult<()> {
        let module = Str::intern(self.name);
        for def in self.functions.iter().copied().flatten() {
            globals.define(def.name, Native::function(def, module));
        }
        for class in self.classes.iter().map(|class| class()) {
            globals.define(&class.name(), class);
        }
        self.populate.map_or(Ok(()), |populate| populate(globals))
    }
}

impl Dict {
    /// Binds a name in a namespace.
    pub fn define(&self, name: &str, value: impl Into<Value>) {
        self.define_value(name, value.into());
    }

    fn define_value(&self, name: &str, value: Value) {
        self.set_str(Str::intern(name), value);
    }
}

/// A definition is reached through a function, so that the web build can leave it for the late file.
pub struct NativeModule {
    pub name: &'static str,
    pub definition: fn() -> &'static ModuleDef,
}

/// Each has a `pub static MODULE: ModuleDef`. The files are declared above, because rustfmt does not see into macros.
macro_rules! native_modules {
    ($($module:ident)*) => {
        mod definition {
            $(pub fn $module() -> &'static super::ModuleDef {
                &super::$module::MODULE
            })*
        }

        pub static NATIVE_MODULES: &[NativeModule] =
            &[$(NativeModule { name: $module::MODULE.name, definition: definition::$module }),*];
    };
}

// One to a line, in alphabetical order.
native_modules! {
    abc
    array
    asyncio
    atexit
    binascii
    bisect
    builtins
    canvas
    codecs
    collections
    compiler
    contextvars
    csv
    datetime
    decimal
    deflate
    digests
    functools
    gc
    heapq
    imp
    io
    itertools
    json
    math
    operator
    pickle
    random
    sre
    string
    structs
    sys
    thread
    time
    types
    unicodedata
    vfs
    weakref
}
