//! Snapshots: the user's frames, and the objects that they reach.

use vivarium_compiler::Location;
use vivarium_compiler::code::{Storage, flags};

use super::course::{self, Moment};
use super::describe::{Describer, find, ref_of};
use super::outline::{Lines, instructions_around};
use super::reduce::reductions;
use super::view::{self, Expansion, FrameKind, Scope, Span, StepEvent, View};
use super::{machinery, threads};
use crate::prelude::*;
use crate::vm::{self, Frame};
use crate::{program, sources, world};

const MOST_FRAMES: usize = 200;
const MOST_VARIABLES_IN_FRAME: usize = 500;
const MOST_VARIABLES: usize = 5000;

/// The names that Python itself puts in a module or a class body.
const AUTOMATIC_NAMES: &str = "__name__ __doc__ __package__ __loader__ __spec__ __file__ __cached__ __builtins__ \
    __path__ __annotations__ __annotate__ __annotate_func__ __annotations_cache__ __conditional_annotations__ \
    __warningregistry__ __module__ __qualname__ __firstlineno__ __static_attributes__ __dict__ __weakref__ \
    __classcell__ __classdict__ __classdictcell__";

pub(super) fn is_automatic(name: &str) -> bool {
    name.starts_with("__") && AUTOMATIC_NAMES.split(' ').any(|automatic| automatic == name)
}

pub(super) struct Local {
    pub name: String,
    pub value: Value,
    pub scope: Option<Scope>,
    pub cell: Option<String>,
    pub owner: Option<String>,
}

/// The outermost of the user's frames and the innermost ones, and how many between them are left out.
pub(super) fn users_frames() -> (Vec<&'static Obj<Frame>>, usize) {
    users_frames_from(vm::current_frame(), MOST_FRAMES)
}

pub(super) fn users_frames_from(top: Option<&Obj<Frame>>, most: usize) -> (Vec<&Obj<Frame>>, usize) {
    let stack = std::iter::successors(top, |frame| frame.caller());
    let mut users = stack.filter(|frame| frame.code().unit.steppable);
    let mut frames: Vec<_> = users.by_ref().take(most - 1).collect();
    let (omitted, outermost) = users.enumerate().last().unzip();
    frames.extend(outermost);
    frames.reverse();
    (frames, omitted.unwrap_or(0))
}

pub(super) fn named_in(namespace: &Obj<Dict>, is_module: bool) -> impl Iterator<Item = Local> {
    let is_turtles = machinery::turtle_names(namespace);
    namespace.iter().filter_map(move |(name, value)| {
        let name = name.downcast::<Str>()?;
        let hidden = name.is_dunder() && (is_module || is_automatic(&name.to_str())) || is_turtles(name, &value);
        (!hidden).then(|| Local { name: name.to_str().into_owned(), value, scope: None, cell: None, owner: None })
    })
}

/// The bound variables of a frame, but for its globals.
pub(super) fn locals_of(frame: &Obj<Frame>) -> Vec<Local> {
    let namespace = frame.namespace.get().and_then(|namespace| namespace.into_ref::<Dict>().ok());
    let mut locals: Vec<_> = namespace.iter().flat_map(|namespace| named_in(namespace, false)).collect();
    for (slot, variable) in frame.code().unit.variables.iter().enumerate() {
        let name = &variable.name;
        // The compiler's own variables have names such as ".0".
        let hidden = name.starts_with('.') || name == "__class__" || is_automatic(name);
        let Some(value) = frame.variable(slot).filter(|_| !hidden) else { continue };
        let scope = match variable.storage {
            Storage::Free => Some(Scope::Enclosing),
            _ => variable.in_comprehension.then_some(Scope::Comprehension),
        };
        let cell = frame.cell(slot).map(|it| ref_of(it.header()));
        locals.push(Local { name: name.clone(), value, scope, cell, owner: variable.owner.clone() });
    }
    locals
}

pub(super) fn span_of(filename: &str, location: Location) -> Span {
    Lines::of(&sources::get(filename).unwrap_or_default()).span(location)
}

/// Runs a reading so that the program cannot tell.
pub(super) fn unseen<T>(read: impl FnOnce() -> T) -> T {
    let in_flight = runtime::rt().exception.take();
    let reading = heap::uncounted(read);
    runtime::rt().exception.set(in_flight);
    reading
}

fn fill(frame: &mut view::Frame, mut locals: impl Iterator<Item = Local>, room: usize, describer: &mut Describer) {
    for Local { name, value, scope, cell, owner } in locals.by_ref().take(room.min(MOST_VARIABLES_IN_FRAME)) {
        frame.variables.push(view::Variable { name, value: describer.value(&value), scope, cell, owner });
    }
    frame.omitted_variables = locals.count();
}

