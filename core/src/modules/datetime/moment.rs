//! What `date`, `time` and `datetime` share: their fields, comparison, arithmetic and pickled state.

use super::calendar::{self, SECONDS_IN_DAY};
use super::delta::{DAY, Delta, SECOND, as_delta};
use super::zone::{Zone, checked_zone};
use super::{datetime_class, time_class};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::sequence::reduction;

const LAST_ORDINAL: i64 = 3_652_059;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Date,
    Time,
    DateTime,
}

/// A `time` is on 1 January 1900, and a `date` is at midnight.
#[derive(Clone, Trace)]
pub struct Moment {
    #[untraced]
    pub sort: Sort,
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub fold: bool,
    /// Microseconds since midnight.
    pub time: i64,
    pub zone: Option<Ref<Zone>>,
}

/// The year, month, day, hour, minute, second and microsecond.
pub type Fields = [i64; 7];

impl Sort {
    pub fn class(self) -> &'static Class {
        match self {
            Sort::Date => Moment::class(),
            Sort::Time => time_class(),
            Sort::DateTime => datetime_class(),
        }
    }

    /// Which of the fields its constructor takes.
    pub fn span(self) -> std::ops::Range<usize> {
        match self {
            Sort::Date => 0..3,
            Sort::Time => 3..7,
            Sort::DateTime => 0..7,
        }
    }
}

pub fn c_int(value: &Value) -> PyResult<i64> {
    match ops::to_i64(value)? {
        0x8000_0000.. => bail!(OverflowError, "signed integer is greater than maximum"),
        ..-0x8000_0000 => bail!(OverflowError, "signed integer is less than minimum"),
        number => Ok(number),
    }
}

impl Moment {
    pub const START: Fields = [1900, 1, 1, 0, 0, 0, 0];

    pub fn new(sort: Sort, fields: Fields, zone: Option<Ref<Zone>>, fold: i64) -> PyResult<Moment> {
        let [year, month, day, hour, minute, second, microsecond] = fields;
        let check = |name: &str, value: i64, least: i64, most: i64| match (least..=most).contains(&value) {
            true => Ok(()),
            false => Err(error!(ValueError, "{name} must be in {least}..{most}, not {value}")),
        };
        check("year", year, 1, 9999)?;
        check("month", month, 1, 12)?;
        if !(1..=28).contains(&day)
            && let last = calendar::days_in_month(year, month)
            && !(1..=last).contains(&day)
        {
            bail!(ValueError, "day {day} must be in range 1..{last} for month {month} in year {year}");
        }
        check("hour", hour, 0, 23)?;
        check("minute", minute, 0, 59)?;
        check("second", second, 0, 59)?;
        check("microsecond", microsecond, 0, SECOND - 1)?;
        if fold & !1 != 0 {
            bail!(ValueError, "fold must be either 0 or 1, not {fold}");
        }
        let time = (hour * 3600 + minute * 60 + second) * SECOND + microsecond;
        Ok(Moment { sort, year: year as u16, month: month as u8, day: day as u8, fold: fold == 1, time, zone })
    }

    /// From arguments, of which those that are absent keep their value in `fields`.
    pub fn from_arguments(
        sort: Sort,
        mut fields: Fields,
        given: &[Option<&Value>],
        zone: Option<&Value>,
        fold: i64,
    ) -> PyResult<Moment> {
        for (field, value) in fields[sort.span()].iter_mut().zip(given) {
            *field = value.map_or(Ok(*field), c_int)?;
        }
        let moment = Moment::new(sort, fields, None, fold)?;
        Ok(Moment { zone: checked_zone(zone)?, ..moment })
    }

    pub fn on_day(sort: Sort, ordinal: i64, time: i64, zone: Option<Ref<Zone>>) -> PyResult<Moment> {
        let [year, month, day] = calendar::civil(ordinal);
        if !(1..=9999).contains(&year) {
            bail!(ValueError, "year must be in 1..9999, not {year}");
        }
        Ok(Moment { sort, year: year as u16, month: month as u8, day: day as u8, fold: false, time, zone })
    }

    pub fn from_timestamp(sort: Sort, seconds: i64, microseconds: i64, zone: Option<Ref<Zone>>) -> PyResult<Moment> {
        let time = if sort == Sort::Date { 0 } else { seconds.rem_euclid(SECONDS_IN_DAY) * SECOND + microseconds };
        Moment::on_day(sort, seconds.div_euclid(SECONDS_IN_DAY) + calendar::EPOCH, time, zone)
    }

