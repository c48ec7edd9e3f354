//! The host of the native command: the process's own streams and clock. It blocks, and keeps no journal.

use std::cell::RefCell;
use std::io::{self, BufRead, BufWriter, IsTerminal, Stdout, Write};
use std::time::{Duration, Instant, SystemTime};

use super::{Answer, Host, Stream};

pub struct Terminal {
    stdout: RefCell<BufWriter<Stdout>>,
    interactive: bool,
    started: Instant,
    started_since_1970: Duration,
    library: fn(&str) -> Result<Vec<u8>, String>,
}

impl Terminal {
    /// `library` finds a chunk by name. Call [`super::flush`] before the process exits.
    pub fn install(library: fn(&str) -> Result<Vec<u8>, String>) {
        super::set_host(Box::leak(Box::new(Terminal {
            stdout: RefCell::new(BufWriter::new(io::stdout())),
            interactive: io::stdout().is_terminal(),
            started: Instant::now(),
            started_since_1970: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            library,
        })));
    }
}

/// When its reader has gone, a command ends quietly, as if by `SIGPIPE`.
fn end_on_failure(result: io::Result<()>) {
    match result {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(141),
        Err(error) => {
            // Nothing is left to report a second failure to.
            let _ = writeln!(io::stderr(), "vivarium: cannot write the output: {error}");
            std::process::exit(120)
        }
    }
}

impl Host for Terminal {
    fn write(&self, stream: Stream, bytes: &[u8]) {
        if stream == Stream::Stderr {
            self.flush();
            return end_on_failure(io::stderr().write_all(bytes));
        }
        end_on_failure(self.stdout.borrow_mut().write_all(bytes));
        if self.interactive && bytes.contains(&b'\n') {
            self.flush();
        }
    }

    fn flush(&self) {
        end_on_failure(self.stdout.borrow_mut().flush());
    }

    fn read_line(&self, _number: u32, _prompt: &str) -> Answer {
        self.flush();
        let mut line = Vec::new();
        match io::stdin().lock().read_until(b'\n', &mut line) {
            Ok(1..) => Answer::Line(line),
            _ => Answer::EndOfInput,
        }
    }

    fn clock(&self, _number: u64) -> u64 {
        (self.started_since_1970 + self.started.elapsed()).as_micros() as u64
    }

    fn wait_until(&self, deadline: u64, _may_pause: bool) -> bool {
        self.flush();
        std::thread::sleep(Duration::from_micros(deadline.saturating_sub(self.clock(0))));
        true
    }

    fn fetch(&self, _number: u32, name: &str) -> Result<Vec<u8>, String> {
        (self.library)(name)
    }
}
