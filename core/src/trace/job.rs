//! The jobs of a session: a program, a REPL entry, the finalisers, and an entry evaluated in a paused frame.

use vivarium_compiler::outline::as_if_inside;

use super::course::{self, Goal};
use super::snapshot::{locals_of, span_of, users_frames};
use super::view::{Ending, Granularity, PythonError, Status};
use crate::prelude::*;
use crate::types::exception::{Exception, format_traceback, summarize};
use crate::vm::{self, Frame, Lowering};
use crate::{program, world};

const MAIN_FILE: &str = "main.py";
const SET_UP_FILE: &str = "__setup__.py";

state!(fn outcome() -> RefCell<Ending> = RefCell::default());
state!(fn top_frame() -> Var<Option<Ref<Frame>>> = Var::default());

pub(super) fn start(granularity: Option<Granularity>, job: impl FnOnce() -> Outcome + 'static) {
    vm::set_lowering(match granularity {
        None => Lowering::Fast,
        Some(Granularity::Line) => Lowering::Lines,
        Some(Granularity::Expression) => Lowering::Expressions,
        Some(Granularity::Instruction) => Lowering::Instructions,
    });
    course::reset();
    vm::start(job);
}

/// Sets up a fresh `main.py`, or a REPL entry in the present globals. With no granularity it has no steps.
/// A program's job stops short of the finalisers.
pub fn begin(source: String, is_entry: bool, granularity: Option<Granularity>) {
    world::restart_lines();
    top_frame().take();
    start(granularity, move || {
        let started = if is_entry {
            match program::compile_entry(&source).transpose() {
                Some(code) => code.and_then(|code| program::run_entry(&code)),
                None => return record(Ending { status: Status::Incomplete, ..Ending::default() }),
            }
        } else {
            let code = super::preload::renew().and_then(|()| program::compile_main(&source, MAIN_FILE));
            code.and_then(|code| program::run_main_after(SET_UP_FILE, &code))
        };
        top_frame().set(vm::current_frame().map(Obj::to_ref));
        let concluded = started.after(move |result| conclude(result, is_entry));
        if is_entry { concluded } else { concluded.then(|_| program::wind_down()) }
    });
}

pub fn begin_finalizers() {
    start(None, program::finalize);
}

fn record(ending: Ending) -> Outcome {
    outcome().replace(ending);
    ready(())
}

fn conclude(result: PyResult, is_entry: bool) -> Outcome {
    let exception = match result {
        Ok(_) if !is_entry => return record(Ending { exit_code: Some(0), ..Ending::default() }),
        Ok(text) => {
            let value = text.downcast::<Str>().map(|text| text.to_str().into_owned());
            return record(Ending { value, ..Ending::default() });
        }
        Err(raised) => raised.take(),
    };
    program::report(exception.clone()).then(move |code| {
        let exits = exception.class().is_subclass_of(exc::SystemExit());
        record(Ending {
            status: if exits { Status::Ok } else { Status::Error },
            exit_code: code.as_small_int().filter(|_| exits || !is_entry).map(|code| code as i32),
            value: None,
            error: (!exits).then(|| describe_error(&exception)),
        })
    })
}

/// The report has already run any `__str__` of the user's once, so here it prints nothing and has no steps.
fn describe_error(exception: &Obj<Exception>) -> PythonError {
    let lowering = vm::lowering();
    vm::set_lowering(Lowering::Fast);
    let (summary, traceback) = world::muted(|| (summarize(exception), format_traceback(exception)));
    vm::set_lowering(lowering);
    let span = summary.location.map(|location| span_of(&summary.filename, location)).unwrap_or_default();
    PythonError {
        r#type: summary.type_name,
        message: summary.message,
        traceback,
        file: summary.filename,
        line: span.line,
        column: span.column,
        end_line: span.end_line,
        end_column: span.end_column,
    }
}

/// How the job ended, once it has.
pub fn ending() -> Ending {
    outcome().borrow().clone()
}

/// The line at which the job's own code ended.
pub fn last_line() -> u32 {
    top_frame().get().map_or_else(|| outcome().borrow().error.as_ref().map_or(0, |error| error.line), |top| top.line())
}

/// One of a snapshot's frames, by default the innermost. `None` stands for a module that has ended.
pub(super) fn chosen_frame(index: Option<usize>) -> Option<&'static Obj<Frame>> {
    let (frames, _) = users_frames();
    let has_module = frames.first().is_some_and(|outermost| outermost.code().is_module());
    let index = index.unwrap_or(usize::MAX).checked_sub(usize::from(!has_module))?;
    frames.get(index).or(frames.last()).copied()
}

/// Runs an entry in one of a snapshot's frames. That spoils the run.
pub fn evaluate(source: &str, frame: Option<usize>) -> Ending {
    finish_aside(run_aside(&as_in_frame(source, frame), frame))
}

pub(super) fn as_in_frame(source: &str, frame: Option<usize>) -> String {
    chosen_frame(frame).map_or_else(|| source.into(), |frame| as_if_inside(source, &frame.code().unit))
}

/// `None` if the entry is incomplete.
pub(super) fn run_aside(source: &str, frame: Option<usize>) -> Option<Outcome> {
    let frame = chosen_frame(frame);
    let mut globals = frame.map_or_else(program::globals, |frame| frame.globals().to_ref());
    // As globals, the frame's variables can be seen from the entry's lambdas and generator expressions too.
    let locals = frame.map(locals_of).unwrap_or_default();
    if !locals.is_empty() {
        globals = globals.duplicate().into_object();
        locals.into_iter().for_each(|local| globals.set_str(&Str::new(&local.name), local.value));
        let class =
            frame.and_then(|it| it.variable(it.code().unit.variables.iter().position(|it| it.name == "__class__")?));
        class.into_iter().for_each(|class| globals.set_str(name!("__class__"), class));
    }
    vm::set_lowering(Lowering::Fast);
    course::aim(Goal::End);
    let code = program::compile_entry(source).transpose()?;
    Some(code.and_then(|code| vm::run_code(&code, &globals, None, None)))
}

pub(super) fn finish_aside(started: Option<Outcome>) -> Ending {
    let Some(started) = started else { return Ending { status: Status::Incomplete, ..Ending::default() } };
    match started.then(program::echo).after(|result| conclude(result, true)).wait().map_err(Raised::discard) {
        Ok(_) if !vm::is_abandoned() => ending(),
        _ => Ending { status: Status::Stopped, ..Ending::default() },
    }
}
