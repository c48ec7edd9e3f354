//! The hash table behind sets. It probes and grows exactly as CPython's does, so iteration has the same order.

use crate::ops::quick;
use crate::prelude::*;
use crate::types::sequence;

const SMALLEST: usize = 8;
/// This many neighbours are tried before each jump.
const LINEAR_PROBES: usize = 9;
const NEVER_USED: i64 = 0;
/// No key hashes to this.
const DELETED: i64 = -1;

/// A vacant place has an `EMPTY` key, and its hash tells why it is vacant.
#[derive(Clone)]
struct Place {
    hash: i64,
    key: Value,
}

#[derive(Default)]
struct Table {
    /// Stays empty until the first item comes.
    places: Vec<Place>,
    length: usize,
    /// Items and deleted items.
    filled: usize,
    /// Where `pop` looks next.
    finger: usize,
}

#[derive(Default)]
pub struct Set {
    table: RefCell<Table>,
    /// A frozenset's hash, or zero before it is asked for.
    hash: Cell<i64>,
}

impl Trace for Set {
    fn trace(&self, visit: &mut Visitor) {
        if let Ok(table) = self.table.try_borrow() {
            table.places.iter().for_each(|place| place.key.trace(visit));
        }
    }

    fn unlink(&self) {
        self.clear();
    }
}

#[derive(Clone, Copy)]
enum Search {
    Found(usize),
    /// Where the key would go.
    Vacant(usize),
}

impl Table {
    /// The first place with this hash that `accept`s its key. The table has places.
    #[inline(always)]
    fn search(&self, hash: i64, mut accept: impl FnMut(&Value) -> bool) -> Search {
        let mask = self.places.len() - 1;
        let (mut start, mut perturbation, mut deleted) = (hash as usize & mask, hash as u64, None);
        loop {
            let end = if start + LINEAR_PROBES <= mask { start + LINEAR_PROBES } else { start };
            let mut position = start;
            while position <= end {
                let place = &self.places[position];
                if !place.key.is_empty_marker() {
                    if place.hash == hash && accept(&place.key) {
                        return Search::Found(position);
                    }
                } else if place.hash == NEVER_USED {
                    return Search::Vacant(deleted.unwrap_or(position));
                } else {
                    deleted = Some(position);
                }
                position += 1;
            }
            perturbation >>= 5;
            start = start.wrapping_mul(5).wrapping_add(1).wrapping_add(perturbation as usize) & mask;
        }
    }

    /// `None` if keys must be compared by Python code. The table has places.
    #[inline(always)]
    fn search_plainly(&self, key: &Value, hash: i64) -> Option<Search> {
        let search = self.search(hash, |_| true);
        let Search::Found(position) = search else { return Some(search) };
        let candidate = &self.places[position].key;
        (candidate.is(key) || quick::equal_keys(candidate, key) == Some(true)).then_some(search)
    }

    /// Adds a key where a search has shown that it would go.
    #[inline(always)]
    fn insert(&mut self, search: Search, key: &Value, hash: i64) {
        let (Search::Vacant(position), filled) = (search, self.filled) else { return };
        self.occupy(position, Place { hash, key: key.clone() });
        if self.filled != filled && self.is_crowded_with(0) {
            self.refit();
        }
    }

    #[inline(always)]
    fn occupy(&mut self, position: usize, place: Place) {
        self.filled += usize::from(self.places[position].hash == NEVER_USED);
        self.length += 1;
        std::mem::forget(std::mem::replace(&mut self.places[position], place));
    }

    fn insert_distinct(&mut self, places: impl Iterator<Item = Place>) {
        for place in places.filter(|place| !place.key.is_empty_marker()) {
            if let Search::Vacant(position) = self.search(place.hash, |_| false) {
                self.occupy(position, place);
            }
        }
    }

