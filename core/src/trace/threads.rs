//! The threads of a snapshot: their stacks, what they wait for, and the locks that the user's variables name.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use vivarium_compiler::rules::Switching;

use super::describe::Describer;
use super::entries::{Contents, Key};
use super::reduce::reductions;
use super::snapshot::{describe_frame, locals_of, named_in, users_frames_from};
use super::summary::summary;
use super::view::{self, ObjectKind, Role};
use crate::modules::thread::lock::holder_of;
use crate::prelude::*;
use crate::program;
use crate::vm::threads::{self, Thread};
use crate::vm::{self, Frame};

const MOST_THREADS: usize = 50;
/// The innermost frames that are shown of each thread, and the variables of each.
const MOST_FRAMES: usize = 10;
const MOST_VARIABLES: usize = 20;
const MOST_LOCKS: usize = 50;
/// Locks are looked for in this many objects, and in this many entries of each.
const MOST_SEARCHED: usize = 1000;
const MOST_SEARCHED_ENTRIES: usize = 50;

/// The library's classes that threads wait on, and the attribute that tells their state.
const WAITED_ON: [(&str, &str); 8] = [
    ("Condition", "_lock"),
    ("Semaphore", "_value"),
    ("Event", "_flag"),
    ("Barrier", "_count"),
    ("Queue", "queue"),
    ("_PySimpleQueue", "_queue"),
    ("Future", "_state"),
    ("Thread", "_name"),
];

fn library_state(object: &Value) -> Option<(&'static str, Value)> {
    let header = object.header().filter(|header| header.kind() == Kind::Instance)?;
    object.class().mro().iter().find_map(|class| {
        let &(name, attribute) = WAITED_ON.iter().find(|(name, _)| *class.name() == **name)?;
        let module = class.get_own(name!("__module__"))?.into_ref::<Str>().ok()?;
        let is_library = matches!(&*module.to_str(), "threading" | "queue" | "concurrent.futures._base");
        Some((name, header.own_attribute(Str::intern(attribute)).filter(|_| is_library)?))
    })
}

/// What the user's code waits on: the queue, say, and not the private lock of the queue's private condition.
fn awaited(thread: &Thread) -> Option<Value> {
    let innermost = thread.wait.borrow().as_ref()?.object.clone();
    let top = thread.frame();
    let stack = std::iter::successors(top.as_deref(), |frame| frame.caller());
    let methods = stack.take_while(|frame| !frame.code().unit.steppable && frame.code().unit.name != "run");
    let receivers = methods.filter(|frame| frame.code().unit.arg_count > 0).filter_map(|frame| frame.variable(0));
    receivers.filter(|receiver| library_state(receiver).is_some()).last().or(innermost.unless_none())
}

/// Each lock or the like that the variables reach, by its shortest name, such as `forks[0]` or `account.lock`.
fn named_locks(stacks: &[Vec<&Obj<Frame>>]) -> Vec<(String, Value)> {
    let locals = stacks.iter().flatten().flat_map(|frame| locals_of(frame));
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    // A global name means the same in every thread, so all that the globals reach comes first.
    for roots in [named_in(&program::globals(), true).collect::<Vec<_>>(), locals.collect()] {
        let mut waiting: VecDeque<_> = roots.into_iter().map(|local| (local.name, local.value)).collect();
        let most = seen.len() + MOST_SEARCHED;
        while let Some((path, value)) = waiting.pop_front().filter(|_| seen.len() < most) {
            let object = value.header().filter(|it| !matches!(it.kind(), Kind::Str | Kind::Frame | Kind::Module));
            let Some(object) = object.filter(|object| seen.insert(object.serial())) else { continue };
            let state = library_state(&value);
            if state.is_some() || holder_of(&value).is_some() {
                found.push((path.clone(), value.clone()));
            }
            if state.is_some_and(|(class, _)| class != "Thread") || super::entries::is_library_furniture(&value) {
                continue;
            }
            let contents = Contents::of(object, 0, MOST_SEARCHED_ENTRIES);
            for entry in contents.entries.into_iter().filter(|entry| entry.value.is_heap()) {
                let path = match (entry.key, entry.role) {
                    (Key::Value(key), _) => format!("{path}[{}]", summary(&key)),
                    (Key::Name(index), Role::Item) if contents.kind != ObjectKind::Set => format!("{path}[{index}]"),
                    (Key::Name(name), Role::Attribute) => format!("{path}.{name}"),
                    _ => continue,
                };
                waiting.push_back((path, entry.value));
            }
        }
    }
    found
}

