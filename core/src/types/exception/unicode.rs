//! `UnicodeEncodeError`, `UnicodeDecodeError` and `UnicodeTranslateError`.

use super::{Exception, exc};
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

pub(super) const MEMBERS: &[&str] = &["encoding", "object", "start", "end", "reason"];
const ENCODING: usize = 0;
const OBJECT: usize = 1;
const START: usize = 2;
const END: usize = 3;
const REASON: usize = 4;

/// A failed translation has no encoding.
fn first_member(this: &Obj<Exception>) -> usize {
    if this.is_a(exc::UnicodeTranslateError()) { OBJECT } else { ENCODING }
}

pub(super) fn fill(this: &Obj<Exception>, args: &[Value]) {
    if args.len() == MEMBERS.len() - first_member(this) {
        this.set_members(first_member(this), args);
    }
}

struct UnicodeError;

#[methods]
impl UnicodeError {
    fn __new__(class: &Class, args: Args) -> Ref<Exception> {
        let exception = Exception::blank(class, args.positional());
        exception.set_members(START, &[0.into(), 0.into()]);
        exception
    }

    fn __init__(this: &Obj<Exception>, args: Args) -> PyResult<()> {
        this.__init__(args)?;
        let (first, given) = (first_member(this), args.values.len());
        if given != MEMBERS.len() - first {
            bail!(TypeError, "function takes exactly {} arguments ({given} given)", MEMBERS.len() - first);
        }
        for (index, value) in (first..).zip(args.values) {
            let value = match index {
                START | END => ops::to_i64(value)?.into(),
                OBJECT if this.is_a(exc::UnicodeDecodeError()) && value.is_a::<Bytes>() => value.clone(),
                OBJECT if this.is_a(exc::UnicodeDecodeError()) => Bytes::new(Buffer::of(value)?.to_vec()).into(),
                _ if value.is_a::<Str>() => value.clone(),
                _ => {
                    let found = if value.is_none() { "None".into() } else { value.class().to_string() };
                    bail!(TypeError, "argument {} must be str, not {found}", index - first + 1)
                }
            };
            this.set_member(index, Some(&value));
        }
        Ok(())
    }

    fn __str__(this: &Obj<Exception>) -> PyResult<String> {
        let Some(object) = this.header().slot(OBJECT) else { return Ok(String::new()) };
        let decoding = this.is_a(exc::UnicodeDecodeError());
        let reason = ops::str_now(&this.member(REASON))?;
        let failure = if first_member(this) == OBJECT {
            "can't translate".into()
        } else {
            let verb = if decoding { "decode" } else { "encode" };
            format!("'{}' codec can't {verb}", ops::str_now(&this.member(ENCODING))?)
        };
        let (start, end) = (ops::to_i64(&this.member(START))?, ops::to_i64(&this.member(END))?);
        let last = end.wrapping_sub(1);
        let only = usize::try_from(start).ok().filter(|_| start == last);
        let culprit = match (object.downcast::<Bytes>(), object.downcast::<Str>()) {
            (Some(bytes), _) if decoding => {
                only.and_then(|at| bytes.data.get(at)).map(|byte| format!("byte {byte:#04x}"))
            }
            (_, Some(text)) if !decoding => only.filter(|&at| at < text.len()).map(|at| match text.at(at) {
                point @ ..0x100 => format!("character '\\x{point:02x}'"),
                point @ ..0x10000 => format!("character '\\u{point:04x}'"),
                point => format!("character '\\U{point:08x}'"),
            }),
            _ => bail!(
                TypeError,
                "UnicodeError 'object' attribute must be {}",
                if decoding { "a bytes" } else { "a string" }
            ),
        };
        let units = if decoding { "bytes" } else { "characters" };
        Ok(match culprit {
            Some(culprit) => format!("{failure} {culprit} in position {start}: {reason}"),
            None => format!("{failure} {units} in position {start}-{last}: {reason}"),
        })
    }
}
