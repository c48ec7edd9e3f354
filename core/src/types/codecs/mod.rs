//! Between text and bytes.

use crate::prelude::*;

pub fn encode(_text: &Obj<Str>, _encoding: &str, _errors: &str) -> PyResult<Vec<u8>> {
    todo!("text")
}

pub fn decode(_bytes: &[u8], _encoding: &str, _errors: &str) -> PyResult<Ref<Str>> {
    todo!("text")
}

pub struct Names;

impl Names {
    pub fn given(_function: &str, _encoding: Option<&Value>, _errors: Option<&Value>) -> PyResult<Names> {
        Ok(Names)
    }

    pub fn encode(&self, _text: &Obj<Str>) -> PyResult {
        todo!("text")
    }

    pub fn decode(&self, _source: &Value) -> PyResult<Ref<Str>> {
        todo!("text")
    }
}

/// Decodes a stream piece by piece. Its methods may run Python code.
#[derive(Trace)]
pub struct Decoder;

impl Decoder {
    pub fn new(_encoding: &str, _errors: &str) -> PyResult<Decoder> {
        todo!("text")
    }

    /// Unless `is_final`, an unfinished character at the end waits for the next call.
    pub fn decode(&self, _bytes: &[u8], _is_final: bool) -> PyResult<Ref<Str>> {
        todo!("text")
    }

    /// The bytes that wait and a number, as `IncrementalDecoder.getstate` gives.
    pub fn state(&self) -> PyResult<(Vec<u8>, i64)> {
        todo!("text")
    }

    pub fn set_state(&self, _pending: &[u8], _flags: i64) -> PyResult<()> {
        todo!("text")
    }

    pub fn reset(&self) -> PyResult<()> {
        todo!("text")
    }
}

/// Encodes a stream piece by piece. Its methods may run Python code.
#[derive(Trace)]
pub struct Encoder;

impl Encoder {
    pub fn new(_encoding: &str, _errors: &str) -> PyResult<Encoder> {
        todo!("text")
    }

    /// Whether ASCII text is its own encoding, so that `encode` can be skipped for it.
    pub fn keeps_ascii(&self) -> bool {
        todo!("text")
    }

    pub fn encode(&self, _text: &Obj<Str>) -> PyResult<Vec<u8>> {
        todo!("text")
    }

    /// After a seek. A byte order mark is written only at the start.
    pub fn reset(&self, _at_start: bool) -> PyResult<()> {
        todo!("text")
    }
}
