//! The Python face of code objects. The payload is in `vm::code`.

use crate::prelude::*;
pub use crate::vm::Code;

class! { Code { name: "code", flags: class_flags::WEAK_REFERABLE } }
