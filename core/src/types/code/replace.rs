//! `code.replace`. The VM trusts its code, so only what leaves the instructions valid may change.

use std::rc::Rc;

use vivarium_compiler::code::flags;
use vivarium_compiler::{CodeUnit, Constant};

use super::{Code, Group, RESUMABLE};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::complex::Complex;

fn unsupported(attribute: &str) -> Raised {
    error!(ValueError, "Vivarium cannot make this change to {attribute}: it would not fit the instructions")
}

fn to_constant(value: &Value) -> PyResult<Constant> {
    let _nesting = Nesting::enter(" while replacing constants")?;
    let all = || ops::collect_now(value)?.iter().map(to_constant).collect::<PyResult<_>>();
    Ok(if value.is_none() {
        Constant::None
    } else if value.is(&Value::ELLIPSIS) {
        Constant::Ellipsis
    } else if let Some(truth) = value.as_bool() {
        Constant::Bool(truth)
    } else if value.class().is(BigInt::class()) {
        Constant::Int(ops::to_big_int(value)?)
    } else if let Some(number) = value.as_float() {
        Constant::Float(number)
    } else if let Some(number) = value.exact::<Complex>() {
        Constant::Complex(number.real, number.imaginary)
    } else if let Some(text) = value.exact::<Str>() {
        text.as_ascii()
            .map_or_else(|| Constant::CodePoints(text.code_points().collect()), |it| Constant::Str(it.into()))
    } else if let Some(bytes) = value.exact::<Bytes>() {
        Constant::Bytes(bytes.data.to_vec())
    } else if let Some(code) = value.exact::<Code>() {
        Constant::Code(code.unit.clone())
    } else if value.exact::<Tuple>().is_some() {
        Constant::Tuple(all()?)
    } else if value.class().is(crate::types::set::frozenset()) {
        Constant::FrozenSet(all()?)
    } else {
        bail!(ValueError, "Vivarium cannot use a '{}' object as a constant", value.class());
    })
}

/// Instructions rely on the closures of code and on the lengths of tuples of names.
fn can_stand_in(old: &Constant, new: &Constant) -> bool {
    let free = |unit: &Rc<CodeUnit>| Code::new(unit.clone()).free_count();
    let are_names = |items: &[Constant]| items.iter().all(|item| matches!(item, Constant::Str(_)));
    match (old, new) {
        (Constant::Code(old), Constant::Code(new)) => free(old) == free(new),
        (Constant::Tuple(old), Constant::Tuple(new)) => !are_names(old) || are_names(new) && old.len() == new.len(),
        (Constant::Code(_) | Constant::Tuple(_), _) => false,
        _ => true,
    }
}

fn change(code: &Obj<Code>, unit: &mut CodeUnit, attribute: &str, value: &Value) -> PyResult<()> {
    let wrong =
        |expected| error!(TypeError, "replace() argument '{attribute}' must be {expected}, not {}", value.class());
    let text = |value: &Value| value.downcast::<Str>().map(Obj::to_string).ok_or_else(|| wrong("str"));
    let number =
        || u32::try_from(ops::to_i64(value)?).map_err(|_| error!(ValueError, "{attribute} must be a positive integer"));
    let items = |fewest: usize, most: usize| match value.downcast::<Tuple>() {
        Some(tuple) if (fewest..=most).contains(&tuple.len()) => Ok(tuple.items()),
        Some(_) => Err(unsupported(attribute)),
        None => Err(wrong("tuple")),
    };
    let mut rename = |group| {
        let slots = code.slots(group);
        for (&slot, name) in slots.iter().zip(items(slots.len(), slots.len())?) {
            unit.variables[slot].name = text(name)?;
        }
        Ok(())
    };
    match attribute {
        "co_varnames" => return rename(Group::Local),
        "co_cellvars" => return rename(Group::Cell),
        "co_freevars" => return rename(Group::Free),
        "co_name" => unit.name = text(value)?,
        "co_qualname" => unit.qualified_name = text(value)?,
        "co_filename" => unit.filename = text(value)?.into(),
        "co_names" => unit.names = items(unit.names.len(), usize::MAX)?.iter().map(text).collect::<PyResult<_>>()?,
        "co_consts" => {
            let constants = items(unit.constants.len(), usize::MAX)?.iter().map(to_constant);
            unit.constants = constants.collect::<PyResult<_>>()?;
            if !code.unit.constants.iter().zip(&unit.constants).all(|(old, new)| can_stand_in(old, new)) {
                return Err(unsupported(attribute));
            }
        }
        "co_firstlineno" => {
            let shift = i64::from(number()?) - i64::from(unit.first_line);
            let moved = |line: u32| (i64::from(line) + shift).clamp(1, u32::MAX.into()) as u32;
            for at in unit.instructions.iter_mut().map(|it| &mut it.location).filter(|at| at.line != 0) {
                (at.line, at.end_line) = (moved(at.line), moved(at.end_line));
            }
            unit.first_line = number()?;
        }
        "co_flags" => {
            const STRUCTURAL: u32 = RESUMABLE | flags::VAR_ARGS | flags::VAR_KEYWORDS | flags::OPTIMIZED;
            unit.flags = number()?;
            if (unit.flags ^ code.unit.flags) & STRUCTURAL != 0 {
                return Err(unsupported(attribute));
            }
        }
        "co_argcount" => unit.arg_count = number()?,
        "co_posonlyargcount" => unit.positional_only_count = number()?,
        "co_kwonlyargcount" => unit.keyword_only_count = number()?,
        "co_stacksize" => drop(number()?),
        "co_nlocals" | "co_code" | "co_exceptiontable" => {
            if !ops::equal(value, &ops::get_attr(&code.as_value(), Str::intern(attribute)).wait()?)? {
                return Err(unsupported(attribute));
            }
        }
        _ => bail!(TypeError, "replace() got an unexpected keyword argument '{attribute}'"),
    }
    Ok(())
}

pub(super) fn replace(code: &Obj<Code>, changes: Args) -> PyResult<Ref<Code>> {
    if !changes.positional().is_empty() {
        bail!(TypeError, "replace() takes no positional arguments");
    }
    let mut unit = CodeUnit::clone(&code.unit);
    for (attribute, value) in changes.keywords() {
        change(code, &mut unit, &attribute.to_str(), value)?;
    }
    let named = |unit: &CodeUnit| u64::from(unit.arg_count) + u64::from(unit.keyword_only_count);
    if named(&unit) != named(&code.unit) || unit.positional_only_count > unit.arg_count {
        return Err(unsupported("the parameters"));
    }
    Ok(Code::new(Rc::new(unit)))
}
