//! Between text and bytes. The common encodings are here; any other is found through the registry, in
//! CPython's `encodings` package.

pub(crate) mod charmap;
pub(crate) mod escape;
mod handlers;
mod incremental;
mod progress;
pub(crate) mod registry;
mod unicode;
mod utf7;

pub use incremental::{Decoder, Encoder};
use progress::{Decoding, Encoding};

use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::str::Units;

pub(crate) const BYTE_ORDER_MARK: u32 = 0xfeff;
const UTF8_SIGNATURE: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// A mark at the start says which. Without one, it is little-endian.
    Marked,
    Little,
    Big,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Codec {
    Utf8,
    Utf8Signed,
    /// UTF-16 or UTF-32, by the bytes in a unit.
    Wide(usize, Order),
    Latin1,
    Ascii,
    Utf7,
    UnicodeEscape,
    RawUnicodeEscape,
}

impl Codec {
    fn named(name: &str) -> Option<Codec> {
        if name == "utf-8" {
            return Some(Codec::Utf8);
        }
        Some(match name.to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "utf-8" | "utf8" => Codec::Utf8,
            "utf-8-sig" => Codec::Utf8Signed,
            "utf-16" | "utf16" => Codec::Wide(2, Order::Marked),
            "utf-16-le" | "utf-16le" => Codec::Wide(2, Order::Little),
            "utf-16-be" | "utf-16be" => Codec::Wide(2, Order::Big),
            "utf-32" | "utf32" => Codec::Wide(4, Order::Marked),
            "utf-32-le" | "utf-32le" => Codec::Wide(4, Order::Little),
            "utf-32-be" | "utf-32be" => Codec::Wide(4, Order::Big),
            "latin-1" | "latin1" | "iso-8859-1" | "iso8859-1" => Codec::Latin1,
            "ascii" | "us-ascii" => Codec::Ascii,
            "unicode-escape" => Codec::UnicodeEscape,
            "raw-unicode-escape" => Codec::RawUnicodeEscape,
            _ => return None,
        })
    }

    /// As errors give it.
    fn name(self) -> &'static str {
        match self {
            Codec::Utf8 | Codec::Utf8Signed => "utf-8",
            Codec::Wide(2, order) => ["utf-16", "utf-16-le", "utf-16-be"][order as usize],
            Codec::Wide(_, order) => ["utf-32", "utf-32-le", "utf-32-be"][order as usize],
            Codec::Latin1 => "latin-1",
            Codec::Ascii => "ascii",
            Codec::Utf7 => "utf7",
            Codec::UnicodeEscape => "unicodeescape",
            Codec::RawUnicodeEscape => "rawunicodeescape",
        }
    }

    fn keeps_ascii(self) -> bool {
        matches!(self, Codec::Utf8 | Codec::Latin1 | Codec::Ascii)
    }

    /// The codec for what follows a byte order mark, and the mark's length.
    pub fn after_mark(self, bytes: &[u8]) -> (Codec, usize) {
        let (codec, length) = match self {
            Codec::Utf8Signed => return (Codec::Utf8, if bytes.starts_with(UTF8_SIGNATURE) { 3 } else { 0 }),
            Codec::Wide(width, Order::Marked) => (move |order| Codec::Wide(width, order), width),
            other => return (other, 0),
        };
        let is_marked = |&order: &Order| unicode::read_unit(bytes, length, order) == Some(BYTE_ORDER_MARK);
        let order = [Order::Little, Order::Big].into_iter().find(is_marked);
        (codec(order.unwrap_or(Order::Little)), if order.is_some() { length } else { 0 })
    }

    pub fn encode(self, text: &Obj<Str>, errors: &str) -> PyResult<Vec<u8>> {
        let mut job = Encoding { name: self.name(), errors, text, out: Vec::new() };
        match (self, text.units()) {
            (_, Units::One(bytes)) if self == Codec::Latin1 || self.keeps_ascii() && text.as_ascii().is_some() => {
                job.out.extend_from_slice(bytes);
            }
            (Codec::Utf8 | Codec::Utf8Signed, _) => unicode::encode_utf8(&mut job, self == Codec::Utf8Signed)?,
            (Codec::Wide(width, order), _) => unicode::encode_wide(&mut job, width, order)?,
            (Codec::Latin1, _) => charmap::encode_below(&mut job, 256)?,
            (Codec::Ascii, _) => charmap::encode_below(&mut job, 128)?,
            (Codec::Utf7, _) => utf7::encode(text, &mut job.out),
            (_, units) => job.out = escape::encode(units, self == Codec::RawUnicodeEscape),
        }
        Ok(job.out)
    }

    /// Also gives how many bytes were used: unless `is_final`, an unfinished character at the end is left.
    pub fn decode(self, bytes: &[u8], errors: &str, is_final: bool) -> PyResult<(Ref<Str>, usize)> {
        if self == Codec::Latin1 || self.keeps_ascii() && bytes.is_ascii() {
            return Ok((Str::from_units(bytes), bytes.len()));
        }
        let (codec, mark) = self.after_mark(bytes);
        if self == Codec::Utf8Signed {
            return codec.decode(&bytes[mark..], errors, is_final).map(|(text, used)| (text, mark + used));
        }
        let mut job = Decoding::new(codec.name(), errors, bytes, is_final);
        job.position = mark;
        match codec {
            Codec::Wide(width, order) => unicode::decode_wide(&mut job, width, order),
            Codec::Ascii => charmap::decode_ascii(&mut job),
            Codec::Utf7 => utf7::decode(&mut job),
            Codec::UnicodeEscape | Codec::RawUnicodeEscape => {
                escape::decode(&mut job, codec == Codec::RawUnicodeEscape)
            }
            _ => unicode::decode_utf8(&mut job),
        }?;
        Ok((job.out.finish(), job.position))
    }
}

