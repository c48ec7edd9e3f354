//! `%` formatting, for strings and for bytes.

use super::spec::{Align, Sign, Spec};
use super::{fields, number};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::{self, Bytes};
use crate::types::str::Units;
use crate::types::text::Text;

struct Interpolator {
    /// A string or bytes: a `bytearray` could change on the way.
    template: Value,
    /// The bytes-like template as it was given, which decides the type of the result.
    original: Option<Value>,
    mapping: Option<Value>,
    is_str: bool,
    position: usize,
    /// A tuple of arguments, or the only one.
    arguments: Value,
    is_tuple: bool,
    used: usize,
    out: StrBuilder,
}

impl Interpolator {
    #[inline]
    fn units(template: &Value) -> Units<'_> {
        match template.downcast::<Str>() {
            Some(text) => text.units(),
            None => Units::One(template.downcast::<Bytes>().map_or(&[], |bytes| &bytes.data)),
        }
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        Self::units(&self.template).get(self.position).map(|unit| unit.min(0xff) as u8)
    }

    fn take(&mut self, wanted: u8) -> bool {
        let found = self.peek() == Some(wanted);
        self.position += usize::from(found);
        found
    }

    fn unused(&self) -> &[Value] {
        let tuple = self.arguments.downcast::<Tuple>().filter(|_| self.is_tuple);
        &tuple.map_or(std::slice::from_ref(&self.arguments), |tuple| tuple.items())[self.used..]
    }

    fn next_argument(&mut self) -> PyResult {
        let Some(argument) = self.unused().first().cloned() else {
            bail!(TypeError, "not enough arguments for format string");
        };
        self.used += 1;
        Ok(argument)
    }

    /// Copies text up to the next conversion, and tells whether there is one.
    fn copy_literal(&mut self) -> bool {
        let units = Self::units(&self.template);
        loop {
            let rest = units.slice(self.position..units.len());
            let length = match rest {
                Units::One(bytes) => bytes.iter().position(|&byte| byte == b'%'),
                _ => rest.iter().position(|unit| unit == '%'.into()),
            };
            let is_escape = length.is_some_and(|length| rest.get(length + 1) == Some('%'.into()));
            let copied = length.unwrap_or(rest.len()) + usize::from(is_escape);
            self.out.push_units(rest.slice(0..copied));
            self.position += copied + 1;
            if !is_escape {
                return length.is_some();
            }
        }
    }

    fn key(&mut self) -> PyResult {
        let (start, mut depth) = (self.position, 1usize);
        while depth > 0 {
            match self.peek() {
                Some(b'(') => depth += 1,
                Some(b')') => depth -= 1,
                Some(_) => {}
                None => bail!(ValueError, "incomplete format key"),
            }
            self.position += 1;
        }
        Ok(Text::of(&self.template).piece(start..self.position - 1))
    }

    /// A width or a precision.
    fn count(&mut self, limit: i64, what: &str) -> PyResult<i64> {
        if self.take(b'*') {
            let argument = self.next_argument()?;
            if !argument.is_instance_of(BigInt::class()) {
                bail!(TypeError, "* wants int");
            } else if limit < i64::MAX && i32::try_from(ops::to_clamped_i64(&argument)?).is_err() {
                bail!(OverflowError, "Python int too large to convert to C int");
            }
            return ops::to_i64(&argument);
        }
        let mut count = 0;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            let digit = i64::from(digit - b'0');
            if count > (limit - digit) / 10 {
                bail!(ValueError, "{what} too big");
            }
            count = count * 10 + digit;
            self.position += 1;
        }
        Ok(count)
    }

    fn spec(&mut self) -> PyResult<Spec> {
        let (mut spec, mut zeros) = (Spec::NUMBER, false);
        loop {
            match self.peek() {
                Some(b'-') => spec.align = Align::Left,
                Some(b'+') => spec.sign = Some(Sign::Plus),
                Some(b' ') => spec.sign = spec.sign.or(Some(Sign::Space)),
                Some(b'#') => spec.alternate = true,
                Some(b'0') => zeros = true,
                _ => break,
            }
            self.position += 1;
        }
        let width = self.count(i64::MAX, "width")?;
        spec.width = width.unsigned_abs();
        if self.take(b'.') {
            let what = if self.is_str { "precision" } else { "prec" };
            spec.precision = Some(self.count(i32::MAX.into(), what)?.max(0) as u64);
        }
        let _ignored_size = self.take(b'h') || self.take(b'l') || self.take(b'L');
        let Some(kind) = self.peek() else { bail!(ValueError, "incomplete format") };
        self.position += 1;
        spec.kind = Some(kind.into());
        if width < 0 {
            spec.align = Align::Left;
        } else if zeros && spec.align != Align::Left && !b"srabc".contains(&kind) {
            (spec.fill, spec.align) = ('0'.into(), Align::AfterSign);
        }
        Ok(spec)
    }

    fn write_text(&mut self, text: &Value, spec: &Spec) -> PyResult<()> {
        let units = Self::units(text);
        let length = spec.precision.unwrap_or(u64::MAX).min(units.len() as u64) as usize;
        spec.pad(&mut self.out, units.slice(0..length), length)
    }

    fn character(&self, value: &Value) -> PyResult<u32> {
        let (wanted, limit, range) = match self.is_str {
            true => ("an int or a unicode character", 0x11_0000, "0x110000"),
            false => ("an integer in range(256) or a single byte", 256, "256"),
        };
        let found = match value.kind() {
            Some(Kind::Str) if self.is_str => "string",
            Some(Kind::Bytes) if !self.is_str => "bytes object",
            Some(Kind::ByteArray) if !self.is_str => "bytearray object",
            _ if !ops::has_index(value) => bail!(TypeError, "%c requires {wanted}, not {}", value.class()),
            _ => match ops::to_clamped_i64(value)? {
                unit if (0..limit).contains(&unit) => return Ok(unit as u32),
                _ => bail!(OverflowError, "%c arg not in range({range})"),
            },
        };
        let text = Text::of(value);
        let only = text.units().get(0).filter(|_| text.len() == 1);
        only.ok_or_else(|| error!(TypeError, "%c requires {wanted}, not a {found} of length {}", text.len()))
    }

    /// Any conversion but those that give text.
    fn write_number(&mut self, value: &Value, spec: &Spec) -> PyResult<()> {
        match spec.kind.unwrap_or_default() {
            kind @ ('d' | 'i' | 'u' | 'o' | 'x' | 'X') => {
                number::write_int(&mut self.out, &integer(value, kind)?, spec)
            }
            'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                let real = ops::to_f64(value).or_else(|raised| {
                    let _cause = if self.is_str { Err(raised) } else { raised.catch(exc::Exception()) }?;
                    bail!(TypeError, "float argument required, not {}", value.class())
                })?;
                number::write_float(&mut self.out, real, spec)
            }
            'c' => {
                let character = self.character(value)?;
                spec.pad(&mut self.out, Units::Four(&[character]), 1)
            }
            kind => {
                let index = self.position - 1;
                let code = Self::units(&self.template).get(index).unwrap_or_default();
                let shown = if (31..127).contains(&code) || !self.is_str { kind } else { '?' };
                bail!(ValueError, "unsupported format character '{shown}' (0x{code:x}) at index {index}")
            }
        }
    }
}

