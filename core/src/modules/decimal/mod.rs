//! The core of `decimal`: numbers, contexts and everyday arithmetic. `core/python/_decimal_methods.py` adds the signals and
//! the rest, and hands the rare operations to `_pydecimal`.

mod arithmetic;
mod context;
mod methods;
mod number;
mod text;

pub use number::Decimal;

use self::arithmetic::{Work, condition};
use self::context::Context;
use super::{ModuleDef, extension};
use crate::prelude::*;
use crate::types::float;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_decimal_core",
    doc: "The part of decimal that is written in Rust.",
    functions: &[context::FUNCTIONS, extension::FUNCTIONS],
    classes: &[Decimal::class, Context::class],
    ..ModuleDef::DEFAULT
};

class! {
    Decimal {
        name: "Decimal",
        module: "decimal",
        doc: "A decimal number, kept exactly as it was written. Arithmetic rounds as the context says.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[methods::METHODS, methods::OPERATORS, methods::COMPARISONS],
    }
}

/// The repr, for a snapshot. `None` if the number has more than about `longest` digits.
#[inline(never)]
pub fn shown(number: &Decimal, longest: usize) -> Option<String> {
    let is_short = size_of_val(number.coefficient.as_words()) * 5 / 2 <= longest.max(40);
    let text = is_short.then(|| number.text(false, &|| Ok(b'E')))?.map_err(Raised::discard).ok()?;
    Some(format!("Decimal('{}')", String::from_utf8_lossy(&text)))
}

/// A decimal or an int, which are all that arithmetic takes. An int is converted into `room`.
#[inline]
fn operand<'a>(value: &'a Value, room: &'a mut Option<Decimal>) -> Option<&'a Decimal> {
    match value.downcast::<Decimal>() {
        Some(number) => Some(number),
        None => Some(room.insert(Decimal::from_int(value)?)),
    }
}

fn required<'a>(value: &'a Value, room: &'a mut Option<Decimal>) -> PyResult<&'a Decimal> {
    operand(value, room)
        .ok_or_else(|| error!(TypeError, "conversion from {} to Decimal is not supported", value.class()))
}

/// Reads anything that `Decimal()` takes, without rounding it.
fn convert(value: &Value, work: &mut Work, is_lenient: bool) -> PyResult<Decimal> {
    if let Some(text) = value.downcast::<Str>() {
        text::parse(text, is_lenient).map_or_else(|| work.refuse(condition::SYNTAX), Ok)
    } else if let Some(number) = float::as_f64(value) {
        work.status |= condition::FLOAT_OPERATION;
        Ok(Decimal::from_f64(number))
    } else if value.is_a::<Tuple>() || value.is_a::<List>() {
        let text = call_method(&Decimal::class().as_value(), name!("_spell"), &lend([value])).wait()?;
        convert(text.into_str().value(), work, false)
    } else {
        required(value, &mut None).cloned()
    }
}
