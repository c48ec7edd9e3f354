//! What `str`, `bytes` and `bytearray` have in common. Each method is written once, for all three.

mod case;
mod edit;
mod pad;
mod search;
mod sequence;
mod split;

use std::ops::Range;

pub(crate) use case::{Casing, METHODS as CASE_METHODS, recase};
pub(crate) use edit::{METHODS as EDIT_METHODS, replace};
pub(crate) use pad::{METHODS as PAD_METHODS, push_repeated};
pub(crate) use search::{METHODS as SEARCH_METHODS, Search, described};
pub(crate) use sequence::{METHODS as SEQUENCE_METHODS, position_in};
pub(crate) use split::METHODS as SPLIT_METHODS;

use crate::prelude::*;
use crate::types::buffer::{Buffer, Reading};
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::str::Units;

/// The content of a string or a bytes-like object. Results have the type that it came from.
pub(crate) enum Text<'a> {
    Str(&'a Obj<Str>),
    Bytes(&'a Obj<Bytes>),
    Array(Reading<'a>),
    Copied(Vec<u8>),
}

impl<'a> Text<'a> {
    /// Of a method's receiver. It borrows a `bytearray`, so convert the other arguments first.
    #[inline]
    pub fn of(receiver: &'a Value) -> Text<'a> {
        receiver.downcast().map_or_else(|| Text::binary(receiver), Text::Str)
    }

    fn binary(receiver: &'a Value) -> Text<'a> {
        match receiver.downcast::<ByteArray>() {
            Some(array) => Text::Array(array.read()),
            None => receiver.downcast().map_or(Text::Copied(Vec::new()), Text::Bytes),
        }
    }

    /// An argument, which must be a string if the receiver is one, and else bytes-like. It borrows no `bytearray`.
    /// `demand` starts the message for a string's method.
    pub fn operand(receiver: &Value, value: &'a Value, demand: &str) -> PyResult<Text<'a>> {
        if receiver.is_a::<Str>() {
            value.downcast().map(Text::Str).ok_or_else(|| error!(TypeError, "{demand}, not {}", value.class()))
        } else {
            Text::bytes_like(value)
        }
    }

    pub fn bytes_like(value: &'a Value) -> PyResult<Text<'a>> {
        match value.downcast() {
            Some(bytes) => Ok(Text::Bytes(bytes)),
            None => Ok(Text::Copied(Buffer::of(value)?.to_vec())),
        }
    }

    #[inline]
    pub fn units(&self) -> Units<'_> {
        match self {
            Text::Str(text) => text.units(),
            Text::Bytes(bytes) => Units::One(&bytes.data),
            Text::Array(bytes) => Units::One(bytes),
            Text::Copied(bytes) => Units::One(bytes),
        }
    }

    pub fn len(&self) -> usize {
        self.units().len()
    }

    #[inline]
    pub fn is_str(&self) -> bool {
        matches!(self, Text::Str(_))
    }

    pub fn piece(&self, range: Range<usize>) -> Value {
        match self {
            Text::Str(text) => text.substring(range).into(),
            Text::Bytes(bytes) if range.len() == bytes.data.len() && bytes.is_exact() => bytes.to_value(),
            _ => self.make(self.units().slice(range)),
        }
    }

    pub fn whole(&self) -> Value {
        self.piece(0..self.len())
    }

    /// A new object of the same built-in type.
    pub fn make(&self, units: Units) -> Value {
        match self {
            Text::Str(_) => units.to_text().into(),
            Text::Array(_) => ByteArray::new(units.as_bytes().to_vec()).into(),
            _ => Bytes::from_slice(units.as_bytes()).into(),
        }
    }

    /// Refuses a result of this many units if there is no memory for it.
    pub fn reserve(&self, length: u64) -> PyResult<usize> {
        heap::reserve(length.saturating_mul(if self.units().width() == 1 { 2 } else { 8 }))?;
        Ok(length as usize)
    }
}

impl<'a> Units<'a> {
    #[inline]
    pub fn len(self) -> usize {
        crate::with_units!(self, |units| units.len())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// In bytes.
    #[inline]
    pub fn width(self) -> usize {
        match self {
            Units::One(_) => 1,
            Units::Two(_) => 2,
            Units::Four(_) => 4,
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u32> {
        match self {
            Units::One(units) => units.get(index).map(|&unit| unit.into()),
            Units::Two(units) => units.get(index).map(|&unit| unit.into()),
            Units::Four(units) => units.get(index).copied(),
        }
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.get(index).unwrap_or_default())
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Units<'a> {
        match self {
            Units::One(units) => Units::One(&units[range]),
            Units::Two(units) => Units::Two(&units[range]),
            Units::Four(units) => Units::Four(&units[range]),
        }
    }

    pub fn to_text(self) -> Ref<Str> {
        crate::with_units!(self, |units| Str::from_units(units))
    }

    pub fn has_at(self, start: usize, part: Units) -> bool {
        start + part.len() <= self.len()
            && match (self.slice(start..start + part.len()), part) {
                (Units::One(left), Units::One(right)) if left.len() > 16 => left == right,
                (Units::One(left), Units::One(right)) => left.iter().zip(right).all(|(left, right)| left == right),
                (left, right) => left.iter().eq(right.iter()),
            }
    }
}
