//! Turns values into a snapshot's data, breadth first and within its budgets.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::{Contents, Key, is_library_furniture};
use super::summary::{atom, summary};
use super::view::{self, Entry, Expansion, HeapObject};
use crate::heap::Header;
use crate::object::Native;
use crate::prelude::*;
use crate::types::bytes::Bytes;

/// Once this many objects are known, the rest are listed without entries.
const MOST_OBJECTS: usize = 500;
const MOST_ENTRIES_IN_OBJECT: usize = 100;
const MOST_ENTRIES: usize = 10_000;
const MOST_EXPANDED_ENTRIES: usize = 10_000;
/// In characters. Atoms are cut shorter once the snapshot holds `MOST_TEXT` of them.
const LONGEST_ATOM: usize = 10_000;
const LONGEST_LATE_ATOM: usize = 100;
const MOST_TEXT: usize = 500_000;

/// Built-in objects are made on first use, which may be by a snapshot, so their names stand in for their numbers.
pub(super) fn ref_of(object: &Header) -> String {
    if let Some(class) = object.downcast::<Type>().filter(|class| !class.is_heap_type()) {
        format!("class {class}")
    } else if let Some(native) = object.downcast::<Native>().filter(|native| native.receiver.is_none())
        && let Some(owner) = native.owner
    {
        format!("method {owner}.{}", native.def.name)
    } else if object.exact::<Tuple>().is_some_and(|tuple| tuple.items().is_empty()) {
        "()".into()
    } else {
        object.serial().to_string()
    }
}

/// The live object with a ref.
pub(super) fn find(reference: &str) -> Option<Value> {
    let serial = reference.parse::<u32>().ok();
    let mut found = None;
    let mut test = |object: &Header| {
        let matches = match (object.kind(), serial) {
            (Kind::Frame | Kind::Str | Kind::BigInt, _) => false,
            (_, Some(serial)) => object.serial() == serial,
            (Kind::Type | Kind::Native | Kind::Tuple, None) => ref_of(object) == reference,
            _ => false,
        };
        if matches {
            found = Some(object.to_value());
        }
        matches
    };
    let mut is_container = false;
    heap::for_each_container(|object| is_container |= test(object));
    if !is_container {
        heap::for_each_container(|holder| holder.trace_all(&mut |object| _ = test(object)));
    }
    found
}

#[derive(Default)]
pub(super) struct Describer {
    known: FxHashSet<u32>,
    waiting: VecDeque<Value>,
    entries: usize,
    text: usize,
    /// For each text, the atoms that have it, by address. Each is numbered in the order of meeting.
    twins: FxHashMap<String, FxHashMap<u64, usize>>,
}

impl Describer {
    fn twin(&mut self, atom: &Value, text: &str) -> usize {
        let equals = self.twins.entry(text.into()).or_default();
        let count = equals.len();
        *equals.entry(atom.bits()).or_insert(count)
    }

    pub fn value(&mut self, value: &Value) -> view::Value {
        let r#type = value.class().name().to_string();
        let longest = if self.text < MOST_TEXT { LONGEST_ATOM } else { LONGEST_LATE_ATOM };
        if let Some((text, truncated)) = atom(value, longest) {
            self.text += text.len();
            let twin = if value.is_heap() { self.twin(value, &text) } else { 0 };
            let whole =
                || value.downcast::<Str>().map(|it| it.len()).or(value.downcast::<Bytes>().map(|it| it.data.len()));
            let length = truncated.then(whole).flatten();
            return view::Value { r#type, text, r#ref: None, truncated, length, twin };
        }
        // Frame objects have no serial number, and so no box.
        let object = value.header().filter(|object| object.kind() != Kind::Frame);
        if object.is_some_and(|object| self.known.insert(object.serial())) {
            self.waiting.push_back(value.clone());
        }
        view::Value { r#type, text: summary(value), r#ref: object.map(ref_of), truncated: false, length: None, twin: 0 }
    }

    fn entries(&mut self, contents: Contents) -> Vec<Entry> {
        self.entries += contents.entries.len();
        let described = contents.entries.into_iter().map(|entry| {
            let (key, key_value) = match entry.key {
                Key::Name(name) => (name, None),
                Key::Value(key) => {
                    let key = self.value(&key);
                    (key.text.clone(), Some(key))
                }
            };
            let (cell, owner) = entry.cell.map_or((None, None), |shared| (Some(shared.cell), shared.owner));
            Entry { key, key_value, value: self.value(&entry.value), role: entry.role, cell, owner }
        });
        described.collect()
    }

    /// Describes each object that has been referred to, and those that they refer to in turn.
    pub fn objects(mut self) -> BTreeMap<String, HeapObject> {
        let mut objects = BTreeMap::new();
        while let Some(value) = self.waiting.pop_front() {
            let Some(header) = value.header() else { continue };
            let (reference, is_furniture) = (ref_of(header), is_library_furniture(&value));
            // One reference is `value` itself. What is made on first use has a count that a snapshot could change.
            let references = (!is_furniture && reference.parse::<u32>().is_ok()).then(|| header.count() - 1);
            let opened = self.known.len() < MOST_OBJECTS && self.entries < MOST_ENTRIES && !is_furniture;
            let contents = Contents::of(header, 0, if opened { MOST_ENTRIES_IN_OBJECT } else { 0 });
            let object = HeapObject {
                r#type: value.class().name().to_string(),
                kind: contents.kind,
                class: ref_of(value.class().header()),
                references,
                name: contents.name.clone(),
                length: contents.length,
                omitted: contents.omitted(),
                state: contents.state,
                line: contents.line,
                entries: self.entries(contents),
            };
            objects.insert(reference, object);
        }
        objects
    }

    pub fn expand(mut self, object: &Value, start: usize, count: usize) -> Expansion {
        let contents = object.header().map(|object| Contents::of(object, start, count.min(MOST_EXPANDED_ENTRIES)));
        let (omitted, entries) = contents.map(|all| (all.omitted(), self.entries(all))).unwrap_or_default();
        Expansion { entries, omitted, objects: self.objects() }
    }
}
