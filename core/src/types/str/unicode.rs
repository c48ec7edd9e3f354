//! Character properties and case mappings, as of Unicode 16, which CPython 3.14 has.
//!
//! Categories come from a crate of that version. The other tables are newer, so they are asked only about
//! characters that version 16 has.

use unicode_properties::{GeneralCategory as Category, UnicodeGeneralCategory};

use super::StrBuilder;

/// Later versions no longer count it as a lower-case letter.
const PHARYNGEAL_FRICATIVE: u32 = 0x295;

/// The ideographs that stand for numbers, though their category is that of letters.
const NUMERIC_IDEOGRAPHS: &str = "\
    㐅㒃㠪㭍一七万三两九二五亖京亿什仟仨伍佰俩倆億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿弌弍弎弐拐拾捌柒洞漆玖百皕秭肆萬貮貳贰鈎钩阡陆陌陸零\
    \u{f96b}\u{f973}\u{f978}\u{f9b2}\u{f9d1}\u{f9d3}\u{f9fd}\u{20001}\u{20064}\u{200e2}\u{20121}\u{2092a}\u{20983}\
    \u{2098c}\u{2099c}\u{20aea}\u{20afd}\u{20b19}\u{22390}\u{22998}\u{23b1b}\u{2626d}\u{2f890}";

fn category(code_point: u32) -> Category {
    char::from_u32(code_point).map_or(Category::Surrogate, UnicodeGeneralCategory::general_category)
}

fn assigned(code_point: u32) -> Option<char> {
    char::from_u32(code_point)
        .filter(|&character| code_point < 0x370 || character.general_category() != Category::Unassigned)
}

#[inline]
fn classify(code_point: u32, ascii: fn(&u8) -> bool, other: fn(u32) -> bool) -> bool {
    if code_point < 0x80 { ascii(&(code_point as u8)) } else { other(code_point) }
}

pub fn is_alpha(code_point: u32) -> bool {
    use Category::*;
    classify(code_point, u8::is_ascii_alphabetic, |code_point| {
        matches!(
            category(code_point),
            UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
        )
    })
}

pub fn is_decimal(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_digit, |code_point| category(code_point) == Category::DecimalNumber)
}

/// The value of a decimal digit of any script.
pub fn decimal_value(code_point: u32) -> Option<u8> {
    // Digits come in runs from zero to nine, some of them back to back.
    let run = (0..=code_point).rev().take_while(|&earlier| is_decimal(earlier)).count();
    run.checked_sub(1).map(|offset| (offset % 10) as u8)
}

pub fn is_digit(code_point: u32) -> bool {
    is_decimal(code_point)
        || matches!(code_point,
            0xb2 | 0xb3 | 0xb9 | 0x1369..=0x1371 | 0x19da | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089
            | 0x2460..=0x2468 | 0x2474..=0x247c | 0x2488..=0x2490 | 0x24ea | 0x24f5..=0x24fd | 0x24ff
            | 0x2776..=0x277e | 0x2780..=0x2788 | 0x278a..=0x2792 | 0x10a40..=0x10a43 | 0x10e60..=0x10e68
            | 0x11052..=0x1105a | 0x1f100..=0x1f10a)
}

pub fn is_numeric(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_digit, |code_point| match category(code_point) {
        Category::DecimalNumber | Category::LetterNumber | Category::OtherNumber => true,
        Category::OtherLetter => NUMERIC_IDEOGRAPHS.chars().any(|ideograph| code_point == ideograph.into()),
        _ => false,
    })
}

pub fn is_alphanumeric(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_alphanumeric, |code_point| is_alpha(code_point) || is_numeric(code_point))
}

#[inline]
pub fn is_space(code_point: u32) -> bool {
    match code_point {
        ..0x80 => matches!(code_point, 9..=13 | 0x1c..=0x20),
        _ => char::from_u32(code_point).is_some_and(char::is_whitespace),
    }
}

pub fn is_printable(code_point: u32) -> bool {
    use Category::*;
    classify(
        code_point,
        |byte| matches!(byte, b' '..=b'~'),
        |code_point| {
            !matches!(
                category(code_point),
                Control
                    | Format
                    | Surrogate
                    | PrivateUse
                    | Unassigned
                    | LineSeparator
                    | ParagraphSeparator
                    | SpaceSeparator
            )
        },
    )
}

pub fn is_lower(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_lowercase, |code_point| {
        code_point == PHARYNGEAL_FRICATIVE || assigned(code_point).is_some_and(char::is_lowercase)
    })
}

