//! Changing the case of text, and asking what kind of characters it has. In bytes, only ASCII letters count.

use super::Text;
use super::split::is_blank;
use crate::prelude::*;
use crate::types::str::{Units, unicode};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Casing {
    Lower,
    Upper,
    Fold,
    Swap,
    Title,
    Capitalize,
}

fn recase_ascii(bytes: &mut [u8], casing: Casing) {
    match casing {
        Casing::Lower | Casing::Fold => bytes.make_ascii_lowercase(),
        Casing::Upper => bytes.make_ascii_uppercase(),
        Casing::Swap => bytes.iter_mut().filter(|byte| byte.is_ascii_alphabetic()).for_each(|byte| *byte ^= 0x20),
        Casing::Title | Casing::Capitalize => {
            let mut starts = true;
            for byte in bytes {
                *byte = if starts { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() };
                starts = casing == Casing::Title && !byte.is_ascii_alphabetic();
            }
        }
    }
}

/// Whether the capital sigma at this index ends a word.
fn is_final_sigma(units: Units, index: usize) -> bool {
    let matters = |&unit: &u32| !unicode::is_case_ignorable(unit);
    units.slice(0..index).iter().rfind(matters).is_some_and(unicode::is_cased)
        && !units.slice(index + 1..units.len()).iter().find(matters).is_some_and(unicode::is_cased)
}

fn recase_unicode(units: Units, casing: Casing) -> StrBuilder {
    let (mut result, mut starts) = (StrBuilder::new(), true);
    for (index, unit) in units.iter().enumerate() {
        match casing {
            Casing::Upper if unit < 0x80 => result.push((unit as u8).to_ascii_uppercase()),
            Casing::Lower if unit < 0x80 => result.push((unit as u8).to_ascii_lowercase()),
            Casing::Upper => unicode::push_upper(unit, &mut result),
            Casing::Fold => unicode::push_folded(unit, &mut result),
            Casing::Title | Casing::Capitalize if starts => unicode::push_title(unit, &mut result),
            Casing::Swap if unicode::is_lower(unit) => unicode::push_upper(unit, &mut result),
            Casing::Swap if !unicode::is_upper(unit) => result.push(unit),
            _ if unit == 'Σ'.into() && is_final_sigma(units, index) => result.push('ς'),
            _ => unicode::push_lower(unit, &mut result),
        }
        starts = casing == Casing::Title && !unicode::is_cased(unit);
    }
    result
}

pub(crate) fn recase(this: &Value, casing: Casing) -> Value {
    let text = Text::of(this);
    match text {
        Text::Str(text) if let Some(&[mut only]) = text.as_ascii().map(str::as_bytes) => {
            recase_ascii(std::slice::from_mut(&mut only), casing);
            Str::from_code_point(only.into()).into()
        }
        Text::Str(text) if text.as_ascii().is_none() => recase_unicode(text.units(), casing).into(),
        _ => {
            let mut bytes = smallvec::SmallVec::<u8, 64>::from(text.units().as_bytes());
            recase_ascii(&mut bytes, casing);
            text.make(Units::One(&bytes))
        }
    }
}

/// The code points that may have a property: in bytes, zero stands for all that is not ASCII.
fn characters<'a>(text: &'a Text) -> impl Iterator<Item = u32> + 'a {
    let is_str = text.is_str();
    text.units().iter().map(move |unit| if is_str || unit < 0x80 { unit } else { 0 })
}

fn consists_of(this: &Value, test: fn(u32) -> bool) -> bool {
    if let Some(text) = this.exact::<Str>().and_then(|text| text.as_ascii()) {
        return !text.is_empty() && text.bytes().all(|byte| test(byte.into()));
    }
    let text = Text::of(this);
    text.len() != 0 && characters(&text).all(test)
}

/// Whether there are cased characters, and all pass the test.
fn has_only_case(this: &Value, test: fn(u32) -> bool) -> bool {
    if let Some(&[only]) = this.exact::<Str>().and_then(|text| text.as_ascii()).map(str::as_bytes) {
        return test(only.into());
    }
    let (text, mut found) = (Text::of(this), false);
    let passes = |unit| {
        let passes = test(unit);
        found |= passes;
        passes || !unicode::is_cased(unit)
    };
    characters(&text).all(passes) && found
}

struct Cases;

#[methods]
impl Cases {
    /// Gives a copy in lower case.
    fn lower(this: &Value) -> Value {
        recase(this, Casing::Lower)
    }

    /// Gives a copy in upper case.
    fn upper(this: &Value) -> Value {
        recase(this, Casing::Upper)
    }

    /// Gives a copy with upper and lower case exchanged.
    fn swapcase(this: &Value) -> Value {
        recase(this, Casing::Swap)
    }

    /// Gives a copy in which each word starts with its only capital.
    fn title(this: &Value) -> Value {
        recase(this, Casing::Title)
    }

    /// Gives a copy that starts with its only capital.
    fn capitalize(this: &Value) -> Value {
        recase(this, Casing::Capitalize)
    }

    /// Tells whether it is all letters, and not empty.
    fn isalpha(this: &Value) -> bool {
        consists_of(this, unicode::is_alpha)
    }

    /// Tells whether it is all letters and numbers, and not empty.
    fn isalnum(this: &Value) -> bool {
        consists_of(this, unicode::is_alphanumeric)
    }

    /// Tells whether it is all digits, and not empty.
    fn isdigit(this: &Value) -> bool {
        consists_of(this, unicode::is_digit)
    }

    /// Tells whether it is all whitespace, and not empty.
    fn isspace(this: &Value) -> bool {
        consists_of(this, if this.is_a::<Str>() { unicode::is_space } else { |unit| is_blank(unit, false) })
    }

    /// Tells whether it is all ASCII.
    fn isascii(this: &Value) -> bool {
        match Text::of(this) {
            Text::Str(text) => text.as_ascii().is_some(),
            text => text.units().as_bytes().is_ascii(),
        }
    }

    /// Tells whether it has cased letters, all of them lower case.
    fn islower(this: &Value) -> bool {
        has_only_case(this, unicode::is_lower)
    }

    /// Tells whether it has cased letters, all of them upper case.
    fn isupper(this: &Value) -> bool {
        has_only_case(this, unicode::is_upper)
    }

    /// Tells whether it has words, each starting with its only capital.
    fn istitle(this: &Value) -> bool {
        let (text, mut in_word, mut found) = (Text::of(this), false, false);
        for unit in characters(&text) {
            let is_cased = unicode::is_cased(unit);
            if is_cased && unicode::is_lower(unit) != in_word {
                return false;
            }
            in_word = is_cased;
            found |= is_cased;
        }
        found
    }
}
