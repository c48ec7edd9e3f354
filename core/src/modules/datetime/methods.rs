//! The methods of `date`, `time` and `datetime` that are written in Rust.

use super::delta::{DAY, Delta, SECOND};
use super::moment::{Moment, Sort, arithmetic, c_int, compare};
use super::strftime::{strftime, write_padded};
use super::zone::{Zone, checked_zone};
use super::{calendar, datetime_class, iso, time_class};
use crate::modules::time::{new_struct_time, split_timestamp};
use crate::prelude::*;
use crate::types::operators::{comparison_methods, operator_methods};
use crate::world;

operator_methods!(OPERATORS for Operators by arithmetic: Add __add__ __radd__ Subtract __sub__ __rsub__);
comparison_methods!(COMPARISONS for Comparisons by compare);

type Given<'a> = Option<&'a Value>;

crate::struct_sequence! { fn week_date = "datetime" "IsoCalendarDate", ["year", "week", "weekday"] }

fn sort_of(class: &Class) -> Sort {
    match class {
        _ if class.is_subclass_of(datetime_class()) => Sort::DateTime,
        _ if class.is_subclass_of(Moment::class()) => Sort::Date,
        _ => Sort::Time,
    }
}

fn construct(sort: Sort, class: &Class, given: &[Given], zone: Given, fold: Option<i64>) -> PyResult<Ref<Moment>> {
    if let [Some(state), state_zone, None, ..] = given
        && let Some(moment) = Moment::from_state(sort, state, *state_zone)?
    {
        return moment.into_instance_of(class);
    } else if sort != Sort::Time
        && let Some(at) = given[..3].iter().position(Option::is_none)
    {
        given.iter().take(at).flatten().try_for_each(|value| c_int(value).map(drop))?;
        bail!(TypeError, "function missing required argument '{}' (pos {})", ["year", "month", "day"][at], at + 1);
    }
    Moment::from_arguments(sort, Moment::START, given, zone, fold.unwrap_or(0))?.into_instance_of(class)
}

/// For a time in UTC.
fn in_zone(class: &Class, seconds: i64, microseconds: i64, zone: Option<Ref<Zone>>) -> Outcome {
    let utc = Moment::from_timestamp(sort_of(class), seconds, microseconds, zone.clone())?;
    let Some(zone) = zone else { return utc.make(class) };
    match &zone.offset {
        Some(offset) => utc.shifted(0, offset.total() as i64)?.make(class),
        None => utc.make(class).then(move |utc| call_method(zone.value(), name!("fromutc"), &[utc])),
    }
}

impl Obj<Moment> {
    fn replaced(&self, sort: Sort, given: &[Given], zone: Given, fold: Option<i64>) -> Outcome {
        let own_zone = Value::from(self.zone.clone());
        let (zone, fold) = (zone.or(Some(&own_zone)), fold.unwrap_or(self.fold.into()));
        Moment::from_arguments(sort, self.fields(), given, zone, fold)?.make(self.class())
    }

    fn broken_down(&self, is_summer: i64) -> [i64; 9] {
        calendar::broken_down(self.ordinal(), calendar::clock(self.time / SECOND), is_summer)
    }
}

#[methods(SHARED)]
impl Obj<Moment> {
    fn __repr__(&self) -> PyResult<String> {
        let zone = self.zone.as_ref().map(|zone| ops::repr_now(zone.value())).transpose()?;
        Ok(self.repr(self.class(), zone.map(|zone| zone.to_string())))
    }

    fn __str__(&self) -> Outcome {
        let separator = (self.sort == Sort::DateTime).then(|| " ".into());
        call_method(&self.as_value(), name!("isoformat"), separator.as_slice())
    }

    fn __hash__(&self) -> PyResult<i64> {
        self.hash()
    }

    /// As strftime, or as str if the format is empty.
    fn __format__(&self, format: &Value) -> Outcome {
        match format.downcast::<Str>() {
            None => bail!(TypeError, "__format__() argument 1 must be str, not {}", format.class()),
            Some(text) if text.is_empty() => ops::str(&self.as_value()),
            Some(_) => call_method(&self.as_value(), name!("strftime"), &lend([format])),
        }
    }

    fn __reduce__(&self) -> Value {
        self.reduce(2)
    }

