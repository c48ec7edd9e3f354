//! Warnings issued from Rust.

use crate::prelude::*;

/// As `warnings.warn`: level 1 blames the running frame. It fails if a filter turns the warning into an error.
pub fn warn(_category: &Class, _message: &str, _stack_level: usize) -> PyResult<()> {
    todo!("errors")
}

/// As `warnings.warn_explicit`, for what the compiler reports.
pub fn warn_at(_category: &Class, _message: &str, _filename: &str, _line: u32) -> PyResult<()> {
    todo!("errors")
}
