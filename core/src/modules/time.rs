//! `time`. Local time is UTC, and the locale is C.

use super::ModuleDef;
use super::datetime::calendar::{self, SECONDS_IN_DAY};
use super::datetime::{c_int, strftime};
use crate::prelude::*;
use crate::types::float;
use crate::vm::threads::{self, Wait};
use crate::{import, struct_sequence, world};

const NANOSECONDS: f64 = 1e9;
const CLOCKS: [&str; 5] =
    ["CLOCK_REALTIME", "CLOCK_MONOTONIC", "CLOCK_PROCESS_CPUTIME_ID", "CLOCK_THREAD_CPUTIME_ID", "CLOCK_MONOTONIC_RAW"];

pub static MODULE: ModuleDef = ModuleDef {
    name: "time",
    doc: "Clocks, sleeping and calendar time. The time zone is UTC.",
    functions: &[FUNCTIONS],
    classes: &[struct_time],
    populate: Some(|globals| {
        ["timezone", "altzone", "daylight"].into_iter().for_each(|name| globals.define(name, 0));
        (0..).zip(CLOCKS).for_each(|(number, name)| globals.define(name, number));
        globals.define("tzname", Tuple::pair("UTC", "UTC"));
        globals.define("_STRUCT_TM_ITEMS", 11);
        Ok(())
    }),
};

struct_sequence! {
    fn struct_time = "time" "struct_time",
    ["tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst"],
    hidden ["tm_zone", "tm_gmtoff"]
}

/// A length of time in seconds, as nanoseconds.
pub fn duration(seconds: &Value) -> PyResult<i64> {
    if !seconds.is_instance_of(float::Float::class()) && !ops::has_index(seconds) {
        bail!(TypeError, "'{}' object cannot be interpreted as an integer or float", seconds.class());
    }
    let nanoseconds = ops::to_f64(seconds)? * NANOSECONDS;
    if nanoseconds.is_nan() {
        bail!(ValueError, "Invalid value NaN (not a number)");
    } else if nanoseconds.abs() >= i64::MAX as f64 {
        bail!(OverflowError, "timestamp out of range for platform time_t");
    }
    Ok(if nanoseconds < 0.0 { nanoseconds.floor() } else { nanoseconds.ceil() } as i64)
}

fn seconds(nanoseconds: u64) -> f64 {
    nanoseconds as f64 / NANOSECONDS
}

/// The seconds and microseconds of a timestamp.
pub fn split_timestamp(timestamp: &Value, round: fn(f64) -> f64) -> PyResult<(i64, i64)> {
    let (seconds, microseconds) = match float::as_f64(timestamp) {
        Some(number) if number.is_nan() => bail!(ValueError, "Invalid value NaN (not a number)"),
        Some(number) => (number as i64, round((number - number.trunc()) * 1e6) as i64),
        None if ops::has_index(timestamp) => (ops::to_clamped_i64(timestamp)?, 0),
        None => bail!(TypeError, "argument must be int or float, not {}", timestamp.class()),
    };
    if seconds == i64::MAX || seconds == i64::MIN {
        bail!(OverflowError, "timestamp out of range for platform time_t");
    } else if i32::try_from(calendar::civil(seconds / SECONDS_IN_DAY + calendar::EPOCH)[0] - 1900).is_err() {
        const MESSAGE: &str = "Value too large for defined data type";
        return Err(crate::object::raise_new(exc::OSError(), &[75.into(), MESSAGE.into()]));
    }
    Ok((seconds + microseconds.div_euclid(1_000_000), microseconds.rem_euclid(1_000_000)))
}

pub fn new_struct_time(fields: [i64; 9], zone: Option<&str>) -> PyResult {
    let hidden = [zone.map(Str::intern).into(), zone.map(|_| 0).into()];
    let values: Vec<Value> = fields.into_iter().map(Value::from).chain(hidden).collect();
    crate::types::struct_sequence::new(struct_time(), &values)
}

