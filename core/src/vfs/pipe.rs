//! Pipes, and the one wait that they share with sockets and `select`.

use std::collections::VecDeque;
use std::rc::Rc;

use super::errno::{ENOSPC, EPIPE};
use super::{OpenFile, Result, Target, flags};
use crate::prelude::*;
use crate::vm::threads::{self, Wait};

/// One end of a pipe. A pipe never fills, so only a reader waits.
pub struct End(Rc<RefCell<VecDeque<u8>>>);

state!(fn changes() -> Cell<u64> = Cell::new(0));

/// Wakes every thread that is in [`await_change`].
pub fn announce() {
    changes().update(|count| count + 1);
}

/// Gives `True` after the next [`announce`], or `False` at the deadline. `what` completes "... waits for".
pub fn await_change(deadline: Option<u64>, what: Value) -> Outcome {
    let seen = changes().get();
    let describe = |what: &Value| what.downcast::<Str>().map(Obj::to_string).unwrap_or_default();
    threads::block(Wait { attempt: Box::new(move || changes().get() != seen), deadline, object: what, describe })
}

/// The reader and the writer.
pub fn ends() -> (Rc<OpenFile>, Rc<OpenFile>) {
    let bytes = Rc::default();
    let end = |flags| OpenFile::new(Target::Pipe(End(Rc::clone(&bytes))), flags);
    (end(flags::READ_ONLY), end(flags::WRITE_ONLY))
}

impl End {
    fn has_partner(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// Whether it is empty although more may come.
    pub fn is_dry(&self) -> bool {
        self.0.borrow().is_empty() && self.has_partner()
    }

    pub(super) fn take(&self, limit: usize) -> Vec<u8> {
        let mut bytes = self.0.borrow_mut();
        let count = limit.min(bytes.len());
        bytes.drain(..count).collect()
    }

    pub(super) fn put(&self, data: &[u8]) -> Result<()> {
        if !self.has_partner() {
            return Err(EPIPE);
        }
        let mut bytes = self.0.borrow_mut();
        if bytes.len() + data.len() > bytes.capacity() {
            heap::reserve(2 * (bytes.len() + data.len()) as u64).map_err(|raised| (raised.discard(), ENOSPC).1)?;
        }
        bytes.extend(data);
        announce();
        Ok(())
    }
}

impl Drop for End {
    fn drop(&mut self) {
        announce();
    }
}
