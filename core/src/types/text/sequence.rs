//! The operators of text.

use super::Text;
use crate::format::percent;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::sequence::{index_sized, repeat_count};
use crate::types::slice::Slice;
use crate::types::str::{Unit, Units};

/// Where an index points, if it is in range. The length is asked after `__index__`, which may change it.
pub(crate) fn position_in(index: &Value, length: &dyn Fn() -> usize) -> PyResult<Option<usize>> {
    let (index, length) = (index_sized(index, exc::IndexError)?, length() as i64);
    let position = if index < 0 { index + length } else { index };
    Ok((0..length).contains(&position).then_some(position as usize))
}

fn repeat(this: &Value, count: &Value) -> PyResult {
    let count = repeat_count(count)?;
    let text = Text::of(this);
    let length = count.saturating_mul(text.len() as u64);
    if count == 1 || length == 0 {
        return Ok(text.piece(0..length as usize));
    } else if length > i64::MAX as u64 && text.is_str() {
        bail!(OverflowError, "repeated string is too long");
    } else if length > i64::MAX as u64 && this.is_a::<Bytes>() {
        bail!(OverflowError, "repeated bytes are too long");
    }
    heap::reserve(length.saturating_mul(text.units().width() as u64))?;
    Ok(match text {
        Text::Str(text) => text.repeated(count as usize).into(),
        Text::Array(bytes) => ByteArray::new(bytes.repeat(count as usize)).into(),
        _ => Bytes::new(text.units().as_bytes().repeat(count as usize)).into(),
    })
}

fn select(this: &Value, slice: &Slice) -> PyResult {
    fn gather<U: Unit>(units: &[U], positions: impl Iterator<Item = usize>) -> Vec<U> {
        positions.map(|position| units[position]).collect()
    }
    let bounds = slice.bounds()?;
    let text = Text::of(this);
    let selection = bounds.select(text.len());
    Ok(match (selection.contiguous(), text.units()) {
        (Some(range), _) => text.piece(range),
        (None, Units::One(units)) if selection.count == units.len() => {
            let mut reversed = smallvec::SmallVec::<u8, 64>::from(units);
            reversed.reverse();
            text.make(Units::One(&reversed))
        }
        (None, Units::One(units)) => text.make(Units::One(&gather(units, selection.positions()))),
        (None, Units::Two(units)) => text.make(Units::Two(&gather(units, selection.positions()))),
        (None, Units::Four(units)) => text.make(Units::Four(&gather(units, selection.positions()))),
    })
}

fn compare(op: CompareOp, this: &Value, other: &Value) -> PyResult {
    let ordering = if let Some(text) = this.downcast::<Str>() {
        other.downcast().map(|other| text.compare(other))
    } else if let Some(bytes) = this.downcast::<Bytes>() {
        other.downcast::<Bytes>().map(|other| bytes.data.cmp(&other.data))
    } else {
        let other = Buffer::if_available(other)?;
        other.map(|other| Text::of(this).units().as_bytes().cmp(&other.bytes()))
    };
    Ok(ordering.map_or(Value::NOT_IMPLEMENTED, |ordering| ops::ordering_satisfies(ordering, op).into()))
}

struct Operators;

#[methods]
impl Operators {
    fn __len__(this: &Value) -> usize {
        Text::of(this).len()
    }

    fn __getitem__(this: &Value, key: &Value) -> PyResult {
        if let Some(slice) = key.downcast::<Slice>() {
            return select(this, slice);
        }
        let (is_str, is_array) = (this.is_a::<Str>(), this.is_a::<ByteArray>());
        if !ops::has_index(key) {
            let (class, kind) = (key.class(), if is_array { "bytearray" } else { "byte" });
            if is_str {
                bail!(TypeError, "string indices must be integers, not '{class}'");
            }
            bail!(TypeError, "{kind} indices must be integers or slices, not {class}");
        }
        match position_in(key, &|| Text::of(this).len())?.and_then(|position| Text::of(this).units().get(position)) {
            Some(unit) if is_str => Ok(Str::from_code_point(unit).into()),
            Some(unit) => Ok(unit.into()),
            None if is_str => bail!(IndexError, "string index out of range"),
            None => bail!(IndexError, "{}index out of range", if is_array { "bytearray " } else { "" }),
        }
    }

    fn __add__(this: &Value, value: &Value) -> PyResult {
        if let Some(text) = this.downcast::<Str>() {
            let Some(tail) = value.downcast::<Str>() else {
                bail!(TypeError, "can only concatenate str (not \"{}\") to str", value.class());
            };
            return Ok(if tail.is_empty() { text.to_exact() } else { Str::concat([text, tail].into_iter())? }.into());
        }
        let Some(tail) = Buffer::if_available(value)? else {
            bail!(TypeError, "can't concat {} to {}", value.class(), this.class());
        };
        let text = Text::of(this);
        heap::reserve(text.len() as u64 + tail.len() as u64)?;
        let bytes = [text.units().as_bytes(), &tail.bytes()].concat();
        Ok(if this.is_a::<Bytes>() { Bytes::new(bytes).into() } else { ByteArray::new(bytes).into() })
    }

    fn __mul__(this: &Value, value: &Value) -> PyResult {
        repeat(this, value)
    }

    fn __rmul__(this: &Value, value: &Value) -> PyResult {
        repeat(this, value)
    }

    fn __mod__(this: &Value, value: &Value) -> Outcome {
        percent::interpolate(this, value)
    }

    fn __rmod__(this: &Value, value: &Value) -> Outcome {
        if this.kind() == value.kind() { percent::interpolate(value, this) } else { ready(Value::NOT_IMPLEMENTED) }
    }

    fn __eq__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::Equal, this, value)
    }

    fn __ne__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::NotEqual, this, value)
    }

    fn __lt__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::Less, this, value)
    }

    fn __le__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::LessEqual, this, value)
    }

    fn __gt__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::Greater, this, value)
    }

    fn __ge__(this: &Value, value: &Value) -> PyResult {
        compare(CompareOp::GreaterEqual, this, value)
    }
}
