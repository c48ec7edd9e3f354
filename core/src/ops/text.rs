//! `repr()`, `str()` and `format()`.

use super::try_slot;
use crate::format::decimal::integer_digits;
use crate::format::fields::write_plain_by;
use crate::format::number::float_repr;
use crate::prelude::*;

fn text_from(slot: Slot, args: &[Value], context: &'static str) -> Outcome {
    let _nesting = Nesting::enter(context)?;
    let Some(outcome) = try_slot(slot, args) else {
        return ready(format!("<{} object>", args[0].class()));
    };
    outcome.then(move |text| match slot {
        _ if text.is_a::<Str>() => Ok(text),
        Slot::Format => bail!(TypeError, "__format__ must return a str, not {}", text.class()),
        _ => bail!(TypeError, "{} returned non-string (type {})", slot.name(), text.class()),
    })
}

/// The result is a `Str`.
pub fn repr(value: &Value) -> Outcome {
    text_from(Slot::Repr, &lend([value]), " while getting the repr of an object")
}

/// The result is a `Str`.
pub fn str(value: &Value) -> Outcome {
    if value.exact::<Str>().is_some() {
        return ready(value);
    } else if let Some(natural @ 0..) = value.as_small_int() {
        return ready(Str::from_units(integer_digits(natural as u64, &mut [0; 24])));
    } else if let Some(real) = value.as_float() {
        return ready(float_repr(real));
    }
    text_from(Slot::Str, &lend([value]), " while getting the str of an object")
}

/// The result is a `Str`.
pub fn format(value: &Value, spec: &Obj<Str>) -> Outcome {
    if spec.is_empty() && (!value.is_heap() || value.exact::<Str>().is_some()) {
        return str(value);
    } else if !value.is_heap() || value.exact::<Str>().is_some() {
        let mut out = StrBuilder::new();
        if write_plain_by(&mut out, value, spec)? {
            return ready(out);
        }
    }
    text_from(Slot::Format, &lend([value, &spec.as_value()]), " while formatting an object")
}

impl Value {
    /// For the result of `ops::repr`, `ops::str` or `ops::format`.
    pub fn into_str(self) -> Ref<Str> {
        self.into_ref().unwrap_or_else(|_| Str::new(""))
    }
}

/// [`repr`], finished at once. For error messages.
pub fn repr_now(value: &Value) -> PyResult<Ref<Str>> {
    repr(value).wait().map(Value::into_str)
}

/// [`str`], finished at once.
pub fn str_now(value: &Value) -> PyResult<Ref<Str>> {
    str(value).wait().map(Value::into_str)
}

/// Marks a container as being printed, so that a cycle shows as `[...]`.
pub struct ReprGuard(u64);

state!(fn being_printed() -> RefCell<Vec<u64>> = RefCell::default());

impl ReprGuard {
    /// `None` if the object is being printed already.
    pub fn enter(object: &Value) -> Option<ReprGuard> {
        let mut objects = being_printed().borrow_mut();
        (!objects.contains(&object.bits())).then(|| {
            objects.push(object.bits());
            ReprGuard(object.bits())
        })
    }
}

impl Drop for ReprGuard {
    fn drop(&mut self) {
        let mut objects = being_printed().borrow_mut();
        if let Some(position) = objects.iter().rposition(|&bits| bits == self.0) {
            objects.remove(position);
        }
    }
}
