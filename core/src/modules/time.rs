//! `time`. The clocks and `sleep` are here; the calendar is `core/python/_calendar_time.py`, loaded on first use.

use super::ModuleDef;
use crate::prelude::*;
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
    if !seconds.is_instance_of(crate::types::float::Float::class()) && !ops::has_index(seconds) {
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

fn forward(module: &str, function: &str, args: &[Value]) -> Outcome {
    let args = args.to_vec();
    import::attribute(module, function).then(move |function| call(&function, &args))
}

fn calendar(function: &str, args: &[Value]) -> Outcome {
    forward("_calendar_time", function, args)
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
    fn gmtime(args: &[Value]) -> Outcome {
        calendar("gmtime", args)
    }

    /// Turns seconds since 1970, by default the present, into a struct_time in local time.
    fn localtime(args: &[Value]) -> Outcome {
        calendar("localtime", args)
    }

    /// Turns a struct_time into seconds since 1970.
    fn mktime(args: &[Value]) -> Outcome {
        calendar("mktime", args)
    }

    /// Writes a struct_time in the form 'Sat Jun  6 16:26:11 1998'.
    fn asctime(args: &[Value]) -> Outcome {
        calendar("asctime", args)
    }

    /// Writes seconds since 1970 in the form 'Sat Jun  6 16:26:11 1998'.
    fn ctime(args: &[Value]) -> Outcome {
        calendar("ctime", args)
    }

    /// Writes a struct_time, by default the present, in a format such as '%Y-%m-%d'.
    fn strftime(args: &[Value]) -> Outcome {
        calendar("strftime", args)
    }

    /// Reads a struct_time from text in a format such as '%Y-%m-%d'.
    fn strptime(args: &[Value]) -> Outcome {
        forward("_strptime", "_strptime_time", args)
    }

    /// Describes the clock with this name.
    fn get_clock_info(args: &[Value]) -> Outcome {
        calendar("get_clock_info", args)
    }
}