fn integer(value: &Value, kind: char) -> PyResult {
    let (class, truncates) = (value.class(), matches!(kind, 'd' | 'i' | 'u'));
    let result = if value.as_small_int().is_some() || value.is_instance_of(BigInt::class()) {
        return Ok(value.clone());
    } else if truncates && class.has_slot(Slot::Int) {
        call(&BigInt::class().as_value(), &lend([value])).wait()
    } else {
        ops::index(value)
    };
    result.or_else(|raised| {
        raised.catch(exc::TypeError())?;
        let wanted = if truncates { "a real number" } else { "an integer" };
        bail!(TypeError, "%{kind} format: {wanted} is required, not {class}")
    })
}

fn bytes_of(value: &Value) -> Outcome {
    if let Some(outcome) = bytes::from_special_method(value) {
        return outcome;
    }
    let Some(buffer) = Buffer::try_of_any_layout(value)? else {
        let class = value.class();
        bail!(TypeError, "%b requires a bytes-like object, or an object that implements __bytes__, not '{class}'");
    };
    ready(buffer.frozen())
}

impl Interpolator {
    /// Writes a conversion, unless that takes a call: then gives the call's outcome, for `write_text`.
    fn convert(&mut self) -> PyResult<Option<(Flow, Spec)>> {
        let is_written = match (self.peek(), self.unused().first().cloned()) {
            (Some(b's'), Some(value)) if self.is_str => fields::write_plain(&mut self.out, &value),
            (Some(b'd'), Some(value)) => value.as_small_int().map(|it| number::write_i64(&mut self.out, it)).is_some(),
            _ => false,
        };
        if is_written {
            (self.position, self.used) = (self.position + 1, self.used + 1);
            return Ok(None);
        }
        let (spec, value) = (self.spec()?, self.next_argument()?);
        let text = match spec.kind {
            Some(letter @ ('s' | 'r' | 'a')) if self.is_str => fields::convert(&value, Some(letter.into())),
            Some('r' | 'a') => fields::convert(&value, Some('a'.into())),
            Some('s' | 'b') if !self.is_str => bytes_of(&value),
            _ => return self.write_number(&value, &spec).map(|()| None),
        };
        Ok(Some((text?, spec)))
    }

