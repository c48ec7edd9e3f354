//! The engine's exports. They convert and forward.
//!
//! The Worker restores this module's memory from copies, and the table of JavaScript values is not part of them.
//! So no `JsValue` outlives a call, and structures cross as JSON: `serde-wasm-bindgen` caches field names.

#![cfg(target_arch = "wasm32")]

mod host;
mod memory;
mod watch;

use serde::Serialize;
use vivarium_core::modules::canvas::Written;
use vivarium_core::trace::view::Granularity;
use vivarium_core::trace::{self, Goal, Position};
use vivarium_core::types::exception::strerror;
use vivarium_core::{heap, lab, library, program, vfs, vm, world};
use wasm_bindgen::prelude::*;

/// See `trace::Progress`.
#[wasm_bindgen]
pub enum Progress {
    Paused,
    Resting,
    Arrived,
    Visited,
    Passed,
    Abandoned,
    Ended,
}

fn json(view: &impl Serialize) -> String {
    serde_json::to_string(view).unwrap_throw()
}

/// Call once, first.
#[wasm_bindgen]
pub fn start() {
    host::install();
    // The first JsValue sets up the table's free list, which every checkpoint must then agree on.
    drop(JsValue::from_str(""));
    program::start();
}

#[wasm_bindgen(js_name = setSeed)]
pub fn set_seed(seed: f64) {
    world::set_seed(seed.to_bits());
}

/// The caller has checked the range.
#[wasm_bindgen(js_name = setMemoryLimit)]
pub fn set_memory_limit(megabytes: u32) {
    heap::set_memory_limit(megabytes);
}

#[wasm_bindgen(typescript_custom_section)]
const RULES: &str = lab::Rules::TYPESCRIPT;

/// The caller has checked the name and the value.
#[wasm_bindgen(js_name = setRule)]
pub fn set_rule(name: &str, value: &str) {
    let mut rules = lab::rules();
    rules.set(name, value).unwrap_throw();
    lab::set_rules(rules);
}

/// Gives the reason if the file cannot be made.
#[wasm_bindgen(js_name = addFile)]
pub fn add_file(path: &str, content: Vec<u8>) -> Option<String> {
    vfs::add_file(path, content).err().map(|errno| strerror(errno.into()))
}

/// The path is as for `addFile`. The program may have removed the file already.
#[wasm_bindgen(js_name = removeFile)]
pub fn remove_file(path: &str) {
    vfs::remove(&format!("{}/{path}", vfs::HOME), false).ok();
}

/// Pairs of a path and its text, or its bytes if they are not UTF-8.
#[wasm_bindgen(unchecked_return_type = "[string, string | Uint8Array][]")]
pub fn files() -> JsValue {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Content {
        Text(String),
        Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    }
    let content =
        |bytes| String::from_utf8(bytes).map_or_else(|error| Content::Bytes(error.into_bytes()), Content::Text);
    let files: Vec<_> = vfs::user_files().into_iter().map(|(path, bytes)| (path, content(bytes))).collect();
    serde_wasm_bindgen::to_value(&files).unwrap_throw()
}

/// The names of the chunks that the source is likely to need, each followed by a space.
#[wasm_bindgen(js_name = chunksFor)]
pub fn chunks_for(source: &str) -> String {
    library::chunks_for(source).iter().flat_map(|name| [name, " "]).collect()
}

#[wasm_bindgen(js_name = openingImports)]
pub fn opening_imports(source: &str) -> String {
    trace::opening_imports(source)
}

#[wasm_bindgen(js_name = beginPreloading)]
pub fn begin_preloading(names: String) {
    trace::begin_preloading(names);
}

#[wasm_bindgen(js_name = isPreloaded)]
pub fn is_preloaded() -> bool {
    trace::is_preloaded()
}

#[wasm_bindgen]
pub fn begin(source: String, is_entry: bool, granularity: Option<String>) {
    host::restart_output();
    let granularity = granularity.map(|name| match name.as_str() {
        "expression" => Granularity::Expression,
        "instruction" => Granularity::Instruction,
        _ => Granularity::Line,
    });
    trace::begin(source, is_entry, granularity);
}

#[wasm_bindgen(js_name = hasFinalizers)]
pub fn has_finalizers() -> bool {
    !program::awaiting_finalizers().is_empty()
}

#[wasm_bindgen(js_name = beginFinalizers)]
pub fn begin_finalizers() {
    trace::begin_finalizers();
}

