//! The only way between a program and the outside world. The source, the seed and the host's answers fix a run.

pub mod canvas;
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;

pub use host::{Answer, Host, Reaction, Stream};
#[cfg(not(target_arch = "wasm32"))]
pub use terminal::Terminal;

use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::vm;

/// Each reading is at least this many nanoseconds after the last, so that no measured time is zero.
const CLOCK_STEP: u64 = 40;
/// What the monotonic clock shows at its first reading, in nanoseconds.
const MONOTONIC_START: u64 = 1_000_000_000_000;
/// What the clock of waking time shows at first.
const START_UP_TIME: u64 = 10_000_000;

#[derive(Default)]
struct World {
    host: Cell<Option<&'static dyn Host>>,
    muted: Cell<bool>,
    entropy: Cell<u64>,
    chance: Cell<u64>,
    lines: Cell<u32>,
    fetches: Cell<u32>,
    readings: Cell<u64>,
    first_reading: Cell<u64>,
    last_reading: Cell<u64>,
    slept: Cell<u64>,
}

state!(fn world() -> World = World::default());

/// Call before anything runs. Without a host the world is empty, and its clock stands still.
pub fn set_host(host: &'static dyn Host) {
    world().host.set(Some(host));
}

pub fn set_seed(seed: u64) {
    world().entropy.set(seed);
    world().chance.set(!seed);
}

fn host() -> Option<&'static dyn Host> {
    world().host.get()
}

/// The host buffers, so `sys.stdout` and `sys.stderr` need not.
pub fn write(stream: Stream, bytes: &[u8]) {
    if let Some(host) = host().filter(|_| !world().muted.get()) {
        host.write(stream, bytes);
    }
}

/// Drops what is written during the work.
pub fn muted<T>(work: impl FnOnce() -> T) -> T {
    let was_muted = world().muted.replace(true);
    let result = work();
    world().muted.set(was_muted);
    result
}

pub fn flush() {
    if let Some(host) = host() {
        host.flush();
    }
}

/// Gives a line as `bytes`, with its newline, or empty `bytes` at the end of input. The caller writes the prompt.
pub fn read_line(prompt: &str) -> Outcome {
    let number = world().lines.get();
    let line = match host().map_or(Answer::EndOfInput, |host| host.read_line(number, prompt)) {
        Answer::Line(line) => line,
        Answer::EndOfInput => Vec::new(),
        Answer::Later => {
            let prompt = prompt.to_owned();
            return vm::pause().then(move |_| read_line(&prompt));
        }
    };
    world().lines.set(number.wrapping_add(1));
    ready(Bytes::new(line))
}

/// How many times the program has been answered, with a line or with the end of input.
pub fn lines_read() -> u32 {
    world().lines.get()
}

/// Numbers the lines and the canvas's waits from 0 again, for a job with a journal of its own.
pub fn restart_lines() {
    canvas::restart_waits();
    world().lines.set(0);
}

/// Numbers the readings of the clock and the fetches from 0 again, as if there had been none.
pub fn restart() {
    world().readings.set(0);
    world().last_reading.set(0);
    world().fetches.set(0);
}

/// Nanoseconds since 1970.
pub fn wall_clock() -> u64 {
    let world = world();
    let number = world.readings.replace(world.readings.get() + 1);
    let reading = host().map_or(0, |host| host.clock(number)).saturating_mul(1000);
    let reading = reading.max(world.last_reading.get().saturating_add(CLOCK_STEP));
    if number == 0 {
        world.first_reading.set(reading);
    }
    world.last_reading.set(reading);
    reading
}

/// Nanoseconds since an arbitrary start.
pub fn monotonic_clock() -> u64 {
    wall_clock() - world().first_reading.get() + MONOTONIC_START
}

/// Nanoseconds that were not spent in [`sleep`].
pub fn waking_clock() -> u64 {
    (monotonic_clock() - MONOTONIC_START).saturating_sub(world().slept.get()) + START_UP_TIME
}

/// Nanoseconds that were.
pub fn slept() -> u64 {
    world().slept.get()
}

/// Blocks the whole interpreter, and gives `None`.
pub fn sleep(nanoseconds: u64) -> Outcome {
    world().slept.update(|slept| slept.saturating_add(nanoseconds));
    sleep_until(wall_clock().saturating_add(nanoseconds))
}

fn sleep_until(deadline: u64) -> Outcome {
    let may_pause = vm::can_pause();
    while host().is_some_and(|host| !host.wait_until(deadline.div_ceil(1000), may_pause)) {
        if may_pause {
            return vm::pause().then(move |_| sleep_until(deadline));
        }
        vm::poll_now()?;
    }
    world().last_reading.set(world().last_reading.get().max(deadline));
    ready(Value::NONE)
}

/// SplitMix64.
fn next_bits(state: &Cell<u64>) -> u64 {
    let mut bits = state.get().wrapping_add(0x9E37_79B9_7F4A_7C15);
    state.set(bits);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// Fills the buffer from the seed. It is no source of secrets.
pub fn fill_entropy(buffer: &mut [u8]) {
    for chunk in buffer.chunks_mut(8) {
        chunk.copy_from_slice(&next_bits(&world().entropy).to_le_bytes()[..chunk.len()]);
    }
}

/// Random bits for the interpreter's own choices. They follow from the seed, and leave the program's as they are.
pub fn chance() -> u64 {
    next_bits(&world().chance)
}

/// A chunk of the library by its file name, or the reason why it could not be had. The run does not pause.
pub fn fetch(name: &str) -> Result<Vec<u8>, String> {
    let number = world().fetches.replace(world().fetches.get().wrapping_add(1));
    host().ok_or("there is no host")?.fetch(number, name)
}

/// Whether the host wants the run to pause. Native work calls `runtime::poll` instead.
pub fn interrupted() -> bool {
    host().is_some_and(Host::interrupted)
}
