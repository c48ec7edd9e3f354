//! Counted objects: their layout, allocation and release.

mod cells;
pub mod collector;
mod dying;
mod header;
mod identity;
mod object;
mod pool;
mod release;
mod simple;
mod trace;
pub mod weak;

pub(crate) use cells::{capacity, free};
pub use cells::{for_each_container, is_uncounted, live_containers, live_objects, uncounted};
pub(crate) use dying::{any_dying, destroy_dying, release_soon};
pub use header::{Header, Kind, flags};
pub use identity::identity;
pub use object::{Layout, Obj, Payload, Ref};
pub use pool::{MEMORY_LIMITS, Pool, reserve, reserve_items, set_memory_limit, take_over_limit};
pub(crate) use release::release;
pub use release::{Finalizer, has_finalizers, queue_finalizer, take_finalizers};
pub use trace::{Trace, Var, Visitor};
