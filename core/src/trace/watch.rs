//! Watches look at each step of a replay, to find a step or to gather what happened.
//!
//! A watch holds no object, because that would change when the object dies. It knows objects by their serial
//! numbers, which are the same in every replay.

use vivarium_compiler::Opcode;
use vivarium_compiler::code::Storage;

use super::calls::Calls;
use super::change::Change;
use super::job::chosen_frame;
use super::snapshot::{locals_of, named_in};
use super::summary::summary;
use super::view::{Binding, Findings, Sample};
use crate::prelude::*;
use crate::program;
use crate::types::traceback;
use crate::vm::{self, Event, Frame, threads};

const MOST_BINDINGS: usize = 50;

/// Whose variables are meant, in a way that holds across replays.
#[derive(Clone, Copy)]
pub enum Owner {
    Globals,
    /// The frame at this depth in this thread.
    Frame(u32, u64),
    /// The frame of the generator with this serial number.
    Generator(u32),
    /// Any frame that shares the cell with this serial number.
    Cell(u32),
}

pub enum Watch {
    /// Matches the thread's steps in frames up to this depth, any step while there is no such thread, and line
    /// steps on the breakpoints. Depth 0 leaves only the breakpoints.
    Place {
        depth: u32,
        thread: u64,
        breakpoints: Vec<(String, u32)>,
    },
    /// Matches a step at which the variable differs from the step before.
    Change {
        owner: Owner,
        name: Ref<Str>,
        change: Change,
    },
    /// Matches where an exception first reaches the user's code, if that is on this line.
    Raise {
        file: String,
        line: u32,
    },
    Calls(Calls),
    /// Gathers a frame's latest variables at each line, and matches where the frame starts.
    Samples {
        owner: Owner,
        most: usize,
    },
}

/// The depth of one of a snapshot's frames.
pub fn depth_of(frame: Option<usize>) -> u32 {
    chosen_frame(frame).map_or(1, |frame| frame.depth())
}

/// The owner of one of a snapshot's frames, or of one variable in it.
pub fn owner_of(frame: Option<usize>, name: Option<&str>) -> Owner {
    let Some(frame) = chosen_frame(frame) else { return Owner::Globals };
    let slot = name.and_then(|name| bound_slot(frame, name));
    if let Some(cell) = slot.and_then(|slot| frame.cell(slot)) {
        Owner::Cell(cell.header().serial())
    } else if let Some(generator) = frame.generator() {
        Owner::Generator(generator.header().serial())
    } else if slot.is_none() && is_main_module(frame) {
        Owner::Globals
    } else {
        Owner::Frame(frame.depth(), threads::current_id())
    }
}

fn is_main_module(frame: &Obj<Frame>) -> bool {
    frame.code().is_module() && frame.globals().is(&program::globals())
}

/// A comprehension's variable hides another of its name, and has a later slot.
fn bound_slot(frame: &Obj<Frame>, name: &str) -> Option<usize> {
    let variables = &frame.code().unit.variables;
    (0..variables.len()).rfind(|&slot| variables[slot].name == name && frame.variable(slot).is_some())
}

pub(super) fn is_starting(frame: &Obj<Frame>, event: Option<&Event>) -> bool {
    matches!(event, Some(Event::Call))
        && frame.code().unit.instructions[frame.instruction() as usize].opcode == Opcode::Start
}

impl Owner {
    fn has(self, frame: &Obj<Frame>) -> bool {
        match self {
            Owner::Globals => is_main_module(frame),
            Owner::Frame(depth, thread) => frame.depth() == depth && threads::current_id() == thread,
            Owner::Generator(serial) => frame.generator().is_some_and(|it| it.header().serial() == serial),
            Owner::Cell(serial) => cell_slot(frame, serial).is_some(),
        }
    }

