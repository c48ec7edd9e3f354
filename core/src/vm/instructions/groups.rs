//! `except*`.

use crate::prelude::*;
use crate::vm::Frame;

pub fn split_group(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}

pub fn merge_group(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}