#[wasm_bindgen]
pub fn discard() {
    vm::discard();
}

#[wasm_bindgen(js_name = aimAtStep)]
pub fn aim_at_step(step: f64, rest_at: Option<f64>) {
    trace::aim(Goal::Step { step: step as u64, rest_at: rest_at.map(|step| step as u64) });
}

#[wasm_bindgen(js_name = aimAtNextStep)]
pub fn aim_at_next_step() {
    trace::aim(Goal::Step { step: trace::next_step(), rest_at: None });
}

#[wasm_bindgen(js_name = aimAtPosition)]
pub fn aim_at_position(position: &[f64]) {
    if let &[tick, shallowness, instruction, phase] = position {
        let (tick, shallowness, instruction, phase) =
            (tick as u64, shallowness as u32, instruction as u32, phase as u8);
        trace::aim(Goal::Position(Position { tick, shallowness, instruction, phase }));
    }
}

#[wasm_bindgen]
pub fn advance(ticks: u32) -> Progress {
    let progress = trace::advance(ticks);
    host::flush_output();
    match progress {
        trace::Progress::Paused => Progress::Paused,
        trace::Progress::Resting => Progress::Resting,
        trace::Progress::Arrived => Progress::Arrived,
        trace::Progress::Visited => Progress::Visited,
        trace::Progress::Passed => Progress::Passed,
        trace::Progress::Abandoned => Progress::Abandoned,
        trace::Progress::Ended => Progress::Ended,
    }
}

fn numbers_of(Position { tick, shallowness, instruction, phase }: Position) -> Vec<f64> {
    vec![tick as f64, shallowness.into(), instruction.into(), phase.into()]
}

/// The tick comes first.
#[wasm_bindgen]
pub fn position() -> Vec<f64> {
    numbers_of(Position::now())
}

#[wasm_bindgen(js_name = tickPosition)]
pub fn tick_position() -> Vec<f64> {
    numbers_of(Position::of_tick())
}

#[wasm_bindgen]
pub fn ticks() -> f64 {
    vm::ticks() as f64
}

#[wasm_bindgen(js_name = nextStep)]
pub fn next_step() -> f64 {
    trace::next_step() as f64
}

#[wasm_bindgen(js_name = lastStep)]
pub fn last_step() -> f64 {
    trace::last_step() as f64
}

#[wasm_bindgen(js_name = lastLine)]
pub fn last_line() -> u32 {
    trace::last_line()
}

#[wasm_bindgen(js_name = inputsRead)]
pub fn inputs_read() -> u32 {
    world::lines_read()
}

/// An `Ending`, as JSON.
#[wasm_bindgen]
pub fn ending() -> String {
    json(&trace::ending())
}

/// A `View`, as JSON.
#[wasm_bindgen]
pub fn snapshot() -> String {
    json(&trace::snapshot())
}

/// The latest `Turn`s, as JSON.
#[wasm_bindgen]
pub fn turns() -> String {
    json(&trace::turns())
}

/// What the program has drawn: JSON, and the bytes that it points into.
#[wasm_bindgen(unchecked_return_type = "[string, Uint8Array] | undefined")]
pub fn canvas() -> JsValue {
    world::canvas::scene().map_or(JsValue::UNDEFINED, |scene| {
        let Written { json, bytes } = Written::of(&scene);
        serde_wasm_bindgen::to_value(&(json, serde_bytes::Bytes::new(&bytes))).unwrap_throw()
    })
}

/// An `Expansion`, as JSON.
#[wasm_bindgen]
pub fn expand(reference: &str, start: usize, count: usize) -> Option<String> {
    trace::expand(reference, start, count).as_ref().map(json)
}

/// An `Ending`, as JSON.
#[wasm_bindgen]
pub fn evaluate(source: &str, frame: Option<usize>) -> String {
    host::restart_output();
    let ending = trace::evaluate(source, frame);
    host::flush_output();
    json(&ending)
}

/// An `Explanation`, as JSON.
#[wasm_bindgen]
pub fn explain(source: &str, frame: Option<usize>) -> String {
    host::restart_output();
    let explanation = trace::explain(source, frame);
    host::flush_output();
    json(&explanation)
}

/// An `Outline`, as JSON.
#[wasm_bindgen]
pub fn outline(source: &str) -> String {
    json(&trace::outline(source))
}