fn encode_to_object(text: &Obj<Str>, encoding: &str, errors: Option<&str>) -> PyResult<Ref<Bytes>> {
    if let Some(codec) = Codec::named(encoding) {
        return codec.encode(text, errors.unwrap_or("strict")).map(Bytes::new);
    }
    let codec = registry::text_codec(encoding, Some("codecs.encode()"))?;
    registry::apply(&codec, true, &text.as_value(), encoding, errors).wait()?.into_ref().or_else(|other| {
        other.downcast::<ByteArray>().map(|array| Bytes::from_slice(&array.read())).ok_or_else(|| {
            let (class, advice) = (other.class(), "use codecs.encode() to encode to arbitrary types");
            error!(TypeError, "'{encoding}' encoder returned '{class}' instead of 'bytes'; {advice}")
        })
    })
}

fn decode_with(bytes: &[u8], encoding: &str, errors: Option<&str>) -> PyResult<Ref<Str>> {
    if let Some(codec) = Codec::named(encoding).or(bytes.is_empty().then_some(Codec::Latin1)) {
        return Ok(codec.decode(bytes, errors.unwrap_or("strict"), true)?.0);
    }
    let codec = registry::text_codec(encoding, Some("codecs.decode()"))?;
    registry::apply(&codec, false, Bytes::from_slice(bytes).value(), encoding, errors).wait()?.into_ref().map_err(
        |other| {
            let (class, advice) = (other.class(), "use codecs.decode() to decode to arbitrary types");
            error!(TypeError, "'{encoding}' decoder returned '{class}' instead of 'str'; {advice}")
        },
    )
}

pub fn encode(text: &Obj<Str>, encoding: &str, errors: &str) -> PyResult<Vec<u8>> {
    match Codec::named(encoding) {
        Some(codec) => codec.encode(text, errors),
        None => Ok(encode_to_object(text, encoding, Some(errors))?.data.to_vec()),
    }
}

/// It may run Python code, so the bytes must not be borrowed from a `bytearray`.
pub fn decode(bytes: &[u8], encoding: &str, errors: &str) -> PyResult<Ref<Str>> {
    decode_with(bytes, encoding, Some(errors))
}

/// The `encoding` and `errors` arguments of a built-in.
pub struct Names<'a> {
    encoding: Option<std::borrow::Cow<'a, str>>,
    errors: Option<std::borrow::Cow<'a, str>>,
}

/// A name that CPython would hand to C.
pub(crate) fn plain_name(name: &Obj<Str>) -> PyResult<std::borrow::Cow<'_, str>> {
    if name.as_ascii().is_none() {
        Codec::Utf8.encode(name, "strict")?;
    }
    if name.code_points().any(|unit| unit == 0) {
        bail!(ValueError, "embedded null character");
    }
    Ok(name.to_str())
}

impl<'a> Names<'a> {
    pub fn given(function: &str, encoding: Option<&'a Value>, errors: Option<&'a Value>) -> PyResult<Names<'a>> {
        let check = |value: &'a Value, parameter: &str| match value.downcast() {
            Some(name) => plain_name(name),
            None => {
                let found = crate::types::text::described(value);
                bail!(TypeError, "{function}() argument '{parameter}' must be str, not {found}")
            }
        };
        Ok(Names {
            encoding: encoding.map(|value| check(value, "encoding")).transpose()?,
            errors: errors.map(|value| check(value, "errors")).transpose()?,
        })
    }

    pub fn encoding(&self) -> &str {
        self.encoding.as_deref().unwrap_or("utf-8")
    }

    pub fn errors(&self) -> Option<&str> {
        self.errors.as_deref()
    }

    pub fn encode(&self, text: &Obj<Str>) -> PyResult {
        encode_to_object(text, self.encoding(), self.errors()).map(Value::from)
    }

    pub fn decode(&self, source: &Value) -> PyResult<Ref<Str>> {
        if source.is_a::<Str>() {
            bail!(TypeError, "decoding str is not supported");
        }
        let Some(buffer) = Buffer::if_available(source)? else {
            bail!(TypeError, "decoding to str: need a bytes-like object, {} found", source.class());
        };
        decode_with(&buffer.frozen().data, self.encoding(), self.errors())
    }
}
