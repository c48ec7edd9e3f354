//! Builds a string piece by piece. `write!` works on it, and it converts to a `Value`.

use super::{Unit, Units};
use crate::prelude::*;

/// Stays one byte wide for as long as it can.
#[derive(Clone, Default)]
pub struct StrBuilder {
    narrow: Vec<u8>,
    /// Once this is in use, it holds everything.
    wide: Vec<u32>,
}

impl StrBuilder {
    pub fn new() -> StrBuilder {
        StrBuilder { narrow: Vec::with_capacity(48), wide: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn push(&mut self, code_point: impl Into<u32>) {
        let code_point = code_point.into();
        match u8::try_from(code_point) {
            Ok(byte) if self.wide.is_empty() => self.narrow.push(byte),
            _ => self.push_wide(code_point),
        }
    }

    fn push_wide(&mut self, code_point: u32) {
        if !self.narrow.is_empty() {
            self.wide.extend(self.narrow.drain(..).map(u32::from));
        }
        self.wide.push(code_point);
    }

    /// The caller has checked that there is memory for them.
    #[inline]
    pub fn push_copies(&mut self, code_point: u32, count: usize) {
        match u8::try_from(code_point) {
            _ if count == 0 => {}
            Ok(byte) if self.wide.is_empty() => self.narrow.resize(self.narrow.len() + count, byte),
            _ => (0..count).for_each(|_| self.push(code_point)),
        }
    }

    /// Bytes are taken as Latin-1.
    pub fn push_units(&mut self, units: Units) {
        fn each<U: Unit>(builder: &mut StrBuilder, units: &[U]) {
            if builder.wide.is_empty() {
                units.iter().for_each(|&unit| builder.push(unit));
            } else {
                builder.wide.extend(units.iter().map(|&unit| unit.into()));
            }
        }
        match units {
            // A call to `memcpy` costs more than these do, above all in wasm.
            Units::One([]) => {}
            Units::One(&[byte]) => self.push(byte),
            Units::One(bytes) if self.wide.is_empty() => self.narrow.extend_from_slice(bytes),
            _ => crate::with_units!(units, |units| each(self, units)),
        }
    }

    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push_units(Units::One(text.as_bytes()))
        } else {
            text.chars().for_each(|c| self.push(c))
        }
    }

    pub fn push_text(&mut self, text: &Obj<Str>) {
        self.push_units(text.units());
    }

    pub fn units(&self) -> Units<'_> {
        if self.wide.is_empty() { Units::One(&self.narrow) } else { Units::Four(&self.wide) }
    }

    pub fn finish(&self) -> Ref<Str> {
        if self.wide.is_empty() { Str::from_units(&self.narrow) } else { Str::from_units(&self.wide) }
    }

    /// What `write!` calls. It cannot fail, so there is no result to handle.
    pub fn write_fmt(&mut self, arguments: std::fmt::Arguments) {
        let _ = std::fmt::Write::write_fmt(self, arguments);
    }
}

impl std::fmt::Write for StrBuilder {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
