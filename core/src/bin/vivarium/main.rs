//! The `vivarium` command: runs a Python program, with the process's streams and a virtual file system.

mod folder;

use std::alloc::System;
use std::path::{Path, PathBuf};
use std::process::exit;
use std::time::SystemTime;
use std::{fs, io, thread};

use lexopt::prelude::*;
use vivarium_core::heap::{self, MEMORY_LIMITS, Pool};
use vivarium_core::lab::Rules;
use vivarium_core::prelude::{Outcome, Ref, Value};
use vivarium_core::types::exception::Exception;
use vivarium_core::vm::{self, Exit};
use vivarium_core::{compile, lab, program, vfs, world};

use crate::folder::Folder;

#[global_allocator]
static ALLOCATOR: Pool<System> = Pool(System);

const STACK_BYTES: usize = 256 << 20;
const USAGE_STATUS: i32 = 2;
const USAGE: &str =
    "usage: vivarium [OPTION ...] FILE [ARGUMENT ...]\n       vivarium [OPTION ...] -c CODE [ARGUMENT ...]";
const HELP: &str = "Runs a Python 3.14 program.

options:
  -c CODE            run CODE instead of a file
  --rule NAME=VALUE  change a rule of the language, such as scope=dynamic
  --seed NUMBER      fix the random numbers, and where threads change
  --memory-limit MB  raise MemoryError past this many megabytes (default 512)
  -h, --help         show this help
  -V, --version      show the version

The program starts in FILE's folder (with -c, the current one) and can read the
files in and below it. What it writes stays in memory: the disk never changes.";

enum Script {
    File(PathBuf),
    Code(String),
}

struct Settings {
    rules: Rules,
    seed: i64,
}

fn parse_arguments() -> Result<(Script, Settings, Vec<String>), lexopt::Error> {
    let mut parser = lexopt::Parser::from_env();
    let mut rules = Rules::default();
    let mut seed = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64;
    let script = loop {
        break match parser.next()?.ok_or("no program was given")? {
            Long("rule") => {
                let setting = parser.value()?.string()?;
                let (name, value) = setting.split_once('=').unwrap_or((&setting, ""));
                rules.set(name, value)?;
                continue;
            }
            Long("seed") => {
                seed = parser.value()?.parse()?;
                continue;
            }
            Long("memory-limit") => {
                let (least, most) = MEMORY_LIMITS.into_inner();
                let megabytes = parser.value()?.parse().ok().filter(|megabytes| MEMORY_LIMITS.contains(megabytes));
                heap::set_memory_limit(megabytes.ok_or(format!("--memory-limit must be from {least} to {most}"))?);
                continue;
            }
            Value(path) => Script::File(path.into()),
            Short('c') => Script::Code(parser.value()?.string()?),
            Short('h') | Long("help") => {
                println!("{USAGE}\n\n{HELP}");
                exit(0)
            }
            Short('V') | Long("version") => {
                println!("Vivarium {} (Python 3.14)", env!("CARGO_PKG_VERSION"));
                exit(0)
            }
            other => return Err(other.unexpected()),
        };
    };
    Ok((
        script,
        Settings { rules, seed },
        parser.raw_args()?.map(|argument| argument.to_string_lossy().into_owned()).collect(),
    ))
}

fn finish(job: impl FnOnce() -> Outcome + 'static) -> Result<Value, Ref<Exception>> {
    vm::start(job);
    loop {
        match vm::run(u32::MAX >> 2) {
            Exit::Finished(result) => return result,
            Exit::Slice | Exit::Paused => {}
            Exit::Abandoned => return Ok(Value::NONE),
        }
    }
}

/// Mounts the script's folder, and gives its source, its filename and `sys.argv[0]`.
fn prepare(script: Script) -> Result<(Vec<u8>, String, String), String> {
    match script {
        Script::Code(code) => {
            mount(Path::new("."));
            Ok((code.into(), "<string>".into(), "-c".into()))
        }
        Script::File(path) => {
            let describe = |error: io::Error| format!("can't open file '{}': {error}", path.display());
            let source = fs::read(&path).map_err(describe)?;
            // A pipe such as /dev/stdin has no folder of its own.
            let real = path.canonicalize().ok().filter(|real| real.is_file());
            mount(real.as_deref().and_then(Path::parent).unwrap_or(Path::new(".")));
            let name =
                real.as_deref().and_then(Path::file_name).map_or("main.py".into(), |name| name.to_string_lossy());
            Ok((source, name.to_string(), name.to_string()))
        }
    }
}

fn mount(folder: &Path) {
    if let Ok(top) = folder.canonicalize() {
        vfs::mount_home(Box::leak(Box::new(Folder { top })));
    }
}

fn run(script: Script, Settings { rules, seed }: Settings, mut arguments: Vec<String>) -> i32 {
    world::Terminal::install(vivarium_library::chunk);
    // A seed gives the same run here as in a session, where it is a JavaScript number.
    world::set_seed((seed as f64).to_bits());
    program::start();
    lab::set_rules(rules);
    let (source, filename, name) = match prepare(script) {
        Ok(prepared) => prepared,
        Err(message) => {
            eprintln!("vivarium: {message}");
            return USAGE_STATUS;
        }
    };
    arguments.insert(0, name);
    let result = finish(move || {
        let code = program::compile_main(&compile::decode(&source, &filename)?, &filename)?;
        program::run_main(&code, &arguments)
    });
    let status = result.map(|_| Value::int32(0)).or_else(|exception| finish(|| program::report(exception)));
    // These two report their own errors.
    let _ = finish(program::wind_down);
    let _ = finish(program::finalize);
    world::flush();
    status.ok().and_then(|status| status.as_small_int()).unwrap_or(1) as i32
}

fn main() -> io::Result<()> {
    let interpreter = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        let (script, settings, arguments) = parse_arguments().unwrap_or_else(|error| {
            eprintln!("vivarium: {error}\n{USAGE}");
            exit(USAGE_STATUS)
        });
        exit(run(script, settings, arguments))
    })?;
    // The thread ends the process, unless it panics.
    let _: thread::Result<()> = interpreter.join();
    exit(101)
}
