//! `super()` look-ups.

use crate::object::descriptor;
use crate::prelude::*;
use crate::types::super_object::{self, Super};
use crate::vm::Frame;

pub fn load_super_attr(frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    let name = &frame.code().names()[arg as usize];
    match operands[1].downcast() {
        Some(class) if operands[0].is(&Super::class().as_value()) => super_object::get_attr(class, &operands[2], name),
        _ => {
            let name = name.clone();
            call(&operands[0], &[]).then(move |proxy| ops::get_attr(&proxy, &name))
        }
    }
}

/// The unbound method that `super(class, receiver).name` finds, if the receiver is an ordinary instance of the
/// class and can simply be passed in front.
pub fn find_super_method(class: &Class, receiver: &Value, name: &Obj<Str>) -> Option<Value> {
    if receiver.is_none() || receiver.is_a::<Type>() {
        return None;
    }
    receiver.class().lookup_after(class, name).filter(descriptor::is_plain_method)
}
