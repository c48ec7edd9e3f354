//! `Lock` and `RLock`.

use crate::modules::time::duration;
use crate::prelude::*;
use crate::vm::threads::{self, Wait};
use crate::world;

/// A thread that keeps taking a lock back gives way to a waiter after this many releases.
const RELEASES_BEFORE_GIVING_WAY: u32 = 64;

#[derive(Default, Trace)]
pub struct Lock {
    /// The thread that took it last.
    #[untraced]
    holder: Cell<u64>,
    /// How many times it is held.
    #[untraced]
    depth: Cell<u64>,
    /// The releases since a thread began to wait.
    #[untraced]
    passed_over: Cell<Option<u32>>,
}

class! {
    Lock {
        name: "lock",
        module: "_thread",
        doc: "A lock that one thread at a time can hold, and any thread can release.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[LOCK_METHODS, SHARED_METHODS],
    }
}

#[derive(Default, Trace)]
pub struct ReentrantLock {
    #[untraced]
    lock: Lock,
}

class! {
    ReentrantLock {
        name: "RLock",
        module: "_thread",
        doc: "A lock that its holder can take again, and must release as many times.",
        flags: class_flags::WEAK_REFERABLE | class_flags::SUBCLASSABLE,
        methods: &[REENTRANT_METHODS, SHARED_METHODS],
    }
}

fn state(object: &Value) -> Option<&Lock> {
    object.downcast::<Lock>().map(|lock| &**lock).or_else(|| Some(&object.downcast::<ReentrantLock>()?.lock))
}

/// For a lock, the number of the thread that took it last, and how many times it is held.
pub fn holder_of(object: &Value) -> Option<(u64, u64)> {
    state(object).map(|lock| (threads::number_of(lock.holder.get()), lock.depth.get()))
}

fn checked(object: &Value) -> PyResult<&Lock> {
    state(object).ok_or_else(|| error!(TypeError, "expected a lock, not '{}'", object.class()))
}

impl Lock {
    fn take(&self, thread: u64, depth: u64) -> bool {
        let is_free = self.depth.get() == 0;
        if is_free {
            self.holder.set(thread);
            self.depth.set(depth);
        }
        is_free
    }

    fn is_mine(&self) -> bool {
        self.depth.get() > 0 && self.holder.get() == threads::current_id()
    }

    fn free(&self) {
        self.depth.set(0);
        let count = self.passed_over.get().map(|count| count + 1);
        self.passed_over.set(count.filter(|&count| count < RELEASES_BEFORE_GIVING_WAY));
        if count == Some(RELEASES_BEFORE_GIVING_WAY) {
            threads::end_turn();
        }
    }

    fn describe(&self) -> &'static str {
        if self.depth.get() > 0 { "locked" } else { "unlocked" }
    }
}

fn describe_wait(object: &Value) -> String {
    let holder = state(object).map_or(0, |lock| lock.holder.get());
    match threads::all().iter().find(|thread| thread.id == holder) {
        Some(thread) if thread.waits_on(object) => "a lock that it holds itself".into(),
        Some(thread) => format!("a lock that {} holds", thread.name()),
        None => "a lock that a finished thread never released".into(),
    }
}

fn wait_for(object: &Value, depth: u64, deadline: Option<u64>) -> Outcome {
    let (thread, wanted) = (threads::current_id(), object.clone());
    let attempt = move || {
        state(&wanted).is_some_and(|lock| {
            let is_taken = lock.take(thread, depth);
            lock.passed_over.update(|count| if is_taken { None } else { count.or(Some(0)) });
            is_taken
        })
    };
    threads::block(Wait { attempt: Box::new(attempt), deadline, object: object.clone(), describe: describe_wait })
}

struct Shared;

#[methods(SHARED_METHODS)]
impl Shared {
    /// Takes the lock, waiting for it if need be, and returns whether that worked.
    #[signature("blocking=True, timeout=-1")]
    fn acquire(this: &Value, blocking: Option<bool>, timeout: Option<&Value>) -> Outcome {
        let (lock, blocking) = (checked(this)?, blocking.unwrap_or(true));
        let timeout = timeout.map(duration).transpose()?.filter(|&length| length != -1_000_000_000);
        if !blocking && timeout.is_some() {
            bail!(ValueError, "can't specify a timeout for a non-blocking call");
        } else if timeout.is_some_and(|length| length < 0) {
            bail!(ValueError, "timeout value must be a non-negative number");
        } else if lock.take(threads::current_id(), 1) {
            return ready(true);
        } else if lock.is_mine() && this.is_a::<ReentrantLock>() {
            lock.depth.update(|depth| depth + 1);
            return ready(true);
        } else if !blocking || timeout == Some(0) {
            return ready(false);
        }
        wait_for(this, 1, timeout.map(|length| world::monotonic_clock().saturating_add_signed(length)))
    }

    /// Gives the lock up.
    fn release(this: &Value) -> PyResult<()> {
        let lock = checked(this)?;
        match lock.depth.get() {
            _ if this.is_a::<ReentrantLock>() && !lock.is_mine() => {
                bail!(RuntimeError, "cannot release un-acquired lock")
            }
            0 => bail!(RuntimeError, "release unlocked lock"),
            1 => lock.free(),
            depth => lock.depth.set(depth - 1),
        }
        Ok(())
    }

    /// Returns whether any thread holds the lock.
    fn locked(this: &Value) -> PyResult<bool> {
        Ok(checked(this)?.depth.get() > 0)
    }

    fn __enter__(this: &Value) -> Outcome {
        Shared::acquire(this, None, None)
    }

    fn __exit__(this: &Value, _details: &[Value]) -> PyResult<()> {
        Shared::release(this)
    }

    fn _at_fork_reinit(this: &Value) -> PyResult<()> {
        checked(this).map(Lock::free)
    }
}

#[methods(LOCK_METHODS)]
impl Obj<Lock> {
    fn __new__(_class: &Class) -> Value {
        Lock::default().into_value()
    }

    fn __repr__(&self) -> String {
        format!("<{} _thread.lock object at {:#x}>", self.describe(), heap::identity(&self.as_value()))
    }
}

#[methods(REENTRANT_METHODS)]
impl Obj<ReentrantLock> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<ReentrantLock>> {
        ReentrantLock::default().into_instance_of(class)
    }

    fn __repr__(&self) -> String {
        let (state, count, id) = (self.lock.describe(), self.lock.depth.get(), heap::identity(&self.as_value()));
        let owner = if count > 0 { self.lock.holder.get() } else { 0 };
        format!("<{state} {} object owner={owner} count={count} at {id:#x}>", self.class())
    }

    fn _is_owned(&self) -> bool {
        self.lock.is_mine()
    }

    fn _recursion_count(&self) -> u64 {
        if self.lock.is_mine() { self.lock.depth.get() } else { 0 }
    }

    fn _release_save(&self) -> PyResult<Ref<Tuple>> {
        let depth @ 1.. = self.lock.depth.get() else { bail!(RuntimeError, "cannot release un-acquired lock") };
        self.lock.free();
        Ok(Tuple::pair(depth, self.lock.holder.get()))
    }

    fn _acquire_restore(&self, saved: &Obj<Tuple>) -> Outcome {
        let depth = saved.items().first().map_or(Ok(1), ops::to_i64)?;
        wait_for(&self.as_value(), depth.max(1) as u64, None).then(drop)
    }
}
