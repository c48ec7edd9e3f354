//! `tell` and `seek` for text. A position is a byte offset wherever decoding can start afresh there. Otherwise its
//! high bits also hold the decoder's flags, and how many characters to skip.

use super::text::TextIo;
use super::{asks, unsupported};
use crate::prelude::*;
use crate::types::codecs::Decoder;

const SKIP_SHIFT: u32 = 64;
const FLAGS_SHIFT: u32 = 96;

fn position(offset: i64, flags: i64, skip: usize) -> i128 {
    i128::from(offset) | (skip as i128) << SKIP_SHIFT | i128::from(flags as u32 & u32::MAX >> 1) << FLAGS_SHIFT
}

impl TextIo {
    /// The bytes that wait, and flags whose lowest bit says that a `\r` waits too.
    pub(super) fn decoder_state(&self, decoder: &Decoder) -> PyResult<(Vec<u8>, i64)> {
        decoder.state().map(|(pending, flags)| (pending, flags << 1 | i64::from(self.ends.holds_cr.get())))
    }

    /// Without flags, decoding starts as at the top of a file.
    pub(super) fn restart(&self, decoder: &Decoder, flags: Option<i64>) -> PyResult<()> {
        self.ends.holds_cr.set(flags.is_some_and(|flags| flags & 1 == 1));
        flags.map_or_else(|| decoder.reset(), |flags| decoder.set_state(&[], flags >> 1))
    }

    /// The position of the next character, in a chunk that starts at `start`. It disturbs the decoder.
    fn locate(&self, decoder: &Decoder, chunk: &[u8], start: i64) -> PyResult<i128> {
        let (used, flags) = (self.used.get(), self.chunk_flags.get());
        let characters_in = |length: usize| {
            self.restart(decoder, Some(flags))?;
            Ok(self.decode(decoder, &chunk[..length], false)?.len())
        };
        // The fewest bytes that give the used characters. Usually there is one for each.
        let (mut low, mut high) = (used.min(chunk.len()), chunk.len());
        if characters_in(low)? == used {
            high = low;
        }
        while low < high {
            let middle = low.midpoint(high);
            if characters_in(middle)? < used { low = middle + 1 } else { high = middle }
        }
        let is_exact = characters_in(low)? == used;
        Ok(match self.decoder_state(decoder)? {
            (pending, flags) if is_exact && pending.is_empty() => position(start + low as i64, flags, 0),
            _ => position(start, flags, used),
        })
    }

    fn seekable_buffer(&self) -> PyResult {
        let buffer = self.open_buffer()?;
        if asks(&buffer, name!("seekable"))? {
            Ok(buffer)
        } else {
            Err(unsupported("underlying stream is not seekable"))
        }
    }
}

#[methods]
impl Obj<TextIo> {
    /// Returns the current position, as a number that seek accepts.
    fn tell(&self) -> PyResult<i128> {
        let buffer = self.seekable_buffer()?;
        if self.is_iterating.get() {
            bail!(OSError, "telling position disabled by next() call");
        }
        self.flush().wait()?;
        let (end, coding) = (ops::to_i64(&call_method(&buffer, name!("tell"), &[]).wait()?)?, self.coding.get());
        let (Some(decoder), Some(decoded)) = (&coding.decoder, self.decoded.get()) else { return Ok(end.into()) };
        let (pending, flags) = self.decoder_state(decoder)?;
        if self.used.get() == decoded.len() && pending.is_empty() {
            return Ok(position(end, flags, 0));
        }
        let (chunk, seen) = (self.chunk.borrow().clone(), self.ends.seen.get());
        let found = self.locate(decoder, &chunk, end.saturating_sub(chunk.len() as i64).max(0))?;
        self.ends.seen.set(seen);
        self.ends.holds_cr.set(flags & 1 == 1);
        decoder.set_state(&pending, flags >> 1).map(|()| found)
    }

    /// Moves to the start, the end or a position that tell gave.
    fn seek(&self, cookie: IBig, whence: Option<i64>) -> PyResult<i128> {
        let (buffer, whence) = (self.seekable_buffer()?, whence.unwrap_or(0));
        let mut target = match (whence, i128::try_from(&cookie)) {
            (_, Err(_)) => bail!(OverflowError, "int too big to convert"),
            (0, Ok(target @ 0..)) => target,
            (0, Ok(target)) => bail!(ValueError, "negative seek position {target}"),
            (1, Ok(0)) => self.tell()?,
            (2, Ok(0)) => 0,
            (1, _) => return Err(unsupported("can't do nonzero cur-relative seeks")),
            (2, _) => return Err(unsupported("can't do nonzero end-relative seeks")),
            _ => bail!(ValueError, "invalid whence ({whence}, should be 0, 1 or 2)"),
        };
        self.flush().wait()?;
        let reached = call_method(&buffer, name!("seek"), &[(target as i64).into(), (whence & 2).into()]).wait()?;
        if whence == 2 {
            target = ops::to_i64(&reached)?.into();
        }
        let coding = self.coding.get();
        self.decoded.take();
        if let Some(encoder) = &coding.encoder {
            encoder.reset(target == 0)?;
        }
        if let Some(decoder) = &coding.decoder {
            self.restart(decoder, (target != 0).then_some((target >> FLAGS_SHIFT) as i64))?;
            self.get((target >> SKIP_SHIFT) as u32 as usize, false).wait()?;
        }
        Ok(target)
    }

    /// Cuts the stream to a size, or at the binary stream's position.
    fn truncate(&self, size: Option<Value>) -> Outcome {
        self.flush().wait()?;
        call_method(&self.attached()?, name!("truncate"), &[size.into()])
    }
}
