//! `str.translate` and its tables.

use crate::prelude::*;
use crate::types::int;

fn push_translation(out: &mut StrBuilder, target: &Value) -> PyResult<()> {
    if let Some(text) = target.downcast::<Str>() {
        out.push_text(text);
    } else if target.is_instance_of(BigInt::class()) {
        match ops::to_clamped_i64(target)? {
            code_point @ 0..0x11_0000 => out.push(code_point as u32),
            _ => bail!(ValueError, "character mapping must be in range(0x110000)"),
        }
    } else if !target.is_none() {
        bail!(TypeError, "character mapping must return integer, None or str");
    }
    Ok(())
}

/// `table[key]`, or `None` if that raises a `LookupError`.
pub fn look_up(table: &Value, key: u32) -> PyResult<Option<Value>> {
    match table.exact::<Dict>() {
        Some(dict) => dict.get(&key.into()),
        None => match ops::get_item(table, &key.into()).wait() {
            Ok(target) => Ok(Some(target)),
            Err(raised) => raised.catch(exc::LookupError()).map(|_| None),
        },
    }
}

pub(super) fn translate(text: &Obj<Str>, table: &Value) -> PyResult<StrBuilder> {
    // As in CPython, the table is asked once about each ASCII character that becomes a single one.
    let (mut out, mut known) = (StrBuilder::new(), [0u8; 128]);
    for unit in text.units().iter() {
        if let Some(&target @ 1..) = known.get(unit as usize) {
            out.push(target);
            continue;
        }
        runtime::poll()?;
        let start = out.len();
        match look_up(table, unit)? {
            Some(target) => push_translation(&mut out, &target)?,
            None => out.push(unit),
        }
        if let (Some(place), true) = (known.get_mut(unit as usize), out.len() == start + 1) {
            *place = out.units().get(start).and_then(|target| u8::try_from(target).ok()).unwrap_or(0);
        }
    }
    Ok(out)
}

pub(super) fn make_table(from: &Value, to: Option<&Obj<Str>>, delete: Option<&Obj<Str>>) -> PyResult<Ref<Dict>> {
    let table = Dict::new();
    let Some(to) = to else {
        let Some(source) = from.exact::<Dict>() else {
            bail!(TypeError, "if you give only one argument to maketrans it must be a dict");
        };
        for (key, target) in source.iter() {
            match key.downcast::<Str>() {
                Some(key) if key.len() == 1 => table.set(&key.at(0).into(), target)?,
                Some(_) => bail!(ValueError, "string keys in translate table must be of length 1"),
                None if int::as_big_int(&key).is_some() => table.set(&key, target)?,
                None => bail!(TypeError, "keys in translate table must be strings or integers"),
            }
        }
        return Ok(table);
    };
    let Some(from) = from.downcast::<Str>() else {
        bail!(TypeError, "first maketrans argument must be a string if there is a second argument");
    };
    if from.len() != to.len() {
        bail!(ValueError, "the first two maketrans arguments must have equal length");
    }
    for (key, target) in from.code_points().zip(to.code_points()) {
        table.set(&key.into(), target.into())?;
    }
    for key in delete.into_iter().flat_map(|delete| delete.code_points()) {
        table.set(&key.into(), Value::NONE)?;
    }
    Ok(table)
}