    #[inline(never)]
    fn resize(&mut self, room: usize) {
        let size = (room + 1).next_power_of_two().max(SMALLEST);
        let vacant = sequence::vec_from_fn(size, |_| Place { hash: NEVER_USED, key: Value::EMPTY });
        let old = std::mem::replace(&mut self.places, vacant);
        (self.length, self.filled) = (0, 0);
        self.insert_distinct(old.into_iter());
    }

    fn refit(&mut self) {
        self.resize(self.length * if self.length > 50_000 { 2 } else { 4 });
    }

    fn mask(&self) -> usize {
        self.places.len().max(SMALLEST) - 1
    }

    fn is_crowded_with(&self, more: usize) -> bool {
        (self.filled + more) * 5 >= self.mask() * 3
    }

    fn vacate(&mut self, position: usize) -> Value {
        self.length -= 1;
        std::mem::replace(&mut self.places[position], Place { hash: DELETED, key: Value::EMPTY }).key
    }
}

impl Set {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.table.borrow().length
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn capacity(&self) -> usize {
        self.table.borrow().mask() + 1
    }

    /// Whether the key is there, unless keys would have to be compared.
    #[inline(always)]
    pub(crate) fn glance(&self, key: &Value, hash: i64) -> Option<bool> {
        // SAFETY: no mutable borrow is held across Python code.
        let table = unsafe { &*self.table.as_ptr() };
        if table.length == 0 {
            return Some(false);
        }
        match table.search(hash, |_| true) {
            Search::Found(position) => table.places[position].key.is(key).then_some(true),
            Search::Vacant(_) => Some(false),
        }
    }

    /// `None` if the table has no places yet.
    #[inline(always)]
    fn search(&self, key: &Value, hash: i64) -> PyResult<Option<Search>> {
        let table = self.table.borrow();
        if table.places.is_empty() {
            return Ok(None);
        } else if let Some(search) = table.search_plainly(key, hash) {
            return Ok(Some(search));
        }
        drop(table);
        self.search_equal(key, hash)
    }

    fn search_equal(&self, key: &Value, hash: i64) -> PyResult<Option<Search>> {
        // `__eq__` may change the table, so each call to it is followed by a fresh search.
        let mut verdicts: Vec<(Value, bool)> = Vec::new();
        loop {
            let (table, mut undecided) = (self.table.borrow(), None);
            let accept = |candidate: &Value| {
                let earlier = || verdicts.iter().find(|(other, _)| other.is(candidate)).map(|&(_, equal)| equal);
                candidate.is(key)
                    || quick::compare(CompareOp::Equal, candidate, key).or_else(earlier).unwrap_or_else(|| {
                        undecided = Some(candidate.clone());
                        true
                    })
            };
            let search = (!table.places.is_empty()).then(|| table.search(hash, accept));
            drop(table);
            let Some(candidate) = undecided else { return Ok(search) };
            let equal = ops::equal(&candidate, key)?;
            verdicts.push((candidate, equal));
        }
    }

    #[inline(never)]
    pub fn contains_hashed(&self, key: &Value, hash: i64) -> PyResult<bool> {
        Ok(matches!(self.search(key, hash)?, Some(Search::Found(_))))
    }

    #[inline(never)]
    pub fn add_hashed(&self, key: &Value, hash: i64) -> PyResult<()> {
        if self.try_add(key, hash) { Ok(()) } else { self.add_comparing(key, hash) }
    }

    /// Adds the item, unless that could run Python code. Tells whether it is now there.
    #[inline(never)]
    pub fn add_plainly(&self, key: &Value) -> bool {
        quick::hash(key).is_some_and(|hash| self.try_add(key, hash))
    }

    #[inline(always)]
    fn try_add(&self, key: &Value, hash: i64) -> bool {
        let mut table = self.table.borrow_mut();
        if table.places.is_empty() {
            table.resize(0);
        }
        table.search_plainly(key, hash).map(|search| table.insert(search, key, hash)).is_some()
    }

