//! Converting a stream piece by piece, for text files. Any method may run Python code.

use super::progress::unicode_error;
use super::{Codec, Order, UTF8_SIGNATURE, registry};
use crate::object::raise;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

#[derive(Trace)]
struct Stream {
    /// As it was named.
    #[untraced]
    codec: Codec,
    /// As it is now: another one, once the byte order mark is past.
    current: Cell<Codec>,
    errors: String,
    /// The registered codec's incremental object, which takes the place of the other fields.
    object: Option<Value>,
}

impl Stream {
    fn new(encoding: &str, errors: &str, factory: &Obj<Str>) -> PyResult<Stream> {
        let (codec, object) = match Codec::named(encoding) {
            Some(codec) => (codec, None),
            None => {
                let codec = registry::text_codec(encoding, None)?;
                (Codec::Utf7, Some(call_method(codec.value(), factory, &[errors.into()]).wait()?))
            }
        };
        Ok(Stream { codec, current: Cell::new(codec), errors: errors.into(), object })
    }

    fn awaits_mark(&self) -> bool {
        matches!(self.current.get(), Codec::Utf8Signed | Codec::Wide(_, Order::Marked))
    }

    fn pass_mark(&self) {
        self.current.set(self.codec.after_mark(&[]).0);
    }

    /// Calls a method of the registered codec's object, if there is one.
    fn delegate(&self, method: &Obj<Str>, arguments: &[Value]) -> PyResult<Option<Value>> {
        self.object.as_ref().map(|object| call_method(object, method, arguments).wait()).transpose()
    }
}

#[derive(Trace)]
pub struct Decoder {
    stream: Stream,
    pending: RefCell<Vec<u8>>,
}

impl Decoder {
    pub fn new(encoding: &str, errors: &str) -> PyResult<Decoder> {
        Ok(Decoder { stream: Stream::new(encoding, errors, name!("incrementaldecoder"))?, pending: RefCell::default() })
    }

    /// Unless `is_final`, an unfinished character at the end waits for the next call.
    pub fn decode(&self, bytes: &[u8], is_final: bool) -> PyResult<Ref<Str>> {
        let stream = &self.stream;
        if let Some(object) = &stream.object {
            let text =
                call_method(object, name!("decode"), &[Bytes::from_slice(bytes).into(), is_final.into()]).wait()?;
            let wrong =
                |other: Value| error!(TypeError, "decoder should return a string result, not '{}'", other.class());
            return text.into_ref().map_err(wrong);
        }
        let joined = (!self.pending.borrow().is_empty()).then(|| [&self.pending.borrow(), bytes].concat());
        let (bytes, codec) = (joined.as_deref().unwrap_or(bytes), stream.current.get());
        let (text, used) = match codec {
            Codec::Utf8Signed if bytes.len() < 3 && UTF8_SIGNATURE.starts_with(bytes) => (Str::new(""), 0),
            _ => codec.decode(bytes, &stream.errors, is_final)?,
        };
        if used > 0 && stream.awaits_mark() {
            match codec.after_mark(bytes) {
                (Codec::Wide(width, _), 0) => {
                    let (class, bytes) = (exc::UnicodeDecodeError(), Bytes::from_slice(bytes).into());
                    return Err(raise(unicode_error(
                        class,
                        codec.name(),
                        bytes,
                        0..width,
                        "Stream does not start with BOM",
                    )));
                }
                (next, _) => stream.current.set(next),
            }
        }
        self.pending.replace(bytes.get(used..).unwrap_or_default().to_vec());
        Ok(text)
    }

    /// The bytes that wait and a number, as `IncrementalDecoder.getstate` gives.
    pub fn state(&self) -> PyResult<(Vec<u8>, i64)> {
        if let Some(state) = self.stream.delegate(name!("getstate"), &[])? {
            let Some([pending, flags]) = state.downcast::<Tuple>().map(Obj::<Tuple>::items) else {
                bail!(TypeError, "illegal decoder state");
            };
            return Ok((Buffer::of(pending)?.to_vec(), ops::to_i64(flags)?));
        }
        let flags = match (self.stream.codec, self.stream.current.get()) {
            (_, Codec::Wide(_, Order::Marked)) => 2,
            (_, Codec::Utf8Signed) | (Codec::Wide(_, Order::Marked), Codec::Wide(_, Order::Big)) => 1,
            _ => 0,
        };
        Ok((self.pending.borrow().clone(), flags))
    }

    pub fn set_state(&self, pending: &[u8], flags: i64) -> PyResult<()> {
        self.stream.delegate(name!("setstate"), &[Tuple::pair(Bytes::from_slice(pending), flags).into()])?;
        self.pending.replace(pending.to_vec());
        match (self.stream.codec, flags) {
            (_, 0) => self.stream.pass_mark(),
            (Codec::Wide(width, Order::Marked), 1) => self.stream.current.set(Codec::Wide(width, Order::Big)),
            (codec, _) => self.stream.current.set(codec),
        }
        Ok(())
    }

    pub fn reset(&self) -> PyResult<()> {
        self.pending.take();
        self.stream.current.set(self.stream.codec);
        self.stream.delegate(name!("reset"), &[]).map(drop)
    }
}

#[derive(Trace)]
pub struct Encoder(Stream);

impl Encoder {
    pub fn new(encoding: &str, errors: &str) -> PyResult<Encoder> {
        Stream::new(encoding, errors, name!("incrementalencoder")).map(Encoder)
    }

    /// Whether ASCII text is its own encoding, so that `encode` can be skipped for it.
    pub fn keeps_ascii(&self) -> bool {
        self.0.current.get().keeps_ascii()
    }

    pub fn encode(&self, text: &Obj<Str>) -> PyResult<Vec<u8>> {
        if let Some(result) = self.0.delegate(name!("encode"), &lend([&text.as_value()]))? {
            let bytes = result.downcast::<Bytes>().map(|bytes| bytes.data.to_vec());
            return bytes
                .ok_or_else(|| error!(TypeError, "encoder should return a bytes object, not '{}'", result.class()));
        }
        self.0.current.get().encode(text, &self.0.errors).inspect(|_| self.0.pass_mark())
    }

    /// After a seek. A byte order mark is written only at the start.
    pub fn reset(&self, at_start: bool) -> PyResult<()> {
        if at_start {
            self.0.current.set(self.0.codec);
            self.0.delegate(name!("reset"), &[]).map(drop)
        } else {
            self.0.pass_mark();
            self.0.delegate(name!("setstate"), &[0.into()]).map(drop)
        }
    }
}
