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

/// What came of letting someone watch the canvas.
pub enum Reaction {
    /// A key or a click, in the words of `_turtle_events.py`.
    Event(String),
    /// The time went by, or nobody is there.
    Nothing,
    /// As [`Answer::Later`].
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

    /// Leaves the canvas on show for a while, which may be infinite. If the program `listens`, an event ends that.
    /// A replay does not wait.
    fn watch(&self, _number: u64, _milliseconds: f64, _listens: bool, _may_pause: bool) -> Reaction {
        Reaction::Nothing
    }

    /// A chunk of the library, or the reason why it could not be had.
    fn fetch(&self, number: u32, name: &str) -> Result<Vec<u8>, String>;

    /// Whether the run should pause, as it must on Stop. It is asked often, so it must be cheap.
    fn interrupted(&self) -> bool {
        false
    }
}
