//! The hash table behind `dict`: entries in order of insertion, and an index into them once there are many.

use std::cell::UnsafeCell;
use std::ptr::NonNull;

use super::hash_as;
use crate::ops::quick;
use crate::prelude::*;
use crate::types::sequence;

/// Up to this many entries are searched one by one, without an index.
const SCANNED: usize = 8;
const UNUSED: u32 = u32::MAX;
const DELETED: u32 = u32::MAX - 1;
const ABSENT: usize = usize::MAX;
const UNDECIDED: usize = usize::MAX - 1;
/// The version of a table that no cache has asked about since its keys changed. No cache holds it.
const UNVERSIONED: u32 = u32::MAX;

#[derive(Clone)]
struct Entry {
    hash: i64,
    /// `EMPTY` once deleted.
    key: Value,
    value: Value,
}

/// No key hashes to -1, so searches pass it by.
const GAP: Entry = Entry { hash: -1, key: Value::EMPTY, value: Value::EMPTY };

#[derive(Clone)]
struct Table {
    version: u32,
    length: u32,
    /// How many more places in the index may be taken.
    vacancies: u32,
    /// No entry before this one is live.
    first: u32,
    entries: Vec<Entry>,
    index: Box<[u32]>,
}

pub struct Dict(UnsafeCell<Table>);

/// The result of a search. It is good until Python code runs or the dictionary changes.
#[derive(Clone, Copy)]
pub struct Found(usize);

const EMPTY_TABLE: fn() -> Table = || Table {
    version: UNVERSIONED,
    length: 0,
    vacancies: SCANNED as u32,
    first: 0,
    entries: Vec::new(),
    index: Box::default(),
};

impl Default for Dict {
    fn default() -> Dict {
        Dict(UnsafeCell::new(EMPTY_TABLE()))
    }
}

/// CPython's order of probing, which keeps runs of integer keys close together.
struct Probe {
    place: usize,
    perturbation: u64,
    mask: usize,
}

impl Probe {
    #[inline(always)]
    fn new(hash: i64, size: usize) -> Probe {
        Probe { place: hash as usize & (size - 1), perturbation: hash as u64, mask: size - 1 }
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.perturbation >>= 5;
        self.place = (self.place.wrapping_mul(5).wrapping_add(self.perturbation as usize).wrapping_add(1)) & self.mask;
    }
}

impl Table {
    /// The first entry with this hash that `accept`s its key. `accept` must not change the table.
    #[inline(always)]
    fn search(&self, hash: i64, mut accept: impl FnMut(&Value) -> bool) -> Option<usize> {
        if self.index.is_empty() {
            let mut position = 0;
            while let Some(entry) = self.entries.get(position) {
                if entry.hash == hash && accept(&entry.key) {
                    return Some(position);
                }
                position += 1;
            }
            return None;
        }
        let mut probe = Probe::new(hash, self.index.len());
        loop {
            let position = self.index[probe.place];
            match self.entries.get(position as usize) {
                Some(entry) if entry.hash == hash && accept(&entry.key) => return Some(position as usize),
                None if position == UNUSED => return None,
                _ => probe.advance(),
            }
        }
    }

    #[inline]
    fn place_holding(&mut self, hash: i64, content: u32) -> &mut u32 {
        let mut probe = Probe::new(hash, self.index.len());
        while self.index[probe.place] != content {
            probe.advance();
        }
        &mut self.index[probe.place]
    }

    #[inline(never)]
    fn rebuild(&mut self) {
        if self.entries.len() != self.length as usize {
            self.entries.retain(|entry| !entry.key.is_empty_marker());
            self.first = 0;
        }
        let length = self.entries.len();
        if length < SCANNED {
            self.index = Box::default();
            self.vacancies = (SCANNED - length) as u32;
            return;
        }
        let size = (length * 3).next_power_of_two();
        self.index = vec![UNUSED; size].into();
        self.vacancies = (size * 2 / 3 - length) as u32;
        for position in 0..length {
            *self.place_holding(self.entries[position].hash, UNUSED) = position as u32;
        }
    }

