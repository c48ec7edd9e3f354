//! What is searched: text, or anything like bytes.

use std::ops::Range;

use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;
use crate::types::str::Units;

pub enum Subject {
    Text(Ref<Str>),
    Bytes(Buffer),
}

impl Subject {
    pub fn of(value: &Value) -> PyResult<Subject> {
        match value.downcast::<Str>() {
            Some(text) => Ok(Subject::Text(text.to_ref())),
            None => (Buffer::if_available(value)?.map(Subject::Bytes))
                .ok_or_else(|| error!(TypeError, "expected string or bytes-like object, got '{}'", value.class())),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Subject::Text(_))
    }

    pub fn length(&self) -> usize {
        match self {
            Subject::Text(text) => text.len(),
            Subject::Bytes(buffer) => buffer.len(),
        }
    }

    pub fn with_units<T>(&self, body: impl FnOnce(Units) -> T) -> T {
        let reading;
        body(match self {
            Subject::Text(text) => text.units(),
            Subject::Bytes(buffer) => {
                reading = buffer.bytes();
                Units::One(&reading)
            }
        })
    }

    /// A `bytearray` may have shrunk since it was matched.
    pub fn part(&self, range: Range<usize>) -> Value {
        match self {
            Subject::Text(text) => text.substring(range).into(),
            Subject::Bytes(buffer) => {
                Bytes::from_slice(&buffer.bytes()[range.start.min(buffer.len())..range.end.min(buffer.len())]).into()
            }
        }
    }

    pub fn push_part(&self, range: Range<usize>, out: &mut StrBuilder) {
        self.with_units(|units| {
            out.push_units(match units {
                Units::One(units) => Units::One(units.get(range).unwrap_or_default()),
                Units::Two(units) => Units::Two(&units[range]),
                Units::Four(units) => Units::Four(&units[range]),
            })
        });
    }

    /// Adds a piece, which must be of the subject's kind. `index` is for the message.
    pub fn push_piece(&self, piece: &Value, index: usize, out: &mut StrBuilder) -> PyResult<()> {
        let expected = if self.is_text() { "str instance" } else { "a bytes-like object" };
        let Some(text) = Subject::of(piece).map_err(Raised::discard).ok().filter(|it| it.is_text() == self.is_text())
        else {
            bail!(TypeError, "sequence item {index}: expected {expected}, {} found", piece.class());
        };
        text.push_part(0..text.length(), out);
        Ok(())
    }

    /// What was built, as the subject's kind.
    pub fn finish(&self, out: StrBuilder) -> Value {
        if self.is_text() { out.into() } else { Bytes::from_slice(out.units().as_bytes()).into() }
    }
}
