//! The cycle collector. It subtracts from each container's count the references that other containers hold.
//! What still has a count is held from outside the heap, and is alive with all that it reaches. The rest is garbage.
//!
//! When it runs depends only on how many containers the program has, and what it does only on the order in which
//! they were made, so every replay collects alike.

use super::{Header, Kind, flags, for_each_container, live_containers, weak};
use crate::prelude::*;
use crate::types::set::Set;
use crate::types::weak_reference::WeakReference;

/// In a count, during a search: not known to be alive. It also keeps the count from reading as a free cell's zero.
const DOUBTED: u32 = 1 << 31;
/// Smaller lists, tuples, dictionaries and sets cost about as much to scan as any other container.
const LARGE: usize = 1024;
const MOST_PATIENCE: u32 = 2;
/// After this many collections, a program is one that keeps making garbage, and they come further apart.
const EAGER_COLLECTIONS: u64 = 8;
const ROUTINE_GROWTH: i64 = 20_000;

pub struct Collector {
    pub is_enabled: Cell<bool>,
    /// The least growth in containers that starts a collection. Zero starts none.
    pub threshold: Cell<i64>,
    pub collections: Cell<u64>,
    pub collected: Cell<u64>,
    /// Under `gc.DEBUG_SAVEALL`, the list that garbage goes to instead of being freed.
    pub keeper: Var<Option<Ref<List>>>,
    /// The fewest containers that there have been since the last collection.
    baseline: Cell<i64>,
    /// The most that there have ever been, whose pages are still scanned.
    peak: Cell<i64>,
    /// What the last collection cost, in containers.
    effort: Cell<i64>,
    /// Each collection that finds little doubles the wait for the next.
    patience: Cell<u32>,
}

state!(pub fn collector() -> Collector = Collector {
    is_enabled: Cell::new(true),
    threshold: Cell::new(2000),
    collections: Cell::new(0),
    collected: Cell::new(0),
    keeper: Var::default(),
    baseline: Cell::new(0),
    peak: Cell::new(0),
    effort: Cell::new(0),
    patience: Cell::new(0),
});

impl Collector {
    /// How many more containers there are than after the last collection.
    pub fn growth(&self) -> i64 {
        (i64::from(live_containers()) - self.baseline.get()).max(0)
    }
}

/// The scheduler calls this at fixed ticks.
pub fn collect_if_due() {
    let (collector, live) = (collector(), i64::from(live_containers()));
    collector.baseline.set(collector.baseline.get().min(live));
    collector.peak.set(collector.peak.get().max(live));
    let (threshold, growth) = (collector.threshold.get(), collector.growth());
    let allowed = threshold.max(collector.effort.get()).saturating_mul(1 << collector.patience.get());
    if collector.is_enabled.get() && threshold > 0 && growth > allowed {
        collect();
        let was_worthwhile = live - collector.baseline.get() >= growth / 4;
        collector.patience.set(if was_worthwhile { 0 } else { MOST_PATIENCE.min(collector.patience.get() + 1) });
    }
}

pub struct Findings {
    /// Objects that were freed. Frames are not counted, as CPython seldom makes objects of them.
    pub freed: usize,
    /// Garbage that a queued finaliser can reach. The next collection frees it, unless it has been revived.
    pub spared: usize,
}

/// Frees cycles of garbage. It runs no Python code: finalisers and callbacks are queued.
pub fn collect() -> Findings {
    let (mut garbage, large_items) = find_garbage();
    sort_by_age(&mut garbage);
    let findings = dispose_of(garbage);
    let (collector, survivors) = (collector(), i64::from(live_containers()) - findings.spared as i64);
    collector.collections.set(collector.collections.get() + 1);
    collector.collected.set(collector.collected.get() + findings.freed as u64);
    collector.baseline.set(survivors);
    let least = if collector.collections.get() > EAGER_COLLECTIONS { ROUTINE_GROWTH.min(4 * survivors) } else { 0 };
    collector.effort.set(least.max(survivors / 2 + (collector.peak.get() + large_items) / 16));
    findings
}

/// Oldest first, which hides the order of addresses.
pub fn sort_by_age(objects: &mut [Value]) {
    objects.sort_unstable_by_key(|object| object.header().map_or(0, Header::serial));
}