    /// Writes it in a format such as '%d %B %Y'.
    #[signature("format")]
    fn strftime(&self, format: &Value) -> PyResult<StrBuilder> {
        let Some(pattern) = format.downcast::<Str>() else {
            bail!(TypeError, "strftime() argument 1 must be str, not {}", format.class());
        };
        let fields = self.broken_down(-1);
        strftime(pattern, &fields, &|code, out| {
            match code {
                'f' => write_padded(out, self.time % SECOND, 6, b'0'),
                'z' | ':' => iso::write_offset(out, self.offset()?, if code == 'z' { "" } else { ":" }),
                'Z' => self.tzname()?.into_iter().for_each(|name| out.push_text(&name)),
                'Y' => write_padded(out, self.year.into(), 4, b'0'),
                'G' => write_padded(out, calendar::week_of(self.ordinal() - fields[6] + 3).0, 4, b'0'),
                'F' => iso::write_date(out, self),
                _ => return Ok(false),
            }
            Ok(true)
        })
    }

    /// Reads text in a form of ISO 8601, such as isoformat writes.
    #[classmethod]
    fn fromisoformat(class: &Class, string: &Value) -> Outcome {
        iso::parse(sort_of(class), string)?.make(class)
    }
}

#[methods(OF_CLOCKS)]
impl Obj<Moment> {
    #[getter]
    fn hour(&self) -> i64 {
        self.fields()[3]
    }

    #[getter]
    fn minute(&self) -> i64 {
        self.fields()[4]
    }

    #[getter]
    fn second(&self) -> i64 {
        self.fields()[5]
    }

    #[getter]
    fn microsecond(&self) -> i64 {
        self.time % SECOND
    }

    #[getter]
    fn tzinfo(&self) -> Option<Ref<Zone>> {
        self.zone.clone()
    }

    #[getter]
    fn fold(&self) -> u8 {
        self.fold.into()
    }

    /// Returns how far the time zone is ahead of UTC, or None.
    fn utcoffset(&self) -> PyResult<Option<Ref<Delta>>> {
        self.ask_zone(name!("utcoffset"))
    }

    /// Returns how much of the offset is for summer time, or None.
    fn dst(&self) -> PyResult<Option<Ref<Delta>>> {
        self.ask_zone(name!("dst"))
    }

    /// Returns the name of the time zone, or None.
    fn tzname(&self) -> PyResult<Option<Ref<Str>>> {
        let Some(zone) = &self.zone else { return Ok(None) };
        let name = call_method(zone.value(), name!("tzname"), &[self.for_zone()]).wait()?.unless_none();
        (name.map(Value::into_ref).transpose())
            .map_err(|other| error!(TypeError, "tzinfo.tzname() must return None or a string, not '{}'", other.class()))
    }

    fn __reduce_ex__(&self, protocol: i64) -> Value {
        self.reduce(protocol)
    }
}

struct Date;

#[methods(DATE)]
impl Date {
    #[signature("year=..., month=..., day=...")]
    fn __new__(
        class: &Class,
        year: Option<&Value>,
        month: Option<&Value>,
        day: Option<&Value>,
    ) -> PyResult<Ref<Moment>> {
        construct(Sort::Date, class, &[year, month, day], None, None)
    }

    #[getter]
    fn year(this: &Obj<Moment>) -> u32 {
        this.year.into()
    }

    #[getter]
    fn month(this: &Obj<Moment>) -> u8 {
        this.month
    }

    #[getter]
    fn day(this: &Obj<Moment>) -> u8 {
        this.day
    }

    /// Returns the day that holds so many seconds since the start of 1970.
    #[classmethod]
    fn fromtimestamp(class: &Class, timestamp: &Value) -> Outcome {
        in_zone(class, split_timestamp(timestamp, f64::floor)?.0, 0, None)
    }

    /// Returns the day with this number, where 1 January of year 1 is day 1.
    #[classmethod]
    fn fromordinal(class: &Class, ordinal: &Value) -> Outcome {
        match c_int(ordinal)? {
            ..1 => bail!(ValueError, "ordinal must be >= 1"),
            ordinal => Date::on_day(class, ordinal),
        }
    }