    #[inline]
    fn push(&mut self, hash: i64, key: Value, value: Value) {
        if self.vacancies == 0 {
            self.rebuild();
        }
        if !self.index.is_empty() {
            *self.place_holding(hash, UNUSED) = self.entries.len() as u32;
        }
        if self.entries.capacity() == 0 {
            std::mem::forget(std::mem::replace(&mut self.entries, sequence::with_room(4)));
        }
        self.entries.push(Entry { hash, key, value });
        self.length += 1;
        self.vacancies -= 1;
        self.version = UNVERSIONED;
    }

    /// Room is made in front for many more, so that this takes constant time on average.
    fn push_front(&mut self, entry: Entry) {
        if self.vacancies == 0 {
            self.rebuild();
        }
        if self.first == 0 {
            let room = self.length / 2 + 1;
            self.entries.resize(self.entries.len() + room as usize, GAP);
            self.entries.rotate_right(room as usize);
            self.index.iter_mut().filter(|position| **position < DELETED).for_each(|position| *position += room);
            self.first = room;
        }
        self.first -= 1;
        if !self.index.is_empty() {
            *self.place_holding(entry.hash, UNUSED) = self.first;
        }
        self.entries[self.first as usize] = entry;
        self.length += 1;
        self.vacancies -= 1;
    }

    fn remove(&mut self, position: usize) -> (Value, Value) {
        let Entry { hash, key, value } = std::mem::replace(&mut self.entries[position], GAP);
        if !self.index.is_empty() {
            *self.place_holding(hash, position as u32) = DELETED;
        }
        self.length -= 1;
        self.version = UNVERSIONED;
        while self.entries.get(self.first as usize).is_some_and(|entry| entry.key.is_empty_marker()) {
            self.first += 1;
        }
        (key, value)
    }
}

impl Trace for Dict {
    fn trace(&self, visit: &mut Visitor) {
        for entry in &self.table().entries {
            entry.key.trace(visit);
            entry.value.trace(visit);
        }
    }

    // Inline caches point into the namespaces of classes, which are unlinked, and so invalidated, with them.
    fn unlink(&self) {
        self.clear();
    }
}

impl Dict {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new() -> Ref<Dict> {
        Dict::default().into_object()
    }

    /// An empty dictionary that takes this many items before it must grow.
    pub fn with_room(items: usize) -> Ref<Dict> {
        Dict(UnsafeCell::new(Table { entries: sequence::with_room(items), ..EMPTY_TABLE() })).into_object()
    }

    #[inline(always)]
    fn table(&self) -> &Table {
        // SAFETY: no borrow in this file lasts across Python code or a change to the table.
        unsafe { &*self.0.get() }
    }

