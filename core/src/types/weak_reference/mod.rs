//! `weakref.ref`. Proxies have the same payload.

mod proxy;

use std::rc::Rc;

pub use proxy::{callable_proxy, proxy};

use crate::heap::weak::{WeakPointer, pointers_to};
use crate::prelude::*;
use crate::types::exception::class_name;
use crate::types::generic_alias::CLASS_GETITEM;

pub struct WeakReference {
    pointer: Rc<WeakPointer>,
    /// Kept, so that a dead reference can still be found in a dictionary.
    hash: Cell<Option<i64>>,
}

impl Trace for WeakReference {
    fn trace(&self, visit: &mut Visitor) {
        self.pointer.callback.trace(visit);
    }

    fn unlink(&self) {
        self.forget_callback();
    }
}

class! {
    WeakReference {
        name: "ReferenceType",
        module: "weakref",
        doc: "Refers to an object without keeping it alive.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS, CLASS_GETITEM],
    }
}

/// The weak references and proxies to an object: the shared ones, and then the others, newest first.
pub fn references_to(object: &Value) -> Vec<Value> {
    let pointers = object.header().map(pointers_to).unwrap_or_default();
    let owners = pointers.iter().rev().filter_map(|pointer| pointer.owner()?.into_ref::<WeakReference>().ok());
    let (shared, others): (Vec<_>, Vec<_>) = owners.partition(|reference| reference.is_shared());
    shared.into_iter().rev().chain(others).map(Value::from).collect()
}

impl WeakReference {
    pub fn create(class: &Class, object: &Value, callback: Option<Value>) -> PyResult {
        let Some(target) = object.header().filter(|_| object.class().has(class_flags::WEAK_REFERABLE)) else {
            bail!(TypeError, "cannot create weak reference to '{}' object", object.class());
        };
        let callback = callback.and_then(Value::unless_none);
        if callback.is_none() && !class.is_heap_type() {
            let is_alike = |it: &Value| it.class().is(class) && it.downcast::<Self>().is_some_and(|it| it.is_shared());
            if let Some(shared) = pointers_to(target).iter().filter_map(|pointer| pointer.owner()).find(is_alike) {
                return Ok(shared);
            }
        }
        let reference = WeakReference { pointer: WeakPointer::new(target), hash: Cell::new(None) };
        let reference = reference.into_instance_of(class)?;
        reference.pointer.callback.set(callback);
        // SAFETY: the payload holds the only `Rc`.
        unsafe { reference.pointer.set_owner(reference.header()) };
        Ok(reference.into())
    }

    pub fn target(&self) -> Option<Value> {
        self.pointer.target()
    }

    pub fn forget_callback(&self) {
        self.pointer.callback.set(None);
    }
}

#[methods]
impl Obj<WeakReference> {
    /// An object has at most one plain reference and one proxy without a callback.
    #[helper]
    fn is_shared(&self) -> bool {
        !self.class().is_heap_type() && self.pointer.callback.get().is_none()
    }

    #[helper]
    fn describe(&self, kind: &str, with_name: bool) -> String {
        let identity = heap::identity(&self.as_value());
        let Some(target) = self.target() else { return format!("<{kind} at {identity:#x}; dead>") };
        let name = target.class().lookup(name!("__name__")).filter(|_| with_name).and_then(|attribute| {
            let name = crate::object::descriptor::get(&attribute, Some(&target), target.class()).wait();
            Some(format!(" ({})", name.map_err(Raised::discard).ok()?.downcast::<Str>()?))
        });
        let (class, address) = (class_name(target.class()), heap::identity(&target));
        format!("<{kind} at {identity:#x}; to '{class}' at {address:#x}{}>", name.unwrap_or_default())
    }

    #[helper]
    fn compare(&self, op: CompareOp, other: &Value) -> Outcome {
        let Some(other) =
            other.downcast::<WeakReference>().filter(|it| it.class().is_subclass_of(WeakReference::class()))
        else {
            return ready(Value::NOT_IMPLEMENTED);
        };
        match (self.target(), other.target()) {
            (Some(left), Some(right)) => ops::compare(op, &left, &right),
            _ => ready(self.is(other) == (op == CompareOp::Equal)),
        }
    }

    fn __new__(class: &Class, args: Args) -> PyResult {
        match args.positional() {
            [] => bail!(TypeError, "__new__ expected at least 1 argument, got 0"),
            [object, callback @ ..] if callback.len() < 2 => {
                WeakReference::create(class, object, callback.first().cloned())
            }
            all => bail!(TypeError, "__new__ expected at most 2 arguments, got {}", all.len()),
        }
    }

    fn __init__(&self, _ob: &Value, _callback: Option<&Value>) {}

    fn __call__(&self) -> Option<Value> {
        self.target()
    }

    fn __repr__(&self) -> String {
        self.describe("weakref", true)
    }

    fn __hash__(&self) -> PyResult<i64> {
        let hash = match self.hash.get() {
            Some(hash) => hash,
            None => ops::hash(&self.target().ok_or_else(|| error!(TypeError, "weak object has gone away"))?)?,
        };
        self.hash.set(Some(hash));
        Ok(hash)
    }

    fn __eq__(&self, other: &Value) -> Outcome {
        self.compare(CompareOp::Equal, other)
    }

    fn __ne__(&self, other: &Value) -> Outcome {
        self.compare(CompareOp::NotEqual, other)
    }

    #[getter]
    fn __callback__(&self) -> Option<Value> {
        self.pointer.callback.get()
    }
}