    /// Returns the day with this ISO year, week and weekday.
    #[classmethod]
    #[signature("year, week, day")]
    fn fromisocalendar(class: &Class, year: &Value, week: &Value, day: &Value) -> Outcome {
        let part = |value| match i32::try_from(ops::to_clamped_i64(&ops::index(value)?)?) {
            Ok(number) => Ok(i64::from(number)),
            Err(_) => Err(error!(ValueError, "ISO calendar component out of range")),
        };
        Date::on_day(class, iso::day_of_week(part(year)?, part(week)?, part(day)?)?)
    }

    #[helper]
    fn on_day(class: &Class, ordinal: i64) -> Outcome {
        Moment::on_day(Sort::Date, ordinal, 0, None)?.make(class)
    }

    /// Returns the number of the day, where 1 January of year 1 is day 1.
    fn toordinal(this: &Obj<Moment>) -> i64 {
        this.ordinal()
    }

    /// Returns the day of the week, from 0 for Monday.
    fn weekday(this: &Obj<Moment>) -> i64 {
        calendar::weekday(this.ordinal())
    }

    /// Returns the day of the week, from 1 for Monday.
    fn isoweekday(this: &Obj<Moment>) -> i64 {
        Date::weekday(this) + 1
    }

    /// Returns the ISO year, week and weekday.
    fn isocalendar(this: &Obj<Moment>) -> PyResult {
        let (year, week) = calendar::week_of(this.ordinal() - Date::weekday(this) + 3);
        crate::types::struct_sequence::new(week_date(), &[year, week, Date::isoweekday(this)].map(Value::from))
    }

    /// Writes the date as YYYY-MM-DD.
    fn isoformat(this: &Obj<Moment>) -> StrBuilder {
        let mut out = StrBuilder::new();
        iso::write_date(&mut out, this);
        out
    }

    /// Returns a time.struct_time.
    fn timetuple(this: &Obj<Moment>) -> PyResult {
        new_struct_time(this.broken_down(this.dst()?.map_or(-1, |dst| (dst.total() != 0).into())), None)
    }

    /// Returns a copy with other values for some fields.
    #[signature("year=..., month=..., day=...")]
    fn replace(this: &Obj<Moment>, year: Option<&Value>, month: Option<&Value>, day: Option<&Value>) -> Outcome {
        this.replaced(this.sort, &[year, month, day], None, None)
    }
}

struct Time;

#[methods(TIME)]
impl Time {
    #[signature("hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0")]
    fn __new__(
        class: &Class,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
        microsecond: Option<&Value>,
        tzinfo: Option<&Value>,
        fold: Option<i64>,
    ) -> PyResult<Ref<Moment>> {
        construct(Sort::Time, class, &[hour, minute, second, microsecond], tzinfo, fold)
    }

    /// Writes the time as HH:MM:SS, with any fraction and offset.
    #[signature("timespec='auto'")]
    fn isoformat(this: &Obj<Moment>, timespec: Option<&Obj<Str>>) -> PyResult<StrBuilder> {
        let mut out = StrBuilder::new();
        iso::write_time(&mut out, this, timespec).map(|()| out)
    }

    /// Returns a copy with other values for some fields.
    #[signature("hour=..., minute=..., second=..., microsecond=..., tzinfo=..., *, fold=...")]
    fn replace(
        this: &Obj<Moment>,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
        microsecond: Option<&Value>,
        tzinfo: Option<&Value>,
        fold: Option<i64>,
    ) -> Outcome {
        this.replaced(Sort::Time, &[hour, minute, second, microsecond], tzinfo, fold)
    }
}

struct DateTime;

#[methods(DATE_TIME)]
impl DateTime {
    #[signature("year=..., month=..., day=..., hour=0, minute=0, second=0, microsecond=0, tzinfo=None, *, fold=0")]
    fn __new__(
        class: &Class,
        year: Option<&Value>,
        month: Option<&Value>,
        day: Option<&Value>,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
        microsecond: Option<&Value>,
        tzinfo: Option<&Value>,
        fold: Option<i64>,
    ) -> PyResult<Ref<Moment>> {
        construct(Sort::DateTime, class, &[year, month, day, hour, minute, second, microsecond], tzinfo, fold)
    }

