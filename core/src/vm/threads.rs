//! Green threads. They take turns in order, at fixed ticks or when one must wait, so a run is repeatable.
//!
//! A thread that waits inside a re-entered loop lends that loop to the others. Loops end innermost first, so a
//! thread whose own loop is further out is *parked* until the loops inside it have ended.

use std::ptr::null;
use std::rc::Rc;

use super::frame::Destination;
use super::scheduler::{self, Exit, idle, interject};
use super::unwind::{drop_frames_above, unwind};
use super::{Frame, current_frame};
use crate::prelude::*;
use crate::runtime::rt;
use crate::world;

/// As large as CPython's identifiers, so that programs print alike.
const FIRST_ID: u64 = 140_000_000_000_000;
const ID_SPACING: u64 = 4096;

pub struct Wait {
    /// Tries to get what the thread needs. It may be called in any thread, and must run no Python code.
    pub attempt: Box<dyn FnMut() -> bool>,
    /// On the monotonic clock.
    pub deadline: Option<u64>,
    /// The lock or other object, for views and for the report of a deadlock.
    pub object: Value,
    /// Completes "... waits for", as in "a lock that Thread-1 holds".
    pub describe: fn(&Value) -> String,
}

pub struct Thread {
    pub id: u64,
    /// The innermost frame, while another thread runs.
    top: Cell<*const Obj<Frame>>,
    pub wait: RefCell<Option<Wait>>,
    /// Whether the last wait ended by its attempt.
    succeeded: Cell<bool>,
    parked: RefCell<Option<Exit>>,
    /// Per-thread state of native modules.
    pub locals: Ref<Dict>,
}

struct Threads {
    /// The main thread is first.
    all: RefCell<Vec<Rc<Thread>>>,
    current: RefCell<Rc<Thread>>,
    /// Whose each re-entered loop is, innermost last. The outermost loop is the main thread's.
    loop_owners: RefCell<Vec<u64>>,
    started: Cell<u64>,
    must_switch: Cell<bool>,
}

fn new_thread(number: u64) -> Rc<Thread> {
    Rc::new(Thread {
        id: FIRST_ID + number * ID_SPACING,
        top: Cell::new(null()),
        wait: RefCell::default(),
        succeeded: Cell::new(false),
        parked: RefCell::default(),
        locals: heap::uncounted(Dict::new),
    })
}

state!(fn threads() -> Threads = {
    let main = new_thread(0);
    let (loop_owners, started, must_switch) = Default::default();
    Threads { all: RefCell::new(vec![main.clone()]), current: RefCell::new(main), loop_owners, started, must_switch }
});

pub fn current() -> Rc<Thread> {
    threads().current.borrow().clone()
}

/// The main thread, and then the others in order of starting.
pub fn all() -> Vec<Rc<Thread>> {
    threads().all.borrow().clone()
}

impl Thread {
    pub fn is_main(&self) -> bool {
        self.id == FIRST_ID
    }

    /// Its innermost frame.
    pub fn frame(&self) -> Option<Ref<Frame>> {
        // SAFETY: a thread's stack keeps its frames alive.
        if self.id == current().id { current_frame() } else { unsafe { self.top.get().as_ref() } }.map(Obj::to_ref)
    }

    /// What `threading` calls it.
    pub fn name(&self) -> String {
        let registered = || {
            let active = crate::import::loaded("threading")?.header()?.own_attribute(name!("_active"))?;
            let thread = active.downcast::<Dict>()?.get(&self.id.into()).map_err(Raised::discard).ok()??;
            Some(thread.header()?.own_attribute(name!("_name"))?.downcast::<Str>()?.to_string())
        };
        let number = (self.id - FIRST_ID) / ID_SPACING;
        registered().unwrap_or_else(|| if self.is_main() { "MainThread".into() } else { format!("Thread-{number}") })
    }

    fn owns_innermost_loop(&self) -> bool {
        threads().loop_owners.borrow().last().copied().unwrap_or(FIRST_ID) == self.id
    }

    /// Ends its wait, if that can be done.
    fn can_run(&self, now: &mut Option<u64>) -> bool {
        if self.parked.borrow().is_some() {
            return self.owns_innermost_loop();
        }
        let Some(mut wait) = self.wait.take() else { return true };
        self.succeeded.set((wait.attempt)());
        let is_over = self.succeeded.get()
            || wait.deadline.is_some_and(|due| due <= *now.get_or_insert_with(world::monotonic_clock));
        self.wait.replace((!is_over).then_some(wait));
        is_over
    }
}