fn describe_lock(name: &str, object: &Value, waits: &[(u64, Option<Value>)]) -> Option<view::Lock> {
    let (kind, state) = library_state(object).unwrap_or(("Lock", object.clone()));
    let held = holder_of(&state);
    let waiters = waits.iter().filter(|(_, awaited)| awaited.as_ref().is_some_and(|it| it.is(object)));
    let length = || Contents::of(state.header()?, 0, 0).length.map(|length| length as i64);
    let count = held.map(|(_, depth)| depth as i64).or(state.as_bool().map(i64::from)).or(state.as_small_int());
    (!matches!(kind, "Thread" | "Future")).then(|| view::Lock {
        name: name.into(),
        kind: kind.trim_start_matches("_PySimple").into(),
        holder: held.filter(|&(_, depth)| depth > 0).map(|(holder, _)| holder),
        count: count.or_else(length).unwrap_or(0),
        waiters: waiters.map(|&(number, _)| number).collect(),
    })
}

pub fn turns() -> Vec<view::Turn> {
    let turns = threads::have_started().then(vm::turns::latest).unwrap_or_default();
    let describe = |turn: vm::turns::Turn| view::Turn {
        thread: turn.thread,
        name: turn.name.to_string(),
        first: turn.events.start,
        last: turn.events.end - 1,
    };
    turns.into_iter().map(describe).collect()
}

#[inline(never)]
pub(super) fn describe(describer: &mut Describer) -> view::Threads {
    let mut all = threads::all();
    let (count, mut room) = (all.len(), MOST_THREADS);
    all.retain(|thread| {
        room = room.saturating_sub(1);
        room > 0 || thread.id == threads::current_id()
    });
    let tops: Vec<_> = all.iter().map(|thread| thread.frame()).collect();
    let stacks = tops.iter().map(|top| users_frames_from(top.as_deref(), MOST_FRAMES));
    let (stacks, omitted): (Vec<_>, Vec<_>) = stacks.unzip();
    let waits: Vec<_> = all.iter().map(|thread| (thread.number(), awaited(thread))).collect();
    let named = named_locks(&stacks);
    let mut list = Vec::new();
    for (index, thread) in all.iter().enumerate() {
        let is_running = thread.id == threads::current_id();
        let name_of = |awaited: &Value| named.iter().find(|(_, object)| object.is(awaited)).map(|it| it.0.clone());
        // Only such code keeps its whole value stack between instructions.
        let cut_short = stacks[index].last().filter(|frame| {
            !is_running
                && frame.code().unit.rules.switching == Switching::Instruction
                && tops[index].as_ref().is_some_and(|top| top.is(frame))
        });
        list.push(view::Thread {
            number: thread.number(),
            name: thread.name(),
            is_running,
            waits_for: thread.describe_wait(),
            waits_on: waits[index].1.as_ref().and_then(name_of),
            frames: stacks[index].iter().map(|frame| describe_frame(frame, MOST_VARIABLES, false, describer)).collect(),
            omitted_frames: omitted[index],
            reductions: cut_short.map(|frame| reductions(frame, describer)).unwrap_or_default(),
        });
    }
    let locks = named.iter().filter_map(|(name, object)| describe_lock(name, object, &waits)).take(MOST_LOCKS);
    view::Threads { omitted: count - list.len(), list, locks: locks.collect(), turns: turns() }
}
