//! `bool`.

use crate::prelude::*;

class! { pub fn bool_class for BigInt { name: "bool", base: Some(BigInt::class) } }
