//! The exports that set a watch. Each takes the first step to look at. See `trace::Watch`.

use vivarium_core::trace::{self, Calls, Change, Owner, Watch};
use vivarium_core::vm::threads;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = depthOf)]
pub fn depth_of(frame: Option<usize>) -> u32 {
    trace::depth_of(frame)
}

#[wasm_bindgen(js_name = runningThread)]
pub fn running_thread() -> f64 {
    threads::current_id() as f64
}

#[wasm_bindgen(js_name = ownerOf)]
pub fn owner_of(frame: Option<usize>, name: Option<String>) -> Vec<f64> {
    match trace::owner_of(frame, name.as_deref()) {
        Owner::Globals => vec![],
        Owner::Frame(depth, thread) => vec![0.0, depth.into(), thread as f64],
        Owner::Generator(serial) => vec![1.0, serial.into()],
        Owner::Cell(serial) => vec![2.0, serial.into()],
    }
}

fn owner(numbers: &[f64]) -> Owner {
    match *numbers {
        [0.0, depth, thread] => Owner::Frame(depth as u32, thread as u64),
        [1.0, serial] => Owner::Generator(serial as u32),
        [2.0, serial] => Owner::Cell(serial as u32),
        _ => Owner::Globals,
    }
}

/// `files` has a name for each of the `lines`, each ended by a null character.
#[wasm_bindgen(js_name = watchPlace)]
pub fn watch_place(first: f64, stops: bool, depth: u32, thread: f64, files: &str, lines: &[u32]) {
    let breakpoints = files.split('\0').map(String::from).zip(lines.iter().copied()).collect();
    trace::watch(Watch::Place { depth, thread: thread as u64, breakpoints }, first as u64, stops);
}

#[wasm_bindgen(js_name = watchChange)]
pub fn watch_change(first: f64, last: f64, effort: f64, whose: &[f64], name: &str) {
    let change = Change::new(effort as u64, last as u64);
    trace::watch(Watch::change(owner(whose), name, change), first as u64, false);
}

#[wasm_bindgen(js_name = watchRaise)]
pub fn watch_raise(first: f64, file: String, line: u32) {
    trace::watch(Watch::Raise { file, line }, first as u64, false);
}

#[wasm_bindgen(js_name = watchCalls)]
pub fn watch_calls(first: f64, most: usize) {
    trace::watch(Watch::Calls(Calls::new(most)), first as u64, false);
}

#[wasm_bindgen(js_name = watchSamples)]
pub fn watch_samples(first: f64, whose: &[f64], most: usize) {
    trace::watch(Watch::Samples { owner: owner(whose), most }, first as u64, false);
}

/// `Findings`, as JSON.
#[wasm_bindgen]
pub fn findings() -> String {
    crate::json(&trace::findings())
}
