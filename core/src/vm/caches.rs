//! Fills the inline caches of attribute instructions. A shared table behind them makes a site that sees
//! several shapes cheap to switch.

use std::ptr::{NonNull, null};

use super::instructions::classes::find_super_method;
use super::op::{Ins, Op};
use crate::heap::Header;
use crate::modules::collections::TupleGetter;
use crate::object::Native;
use crate::object::attribute::{Style, is_readable_data, style};
use crate::object::descriptor::{self, GetSet, Member};
use crate::prelude::*;
use crate::types::descriptors::{ClassMethod, Property, StaticMethod};
use crate::value::Lent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Load,
    Method,
    Store,
    Super,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Plan {
    op: Op,
    e: u32,
    f: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    version: u32,
    /// Of a class or a module's keys, where the shape does not tell all.
    second_version: u32,
    name: *const Obj<Str>,
    access: Access,
}

const ENTRIES: usize = 1024;
const NO_KEY: Key = Key { version: 0, second_version: 0, name: null(), access: Access::Load };

fixed_state!(fn plans() -> [Cell<(Key, Plan)>; ENTRIES] = [const { Cell::new((NO_KEY, NO_PLAN)) }; ENTRIES]);

/// No attribute instruction has this op.
const NO_PLAN: Plan = Plan { op: Op::Copy, e: 0, f: 0 };

/// Names of code are interned, and so never freed.
#[inline(always)]
fn remembered(key: Key, work_out: impl FnOnce() -> Option<Plan>) -> Option<Plan> {
    let mixed = (key.version ^ key.second_version.rotate_left(5)).wrapping_mul(4) + key.access as u32;
    let index = (mixed as usize ^ (key.name as usize >> 3).wrapping_mul(37)) % ENTRIES;
    let (known, mut plan) = plans()[index].get();
    if known != key {
        plan = work_out().unwrap_or(NO_PLAN);
        plans()[index].set((key, plan));
    }
    (plan.op != NO_PLAN.op).then_some(plan)
}

/// Returns true if the cache changed, so that the instruction should be run again.
#[inline(always)]
pub fn refill(ins: &Ins, object: &Value, name: &Obj<Str>, access: Access) -> bool {
    let Some(object) = object.header() else { return false };
    let version = object.shape().version.get();
    let second_version = match (object.kind(), access) {
        (Kind::Type | Kind::Module, Access::Store) => return false,
        (Kind::Type, _) => object.downcast::<Type>().map_or(0, |class| class.version.get()),
        (Kind::Module, _) => object.dict_field().map_or(0, |globals| globals.watch_keys()),
        _ => 0,
    };
    let key = Key { version, second_version, name, access };
    let Some(plan) = remembered(key, || work_out(object, name, access, second_version)) else { return false };
    let changed = (version, plan) != (ins.d.get(), Plan { op: ins.op.get(), e: ins.e.get(), f: ins.f.get() });
    if ![0, version].contains(&ins.d.get()) && second_version == 0 {
        sightings().is_used.set(true);
        sighting_for(ins, version).set(Sighting { site: ins, version, plan });
    }
    adopt(ins, version, plan);
    changed
}

#[inline(always)]
fn adopt(ins: &Ins, version: u32, plan: Plan) {
    ins.op.set(plan.op);
    ins.d.set(version);
    ins.e.set(plan.e);
    ins.f.set(plan.f);
}

/// A plan that a site with several shapes has had. The loop can go back to it without a call.
#[derive(Clone, Copy)]
struct Sighting {
    site: *const Ins,
    version: u32,
    plan: Plan,
}

struct Sightings {
    is_used: Cell<bool>,
    entries: [Cell<Sighting>; ENTRIES],
}

const NO_SIGHTING: Sighting = Sighting { site: null(), version: 0, plan: NO_PLAN };

fixed_state!(fn sightings() -> Sightings =
    Sightings { is_used: Cell::new(false), entries: [const { Cell::new(NO_SIGHTING) }; ENTRIES] });

#[inline(always)]
fn sighting_for(ins: &Ins, version: u32) -> &'static Cell<Sighting> {
    let site = std::ptr::from_ref(ins) as usize / size_of::<Ins>();
    &sightings().entries[site.wrapping_add((version as usize).wrapping_mul(83)) % ENTRIES]
}

/// Returns true if the cache changed, so that the instruction should be run again.
#[inline(always)]
pub fn switch(ins: &Ins, version: u32) -> bool {
    let sighting = sighting_for(ins, version).get();
    let is_known = std::ptr::eq(sighting.site, ins) && sighting.version == version && version != ins.d.get();
    if is_known {
        adopt(ins, version, sighting.plan);
    }
    is_known
}

/// For when instructions are freed, as others may get their addresses.
pub fn forget_sites() {
    if sightings().is_used.take() {
        sightings().entries.iter().for_each(|entry| entry.set(NO_SIGHTING));
    }
}

fn at(op: Op, e: u32, place: NonNull<Value>) -> Option<Plan> {
    Some(Plan { op, e, f: place.as_ptr() as usize as u64 })
}

fn place_in(part: &Var) -> NonNull<Value> {
    NonNull::from(part).cast()
}

