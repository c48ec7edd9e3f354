//! Making functions, and calls with `*` and `**`.

use crate::prelude::*;
use crate::types::iterators;
use crate::value::Lent;
use crate::vm::{Code, Frame, Function};

pub fn make_function(frame: &Obj<Frame>, parts: u32, operands: &[Value]) -> Outcome {
    let part = |bit: u32| operands.get((parts & (bit - 1)).count_ones() as usize).filter(|_| parts & bit != 0);
    let Some(code) = operands.last().and_then(Value::downcast::<Code>) else {
        bail!(SystemError, "bad bytecode: no code")
    };
    let function =
        Function::new(code.to_ref(), frame.globals().to_ref(), part(8).and_then(Value::downcast).map(Obj::to_ref));
    if parts & 7 != 0 {
        function.defaults.set(part(1).and_then(Value::downcast).map(Obj::to_ref));
        function.keyword_defaults.set(part(2).and_then(Value::downcast).map(Obj::to_ref));
        function.annotate.set(part(4).cloned());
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

/// The dictionary was made for this call, so nothing can change it meanwhile.
fn call_with_dict(callable: &Value, positional: &[Value], keywords: &Dict) -> Outcome {
    let (mut for_names, mut for_values) = (0, 0);
    let name = |_| keywords.entry_from(&mut for_names).map_or(callable, |(name, ..)| name).into();
    let value = |index| match positional.get(index) {
        Some(value) => Lent::from(value),
        None => keywords.entry_from(&mut for_values).map_or(callable, |(_, value, _)| value).into(),
    };
    Lent::side_by_side(keywords.len(), name, |names| {
        let Some(names) = Ref::<Str>::from_values(names) else { bail!(TypeError, "keywords must be strings") };
        Lent::side_by_side(positional.len() + names.len(), value, |values| call_with(callable, Args { values, names }))
    })
}

pub fn call_unpacked(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    fn finish(callable: &Value, positional: &[Value], keywords: Option<&Value>) -> Outcome {
        match keywords.and_then(Value::downcast::<Dict>).filter(|keywords| !keywords.is_empty()) {
            Some(keywords) => call_with_dict(callable, positional, keywords),
            None => call(callable, positional),
        }
    }
    let (callable, iterable) = (&operands[0], &operands[1]);
    if let Some(positional) = iterable.exact::<Tuple>() {
        return finish(callable, positional.items(), operands.get(2));
    } else if !ops::is_iterable(iterable) {
        bail!(TypeError, "{} argument after * must be an iterable, not {}", describe(callable)?, iterable.class());
    }
    if let Some(positional) = iterators::plain_items(iterable)? {
        return finish(callable, &positional, operands.get(2));
    }
    let operands = operands.to_vec();
    spawn(async move { finish(&operands[0], &ops::collect(&operands[1]).await?, operands.get(2)) })
}

pub fn is_builtin(frame: &Obj<Frame>, arg: u32, operands: &[Value]) -> Outcome {
    let (callee, name) = (&operands[0], frame.code().unit.names[arg as usize].as_str());
    let is_original = match callee.downcast::<crate::object::Native>() {
        Some(native) => native.def.name == name && native.owner.is_none() && native.receiver.is_none(),
        None => name == "tuple" && callee.is(&Tuple::class().as_value()),
    };
    ready(is_original && operands[1].class().is(crate::vm::Generator::class()))
}