pub fn is_upper(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_uppercase, |code_point| assigned(code_point).is_some_and(char::is_uppercase))
}

pub fn is_cased(code_point: u32) -> bool {
    classify(code_point, u8::is_ascii_alphabetic, |code_point| {
        is_lower(code_point) || is_upper(code_point) || category(code_point) == Category::TitlecaseLetter
    })
}

pub fn is_case_ignorable(code_point: u32) -> bool {
    use Category::*;
    matches!(category(code_point), NonspacingMark | EnclosingMark | Format | ModifierLetter | ModifierSymbol)
        || matches!(
            code_point,
            0x27 | 0x2e
                | 0x3a
                | 0xb7
                | 0x387
                | 0x55f
                | 0x5f4
                | 0x2018
                | 0x2019
                | 0x2024
                | 0x2027
                | 0xfe13
                | 0xfe52
                | 0xfe55
                | 0xff07
                | 0xff0e
                | 0xff1a
        )
}

pub fn starts_identifier(code_point: u32) -> bool {
    code_point == '_'.into() || assigned(code_point).is_some_and(unicode_ident::is_xid_start)
}

pub fn continues_identifier(code_point: u32) -> bool {
    assigned(code_point).is_some_and(unicode_ident::is_xid_continue)
}

/// A case mapping. Zeros follow its one to three code points.
type Mapped = [u32; 3];

fn mapped(code_point: u32, upper: bool) -> Mapped {
    let Some(character) = char::from_u32(code_point) else { return [code_point, 0, 0] };
    let mut result = [0; 3];
    if upper {
        result.iter_mut().zip(character.to_uppercase()).for_each(|(place, part)| *place = part.into());
    } else {
        result.iter_mut().zip(character.to_lowercase()).for_each(|(place, part)| *place = part.into());
    }
    // No pair has been added below the Latin extensions since version 16.
    let is_known = |code_point| code_point < 0x1d00 || assigned(code_point).is_some();
    if result[0] == code_point || is_known(code_point) && is_known(result[0]) { result } else { [code_point, 0, 0] }
}

fn parts(mapping: Mapped) -> impl Iterator<Item = u32> {
    let length = 1 + usize::from(mapping[1] != 0) + usize::from(mapping[2] != 0);
    mapping.into_iter().take(length)
}

pub fn push_lower(code_point: u32, out: &mut StrBuilder) {
    match code_point {
        ..0x80 => out.push((code_point as u8).to_ascii_lowercase()),
        _ => parts(mapped(code_point, false)).for_each(|part| out.push(part)),
    }
}

pub fn push_upper(code_point: u32, out: &mut StrBuilder) {
    match code_point {
        ..0x80 => out.push((code_point as u8).to_ascii_uppercase()),
        _ => parts(mapped(code_point, true)).for_each(|part| out.push(part)),
    }
}

/// Title case is upper case followed by lower, but for digraphs, Georgian, and Greek with an iota below.
pub fn push_title(code_point: u32, out: &mut StrBuilder) {
    let upper = mapped(code_point, true);
    match code_point {
        0x149 => push_upper(code_point, out),
        0x1c4..=0x1cc => out.push(code_point - (code_point - 0x1c4) % 3 + 1),
        0x1f1..=0x1f3 => out.push('ǲ'),
        0x10d0..=0x10ff | 0x1fbc | 0x1fcc | 0x1ffc => out.push(code_point),
        0x1f80..=0x1faf => out.push(code_point | 8),
        0x1fb3 | 0x1fc3 | 0x1ff3 => out.push(code_point + 9),
        0x1fb2 | 0x1fb4 | 0x1fb7 | 0x1fc2 | 0x1fc4 | 0x1fc7 | 0x1ff2 | 0x1ff4 | 0x1ff7 => {
            parts(upper).for_each(|part| out.push(if part == 0x399 { 0x345 } else { part }));
        }
        _ => {
            out.push(upper[0]);
            parts(upper).skip(1).for_each(|part| push_lower(part, out));
        }
    }
}

/// Folding is a trip through lower, upper and lower case, but for the dotless i and Cherokee.
pub fn push_folded(code_point: u32, out: &mut StrBuilder) {
    match code_point {
        ..0x80 => out.push((code_point as u8).to_ascii_lowercase()),
        0x131 => out.push(code_point),
        0x13a0..=0x13fd | 0xab70..=0xabbf => push_upper(code_point, out),
        _ => {
            for lower in parts(mapped(code_point, false)) {
                parts(mapped(lower, true)).for_each(|upper| push_lower(upper, out));
            }
        }
    }
}
