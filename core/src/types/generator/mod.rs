//! The Python faces of generators, coroutines and async generators. The payload is in `vm::generator`.

use crate::prelude::*;
pub use crate::vm::Generator;

class! { Generator as Generator { name: "generator", flags: class_flags::WEAK_REFERABLE } }
class! { pub fn coroutine for Generator { name: "coroutine", flags: class_flags::WEAK_REFERABLE } }
class! { pub fn async_generator for Generator { name: "async_generator", flags: class_flags::WEAK_REFERABLE } }