    pub fn fields(&self) -> Fields {
        let [hour, minute, second] = calendar::clock(self.time / SECOND);
        [self.year.into(), self.month.into(), self.day.into(), hour, minute, second, self.time % SECOND]
    }

    pub fn ordinal(&self) -> i64 {
        calendar::ordinal(self.year.into(), self.month.into(), self.day.into())
    }

    /// Microseconds since the day before the first, by the local clock.
    pub fn local(&self) -> i64 {
        self.ordinal() * DAY + self.time
    }

    /// A subclass gets the fields through its own constructor.
    pub fn make(self, class: &Class) -> Outcome {
        if class.is(self.sort.class()) {
            return ready(self.into_instance_of(class)?);
        }
        let mut values: Vec<Value> = self.fields()[self.sort.span()].iter().map(|&field| field.into()).collect();
        values.extend((self.sort != Sort::Date).then(|| self.zone.into()));
        values.extend(self.fold.then(|| 1.into()));
        let names = self.fold.then(|| name!("fold").to_ref());
        call_with(&class.as_value(), Args { values: &values, names: names.as_slice() })
    }

    pub fn shifted(&self, days: i64, microseconds: i64) -> PyResult<Moment> {
        let time = self.time + microseconds;
        match self.ordinal() + days + time.div_euclid(DAY) {
            day @ 1..=LAST_ORDINAL => Moment::on_day(self.sort, day, time.rem_euclid(DAY), self.zone.clone()),
            _ => bail!(OverflowError, "date value out of range"),
        }
    }

    /// The moment whose pickled state this is, if it is one.
    pub fn from_state(sort: Sort, state: &Value, zone: Option<&Value>) -> PyResult<Option<Moment>> {
        let units: Vec<u32> = match (state.downcast::<Bytes>(), state.downcast::<Str>()) {
            (Some(bytes), _) => bytes.data.iter().take(11).map(|&byte| byte.into()).collect(),
            (_, Some(text)) => text.code_points().take(11).collect(),
            _ => return Ok(None),
        };
        let ([high, low, month, day], clock) = match (sort, &units[..]) {
            (Sort::Date, &[a, b, month @ 1..=12, d]) => ([a, b, month, d], [0; 6]),
            (Sort::Time, &[a, b, c, d, e, f]) if a & 127 < 24 => ([7, 108, 1 | a & 128, 1], [a & !128, b, c, d, e, f]),
            (Sort::DateTime, &[a, b, c, d, e, f, g, h, i, j]) if (1..=12).contains(&(c & 127)) => {
                ([a, b, c, d], [e, f, g, h, i, j])
            }
            _ => return Ok(None),
        };
        if units.iter().any(|&unit| unit > 255) {
            bail!(
                ValueError,
                "Failed to encode latin1 string when unpickling a {} object. pickle.load(data, encoding='latin1') is \
                 assumed.",
                sort.class().name()
            );
        }
        let zone =
            checked_zone(zone).map_err(|raised| (raised.discard(), error!(TypeError, "bad tzinfo state arg")).1)?;
        let [hour, minute, second, a, b, c] = clock;
        let fields = [high << 8 | low, month & 127, day, hour, minute, second, a << 16 | b << 8 | c];
        Moment::new(sort, fields.map(i64::from), zone, (month >> 7).into()).map(Some)
    }

    /// `zone` is the text for the time zone.
    pub fn repr(&self, class: &Class, zone: Option<String>) -> String {
        let fields = self.fields();
        let unsaid = fields[5..].iter().rev().take_while(|&&field| field == 0).count();
        let said = &fields[self.sort.span().start..self.sort.span().end.min(7 - unsaid)];
        let numbers = said.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let zone = zone.map(|zone| format!(", tzinfo={zone}")).unwrap_or_default();
        let fold = if self.fold { ", fold=1" } else { "" };
        let (first, second) = if self.sort == Sort::Time { (&*zone, fold) } else { (fold, &*zone) };
        format!("{class}({numbers}{first}{second})")
    }
}

impl Obj<Moment> {
    /// What the time zone's methods are given.
    pub fn for_zone(&self) -> Value {
        if self.sort == Sort::Time { Value::NONE } else { self.into() }
    }

    pub fn ask_zone(&self, method: &Obj<Str>) -> PyResult<Option<Ref<Delta>>> {
        self.zone.as_ref().map_or(Ok(None), |zone| zone.ask(method, &self.for_zone()))
    }

