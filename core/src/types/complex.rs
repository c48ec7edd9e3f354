//! `complex`.

use crate::prelude::*;

#[derive(Clone, Copy, Trace)]
pub struct Complex {
    pub real: f64,
    pub imaginary: f64,
}

class! { Complex { name: "complex", flags: class_flags::SUBCLASSABLE } }

impl Complex {
    pub fn new(real: f64, imaginary: f64) -> Complex {
        Complex { real, imaginary }
    }
}
