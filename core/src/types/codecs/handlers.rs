//! The standard error handlers. Codecs call them directly, and Python sees them as functions.

use std::ops::Range;

use super::{Codec, Order, unicode};
use crate::object::raise;
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::str::quote::push_numeric_escape;
use crate::types::text::{Text, push_repeated};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Handler {
    Strict,
    Ignore,
    Replace,
    Backslash,
    SurrogateEscape,
    SurrogatePass,
    XmlReference,
    Name,
}

/// In the order of `FUNCTIONS`.
pub(super) const STANDARD: [(&str, Handler); 8] = [
    ("strict", Handler::Strict),
    ("ignore", Handler::Ignore),
    ("replace", Handler::Replace),
    ("backslashreplace", Handler::Backslash),
    ("surrogateescape", Handler::SurrogateEscape),
    ("surrogatepass", Handler::SurrogatePass),
    ("xmlcharrefreplace", Handler::XmlReference),
    ("namereplace", Handler::Name),
];

/// The width and order of a Unicode encoding's units.
fn unicode_form(encoding: &str) -> Option<(usize, Order)> {
    match Codec::named(encoding)? {
        Codec::Utf8 => Some((1, Order::Little)),
        Codec::Wide(width, order) => Some((width, order)),
        _ => None,
    }
}

impl Handler {
    pub fn named(name: &str) -> Option<Handler> {
        STANDARD.iter().find(|(known, _)| *known == name).map(|&(_, handler)| handler)
    }

    pub fn can_decode(self) -> bool {
        !matches!(self, Handler::XmlReference | Handler::Name)
    }

    /// Writes the replacement and gives where to go on, or `None` if the error stands.
    pub fn decode(self, encoding: &str, input: &[u8], range: Range<usize>, out: &mut StrBuilder) -> Option<usize> {
        let bad = input.get(range.clone()).unwrap_or_default();
        match self {
            Handler::Ignore => {}
            Handler::Replace => out.push(char::REPLACEMENT_CHARACTER),
            Handler::Backslash => bad.iter().for_each(|&byte| push_numeric_escape(out, byte.into())),
            Handler::SurrogateEscape => {
                let count = bad.iter().take(4).take_while(|byte| !byte.is_ascii()).count();
                bad[..count].iter().for_each(|&byte| out.push(0xdc00 + u32::from(byte)));
                return (count > 0).then_some(range.start + count);
            }
            Handler::SurrogatePass => {
                let (surrogate, length) = match (unicode_form(encoding)?, input.get(range.start..)?) {
                    ((1, _), &[0xed, second @ 0x80..0xc0, third @ 0x80..0xc0, ..]) => {
                        (0xd000 | u32::from(second & 0x3f) << 6 | u32::from(third & 0x3f), 3)
                    }
                    ((width, order), rest) => (unicode::read_unit(rest, width, order)?, width),
                };
                return unicode::is_surrogate(surrogate).then(|| {
                    out.push(surrogate);
                    range.start + length
                });
            }
            _ => return None,
        }
        Some(range.end)
    }

    /// Gives the replacement, as text or bytes, and where to go on, or `None` if the error stands.
    pub fn encode(self, encoding: &str, text: &Obj<Str>, range: Range<usize>) -> PyResult<Option<(Value, usize)>> {
        let (mut out, mut bytes, mut end) = (StrBuilder::new(), Vec::new(), range.start);
        let form = (self == Handler::SurrogatePass).then(|| unicode_form(encoding)).flatten();
        for unit in range.filter_map(|index| text.units().get(index)) {
            match (self, form) {
                (Handler::Ignore, _) => {}
                (Handler::Replace, _) => out.push('?'),
                (Handler::XmlReference, _) => write!(out, "&#{unit};"),
                (Handler::Name, _) if let Some(name) = crate::library::character_name(unit)? => {
                    write!(out, "\\N{{{name}}}")
                }
                (Handler::Backslash | Handler::Name, _) => push_numeric_escape(&mut out, unit),
                (Handler::SurrogateEscape, _) if (0xdc80..=0xdcff).contains(&unit) => bytes.push(unit as u8),
                (Handler::SurrogateEscape, _) if !bytes.is_empty() && encoding != "charmap" => break,
                (_, Some((1, _))) if unicode::is_surrogate(unit) => unicode::push_utf8(unit, &mut bytes),
                (_, Some((width, order))) if unicode::is_surrogate(unit) => {
                    unicode::push_unit(unit, width, order, &mut bytes)
                }
                _ => return Ok(None),
            }
            end += 1;
        }
        let gives_bytes = matches!(self, Handler::SurrogateEscape | Handler::SurrogatePass);
        Ok(Some((if gives_bytes { Bytes::new(bytes).into() } else { out.into() }, end)))
    }