/// The fields of a timestamp, by default the present.
fn split(timestamp: Option<&Value>) -> PyResult<[i64; 9]> {
    let seconds = timestamp.map_or_else(|| Ok((Time::time() as i64, 0)), |it| split_timestamp(it, f64::floor))?.0;
    let day = seconds.div_euclid(SECONDS_IN_DAY) + calendar::EPOCH;
    Ok(calendar::broken_down(day, calendar::clock(seconds.rem_euclid(SECONDS_IN_DAY)), 0))
}

fn fields(function: &str, moment: &Value) -> PyResult<[i64; 9]> {
    let Some(tuple) = moment.downcast::<Tuple>() else { bail!(TypeError, "Tuple or struct_time argument required") };
    let mut fields = [0; 9];
    if tuple.len() != fields.len() {
        bail!(TypeError, "{function}(): illegal time tuple argument");
    }
    for (field, item) in fields.iter_mut().zip(tuple.items()) {
        *field = c_int(item)?;
    }
    Ok(fields)
}

/// A zero month or day stands for the first.
fn checked_fields(function: &str, moment: Option<&Value>) -> PyResult<[i64; 9]> {
    let Some(moment) = moment else { return split(None) };
    let [year, month, day, hour, minute, second, weekday, day_of_year, is_summer] = fields(function, moment)?;
    let ranges = [
        ("month", month, 12),
        ("day of month", day, 31),
        ("hour", hour, 23),
        ("minute", minute, 59),
        ("seconds", second, 61),
        ("day of week", weekday + 1, i64::MAX),
        ("day of year", day_of_year, 366),
    ];
    match ranges.into_iter().find(|&(_, value, most)| !(0..=most).contains(&value)) {
        Some((name, ..)) => bail!(ValueError, "{name} out of range"),
        None => Ok([
            year,
            month.max(1),
            day.max(1),
            hour,
            minute,
            second,
            weekday.rem_euclid(7),
            day_of_year.max(1),
            is_summer,
        ]),
    }
}

fn usual_text(fields: &[i64; 9]) -> PyResult<StrBuilder> {
    strftime::strftime(name!("%c"), fields, &|_, _| Ok(false))
}

struct Time;

#[functions]
impl Time {
    /// Returns the seconds since the start of 1970.
    fn time() -> f64 {
        seconds(world::wall_clock())
    }

    /// Returns the nanoseconds since the start of 1970.
    fn time_ns() -> u64 {
        world::wall_clock()
    }

    /// Returns the seconds on a clock that never goes back.
    fn monotonic() -> f64 {
        seconds(world::monotonic_clock())
    }

    /// Returns the nanoseconds on a clock that never goes back.
    fn monotonic_ns() -> u64 {
        world::monotonic_clock()
    }

    /// Returns the seconds on a clock for timing code.
    fn perf_counter() -> f64 {
        Time::monotonic()
    }

    /// Returns the nanoseconds on a clock for timing code.
    fn perf_counter_ns() -> u64 {
        world::monotonic_clock()
    }

    /// Returns the seconds that the program has spent awake.
    fn process_time() -> f64 {
        seconds(world::waking_clock())
    }

    /// Returns the nanoseconds that the program has spent awake.
    fn process_time_ns() -> u64 {
        world::waking_clock()
    }

    /// The same as process_time.
    fn thread_time() -> f64 {
        Time::process_time()
    }

    /// The same as process_time_ns.
    fn thread_time_ns() -> u64 {
        world::waking_clock()
    }

    /// Returns the seconds on one of the CLOCK_ clocks.
    fn clock_gettime(clock: i64) -> PyResult<f64> {
        Time::clock_gettime_ns(clock).map(seconds)
    }

    /// Returns the nanoseconds on one of the CLOCK_ clocks.
    fn clock_gettime_ns(clock: i64) -> PyResult<u64> {
        match clock {
            0 => Ok(world::wall_clock()),
            1 | 4 => Ok(world::monotonic_clock()),
            2 | 3 => Ok(world::waking_clock()),
            _ => Err(crate::types::exception::os_error(crate::vfs::errno::EINVAL, None)),
        }
    }

