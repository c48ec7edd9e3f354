//! `object`.

use crate::prelude::*;

/// A plain instance has nothing but its fields.
#[derive(Trace)]
pub struct Instance;

class! { Instance as Instance { name: "object", flags: class_flags::SUBCLASSABLE } }
