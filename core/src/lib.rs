//! Vivarium's interpreter. All its state is per thread: one thread is one Python.

// Clippy takes `Outcome::then` for `bool::then`.
#![allow(clippy::unnecessary_lazy_evaluations)]

#[macro_use]
mod declare;

pub mod compile;
pub mod format;
pub mod heap;
pub mod import;
pub mod lab;
pub mod library;
pub mod modules;
pub mod object;
pub mod ops;
pub mod prelude;
pub mod program;
pub mod runtime;
pub mod sources;
pub mod trace;
pub mod types;
pub mod value;
pub mod vfs;
pub mod vm;
pub mod warnings;
mod why;
pub mod world;