    /// Waits for some seconds, while other threads run.
    fn sleep(seconds: &Value) -> Outcome {
        let Ok(length) = u64::try_from(duration(seconds)?) else {
            bail!(ValueError, "sleep length must be non-negative");
        };
        if length == 0 {
            threads::end_turn();
            return ready(());
        } else if threads::count() == 1 {
            return world::sleep(length);
        }
        let deadline = Some(world::monotonic_clock().saturating_add(length));
        let describe = |_: &Value| "its sleep to end".into();
        threads::block(Wait { attempt: Box::new(|| false), deadline, object: Value::NONE, describe }).then(drop)
    }

    /// Turns seconds since 1970, by default the present, into a struct_time in UTC.
    #[signature("seconds=None, /")]
    fn gmtime(seconds: Option<&Value>) -> PyResult {
        new_struct_time(split(seconds)?, Some("GMT"))
    }

    /// Turns seconds since 1970, by default the present, into a struct_time in local time.
    #[signature("seconds=None, /")]
    fn localtime(seconds: Option<&Value>) -> PyResult {
        new_struct_time(split(seconds)?, Some("UTC"))
    }

    /// Turns a struct_time into seconds since 1970.
    fn mktime(moment: &Value) -> PyResult<f64> {
        Ok(calendar::seconds(&fields("mktime", moment)?) as f64)
    }

    /// Writes a struct_time in the form 'Sat Jun  6 16:26:11 1998'.
    fn asctime(moment: Option<&Value>) -> PyResult<StrBuilder> {
        usual_text(&checked_fields("asctime", moment)?)
    }

    /// Writes seconds since 1970 in the form 'Sat Jun  6 16:26:11 1998'.
    #[signature("seconds=None, /")]
    fn ctime(seconds: Option<&Value>) -> PyResult<StrBuilder> {
        usual_text(&split(seconds)?)
    }

    /// Writes a struct_time, by default the present, in a format such as '%Y-%m-%d'.
    fn strftime(format: &Obj<Str>, moment: Option<&Value>) -> PyResult<StrBuilder> {
        let fields = checked_fields("strftime", moment)?;
        let hidden = |name| Ok(moment.map_or(Ok(None), |it| ops::find_attr(it, name))?.and_then(Value::unless_none));
        strftime::strftime(format, &fields, &|code, out| {
            match code {
                'Z' if let Some(zone) = hidden(name!("tm_zone"))? => out.push_text(&*ops::str_now(&zone)?),
                'z' if fields[8] >= 0
                    && let Some(offset) = hidden(name!("tm_gmtoff"))? =>
                {
                    let offset = c_int(&offset)?;
                    let [hours, minutes, _] = calendar::clock(offset.abs());
                    write!(out, "{}{hours:02}{minutes:02}", if offset < 0 { '-' } else { '+' });
                }
                _ => return Ok(false),
            }
            Ok(true)
        })
    }

    /// Reads a struct_time from text in a format such as '%Y-%m-%d'.
    fn strptime(args: &[Value]) -> Outcome {
        let args = args.to_vec();
        import::attribute("_strptime", "_strptime_time").then(move |function| call(&function, &args))
    }

    /// Describes the clock with this name.
    fn get_clock_info(name: &Obj<Str>) -> Outcome {
        let is_wall = name.equals_ascii("time");
        if !is_wall
            && !["monotonic", "perf_counter", "process_time", "thread_time"].iter().any(|it| name.equals_ascii(it))
        {
            bail!(ValueError, "unknown clock");
        }
        let names = ["adjustable", "implementation", "monotonic", "resolution"].map(Str::new);
        let values = [is_wall.into(), "virtual".into(), (!is_wall).into(), 1e-9.into()];
        call_with(&import::attribute("types", "SimpleNamespace").wait()?, Args { values: &values, names: &names })
    }
}
