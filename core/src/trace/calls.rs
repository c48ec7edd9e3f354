//! Gathering a run's latest calls, with the calls that they are inside.

use vivarium_compiler::code::flags;

use super::snapshot::{locals_of, unseen};
use super::summary::summary;
use super::view::{Call, Findings};
use super::watch::{bindings, is_starting};
use crate::prelude::*;
use crate::vm::{Event, Frame, threads};

pub struct Calls {
    most: usize,
    /// The index of each call that has not ended.
    open: Vec<usize>,
    /// How many calls were left after the last pruning.
    kept: usize,
}

impl Calls {
    pub fn new(most: usize) -> Calls {
        Calls { most, open: Vec::new(), kept: 0 }
    }

    pub(super) fn note(&mut self, frame: &Obj<Frame>, event: &Event, step: u64, findings: &mut Findings) {
        let result = match event {
            Event::Call => return self.begin(frame, event, step, findings),
            Event::Return(value) | Event::Yield(value) => Some(unseen(|| summary(value))),
            Event::Unwind => None,
            _ => return,
        };
        let (calls, place) = (&mut findings.calls, (frame.depth(), threads::current_id()));
        if let Some(place) = self.open.iter().rposition(|&index| (calls[index].depth, calls[index].thread) == place) {
            let call = &mut calls[self.open.remove(place)];
            (call.end, call.result, call.yields) = (Some(step), result, matches!(event, Event::Yield(_)));
        }
    }

    fn begin(&mut self, frame: &Obj<Frame>, event: &Event, step: u64, findings: &mut Findings) {
        if findings.calls.len() >= 2 * (self.kept + self.most) {
            self.prune(findings);
        }
        let (calls, thread, resumes) = (&mut findings.calls, threads::current_id(), !is_starting(frame, Some(event)));
        let own = || bindings(&mut locals_of(frame).into_iter().filter(|local| local.scope.is_none()));
        let call = Call {
            name: frame.code().unit.name.clone(),
            arguments: if resumes { Vec::new() } else { unseen(own) },
            resumes,
            is_class: !frame.code().has(flags::OPTIMIZED),
            parent: self.open.iter().rev().copied().find(|&index| calls[index].thread == thread),
            step,
            end: None,
            result: None,
            yields: false,
            depth: frame.depth(),
            thread,
        };
        self.open.push(calls.len());
        calls.push(call);
    }

    /// Drops the calls that ended before the latest ones began.
    pub(super) fn prune(&mut self, findings: &mut Findings) {
        let Some(first) = findings.calls.len().checked_sub(self.most).and_then(|it| findings.calls.get(it)) else {
            return;
        };
        let (start, mut moved) = (first.step, Vec::new());
        for mut call in std::mem::take(&mut findings.calls) {
            moved.push(findings.calls.len());
            if call.end.is_none_or(|end| end >= start) {
                call.parent = call.parent.map(|parent| moved[parent]);
                findings.calls.push(call);
            } else {
                findings.omitted_calls += 1;
            }
        }
        self.open.iter_mut().for_each(|index| *index = moved[*index]);
        self.kept = findings.calls.len();
    }
}
