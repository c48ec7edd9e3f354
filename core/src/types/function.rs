//! The Python face of functions. The payload is in `vm::function`.

use crate::prelude::*;
pub use crate::vm::Function;

class! { Function as Function { name: "function", flags: class_flags::HAS_DICT | class_flags::WEAK_REFERABLE } }
