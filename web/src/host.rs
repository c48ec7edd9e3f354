//! The Worker as the engine's host. Output is gathered here, because a call into JavaScript for each write is slow.

use std::cell::RefCell;

use vivarium_core::world::{self, Answer, Host, Reaction, Stream};
use vivarium_core::{trace, vm};
use wasm_bindgen::prelude::*;

const BATCH_BYTES: usize = 1 << 14;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// The offset counts UTF-16 units from the start of the job, so that a replay's output can be told from new.
    fn write(is_error: bool, offset: f64, text: &str);
    /// Empty at the end of input, and undefined if the answer is not known yet.
    #[wasm_bindgen(js_name = readLine)]
    fn read_line(number: u32, prompt: &str) -> Option<String>;
    fn clock(number: f64) -> f64;
    #[wasm_bindgen(js_name = waitUntil)]
    fn wait_until(deadline: f64, may_pause: bool) -> bool;
    /// An event, "" for none, or undefined if the answer is not known yet.
    fn watch(number: f64, milliseconds: f64, listens: bool, may_pause: bool) -> Option<String>;
    fn fetch(number: u32, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = fetchFailure)]
    fn fetch_failure(number: u32) -> String;
    /// If the VM may pause, the Worker can also ask for that just to look at its messages.
    fn interrupted(may_pause: bool) -> bool;
    /// The goal has been reached where the VM cannot pause.
    fn visit();
    fn panicked(message: &str);
    /// Instantiates the late wasm file, or throws.
    #[wasm_bindgen(js_name = loadLateCode)]
    fn link_late_code();
}

#[derive(Default)]
struct Output {
    /// Both are indexed by whether the stream is stderr. Apart from half a character, only one has bytes waiting.
    waiting: [Vec<u8>; 2],
    sent: [f64; 2],
}

thread_local! {
    static OUTPUT: RefCell<Output> = RefCell::default();
}

impl Output {
    fn send(&mut self, is_error: bool) {
        let (waiting, sent) = (&mut self.waiting[usize::from(is_error)], &mut self.sent[usize::from(is_error)]);
        let whole = waiting.len() - unfinished_character(waiting);
        if whole != 0 {
            let text = String::from_utf8_lossy(&waiting[..whole]);
            write(is_error, *sent, &text);
            *sent += if text.is_ascii() { text.len() } else { text.encode_utf16().count() } as f64;
            waiting.drain(..whole);
        }
    }
}

/// How many bytes at the end are the start of a character whose rest may yet be written.
fn unfinished_character(bytes: &[u8]) -> usize {
    let is_start =
        |tail: &[u8]| str::from_utf8(tail).is_err_and(|it| it.valid_up_to() == 0 && it.error_len().is_none());
    (1..=bytes.len().min(3)).find(|length| is_start(&bytes[bytes.len() - length..])).unwrap_or(0)
}

pub fn flush_output() {
    OUTPUT.with_borrow_mut(|output| [false, true].map(|is_error| output.send(is_error)));
}

pub fn restart_output() {
    OUTPUT.take();
}

/// How many UTF-16 units the job has written to a stream.
#[wasm_bindgen]
pub fn written(is_error: bool) -> f64 {
    OUTPUT.with_borrow(|output| output.sent[usize::from(is_error)])
}

/// The stubs that `scripts/split` leaves in place of late functions call this.
#[wasm_bindgen(js_name = loadLateCode)]
pub fn load_late_code() {
    link_late_code();
}

struct Worker;

impl Host for Worker {
    fn write(&self, stream: Stream, bytes: &[u8]) {
        let is_error = stream == Stream::Stderr;
        OUTPUT.with_borrow_mut(|output| {
            output.send(!is_error);
            for batch in bytes.chunks(BATCH_BYTES) {
                let waiting = &mut output.waiting[usize::from(is_error)];
                waiting.extend_from_slice(batch);
                if waiting.len() >= BATCH_BYTES {
                    output.send(is_error);
                }
            }
        });
    }

    fn read_line(&self, number: u32, prompt: &str) -> Answer {
        match read_line(number, prompt) {
            Some(line) if line.is_empty() => Answer::EndOfInput,
            Some(line) => Answer::Line(line.into()),
            None => Answer::Later,
        }
    }

    fn clock(&self, number: u64) -> u64 {
        clock(number as f64) as u64
    }

    fn wait_until(&self, deadline: u64, may_pause: bool) -> bool {
        flush_output();
        wait_until(deadline as f64, may_pause)
    }

    fn watch(&self, number: u64, milliseconds: f64, listens: bool, may_pause: bool) -> Reaction {
        match watch(number as f64, milliseconds, listens, may_pause) {
            Some(event) if event.is_empty() => Reaction::Nothing,
            Some(event) => Reaction::Event(event),
            None => Reaction::Later,
        }
    }

    fn fetch(&self, number: u32, name: &str) -> Result<Vec<u8>, String> {
        fetch(number, name).ok_or_else(|| fetch_failure(number))
    }

    fn interrupted(&self) -> bool {
        flush_output();
        interrupted(vm::can_pause())
    }
}

pub fn install() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        panicked(&panic.to_string());
    }));
    world::set_host(&Worker);
    trace::set_visitor(|| {
        flush_output();
        visit();
    });
}
