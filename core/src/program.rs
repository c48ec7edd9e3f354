//! A program's life: start-up, running, reporting an error, and the end. What gives an `Outcome` is a job for
//! `vm::start`. A run is [`run_main`], [`report`] if that failed, [`wind_down`] and [`finalize`].

use crate::compile::{self, Mode, Options};
use crate::heap::flags::FINALIZED;
use crate::modules::{atexit, builtins, io, sys};
use crate::prelude::*;
use crate::types::exception::{Exception, compile_error, format_traceback, report_unraisable};
use crate::types::module::Module;
use crate::vm::{self, Code};
use crate::{import, sources, vfs};

/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

state!(fn main_module() -> Var<Ref<Module>> = Var::new(new_main()));
state!(fn entries() -> Cell<u32> = Cell::new(0));
state!(fn finalizing() -> Cell<bool> = Cell::new(false));

/// Sets the interpreter up, with an empty `__main__`. Call it once, after the host is set. It fetches nothing.
pub fn start() {
    // Only a lack of memory could make this fail, and the program would then meet that too.
    heap::uncounted(|| builtins::start().and_then(|()| sys::start())).unwrap_or_else(Raised::discard);
    main_module();
}

fn new_main() -> Ref<Module> {
    let module = Module::create("__main__");
    module.globals().define("__loader__", import::importer::importer());
    module.globals().define("__builtins__", builtins::module().clone());
    import::modules().define("__main__", module.clone());
    module
}

/// The globals of `__main__`.
pub fn globals() -> Ref<Dict> {
    main_module().get().globals()
}

/// A filename such as `main.py` is also added to the virtual files. One such as `<string>` is not.
pub fn compile_main(source: &str, filename: &str) -> PyResult<Ref<Code>> {
    let is_there = vfs::find(filename).is_ok_and(|node| {
        let text = node.bytes().map(|bytes| bytes.clone()).unwrap_or_default();
        compile::decode(&text, filename).map_err(Raised::discard).is_ok_and(|text| text == source)
    });
    if !is_there && !filename.starts_with('<') {
        vfs::add_file(filename, source.into())
            .map_err(|errno| crate::types::exception::os_error(errno, Some(&filename.into())))?;
    }
    compile::users_file(source, filename)
}

/// Runs the code in a fresh `__main__`. `arguments` is `sys.argv`; if it is empty, that is just the filename.
pub fn run_main(code: &Obj<Code>, arguments: &[String]) -> Outcome {
    vm::run_code(code, &renew_main(&code.unit.filename, arguments), None, None)
}

/// As [`run_main`], but the file `set_up`, if there is one, runs first in the same globals. It has no steps.
pub fn run_main_after(set_up: &str, code: &Obj<Code>) -> Outcome {
    let globals = renew_main(&code.unit.filename, &[]);
    if let Ok(bytes) = vfs::find(set_up).and_then(|node| node.bytes().map(|bytes| bytes.clone())) {
        let text = compile::decode(&bytes, set_up)?;
        sources::register(set_up, &compile::normalize(&text));
        let set_up = compile::source(&text, set_up, Options::default())?;
        vm::run_code(&set_up, &globals, None, None).wait()?;
    }
    vm::run_code(code, &globals, None, None)
}

fn renew_main(filename: &str, arguments: &[String]) -> Ref<Dict> {
    main_module().set(new_main());
    let globals = globals();
    if !filename.starts_with('<') {
        globals.define("__file__", vfs::absolute(filename));
        globals.define("__cached__", ());
    }
    let argv = List::new(arguments.iter().map(|argument| argument.as_str().into()).collect());
    if argv.is_empty() {
        argv.push(filename.into());
    }
    sys::namespace().define("argv", argv);
    globals
}

/// Compiles one REPL entry. `None` if more lines could make it valid.
pub fn compile_entry(source: &str) -> PyResult<Option<Ref<Code>>> {
    let (source, filename) = (compile::normalize(source), format!("<python-input-{}>", entries().get()));
    let result = compile::attempt(&source, &filename, Options { mode: Mode::Entry, ..compile::users_options() })?;
    if result.as_ref().is_err_and(|error| error.incomplete) {
        return Ok(None);
    }
    entries().set(entries().get().wrapping_add(1));
    sources::register(&filename, &source);
    result.map(Some).map_err(|error| compile_error(&error, &source, &filename))
}

/// Runs an entry in `__main__`, and gives what [`echo`] does.
pub fn run_entry(code: &Obj<Code>) -> Outcome {
    vm::run_code(code, &globals(), None, None).then(echo)
}

/// Gives the repr of an entry's value and binds `_` to the value, unless it is `None`.
pub fn echo(value: Value) -> Outcome {
    if value.is_none() {
        return ready(());
    }
    ops::repr(&value).then(move |text| {
        builtins::namespace().define("_", value);
        text
    })
}

