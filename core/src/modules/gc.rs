//! The `gc` module. There is one generation, so every collection is a full one.

use super::ModuleDef;
use crate::heap::collector::{self, collector};
use crate::heap::{Header, flags};
use crate::prelude::*;
use crate::types::exception::report_unraisable;
use crate::vm::{Code, Frame, run_finalizers};

pub static MODULE: ModuleDef = ModuleDef {
    name: "gc",
    doc: "Controls the collector that frees cycles of unreachable objects.",
    functions: &[FUNCTIONS],
    populate: Some(populate),
    ..ModuleDef::DEFAULT
};

const SAVE_ALL: i64 = 32;

/// Settings that programs can read back.
struct Settings {
    older_thresholds: Cell<[i64; 2]>,
    debug: Cell<i64>,
}

state!(fn settings() -> Settings = Settings { older_thresholds: Cell::new([10, 10]), debug: Cell::new(0) });
state!(fn garbage() -> Ref<List> = List::new(Vec::new()));
state!(fn callbacks() -> Ref<List> = List::new(Vec::new()));

fn populate(globals: &Obj<Dict>) -> PyResult<()> {
    globals.define("garbage", garbage().clone());
    globals.define("callbacks", callbacks().clone());
    for (name, bits) in [("STATS", 1), ("COLLECTABLE", 2), ("UNCOLLECTABLE", 4), ("SAVEALL", SAVE_ALL), ("LEAK", 38)] {
        globals.define(&format!("DEBUG_{name}"), bits);
    }
    Ok(())
}

fn statistics(first_key: &str, first: u64, collected: u64) -> Value {
    let dict = Dict::new();
    for (key, number) in [(first_key, first), ("collected", collected), ("uncollectable", 0)] {
        dict.define(key, number);
    }
    dict.into()
}

fn announce(phase: &str, generation: i64, collected: usize) {
    for callback in callbacks().to_vec() {
        let details = statistics("generation", generation as u64, collected as u64);
        if let Err(raised) = call(&callback, &[phase.into(), details]).wait() {
            report_unraisable(raised.take(), "Exception ignored while calling GC callback", Some(&callback));
        }
    }
}

/// Frames and code are made when the VM sees fit, so lists of objects leave them out.
fn is_listed(object: &Header) -> bool {
    object.is_container() && object.downcast::<Frame>().is_none() && object.downcast::<Code>().is_none()
}

/// Visits what an object refers to, looking through the frame of a generator.
fn visit_referents(object: &Header, visit: &mut Visitor) {
    object.trace_all(&mut |child| match child.kind() {
        Kind::Frame if object.kind() == Kind::Generator => child.trace_all(visit),
        _ => visit(child),
    });
}

/// The objects, with a copy in place of each class's namespace.
fn list_for_python(mut objects: Vec<Value>) -> Ref<List> {
    for object in &mut objects {
        if let Some(dict) = object.exact::<Dict>().filter(|dict| dict.header().has_flag(heap::flags::CLASS_NAMESPACE)) {
            *object = dict.duplicate().into_value();
        }
    }
    List::new(objects)
}

/// Oldest first.
fn objects_where(is_wanted: &dyn Fn(&Header) -> bool) -> Ref<List> {
    let mut objects = Vec::new();
    heap::for_each_container(|object| {
        if is_listed(object) && !heap::is_uncounted(object) && is_wanted(object) {
            objects.push(object.to_value());
        }
    });
    collector::sort_by_age(&mut objects);
    list_for_python(objects)
}

struct Gc;

#[functions]
impl Gc {
    /// Frees all unreachable objects, and returns how many there were.
    #[signature("generation=2")]
    async fn collect(generation: Option<i64>) -> PyResult<usize> {
        let generation = generation.unwrap_or(2);
        if !(0..=2).contains(&generation) {
            bail!(ValueError, "invalid generation");
        }
        announce("start", generation, 0);
        let first = collector::collect();
        run_finalizers()?.await?;
        let freed = first.freed + if first.spared == 0 { 0 } else { collector::collect().freed };
        run_finalizers()?.await?;
        announce("stop", generation, freed);
        Ok(freed)
    }

    /// Lets collections start by themselves.
    fn enable() {
        collector().is_enabled.set(true);
    }

