//! Making functions, and calls with `*` and `**`.

use crate::object::OwnedArgs;
use crate::prelude::*;
use crate::vm::{Frame, Function};

pub fn make_function(frame: &Obj<Frame>, parts: u32, operands: &[Value]) -> Outcome {
    let mut operands = operands.iter().cloned();
    let [defaults, keyword_defaults, annotate, closure] =
        [1, 2, 4, 8].map(|bit| (parts & bit != 0).then(|| operands.next())?);
    let Some(Ok(code)) = operands.next().map(Value::into_ref) else { bail!(SystemError, "bad bytecode: no code") };
    let function = Function::new(code, frame.globals().to_ref(), closure.and_then(|cells| cells.into_ref().ok()));
    if parts & 7 != 0 {
        function.defaults.set(defaults.and_then(|defaults| defaults.into_ref().ok()));
        function.keyword_defaults.set(keyword_defaults.and_then(|defaults| defaults.into_ref().ok()));
        function.annotate.set(annotate);
    }
    ready(function)
}

/// How messages name a callable, such as `__main__.f()`.
pub(super) fn describe(callable: &Value) -> PyResult<String> {
    let Some(name) = ops::find_attr(callable, name!("__qualname__"))? else {
        return Ok(ops::str_now(callable)?.to_string());
    };
    let name = ops::str_now(&name)?;
    match ops::find_attr(callable, name!("__module__"))?
        .and_then(Value::unless_none)
        .map(|module| ops::str_now(&module))
    {
        Some(Ok(module)) if !module.equals_ascii("builtins") => Ok(format!("{module}.{name}()")),
        Some(Err(raised)) => Err(raised),
        _ => Ok(format!("{name}()")),
    }
}

pub fn call_unpacked(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    fn finish(callable: &Value, positional: &[Value], keywords: Option<&Value>) -> Outcome {
        match keywords.and_then(Value::downcast::<Dict>).filter(|keywords| !keywords.is_empty()) {
            Some(keywords) => call_with(callable, OwnedArgs::unpack(positional, Some(keywords))?.as_args()),
            None => call(callable, positional),
        }
    }
    let (callable, iterable) = (&operands[0], &operands[1]);
    if let Some(positional) = iterable.exact::<Tuple>() {
        return finish(callable, positional.items(), operands.get(2));
    } else if !ops::is_iterable(iterable) {
        bail!(TypeError, "{} argument after * must be an iterable, not {}", describe(callable)?, iterable.class());
    }
    let operands = operands.to_vec();
    spawn(async move { finish(&operands[0], &ops::collect(&operands[1]).await?, operands.get(2)) })
}
