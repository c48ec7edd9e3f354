//! `super()` look-ups.

use crate::prelude::*;
use crate::vm::Frame;

pub fn load_super_attr(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}
