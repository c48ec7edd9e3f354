//! Python's operators and protocols, on any values. What gives an `Outcome` may push a frame; what gives a
//! `PyResult` finishes at once, re-entering the VM's loop if it needs Python code.

mod binary;
mod compare;
mod hash;
mod item;
mod iterate;
mod number;
pub(crate) mod quick;
mod text;
mod truth;

pub(crate) use binary::{after_first_method, first_method, operate};
pub use binary::{binary, div_mod, inplace, unary};
pub(crate) use compare::{after_first_comparison, first_comparison};
pub use compare::{compare, compare_truth, equal, is_ordered, ordering_satisfies, swapped};
pub use hash::{hash, hash_flow, hash_identity, hash_small_int};
pub use item::{contains, del_item, get_item, len, length, length_hint, set_item};
pub use iterate::{
    Items, collect, collect_now, is_iterable, item_or_end, iter, next, next_now, next_raw, next_refused,
    stop_if_exhausted, unpack,
};
pub use number::{has_index, index, to_big_int, to_clamped_i64, to_f64, to_i64};
pub use text::{ReprGuard, format, repr, repr_now, str, str_now};
pub use truth::{is_true, truth};

pub use crate::object::attribute::{find_attr, get_attr, get_attr_or, set_attr};
use crate::object::{Native, descriptor};
use crate::prelude::*;

/// Calls a special method that was found in the class of `args[0]`.
#[inline]
pub fn call_slot(method: &Value, args: &[Value]) -> Outcome {
    call_slot_with(method, Args::new(args))
}

/// As [`call_slot`], with keywords. A native `__next__` may give `Value::EXHAUSTED`.
pub fn call_slot_with(method: &Value, args: Args) -> Outcome {
    if let Some(function) = method.downcast() {
        return crate::vm::call_function(function, args);
    } else if Nesting::is_deep() {
        return call_slot_afresh(method, args);
    }
    call_other_slot(method, args)
}

#[cold]
#[inline(never)]
fn call_slot_afresh(method: &Value, args: Args) -> Outcome {
    let (method, args) = (method.clone(), args.to_owned());
    Nesting::afresh(Box::new(move || call_other_slot(&method, args.as_args())))
}

#[inline(always)]
fn call_other_slot(method: &Value, args: Args) -> Outcome {
    let _nesting = Nesting::enter(" while calling a Python object")?;
    let receiver = &args.values[0];
    match method.downcast::<Native>() {
        Some(native) if native.is_unbound_method() => {
            if receiver.class().is_heap_type() {
                native.check_receiver(Some(receiver))?;
            }
            native.def.invoke(args, native.owner)
        }
        _ => {
            let rest = args.skip(1).to_owned();
            descriptor::get(method, Some(receiver), receiver.class())
                .then(move |bound| call_with(&bound, rest.as_args()))
        }
    }
}

/// Calls the special method in `args[0]`'s slot, if there is one.
#[inline]
pub fn try_slot(slot: Slot, args: &[Value]) -> Option<Outcome> {
    args[0].class().has_slot(slot).then(|| call_own_slot(slot, args))
}

/// Calls the special method in `args[0]`'s slot, which is filled.
#[inline(never)]
pub(crate) fn call_own_slot(slot: Slot, args: &[Value]) -> Outcome {
    let class = args[0].class();
    match class.builtin_slot(slot).filter(|def| def.takes_as_is(args.len()) && !Nesting::is_deep()) {
        Some(def) => {
            let _nesting = Nesting::enter(" while calling a Python object")?;
            (def.body)(Args::new(args))
        }
        None => call_slot(&class.slot(slot).unwrap_or_default(), args),
    }
}

/// Calls a special method that has no slot, such as `__round__`, if `args[0]`'s class has it.
pub fn try_special(name: &Obj<Str>, args: &[Value]) -> Option<Outcome> {
    args[0].class().lookup(name).map(|method| call_slot(&method, args))
}

/// The special method in a slot, unless the class has switched it off with `None`.
#[inline]
fn enabled_slot(value: &Value, slot: Slot) -> Option<Value> {
    value.class().slot(slot)?.unless_none()
}

pub fn is_callable(value: &Value) -> bool {
    value.class().has_slot(Slot::Call)
}
