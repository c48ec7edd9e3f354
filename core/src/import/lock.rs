//! Keeps a thread from using a module whose body another thread is still running.

use crate::prelude::*;
use crate::vm::threads::{self, Wait};

state!(
    /// Each module that is being loaded, and the thread that loads it.
    fn loading() -> RefCell<Vec<(Ref<Str>, u64)>> = RefCell::default()
);

/// Marks a module as being loaded by the running thread, until it is dropped.
pub struct Loading(Ref<Str>, u64);

impl Loading {
    pub fn begin(name: &Obj<Str>) -> Loading {
        loading().borrow_mut().push((name.interned(), threads::current_id()));
        Loading(name.interned(), threads::current_id())
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        loading().borrow_mut().retain(|(name, thread)| !name.is(&self.0) || *thread != self.1);
    }
}

fn loader_of(name: &Obj<Str>) -> Option<u64> {
    loading().borrow().iter().find(|(other, _)| other.equals(name)).map(|&(_, thread)| thread)
}

/// The thread that loads a module which this thread waits for.
fn awaited_by(thread: u64) -> Option<u64> {
    let thread = threads::find(thread)?;
    loading().borrow().iter().find(|(name, _)| thread.waits_on(name.value())).map(|&(_, loader)| loader)
}

/// Waits for another thread to finish with the module. `None` if there is no need, or if that thread is waiting
/// for this one: then, as in any circular import, the module is used as far as it has got.
pub fn wait_for(name: &Obj<Str>) -> Option<Outcome> {
    let mut chain = std::iter::successors(Some(loader_of(name)?), |&thread| awaited_by(thread)).take(threads::count());
    if chain.any(|thread| thread == threads::current_id()) {
        return None;
    }
    let (name, object) = (name.interned(), name.interned().into());
    let describe = |name: &Value| format!("another thread to finish importing {}", name.clone().into_str());
    Some(threads::block(Wait {
        attempt: Box::new(move || loader_of(&name).is_none()),
        deadline: None,
        object,
        describe,
    }))
}
