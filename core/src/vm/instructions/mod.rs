//! The general implementations of stack instructions. Each gets the frame, the instruction's argument, and the
//! values that the opcode table says it peeks at and pops, deepest first. It gives the value to push, if any.

pub mod asynchronous;
pub mod classes;
pub mod groups;
pub mod imports;
pub mod patterns;
pub mod strings;
pub mod type_parameters;

use super::Frame;
use crate::prelude::*;

pub type Handler = fn(&Obj<Frame>, u32, &[Value]) -> Outcome;
