//! `OSError`, with Linux's error numbers.

use super::{Exception, exc};
use crate::object::raise_new;
use crate::prelude::*;

pub(super) const MEMBERS: &[&str] = &["errno", "strerror", "filename", "filename2", exc::HIDDEN];
const NUMBER: usize = 0;
const MESSAGE: usize = 1;
const FILENAME: usize = 2;
const SECOND_FILENAME: usize = 3;
const WRITTEN: usize = 4;

pub fn strerror(errno: i64) -> String {
    let known = usize::try_from(errno).ok().and_then(|line| include_str!("error_messages.txt").lines().nth(line));
    known.map_or_else(|| format!("Unknown error {errno}"), String::from)
}

fn class_for(errno: i64) -> &'static Class {
    match errno {
        1 | 13 => exc::PermissionError(),
        2 => exc::FileNotFoundError(),
        3 => exc::ProcessLookupError(),
        4 => exc::InterruptedError(),
        10 => exc::ChildProcessError(),
        11 | 114 | 115 => exc::BlockingIOError(),
        17 => exc::FileExistsError(),
        20 => exc::NotADirectoryError(),
        21 => exc::IsADirectoryError(),
        32 | 108 => exc::BrokenPipeError(),
        103 => exc::ConnectionAbortedError(),
        104 => exc::ConnectionResetError(),
        110 => exc::TimeoutError(),
        111 => exc::ConnectionRefusedError(),
        _ => exc::OSError(),
    }
}

/// Raises the `OSError` subclass for a Linux error number, with its standard message.
pub fn os_error(errno: i32, filename: Option<&Value>) -> Raised {
    match filename {
        Some(filename) => os_error_between(errno, filename, &Value::NONE),
        None => raise_new(class_for(errno.into()), &[errno.into(), strerror(errno.into()).into()]),
    }
}

/// As [`os_error`], for an operation on two files.
pub fn os_error_between(errno: i32, source: &Value, target: &Value) -> Raised {
    let args = [errno.into(), strerror(errno.into()).into(), source.clone(), Value::NONE, target.clone()];
    raise_new(class_for(errno.into()), &args)
}

pub(super) fn fill(this: &Obj<Exception>, args: &[Value]) {
    if !(2..=5).contains(&args.len()) {
        return;
    }
    this.set_members(NUMBER, &args[..2]);
    match args.get(2).filter(|third| !third.is_none()) {
        Some(count) if this.class().is(exc::BlockingIOError()) && ops::has_index(count) => {
            this.set_member(WRITTEN, Some(count));
        }
        Some(filename) => {
            this.set_member(FILENAME, Some(filename));
            this.set_member(SECOND_FILENAME, args.get(4).filter(|second| !second.is_none()));
            this.args.set(Tuple::new(&args[..2]));
        }
        None => {}
    }
}

/// A subclass with only an `__init__` of its own may take any arguments, so `__new__` must leave them alone.
fn is_filled_by_init(class: &Class) -> bool {
    !class.shares_slot(exc::OSError(), Slot::Init) && class.shares_slot(exc::OSError(), Slot::New)
}

struct OsError;

#[methods]
impl OsError {
    fn __new__(class: &Class, args: Args) -> PyResult<Ref<Exception>> {
        if is_filled_by_init(class) {
            return Ok(Exception::blank(class, &[]));
        }
        let args = args.no_keywords(&class.name())?;
        let class = match args {
            [errno, _, ..] if args.len() <= 5 && class.is(exc::OSError()) => {
                class_for(ops::has_index(errno).then(|| ops::to_clamped_i64(errno)).transpose()?.unwrap_or(0))
            }
            _ => class,
        };
        Ok(Exception::new(class, args))
    }

    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        if is_filled_by_init(this.class()) {
            this.__init__(args)?;
            fill(this, args.values);
        }
        Ok(())
    }

    fn __str__(this: &Obj<Exception>) -> Outcome {
        let member = |index| this.header().slot(index);
        if member(FILENAME).is_none() && (member(NUMBER).is_none() || member(MESSAGE).is_none()) {
            return this.__str__();
        }
        let mut text =
            format!("[Errno {}] {}", ops::str_now(&this.member(NUMBER))?, ops::str_now(&this.member(MESSAGE))?);
        for (separator, index) in [(": ", FILENAME), (" -> ", SECOND_FILENAME)] {
            let Some(filename) = member(index) else { break };
            text += &format!("{separator}{}", ops::repr_now(&filename)?);
        }
        ready(text)
    }

    fn __reduce__(this: &Obj<Exception>) -> Ref<Tuple> {
        let mut args = this.args.get().items().to_vec();
        if let (2, Some(filename)) = (args.len(), this.header().slot(FILENAME)) {
            args.push(filename);
            args.extend(this.header().slot(SECOND_FILENAME).into_iter().flat_map(|second| [Value::NONE, second]));
        }
        this.reduced(Tuple::from_vec(args), this.header().dict())
    }

    #[getter]
    fn characters_written(this: &Obj<Exception>) -> PyResult {
        this.header().slot(WRITTEN).ok_or_else(|| error!(AttributeError, "characters_written"))
    }

    #[setter]
    fn set_characters_written(this: &Obj<Exception>, count: Option<i64>) -> PyResult<()> {
        if this.header().set_slot(WRITTEN, count.map(Value::from)).is_none() && count.is_none() {
            bail!(AttributeError, "characters_written");
        }
        Ok(())
    }
}
