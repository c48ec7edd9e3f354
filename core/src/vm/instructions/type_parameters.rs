//! Type parameters and aliases.

use crate::prelude::*;
use crate::vm::Frame;

pub fn make_type_var(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn make_param_spec(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn make_type_var_tuple(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn set_type_default(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn set_type_params(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn subscript_generic(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}

pub fn make_type_alias(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("classes")
}
