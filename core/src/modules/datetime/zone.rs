//! `tzinfo` and `timezone`. Most of their methods are in `_datetime.py`.

use super::delta::{DAY, Delta, as_delta};
use crate::prelude::*;

/// Only a `timezone` has an offset.
#[derive(Trace)]
pub struct Zone {
    pub offset: Option<Ref<Delta>>,
    pub name: Option<Ref<Str>>,
}

class! {
    Zone {
        name: "tzinfo",
        module: "datetime",
        doc: "The base of the classes that describe time zones.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS],
    }
}

class! {
    pub fn timezone for Zone {
        name: "timezone",
        module: "datetime",
        doc: "A time zone with a fixed offset from UTC.",
        base: Some(Zone::class),
        methods: &[TIMEZONE],
    }
}

pub fn checked_zone(zone: Option<&Value>) -> PyResult<Option<Ref<Zone>>> {
    let Some(zone) = zone.filter(|zone| !zone.is_none()) else { return Ok(None) };
    zone.downcast::<Zone>().map(|zone| Some(zone.to_ref())).ok_or_else(|| {
        error!(TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '{}'", zone.class())
    })
}

/// In microseconds.
pub fn checked_offset(offset: &Value) -> PyResult<i64> {
    match as_delta(offset).map(Delta::total) {
        Some(total) if total.abs() < DAY.into() => Ok(total as i64),
        _ => bail!(
            ValueError,
            "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not {}",
            ops::repr_now(offset)?
        ),
    }
}

impl Obj<Zone> {
    /// The result of `utcoffset` or `dst`, checked.
    pub fn ask(&self, method: &Obj<Str>, moment: &Value) -> PyResult<Option<Ref<Delta>>> {
        if let Some(offset) = &self.offset {
            return Ok(method.is(name!("utcoffset")).then(|| offset.clone()));
        }
        match call_method(&self.as_value(), method, &lend([moment])).wait()?.into_ref() {
            Ok(offset) => checked_offset(Ref::value(&offset)).map(|_| Some(offset)),
            Err(other) if other.is_none() => Ok(None),
            Err(other) => bail!(TypeError, "tzinfo.{method}() must return None or timedelta, not '{}'", other.class()),
        }
    }
}

#[methods]
impl Obj<Zone> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Zone>> {
        Zone { offset: None, name: None }.into_instance_of(class)
    }
}

pub struct Timezone;

#[methods(TIMEZONE)]
impl Timezone {
    #[signature("offset, name=...")]
    pub fn __new__(class: &Class, offset: &Value, name: Option<&Value>) -> PyResult {
        let Some(delta) = offset.downcast::<Delta>() else {
            bail!(TypeError, "timezone() argument 1 must be datetime.timedelta, not {}", offset.class());
        };
        if let Some(name) = name.filter(|name| !name.is_a::<Str>()) {
            bail!(TypeError, "timezone() argument 2 must be str, not {}", name.class());
        } else if checked_offset(offset)? == 0
            && name.is_none()
            && let Some(utc) = class.get_own(name!("utc"))
        {
            return Ok(utc);
        }
        let zone = Zone { offset: Some(delta.to_ref()), name: name.map(|name| name.clone().into_str()) };
        zone.into_instance_of(class).map(Value::from)
    }

    fn __getinitargs__(this: &Obj<Zone>) -> Ref<Tuple> {
        Tuple::from_vec([this.offset.clone().into()].into_iter().chain(this.name.clone().map(Value::from)).collect())
    }

    fn __repr__(this: &Obj<Zone>) -> String {
        this.shown()
    }
}

impl Obj<Zone> {
    /// The repr of a `timezone`, or else the class in angle brackets. It runs no Python code.
    #[inline(never)]
    pub fn shown(&self) -> String {
        let Some(offset) = &self.offset else { return format!("<{}>", self.class()) };
        let name =
            self.name.as_ref().and_then(|name| ops::repr_now(name.to_exact().value()).map_err(Raised::discard).ok());
        match name {
            None if offset.total() == 0 => "datetime.timezone.utc".into(),
            None => format!("datetime.timezone({})", offset.repr(offset.class())),
            Some(name) => format!("datetime.timezone({}, {name})", offset.repr(offset.class())),
        }
    }
}
