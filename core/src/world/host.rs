//! What an embedding provides.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub enum Answer {
    /// A line, with its newline unless the input ends without one.
    Line(Vec<u8>),
    EndOfInput,
    /// The host must ask someone first. The run pauses, and the question is put again when it goes on.
    Later,
}

/// The outside world. Each kind of question is numbered from 0, and the count is part of the interpreter's state.
/// A host that replays keeps a journal, and gives the same answer to the same number.
pub trait Host {
    fn write(&self, stream: Stream, bytes: &[u8]);

    /// The program flushed its output.
    fn flush(&self) {}

    /// The prompt has been written already.
    fn read_line(&self, number: u32, prompt: &str) -> Answer;

    /// Microseconds since 1970. The readings never go down.
    fn clock(&self, number: u64) -> u64;

    /// Whether [`Host::clock`] has reached the deadline, as it has in any replay. A host that `may_pause` can say
    /// no at once. Otherwise it first waits for the deadline, or for a moment at least.
    fn wait_until(&self, deadline: u64, may_pause: bool) -> bool;

    /// A chunk of the library, or the reason why it could not be had.
    fn fetch(&self, number: u32, name: &str) -> Result<Vec<u8>, String>;

    /// Whether the run should pause, as it must on Stop. It is asked often, so it must be cheap.
    fn interrupted(&self) -> bool {
        false
    }
}
