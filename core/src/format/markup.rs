//! Parses the templates of `str.format`. Parts are ranges of the template.

use std::ops::Range;

use crate::prelude::*;
use crate::types::str::{Units, unicode};

/// `{name!conversion:spec}`.
pub struct Field {
    pub name: Range<usize>,
    pub conversion: Option<u32>,
    pub spec: Range<usize>,
    /// The spec has fields of its own.
    pub is_nested: bool,
}

/// What follows the first part of a field's name.
pub enum Accessor {
    Attribute(Ref<Str>),
    Item(Value),
}

/// The part of a template that is still to be read.
pub struct Scanner<'a> {
    units: Units<'a>,
    rest: Range<usize>,
}

impl<'a> Scanner<'a> {
    pub fn new(template: &'a Obj<Str>, rest: Range<usize>) -> Scanner<'a> {
        Scanner { units: template.units().slice(0..rest.end), rest }
    }

    pub fn position(&self) -> usize {
        self.rest.start
    }

    /// All that is not ASCII reads as the same letter.
    #[inline]
    fn peek(&self) -> Option<u8> {
        self.units.get(self.rest.start).map(|unit| unit.min(0x7f) as u8)
    }

    #[inline]
    fn take(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.rest.start += 1)
    }

    fn take_until(&mut self, first: u8, second: u8) -> Range<usize> {
        let start = self.rest.start;
        while self.peek().is_some_and(|next| next != first && next != second) {
            self.rest.start += 1;
        }
        start..self.rest.start
    }

    /// The next literal text, and the field after it if there is one.
    pub fn next_part(&mut self) -> PyResult<Option<(Range<usize>, Option<Field>)>> {
        let literal = self.take_until(b'{', b'}');
        Ok(match (self.take(), self.peek()) {
            (None, _) => (!literal.is_empty()).then_some((literal, None)),
            (brace, next) if brace == next => {
                self.take();
                Some((literal.start..literal.end + 1, None))
            }
            (Some(b'{'), Some(_)) => Some((literal, Some(self.field()?))),
            (Some(brace), _) => bail!(ValueError, "Single '{}' encountered in format string", char::from(brace)),
        })
    }

    fn field(&mut self) -> PyResult<Field> {
        let start = self.position();
        let stop = loop {
            match self.take() {
                Some(b'{') => bail!(ValueError, "unexpected '{{' in field name"),
                Some(b'[') => drop(self.take_until(b']', b']')),
                Some(stop @ (b'}' | b':' | b'!')) => break stop,
                Some(_) => {}
                None => bail!(ValueError, "expected '}}' before end of string"),
            }
        };
        let mut field = Field { name: start..self.position() - 1, conversion: None, spec: 0..0, is_nested: false };
        if stop == b'}' {
            return Ok(field);
        } else if stop == b'!' {
            field.conversion = self.units.get(self.position()).filter(|&letter| letter != 0);
            if self.take().is_none() {
                bail!(ValueError, "end of string while looking for conversion specifier");
            }
            match self.take() {
                Some(b'}') => return Ok(field),
                Some(b':') | None => {}
                Some(_) => bail!(ValueError, "expected ':' after conversion specifier"),
            }
        }
        let (start, mut depth) = (self.position(), 1usize);
        while depth > 0 {
            match self.take() {
                Some(b'{') => (depth, field.is_nested) = (depth + 1, true),
                Some(b'}') => depth -= 1,
                Some(_) => {}
                None => bail!(ValueError, "unmatched '{{' in format spec"),
            }
        }
        Ok(Field { spec: start..self.position() - 1, ..field })
    }

    /// An int if it is all digits, and else a string.
    fn key(&self, range: Range<usize>) -> PyResult {
        let (units, mut number) = (self.units.slice(range), 0i64);
        for unit in units.iter() {
            let Some(digit) = unicode::decimal_value(unit) else { return Ok(units.to_text().into()) };
            let Some(next) = number.checked_mul(10).and_then(|number| number.checked_add(digit.into())) else {
                bail!(ValueError, "Too many decimal digits in format string");
            };
            number = next;
        }
        Ok(if units.is_empty() { name!("").into() } else { number.into() })
    }

    /// The start of a field's name, which selects an argument.
    pub fn argument_key(&mut self) -> PyResult {
        let range = self.take_until(b'.', b'[');
        self.key(range)
    }

    pub fn next_accessor(&mut self) -> PyResult<Option<Accessor>> {
        let (range, is_attribute) = match self.take() {
            None => return Ok(None),
            Some(b'.') => (self.take_until(b'.', b'['), true),
            Some(b'[') => (self.take_until(b']', b']'), false),
            Some(_) => bail!(ValueError, "Only '.' or '[' may follow ']' in format field specifier"),
        };
        if !is_attribute && self.take().is_none() {
            bail!(ValueError, "Missing ']' in format string");
        } else if range.is_empty() {
            bail!(ValueError, "Empty attribute in format string");
        } else if is_attribute {
            return Ok(Some(Accessor::Attribute(self.units.slice(range).to_text().interned())));
        }
        Ok(Some(Accessor::Item(self.key(range)?)))
    }
}
