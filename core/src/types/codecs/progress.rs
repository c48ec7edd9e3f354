//! An encoding or decoding under way, and how it gets past what it cannot convert.

use std::borrow::Cow;
use std::ops::Range;

use super::handlers::Handler;
use super::registry;
use crate::object::raise;
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::exception::Exception;

pub(super) fn unicode_error(
    class: &Class,
    name: &str,
    object: Value,
    range: Range<usize>,
    reason: &str,
) -> Ref<Exception> {
    Exception::new(class, &[name.into(), object, range.start.into(), range.end.into(), reason.into()])
}

/// Calls a registered handler. Gives the replacement, and the position as it was returned.
fn ask_handler(errors: &str, exception: &Value, takes_bytes: bool) -> PyResult<(Value, i64)> {
    let result = call(&registry::handler(errors)?, &lend([exception])).wait()?;
    match result.downcast::<Tuple>().map(Obj::<Tuple>::items) {
        Some([text, position]) if text.is_a::<Str>() || takes_bytes && text.is_a::<Bytes>() => {
            Ok((text.clone(), ops::to_i64(position)?))
        }
        _ if takes_bytes => bail!(TypeError, "encoding error handler must return (str/bytes, int) tuple"),
        _ => bail!(TypeError, "decoding error handler must return (str, int) tuple"),
    }
}

fn checked_position(position: i64, length: usize) -> PyResult<usize> {
    let position = if position < 0 { position + length as i64 } else { position };
    if !(0..=length as i64).contains(&position) {
        bail!(IndexError, "position {position} from error handler out of bounds");
    }
    Ok(position as usize)
}

pub(super) struct Decoding<'a> {
    name: &'static str,
    errors: &'a str,
    /// A handler may exchange it.
    pub input: Cow<'a, [u8]>,
    /// The input as an object, once an exception has needed it.
    object: Option<Value>,
    pub position: usize,
    pub is_final: bool,
    pub out: StrBuilder,
}

impl<'a> Decoding<'a> {
    pub fn new(name: &'static str, errors: &'a str, input: &'a [u8], is_final: bool) -> Decoding<'a> {
        Decoding { name, errors, input: input.into(), object: None, position: 0, is_final, out: StrBuilder::new() }
    }

    pub fn rest(&self) -> &[u8] {
        &self.input[self.position..]
    }

    pub fn emit(&mut self, code_point: u32, length: usize) {
        self.out.push(code_point);
        self.position += length;
    }

    /// Deals with this many bytes that cannot be decoded, and moves on.
    pub fn fail(&mut self, length: usize, reason: &str) -> PyResult<()> {
        runtime::poll()?;
        let (range, handler) = (self.position..self.position + length, Handler::named(self.errors));
        if let Some(end) =
            handler.and_then(|handler| handler.decode(self.name, &self.input, range.clone(), &mut self.out))
        {
            self.position = end;
            return Ok(());
        }
        let object = self.object.get_or_insert_with(|| Bytes::from_slice(&self.input).into()).clone();
        let exception = unicode_error(exc::UnicodeDecodeError(), self.name, object.clone(), range, reason);
        if handler.is_some_and(Handler::can_decode) {
            return Err(raise(exception));
        }
        let (text, position) = ask_handler(self.errors, exception.value(), false)?;
        let current = ops::get_attr(exception.value(), name!("object")).wait()?;
        if !current.is(&object) {
            let Some(bytes) = current.downcast::<Bytes>() else {
                bail!(TypeError, "UnicodeError 'object' attribute must be a bytes");
            };
            (self.input, self.object) = (bytes.data.to_vec().into(), Some(current.clone()));
        }
        self.position = checked_position(position, self.input.len())?;
        self.out.push_text(&text.into_str());
        Ok(())
    }
}

pub(super) struct Encoding<'a> {
    pub name: &'static str,
    pub errors: &'a str,
    pub text: &'a Obj<Str>,
    pub out: Vec<u8>,
}

/// Appends the bytes of a code point, or says that it has none.
pub(super) type Writer<'a> = &'a dyn Fn(u32, &mut Vec<u8>) -> PyResult<bool>;

impl Encoding<'_> {
    /// Encodes from `position` on. `width` is that of the encoding's units; with bytes for units, a run of
    /// bad characters is one error.
    pub fn run(&mut self, mut position: usize, width: usize, reason: &str, write: Writer) -> PyResult<()> {
        let units = self.text.units();
        while let Some(unit) = units.get(position) {
            if write(unit, &mut self.out)? {
                position += 1;
                continue;
            }
            let mut end = position + 1;
            while let Some(unit) = units.get(end).filter(|_| width == 1)
                && !write(unit, &mut Vec::new())?
            {
                end += 1;
            }
            position = self.fail(position..end, width, reason, write)?;
        }
        Ok(())
    }

    fn fail(&mut self, range: Range<usize>, width: usize, reason: &str, write: Writer) -> PyResult<usize> {
        runtime::poll()?;
        let exception = || unicode_error(exc::UnicodeEncodeError(), self.name, self.text.into(), range.clone(), reason);
        let (replacement, end) = match Handler::named(self.errors) {
            Some(handler) => handler.encode(self.name, self.text, range.clone())?.ok_or_else(|| raise(exception()))?,
            None => {
                let (replacement, position) = ask_handler(self.errors, exception().value(), true)?;
                (replacement, checked_position(position, self.text.len())?)
            }
        };
        if let Some(bytes) = replacement.downcast::<Bytes>() {
            if !bytes.data.len().is_multiple_of(width) {
                return Err(raise(exception()));
            }
            self.out.extend_from_slice(&bytes.data);
            return Ok(end);
        }
        for unit in replacement.into_str().code_points() {
            if unit > 0x7f && self.name.starts_with("utf") || !write(unit, &mut self.out)? {
                return Err(raise(exception()));
            }
        }
        Ok(end)
    }
}