/// Makes a thread that will run the job when its turn comes. The job must handle its own errors.
pub fn start(job: impl FnOnce() -> Outcome + 'static) -> PyResult<Rc<Thread>> {
    let threads = threads();
    threads.started.update(|count| count + 1);
    let thread = new_thread(threads.started.get());
    let starter = rt().frame.replace(null());
    let pushed = idle().then(|_| job());
    current_frame().into_iter().for_each(|frame| frame.destination.set(Destination::ThreadEnd));
    thread.top.set(rt().frame.replace(starter));
    threads.all.borrow_mut().push(thread.clone());
    pushed.map(|_| thread)
}

fn request_switch() {
    threads().must_switch.set(true);
    rt().attention.set(true);
}

/// Lets other threads run until the attempt succeeds, which gives `True`, or the deadline passes.
pub fn block(mut wait: Wait) -> Outcome {
    if (wait.attempt)() {
        return ready(true);
    }
    let thread = current();
    thread.wait.replace(Some(wait));
    request_switch();
    idle().then(move |_| thread.succeeded.get())
}

/// Ends the thread's turn before its next instruction. Inside a re-entered loop of its own, it keeps the turn.
pub fn end_turn() {
    let is_pinned = || !threads().loop_owners.borrow().is_empty() && current().owns_innermost_loop();
    if threads().all.borrow().len() > 1 && !is_pinned() {
        request_switch();
    }
}

/// The running thread's last frame has ended.
pub(super) fn end_current() {
    let id = current().id;
    threads().all.borrow_mut().retain(|thread| thread.id != id);
    request_switch();
}

/// Gives the exit back if the running thread can leave the innermost loop now, and else parks it.
pub(super) fn park(exit: Exit) -> Option<Exit> {
    let thread = current();
    if thread.owns_innermost_loop() {
        return Some(exit);
    }
    thread.parked.replace(Some(exit));
    request_switch();
    None
}

/// Runs a re-entered loop for the running thread, which is running again afterwards.
pub(super) fn with_own_loop(run: fn()) {
    let owner = current();
    threads().loop_owners.borrow_mut().push(owner.id);
    run();
    threads().loop_owners.borrow_mut().pop();
    activate(&owner);
}

fn activate(thread: &Rc<Thread>) {
    threads().current.replace(thread.clone()).top.set(rt().frame.get());
    rt().frame.set(thread.top.get());
}

pub(super) fn activate_main() {
    let main = threads().all.borrow()[0].clone();
    if main.parked.borrow().is_none() {
        main.wait.take();
        activate(&main);
    }
}

/// Drops every other thread without running Python code, as happens to daemons when a program ends.
pub fn stop_others() {
    let survivor = current();
    for thread in all().iter().filter(|thread| thread.id != survivor.id && !thread.is_main()) {
        activate(thread);
        drop_frames_above(null());
    }
    threads().all.borrow_mut().retain(|thread| thread.id == survivor.id || thread.is_main());
    activate(&survivor);
}

/// Gives the next thread its turn, if that is due. Returns false if it was not.
pub(super) fn switch_if_due() -> bool {
    if !threads().must_switch.take() {
        return false;
    }
    let (mut queue, running, mut now) = (all(), current().id, None);
    let earlier = queue.iter().filter(|thread| thread.id <= running).count();
    queue.rotate_left(earlier);
    let deadline = |thread: &Rc<Thread>| Some((thread.wait.borrow().as_ref()?.deadline?, thread.clone()));
    if let Some(next) = queue.iter().find(|thread| thread.can_run(&mut now)) {
        activate(next);
        next.parked.take().into_iter().for_each(scheduler::leave_loop);
    } else if let Some((due, sleeper)) = queue.iter().filter_map(deadline).min_by_key(|&(due, _)| due) {
        activate(&sleeper);
        sleeper.wait.take();
        interject(|| world::sleep(due.saturating_sub(now.unwrap_or(0))));
    } else {
        report_deadlock();
    }
    true
}

/// Raises in the first thread that is waiting.
fn report_deadlock() {
    let describe = |thread: &Rc<Thread>| {
        let wait = thread.wait.borrow();
        wait.as_ref().map(|wait| format!("{} waits for {}", thread.name(), (wait.describe)(&wait.object)))
    };
    let threads = all();
    let waits: Vec<_> = threads.iter().filter_map(describe).collect();
    if let Some(first) = threads.iter().find(|thread| thread.wait.take().is_some()) {
        activate(first);
        unwind(error!(RuntimeError, "deadlock: {}", waits.join("; ")), true);
    }
}
