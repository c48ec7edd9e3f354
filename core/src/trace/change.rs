//! Noticing that a variable, or anything that it leads to, differs from what it was.

use std::hash::Hasher;

use rustc_hash::{FxHashSet, FxHasher};

use super::entries::{Contents, Key, is_library_furniture};
use super::view::Findings;
use crate::heap::Header;
use crate::prelude::*;

/// What reading an object costs, and each entry of one that has no short cut, where a list's item costs 1.
const COST_OF_OBJECT: u64 = 20;

/// Reading a large object at every step would take hours, so it is read only as often as `effort` pays for. A
/// difference then lies somewhere since the reading before, and the embedder looks there again.
pub struct Change {
    /// The cost that each step may add.
    effort: u64,
    /// The step that must be read, however soon it comes.
    last_step: u64,
    reading: Option<Reading>,
}

#[derive(Clone, Copy)]
struct Reading {
    step: u64,
    next_step: u64,
    identity: u64,
    contents: u64,
}

impl Change {
    pub fn new(effort: u64, last_step: u64) -> Change {
        Change { effort: effort.max(1), last_step, reading: None }
    }

    pub(super) fn sees(&mut self, value: Option<Value>, is_new: bool, step: u64, findings: &mut Findings) -> bool {
        let (before, identity) = (self.reading, value.as_ref().map_or(0, identity));
        let is_other = is_new || before.is_some_and(|before| before.identity != identity);
        if !is_other && before.is_some_and(|before| step < before.next_step.min(self.last_step)) {
            return false;
        }
        let Fingerprint { hasher, cost, .. } = Fingerprint::of(value);
        let contents = hasher.finish();
        self.reading = Some(Reading { step, next_step: step + cost / self.effort, identity, contents });
        let changed = before.filter(|before| before.contents != contents);
        if is_other || changed.is_some() {
            findings.since = changed.filter(|it| !is_other && it.next_step > it.step + 1).map(|it| it.step);
        }
        is_other || changed.is_some()
    }
}

fn is_atom(object: &Header) -> bool {
    matches!(object.kind(), Kind::Str | Kind::BigInt) && !object.class().is_heap_type()
}

fn identity(value: &Value) -> u64 {
    match value.header() {
        None => value.bits() ^ Value::EMPTY.bits(),
        Some(object) if is_atom(object) => ops::hash(value).map_err(Raised::discard).unwrap_or(0) as u64 ^ 1 << 62,
        Some(object) => u64::from(object.serial()) | 1 << 40,
    }
}

#[derive(Default)]
struct Fingerprint {
    hasher: FxHasher,
    cost: u64,
    seen: FxHashSet<u32>,
    waiting: Vec<Value>,
}

impl Fingerprint {
    fn of(value: Option<Value>) -> Fingerprint {
        let mut fingerprint = Fingerprint::default();
        let is_open = |value: &Value| value.header().is_some_and(|it| !is_atom(it)) && !is_library_furniture(value);
        fingerprint.waiting.extend(value.filter(is_open));
        while let Some(holder) = fingerprint.waiting.pop() {
            holder.header().into_iter().for_each(|object| fingerprint.open(object));
        }
        fingerprint
    }

    fn add(&mut self, value: &Value) {
        self.hasher.write_u64(identity(value));
        let Some(object) = value.header().filter(|object| !is_atom(object)) else { return };
        // Definitions lead to nearly everything, so one is opened only if it is the variable's own value.
        let is_data = !matches!(object.kind(), Kind::Type | Kind::Module | Kind::Function | Kind::Native | Kind::Frame);
        if is_data && self.seen.insert(object.serial()) {
            self.waiting.push(value.clone());
        }
    }

    fn add_all(&mut self, values: &[Value]) {
        self.hasher.write_usize(values.len());
        self.cost += values.len() as u64;
        for value in values {
            if value.is_heap() { self.add(value) } else { self.hasher.write_u64(value.bits()) }
        }
    }

    fn open(&mut self, object: &Header) {
        self.cost += COST_OF_OBJECT;
        if let Some(list) = object.exact::<List>() {
            self.add_all(&list.items.borrow());
        } else if let Some(tuple) = object.exact::<Tuple>() {
            self.add_all(tuple.items());
        } else if let Some(dict) = object.exact::<Dict>() {
            dict.iter().for_each(|(key, value)| self.add_all(&[key, value]));
        } else {
            let contents = Contents::of(object, 0, usize::MAX);
            self.hasher.write_u32(contents.line.unwrap_or(0));
            for entry in contents.entries {
                self.cost += COST_OF_OBJECT;
                match entry.key {
                    Key::Name(name) => self.hasher.write(name.as_bytes()),
                    Key::Value(key) => self.add(&key),
                }
                self.add(&entry.value);
            }
        }
    }
}