#[inline(never)]
fn work_out(object: &Header, name: &Obj<Str>, access: Access, second_version: u32) -> Option<Plan> {
    let (class, shape) = (object.class(), object.shape());
    let inherited = class.lookup(name);
    // An instance of a class that can change may become a descriptor, or stop being one, unnoticed.
    let is_settled = inherited.as_ref().is_none_or(|attribute| !attribute.class().is_heap_type());
    let in_field = |op, field| Some(Plan { op, e: shape.field_offset(field)? as u32, f: 0 });
    let member = (inherited.as_ref().and_then(Value::exact::<Member>))
        .filter(|member| class.is_subclass_of(&member.owner) && member.index < class.slot_count());

    if access == Access::Store {
        if style(class, Slot::SetAttr) != Style::Instance || !is_settled {
            return None;
        } else if let Some(member) = member {
            return in_field(Op::StoreField, member.index.into());
        } else if inherited.as_ref().is_some_and(descriptor::is_data) {
            return None;
        } else if let Some(field) = shape.field_of(name) {
            return in_field(Op::StoreField, field);
        }
        let next = std::ptr::from_ref(shape.with_key(name)?) as usize as u64;
        return Some(Plan { f: next, ..in_field(Op::AddField, shape.fields_used())? });
    }

    let is_data = inherited.as_ref().is_some_and(is_readable_data);
    let getter = (inherited.as_ref().and_then(Value::exact::<GetSet>))
        .filter(|it| class.is_subclass_of(&it.owner) && !class.has_slot(Slot::GetAttr));
    match style(class, Slot::GetAttribute) {
        Style::Instance | Style::Class if let Some(it) = getter => {
            return Some(Plan { op: Op::LoadByGetter, e: 0, f: std::ptr::from_ref(it.getter) as usize as u64 });
        }
        Style::Class if !is_data && is_settled => return from_class(object.downcast()?, name, access),
        Style::Module if inherited.is_none() => {
            return at(Op::LoadFromModule, second_version, object.dict_field()?.place_of(name)?);
        }
        Style::Instance if is_settled && object.kind() != Kind::Type => {}
        _ => return None,
    }
    if let Some(member) = member {
        return in_field(Op::LoadField, member.index.into());
    } else if let Some(property) = inherited.as_ref().and_then(Value::exact::<Property>) {
        // A getter that raises AttributeError must lead on to `__getattr__`.
        return at(Op::LoadProperty, 0, place_in(&property.getter)).filter(|_| !class.has_slot(Slot::GetAttr));
    } else if let Some(getter) = inherited.as_ref().and_then(Value::exact::<TupleGetter>) {
        return Some(Plan { op: Op::LoadTupleField, e: getter.index.try_into().ok()?, f: 0 });
    } else if is_data || shape.uses_dict() {
        return None;
    } else if let Some(field) = shape.field_of(name) {
        return in_field(Op::LoadField, field);
    }
    match inherited? {
        method if descriptor::is_plain_method(&method) => {
            let applies = |native: &Obj<Native>| native.owner.is_some_and(|owner| class.is_subclass_of(owner));
            let is_usable = access == Access::Method && method.downcast().is_none_or(applies);
            at(Op::LoadMethod, 0, class.lookup_place(name).filter(|_| is_usable)?)
        }
        attribute if access == Access::Method && attribute.is_a::<ClassMethod>() => class_method(class, &attribute),
        attribute => at(Op::LoadShared, 0, unbound_place(class, name, &attribute)?),
    }
}

fn class_method(class: &Class, attribute: &Value) -> Option<Plan> {
    at(Op::LoadClassMethod, class.version.get(), place_in(&attribute.exact::<ClassMethod>()?.function))
}

/// Where the value is, for a class attribute that binding leaves as it is.
fn unbound_place(class: &Class, name: &Obj<Str>, attribute: &Value) -> Option<NonNull<Value>> {
    match attribute.exact::<StaticMethod>() {
        Some(method) => Some(place_in(&method.function)),
        None => class.lookup_place(name).filter(|_| !attribute.class().has_slot(Slot::Get)),
    }
}

fn from_class(class: &Class, name: &Obj<Str>, access: Access) -> Option<Plan> {
    let attribute = class.lookup(name)?;
    if access == Access::Method && attribute.is_a::<ClassMethod>() {
        return class_method(class, &attribute);
    }
    let place = if descriptor::is_plain_method(&attribute) {
        class.lookup_place(name)
    } else {
        unbound_place(class, name, &attribute)
    };
    at(Op::LoadFromClass, class.version.get(), place?)
}

/// The unbound method that `super(class, receiver).name` finds, if it is a plain one.
pub fn super_method(class: &Class, receiver: &Value, name: &Obj<Str>) -> Option<Value> {
    if receiver.is_a::<Type>() {
        return None;
    }
    let (version, second_version) = (receiver.class().version.get(), class.version.get());
    let plan = remembered(Key { version, second_version, name, access: Access::Super }, || {
        Some(Plan { op: Op::LoadSuperMethod, e: 0, f: find_super_method(class, receiver, name)?.bits() })
    })?;
    // SAFETY: a namespace along the MRO holds the method until the version changes.
    Some(unsafe { Lent::from_bits(plan.f) }.clone())
}
