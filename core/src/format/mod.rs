//! The format-spec mini-language, and numbers as text.

pub mod decimal;
pub mod number;
pub mod spec;
