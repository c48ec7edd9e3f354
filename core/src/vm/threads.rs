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
pub const MAIN_ID: u64 = 140_000_000_000_000;
const ID_SPACING: u64 = 4096;
/// About as much work as CPython does in its 5 ms.
const TICKS_IN_A_TURN: u64 = 64 << 10;

/// The library's methods that wait on a private lock, and what they are really waiting for.
const LIBRARY_WAITS: [(&str, &str); 9] = [
    ("Condition.wait", "a condition to be notified"),
    ("Event.wait", "an event to be set"),
    ("Semaphore.acquire", "a semaphore to be released"),
    ("Barrier.wait", "more threads to reach a barrier"),
    ("Queue.get", "an item from an empty queue"),
    ("_PySimpleQueue.get", "an item from an empty queue"),
    ("Queue.put", "room in a full queue"),
    ("Queue.join", "task_done() to be called for every item of a queue"),
    ("Future.result", "the result of a future"),
];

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
    /// The name that it has given itself, which outlasts `threading`'s record of it.
    pub given_name: RefCell<Option<Rc<str>>>,
}

struct Threads {
    /// The main thread is first.
    all: RefCell<Vec<Rc<Thread>>>,
    current: RefCell<Rc<Thread>>,
    /// Whose each re-entered loop is, innermost last. The outermost loop is the main thread's.
    loop_owners: RefCell<Vec<u64>>,
    started: Cell<u64>,
    must_switch: Cell<bool>,
    /// How many threads the next switch leaves until last.
    passed_over: Cell<usize>,
    turn_start: Cell<u64>,
    has_deadlocked: Cell<bool>,
}

fn new_thread(number: u64) -> Rc<Thread> {
    Rc::new(Thread {
        id: MAIN_ID + number * ID_SPACING,
        top: Cell::new(null()),
        wait: RefCell::default(),
        succeeded: Cell::new(false),
        parked: RefCell::default(),
        locals: heap::uncounted(Dict::new),
        given_name: RefCell::default(),
    })
}

state!(fn threads() -> Threads = {
    let main = new_thread(0);
    let (loop_owners, started, must_switch, passed_over, turn_start, has_deadlocked) = Default::default();
    let (all, current) = (RefCell::new(vec![main.clone()]), RefCell::new(main));
    Threads { all, current, loop_owners, started, must_switch, passed_over, turn_start, has_deadlocked }
});

pub fn current() -> Rc<Thread> {
    threads().current.borrow().clone()
}

pub fn current_id() -> u64 {
    threads().current.borrow().id
}

pub fn number_of(id: u64) -> u64 {
    id.saturating_sub(MAIN_ID) / ID_SPACING
}

pub fn count() -> usize {
    threads().all.borrow().len()
}

pub fn have_started() -> bool {
    threads().started.get() > 0
}

/// A thread that has not ended.
pub fn find(id: u64) -> Option<Rc<Thread>> {
    let all = threads().all.borrow();
    all.binary_search_by_key(&id, |thread| thread.id).ok().map(|index| all[index].clone())
}

/// The main thread, and then the others in order of starting.
pub fn all() -> Vec<Rc<Thread>> {
    threads().all.borrow().clone()
}

impl Thread {
    pub fn is_main(&self) -> bool {
        self.id == MAIN_ID
    }

    /// The main thread's is 0.
    pub fn number(&self) -> u64 {
        number_of(self.id)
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
        registered().unwrap_or_else(|| self.label().to_string())
    }

    pub(super) fn label(&self) -> Rc<str> {
        let unnamed = || if self.is_main() { "MainThread".into() } else { format!("Thread-{}", self.number()).into() };
        self.given_name.borrow().clone().unwrap_or_else(unnamed)
    }

    pub fn waits_on(&self, object: &Value) -> bool {
        self.wait.borrow().as_ref().is_some_and(|wait| wait.object.is(object))
    }

    /// Completes "... waits for", if it is waiting.
    pub fn describe_wait(&self) -> Option<String> {
        let (wait, top) = (self.wait.borrow(), self.frame());
        let wait = wait.as_ref()?;
        let stack = std::iter::successors(top.as_deref(), |frame| frame.caller());
        let in_library = stack.map(|frame| &frame.code().unit).take_while(|unit| !unit.steppable);
        let mut reasons =
            in_library.filter_map(|unit| LIBRARY_WAITS.iter().find(|(name, _)| *name == unit.qualified_name));
        let innermost = reasons.next().filter(|&reason| *reason == LIBRARY_WAITS[0]);
        Some(innermost.map_or_else(|| (wait.describe)(&wait.object), |first| reasons.last().unwrap_or(first).1.into()))
    }

    fn deadline(&self) -> Option<u64> {
        self.wait.borrow().as_ref()?.deadline
    }

