//! `import`, and the REPL's echo.

use crate::import;
use crate::modules::sys;
use crate::object::Native;
use crate::prelude::*;
use crate::vm::Frame;

fn namespace(frame: &Obj<Frame>) -> Value {
    frame.namespace.get().unwrap_or_else(|| frame.globals().into())
}

pub fn import_name(frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    let (name, level, wanted) = (&frame.code().names()[arg as usize], &operands[0], &operands[1]);
    let Some(hook) = frame.function().builtins.get_str(name!("__import__")) else {
        bail!(ImportError, "__import__ not found");
    };
    let globals = frame.globals().as_value();
    if hook.downcast::<Native>().is_some_and(|native| native.def.name == "__import__") {
        return import::import_with(name, &globals, wanted, ops::to_i64(level)?);
    }
    let locals = (!frame.code().has(vivarium_compiler::code::flags::OPTIMIZED)).then(|| namespace(frame)).into();
    call(&hook, &lend([name.value(), &globals, &locals, wanted, level]))
}

pub fn import_from(frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    import::import_from(&operands[0], &frame.code().names()[arg as usize])
}

pub fn import_star(frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    ready(import::import_star(&operands[0], &namespace(frame))?)
}

pub fn display(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    call(&sys::require("displayhook")?, operands)
}
