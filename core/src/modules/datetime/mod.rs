//! The core of `datetime`. Local time is UTC. `core/python/_datetime.py` adds the seldom used methods.

pub mod calendar;
mod delta;
mod iso;
mod methods;
mod moment;
pub mod strftime;
mod zone;

pub use delta::Delta;
pub use moment::{Moment, c_int};
pub use zone::Zone;

use self::delta::DAY;
use self::methods::{COMPARISONS, DATE, DATE_TIME, OF_CLOCKS, OPERATORS, SHARED, TIME};
use self::moment::Sort;
use super::{ModuleDef, extension};
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_datetime_core",
    doc: "The part of datetime that is written in Rust.",
    functions: &[extension::FUNCTIONS],
    classes: &[Moment::class, time_class, datetime_class, Delta::class, Zone::class, zone::timezone],
    ..ModuleDef::DEFAULT
};

class! {
    Moment {
        name: "date",
        module: "datetime",
        doc: "A day of the calendar: date(year, month, day).",
        flags: class_flags::SUBCLASSABLE,
        methods: &[DATE, SHARED, OPERATORS, COMPARISONS],
        populate: Some(|class, namespace| define_limits(Sort::Date, class, namespace)),
    }
}

class! {
    fn time_class for Moment {
        name: "time",
        module: "datetime",
        doc: "A time of day: time(hour, minute, second, microsecond, tzinfo).",
        flags: class_flags::SUBCLASSABLE,
        methods: &[TIME, SHARED, OF_CLOCKS, COMPARISONS],
        populate: Some(|class, namespace| define_limits(Sort::Time, class, namespace)),
    }
}

class! {
    fn datetime_class for Moment {
        name: "datetime",
        module: "datetime",
        doc: "A date with a time of day: datetime(year, month, day, hour, minute, second, microsecond, tzinfo).",
        base: Some(Moment::class),
        flags: class_flags::SUBCLASSABLE,
        methods: &[DATE_TIME, OF_CLOCKS],
        populate: Some(|class, namespace| define_limits(Sort::DateTime, class, namespace)),
    }
}

fn define_limits(sort: Sort, class: &Class, namespace: &Obj<Dict>) {
    let step = if sort == Sort::Date { DAY } else { 1 };
    namespace.define("resolution", Delta::from_short(step).into_value());
    for (name, date, time) in [("min", (1, 1, 1), 0), ("max", (9999, 12, 31), DAY - step)] {
        let (year, month, day) = if sort == Sort::Time { (1900, 1, 1) } else { date };
        let limit = Moment { sort, year, month, day, fold: false, time, zone: None }.into_instance_of(class);
        namespace.define(name, limit.map_err(Raised::discard).ok());
    }
}

/// The repr, for a snapshot: it runs no Python code.
#[inline(never)]
pub fn shown(moment: &Obj<Moment>) -> String {
    moment.repr(moment.class(), moment.zone.as_ref().map(|zone| zone.shown()))
}
