//! Which thread took which steps. A run without steps notes nothing.

use std::collections::VecDeque;
use std::rc::Rc;

use super::events::events;
use super::threads::{self, Thread};
use crate::prelude::*;

const MOST_TURNS: usize = 500;

#[derive(Clone)]
pub struct Turn {
    pub thread: u64,
    pub name: Rc<str>,
    /// Its first event, and the one after its last, counted from the start of the job.
    pub events: std::ops::Range<u64>,
}

#[derive(Clone, Default)]
struct Log {
    turns: VecDeque<Turn>,
    events_before_job: u64,
}

state!(fn log() -> RefCell<Log> = RefCell::default());

impl Log {
    fn close(&mut self, thread: &Thread) {
        let (start, end) = (self.turns.back().map_or(0, |turn| turn.events.end), events() - self.events_before_job);
        match self.turns.back_mut() {
            _ if start == end => {}
            Some(last) if last.thread == thread.number() => last.events.end = end,
            _ => self.turns.push_back(Turn { thread: thread.number(), name: thread.label(), events: start..end }),
        }
        if self.turns.len() > MOST_TURNS {
            self.turns.pop_front();
        }
    }
}

pub fn restart() {
    log().replace(Log { turns: VecDeque::new(), events_before_job: events() });
}

/// The thread is about to give way.
pub(super) fn end(thread: &Thread) {
    log().borrow_mut().close(thread);
}

/// The latest turns, with the one that is under way.
pub fn latest() -> VecDeque<Turn> {
    let mut log = log().borrow().clone();
    log.close(&threads::current());
    log.turns
}