    #[cold]
    fn add_comparing(&self, key: &Value, hash: i64) -> PyResult<()> {
        match self.search_equal(key, hash)? {
            Some(search) => self.table.borrow_mut().insert(search, key, hash),
            None => return self.add_hashed(key, hash),
        }
        Ok(())
    }

    /// Tells whether it was there.
    pub fn discard_hashed(&self, key: &Value, hash: i64) -> PyResult<bool> {
        let Some(Search::Found(position)) = self.search(key, hash)? else { return Ok(false) };
        self.table.borrow_mut().vacate(position);
        Ok(true)
    }

    pub(super) fn take_any(&self) -> Option<Value> {
        let mut table = self.table.borrow_mut();
        let (finger, mask) = (table.finger, table.mask());
        let mut positions = (0..if table.length > 0 { mask + 1 } else { 0 }).map(|offset| (finger + offset) & mask);
        let position = positions.find(|&position| !table.places[position].key.is_empty_marker())?;
        table.finger = position + 1;
        Some(table.vacate(position))
    }

    pub fn clear(&self) {
        self.replace_items(&Set::default());
    }

    /// Takes the other's table.
    pub(super) fn replace_items(&self, other: &Set) {
        let finger = self.table.borrow().finger;
        self.table.replace(Table { finger, ..other.table.take() });
    }

    pub(super) fn make_room(&self, more: usize) {
        let mut table = self.table.borrow_mut();
        if table.is_crowded_with(more) {
            let room = (table.length + more) * 2;
            table.resize(room);
        }
    }

    /// For after many removals.
    pub(super) fn tidy(&self) {
        let mut table = self.table.borrow_mut();
        if table.filled - table.length > table.mask() / 4 {
            table.refit();
        }
    }

    pub(super) fn merge(&self, other: &Set) -> PyResult<()> {
        if std::ptr::eq(self, other) || other.is_empty() {
            return Ok(());
        }
        self.make_room(other.len());
        if self.table.borrow().filled != 0 {
            return other.entries().try_for_each(|(key, hash)| self.add_hashed(&key, hash));
        }
        let (mut table, other) = (self.table.borrow_mut(), other.table.borrow());
        if table.mask() == other.mask() && other.filled == other.length {
            (table.places, table.length, table.filled) = (other.places.clone(), other.length, other.length);
        } else {
            if table.places.is_empty() {
                table.resize(0);
            }
            table.insert_distinct(other.places.iter().cloned());
        }
        Ok(())
    }

    /// The first item at or after `position`, with its hash. Moves `position` past it.
    #[inline(always)]
    pub fn next_entry(&self, position: &mut usize) -> Option<(Value, i64)> {
        // SAFETY: no mutable borrow is held across Python code.
        let table = unsafe { &*self.table.as_ptr() };
        loop {
            let place = table.places.get(*position)?;
            *position += 1;
            if !place.key.is_empty_marker() {
                return Some((place.key.clone(), place.hash));
            }
        }
    }

    /// The items and their hashes. Safe while the set changes.
    pub fn entries(&self) -> impl Iterator<Item = (Value, i64)> {
        let mut position = 0;
        std::iter::from_fn(move || self.next_entry(&mut position))
    }

    /// CPython's hash of a frozenset with these items.
    pub(super) fn content_hash(&self) -> i64 {
        let shuffle = |hash: u64| (hash ^ 89_869_747 ^ hash << 16).wrapping_mul(3_644_798_167);
        let mut state = self.entries().fold(0, |state, (_, hash)| state ^ shuffle(hash as u64));
        state ^= (self.len() as u64 + 1).wrapping_mul(1_927_868_237);
        state ^= state >> 11 ^ state >> 25;
        match state.wrapping_mul(69_069).wrapping_add(907_133_923) as i64 {
            -1 => 590_923_713,
            hash => hash,
        }
    }

    pub(super) fn frozen_hash(&self) -> i64 {
        if self.hash.get() == 0 {
            self.hash.set(self.content_hash());
        }
        self.hash.get()
    }
}
