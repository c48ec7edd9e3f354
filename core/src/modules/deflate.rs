//! `_deflate`: raw DEFLATE streams. `core/python/zlib.py` adds the headers and checksums.

use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params};
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZError, MZFlush, MZStatus};

use super::ModuleDef;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::bytes::Bytes;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_deflate",
    doc: "Raw DEFLATE streams.",
    functions: &[FUNCTIONS],
    classes: &[Deflater::class, Inflater::class],
    populate: None,
};

const RAW_WINDOW_BITS: i32 = -15;
const BYTES_BETWEEN_POLLS: usize = 1024;

#[derive(Trace)]
struct Deflater {
    #[untraced]
    state: RefCell<Box<CompressorOxide>>,
}

class! { Deflater { name: "Deflater", module: "_deflate", methods: &[DEFLATER_METHODS] } }

#[methods(DEFLATER_METHODS)]
impl Obj<Deflater> {
    fn __new__(_class: &Class, level: i64, strategy: i64) -> Value {
        let flags = create_comp_flags_from_zip_params(level.clamp(0, 9) as i32, RAW_WINDOW_BITS, strategy as i32);
        Deflater { state: RefCell::new(Box::new(CompressorOxide::new(flags))) }.into_value()
    }

    /// `mode` is one of zlib's ways to flush.
    fn feed(&self, data: &Value, mode: i64) -> PyResult<Ref<Bytes>> {
        let (data, mut output) = (Buffer::of(data)?, Vec::new());
        let mut pass = |part: &[u8], flush| {
            compress_to_output(&mut self.state.borrow_mut(), part, flush, |bytes| {
                output.extend_from_slice(bytes);
                true
            })
        };
        for part in data.bytes().chunks(BYTES_BETWEEN_POLLS) {
            runtime::poll()?;
            pass(part, TDEFLFlush::None);
        }
        match mode {
            0 => {}
            3 => _ = pass(&[], TDEFLFlush::Full),
            4 => _ = pass(&[], TDEFLFlush::Finish),
            _ => _ = pass(&[], TDEFLFlush::Sync),
        }
        Ok(Bytes::new(output))
    }
}

#[derive(Trace)]
struct Inflater {
    #[untraced]
    state: RefCell<Box<InflateState>>,
}

class! { Inflater { name: "Inflater", module: "_deflate", methods: &[INFLATER_METHODS] } }

#[methods(INFLATER_METHODS)]
impl Obj<Inflater> {
    fn __new__(_class: &Class) -> Value {
        Inflater { state: RefCell::new(InflateState::new_boxed(DataFormat::Raw)) }.into_value()
    }

    /// Gives at most `limit` bytes, how many were used, and whether the stream has ended. `None` if it is damaged.
    fn feed(&self, data: &Value, limit: i64) -> PyResult<Option<Ref<Tuple>>> {
        let (data, limit) = (Buffer::of(data)?, usize::try_from(limit).unwrap_or(usize::MAX));
        let (mut output, mut used, mut part) = (Vec::new(), 0, [0; BYTES_BETWEEN_POLLS]);
        let has_ended = loop {
            runtime::poll()?;
            let room = part.len().min(limit - output.len());
            let step = inflate(&mut self.state.borrow_mut(), &data.bytes()[used..], &mut part[..room], MZFlush::None);
            used += step.bytes_consumed;
            if output.len() + step.bytes_written > output.capacity() {
                heap::reserve(2 * output.capacity() as u64)?;
            }
            output.extend_from_slice(&part[..step.bytes_written]);
            match step.status {
                Ok(MZStatus::StreamEnd) => break true,
                Ok(_) if step.bytes_consumed + step.bytes_written > 0 => {}
                Ok(_) | Err(MZError::Buf) => break false,
                Err(_) => return Ok(None),
            }
        };
        Ok(Some(Tuple::new(&[Bytes::new(output).into(), used.into(), has_ended.into()])))
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Returns the Adler-32 checksum of bytes, continuing from an earlier one.
    fn adler32(data: &Value, value: Option<i64>) -> PyResult<u32> {
        let mut sum = adler2::Adler32::from_checksum(value.unwrap_or(1) as u32);
        sum.write_slice(&Buffer::of(data)?.bytes());
        Ok(sum.checksum())
    }
}
