//! Dates and times in the forms of ISO 8601.

use super::calendar;
use super::delta::{Delta, SECOND};
use super::moment::{Fields, Moment, Sort};
use super::strftime::write_padded;
use super::zone::{Timezone, timezone};
use crate::prelude::*;

pub fn write_date(out: &mut StrBuilder, moment: &Moment) {
    write_padded(out, moment.year.into(), 4, b'0');
    for part in [moment.month, moment.day] {
        out.push(b'-');
        write_padded(out, part.into(), 2, b'0');
    }
}

/// `parts` counts hours, minutes, seconds, thousandths and millionths.
fn write_clock(out: &mut StrBuilder, time: i64, parts: usize, separator: &str) {
    for (index, part) in calendar::clock(time / SECOND).into_iter().enumerate().take(parts) {
        out.push_str(if index == 0 { "" } else { separator });
        write_padded(out, part, 2, b'0');
    }
    if parts > 3 {
        out.push(b'.');
        write_padded(out, time % SECOND / if parts == 4 { 1000 } else { 1 }, (parts - 3) * 3, b'0');
    }
}

pub fn write_offset(out: &mut StrBuilder, offset: Option<i64>, separator: &str) {
    if let Some(offset) = offset {
        out.push(if offset < 0 { b'-' } else { b'+' });
        let parts = if offset % SECOND != 0 { 5 } else { 2 + usize::from(offset % (60 * SECOND) != 0) };
        write_clock(out, offset.abs(), parts, separator);
    }
}

pub fn write_time(out: &mut StrBuilder, moment: &Obj<Moment>, timespec: Option<&Obj<Str>>) -> PyResult<()> {
    let names = ["auto", "hours", "minutes", "seconds", "milliseconds", "microseconds"];
    let parts = match timespec.map_or(Some(0), |wanted| names.iter().position(|name| wanted.equals_ascii(name))) {
        None => bail!(ValueError, "Unknown timespec value"),
        Some(0) if moment.time % SECOND == 0 => 3,
        Some(0) => 5,
        Some(parts) => parts,
    };
    write_clock(out, moment.time, parts, ":");
    moment.offset().map(|offset| write_offset(out, offset, ":"))
}

pub fn day_of_week(year: i64, week: i64, day: i64) -> PyResult<i64> {
    let fourth = calendar::ordinal(year, 1, 4);
    let monday = fourth - calendar::weekday(fourth) + (week - 1) * 7;
    if !(1..=9999).contains(&year) {
        bail!(ValueError, "year must be in 1..9999, not {year}");
    } else if calendar::week_of(monday + 3).0 != year {
        bail!(ValueError, "Invalid week: {week}");
    } else if !(1..=7).contains(&day) {
        bail!(ValueError, "Invalid weekday: {day} (range is [1, 7])");
    }
    Ok(monday + day - 1)
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn take(&mut self, byte: u8) -> bool {
        self.0.strip_prefix(&[byte]).map(|rest| self.0 = rest).is_some()
    }

    fn digits_ahead(&self, skipped: usize) -> usize {
        self.0.iter().skip(skipped).take_while(|byte| byte.is_ascii_digit()).count()
    }

    fn number(&mut self, length: usize) -> Option<i64> {
        let digits;
        (digits, self.0) = self.0.split_at_checked(length)?;
        digits.iter().try_fold(0, |number, digit| digit.is_ascii_digit().then(|| number * 10 + i64::from(digit - b'0')))
    }

    fn date(&mut self) -> Option<[i64; 3]> {
        let (year, has_dashes) = (self.number(4)?, self.take(b'-'));
        if !self.take(b'W') {
            let month = self.number(2).filter(|_| self.take(b'-') == has_dashes)?;
            return Some([year, month, self.number(2)?]);
        }
        let week = self.number(2)?;
        // Any character can come before the time, so only the count of digits tells it from a day.
        let has_day = match has_dashes {
            true => self.digits_ahead(1) <= 1 && self.take(b'-'),
            false => matches!(self.digits_ahead(0), count if count == 1 || count > 0 && count % 2 == 0),
        };
        let day = if has_day { self.number(1)? } else { 1 };
        day_of_week(year, week, day).map_err(Raised::discard).ok().map(calendar::civil)
    }

    fn clock(&mut self) -> Option<[i64; 4]> {
        let mut parts = [self.number(2)?, 0, 0, 0];
        let has_colons = self.0.starts_with(b":");
        for part in &mut parts[1..3] {
            if !(if has_colons { self.take(b':') } else { self.digits_ahead(0) > 0 }) {
                return Some(parts);
            }
            *part = self.number(2)?;
        }
        if self.take(b'.') || self.take(b',') {
            let count = Some(self.digits_ahead(0)).filter(|&count| count > 0)?;
            parts[3] = self.number(count.min(6))? * 10i64.pow(6 - count.min(6) as u32);
            self.0 = &self.0[count.saturating_sub(6)..];
        }
        Some(parts)
    }

    /// The fields, and any offset in microseconds.
    fn moment(&mut self, sort: Sort) -> Option<(Fields, Option<i64>)> {
        let (mut fields, mut offset) = (Moment::START, None);
        if sort == Sort::Time {
            self.take(b'T');
        } else {
            fields[..3].copy_from_slice(&self.date()?);
        }
        if sort == Sort::Time || sort == Sort::DateTime && self.0.split_off_first().is_some() {
            fields[3..].copy_from_slice(&self.clock()?);
            let is_behind = self.take(b'-');
            if is_behind || self.take(b'+') {
                let [hours, minutes, seconds, microseconds] = self.clock()?;
                let size = (hours * 3600 + minutes * 60 + seconds) * SECOND + microseconds;
                offset = Some(if is_behind { -size } else { size });
            } else if self.take(b'Z') {
                offset = Some(0);
            }
        }
        self.0.is_empty().then_some((fields, offset))
    }
}

pub fn parse(sort: Sort, source: &Value) -> PyResult<Moment> {
    let Some(text) = source.downcast::<Str>() else { bail!(TypeError, "fromisoformat: argument must be str") };
    let narrowed = || text.code_points().map(|unit| unit.min(255) as u8).collect::<Vec<_>>().into();
    let bytes = text.as_ascii().map_or_else(narrowed, |ascii| std::borrow::Cow::from(ascii.as_bytes()));
    let Some((mut fields, offset)) = Reader(&bytes).moment(sort) else {
        bail!(ValueError, "Invalid isoformat string: {}", ops::repr_now(source)?);
    };
    let zone = offset.map(|it| Timezone::__new__(timezone(), &Delta::from_short(it).into_value(), None)).transpose()?;
    let is_end_of_day = fields[3] == 24;
    if is_end_of_day && fields[4..] != [0; 3] {
        bail!(ValueError, "minute, second, and microsecond must be 0 when hour is 24");
    }
    fields[3] = if is_end_of_day { 0 } else { fields[3] };
    let moment = Moment::new(sort, fields, zone.and_then(|zone| zone.into_ref().ok()), 0)?;
    if is_end_of_day && sort != Sort::Time {
        Moment::on_day(sort, moment.ordinal() + 1, 0, moment.zone)
    } else {
        Ok(moment)
    }
}
