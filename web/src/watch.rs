//! The exports that set a watch. Each takes the first step to look at. See `trace::Watch`.

use vivarium_core::trace::{self, Owner, Watch};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = depthOf)]
pub fn depth_of(frame: Option<usize>) -> u32 {
    trace::depth_of(frame)
}

#[wasm_bindgen(js_name = ownerOf)]
pub fn owner_of(frame: Option<usize>, name: Option<String>) -> Vec<u32> {
    match trace::owner_of(frame, name.as_deref()) {
        Owner::Globals => vec![],
        Owner::Frame(depth) => vec![0, depth],
        Owner::Generator(serial) => vec![1, serial],
        Owner::Cell(serial) => vec![2, serial],
    }
}

fn owner(numbers: &[u32]) -> Owner {
    match *numbers {
        [0, depth] => Owner::Frame(depth),
        [1, serial] => Owner::Generator(serial),
        [2, serial] => Owner::Cell(serial),
        _ => Owner::Globals,
    }
}

/// `files` has a name for each of the `lines`, each ended by a null character.
#[wasm_bindgen(js_name = watchPlace)]
pub fn watch_place(first: f64, stops: bool, depth: u32, files: &str, lines: &[u32]) {
    let breakpoints = files.split('\0').map(String::from).zip(lines.iter().copied()).collect();
    trace::watch(Watch::Place { depth, breakpoints }, first as u64, stops);
}

#[wasm_bindgen(js_name = watchChange)]
pub fn watch_change(first: f64, whose: &[u32], name: &str) {
    trace::watch(Watch::change(owner(whose), name), first as u64, false);
}

#[wasm_bindgen(js_name = watchRaise)]
pub fn watch_raise(first: f64, file: String, line: u32) {
    trace::watch(Watch::Raise { file, line }, first as u64, false);
}

#[wasm_bindgen(js_name = watchCalls)]
pub fn watch_calls(first: f64, most: usize) {
    trace::watch(Watch::Calls { most, open: Vec::new() }, first as u64, true);
}

#[wasm_bindgen(js_name = watchSamples)]
pub fn watch_samples(first: f64, whose: &[u32], most: usize) {
    trace::watch(Watch::Samples { owner: owner(whose), most }, first as u64, false);
}

/// `Findings`, as JSON.
#[wasm_bindgen]
pub fn findings() -> String {
    crate::json(&trace::findings())
}
