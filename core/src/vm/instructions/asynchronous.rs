//! `await`, `async for` and async generators.

use crate::prelude::*;
use crate::vm::Frame;

pub fn get_awaitable(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}

pub fn get_async_iter(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}

pub fn get_async_next(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}

pub fn end_async_for(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}

pub fn wrap_async_yield(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("errors")
}