    /// Stops collections from starting by themselves.
    fn disable() {
        collector().is_enabled.set(false);
    }

    /// Returns whether collections start by themselves.
    fn isenabled() -> bool {
        collector().is_enabled.get()
    }

    /// Returns how many more containers there are than after the last collection, and two zeros.
    fn get_count() -> Ref<Tuple> {
        Tuple::new(&[collector().growth(), 0, 0].map(Value::from))
    }

    /// Returns the thresholds.
    fn get_threshold() -> Ref<Tuple> {
        let [second, third] = settings().older_thresholds.get();
        Tuple::new(&[collector().threshold.get(), second, third].map(Value::from))
    }

    /// Sets the least growth in containers that starts a collection. The other two have no effect.
    fn set_threshold(threshold0: i64, threshold1: Option<i64>, threshold2: Option<i64>) {
        let [second, third] = settings().older_thresholds.get();
        collector().threshold.set(threshold0);
        settings().older_thresholds.set([threshold1.unwrap_or(second), threshold2.unwrap_or(third)]);
    }

    /// Returns the debugging flags.
    fn get_debug() -> i64 {
        settings().debug.get()
    }

    /// Sets the debugging flags. Only DEBUG_SAVEALL has an effect: garbage goes to gc.garbage.
    fn set_debug(flags: i64) {
        collector().keeper.set((flags & SAVE_ALL != 0).then(|| garbage().clone()));
        settings().debug.set(flags);
    }

    /// Returns counts for three generations. All collections are counted in the last.
    fn get_stats() -> Ref<List> {
        let counts = [(0, 0), (0, 0), (collector().collections.get(), collector().collected.get())];
        List::new(counts.map(|(collections, collected)| statistics("collections", collections, collected)).into())
    }

    /// Returns the containers that the program has made.
    #[signature("generation=None")]
    fn get_objects(generation: Option<i64>) -> PyResult<Ref<List>> {
        match generation {
            Some(3..) => {
                bail!(ValueError, "generation parameter must be less than the number of available generations (3)")
            }
            Some(..-1) => bail!(ValueError, "generation parameter cannot be negative"),
            _ => Ok(objects_where(&|_| !matches!(generation, Some(0 | 1)))),
        }
    }

    /// Returns the containers that refer directly to any of the objects.
    fn get_referrers(objs: &[Value]) -> Ref<List> {
        objects_where(&|object| {
            let mut refers = false;
            visit_referents(object, &mut |child| refers |= objs.iter().any(|target| target.is(&child.as_value())));
            refers
        })
    }

    /// Returns what the objects refer to directly.
    fn get_referents(objs: &[Value]) -> Ref<List> {
        let mut found = Vec::new();
        for object in objs {
            // Tracing skips numbers and None, which are not on the heap.
            if let Some(list) = object.exact::<List>() {
                found.extend(list.to_vec().into_iter().rev());
            } else if let Some(tuple) = object.exact::<Tuple>() {
                found.extend(tuple.items().iter().rev().cloned());
            } else if let Some(dict) = object.exact::<Dict>() {
                let has_only_names = dict.iter().all(|(key, _)| key.exact::<Str>().is_some());
                found.extend(
                    dict.iter().flat_map(|(key, value)| [value, key].into_iter().take(2 - has_only_names as usize)),
                );
            } else if let Some(header) = object.header().filter(|header| header.kind() != Kind::Type) {
                visit_referents(header, &mut |child| found.push(child.to_value()));
            }
        }
        list_for_python(found)
    }

    /// Returns whether the collector looks inside the object.
    fn is_tracked(obj: &Value) -> bool {
        obj.header().is_some_and(Header::is_container) && obj.downcast::<Type>().is_none_or(Class::is_heap_type)
    }

    /// Returns whether the object's __del__ has been called.
    fn is_finalized(obj: &Value) -> bool {
        obj.header().is_some_and(|header| header.has_flag(flags::FINALIZED))
    }

    /// Does nothing: freezing only helps a process that forks.
    fn freeze() {}

    /// Does nothing.
    fn unfreeze() {}

    /// Returns zero.
    fn get_freeze_count() -> i32 {
        0
    }
}
