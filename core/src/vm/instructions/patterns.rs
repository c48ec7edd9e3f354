//! `match`.

use smallvec::SmallVec;

use crate::prelude::*;
use crate::types::class::{is_instance, is_instance_at_a_glance};
use crate::types::instance::Instance;
use crate::types::set::Set;
use crate::vm::Frame;

pub fn match_mapping(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    ready(operands[0].class().has(class_flags::MAPPING))
}

fn items_of(tuple: &Value) -> &[Value] {
    tuple.downcast::<Tuple>().map_or(&[], Obj::items)
}

/// Asks with `get`, so that a `defaultdict` gains no keys.
fn value_for(mapping: &Value, key: &Value) -> PyResult<Option<Value>> {
    if let Some(dict) = mapping.exact::<Dict>() {
        return dict.get(key);
    }
    let absent = Instance.into_value();
    Ok(Some(call_method(mapping, name!("get"), &lend([key, &absent])).wait()?).filter(|value| !value.is(&absent)))
}

pub fn match_keys(_frame: &Obj<Frame>, _arg: u32, operands: &[Value]) -> Outcome {
    let keys = items_of(&operands[1]);
    let (seen, mut values) = (Set::default(), Vec::with_capacity(keys.len()));
    for key in keys {
        if keys.len() > 1 {
            if seen.contains(key)? {
                bail!(ValueError, "mapping pattern checks duplicate key ({})", ops::repr_now(key)?);
            }
            seen.add(key)?;
        }
        let Some(value) = value_for(&operands[0], key)? else { return ready(()) };
        values.push(value);
    }
    ready(Tuple::from_vec(values))
}

/// The attributes that a class pattern with `count` positional parts and these keywords looks at.
fn attributes_for(subject: &Value, class: &Class, count: usize, keywords: &[Value]) -> PyResult {
    let name = name!("__match_args__");
    let declared = match class.lookup(name) {
        _ if count == 0 => None,
        found if class.is_exact() && found.as_ref().is_none_or(Value::is_a::<Tuple>) => found,
        _ => ops::find_attr(&class.as_value(), name)?,
    };
    let names = match &declared {
        Some(other) if other.exact::<Tuple>().is_none() => {
            bail!(TypeError, "{class}.__match_args__ must be a tuple (got {})", other.class())
        }
        declared => declared.as_ref().map_or(&[][..], items_of),
    };
    let matches_self = count != 0 && declared.is_none() && class.has(class_flags::MATCH_SELF);
    let allowed = names.len() + usize::from(matches_self);
    if count > allowed {
        let plural = if allowed == 1 { "" } else { "s" };
        bail!(TypeError, "{class}() accepts {allowed} positional sub-pattern{plural} ({count} given)");
    }
    let mut values = SmallVec::<Value, 4>::new();
    if matches_self {
        values.push(subject.clone());
    }
    let positional = &names[..count.min(names.len())];
    for (index, name) in positional.iter().chain(keywords).enumerate() {
        let Some(name) = name.exact::<Str>() else {
            bail!(TypeError, "__match_args__ elements must be strings (got {})", name.class());
        };
        if positional.iter().take(index).filter_map(Value::exact::<Str>).any(|earlier| earlier.equals(name)) {
            bail!(TypeError, "{class}() got multiple sub-patterns for attribute '{name}'");
        }
        let Some(value) = ops::find_attr(subject, name)? else { return Ok(Value::NONE) };
        values.push(value);
    }
    Ok(Tuple::new(&values).into())
}

pub fn match_class(_frame: &Obj<Frame>, count: u32, operands: &[Value]) -> Outcome {
    let Some(class) = operands[1].downcast::<Type>() else { bail!(TypeError, "called match pattern must be a class") };
    match is_instance_at_a_glance(operands[0].class(), &operands[1]) {
        Some(true) => return ready(attributes_for(&operands[0], class, count as usize, items_of(&operands[2]))?),
        Some(false) => return ready(()),
        None => {}
    }
    let (subject, class, keywords) = (operands[0].clone(), class.to_ref(), operands[2].clone());
    is_instance(&operands[0], &operands[1]).then(move |matches| match matches.as_bool() {
        Some(true) => attributes_for(&subject, &class, count as usize, items_of(&keywords)),
        _ => Ok(Value::NONE),
    })
}
