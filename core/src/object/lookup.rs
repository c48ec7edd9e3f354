//! Finding a name along a class's MRO, and keeping every cache of the result true.

use std::ptr::{NonNull, null};

use super::shape::new_version;
use crate::prelude::*;

const CACHE_ENTRIES: usize = 2048;

#[derive(Clone, Copy)]
struct Entry {
    version: u32,
    /// The version of the class after which the search began, or 0.
    after: u32,
    name: *const Obj<Str>,
    place: Option<NonNull<Value>>,
}

thread_local! {
    static CACHE: [Cell<Entry>; CACHE_ENTRIES] =
        const { [const { Cell::new(Entry { version: 0, after: 0, name: null(), place: None }) }; CACHE_ENTRIES] };
}

impl Class {
    /// The class's own namespace. Change it only through `set_own` and `remove_own`.
    pub fn namespace(&self) -> Ref<Dict> {
        self.namespace.get().unwrap_or_else(|| {
            heap::uncounted(|| {
                let namespace = Dict::new();
                namespace.header().set_flag(heap::flags::CLASS_NAMESPACE, true);
                self.namespace.set(Some(namespace.clone()));
                self.def.fill(self.leak(), &namespace);
                namespace
            })
        })
    }

    /// Where the attribute's value is stored. The place stays valid for as long as the version does.
    #[inline]
    pub(crate) fn lookup_place(&self, name: &Obj<Str>) -> Option<NonNull<Value>> {
        self.place_after(None, name)
    }

    #[inline(always)]
    fn place_after(&self, start: Option<&Class>, name: &Obj<Str>) -> Option<NonNull<Value>> {
        let (version, after) = (self.version.get(), start.map_or(0, |start| start.version.get()));
        let mixed = version.wrapping_mul(31).wrapping_add(after) as usize;
        let index = (mixed ^ std::ptr::from_ref(name) as usize >> 3) % CACHE_ENTRIES;
        let entry = CACHE.with(|cache| cache[index].get());
        if entry.version == version && entry.after == after && std::ptr::eq(entry.name, name) {
            return entry.place;
        }
        let place = self.search(start, name);
        if name.is_interned() {
            CACHE.with(|cache| cache[index].set(Entry { version, after, name, place }));
        }
        place
    }

    #[inline(never)]
    fn search(&self, start: Option<&Class>, name: &Obj<Str>) -> Option<NonNull<Value>> {
        let mro = self.mro.borrow();
        let skipped = start.map_or(Some(0), |start| Some(mro.iter().position(|class| class.is(start))? + 1))?;
        mro[skipped..].iter().find_map(|class| class.namespace().place_of(name))
    }

    /// The first value for the name along the MRO. No descriptor is applied.
    #[inline]
    pub fn lookup(&self, name: &Obj<Str>) -> Option<Value> {
        // SAFETY: the place was just found.
        self.lookup_place(name).map(|place| unsafe { place.as_ref() }.clone())
    }

    /// As `lookup`, among the classes that follow `start` in the MRO.
    pub fn lookup_after(&self, start: &Class, name: &Obj<Str>) -> Option<Value> {
        // SAFETY: the place was just found.
        self.place_after(Some(start), name).map(|place| unsafe { place.as_ref() }.clone())
    }

    pub fn get_own(&self, name: &Obj<Str>) -> Option<Value> {
        self.namespace().get_str(name)
    }

    pub fn set_own(&self, name: &Obj<Str>, value: Value) {
        let namespace = self.namespace();
        let old = namespace.get_str(name);
        // Caches read plain data through its place, so a counter in a class costs them nothing.
        let only_data = !name.is_dunder() && value.is_plain_data() && old.as_ref().is_some_and(Value::is_plain_data);
        namespace.set_str(&name.interned(), value);
        if !only_data {
            self.invalidate();
        }
    }

    pub fn remove_own(&self, name: &Obj<Str>) -> Option<Value> {
        let old = self.namespace().remove_str(name);
        self.invalidate();
        old
    }

    /// Forgets all that was cached about this class and its subclasses.
    pub fn invalidate(&self) {
        let mut classes = crate::types::class::with_foreign_ancestors();
        classes.push(self.to_ref());
        let mut done = 0;
        let oldest = new_version();
        while let Some(class) = classes.get(done).cloned() {
            done += 1;
            if class.version.get() < oldest {
                class.version.set(new_version());
                class.slots.clear();
                classes.extend(class.subclasses());
            }
        }
        for class in classes {
            // Built-in namespaces need not be filled for this.
            let has_finalizer = class.mro.borrow().iter().any(|ancestor| {
                if ancestor.is_heap_type() {
                    ancestor.get_own(name!("__del__")).is_some()
                } else {
                    ancestor.instance_shape().has_finalizer.get()
                }
            });
            for shape in class.shapes.borrow().iter() {
                shape.version.set(new_version());
                shape.has_finalizer.set(has_finalizer);
            }
        }
    }
}

impl Value {
    /// It is no descriptor and can never become one.
    pub(crate) fn is_plain_data(&self) -> bool {
        let class = self.class();
        !self.is_heap() || !(class.is_heap_type() || class.has_slot(Slot::Get) || class.has_slot(Slot::Set))
    }
}
