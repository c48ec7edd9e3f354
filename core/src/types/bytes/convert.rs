//! Making bytes out of other objects.

use super::Bytes;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::codecs::Names;

fn byte_for(value: &Value, noun: &str) -> PyResult<u8> {
    u8::try_from(ops::to_clamped_i64(value)?).map_err(|_| error!(ValueError, "{noun} must be in range(0, 256)"))
}

pub fn to_byte(value: &Value) -> PyResult<u8> {
    byte_for(value, "byte")
}

/// Calls `__bytes__`, if the object has it.
pub fn from_special_method(value: &Value) -> Option<Outcome> {
    let check = |result: Value| match result.is_a::<Bytes>() {
        true => Ok(result),
        false => bail!(TypeError, "__bytes__ returned non-bytes (type {})", result.class()),
    };
    ops::try_special(name!("__bytes__"), &lend([value])).map(|outcome| outcome.then(check))
}

/// The result is a `Bytes`. `noun` starts the message for a number out of range.
pub(super) fn from_items(iterable: &Value, noun: &'static str) -> Outcome {
    let small_byte = |item: &Value| u8::try_from(item.as_small_int()?).ok();
    if let Some(bytes) = ops::quick::items_of(iterable).and_then(|items| items.iter().map(small_byte).collect()) {
        return ready(Bytes::new(bytes));
    }
    let iterable = iterable.clone();
    spawn(async move {
        let (mut items, mut bytes) = (Items::of(&iterable).await?, Vec::new());
        while let Some(item) = items.next().await? {
            bytes.push(byte_for(&item, noun)?);
        }
        ready(Bytes::new(bytes))
    })
}

fn from_content(source: &Value, target: &str) -> Outcome {
    match Buffer::try_of_any_layout(source)? {
        Some(buffer) => ready(buffer.frozen()),
        None if ops::is_iterable(source) && !source.is_a::<Str>() => {
            from_items(source, if target == "bytes" { "bytes" } else { "byte" })
        }
        None => bail!(TypeError, "cannot convert '{}' object to {target}", source.class()),
    }
}

/// `bytes(source)`, except that a number is refused, as in `int.from_bytes`. The result is a `Bytes`.
pub fn from_object(source: &Value) -> Outcome {
    from_special_method(source).unwrap_or_else(|| from_content(source, "bytes"))
}

/// What the constructor of `target` makes of its arguments. The result is a `Bytes`.
pub(super) fn construct(
    target: &str,
    source: Option<&Value>,
    encoding: Option<&Value>,
    errors: Option<&Value>,
) -> Outcome {
    let names = Names::given(target, encoding, errors)?;
    match (source, source.and_then(Value::downcast::<Str>)) {
        (_, Some(text)) if encoding.is_some() => ready(names.encode(text)?),
        (_, None) if encoding.is_some() => bail!(TypeError, "encoding without a string argument"),
        (_, None) if errors.is_some() => bail!(TypeError, "errors without a string argument"),
        (None, _) => ready(Bytes::new(Vec::new())),
        (Some(source), text) => {
            if let Some(outcome) =
                (target == "bytes" && errors.is_none()).then(|| from_special_method(source)).flatten()
            {
                return outcome;
            } else if text.is_some() {
                bail!(TypeError, "string argument without an encoding");
            }
            match ops::has_index(source).then(|| ops::to_big_int(source).map(i64::try_from)) {
                Some(Ok(Ok(count @ 0..))) => return ready(Bytes::new(vec![0; heap::reserve(count as u64)?])),
                Some(Ok(Ok(_))) => bail!(ValueError, "negative count"),
                Some(Ok(Err(_))) => bail!(OverflowError, "cannot fit '{}' into an index-sized integer", source.class()),
                Some(Err(raised)) => drop(raised.catch(exc::TypeError())?),
                None => {}
            }
            from_content(source, target)
        }
    }
}
