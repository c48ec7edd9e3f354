//! f-strings and template strings.

use crate::format::fields;
use crate::prelude::*;
use crate::types::template::{Interpolation, Template};
use crate::vm::Frame;

fn conversion_letter(arg: u32) -> Option<u32> {
    b"sra".get(arg.checked_sub(1)? as usize).map(|&letter| letter.into())
}

pub fn convert(_frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    fields::convert(&operands[0], conversion_letter(arg))
}

pub fn build_interpolation(_frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    let [value, expression, format_spec] = [0, 1, 2].map(|index| operands[index].clone());
    let conversion = conversion_letter(arg).map(Str::from_code_point).into();
    ready(Interpolation { value, expression, conversion, format_spec }.into_value())
}

pub fn build_template(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    let [strings, interpolations] =
        [0, 1].map(|index| operands[index].downcast().map_or_else(Tuple::empty, Obj::to_ref));
    ready(Template { strings, interpolations }.into_value())
}
