//! `_codecs`: the registry, and the functions that the `encodings` package is built on.

use super::ModuleDef;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;
use crate::types::codecs::{Codec, Names, Order, charmap, escape, plain_name, registry};
use crate::types::str::{Units, quote};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_codecs",
    doc: "The codec registry and the built-in codecs.",
    functions: &[FUNCTIONS, CODEC_FUNCTIONS],
    ..ModuleDef::DEFAULT
};

type Errors<'a> = Option<&'a Obj<Str>>;
type Converted = PyResult<Ref<Tuple>>;

fn handler_name(errors: Errors<'_>) -> PyResult<std::borrow::Cow<'_, str>> {
    errors.map_or(Ok("strict".into()), plain_name)
}

/// Text is taken as its UTF-8.
fn bytes_or_text(data: &Value) -> PyResult<Ref<Bytes>> {
    match data.downcast::<Str>() {
        Some(text) => Codec::Utf8.encode(text, "strict").map(Bytes::new),
        None => Ok(Buffer::of(data)?.frozen()),
    }
}

fn encode(codec: Codec, text: &Obj<Str>, errors: Errors) -> Converted {
    Ok(Tuple::pair(Bytes::new(codec.encode(text, &handler_name(errors)?)?), text.len()))
}

fn decode(codec: Codec, data: &Value, errors: Errors, is_final: Option<bool>) -> Converted {
    let is_escape = matches!(codec, Codec::UnicodeEscape | Codec::RawUnicodeEscape);
    let bytes = if is_escape { bytes_or_text(data)? } else { Buffer::of(data)?.frozen() };
    let (text, used) = codec.decode(&bytes.data, &handler_name(errors)?, is_final.unwrap_or(is_escape))?;
    Ok(Tuple::pair(text, used))
}

fn wide(width: usize, byteorder: Option<i64>) -> Codec {
    Codec::Wide(width, [Order::Little, Order::Marked, Order::Big][(byteorder.unwrap_or(0).signum() + 1) as usize])
}

fn decode_with_order(codec: Codec, data: &Value, errors: Errors, is_final: Option<bool>) -> Converted {
    let bytes = Buffer::of(data)?.frozen();
    let order = match codec.after_mark(&bytes.data) {
        (Codec::Wide(_, Order::Big), _) => 1,
        (found, 0) if found != codec => 0,
        _ => -1,
    };
    Ok(Tuple::new(&[decode(codec, bytes.value(), errors, is_final)?.items(), &[order.into()]].concat()))
}

fn convert(function: &str, object: &Value, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
    let names = Names::given(function, encoding, errors)?;
    let codec = registry::lookup(names.encoding())?;
    registry::apply(&codec, function == "encode", object, names.encoding(), names.errors())
}

struct Functions;

macro_rules! codec_functions {
    ($($encode:ident $decode:ident $codec:expr;)*) => {
        #[functions(CODEC_FUNCTIONS)]
        impl Functions {$(
            /// Gives the bytes, and how many characters were used.
            #[signature("str, errors=None, /")]
            fn $encode(text: &Obj<Str>, errors: Option<&Obj<Str>>) -> Converted {
                encode($codec, text, errors)
            }

            /// Gives the text, and how many bytes were used.
            #[signature("data, errors=None, final=..., /")]
            fn $decode(data: &Value, errors: Option<&Obj<Str>>, is_final: Option<bool>) -> Converted {
                decode($codec, data, errors, is_final)
            }
        )*}
    };
}

codec_functions! {
    ascii_encode ascii_decode Codec::Ascii;
    latin_1_encode latin_1_decode Codec::Latin1;
    utf_7_encode utf_7_decode Codec::Utf7;
    utf_8_encode utf_8_decode Codec::Utf8;
    utf_16_le_encode utf_16_le_decode Codec::Wide(2, Order::Little);
    utf_16_be_encode utf_16_be_decode Codec::Wide(2, Order::Big);
    utf_32_le_encode utf_32_le_decode Codec::Wide(4, Order::Little);
    utf_32_be_encode utf_32_be_decode Codec::Wide(4, Order::Big);
    unicode_escape_encode unicode_escape_decode Codec::UnicodeEscape;
    raw_unicode_escape_encode raw_unicode_escape_decode Codec::RawUnicodeEscape;
}

#[functions]
impl Functions {
    /// Adds a function that gives the codec for an encoding's name, or None.
    fn register(search_function: &Value) -> PyResult<()> {
        registry::register(search_function)
    }

    /// Removes a search function, and forgets the codecs found so far.
    fn unregister(search_function: &Value) {
        registry::unregister(search_function);
    }

    /// Gives the CodecInfo for an encoding.
    fn lookup(encoding: &Obj<Str>) -> Converted {
        registry::lookup(&plain_name(encoding)?)
    }

    /// Encodes any object with a registered codec.
    #[signature("obj, encoding='utf-8', errors='strict'")]
    fn encode(obj: &Value, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
        convert("encode", obj, encoding, errors)
    }

    /// Decodes any object with a registered codec.
    #[signature("obj, encoding='utf-8', errors='strict'")]
    fn decode(obj: &Value, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
        convert("decode", obj, encoding, errors)
    }

    /// Names a function that turns a UnicodeError into a replacement and the position to go on from.
    fn register_error(errors: &Obj<Str>, handler: &Value) -> PyResult<()> {
        registry::register_handler(&plain_name(errors)?, handler)
    }

    /// Removes an error handler, and tells whether there was one.
    fn _unregister_error(errors: &Obj<Str>) -> PyResult<bool> {
        registry::unregister_handler(&plain_name(errors)?)
    }

    /// Gives the error handler that has this name.
    fn lookup_error(name: &Obj<Str>) -> PyResult {
        registry::handler(&plain_name(name)?)
    }

    /// Gives the bytes, and how many characters were used.
    #[signature("str, errors=None, byteorder=0, /")]
    fn utf_16_encode(text: &Obj<Str>, errors: Option<&Obj<Str>>, byteorder: Option<i64>) -> Converted {
        encode(wide(2, byteorder), text, errors)
    }

    /// Gives the bytes, and how many characters were used.
    #[signature("str, errors=None, byteorder=0, /")]
    fn utf_32_encode(text: &Obj<Str>, errors: Option<&Obj<Str>>, byteorder: Option<i64>) -> Converted {
        encode(wide(4, byteorder), text, errors)
    }

    /// Gives the text, and how many bytes were used.
    #[signature("data, errors=None, final=False, /")]
    fn utf_16_decode(data: &Value, errors: Option<&Obj<Str>>, is_final: Option<bool>) -> Converted {
        decode(wide(2, None), data, errors, is_final)
    }

    /// Gives the text, and how many bytes were used.
    #[signature("data, errors=None, final=False, /")]
    fn utf_32_decode(data: &Value, errors: Option<&Obj<Str>>, is_final: Option<bool>) -> Converted {
        decode(wide(4, None), data, errors, is_final)
    }

    /// Gives the text, how many bytes were used, and the byte order found.
    #[signature("data, errors=None, byteorder=0, final=False, /")]
    fn utf_16_ex_decode(data: &Value, errors: Option<&Obj<Str>>, order: Option<i64>, last: Option<bool>) -> Converted {
        decode_with_order(wide(2, order), data, errors, last)
    }

    /// Gives the text, how many bytes were used, and the byte order found.
    #[signature("data, errors=None, byteorder=0, final=False, /")]
    fn utf_32_ex_decode(data: &Value, errors: Option<&Obj<Str>>, order: Option<i64>, last: Option<bool>) -> Converted {
        decode_with_order(wide(4, order), data, errors, last)
    }

    /// Encodes through a mapping from code points to bytes.
    #[signature("str, errors=None, mapping=None, /")]
    fn charmap_encode(text: &Obj<Str>, errors: Option<&Obj<Str>>, mapping: Option<&Value>) -> Converted {
        let Some(table) = mapping else { return encode(Codec::Latin1, text, errors) };
        Ok(Tuple::pair(Bytes::new(charmap::encode(text, &handler_name(errors)?, table)?), text.len()))
    }

    /// Decodes through a mapping from bytes to characters.
    #[signature("data, errors=None, mapping=None, /")]
    fn charmap_decode(data: &Value, errors: Option<&Obj<Str>>, mapping: Option<&Value>) -> Converted {
        let Some(table) = mapping else { return decode(Codec::Latin1, data, errors, None) };
        let bytes = Buffer::of(data)?.frozen();
        Ok(Tuple::pair(charmap::decode(&bytes.data, &handler_name(errors)?, table)?, bytes.data.len()))
    }

    /// Turns a decoding table into a mapping for charmap_encode.
    fn charmap_build(map: &Obj<Str>) -> PyResult<Ref<Dict>> {
        charmap::invert(map)
    }

    /// Escapes bytes as in a literal.
    #[signature("data, errors=None, /")]
    fn escape_encode(data: &Obj<Bytes>, _errors: Option<&Obj<Str>>) -> Ref<Tuple> {
        let mut out = StrBuilder::new();
        quote::push_escaped(&mut out, Units::One(&data.data), Some(b'\''), false);
        Tuple::pair(Bytes::from_slice(out.units().as_bytes()), data.data.len())
    }

    /// Reads the escapes of a bytes literal.
    #[signature("data, errors=None, /")]
    fn escape_decode(data: &Value, errors: Option<&Obj<Str>>) -> Converted {
        let bytes = bytes_or_text(data)?;
        Ok(Tuple::pair(Bytes::new(escape::unescape_bytes(&bytes.data, &handler_name(errors)?)?), bytes.data.len()))
    }

    /// Gives the bytes of a bytes-like object, and their number.
    #[signature("data, errors=None, /")]
    fn readbuffer_encode(data: &Value, _errors: Option<&Obj<Str>>) -> Converted {
        bytes_or_text(data).map(|bytes| Tuple::pair(bytes.clone(), bytes.data.len()))
    }
}
