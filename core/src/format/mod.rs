//! The format-spec mini-language, and numbers as text.

pub mod decimal;
pub mod fields;
pub mod markup;
pub mod number;
pub mod percent;
pub mod spec;
