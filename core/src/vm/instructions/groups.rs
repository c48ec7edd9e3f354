//! `except*`.

use crate::prelude::*;
use crate::types::exception::{Exception, group};
use crate::types::traceback::Traceback;
use crate::vm::Frame;

fn split(exception: &Obj<Exception>, classes: &Value) -> PyResult<[Value; 2]> {
    let (class, pair) =
        (exception.class(), call_method(&exception.as_value(), name!("split"), &lend([classes])).wait()?);
    match pair.exact::<Tuple>().map(|pair| pair.items()) {
        Some([matched, rest, ..]) => Ok([matched.clone(), rest.clone()]),
        Some(short) => bail!(TypeError, "{class}.split must return a 2-tuple, got tuple of size {}", short.len()),
        None => bail!(TypeError, "{class}.split must return a tuple, not {}", pair.class()),
    }
}

pub fn split_group(frame: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let Some(classes) = group::exception_classes(&operands[1]) else {
        bail!(TypeError, "catching classes that do not inherit from BaseException is not allowed");
    };
    if classes.iter().any(|class| class.is_subclass_of(exc::BaseExceptionGroup())) {
        bail!(TypeError, "catching ExceptionGroup with except* is not allowed. Use except instead.");
    }
    let Some(exception) = operands[0].downcast::<Exception>() else { return ready(Tuple::pair((), ())) };
    let matches = classes.iter().any(|class| exception.is_a(class));
    let [matched, rest] = match (matches, exception.is_a(exc::BaseExceptionGroup())) {
        (true, true) => [exception.into(), Value::NONE],
        (true, false) => {
            let wrapper = group::new("".into(), Tuple::new(&operands[..1]).into())?;
            let link =
                Traceback { next: Var::default(), frame: frame.to_ref(), instruction: frame.instruction(), line: None };
            wrapper.traceback.set(Some(link.into_object()));
            [wrapper.into(), Value::NONE]
        }
        (false, true) => split(exception, &operands[1])?,
        (false, false) => [Value::NONE, exception.into()],
    };
    if let Some(matched) = matched.downcast::<Exception>() {
        frame.set_handled(Some(matched.to_ref()));
    }
    ready(Tuple::pair(matched, rest))
}

/// A part that was left alone, or raised again by a bare `raise`, still has the original's history.
fn is_part_of(original: &Obj<Exception>, exception: &Obj<Exception>) -> bool {
    let history =
        |it: &Obj<Exception>| [Value::from(it.traceback.get()), it.cause.get().into(), it.context.get().into()];
    history(original).iter().zip(&history(exception)).all(|(one, other)| one.is(other))
}

pub fn merge_group(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let outcomes = ops::collect_now(&operands[1])?.into_iter().filter_map(|item| item.into_ref::<Exception>().ok());
    let mut raised: Vec<Value> = Vec::new();
    match operands[0].downcast::<Exception>().filter(|original| original.is_a(exc::BaseExceptionGroup())) {
        // At most one clause has run for a lone exception.
        None => raised.extend(outcomes.take(1).map(Value::from)),
        Some(original) => {
            let (kept, new): (Vec<_>, Vec<_>) = outcomes.partition(|exception| is_part_of(original, exception));
            raised.extend(new.into_iter().map(Value::from));
            raised.extend(group::project(original, kept)?);
        }
    }
    if raised.len() > 1 { ready(group::new("".into(), List::new(raised).into())?) } else { ready(raised.pop()) }
}
