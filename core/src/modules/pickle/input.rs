//! Where a pickle's bytes come from. No more is taken from a file than the pickle holds.

use super::refuse;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

pub struct Input {
    /// All the data, or else what was last read from the file.
    bytes: Ref<Bytes>,
    at: usize,
    /// A file's `read` and `readline`.
    file: Option<(Value, Value)>,
}

pub fn truncated() -> Raised {
    refuse("UnpicklingError", format_args!("pickle data was truncated"))
}

impl Input {
    pub fn new(source: &Value, readline: Option<Value>) -> PyResult<Input> {
        let bytes = if readline.is_some() { Bytes::new(Vec::new()) } else { Buffer::of(source)?.frozen() };
        Ok(Input { bytes, at: 0, file: readline.map(|readline| (source.clone(), readline)) })
    }

    fn refill(&mut self, more: Outcome) -> PyResult<()> {
        let (rest, more) = (&self.bytes.data[self.at..], Buffer::of(&more.wait()?)?.frozen());
        (self.bytes, self.at) = (if rest.is_empty() { more } else { Bytes::new([rest, &more.data].concat()) }, 0);
        Ok(())
    }

    /// Whether so many bytes are at hand, or can be fetched.
    #[inline]
    pub fn has(&mut self, count: u64) -> PyResult<bool> {
        if (self.bytes.data.len() - self.at) as u64 >= count { Ok(true) } else { self.fetch(count) }
    }

    #[inline(never)]
    fn fetch(&mut self, count: u64) -> PyResult<bool> {
        let Some((read, _)) = &self.file else { return Ok(false) };
        self.refill(call(read, &[(count - (self.bytes.data.len() - self.at) as u64).into()]))?;
        Ok(self.bytes.data.len() as u64 >= count)
    }

    #[inline]
    pub fn take(&mut self, count: u64) -> PyResult<&[u8]> {
        if !self.has(count)? {
            return Err(truncated());
        }
        let start = self.at;
        self.at += count as usize;
        Ok(&self.bytes.data[start..self.at])
    }

    /// A little-endian number of so many bytes.
    #[inline]
    pub fn number<const SIZE: usize>(&mut self) -> PyResult<u64> {
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(self.take(SIZE as u64)?);
        Ok(u64::from_le_bytes(bytes))
    }

    /// Without its newline.
    pub fn line(&mut self) -> PyResult {
        let find = |input: &Input| input.bytes.data[input.at..].iter().position(|&byte| byte == b'\n');
        if let (None, Some((_, readline))) = (find(self), &self.file) {
            self.refill(call(readline, &[]))?;
        }
        let length = find(self).ok_or_else(truncated)?;
        Ok(Bytes::from_slice(&self.take(length as u64 + 1)?[..length]).into())
    }
}
