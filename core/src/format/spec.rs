//! A parsed format spec: `[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][type]`.

use crate::prelude::*;
use crate::types::str::{Units, unicode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Center,
    /// `=`: the padding goes between the sign and the digits.
    AfterSign,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    Space,
}

#[derive(Clone, Copy)]
pub struct Spec {
    pub fill: u32,
    pub align: Align,
    pub sign: Option<Sign>,
    pub no_negative_zero: bool,
    pub alternate: bool,
    pub width: u64,
    pub grouping: Option<u8>,
    pub precision: Option<u64>,
    pub fraction_grouping: Option<u8>,
    pub kind: Option<char>,
}

struct Reader<'a> {
    text: &'a Obj<Str>,
    position: usize,
}

impl Reader<'_> {
    fn peek(&self, ahead: usize) -> Option<char> {
        let at = self.position + ahead;
        (at < self.text.len()).then(|| char::from_u32(self.text.at(at)).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn take(&mut self, wanted: char) -> bool {
        let found = self.peek(0) == Some(wanted);
        self.position += usize::from(found);
        found
    }

    fn align(&self, ahead: usize) -> Option<Align> {
        Some(match self.peek(ahead)? {
            '<' => Align::Left,
            '>' => Align::Right,
            '^' => Align::Center,
            '=' => Align::AfterSign,
            _ => return None,
        })
    }

    fn number(&mut self) -> PyResult<Option<u64>> {
        let mut number = None;
        while let Some(digit) = self.peek(0).and_then(digit_value) {
            let so_far = number.unwrap_or(0);
            if so_far > (i64::MAX as u64 - u64::from(digit)) / 10 {
                bail!(ValueError, "Too many decimal digits in format string");
            }
            number = Some(so_far * 10 + u64::from(digit));
            self.position += 1;
        }
        Ok(number)
    }

    fn grouping(&mut self) -> PyResult<Option<u8>> {
        let (comma, underscore) = (self.take(','), self.take('_'));
        if underscore && (comma || self.peek(0) == Some(',')) {
            bail!(ValueError, "Cannot specify both ',' and '_'.");
        }
        Ok(comma.then_some(b',').or(underscore.then_some(b'_')))
    }
}

fn digit_value(digit: char) -> Option<u32> {
    if digit.is_ascii() { digit.to_digit(10) } else { unicode::decimal_value(digit.into()).map(u32::from) }
}

fn shown(kind: char) -> String {
    if ('!'..'\u{80}').contains(&kind) { kind.into() } else { format!("\\x{:x}", u32::from(kind)) }
}

impl Spec {
    /// What an empty spec means for a number.
    pub const NUMBER: Spec = Spec {
        fill: b' ' as u32,
        align: Align::Right,
        sign: None,
        no_negative_zero: false,
        alternate: false,
        width: 0,
        grouping: None,
        precision: None,
        fraction_grouping: None,
        kind: None,
    };

    /// `class` is that of the value being formatted, for messages.
    pub fn parse(text: &Obj<Str>, class: &Class, default_kind: Option<char>, default_align: Align) -> PyResult<Spec> {
        fixed_state!(fn recent() -> [Cell<(u64, Spec)>; 32] = [const { Cell::new((0, Spec::NUMBER)) }; 32]);
        let Some(short) = text.as_ascii().filter(|text| text.len() < 8) else {
            return Spec::read(text, class, default_kind, default_align);
        };
        // Seven bits for each character. The first stand for the defaults, and are never all zero.
        let defaults = u64::from(default_kind.unwrap_or(' ')) << 2 | default_align as u64;
        let key = short.bytes().fold(defaults | 1 << 10, |key, byte| key << 7 | u64::from(byte));
        let place = &recent()[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 59) as usize];
        if place.get().0 != key {
            place.set((key, Spec::read(text, class, default_kind, default_align)?));
        }
        Ok(place.get().1)
    }

    fn read(text: &Obj<Str>, class: &Class, default_kind: Option<char>, default_align: Align) -> PyResult<Spec> {
        let mut reader = Reader { text, position: 0 };
        let (fill, align) = match reader.align(1) {
            Some(align) => (Some(text.at(0)), Some(align)),
            None => (None, reader.align(0)),
        };
        reader.position = usize::from(fill.is_some()) + usize::from(align.is_some());
        let signs = [('+', Sign::Plus), ('-', Sign::Minus), (' ', Sign::Space)];
        let sign = signs.into_iter().find(|&(symbol, _)| reader.take(symbol)).map(|(_, sign)| sign);
        let (no_negative_zero, alternate) = (reader.take('z'), reader.take('#'));
        let zeros = fill.is_none() && reader.take('0');
        let mut spec = Spec {
            fill: fill.unwrap_or(if zeros { '0' } else { ' ' }.into()),
            align: align.unwrap_or(if zeros && default_align == Align::Right {
                Align::AfterSign
            } else {
                default_align
            }),
            sign,
            no_negative_zero,
            alternate,
            width: reader.number()?.unwrap_or(0),
            grouping: reader.grouping()?,
            ..Spec::NUMBER
        };
        if reader.take('.') {
            (spec.precision, spec.fraction_grouping) = (reader.number()?, reader.grouping()?);
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                bail!(ValueError, "Format specifier missing precision");
            }
        }
        if reader.peek(1).is_some() {
            bail!(ValueError, "Invalid format specifier '{text}' for object of type '{class}'");
        }
        spec.kind = reader.peek(0).or(default_kind).filter(|&kind| kind != '\0' || default_kind.is_some());
        let misplaced = match spec.kind {
            None | Some('\0' | 'd' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%') => None,
            Some('b' | 'o' | 'x' | 'X') if spec.grouping == Some(b'_') => None,
            Some('n') => spec.grouping.or(spec.fraction_grouping),
            Some(_) => spec.grouping,
        };
        if let (Some(separator), Some(kind)) = (misplaced, spec.kind) {
            bail!(ValueError, "Cannot specify '{}' with '{}'.", char::from(separator), shown(kind));
        }
        Ok(spec)
    }

    #[cold]
    pub fn unknown_kind(&self, class: &Class) -> Raised {
        error!(ValueError, "Unknown format code '{}' for object of type '{class}'", shown(self.kind.unwrap_or('\0')))
    }

    /// How much padding goes before and after something this long.
    pub fn margins(&self, length: usize) -> PyResult<(usize, usize)> {
        if self.width <= length as u64 {
            return Ok((0, 0));
        }
        let total = heap::reserve_items::<u32>(self.width - length as u64)?;
        let before = match self.align {
            Align::Left => 0,
            Align::Center => total / 2,
            Align::Right | Align::AfterSign => total,
        };
        Ok((before, total - before))
    }

    pub fn write_fill(&self, out: &mut StrBuilder, count: usize) {
        out.push_copies(self.fill, count);
    }

    /// Writes `text`, which has `length` code points, padded to the width.
    pub fn pad(&self, out: &mut StrBuilder, text: Units, length: usize) -> PyResult<()> {
        let (before, after) = self.margins(length)?;
        self.write_fill(out, before);
        out.push_units(text);
        self.write_fill(out, after);
        Ok(())
    }
}
