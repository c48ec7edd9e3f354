//! How `copy` and `pickle` take a plain object apart.

use super::{Instance, is_default_method};
use crate::import;
use crate::prelude::*;

fn copyreg(name: &'static Obj<Str>) -> PyResult {
    import::attribute_named(name!("copyreg"), name).wait()
}

fn slot_names(class: &Class) -> PyResult<Vec<Value>> {
    if !class.mro().iter().any(|ancestor| ancestor.get_own(name!("__slots__")).is_some()) {
        return Ok(Vec::new());
    }
    let names = match class.get_own(name!("__slotnames__")) {
        Some(names) => names,
        None => call(&copyreg(name!("_slotnames"))?, &[class.into()]).wait()?,
    };
    match names.downcast::<List>() {
        Some(names) => Ok(names.to_vec()),
        None if names.is_none() => Ok(Vec::new()),
        None => bail!(TypeError, "{class}.__slotnames__ should be a list or None, not {}", names.class()),
    }
}

/// With `whole`, the state must be all that the object holds.
fn default_state(object: &Value, whole: bool) -> PyResult {
    let class = object.class().to_ref();
    let names = slot_names(&class)?;
    if whole && (class.layout().kind != Kind::Instance || usize::from(class.slot_count()) > names.len()) {
        bail!(TypeError, "cannot pickle '{class}' object");
    }
    let state = object.header().and_then(heap::Header::dict).filter(|dict| !dict.is_empty());
    if names.is_empty() {
        return Ok(state.into());
    }
    let slots = Dict::new();
    for name in names {
        if let Some(value) = ops::find_attr(object, super::attribute_name(&name)?)? {
            slots.set(&name, value)?;
        }
    }
    Ok(if slots.is_empty() { state.into() } else { Tuple::pair(state, slots).into() })
}

fn state_of(object: &Value, whole: bool) -> PyResult {
    match ops::get_attr(object, name!("__getstate__")).wait()? {
        method if is_default_method(&method) => default_state(object, whole),
        method => call(&method, &[]).wait(),
    }
}

/// `object.__getstate__()`, overridden or not.
pub fn get_state(object: &Value) -> PyResult {
    state_of(object, false)
}

type NewArguments = (Ref<Tuple>, Option<Ref<Dict>>);

fn new_arguments(object: &Value) -> PyResult<Option<NewArguments>> {
    if let Some(outcome) = ops::try_special(name!("__getnewargs_ex__"), &lend([object])) {
        let result = outcome.wait()?;
        let Some(pair) = result.downcast::<Tuple>() else {
            bail!(TypeError, "__getnewargs_ex__ should return a tuple, not '{}'", result.class());
        };
        let [positional, keywords] = pair.items() else {
            bail!(ValueError, "__getnewargs_ex__ should return a tuple of len 2, not {}", pair.len());
        };
        let (position, expected, found) = match (positional.downcast::<Tuple>(), keywords.downcast::<Dict>()) {
            (Some(positional), Some(keywords)) => return Ok(Some((positional.to_ref(), Some(keywords.to_ref())))),
            (None, _) => ("first", "tuple", positional.class()),
            (_, None) => ("second", "dict", keywords.class()),
        };
        bail!(
            TypeError,
            "{position} item of the tuple returned by __getnewargs_ex__ must be a {expected}, not '{found}'"
        );
    }
    let Some(outcome) = ops::try_special(name!("__getnewargs__"), &lend([object])) else { return Ok(None) };
    match outcome.wait()?.into_ref() {
        Ok(positional) => Ok(Some((positional, None))),
        Err(other) => bail!(TypeError, "__getnewargs__ should return a tuple, not '{}'", other.class()),
    }
}

fn reduce(object: &Value, protocol: i64) -> Outcome {
    if protocol < 2 {
        return call(&copyreg(name!("_reduce_ex"))?, &[object.clone(), protocol.into()]);
    }
    let class = object.class().to_ref();
    if class.layout().kind != Kind::Instance && class.shares_slot(Instance::class(), Slot::New) {
        bail!(TypeError, "cannot pickle '{class}' object");
    }
    let arguments = new_arguments(object)?;
    let (is_list, is_dict) = (object.is_a::<List>(), object.is_a::<Dict>());
    let whole = arguments.is_none() && !is_list && !is_dict;
    let mut values = vec![class.into()];
    let maker = match arguments {
        Some((positional, Some(keywords))) if !keywords.is_empty() => {
            values.extend([positional.into(), keywords.into()]);
            name!("__newobj_ex__")
        }
        _ => {
            values.extend(arguments.iter().flat_map(|(positional, _)| positional.items()).cloned());
            name!("__newobj__")
        }
    };
    let state = state_of(object, whole)?;
    let items = if is_list { ops::iter(object).wait()? } else { Value::NONE };
    let pairs =
        if is_dict { ops::iter(&call_method(object, name!("items"), &[]).wait()?).wait()? } else { Value::NONE };
    ready(Tuple::new(&[copyreg(maker)?, Tuple::from_vec(values).into(), state, items, pairs]))
}

#[methods]
impl Instance {
    /// Tells pickle how to rebuild the object.
    fn __reduce_ex__(object: &Value, protocol: i64) -> Outcome {
        if object.class().lookup(name!("__reduce__")).is_some_and(|method| !is_default_method(&method)) {
            return call_method(object, name!("__reduce__"), &[]);
        }
        reduce(object, protocol)
    }

    /// Tells pickle how to rebuild the object.
    fn __reduce__(object: &Value) -> Outcome {
        reduce(object, 0)
    }

    /// The attributes that pickle should save.
    fn __getstate__(object: &Value) -> PyResult {
        default_state(object, false)
    }
}
