//! The virtual machine: frames, calls, lowering to register code, and the loop that runs it.

mod bind;
mod caches;
mod call;
mod code;
mod drain;
mod events;
mod execute;
mod finalizers;
mod flow;
mod frame;
mod function;
mod generator;
mod handlers;
pub mod instructions;
mod lower;
mod op;
mod registers;
mod results;
mod routine;
mod scheduler;
pub mod threads;
pub mod tracing;
mod unwind;

pub use bind::call_function;
pub use call::{call, call_method, call_with, construct, run_code};
pub use code::{Code, to_value as constant_value};
pub(crate) use drain::drain;
pub use events::{Event, Observer, events, set_observer, skip_events};
pub use finalizers::run_finalizers;
pub use flow::{Flow, Outcome, OutcomeExt, Settled, ready, spawn};
pub use frame::{Frame, FrameState, current_frame, handled_exception};
pub use function::Function;
pub use generator::Generator;
pub use routine::{Lowering, lowering, set_lowering};
pub use scheduler::{Exit, abandon, can_pause, discard, interrupt_at, is_abandoned, pause, run, start, ticks};
pub(crate) use scheduler::{idle, poll_now, run_nested};
