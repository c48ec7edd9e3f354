//! The classes of functions and methods that are written in Rust.

use crate::object::Native;
use crate::prelude::*;

class! { Native as Native { name: "builtin_function_or_method", flags: class_flags::WEAK_REFERABLE } }
class! { pub fn method_descriptor for Native { name: "method_descriptor" } }
class! { pub fn class_method_descriptor for Native { name: "classmethod_descriptor" } }
class! { pub fn wrapper_descriptor for Native { name: "wrapper_descriptor" } }
class! { pub fn method_wrapper for Native { name: "method-wrapper" } }