    fn handle(self, error: &Value) -> PyResult<Ref<Tuple>> {
        let fail =
            || error.clone().into_ref().map_or_else(|_| error!(TypeError, "codec must pass exception instance"), raise);
        let [decodes, encodes, translates] =
            [exc::UnicodeDecodeError, exc::UnicodeEncodeError, exc::UnicodeTranslateError]
                .map(|class| error.is_instance_of(class()));
        let is_general = matches!(self, Handler::Ignore | Handler::Replace | Handler::Backslash);
        if self == Handler::Strict {
            return Err(fail());
        } else if !(encodes || decodes && self.can_decode() || translates && is_general) {
            bail!(TypeError, "don't know how to handle {} in error callback", error.class());
        }
        let field = |name| ops::get_attr(error, name).wait();
        let object = field(name!("object"))?;
        if object.kind() != Some(if decodes { Kind::Bytes } else { Kind::Str }) {
            bail!(TypeError, "UnicodeError 'object' attribute must be a {}", if decodes { "bytes" } else { "string" });
        }
        let (start, end) = (ops::to_i64(&field(name!("start"))?)?, ops::to_i64(&field(name!("end"))?)?);
        let encoding = field(name!("encoding"))?.into_str();
        let (text, mut out) = (Text::of(&object), StrBuilder::new());
        let length = text.len() as i64;
        let range = start.min(length - 1).max(0) as usize..end.max(1).min(length) as usize;
        let result = match text {
            Text::Str(_) if translates && self == Handler::Replace => {
                push_repeated(&mut out, char::REPLACEMENT_CHARACTER.into(), range.len() as i64)?;
                Some((out.into(), range.end))
            }
            Text::Str(text) => (self.encode(&encoding.to_str(), text, range.clone())?)
                .filter(|&(_, end)| end >= range.end)
                .map(|(replacement, _)| (replacement, range.end)),
            _ => self.decode(&encoding.to_str(), text.units().as_bytes(), range, &mut out).map(|end| (out.into(), end)),
        };
        result.map(|(replacement, end)| Tuple::pair(replacement, end)).ok_or_else(fail)
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Raises the error.
    fn strict_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::Strict.handle(error)
    }

    /// Leaves out what cannot be converted.
    fn ignore_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::Ignore.handle(error)
    }

    /// Puts a question mark or U+FFFD in place of what cannot be converted.
    fn replace_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::Replace.handle(error)
    }

    /// Puts backslash escapes in place of what cannot be converted.
    fn backslashreplace_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::Backslash.handle(error)
    }

    /// Carries bytes that cannot be decoded as lone surrogates, and back.
    fn surrogateescape(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::SurrogateEscape.handle(error)
    }

    /// Lets lone surrogates through a Unicode encoding.
    fn surrogatepass(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::SurrogatePass.handle(error)
    }

    /// Puts XML character references in place of what cannot be encoded.
    fn xmlcharrefreplace_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::XmlReference.handle(error)
    }

    /// Puts the names of characters in place of what cannot be encoded.
    fn namereplace_errors(error: &Value) -> PyResult<Ref<Tuple>> {
        Handler::Name.handle(error)
    }
}