    #[inline(always)]
    fn change<T>(&self, change: impl FnOnce(&mut Table) -> T) -> T {
        // SAFETY: as for `table`. What a change removes is dropped after it.
        change(unsafe { &mut *self.0.get() })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.table().length as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The place of the key's value, or `Some(None)` if it is absent. `None` if keys would have to be compared.
    /// The place is good until the keys change.
    #[inline(always)]
    pub(crate) fn glance(&self, key: &Value, hash: i64) -> Option<Option<*mut Value>> {
        let Some(position) = self.table().search(hash, |_| true) else { return Some(None) };
        // SAFETY: the search found it, and no borrow of the table is open.
        let entry = unsafe { &mut *(*self.0.get()).entries.as_mut_ptr().add(position) };
        entry.key.is(key).then_some(Some(&raw mut entry.value))
    }

    /// Searches for a key whose hash is known.
    #[inline(always)]
    pub fn find(&self, key: &Value, hash: i64) -> PyResult<Option<Found>> {
        self.find_without_code(key, hash).map_or_else(|| self.find_equal(key, hash), Ok)
    }

    /// As [`Self::find`], but `None` if keys must be compared by Python code.
    #[inline(always)]
    pub fn find_without_code(&self, key: &Value, hash: i64) -> Option<Option<Found>> {
        #[inline(never)]
        fn position(dict: &Dict, key: &Value, hash: i64) -> usize {
            dict.find_plainly(key, hash)
        }
        match position(self, key, hash) {
            ABSENT => Some(None),
            UNDECIDED => None,
            position => Some(Some(Found(position))),
        }
    }

    /// As [`Self::glance`], but it hashes and compares the key, unless that could run Python code.
    #[inline(always)]
    pub(crate) fn place_for(&self, key: &Value) -> Option<Option<*mut Value>> {
        #[inline(never)]
        fn position(dict: &Dict, key: &Value) -> usize {
            match quick::hash(key) {
                Some(hash) => dict.find_plainly(key, hash),
                None => UNDECIDED,
            }
        }
        match position(self, key) {
            ABSENT => Some(None),
            UNDECIDED => None,
            position => Some(Some(self.change(|table| &raw mut table.entries[position].value))),
        }
    }

    /// A position, `ABSENT`, or `UNDECIDED` if keys must be compared by Python code.
    #[inline(always)]
    fn find_plainly(&self, key: &Value, hash: i64) -> usize {
        let (table, bits) = (self.table(), key.bits());
        let Some(position) = table.search(hash, |_| true) else { return ABSENT };
        let candidate = &table.entries[position].key;
        if candidate.bits() == bits || quick::equal_keys(candidate, key) == Some(true) { position } else { UNDECIDED }
    }

    #[cold]
    fn find_equal(&self, key: &Value, hash: i64) -> PyResult<Option<Found>> {
        // `__eq__` may change the table, so each call to it is followed by a fresh search.
        let mut unequal: Vec<Value> = Vec::new();
        let mut equal: Option<Value> = None;
        loop {
            let mut undecided = None;
            let position = self.table().search(hash, |candidate| {
                candidate.is(key)
                    || quick::compare(CompareOp::Equal, candidate, key).unwrap_or_else(|| {
                        let is_unequal = unequal.iter().any(|other| other.is(candidate));
                        if !is_unequal && !equal.as_ref().is_some_and(|equal| equal.is(candidate)) {
                            undecided = Some(candidate.clone());
                        }
                        !is_unequal
                    })
            });
            match undecided {
                None => return Ok(position.map(Found)),
                Some(candidate) if ops::equal(&candidate, key)? => equal = Some(candidate),
                Some(candidate) => unequal.push(candidate),
            }
        }
    }

    #[inline]
    fn find_str(&self, name: &Obj<Str>) -> Option<Found> {
        let is_name =
            |key: &Value| key.is(&name.as_value()) || key.downcast::<Str>().is_some_and(|key| key.equals(name));
        self.table().search(name.hash(), is_name).map(Found)
    }

    /// Hashes the key and searches for it.
    #[inline(always)]
    pub fn locate(&self, key: &Value) -> PyResult<(Option<Found>, i64)> {
        let hash = hash_as("dict key", key)?;
        Ok((self.find(key, hash)?, hash))
    }

    #[inline(always)]
    pub fn value_at(&self, found: Found) -> Value {
        self.table().entries[found.0].value.clone()
    }

    #[inline(always)]
    pub fn replace_at(&self, found: Found, value: Value) -> Value {
        self.change(|table| std::mem::replace(&mut table.entries[found.0].value, value))
    }

    pub fn remove_at(&self, found: Found) -> (Value, Value) {
        self.change(|table| table.remove(found.0))
    }

    /// Adds a key that a search has just shown to be absent.
    pub fn insert_new(&self, key: Value, hash: i64, value: Value) {
        self.change(|table| table.push(hash, key, value));
    }

    #[inline(always)]
    fn store(&self, found: Option<Found>, key: &Value, hash: i64, value: Value) {
        match found {
            Some(found) => self.replace_at(found, value).release(),
            None => self.insert_new(key.clone(), hash, value),
        }
    }

    pub fn get(&self, key: &Value) -> PyResult<Option<Value>> {
        match self.place_for(key) {
            // SAFETY: the place was just found.
            Some(place) => Ok(place.map(|place| unsafe { &*place }.clone())),
            None => Ok(self.locate(key)?.0.map(|found| self.value_at(found))),
        }
    }

    #[inline]
    pub fn contains(&self, key: &Value) -> PyResult<bool> {
        self.place_for(key).map_or_else(|| Ok(self.get(key)?.is_some()), |place| Ok(place.is_some()))
    }

    pub fn set(&self, key: &Value, value: Value) -> PyResult<()> {
        self.set_hashed(key, hash_as("dict key", key)?, value)
    }

    #[inline(always)]
    pub fn set_hashed(&self, key: &Value, hash: i64, value: Value) -> PyResult<()> {
        self.store(self.find(key, hash)?, key, hash, value);
        Ok(())
    }

    pub fn remove(&self, key: &Value) -> PyResult<Option<Value>> {
        Ok(self.locate(key)?.0.map(|found| self.remove_at(found).1))
    }

    /// The `_str` functions compare text alone, and so run no Python code.
    pub fn get_str(&self, name: &Obj<Str>) -> Option<Value> {
        self.find_str(name).map(|found| self.value_at(found))
    }

    pub fn set_str(&self, name: &Obj<Str>, value: Value) {
        self.store(self.find_str(name), &name.as_value(), name.hash(), value);
    }

    pub fn remove_str(&self, name: &Obj<Str>) -> Option<Value> {
        self.find_str(name).map(|found| self.remove_at(found).1)
    }

    /// Where a value is stored. The place stays valid until the keys change.
    pub(crate) fn place_of(&self, name: &Obj<Str>) -> Option<NonNull<Value>> {
        self.find_str(name).map(|found| self.change(|table| NonNull::from(&mut table.entries[found.0].value)))
    }

    /// What a cache compares with the result of [`Dict::watch_keys`].
    #[inline(always)]
    pub(crate) fn keys_version(&self) -> u32 {
        self.table().version
    }

    /// A number that no other dictionary has, and that this one keeps until its keys change.
    pub(crate) fn watch_keys(&self) -> u32 {
        if self.keys_version() == UNVERSIONED {
            self.change(|table| table.version = crate::object::new_version());
        }
        self.keys_version()
    }

    pub fn pop_last(&self) -> Option<(Value, Value)> {
        let position = self.table().entries.iter().rposition(|entry| !entry.key.is_empty_marker())?;
        self.change(|table| {
            let pair = table.remove(position);
            table.entries.truncate(position);
            table.first = table.first.min(position as u32);
            Some(pair)
        })
    }

    pub fn pop_first(&self) -> Option<(Value, Value)> {
        (!self.is_empty()).then(|| self.change(|table| table.remove(table.first as usize)))
    }

    /// Makes an entry the first or the last.
    pub fn move_to_edge(&self, found: Found, to_front: bool) {
        self.change(|table| {
            if found.0 != if to_front { table.first as usize } else { table.entries.len() - 1 } {
                let (hash, (key, value)) = (table.entries[found.0].hash, table.remove(found.0));
                if to_front { table.push_front(Entry { hash, key, value }) } else { table.push(hash, key, value) }
            }
        });
    }

    pub fn clear(&self) {
        self.replace_items(Dict::default());
    }

    pub(super) fn replace_items(&self, other: Dict) {
        drop(self.change(|table| std::mem::replace(table, other.0.into_inner())));
    }

    /// A payload with the same items.
    pub fn duplicate(&self) -> Dict {
        let mut table = Table { version: UNVERSIONED, ..self.table().clone() };
        if table.entries.len() > 2 * table.length as usize {
            table.rebuild();
        }
        Dict(UnsafeCell::new(table))
    }

    /// The first item at or after `position`, as (key, value, hash). Moves `position` past it.
    #[inline]
    pub fn next_entry(&self, position: &mut usize) -> Option<(Value, Value, i64)> {
        self.entry_from(position).map(|(key, value, hash)| (key.clone(), value.clone(), hash))
    }

    /// As [`Self::next_entry`]. The item must be read before anything else happens.
    #[inline(always)]
    pub(crate) fn entry_from(&self, position: &mut usize) -> Option<(&Value, &Value, i64)> {
        let table = self.table();
        if *position < table.first as usize {
            *position = table.first as usize;
        }
        loop {
            let entry = table.entries.get(*position)?;
            *position += 1;
            if !entry.key.is_empty_marker() {
                return Some((&entry.key, &entry.value, entry.hash));
            }
        }
    }

    /// The last item before `position`, which may be `usize::MAX`. Moves `position` to it.
    pub fn previous_entry(&self, position: &mut usize) -> Option<(Value, Value)> {
        let entries = &self.table().entries;
        *position = entries[..entries.len().min(*position)].iter().rposition(|entry| !entry.key.is_empty_marker())?;
        Some((entries[*position].key.clone(), entries[*position].value.clone()))
    }

    /// Safe while the dictionary changes, though it may then miss items.
    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut position = 0;
        std::iter::from_fn(move || self.next_entry(&mut position).map(|(key, value, _)| (key, value)))
    }
}