fn item_count(object: &Header) -> usize {
    match object.kind() {
        Kind::List => object.downcast::<List>().map(|list| list.len()),
        Kind::Tuple => object.downcast::<Tuple>().map(|tuple| tuple.len()),
        Kind::Dict => object.downcast::<Dict>().map(|dict| dict.len()),
        Kind::Set => object.downcast::<Set>().map(|set| set.len()),
        _ => None,
    }
    .unwrap_or(0)
}

/// Visits the containers that the object holds. The commonest kinds take no call.
#[inline(always)]
fn for_each_child(object: &Header, mut visit: impl FnMut(&Header)) {
    let value = object.as_value();
    let items = match ops::quick::items_of(&value) {
        Some(items) => items,
        None if object.kind() == Kind::Instance => {
            if object.is_derived() {
                visit(object.class().header());
            }
            object.fields_in_use()
        }
        None if let Some(dict) = value.exact::<Dict>() => {
            let mut position = 0;
            while let Some((key, value, _)) = dict.entry_from(&mut position) {
                [key, value].into_iter().filter_map(Value::header).filter(|it| it.is_container()).for_each(&mut visit);
            }
            return;
        }
        None => {
            return object.trace_all(&mut |child| {
                if child.is_container() {
                    visit(child)
                }
            });
        }
    };
    for child in items {
        if let Some(child) = child.header().filter(|child| child.is_container()) {
            visit(child);
        }
    }
}

/// Also gives the number of items in large containers.
fn find_garbage() -> (Vec<Value>, i64) {
    // SAFETY: each reference that is subtracted is added back, and each doubt lifted, before any value is touched.
    let set_count = |object: &Header, count: u32| unsafe { object.set_count(count) };
    let (mut doubted, mut large_items) = (0_usize, 0);
    for_each_container(|object| {
        doubted += 1;
        large_items += Some(item_count(object)).filter(|&count| count >= LARGE).unwrap_or(0) as i64;
        set_count(object, object.count() | DOUBTED);
        for_each_child(object, |child| set_count(child, (child.count() | DOUBTED) - 1));
    });

    let mut reached: Vec<*const Header> = Vec::new();
    for_each_container(|root| {
        if root.count() <= DOUBTED {
            return;
        }
        set_count(root, root.count() & !DOUBTED);
        reached.push(root);
        while let Some(object) = reached.pop() {
            doubted -= 1;
            // SAFETY: nothing is freed during the search.
            for_each_child(unsafe { &*object }, |child| {
                if child.count() >= DOUBTED {
                    reached.push(child);
                }
                set_count(child, (child.count() & !DOUBTED) + 1);
            });
        }
    });

    let mut garbage = Vec::with_capacity(doubted);
    if doubted != 0 {
        for_each_container(|object| {
            if object.count() >= DOUBTED {
                garbage.push(object.to_value());
                set_count(object, object.count() & !DOUBTED);
            }
        });
    }
    for object in garbage.iter().filter_map(Value::header) {
        for_each_child(object, |child| set_count(child, child.count() + 1));
    }
    (garbage, large_items)
}

fn dispose_of(garbage: Vec<Value>) -> Findings {
    let objects = || garbage.iter().filter_map(Value::header);
    for object in objects() {
        object.set_flag(flags::MARKED, true);
        // A weak reference that is garbage itself calls nobody back.
        if let Some(reference) = object.downcast::<WeakReference>() {
            reference.forget_callback();
        }
    }
    objects().filter(|object| object.has_flag(flags::HAS_WEAK_REFERENCES)).for_each(weak::clear_references);

    let mut needed = Vec::new();
    for object in objects().filter(|object| object.awaits_finalizer()) {
        object.finalize();
        object.set_flag(flags::MARKED, false);
        needed.push(object.to_value());
    }
    while let Some(object) = needed.pop().as_ref().and_then(Value::header) {
        object.trace_all(&mut |child| {
            if child.has_flag(flags::MARKED) {
                child.set_flag(flags::MARKED, false);
                needed.push(child.to_value());
            }
        });
    }

    let mut findings = Findings { freed: 0, spared: 0 };
    for object in objects() {
        let weight = usize::from(object.kind() != Kind::Frame);
        if object.has_flag(flags::MARKED) {
            object.set_flag(flags::MARKED, false);
            match collector().keeper.get() {
                None => object.unlink_all(),
                Some(keeper) if weight > 0 && !object.has_flag(flags::CLASS_NAMESPACE) => {
                    keeper.push(object.to_value())
                }
                Some(_) => {}
            }
            findings.freed += weight;
        } else {
            findings.spared += weight;
        }
    }
    findings
}
