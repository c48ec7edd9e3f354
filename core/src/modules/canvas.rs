//! `_canvas`, through which `turtle` and `picture` reach the page.

use std::fmt::Write;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::buffer::Memory;
use crate::types::bytes::Bytes;
use crate::{library, world};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_canvas",
    doc: "Shows drawings, and waits for keys and clicks.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

const DEEPEST: u32 = 8;
/// Past this many bytes, the rest of a scene is written as `null`.
const LARGEST_SCENE: usize = 64 << 20;

/// A scene as JSON, in which bytes are `[start, end]` in a buffer of their own.
#[derive(Default)]
pub struct Written {
    pub json: String,
    pub bytes: Vec<u8>,
}

impl Written {
    /// Runs no Python code.
    #[inline(never)]
    pub fn of(scene: &Value) -> Written {
        let mut written = Written::default();
        written.value(scene, 0);
        written
    }

    fn value(&mut self, value: &Value, depth: u32) {
        if depth > DEEPEST || self.json.len() + self.bytes.len() > LARGEST_SCENE {
            self.json += "null";
        } else if let Some(truth) = value.as_bool() {
            self.json += if truth { "true" } else { "false" };
        } else if let Some(number) = value.as_small_int() {
            let _ = write!(self.json, "{number}");
        } else if let Some(number) = value.as_float() {
            // Hundredths of a pixel are enough, and far quicker to write.
            let _ = write!(self.json, "{}e-2", (number * 100.0).round() as i64);
        } else if let Some(text) = value.downcast::<Str>() {
            self.text(&text.to_str());
        } else if let Some(list) = value.downcast::<List>() {
            self.entries(false, &mut (0..).map_while(|index| Some((None, list.get(index)?))), depth);
        } else if let Some(dict) = value.downcast::<Dict>() {
            // With other keys than strings, it stands for the list of its values.
            let is_record = dict.iter().next().is_some_and(|(key, _)| key.is_a::<Str>());
            self.entries(is_record, &mut dict.iter().map(|(key, value)| (is_record.then_some(key), value)), depth);
        } else if let Some(memory) = Memory::of(value) {
            let start = self.bytes.len();
            self.bytes.extend_from_slice(&memory.read());
            let _ = write!(self.json, "[{start},{}]", self.bytes.len());
        } else {
            self.json += "null";
        }
    }

    fn entries(&mut self, is_record: bool, entries: &mut dyn Iterator<Item = (Option<Value>, Value)>, depth: u32) {
        self.json.push(if is_record { '{' } else { '[' });
        for (index, (key, value)) in entries.enumerate() {
            self.json += if index == 0 { "" } else { "," };
            if let Some(key) = key {
                self.text(&key.downcast::<Str>().map(|key| key.to_str()).unwrap_or_default());
                self.json.push(':');
            }
            self.value(&value, depth + 1);
        }
        self.json.push(if is_record { '}' } else { ']' });
    }

    fn text(&mut self, text: &str) {
        self.json.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' | ..' ' => _ = write!(self.json, "\\u{:04x}", character as u32),
                _ => self.json.push(character),
            }
        }
        self.json.push('"');
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Makes a list of surfaces the scene. Later changes to it show too.
    fn show(scene: Value) {
        world::canvas::show(scene);
    }

    /// Lets some milliseconds go by in a live run. Returns the event that ends the wait, or None.
    fn wait(milliseconds: &Value, listens: bool) -> Outcome {
        world::canvas::wait(ops::to_f64(milliseconds)?.max(0.0), listens)
    }

    /// Returns the nanoseconds that the program has slept for.
    fn slept() -> u64 {
        world::slept()
    }

    /// Returns one of the library's tables.
    fn table(name: &Obj<Str>) -> PyResult<Ref<Bytes>> {
        Ok(Bytes::new(library::data(&name.to_str())?.into()))
    }
}