fn exit_status(exception: &Obj<Exception>) -> i32 {
    let code = ops::get_attr(&exception.as_value(), name!("code")).wait().map_err(Raised::discard).unwrap_or_default();
    if code.is_none() {
        return 0;
    } else if code.is_instance_of(BigInt::class()) {
        return ops::to_i64(&code).map_err(Raised::discard).map_or(-1, |status| status as i32);
    }
    let message = ops::str_now(&code).map_err(Raised::discard).map(|text| text.to_string());
    sys::write_stderr(&(message.unwrap_or_default() + "\n"));
    1
}

fn is_exit(exception: &Obj<Exception>) -> bool {
    exception.class().is_subclass_of(exc::SystemExit())
}

/// Deals with an uncaught exception, and gives the exit status. It never fails.
pub fn report(exception: Ref<Exception>) -> Outcome {
    if is_exit(&exception) {
        return ready(exit_status(&exception));
    }
    let status = if exception.class().is(exc::KeyboardInterrupt()) { INTERRUPTED_STATUS } else { 1 };
    let details = [exception.class().into(), exception.to_value(), exception.traceback.get().into()];
    sys::namespace().define("last_exc", exception.clone());
    for (name, value) in ["last_type", "last_value", "last_traceback"].into_iter().zip(&details) {
        sys::namespace().define(name, value);
    }
    let Some(hook) = sys::get_if_set("excepthook") else {
        sys::write_stderr(&format_traceback(&exception));
        return ready(status);
    };
    call(&hook, &details).after(move |result| match result.map_err(Raised::take) {
        Ok(_) => status,
        Err(failure) if is_exit(&failure) => exit_status(&failure),
        Err(failure) => {
            let (failure, original) = (format_traceback(&failure), format_traceback(&exception));
            sys::write_stderr(&format!("Error in sys.excepthook:\n{failure}\nOriginal exception was:\n{original}"));
            status
        }
    })
}

fn ignore(result: PyResult, heading: &str, object: Option<&Value>) {
    if let Err(raised) = result {
        report_unraisable(raised.take(), heading, object);
    }
}

fn flush_everything() {
    for name in ["stdout", "stderr"] {
        let Some(file) = sys::get_if_set(name).and_then(Value::unless_none) else { continue };
        let is_closed = ops::find_attr(&file, name!("closed")).map_err(Raised::discard).ok().flatten();
        if is_closed.and_then(|closed| closed.as_bool()) != Some(true) {
            let heading = format!("Exception ignored while flushing sys.{name}");
            ignore(call_method(&file, name!("flush"), &[]).wait(), &heading, None);
        }
    }
    io::flush_files();
}

/// The first stage of the end: joins threads, runs `atexit` and flushes files. It never fails.
pub fn wind_down() -> Outcome {
    spawn(async {
        let threading = import::loaded("threading");
        if let Some(shutdown) = threading.and_then(|module| module.header()?.own_attribute(name!("_shutdown"))) {
            // Threads that are stuck in a deadlock are reported once.
            let was_reported = vm::threads::has_deadlocked();
            match call(&shutdown, &[]).settled().await {
                Err(raised) if was_reported && raised.matches(exc::RuntimeError()) => raised.discard(),
                result => ignore(result, "Exception ignored on threading shutdown", None),
            }
        }
        atexit::run_callbacks()?.await?;
        vm::threads::stop_others();
        flush_everything();
        ready(())
    })
}

pub fn is_finalizing() -> bool {
    finalizing().get()
}

/// The objects that [`finalize`] would finalise, oldest first, with their serial numbers.
pub fn awaiting_finalizers() -> Vec<(u32, Value)> {
    let mut waiting = Vec::new();
    heap::for_each_container(|object| {
        if object.awaits_finalizer() && !io::is_built_in_file(&object.as_value()) {
            waiting.push((object.serial(), object.to_value()));
        }
    });
    waiting.sort_unstable_by_key(|&(serial, _)| serial);
    waiting
}

/// The second stage: finalises the objects that are still alive. As in CPython, whose collector does this, they go
/// oldest first and the globals are still whole. It never fails.
pub fn finalize() -> Outcome {
    finalizing().set(true);
    for name in ["stdin", "stdout", "stderr"] {
        sys::namespace().define(name, sys::get_if_set(&format!("__{name}__")));
    }
    let waiting = awaiting_finalizers();
    spawn(async move {
        for (_, object) in &waiting {
            let Some(header) = object.header().filter(|header| header.awaits_finalizer()) else { continue };
            header.set_flag(FINALIZED, true);
            let Some(method) = object.class().lookup(name!("__del__")) else { continue };
            let result = ops::call_slot(&method, &lend([object])).settled().await;
            ignore(result, "Exception ignored while calling deallocator", Some(&method));
        }
        flush_everything();
        ready(())
    })
}
