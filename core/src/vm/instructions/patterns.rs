//! `match`.

use crate::prelude::*;
use crate::vm::Frame;

pub fn match_sequence(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn match_mapping(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn match_keys(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn match_class(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}
