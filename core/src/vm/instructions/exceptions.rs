//! `raise`, `except` and `with`.

use crate::object::{descriptor, raise, reraise};
use crate::prelude::*;
use crate::types::exception::Exception;
use crate::vm::{Frame, handled_exception};

fn is_exception_class(value: &Value) -> bool {
    value.downcast::<Type>().is_some_and(|class| class.layout().kind == Kind::Exception)
}

/// An exception as it is, or a new one of an exception class.
fn instantiate(value: &Value, refusal: &'static str) -> Outcome {
    if value.is_a::<Exception>() {
        return ready(value);
    } else if !is_exception_class(value) {
        bail!(TypeError, "{refusal} must derive from BaseException");
    }
    let class = value.clone();
    call(value, &[]).then(move |instance| {
        if !instance.is_a::<Exception>() {
            let (class, found) = (ops::repr_now(&class)?, ops::repr_now(&instance.class().as_value())?);
            bail!(TypeError, "calling {class} should have returned an instance of BaseException, not {found}");
        }
        Ok(instance)
    })
}

fn as_exception(value: Value) -> PyResult<Ref<Exception>> {
    value.into_ref().map_err(|_| error!(TypeError, "exceptions must derive from BaseException"))
}

pub fn raise_statement(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let Some(first) = operands.first() else {
        return Err(handled_exception().map_or_else(|| error!(RuntimeError, "No active exception to reraise"), reraise));
    };
    let cause = operands.get(1).cloned();
    instantiate(first, "exceptions").then(|exception| {
        let exception = as_exception(exception)?;
        let Some(cause) = cause else { return Err(raise(exception)) };
        let cause = if cause.is_none() { ready(()) } else { instantiate(&cause, "exception causes") };
        cause.then(|cause| -> PyResult {
            exception.cause.set(cause.into_ref().ok());
            exception.suppress_context.set(true);
            Err(raise(exception))
        })
    })
}

pub fn raise_again(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    Err(reraise(as_exception(operands[0].clone())?))
}

pub fn match_exception(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let classes = operands[1].downcast::<Tuple>().map_or(&operands[1..], |classes| classes.items());
    if !classes.iter().all(is_exception_class) {
        bail!(TypeError, "catching classes that do not inherit from BaseException is not allowed");
    }
    ready(classes.iter().filter_map(Value::downcast).any(|class| operands[0].is_instance_of(class)))
}

pub fn load_special(_: &Obj<Frame>, which: u32, operands: &[Value]) -> Outcome {
    let (manager, class) = (&operands[0], operands[0].class());
    let slot = Slot::Enter.after(which as usize);
    if let Some(method) = class.slot(slot) {
        return descriptor::get(&method, Some(manager), class);
    }
    const PROTOCOLS: [(&str, &str); 2] = [("", "with"), ("asynchronous ", "async with")];
    let (own, other) = (which as usize / 2, 1 - which as usize / 2);
    let hint = if class.has_slot(Slot::Enter.after(2 * other)) && class.has_slot(Slot::Exit.after(2 * other)) {
        let (protocol, statement) = PROTOCOLS[other];
        format!(" but it supports the {protocol}context manager protocol. Did you mean to use '{statement}'?")
    } else {
        String::new()
    };
    let (protocol, name) = (PROTOCOLS[own].0, slot.name());
    bail!(
        TypeError,
        "'{}' object does not support the {protocol}context manager protocol (missed {name} method){hint}",
        class.full_name()
    )
}

pub fn exit_with_exception(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let exception = as_exception(operands[2].clone())?;
    call(&operands[0], &[exception.class().into(), operands[2].clone(), exception.traceback.get().into()])
}
