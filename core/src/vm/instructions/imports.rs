//! `import`, and the REPL's echo.

use crate::prelude::*;
use crate::vm::Frame;

pub fn import_name(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("system")
}

pub fn import_from(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("system")
}

pub fn import_star(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("system")
}

pub fn display(_frame: &Obj<Frame>, _arg: u32, _operands: &[Value]) -> Outcome {
    todo!("system")
}
