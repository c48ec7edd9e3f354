//! The virtual machine: frames, calls, lowering to register code, and the loop that runs it.

mod call;
mod code;
mod flow;
mod frame;
mod function;
mod generator;
pub mod instructions;
mod routine;
mod scheduler;

pub use call::{call, call_function, call_method, call_with, construct, run_code};
pub use code::{Code, to_value as constant_value};
pub use flow::{Flow, Outcome, OutcomeExt, Settled, ready, spawn};
pub use frame::{Frame, FrameState, current_frame, handled_exception};
pub use function::Function;
pub use generator::Generator;
pub use routine::Lowering;
pub use scheduler::*;
