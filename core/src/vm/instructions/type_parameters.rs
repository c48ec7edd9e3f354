//! Type parameters and aliases. Their classes are written in Python, in `_typing`.

use crate::prelude::*;
use crate::vm::{Frame, Function};

fn make(maker: &str, operands: &[Value]) -> Outcome {
    let operands = operands.to_vec();
    crate::import::attribute("_typing", maker).then(move |maker| call(&maker, &operands))
}

pub fn make_type_var(_frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    make(if arg == 2 { "_make_constrained" } else { "_make_type_var" }, operands)
}

pub fn make_param_spec(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    make("_make_param_spec", operands)
}

pub fn make_type_var_tuple(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    make("_make_type_var_tuple", operands)
}

pub fn set_type_default(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    make("_set_default", operands)
}

pub fn set_type_params(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    if let Some(function) = operands[0].downcast::<Function>() {
        function.type_params.set(Some(operands[1].clone()));
    }
    ready(())
}

pub fn subscript_generic(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    make("_make_generic_base", operands)
}

pub fn make_type_alias(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    make("_make_alias", operands)
}
