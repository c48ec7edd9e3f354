//! Vivarium's interpreter. All its state is per thread: one thread is one Python.

#[macro_use]
mod declare;

pub mod format;
pub mod heap;
pub mod modules;
pub mod object;
pub mod ops;
pub mod prelude;
pub mod runtime;
pub mod types;
pub mod value;
pub mod vm;
pub mod warnings;
pub mod world;
