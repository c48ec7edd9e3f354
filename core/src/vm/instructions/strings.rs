//! f-strings and template strings.

use crate::prelude::*;
use crate::vm::Frame;

pub fn convert(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("text")
}

pub fn build_interpolation(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("text")
}

pub fn build_template(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("text")
}
