//! `array`: a sequence of numbers that are stored as in C.

mod iterator;
mod methods;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::memoryview::item;

const TYPE_CODES: &str = "bBuwhHiIlLqQfd";

pub static MODULE: ModuleDef = ModuleDef {
    name: "array",
    doc: "Compact sequences of numbers of one type.",
    functions: &[FUNCTIONS],
    classes: &[Array::class],
    populate: Some(|globals| {
        globals.define("ArrayType", Array::class());
        globals.define("typecodes", TYPE_CODES);
        let sequences = crate::import::attribute("_collections_abc", "MutableSequence").wait()?;
        call_method(&sequences, name!("register"), &[Array::class().into()]).wait().map(drop)
    }),
};

#[derive(Trace)]
pub struct Array {
    code: u8,
    item_size: usize,
    store: Ref<ByteArray>,
}

class! {
    Array {
        name: "array",
        module: "array",
        doc: "A list whose items all have the C type that the type code names.",
        methods: &[methods::METHODS, methods::COMPARISONS, CLASS_GETITEM],
        flags: class_flags::SUBCLASSABLE
            | class_flags::CONCATENATES
            | class_flags::UNHASHABLE
            | class_flags::SEQUENCE
            | class_flags::WEAK_REFERABLE,
    }
}

impl Array {
    fn new(code: u8, bytes: Vec<u8>) -> Array {
        Array { code, item_size: item::item_size(code).unwrap_or(4), store: ByteArray::new(bytes) }
    }

    fn holds_text(&self) -> bool {
        matches!(self.code, b'u' | b'w')
    }

    #[inline(always)]
    pub fn length(&self) -> usize {
        self.store.len() >> self.item_size.trailing_zeros()
    }

    /// The bytes that a range of items takes.
    fn span(&self, start: usize, end: usize) -> std::ops::Range<usize> {
        start * self.item_size..end * self.item_size
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        let span = (index < self.length()).then(|| self.span(index, index + 1))?;
        let item = item::unpack(if self.holds_text() { b'I' } else { self.code }, &self.store.read()[span]);
        match item.as_small_int() {
            Some(code_point) if self.holds_text() => {
                Some(Str::from_code_point(if code_point > 0x10ffff { 0xfffd } else { code_point as u32 }).into())
            }
            _ => Some(item),
        }
    }

    /// The item is at the start of the result. This may run Python code.
    #[inline]
    fn encode(&self, value: &Value) -> PyResult<[u8; 8]> {
        let bits = match (self.code, value.downcast::<Str>()) {
            (b'u' | b'w', Some(text)) if text.len() == 1 => text.at(0).into(),
            (b'u' | b'w', Some(text)) => {
                bail!(TypeError, "array item must be a unicode character, not a string of length {}", text.len())
            }
            (b'u' | b'w', None) => bail!(TypeError, "array item must be a unicode character, not {}", value.class()),
            (b'f', _) => (ops::to_f64(value)? as f32).to_bits().into(),
            (b'd', _) => ops::to_f64(value)?.to_bits(),
            _ => {
                let number = match value.as_small_int() {
                    Some(number) => number.into(),
                    None => i128::try_from(ops::to_big_int(value)?).unwrap_or(i128::MAX),
                };
                let most = u64::MAX >> (64 - 8 * self.item_size + usize::from(self.code >= b'a'));
                if number > most.into() || number < if self.code >= b'a' { !i128::from(most) } else { 0 } {
                    return Err(self.overflow(number < 0));
                }
                number as u64
            }
        };
        Ok(bits.to_le_bytes())
    }

    #[cold]
    fn overflow(&self, is_negative: bool) -> Raised {
        let kind = match (self.code, is_negative) {
            (b'b', _) => "signed char",
            (b'B', _) => "unsigned byte integer",
            (b'h', _) => "signed short integer",
            (b'H', _) => "unsigned short",
            (b'i', _) => "signed integer",
            (b'I', false) => "unsigned int",
            (b'I' | b'L' | b'Q', true) => return error!(OverflowError, "can't convert negative value to unsigned int"),
            _ => return error!(OverflowError, "Python int too large to convert to C long"),
        };
        error!(OverflowError, "{kind} is {}", if is_negative { "less than minimum" } else { "greater than maximum" })
    }

    /// Replaces a range of items, which must lie within the array.
    fn splice(&self, start: usize, end: usize, bytes: &[u8]) -> PyResult<()> {
        let span = self.span(start, end);
        if span.len() != bytes.len() && self.store.check_resizable().is_err() {
            bail!(BufferError, "cannot resize an array that is exporting buffers");
        }
        self.store.splice(span, bytes)
    }

    fn push_bytes(&self, bytes: &[u8]) -> PyResult<()> {
        self.splice(self.length(), self.length(), bytes)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.store.read().to_vec()
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Makes the array that a pickle from CPython describes, on whichever machine it was written.
    fn _array_reconstructor(class: &Class, code: &Obj<Str>, format: i64, items: &Obj<Bytes>) -> Outcome {
        // After the two kinds of byte, each format comes little-endian and then big-endian.
        const FORMATS: &[u8] = b"BbHHhhIIiiQQqqffddHHww";
        if !class.is_subclass_of(Array::class()) {
            bail!(TypeError, "{class} is not a subtype of array.array");
        }
        let Some(code) = TYPE_CODES.bytes().find(|&known| code.code_points().eq([known.into()])) else {
            bail!(ValueError, "second argument must be a valid type code");
        };
        let Some(&stored) = usize::try_from(format).ok().and_then(|format| FORMATS.get(format)) else {
            bail!(ValueError, "third argument must be a valid machine format code.");
        };
        let source = Array::new(stored, items.data.to_vec());
        if !source.store.len().is_multiple_of(source.item_size) {
            bail!(ValueError, "invalid data length");
        } else if format % 2 == 1 {
            source.store.write().chunks_mut(source.item_size).for_each(<[u8]>::reverse);
        }
        let is_alike = (stored >= b'a') == (code >= b'a') && item::item_size(code) == Some(source.item_size);
        let array =
            Array::new(if format < 14 && !is_alike { stored } else { code }, Vec::new()).into_instance_of(class)?;
        match format {
            18 | 19 => call_method(source.store.value(), name!("decode"), &["utf-16-le".into()]),
            _ => ready(source.into_value()),
        }
        .then(move |items| array.push_all(&items).then(|_| array))
    }
}
