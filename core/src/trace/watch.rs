//! Watches look at each step of a replay, to find a step or to gather what happened.
//!
//! A watch holds no object, because that would change when the object dies. It knows objects by their serial
//! numbers, which are the same in every replay.

use std::hash::Hasher;

use rustc_hash::FxHasher;
use vivarium_compiler::Opcode;
use vivarium_compiler::code::{Storage, flags};

use super::entries::Contents;
use super::job::chosen_frame;
use super::snapshot::{locals_of, named_in};
use super::summary::summary;
use super::view::{Binding, Call, Findings, Sample};
use crate::prelude::*;
use crate::program;
use crate::types::traceback;
use crate::vm::{self, Event, Frame};

/// A change inside an object is noticed in this many of the values that it holds, however deep.
const MOST_WATCHED_VALUES: u32 = 1000;
const DEEPEST_WATCHED_VALUE: u32 = 20;
const MOST_BINDINGS: usize = 50;

/// Whose variables are meant, in a way that holds across replays.
#[derive(Clone, Copy)]
pub enum Owner {
    Globals,
    /// The frame at this depth.
    Frame(u32),
    /// The frame of the generator with this serial number.
    Generator(u32),
    /// Any frame that shares the cell with this serial number.
    Cell(u32),
}

pub enum Watch {
    /// Matches steps in frames up to this depth, and line steps on the breakpoints.
    Place { depth: u32, breakpoints: Vec<(String, u32)> },
    /// Matches a step at which the variable differs from the step before.
    Change { owner: Owner, name: Ref<Str>, last: Option<u64> },
    /// Matches where an exception first reaches the user's code, if that is on this line.
    Raise { file: String, line: u32 },
    /// Gathers calls, and matches once there are too many. `open` has the index of each that has not ended.
    Calls { most: usize, open: Vec<usize> },
    /// Gathers a frame's latest variables at each line, and matches where the frame starts.
    Samples { owner: Owner, most: usize },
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
        Owner::Frame(frame.depth())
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

fn is_starting(frame: &Obj<Frame>, event: Option<&Event>) -> bool {
    matches!(event, Some(Event::Call))
        && frame.code().unit.instructions[frame.instruction() as usize].opcode == Opcode::Start
}

impl Owner {
    fn has(self, frame: &Obj<Frame>) -> bool {
        match self {
            Owner::Globals => is_main_module(frame),
            Owner::Frame(depth) => frame.depth() == depth,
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

/// A hash of which value this is and of what it holds.
struct Fingerprint {
    hasher: FxHasher,
    room: u32,
}

impl Fingerprint {
    fn of(value: Option<Value>) -> u64 {
        let mut fingerprint = Fingerprint { hasher: FxHasher::default(), room: MOST_WATCHED_VALUES };
        fingerprint.add_all(usize::from(value.is_some()), &mut value.into_iter(), 0);
        fingerprint.hasher.finish()
    }

    fn add_all(&mut self, length: usize, values: &mut dyn Iterator<Item = Value>, depth: u32) {
        self.hasher.write_usize(length);
        while let Some(value) = values.next().filter(|_| self.room != 0 && depth < DEEPEST_WATCHED_VALUE) {
            self.room -= 1;
            self.add(&value, depth + 1);
        }
    }

    fn add(&mut self, value: &Value, depth: u32) {
        let Some(object) = value.header() else { return self.hasher.write_u64(value.bits()) };
        if matches!(object.kind(), Kind::Str | Kind::BigInt) && !value.class().is_heap_type() {
            return self.hasher.write_i64(ops::hash(value).map_err(Raised::discard).unwrap_or(0));
        }
        self.hasher.write_u32(object.serial());
        if let Some(list) = value.exact::<List>() {
            self.add_all(list.len(), &mut (0..).map_while(|index| list.get(index)), depth);
        } else if let Some(dict) = value.exact::<Dict>() {
            self.add_all(dict.len(), &mut dict.iter().flat_map(|(key, value)| [key, value]), depth);
        } else if !matches!(object.kind(), Kind::Type | Kind::Module | Kind::Function | Kind::Native | Kind::Frame) {
            let contents = Contents::of(object, 0, self.room as usize);
            let length = contents.entries.len() + contents.omitted();
            self.add_all(
                contents.length.unwrap_or(length),
                &mut contents.entries.into_iter().map(|it| it.value),
                depth,
            );
        }
    }
}

fn bindings(locals: &mut dyn Iterator<Item = super::snapshot::Local>) -> Vec<Binding> {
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
    pub fn change(owner: Owner, name: &str) -> Watch {
        Watch::Change { owner, name: heap::uncounted(|| Str::new(name)), last: None }
    }

    /// Whether the step matches. The end has no event.
    pub(super) fn sees(&mut self, event: Option<&Event>, step: u64, findings: &mut Findings) -> bool {
        let frame = vm::current_frame().filter(|_| event.is_some());
        match (self, frame) {
            (Watch::Place { depth, breakpoints }, Some(frame)) => {
                let is_here =
                    |(file, line): &(String, u32)| *line == frame.line() && **file == *frame.code().unit.filename;
                frame.depth() <= *depth || matches!(event, Some(Event::Line)) && breakpoints.iter().any(is_here)
            }
            (Watch::Change { owner, name, last }, _) => owner.read(name, event).is_some_and(|(value, is_new)| {
                let now = super::snapshot::unseen(|| Fingerprint::of(value));
                last.replace(now).is_some_and(|before| before != now) || is_new
            }),
            (Watch::Raise { file, line }, Some(frame)) => {
                let Some(Event::Exception(exception)) = event else { return false };
                let mut users = traceback::links(exception.traceback.get()).filter(|it| it.frame.code().unit.steppable);
                users.nth(1).is_none() && *line == frame.line() && **file == *frame.code().unit.filename
            }
            (Watch::Calls { most, open }, Some(frame)) => {
                if matches!(event, Some(Event::Call)) && findings.calls.len() >= *most {
                    return true;
                }
                event.into_iter().for_each(|event| note_call(frame, event, step, open, &mut findings.calls));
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

fn note_call(frame: &Obj<Frame>, event: &Event, step: u64, open: &mut Vec<usize>, calls: &mut Vec<Call>) {
    let result = match event {
        Event::Call => {
            let unit = &frame.code().unit;
            let mut own = locals_of(frame).into_iter().filter(|local| local.scope.is_none());
            let resumes = !is_starting(frame, Some(event));
            let arguments = if resumes { Vec::new() } else { super::snapshot::unseen(|| bindings(&mut own)) };
            let (name, depth, thread) = (unit.name.clone(), frame.depth(), vm::threads::current().name());
            let parent = open.iter().rev().copied().find(|&index| calls[index].thread == thread);
            open.push(calls.len());
            let (is_class, end, result, yields) = (!frame.code().has(flags::OPTIMIZED), None, None, false);
            return calls.push(Call {
                name,
                arguments,
                resumes,
                is_class,
                parent,
                step,
                end,
                result,
                yields,
                depth,
                thread,
            });
        }
        Event::Return(value) | Event::Yield(value) => Some(super::snapshot::unseen(|| summary(value))),
        Event::Unwind => None,
        _ => return,
    };
    let thread = vm::threads::current().name();
    if let Some(place) =
        open.iter().rposition(|&index| calls[index].depth == frame.depth() && calls[index].thread == thread)
    {
        let call = &mut calls[open.remove(place)];
        (call.end, call.result, call.yields) = (Some(step), result, matches!(event, Event::Yield(_)));
    }
}