    /// The variable, if it is in sight, and whether it has just come to be.
    fn read(self, name: &Obj<Str>, event: Option<&Event>) -> Option<(Option<Value>, bool)> {
        if let Owner::Globals = self {
            return Some((program::globals().get_str(name), false));
        }
        let innermost = vm::current_frame()?;
        let frame = std::iter::successors(Some(innermost), |frame| frame.caller()).find(|frame| self.has(frame))?;
        let is_new = frame.is(innermost) && is_starting(frame, event);
        if let Owner::Cell(serial) = self {
            let slot = cell_slot(frame, serial)?;
            return Some((frame.variable(slot), is_new && frame.code().unit.variables[slot].storage == Storage::Cell));
        }
        let value = match (bound_slot(frame, &name.to_str()), frame.namespace.get()) {
            (Some(slot), _) => frame.variable(slot),
            (None, Some(namespace)) => namespace.downcast::<Dict>()?.get_str(name),
            (None, None) => frame.globals().get_str(name).filter(|_| frame.code().is_module()),
        };
        Some((value, is_new))
    }
}

fn cell_slot(frame: &Obj<Frame>, serial: u32) -> Option<usize> {
    (0..frame.code().unit.variables.len())
        .find(|&slot| frame.cell(slot).is_some_and(|it| it.header().serial() == serial))
}

pub(super) fn bindings(locals: &mut dyn Iterator<Item = super::snapshot::Local>) -> Vec<Binding> {
    let is_definition = |value: &Value| {
        value.header().is_some_and(|it| matches!(it.kind(), Kind::Type | Kind::Module | Kind::Function | Kind::Native))
    };
    let binding = |local: super::snapshot::Local| Binding {
        name: local.name,
        text: summary(&local.value),
        is_definition: is_definition(&local.value),
    };
    locals.take(MOST_BINDINGS).map(binding).collect()
}

impl Watch {
    pub fn change(owner: Owner, name: &str, change: Change) -> Watch {
        Watch::Change { owner, name: heap::uncounted(|| Str::new(name)), change }
    }

    /// Whether the step matches. The end has no event.
    pub(super) fn sees(&mut self, event: Option<&Event>, step: u64, findings: &mut Findings) -> bool {
        let frame = vm::current_frame().filter(|_| event.is_some());
        match (self, frame) {
            (Watch::Place { depth, thread, breakpoints }, Some(frame)) => {
                let is_here =
                    |(file, line): &(String, u32)| *line == frame.line() && **file == *frame.code().unit.filename;
                let is_back = match threads::current_id() == *thread {
                    true => frame.depth() <= *depth,
                    false => *depth != 0 && threads::find(*thread).is_none(),
                };
                is_back || matches!(event, Some(Event::Line)) && breakpoints.iter().any(is_here)
            }
            (Watch::Change { owner, name, change }, _) => (owner.read(name, event))
                .is_some_and(|(value, is_new)| super::snapshot::unseen(|| change.sees(value, is_new, step, findings))),
            (Watch::Raise { file, line }, Some(frame)) => {
                let Some(Event::Exception(exception)) = event else { return false };
                let mut users = traceback::links(exception.traceback.get()).filter(|it| it.frame.code().unit.steppable);
                users.nth(1).is_none() && *line == frame.line() && **file == *frame.code().unit.filename
            }
            (Watch::Calls(calls), Some(frame)) => {
                event.into_iter().for_each(|event| calls.note(frame, event, step, findings));
                false
            }
            (Watch::Samples { owner, most }, _) => {
                let is_owners = frame.map_or(matches!(owner, Owner::Globals), |frame| owner.has(frame));
                let starts = is_owners && frame.is_some_and(|frame| is_starting(frame, event));
                if starts {
                    findings.samples.clear();
                }
                if is_owners && matches!(event, None | Some(Event::Line | Event::Return(_) | Event::Unwind)) {
                    if findings.samples.len() >= *most {
                        findings.samples.pop_front();
                    }
                    let line = frame.filter(|_| matches!(event, Some(Event::Line))).map(|frame| frame.line());
                    findings.samples.push_back(Sample {
                        step,
                        line,
                        variables: super::snapshot::unseen(|| sample(frame)),
                    });
                }
                starts
            }
            (_, None) => false,
        }
    }
}

fn sample(frame: Option<&Obj<Frame>>) -> Vec<Binding> {
    match frame {
        Some(frame) if !frame.code().is_module() => bindings(&mut locals_of(frame).into_iter()),
        Some(frame) => bindings(&mut named_in(frame.globals(), true).chain(locals_of(frame))),
        None => bindings(&mut named_in(&program::globals(), true)),
    }
}
