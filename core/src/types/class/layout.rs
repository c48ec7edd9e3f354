//! What a class's instances hold: which bases can be combined, and what `__slots__` adds.

use crate::prelude::*;
use crate::types::instance::Instance;
use class_flags::{HAS_DICT, WEAK_REFERABLE};

fn holds_the_same(class: &Class, other: &Class) -> bool {
    std::ptr::eq(class.layout(), other.layout()) && class.slot_count() == other.slot_count()
}

/// The most distant ancestor that is still `alike` its descendants.
fn oldest(class: &Class, alike: fn(&Class, &Class) -> bool) -> Ref<Type> {
    let mut class = class.to_ref();
    while let Some(base) = class.base.get().filter(|base| alike(&class, base)) {
        class = base;
    }
    class
}

/// The base whose instances hold all that those of the others do.
pub(super) fn best_base(bases: &[Value]) -> PyResult<Ref<Type>> {
    let mut best: Option<(&Class, Ref<Type>)> = None;
    for base in bases {
        let Some(base) = base.downcast::<Type>() else { bail!(TypeError, "bases must be types") };
        if !base.has(class_flags::SUBCLASSABLE) {
            bail!(TypeError, "type '{base}' is not an acceptable base type");
        }
        let solid = oldest(base, holds_the_same);
        match &best {
            Some((_, winner)) if extends(winner, &solid) => {}
            Some((_, winner)) if !extends(&solid, winner) => {
                bail!(TypeError, "multiple bases have instance lay-out conflict")
            }
            _ => best = Some((base, solid)),
        }
    }
    Ok(best.map_or(Instance::class(), |(base, _)| base).to_ref())
}

/// Whether `ancestor` is along the chain of `__base__`s.
pub(super) fn extends(class: &Class, ancestor: &Class) -> bool {
    std::iter::successors(Some(class.to_ref()), |class| class.base.get()).any(|class| class.is(ancestor))
}

/// Whether instances of the class hold what the methods of `other` expect.
pub(super) fn suits(class: &Class, other: &Class) -> bool {
    extends(class, &oldest(other, holds_the_same))
}

/// Checks that an instance of one class could become one of the other.
pub fn check_alike(old: &Class, new: &Class, attribute: &str) -> PyResult<()> {
    fn alike(class: &Class, other: &Class) -> bool {
        holds_the_same(class, other) && (class.flags.get() ^ other.flags.get()) & (HAS_DICT | WEAK_REFERABLE) == 0
    }
    let (old_root, new_root) = (oldest(old, holds_the_same), oldest(new, holds_the_same));
    let same_slots = || match (old_root.base.get(), new_root.base.get()) {
        (Some(old_base), Some(new_base))
            if oldest(&old_base, holds_the_same).is(&oldest(&new_base, holds_the_same)) =>
        {
            let (old_names, new_names) = (own_slot_names(&old_root), own_slot_names(&new_root));
            old_root.is_heap_type() && new_root.is_heap_type() && old_names == new_names
        }
        _ => false,
    };
    if is_collected(old) != is_collected(new) {
        bail!(TypeError, "{attribute} assignment: '{new}' deallocator differs from '{old}'");
    } else if !alike(old, new) || !old_root.is(&new_root) && !same_slots() {
        bail!(TypeError, "{attribute} assignment: '{new}' object layout differs from '{old}'");
    }
    Ok(())
}

/// Whether CPython's cycle collector tracks the instances.
pub(super) fn is_collected(class: &Class) -> bool {
    class.is_heap_type() || class.layout().holds_values || class.has(HAS_DICT)
}

fn own_slot_names(class: &Class) -> Vec<String> {
    let namespace = class.namespace();
    let members = namespace.iter().filter_map(|(_, value)| value.into_ref::<crate::object::descriptor::Member>().ok());
    members.filter(|member| member.owner.is(class)).map(|member| member.name.to_string()).collect()
}

/// `__itemsize__`: not zero if instances vary in size in CPython.
pub(super) fn item_size(class: &Class) -> i64 {
    match class.layout().kind {
        Kind::Bytes => 1,
        Kind::BigInt => 4,
        Kind::Tuple => 8,
        Kind::Type => 40,
        _ => 0,
    }
}

/// `__basicsize__`, as in 64-bit CPython for the common classes.
pub fn basic_size(class: &Class) -> i64 {
    let payload = match class.layout().kind {
        Kind::Instance => 16,
        _ if class.is(Value::NONE.class()) => 16,
        Kind::Tuple => 32,
        Kind::Bytes => 33,
        Kind::List => 40,
        Kind::Dict => 48,
        Kind::Str => 64,
        Kind::Exception => 72,
        Kind::Set => 200,
        Kind::Type => 936,
        Kind::Range => 48,
        Kind::Function => 152,
        Kind::Generator => 184,
        _ if class.has_slot(Slot::Next) => 32,
        _ => 24,
    };
    payload + 8 * i64::from(class.slot_count())
}

/// What a new class adds to the instances of its base.
pub(super) struct Additions {
    /// Mangled and sorted.
    pub slots: Vec<Ref<Str>>,
    /// Of `HAS_DICT` and `WEAK_REFERABLE`.
    pub flags: u32,
}

fn mangle(class_name: &str, name: &Obj<Str>) -> Ref<Str> {
    let (prefix, text) = (class_name.trim_start_matches('_'), name.to_str());
    let is_private = text.starts_with("__") && !text.ends_with("__") && !prefix.is_empty();
    if is_private { Str::new(&format!("_{prefix}{text}")).interned() } else { name.interned() }
}

pub(super) fn additions(name: &str, base: &Class, bases: &[Ref<Type>], namespace: &Obj<Dict>) -> PyResult<Additions> {
    let mut allowed = (HAS_DICT | WEAK_REFERABLE) & !base.flags.get();
    if base.layout().kind == Kind::Type {
        allowed = 0;
    } else if item_size(base) != 0 {
        allowed &= HAS_DICT;
    }
    let declared = match namespace.get_str(name!("__slots__")) {
        None => return Ok(Additions { slots: Vec::new(), flags: allowed }),
        Some(single) if single.is_a::<Str>() => vec![single],
        Some(several) => ops::collect_now(&several)?,
    };
    if !declared.is_empty() && item_size(base) != 0 {
        bail!(TypeError, "nonempty __slots__ not supported for subtype of '{base}'");
    }
    let (mut slots, mut flags) = (Vec::<Ref<Str>>::new(), 0);
    for slot in &declared {
        let Some(slot) = slot.downcast::<Str>() else {
            bail!(TypeError, "__slots__ items must be strings, not '{}'", slot.class());
        };
        if !slot.is_identifier() {
            bail!(TypeError, "__slots__ must be identifiers");
        }
        let flag = match &*slot.to_str() {
            "__dict__" => HAS_DICT,
            "__weakref__" => WEAK_REFERABLE,
            text => {
                let slot = mangle(name, slot);
                let is_temporary = matches!(text, "__qualname__" | "__classcell__" | "__classdictcell__");
                if !is_temporary && namespace.get_str(&slot).is_some() {
                    bail!(ValueError, "'{slot}' in __slots__ conflicts with class variable");
                }
                slots.insert(slots.partition_point(|other| other.compare(&slot).is_lt()), slot);
                continue;
            }
        };
        if allowed & !flags & flag == 0 {
            bail!(TypeError, "{slot} slot disallowed: we already got one");
        }
        flags |= flag;
    }
    flags |= bases.iter().fold(0, |flags, base| flags | base.flags.get()) & allowed;
    Ok(Additions { slots, flags })
}
