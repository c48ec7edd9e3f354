//! The methods that `str` does not share with `bytes`.

use super::{StrIterator, translate, unicode};
use crate::format::fields;
use crate::format::spec::{Align, Sign, Spec};
use crate::prelude::*;
use crate::types::codecs;
use crate::types::text::{self, Casing, Text};

impl Obj<Str> {
    pub fn is_identifier(&self) -> bool {
        !self.is_empty()
            && unicode::starts_identifier(self.at(0))
            && self.code_points().skip(1).all(unicode::continues_identifier)
    }

    fn consists_of(&self, test: fn(u32) -> bool) -> bool {
        self.code_points().all(test)
    }

    pub fn write_formatted(&self, out: &mut StrBuilder, spec: &Obj<Str>) -> PyResult<()> {
        let spec = Spec::parse(spec, self.class(), Some('s'), Align::Left)?;
        let refused = match spec {
            _ if spec.kind != Some('s') => return Err(spec.unknown_kind(self.class())),
            Spec { sign: Some(Sign::Space), .. } => "Space",
            Spec { sign: Some(_), .. } => "Sign",
            Spec { no_negative_zero: true, .. } => "Negative zero coercion (z)",
            Spec { alternate: true, .. } => "Alternate form (#)",
            Spec { align: Align::AfterSign, .. } => "'=' alignment",
            _ => {
                let length = spec.precision.unwrap_or(u64::MAX).min(self.len() as u64) as usize;
                return spec.pad(out, self.units().slice(0..length), length);
            }
        };
        bail!(ValueError, "{refused} not allowed in string format specifier")
    }
}

#[methods]
impl Obj<Str> {
    #[signature("object='', encoding='utf-8', errors='strict'")]
    fn __new__(class: &Class, object: Option<&Value>, encoding: Option<&Value>, errors: Option<&Value>) -> Outcome {
        let text = match (object, encoding.or(errors)) {
            (Some(object), None) => ops::str(object),
            _ => {
                let names = codecs::Names::given("str", encoding, errors)?;
                ready(object.map_or(Ok(Str::new("")), |object| names.decode(object))?)
            }
        };
        if class.is(Str::class()) {
            return text;
        }
        let class = class.to_ref();
        text.then(move |text| text.into_str().copy_as(&class))
    }

    fn __repr__(&self) -> Ref<Str> {
        self.quoted()
    }

    fn __str__(&self) -> Ref<Str> {
        self.to_exact()
    }

    fn __hash__(&self) -> i64 {
        self.hash()
    }

    fn __iter__(&self) -> PyResult<Ref<StrIterator>> {
        StrIterator::over(self)
    }

    /// Pads and cuts it as the format spec says.
    fn __format__(&self, format_spec: &Obj<Str>) -> Outcome {
        if format_spec.is_empty() {
            return ops::str(&self.as_value());
        }
        let mut out = StrBuilder::new();
        self.write_formatted(&mut out, format_spec)?;
        ready(out)
    }

    fn __getnewargs__(&self) -> Ref<Tuple> {
        Tuple::new(&[self.to_exact().into()])
    }

    /// Gives its size in bytes, as 64-bit CPython would store it.
    fn __sizeof__(&self) -> usize {
        (if self.as_ascii().is_some() { 40 } else { 56 }) + (self.len() + 1) * self.units().width()
    }

    /// Gives a copy with the arguments in place of the fields in braces.
    fn format(&self, args: Args) -> Outcome {
        fields::format(self, args)
    }

    /// Gives a copy with the mapping's values in place of the fields in braces.
    fn format_map(&self, mapping: &Value) -> Outcome {
        fields::format_map(self, mapping)
    }

    /// Gives the text as bytes.
    #[signature("encoding='utf-8', errors='strict'")]
    fn encode(&self, encoding: Option<&Value>, errors: Option<&Value>) -> PyResult {
        codecs::Names::given("encode", encoding, errors)?.encode(self)
    }

    /// Gives a copy with new in place of old, at most count times.
    #[signature("old, new, /, count=-1")]
    fn replace(&self, old: &Obj<Str>, new: &Obj<Str>, count: Option<i64>) -> PyResult {
        text::replace(&Text::Str(self), old.units(), new.units(), count)
    }

    /// Gives a copy without differences of case, for comparing.
    fn casefold(this: &Value) -> Value {
        text::recase(this, Casing::Fold)
    }

    /// Tells whether it is all decimal digits, and not empty.
    fn isdecimal(&self) -> bool {
        !self.is_empty() && self.consists_of(unicode::is_decimal)
    }

    /// Tells whether it is all characters that stand for numbers, and not empty.
    fn isnumeric(&self) -> bool {
        !self.is_empty() && self.consists_of(unicode::is_numeric)
    }

    /// Tells whether it has no control characters, and no whitespace but spaces.
    fn isprintable(&self) -> bool {
        self.consists_of(unicode::is_printable)
    }

    /// Tells whether it has the form of a Python name.
    fn isidentifier(&self) -> bool {
        self.is_identifier()
    }

    /// Gives a copy with each character replaced by what the table has for its code point.
    fn translate(&self, table: &Value) -> PyResult<StrBuilder> {
        translate::translate(self, table)
    }

    /// Makes a table for translate, from a dict or from two strings of equal length and the characters to delete.
    #[staticmethod]
    fn maketrans(x: &Value, y: Option<&Obj<Str>>, z: Option<&Obj<Str>>) -> PyResult<Ref<Dict>> {
        translate::make_table(x, y, z)
    }
}