fn blank_frame(name: &str, kind: FrameKind, file: &str, line: u32) -> view::Frame {
    let (name, file) = (name.into(), file.into());
    view::Frame { name, kind, file, line, variables: Vec::new(), omitted_variables: 0, generator: None }
}

pub(super) fn describe_frame(
    frame: &Obj<Frame>,
    room: usize,
    with_globals: bool,
    describer: &mut Describer,
) -> view::Frame {
    let code = frame.code();
    let kind = match code.has(flags::OPTIMIZED) {
        true => FrameKind::Function,
        false if code.is_module() => FrameKind::Module,
        false => FrameKind::Class,
    };
    let mut view = blank_frame(&code.unit.name, kind, &code.unit.filename, frame.line());
    view.generator = frame.generator().map(|generator| ref_of(generator.header()));
    if kind == FrameKind::Module && with_globals {
        fill(&mut view, named_in(frame.globals(), true).chain(locals_of(frame)), usize::MAX, describer);
    } else {
        fill(&mut view, locals_of(frame).into_iter(), room, describer);
    }
    view
}

fn describe_moment(view: &mut View, moment: Moment, frame: &Obj<Frame>, describer: &mut Describer) {
    let value = moment.value.map(|value| describer.value(&value));
    let (unit, index) = (&frame.code().unit, frame.instruction());
    let Some(instruction) = unit.instructions.get(index as usize) else { return };
    if vm::lowering() == vm::Lowering::Expressions && matches!(moment.event, StepEvent::Line | StepEvent::Expression) {
        view.reductions = reductions(frame, describer);
    }
    match moment.event {
        StepEvent::Line | StepEvent::Call | StepEvent::End => return,
        StepEvent::Return => return (view.returned, view.yields) = (value, moment.yields),
        StepEvent::Exception => view.exception = value,
        StepEvent::Expression => view.value = frame.stack().pop().flatten().map(|top| describer.value(&top)),
        StepEvent::Instruction => {
            let stack = frame.stack().iter().map(|place| place.as_ref().map(|value| describer.value(value))).collect();
            let opcode = instruction.opcode.name().into();
            let (help, listing) = (instruction.opcode.help().into(), instructions_around(unit, index as usize));
            view.instruction =
                Some(view::Instruction { index, opcode, argument: instruction.arg, help, stack, listing });
        }
    }
    view.span = (instruction.location.line != 0).then(|| span_of(&unit.filename, instruction.location));
}

/// Describes the step that the run is paused at, or else its end. It runs no Python code.
pub fn snapshot() -> View {
    unseen(|| {
        let (moment, (frames, omitted_frames)) = (course::moment(), users_frames());
        let mut describer = Describer::default();
        let mut view = View {
            event: moment.as_ref().map_or(StepEvent::End, |moment| moment.event),
            line: frames.last().map_or(0, |frame| frame.line()),
            frames: Vec::new(),
            omitted_frames,
            objects: Default::default(),
            inputs_read: world::lines_read(),
            returned: None,
            yields: false,
            exception: None,
            value: None,
            span: None,
            instruction: None,
            reductions: Vec::new(),
            threads: None,
        };
        if let Some((moment, frame)) = moment.zip(frames.last()) {
            describe_moment(&mut view, moment, frame, &mut describer);
        }
        // The innermost frame matters most, so it has the first claim on every budget.
        let mut room = MOST_VARIABLES;
        for frame in frames.iter().rev() {
            let described = describe_frame(frame, room, true, &mut describer);
            room = room.saturating_sub(described.variables.len());
            view.frames.push(described);
        }
        // The module's frame is gone at the end and in an `atexit` function, but its variables are not.
        if view.frames.last().is_none_or(|outermost| outermost.kind != FrameKind::Module) {
            let mut module = blank_frame("<module>", FrameKind::Module, "main.py", super::last_line());
            fill(&mut module, named_in(&program::globals(), true), usize::MAX, &mut describer);
            view.frames.push(module);
        }
        view.frames.reverse();
        view.threads = vm::threads::have_started().then(|| threads::describe(&mut describer));
        view.objects = describer.objects();
        view
    })
}

/// Some of the entries of a snapshot's object. `None` if no object has that ref.
pub fn expand(reference: &str, start: usize, count: usize) -> Option<Expansion> {
    let object = find(reference)?;
    Some(unseen(|| Describer::default().expand(&object, start, count)))
}