    /// In microseconds.
    pub fn offset(&self) -> PyResult<Option<i64>> {
        Ok(self.ask_zone(name!("utcoffset"))?.map(|offset| offset.total() as i64))
    }

    fn offset_with_fold(&self, fold: bool) -> PyResult<Option<i64>> {
        if fold == self.fold || self.zone.as_ref().is_none_or(|zone| zone.offset.is_some()) {
            return self.offset();
        }
        Moment { fold, ..Moment::clone(self) }.into_instance_of(self.class())?.offset()
    }

    fn shares_zone(&self, other: &Moment) -> bool {
        self.zone.as_ref().map(|zone| zone.value().bits()) == other.zone.as_ref().map(|zone| zone.value().bits())
    }

    /// In microseconds. `None` if only one has an offset.
    fn since(&self, other: &Obj<Moment>) -> PyResult<Option<i64>> {
        let local = self.local() - other.local();
        Ok(match if self.shares_zone(other) { (None, None) } else { (self.offset()?, other.offset()?) } {
            (None, None) => Some(local),
            (own, others) => own.zip(others).map(|(own, others)| local - own + others),
        })
    }

    pub fn hash(&self) -> PyResult<i64> {
        let instant = self.local() - self.offset_with_fold(false)?.unwrap_or(0);
        Ok((instant.wrapping_mul(0x5851_f42d_4c95_7f2d) as u64).rotate_left(32) as i64 & i64::MAX >> 14)
    }

    pub fn reduce(&self, protocol: i64) -> Value {
        let [year, month, day, hour, minute, second, micro] = self.fields();
        let mut state =
            [year >> 8, year, month, day, hour, minute, second, micro >> 16, micro >> 8, micro].map(|it| it as u8);
        state[if self.sort == Sort::Time { 4 } else { 2 }] |= u8::from(self.fold && protocol > 3) << 7;
        let span = [0..4, 4..10, 0..10][self.sort as usize].clone();
        let arguments = [Bytes::from_slice(&state[span]).into(), self.zone.clone().into()];
        reduction(self.class().into(), &arguments[..1 + usize::from(self.zone.is_some())], None)
    }
}

fn alike<'a>(left: &'a Value, right: &'a Value) -> Option<(&'a Obj<Moment>, &'a Obj<Moment>)> {
    left.downcast::<Moment>().zip(right.downcast::<Moment>()).filter(|(left, right)| left.sort == right.sort)
}

pub fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let Some((left, right)) = alike(left, right) else { return ready(Value::NOT_IMPLEMENTED) };
    if left.shares_zone(right) {
        let key = |moment: &Moment| (moment.year, moment.month, moment.day, moment.time);
        return ready(ops::ordering_satisfies(key(left).cmp(&key(right)), op));
    }
    // A time that a change of the clocks repeats or skips equals none in another zone.
    let is_doubtful = |it: &Obj<Moment>| Ok(it.sort != Sort::Time && it.offset_with_fold(!it.fold)? != it.offset()?);
    match (left.since(right)?, op) {
        (gap, CompareOp::Equal | CompareOp::NotEqual) => {
            ready((gap == Some(0) && !is_doubtful(left)? && !is_doubtful(right)?) == (op == CompareOp::Equal))
        }
        (Some(gap), _) => ready(ops::ordering_satisfies(gap.cmp(&0), op)),
        (None, _) => bail!(TypeError, "can't compare offset-naive and offset-aware {}s", left.sort.class().name()),
    }
}

/// `+` and `-`.
pub fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    match (left.downcast::<Moment>(), as_delta(right)) {
        (Some(moment), Some(delta)) => {
            let sign = if op == BinaryOp::Add { 1 } else { -1 };
            let rest = if moment.sort == Sort::Date { 0 } else { delta.rest };
            moment.shifted(sign * i64::from(delta.days), sign * rest)?.make(moment.class())
        }
        (None, None) if op == BinaryOp::Add && left.is_a::<Delta>() => arithmetic(op, right, left),
        _ => match alike(left, right).filter(|_| op == BinaryOp::Subtract) {
            Some((left, right)) => match left.since(right)? {
                Some(gap) => ready(Delta::from_short(gap).into_value()),
                None => bail!(TypeError, "can't subtract offset-naive and offset-aware datetimes"),
            },
            None => ready(Value::NOT_IMPLEMENTED),
        },
    }
}
