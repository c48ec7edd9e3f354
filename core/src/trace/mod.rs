//! Running a program to a chosen place, and describing it there. Going back is the embedder's part: it restores
//! a copy of the memory, or starts again, and runs forwards.

mod calls;
mod change;
mod course;
mod describe;
mod entries;
mod explain;
mod job;
mod machinery;
mod outline;
mod preload;
mod reduce;
mod snapshot;
mod summary;
mod threads;
pub mod view;
mod watch;

pub use calls::Calls;
pub use change::Change;
pub use course::{Goal, Position, Progress, advance, aim, findings, last_step, next_step, set_visitor, watch};
pub use explain::explain;
pub use job::{begin, begin_finalizers, ending, evaluate, last_line};
pub use outline::outline;
pub use preload::{begin_preloading, is_preloaded, opening_imports};
pub use snapshot::{expand, snapshot};
pub use threads::turns;
pub use watch::{Owner, Watch, depth_of, owner_of};