    /// Returns a copy with other values for some fields.
    #[signature(
        "year=..., month=..., day=..., hour=..., minute=..., second=..., microsecond=..., tzinfo=..., *, fold=..."
    )]
    fn replace(
        this: &Obj<Moment>,
        year: Option<&Value>,
        month: Option<&Value>,
        day: Option<&Value>,
        hour: Option<&Value>,
        minute: Option<&Value>,
        second: Option<&Value>,
        microsecond: Option<&Value>,
        tzinfo: Option<&Value>,
        fold: Option<i64>,
    ) -> Outcome {
        this.replaced(Sort::DateTime, &[year, month, day, hour, minute, second, microsecond], tzinfo, fold)
    }

    /// Returns the present date and time.
    #[classmethod]
    #[signature("tz=None")]
    fn now(class: &Class, tz: Option<&Value>) -> Outcome {
        let (zone, now) = (checked_zone(tz)?, (world::wall_clock() / 1000) as i64);
        in_zone(class, now / SECOND, now % SECOND, zone)
    }

    /// Returns the date and time so many seconds after the start of 1970.
    #[classmethod]
    #[signature("timestamp, tz=None")]
    fn fromtimestamp(class: &Class, timestamp: &Value, tz: Option<&Value>) -> Outcome {
        let (zone, (seconds, microseconds)) = (checked_zone(tz)?, split_timestamp(timestamp, f64::round_ties_even)?);
        in_zone(class, seconds, microseconds, zone)
    }

    /// Joins a date and a time.
    #[classmethod]
    #[signature("date, time, tzinfo=...")]
    fn combine(class: &Class, date: &Value, time: &Value, tzinfo: Option<&Value>) -> Outcome {
        let part = |position: u8, value: &Value, class: &Class| match value.downcast::<Moment>() {
            Some(moment) if value.is_instance_of(class) => Ok(Moment::clone(moment)),
            _ => Err(error!(TypeError, "combine() argument {position} must be {class}, not {}", value.class())),
        };
        let (date, Moment { time, fold, zone, .. }) = (part(1, date, Moment::class())?, part(2, time, time_class())?);
        let zone = if tzinfo.is_some() { checked_zone(tzinfo)? } else { zone };
        Moment { sort: Sort::DateTime, time, fold, zone, ..date }.make(class)
    }

    /// Returns the date alone.
    fn date(this: &Obj<Moment>) -> Value {
        Moment { sort: Sort::Date, time: 0, fold: false, zone: None, ..Moment::clone(this) }.into_value()
    }

    /// Returns the time alone, without the time zone.
    fn time(this: &Obj<Moment>) -> Outcome {
        Moment { sort: Sort::Time, year: 1900, month: 1, day: 1, zone: None, ..Moment::clone(this) }.make(time_class())
    }

    /// Returns the time alone, with the time zone.
    fn timetz(this: &Obj<Moment>) -> Outcome {
        Moment { sort: Sort::Time, year: 1900, month: 1, day: 1, ..Moment::clone(this) }.make(time_class())
    }

    /// Returns the seconds since the start of 1970.
    fn timestamp(this: &Obj<Moment>) -> PyResult<f64> {
        let local = this.local() - calendar::EPOCH * DAY;
        match this.offset()? {
            Some(offset) => Ok(Delta::from_short(local - offset).into_object().total_seconds()),
            None if this.zone.is_some() => bail!(TypeError, "can't subtract offset-naive and offset-aware datetimes"),
            None => Ok(local.div_euclid(SECOND) as f64 + local.rem_euclid(SECOND) as f64 / 1e6),
        }
    }

    /// Writes the date and time as YYYY-MM-DDTHH:MM:SS, with any fraction and offset.
    #[signature("sep='T', timespec='auto'")]
    fn isoformat(this: &Obj<Moment>, sep: Option<&Value>, timespec: Option<&Obj<Str>>) -> PyResult<StrBuilder> {
        let mut out = Date::isoformat(this);
        let refuse =
            |found: String| error!(TypeError, "isoformat() argument 1 must be a unicode character, not {found}");
        match sep.map(|sep| (sep, sep.downcast::<Str>())) {
            None => out.push(b'T'),
            Some((_, Some(text))) if text.len() == 1 => out.push_text(text),
            Some((_, Some(text))) => return Err(refuse(format!("a string of length {}", text.len()))),
            Some((other, None)) => return Err(refuse(other.class().to_string())),
        }
        iso::write_time(&mut out, this, timespec).map(|()| out)
    }
}
