//! The built-in functions that make or read text.

use crate::format::fields;
use crate::prelude::*;
use crate::types::text::Text;

struct TextFunctions;

#[functions]
impl TextFunctions {
    /// Gives the text that shows an object to a programmer.
    fn repr(obj: &Value) -> Outcome {
        ops::repr(obj)
    }

    /// Is like repr, but escapes all that is not ASCII.
    fn ascii(obj: &Value) -> Outcome {
        fields::convert(obj, Some('a'.into()))
    }

    /// Gives the value as text, laid out by the format spec.
    #[signature("value, format_spec='', /")]
    fn format(value: &Value, format_spec: Option<&Obj<Str>>) -> Outcome {
        ops::format(value, format_spec.unwrap_or_else(|| name!("")))
    }

    /// Gives the character that has this code point.
    fn chr(i: &Value) -> PyResult<Ref<Str>> {
        match ops::to_clamped_i64(i)? {
            code_point @ 0..0x11_0000 => Ok(Str::from_code_point(code_point as u32)),
            _ => bail!(ValueError, "chr() arg not in range(0x110000)"),
        }
    }

    /// Gives the code point of a character.
    fn ord(character: &Value) -> PyResult<u32> {
        if !matches!(character.kind(), Some(Kind::Str | Kind::Bytes | Kind::ByteArray)) {
            bail!(TypeError, "ord() expected string of length 1, but {} found", character.class());
        }
        let text = Text::of(character);
        match (text.units().get(0), text.len()) {
            (Some(code_point), 1) => Ok(code_point),
            (_, length) => bail!(TypeError, "ord() expected a character, but string of length {length} found"),
        }
    }
}
