//! The cells through which closures share variables.

use crate::prelude::*;

/// Holds `None` while the variable is unbound.
#[derive(Default, Trace)]
pub struct ClosureCell(pub Var<Option<Value>>);

class! { ClosureCell as Cell { name: "cell", flags: class_flags::UNHASHABLE } }