    fn use_only(&mut self, argument: Value) {
        (self.arguments, self.is_tuple, self.used) = (argument, false, 0);
    }

    /// `has_argument` says that it stands in a conversion whose key has been looked up.
    fn run(mut self, mut has_argument: bool) -> Outcome {
        while has_argument || self.copy_literal() {
            if !std::mem::take(&mut has_argument) && self.take(b'(') {
                let Some(mapping) = self.mapping.clone() else { bail!(TypeError, "format requires a mapping") };
                match ops::get_item(&mapping, &self.key()?)?.into_ready() {
                    Ok(argument) => self.use_only(argument),
                    Err(pending) => {
                        return Ok(pending).then(move |argument| {
                            self.use_only(argument);
                            self.run(true)
                        });
                    }
                }
            }
            let Some((text, spec)) = self.convert()? else { continue };
            match text.into_ready() {
                Ok(text) => self.write_text(&text, &spec)?,
                Err(pending) => {
                    return Ok(pending).then(move |text| self.write_text(&text, &spec).and_then(|()| self.run(false)));
                }
            }
            runtime::poll()?;
        }
        if self.mapping.is_none() && !self.unused().is_empty() {
            let kind = if self.is_str { "string" } else { "bytes" };
            bail!(TypeError, "not all arguments converted during {kind} formatting");
        }
        ready(self.original.as_ref().map_or_else(|| self.out.finish().into(), |it| Text::of(it).make(self.out.units())))
    }
}

/// `template % arguments`.
pub fn interpolate(template: &Value, arguments: &Value) -> Outcome {
    let (is_str, is_tuple) = (template.is_a::<Str>(), arguments.is_a::<Tuple>());
    let is_text = arguments.is_a::<Str>() || !is_str && matches!(arguments.kind(), Some(Kind::Bytes | Kind::ByteArray));
    let mapping = (!is_tuple && !is_text && arguments.class().has_slot(Slot::GetItem)).then(|| arguments.clone());
    let original = (!is_str).then(|| template.clone());
    let template = if is_str { template.clone() } else { Buffer::of(template)?.frozen().into() };
    let (arguments, out) = (arguments.clone(), StrBuilder::new());
    Interpolator { template, original, mapping, is_str, position: 0, arguments, is_tuple, used: 0, out }.run(false)
}