    fn owns_innermost_loop(&self) -> bool {
        threads().loop_owners.borrow().last().copied().unwrap_or(MAIN_ID) == self.id
    }

    /// Ends its wait, if that can be done.
    fn can_run(&self, is_due: &mut dyn FnMut(u64) -> bool) -> bool {
        if self.parked.borrow().is_some() {
            return self.owns_innermost_loop();
        }
        let Some(mut wait) = self.wait.take() else { return true };
        self.succeeded.set((wait.attempt)());
        self.wait.replace(Some(wait));
        let is_over = self.succeeded.get() || self.deadline().is_some_and(is_due);
        if is_over {
            self.wait.take();
        }
        is_over
    }
}

/// Makes a thread that will run the job when its turn comes. The job must handle its own errors.
pub fn start(job: impl FnOnce() -> Outcome + 'static) -> PyResult<Rc<Thread>> {
    let threads = threads();
    if count() == 1 {
        threads.turn_start.set(scheduler::ticks());
    }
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

/// As [`end_turn`], but the next few threads in order come last.
pub fn end_turn_passing_over(count: usize) {
    end_turn();
    threads().passed_over.set(if threads().must_switch.get() { count } else { 0 });
}

/// Whether the running thread has had its share of ticks.
pub(super) fn turn_is_over() -> bool {
    count() > 1 && scheduler::ticks() - threads().turn_start.get() >= TICKS_IN_A_TURN
}

/// Ends the turn if the innermost frame is not one of ours, which stand for C code and so must seem atomic.
/// Returns false if it was.
pub(super) fn preempt() -> bool {
    let is_atomic = current_frame().is_some_and(|frame| frame.code().unit.filename.starts_with("<built-in"));
    if !is_atomic {
        end_turn();
    }
    !is_atomic
}

/// Raises `KeyboardInterrupt` in the main thread, even if that is waiting.
pub fn interrupt_main() -> Outcome {
    if current_id() == MAIN_ID {
        return Err(crate::object::raise_new(exc::KeyboardInterrupt(), &[]));
    }
    scheduler::interrupt_at(0);
    let flow = idle();
    // An idle frame is no tick, and the thread may have no more of them.
    rt().fuel.update(|fuel| fuel - 1);
    rt().attention.set(true);
    flow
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
    // A job that the host starts at a pause runs on whichever thread was paused.
    if thread.owns_innermost_loop() || threads().loop_owners.borrow().is_empty() {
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
    let previous = threads().current.replace(thread.clone());
    if previous.id != thread.id {
        super::turns::end(&previous);
        // A change of thread is a tick, because a place in the run is a tick and an offset within one stack.
        rt().fuel.update(|fuel| fuel - 1);
    }
    previous.top.set(rt().frame.get());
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
    threads().turn_start.set(scheduler::ticks());
    let (all, running, mut now) = (threads().all.borrow(), current_id(), None);
    let first = all.partition_point(|thread| thread.id <= running) + threads().passed_over.take();
    let (earlier, later) = all.split_at(first % all.len().max(1));
    // Sleepers wake in order of their deadlines, however late the clock is.
    let mut first_deadline = None;
    let mut first_due = || *first_deadline.get_or_insert_with(|| all.iter().filter_map(|it| it.deadline()).min());
    let mut is_due = |due| Some(due) == first_due() && due <= *now.get_or_insert_with(world::monotonic_clock);
    let next = later.iter().chain(earlier).find(|thread| thread.can_run(&mut is_due)).cloned();
    let sleeper = || all.iter().filter_map(|it| Some((it.deadline()?, it.clone()))).min_by_key(|&(due, _)| due);
    let sleeper = if next.is_none() { sleeper() } else { None };
    drop(all);
    if let Some(next) = next {
        activate(&next);
        next.parked.take().into_iter().for_each(scheduler::leave_loop);
    } else if let Some((due, sleeper)) = sleeper {
        activate(&sleeper);
        sleeper.wait.take();
        interject(|| world::sleep(due.saturating_sub(now.unwrap_or_else(world::monotonic_clock))));
    } else {
        report_deadlock();
    }
    true
}

pub fn has_deadlocked() -> bool {
    threads().has_deadlocked.get()
}

/// Raises in the first thread that is waiting.
fn report_deadlock() {
    const MOST_LISTED: usize = 20;
    threads().has_deadlocked.set(true);
    let threads = all();
    let waiting = threads.iter().filter_map(|it| Some(format!("{} waits for {}", it.name(), it.describe_wait()?)));
    let waits: Vec<_> = waiting.take(MOST_LISTED).collect();
    if let Some(first) = threads.iter().find(|thread| thread.wait.take().is_some()) {
        activate(first);
        unwind(error!(RuntimeError, "deadlock: {}", waits.join("; ")), true);
    }
}
