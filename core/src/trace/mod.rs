//! Running a program to a chosen place, and describing it there. Going back is the embedder's part: it restores
//! a copy of the memory, or starts again, and runs forwards.

mod course;
mod describe;
mod entries;
mod job;
mod snapshot;
mod summary;
pub mod view;

pub use course::{Goal, Position, Progress, advance, aim, last_step, next_step, set_visitor};
pub use job::{begin, begin_finalizers, ending, evaluate, last_line};
pub use snapshot::{expand, snapshot};
