//! Runs each case again and again in one interpreter. Once the caches are full, a run must leave no object behind.

use std::cell::Cell;
use std::path::Path;
use std::{fs, thread};

use vivarium_core::prelude::Outcome;
use vivarium_core::vm::{self, Exit};
use vivarium_core::world::{self, Answer, Host, Stream};
use vivarium_core::{heap, program};
use walkdir::WalkDir;

/// Undoes what a case may rightly have added to the interpreter.
const TIDY_UP: &str = "
import atexit, gc, sys
sys.path[:] = dict.fromkeys(sys.path)
atexit._clear()
for clear in getattr(sys.modules.get('typing'), '_cleanups', ()):
    clear()
sys.set_asyncgen_hooks(None, None)
gc.collect(), gc.collect()
";
/// These rightly keep what each run gives them: handlers, turtles, threads and the debugger's frames.
const KEEPERS: [&str; 4] = ["logging", "turtle", "threading", "breakpoint("];
const MOST_RUNS: usize = 12;

/// No input, no output, and a clock that jumps to whatever is waited for.
struct Silence;

thread_local!(static NOW: Cell<u64> = const { Cell::new(1 << 50) });

impl Host for Silence {
    fn write(&self, _stream: Stream, _bytes: &[u8]) {}

    fn read_line(&self, _number: u32, _prompt: &str) -> Answer {
        Answer::EndOfInput
    }

    fn clock(&self, _number: u64) -> u64 {
        NOW.replace(NOW.get() + 1)
    }

    fn wait_until(&self, deadline: u64, _may_pause: bool) -> bool {
        NOW.set(NOW.get().max(deadline));
        true
    }

    fn fetch(&self, _number: u32, name: &str) -> Result<Vec<u8>, String> {
        vivarium_library::chunk(name)
    }
}

fn finish(job: impl FnOnce() -> Outcome + 'static) {
    vm::start(job);
    while matches!(vm::run(u32::MAX >> 2), Exit::Slice | Exit::Paused) {}
}

fn run(source: &str) {
    let source = source.to_owned();
    finish(move || program::run_main(&*program::compile_main(&source, "main.py")?, &[]));
}

/// The numbers of live objects after each run, unless they stop growing.
fn growth(source: String) -> Option<Vec<usize>> {
    let measure = move || {
        world::set_host(&Silence);
        program::start();
        let mut counts = Vec::new();
        while counts.len() < MOST_RUNS {
            run(&source);
            // Ends the threads that are left.
            vm::discard();
            run(TIDY_UP);
            counts.push(heap::live_objects());
            if matches!(counts[..], [.., before, after] if after <= before) {
                return None;
            }
        }
        Some(counts)
    };
    thread::Builder::new().stack_size(64 << 20).spawn(measure).unwrap().join().unwrap()
}

#[test]
fn a_leak_is_noticed() {
    assert!(growth("import sys; sys.kept = [getattr(sys, 'kept', None)]".into()).is_some());
}

#[test]
fn no_case_leaks() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases");
    let paths = WalkDir::new(&top).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let leaks: Vec<_> = (paths.filter(|path| path.extension().is_some_and(|extension| extension == "py")))
        .filter_map(|path| {
            let source = fs::read_to_string(&path).ok().filter(|text| !KEEPERS.iter().any(|it| text.contains(it)))?;
            let counts = growth(source)?;
            Some(format!("{}: {counts:?}", path.strip_prefix(&top).unwrap().display()))
        })
        .collect();
    assert!(leaks.is_empty(), "live objects keep growing:\n{}", leaks.join("\n"));
}
