//! `strftime`, in the C locale, with the GNU C library's flags and widths, as in `%-d`.

use super::calendar;
use crate::format::decimal::integer_digits;
use crate::prelude::*;
use crate::types::str::Units;

const DAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: &str = "January February March April May June July August September October November December";

/// Writes a directive in its own way and gives true, or leaves it. `%:z` comes as `:`.
pub type Special<'a> = &'a dyn Fn(char, &mut StrBuilder) -> PyResult<bool>;

pub fn write_padded(out: &mut StrBuilder, number: i64, width: usize, fill: u8) {
    let mut buffer = [0; 24];
    let digits = integer_digits(number.unsigned_abs(), &mut buffer);
    if number < 0 {
        out.push(b'-');
    }
    (digits.len() + usize::from(number < 0)..width).for_each(|_| out.push(fill));
    out.push_units(Units::One(digits));
}

/// The number for a directive, and its width.
fn number(code: char, fields: &[i64; 9]) -> Option<(i64, usize)> {
    let &[year, month, day, hour, minute, second, weekday, day_of_year, _] = fields;
    let week = || calendar::week_of(calendar::ordinal(year, 1, day_of_year - weekday + 3));
    Some(match code {
        'Y' => (year, 1),
        'm' => (month, 2),
        'd' | 'e' => (day, 2),
        'H' | 'k' => (hour, 2),
        'M' => (minute, 2),
        'S' => (second, 2),
        'y' => (year.rem_euclid(100), 2),
        'C' => (year.div_euclid(100), 2),
        'I' | 'l' => ((hour + 11) % 12 + 1, 2),
        'j' => (day_of_year, 3),
        'u' => (weekday + 1, 1),
        'w' => ((weekday + 1) % 7, 1),
        'U' | 'W' => ((day_of_year + 6 - (weekday + i64::from(code == 'U')) % 7) / 7, 2),
        'G' => (week().0, 1),
        'g' => (week().0.rem_euclid(100), 2),
        'V' => (week().1, 2),
        's' => (calendar::seconds(fields), 1),
        _ => return None,
    })
}

fn words(code: char, fields: &[i64; 9]) -> Option<&'static str> {
    let (day, month) = (|| DAYS.get(fields[6] as usize).copied(), || MONTHS.split(' ').nth(fields[1] as usize - 1));
    Some(match code {
        'a' => &day()?[..3],
        'A' => day()?,
        'b' | 'h' => &month()?[..3],
        'B' => month()?,
        'p' | 'P' => ["AM", "PM", "am", "pm"][usize::from(fields[3] >= 12) + 2 * usize::from(code == 'P')],
        'Z' | 'z' if fields[8] < 0 => "",
        'Z' => "UTC",
        'z' => "+0000",
        'n' => "\n",
        't' => "\t",
        '%' => "%",
        _ => return None,
    })
}

fn shorthand(code: char) -> Option<&'static str> {
    Some(match code {
        'c' => "%a %b %e %H:%M:%S %Y",
        'D' | 'x' => "%m/%d/%y",
        'F' => "%Y-%m-%d",
        'r' => "%I:%M:%S %p",
        'R' => "%H:%M",
        'T' | 'X' => "%H:%M:%S",
        _ => return None,
    })
}

/// The fields are those of a `struct_time`, and are in range.
pub fn strftime(pattern: &Obj<Str>, fields: &[i64; 9], special: Special) -> PyResult<StrBuilder> {
    let (mut out, mut at) = (StrBuilder::new(), 0);
    let peek = |at| if at < pattern.len() { char::from_u32(pattern.at(at)).unwrap_or_default() } else { '\0' };
    while at < pattern.len() {
        let start = at;
        at += 1;
        if peek(start) != '%' {
            out.push(pattern.at(start));
            continue;
        } else if (peek(at) != ':' || peek(at + 1) == 'z') && special(peek(at), &mut out)? {
            at += 1 + usize::from(peek(at) == ':');
            continue;
        }
        let (mut padding, mut case, mut width) = (None, None, 0u64);
        while let flag @ ('_' | '-' | '0' | '^' | '#') = peek(at) {
            *(if matches!(flag, '^' | '#') { &mut case } else { &mut padding }) = Some(flag);
            at += 1;
        }
        while let Some(digit) = peek(at).to_digit(10) {
            (width, at) = (width.saturating_mul(10).saturating_add(digit.into()), at + 1);
        }
        at += usize::from(matches!(peek(at), 'E' | 'O'));
        let (code, width) = (peek(at), heap::reserve(width)?);
        if let Some((number, usual_width)) = number(code, fields) {
            let is_spaced = padding.map_or(matches!(code, 'e' | 'k' | 'l'), |padding| padding != '0');
            let width = if padding == Some('-') { width } else { width.max(usual_width) };
            write_padded(&mut out, number, width, if is_spaced { b' ' } else { b'0' });
        } else {
            let mut text = match (words(code, fields), shorthand(code)) {
                (Some(words), _) => words.to_owned(),
                (_, Some(longhand)) => strftime(Str::intern(longhand), fields, &|_, _| Ok(false))?.finish().to_string(),
                _ => {
                    out.push_text(&pattern.substring(start..at));
                    continue;
                }
            };
            match case {
                Some('#') if matches!(code, 'p' | 'Z') => text.make_ascii_lowercase(),
                Some(_) => text.make_ascii_uppercase(),
                None => {}
            }
            (text.len()..width).for_each(|_| out.push(if padding == Some('0') { b'0' } else { b' ' }));
            out.push_str(&text);
        }
        at += 1;
    }
    Ok(out)
}
